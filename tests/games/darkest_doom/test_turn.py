"""A player's turn: moving, Zone actions, abilities, Quests, Relics and Alliances."""

import pytest

from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.testing import table_with

from .table import (
    BLANKS,
    IDLE_DAWN,
    PASSES,
    SWORD,
    allied,
    answer,
    creature,
    duel,
    filaments,
    guardian,
    me,
    next_cards,
    orders,
    rival,
    rule,
    start,
    theirs,
    turn,
    worn,
)


@rule("move.step", "turn.free-ordering", "zone.plain-mountain")
def test_a_step_costs_one_ap_and_mixes_with_free_actions():
    game = turn(guardian("green_plain", "notched_sword#1", ap=1, sheet="roana"))
    assert set(game.offered("step")) == {
        "green_mountain",
        "green_citadel",
        "green_lodge",
        "green_grove",
        "grey_lake",
    }
    assert len(game.labels) == 7
    game.choose("step green_mountain")
    assert game.labels == ["play notched_sword#1", "end_turn"]
    assert len(turn(guardian("green_mountain", coins=0)).labels) == 4 + 1


@rule("move.contaminated-citadel", "ap.must-afford")
def test_only_entering_a_contaminated_citadel_costs_two():
    full = filaments(green_citadel=3, green_temple=3)
    assert "green_citadel" not in turn(guardian("green_lake", ap=1), full).offered("step")
    game = turn(guardian("green_lake"), full).choose("step green_citadel")
    assert me(game).ap == 3
    assert me(game.choose("step green_lake", "step green_temple")).ap == 1
    poor = guardian("", "crimson_lance#1", "warhammer#1", "buried_hoard#1", ap=1, mana=1, coins=1)
    assert not turn(poor, rival("green_lake")).offered("play")


@rule("move.distance")
def test_distance_ignores_figures_and_the_black_lodge():
    game = turn(
        guardian("green_lodge", "crimson_lance#1"),
        rival("orange_lodge"),
        guardian("purple_grove", seat=3),
        creature("green_plain"),
    )
    assert dd.distance(game, "green_lodge", "green_forest") == 3
    assert dd.targets(game, me(game), "crimson_lance#1") == ["lightless_1"]


@rule("zone.lodge")
def test_the_black_lodge_leads_to_any_other_entry_as_a_normal_arrival():
    game = turn(guardian("green_lodge"), table_with(pools=("orange_lodge",)), rolls=PASSES)
    assert set(game.offered("lodge")) == {"purple_lodge", "orange_lodge", "grey_lodge"}
    game.choose("lodge orange_lodge")
    assert (me(game).zone, me(game).ap, me(game).fame) == ("orange_lodge", 4, 3)


@rule("zone.temple")
def test_acolytes_give_fame_or_remove_contamination_once_at_dawn():
    held = guardian(
        "green_temple", "contamination_2", "contamination_3", "contamination_4", acolytes=2
    )
    game = turn(held).choose("preach")
    assert (me(game).fame, me(game).acolytes) == (2, 2)
    assert not {"preach", "confess"} & {*game.labels, *start("nightfall_turn", held).labels}
    game = turn(held).choose("confess", "discard contamination_2", "discard contamination_4")
    assert me(game).hand.cards == ["contamination_3"]
    assert "preach" not in game.labels + turn().labels


@rule("zone.citadel-travel", "zone.citadel-travel-destination")
@pytest.mark.parametrize(("alliances", "reach"), [({}, 2), ({"grey": 1, "orange": 1}, 4)])
def test_a_citadel_sells_a_move_that_grows_with_alliances(alliances, reach):
    game = turn(
        guardian("green_citadel", coins=1),
        allied(0, **alliances),
        table_with(pools=("green_plain",)),
    )
    zones = set(game.choose("travel").offered("pick"))
    assert max(dd.distance(game, "green_citadel", zone) for zone in zones) == reach
    assert not [zone for zone in zones if zone.endswith("citadel")]
    assert ({"monolith", "winter_mountain"} <= zones) == (reach == 4)
    game.choose("pick green_lodge")
    assert (me(game).zone, me(game).coins, me(game).ap, game.dice_rolled) == (
        "green_lodge",
        0,
        5,
        [],
    )


@rule("zone.forest", "zone.forest-repeats")
def test_a_forest_changes_two_cards_for_two_petals_as_often_as_they_last():
    held = guardian("green_forest", "reaper#1", "reaper#2", "pedlar#1", witchcraft=5)
    game = turn(
        held,
        next_cards("deadfall#1", "tar_pit#1", "slander#1", "mending#1", "mending#2", "sunfire#1"),
    )
    game.choose("forage", "discard reaper#1", "discard pedlar#1", "draw traps")
    assert sorted(me(game).hand) == ["deadfall#1", "reaper#2", "tar_pit#1"]
    game.choose("forage", "discard reaper#2", "discard tar_pit#1", "draw spells")
    assert (me(game).mana, me(game).ap) == (1, 5)
    assert "forage" not in game.labels


@rule("ability.blood-step")
def test_blood_step_buys_back_one_ap_once():
    game = turn(guardian(sheet="urian"))
    assert "blood_step" not in game.labels
    game.choose("step green_lake", "blood_step", "step green_forest")
    assert (me(game).ap, me(game).harm_supply) == (4, 3)
    assert "blood_step" not in game.labels
    assert (
        me(turn(guardian(sheet="urian", harm_supply=1, ap=4)).choose("blood_step").done()).moths
        == 1
    )


@rule("ability.magic-trick", "contamination.sticky", "coin.cap")
def test_magic_trick_sells_the_supplies_but_not_the_contamination():
    game = turn(
        guardian("green_forest", "reaper#1", "pedlar#1", "contamination_2", coins=4)
    ).choose("magic_trick")
    assert (me(game).hand.cards, me(game).coins) == (["contamination_2"], 5)
    assert "magic_trick" not in game.labels
    assert me(turn(guardian("", "reaper#1")).choose("magic_trick")).coins == 2
    assert "forage" not in turn(guardian("green_forest", "reaper#1", "contamination_2")).labels


@rule("quest.declare")
def test_a_quest_is_declared_from_three_zones_away_and_becomes_public():
    assert "declare_quest" not in turn(guardian("green_grove", "signal_fire_green")).labels
    game = turn(guardian("green_temple", "signal_fire_green")).choose("declare_quest")
    assert game.view(2).state.guardians[0].quest.cards == ["signal_fire_green"]
    assert (me(game).quest_token, me(game).ap) == ("green_mountain", 5)
    assert "declare_quest" not in game.labels


def quest(roll, card="signal_fire_green", **fields):
    zone = "green_mountain" if card.endswith("green") else "purple_mountain"
    marks = {"marked_stat": "melee", "marked_relic": "stone", **fields}
    return turn(guardian(zone, card, **marks), rolls=[roll]).choose("complete_quest")


@rule("quest.complete", "quest.stat", "coin.from-quests")
def test_completing_is_free_raises_the_stat_and_pays_a_coin_after_the_roll():
    assert "complete_quest" not in turn(guardian("green_plain", "signal_fire_green")).labels
    game = quest(1).expect("action")
    assert (me(game).melee, me(game).coins, me(game).ap, me(game).relics) == (3, 1, 5, ())


@rule("quest.fame", "quest.discard")
def test_a_declared_quest_pays_three_fame_and_its_token_comes_back():
    assert me(quest(1)).fame == 1
    game = turn(guardian("green_temple", "signal_fire_green"), rolls=[1])
    game.choose(
        "declare_quest",
        "step green_grove",
        "step green_plain",
        "step green_mountain",
        "complete_quest",
    )
    assert (me(game).fame, me(game).quest_token, len(me(game).quest)) == (3, "", 0)
    assert game.state.decks["quests"].discards == ["signal_fire_green"]


@rule("quest.relic-check", "quest.threshold", "example.relic-threshold")
def test_the_relic_needs_five_or_more_or_five_or_less():
    assert [me(quest(roll)).relics for roll in (4, 5)] == [(), ("stone",)]
    assert [me(quest(roll, "signal_fire_purple")).relics for roll in (5, 6)] == [("stone",), ()]


@rule("coin.modify-die", "example.coins-modify-die")
@pytest.mark.parametrize(
    ("roll", "change", "result"), [(3, 2, 5), (3, -2, 1), (7, 2, 9), (7, -2, 5)]
)
def test_each_coin_moves_the_fate_die_by_one(roll, change, result):
    for card, found in (("signal_fire_green", result >= 5), ("signal_fire_purple", result <= 5)):
        game = quest(roll, card, coins=2).choose(f"spend_coins {change}")
        assert (bool(me(game).relics), me(game).coins) == (found, 0 + 1)
    assert set(quest(9, coins=2).offered("spend_coins")) == {"-2", "-1", "1"}


@rule("stat.health-gain-does-not-heal", "stat.witchcraft-is-maximum", "stat.range")
def test_a_raised_stat_fills_no_supply_and_stops_at_eight():
    tough, wise = me(quest(1, marked_stat="health")), me(quest(1, marked_stat="witchcraft"))
    assert (tough.health, tough.harm_supply, wise.witchcraft, wise.mana) == (5, 4, 4, 3)
    assert me(quest(1, melee=8)).melee == 8
    assert (
        me(turn(guardian("", "petal_gatherer#1", mana=2)).choose("play petal_gatherer#1")).mana == 3
    )


@rule("relic.cap", "spectre.lanterns-held")
def test_a_fourth_relic_forces_a_choice_that_spares_the_spectres_lanterns():
    game = quest(9, relics=("lantern", "lantern", "urn"), spectre=2)
    assert set(game.offered("give_up")) == {"stone", "urn"}
    assert me(game.choose("give_up urn")).relics == ("lantern", "lantern", "stone")


@rule("spectre.summon", "spectre.slot", "spectre.unique")
def test_the_spectre_needs_a_lake_a_lantern_a_slot_and_no_other_master():
    ready = guardian(
        "green_lake", "oak_buckler#1", relics=("lantern",) * 2, equipment=worn("longbow#1")
    )
    game = turn(ready)
    assert set(game.offered("summon")) == {"1", "2"}
    game.choose("summon 1")
    assert (me(game).spectre, set(game.offered("summon")), set(game.offered("play"))) == (
        1,
        set(),
        set(),
    )
    full = guardian(equipment=worn("longbow#1", "longbow#2"))
    for obstacle in (
        guardian("green_plain"),
        guardian(relics=()),
        full,
        rival(relics=("lantern",), spectre=1),
    ):
        assert not turn(ready, obstacle).offered("summon")


@rule("spectre.dismiss")
def test_a_dismissed_or_shattered_spectre_takes_its_lanterns():
    held = {"relics": ("lantern",) * 3, "spectre": 2}
    assert me(turn(guardian(**held)).choose("remove spectre")).relics == ("lantern",)
    game = turn(guardian("", "saboteur#1"), rival("green_lake", **held))
    game.choose("pass", seat=1).choose("play saboteur#1")
    assert (theirs(game).relics, theirs(game).spectre) == (("lantern",), 0)


def at_citadel(fame, *more, **fields):
    return turn(guardian("green_citadel", fame=fame, **fields), *more)


@rule("alliance.declare", "alliance.unclaimed", "alliance.points")
def test_an_alliance_is_free_and_worth_the_fame_of_the_moment_up_to_six():
    assert "ally" not in at_citadel(0).labels + turn(guardian("green_plain", fame=3)).labels
    game = at_citadel(
        1, guardian("", "village_feast#1", coins=1), filaments(green_citadel=3)
    ).choose("ally")
    assert (me(game).fame, me(game).ap) == (1, 5)
    assert game.choose("play village_feast#1").state.alliances == {
        "green_citadel": dd.Alliance(0, 1)
    }
    assert at_citadel(9).choose("ally").state.alliances["green_citadel"].points == 6


@rule("alliance.take-over", "example.alliance-take-over")
def test_a_take_over_needs_as_much_fame_as_the_alliance_has_points():
    assert ["ally" in at_citadel(n, allied(1, green=2)).labels for n in (1, 2)] == [False, True]
    game = turn(guardian("green_lake", fame=4), allied(1, green=2)).choose(
        "step green_citadel", "ally"
    )
    assert [dd.alliance_points(game, each) for each in game.state.guardians[:2]] == [4, 0]
    assert me(game).fame == 4


@rule("alliance.max-three", "alliance.raise")
def test_three_alliances_bar_a_fourth_but_not_a_raise():
    assert "ally" not in at_citadel(6, allied(0, purple=1, orange=1, grey=1)).labels
    three = allied(0, green=3, orange=1, grey=1)
    assert "ally" not in at_citadel(3, three).labels
    assert at_citadel(4, three).choose("ally").state.alliances["green_citadel"].points == 4


@rule("acolyte.gain", "acolyte.needs-space")
def test_six_fame_earns_the_acolyte_if_it_is_there_and_has_a_space():
    def followers(fame, *more, **fields):
        held = me(at_citadel(fame, *more, **fields).choose("ally"))
        return held.acolytes, held.moths

    assert [followers(5), followers(6), followers(6, moths=3)] == [(0, 0), (1, 0), (1, 2)]
    assert followers(6, table_with(waiting_acolytes=())) == (0, 0)
    game = at_citadel(6, table_with(waiting_acolytes=("green_citadel",)), acolytes=3).choose("ally")
    assert (me(game).acolytes, game.state.waiting_acolytes) == (3, ("green_citadel",))


ERRAND = "scholars_errand"
"""A Quest for 1 Fame; two Spells for 2 Mana and 1 Fame."""


@rule("achievement.complete", "fame.card-effects")
def test_an_achievement_is_claimed_once_its_deed_is_done():
    game = turn(
        guardian("green_mountain", "signal_fire_green", achievements=orders(ERRAND)), rolls=[1]
    )
    assert not game.offered("claim")
    game.choose("complete_quest", f"claim {ERRAND} 1").expect("action")
    assert (me(game).fame, me(game).achievements) == (1 + 1, ())
    assert game.state.decks["achievements"].discards == [ERRAND]


@rule("achievement.two-rewards")
def test_both_rewards_can_be_taken_in_either_order():
    done = guardian(achievements=(dd.HeldAchievement(ERRAND, ("quest", "spell", "spell")),), mana=0)
    both = turn(done).choose(f"claim {ERRAND} 2", f"claim {ERRAND} 1")
    one = turn(done).choose(f"claim {ERRAND} 1", "pass")
    assert [(me(game).fame, me(game).mana, me(game).achievements) for game in (both, one)] == [
        (2, 2, ()),
        (1, 0, ()),
    ]


def test_an_achievement_met_by_an_off_turn_kill_is_offered_at_once():
    game = duel(
        guardian(harm_supply=1),
        rival(achievements=orders("armourers_feud")),
        rolls=[*BLANKS, SWORD, SWORD],
    )
    assert theirs(game.choose("claim armourers_feud 1", seat=1).done()).fame == 3 + 3


@rule("achievement.draw", "achievement.exchange")
def test_achievements_are_topped_up_or_exchanged_at_nightfall():
    held = guardian(achievements=orders(ERRAND)), rival(achievements=orders("armourers_feud"))
    game = (
        start("achievements", *held, seed=0)
        .choose("pass", seat=0)
        .choose("exchange", seat=1)
        .done()
    )
    assert [len(each.achievements) for each in game.view(3).state.guardians] == [2] * 4
    assert me(game).achievements[0].card == ERRAND
    assert game.state.decks["achievements"].discards == ["armourers_feud"]
    assert not me(answer(start("dawn", seed=0), **IDLE_DAWN)).achievements


@rule("ap.must-afford")
@pytest.mark.parametrize(
    ("table", "action", "is_legal"),
    [
        ([guardian("green_lake", ap=2), filaments(green_citadel=3)], "step green_citadel", True),
        ([guardian("green_lodge", ap=0, coins=1)], "lodge grey_lodge", False),
        ([guardian("green_forest", "reaper#1", "reaper#2", mana=2)], "forage", True),
    ],
)
def test_an_action_needs_exactly_its_cost(table, action, is_legal):
    assert (action in turn(*table).labels) == is_legal


@rule("move.contaminated-citadel", "mosh.attempt")
def test_a_clean_citadel_costs_one_ap_and_three_stones_do_nothing_there():
    game = turn(guardian("green_lake", relics=("stone",) * 3)).choose("step green_citadel")
    assert me(game.expect("action")).ap == 4


@rule("relic.cap")
def test_a_third_relic_needs_no_room():
    assert me(quest(9, relics=("urn", "urn")).expect("action")).relics == ("stone", "urn", "urn")


@rule("quest.complete")
def test_a_quest_is_shown_when_it_is_completed():
    assert quest(1, coins=1).view(1).state.guardians[0].quest.cards == ["signal_fire_green"]
