"""The Darkest Doom turn: Events, the bag, and how Creatures move and attack."""

import pytest

from tabletop_engine.core import Chose, Drawn
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.games.darkest_doom.cards import COLOURS, HEART
from tabletop_engine.testing import table_with

from .table import (
    DAWN,
    IDLE_DAWN,
    LEADER_CARD,
    PACK,
    SWORD,
    absorbed,
    activation,
    allied,
    answer,
    creature,
    dark,
    empty_bag,
    filaments,
    guardian,
    hunt,
    lairs,
    levels,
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


def event(card, *more, **options):
    return start("event", next_cards(card, "plain_map"), *more, content=PACK, **options)


AWAY = guardian("grey_meadow", seat=2)
"""Orange is not at home to be attacked."""
MAP_POOLS = ("green_grove", "green_mountain", "grey_meadow", "grey_lodge", "orange_lodge", "path")


@rule("darkness.heart-to-bag")
def test_the_rounds_heart_goes_into_the_bag():
    state = (
        start("darkness", table_with(round=3), next_cards("only_pools", "plain_map"), content=PACK)
        .done()
        .state
    )
    assert (state.hearts, state.bag.cards.count(HEART)) == (5, 1)


@rule("event.draw", "generate.pools")
def test_the_pools_symbol_replaces_all_pools_with_the_map_cards():
    state = event("only_pools", table_with(pools=("grey_lake",))).done().state
    assert (state.event, state.map_event, state.pools) == ("only_pools", "plain_map", MAP_POOLS)


@rule("event.resolution-order", "generate.eclipse")
def test_symbols_resolve_from_the_left_and_the_effect_last():
    old = table_with(pools=("grey_grove",))
    first, last = event("eclipse_first", old), event("eclipse_last", old)
    assert (dark(first), dark(last), last.state.doom) == (
        {"grey_temple": 1},
        {"green_temple": 1},
        0,
    )
    assert levels(event("growth")) == ["hunter", "beater", "beater"]


@rule("event.stays")
def test_an_event_lasts_through_the_next_dawn_and_is_then_replaced():
    game = event("fog", guardian("purple_lake", fame=5), through="round", seed=0)
    assert answer(game, action="end_turn").state.event == "fog"
    answer(game.choose("pass"), "action", **IDLE_DAWN)
    assert (game.state.time, dd.battle_dice(game, me(game))) == ("dawn", 1)
    state = event("only_pools", table_with(event="fog", map_event="map_1")).state
    assert (state.decks["events"].discards, state.decks["map_events"].discards) == (
        ["fog"],
        ["map_1"],
    )


@rule("generate.beaters")
def test_beaters_appear_in_the_free_marked_zones():
    game = event("only_creatures", guardian("purple_meadow")).done()
    assert (lairs(game), levels(game)) == (["green_meadow", "orange_meadow"], ["beater"] * 2)


@rule("generate.cap", "generate.first-player-chooses")
def test_the_first_player_places_creatures_up_to_three_in_all():
    game = event(
        "only_creatures",
        creature("path", "hunter"),
        absorbed(0, "grey_lake"),
        table_with(play_order=(2, 1, 3)),
    )
    game.choose("pick orange_meadow", seat=2).done()
    assert lairs(game) == ["path", "grey_lake", "orange_meadow"]


@rule("generate.citadel-filament", "generate.temple-filament")
def test_filament_symbols_hit_their_colours_whoever_plays():
    assert dark(event("only_filaments", players=2)) == {"orange_citadel": 1, "grey_temple": 1}


@rule("echo.shuffle-in")
def test_the_echo_events_join_the_undrawn_ones_in_round_five():
    def four_played(state):
        state.decks["events"].discards = state.decks["events"].cards[:4]

    early, late = (start("event", table_with(round=n), four_played) for n in (4, 5))
    assert len(early.labels) == 4
    assert set(late.labels) == {*early.labels, *late.content.echo_events}
    assert len(late.labels) == 9


def sent(token, at, *more, level="beater", **options):
    return activation(creature(at, level), next_cards(token), *more, **options)


def pursued(game):
    return [event.target for event in game.happened(dd.Pursued)]


def route(game):
    return [event.zone for event in game.happened(dd.CreatureStepped)]


@rule("creature.old-tokens-removed", "creature.draw-targets")
def test_old_tokens_leave_and_all_creatures_draw_before_any_moves():
    game = activation(
        creature("path", token="target_1"),
        creature("green_meadow"),
        next_cards("target_5", "target_8"),
    )
    assert [each.token for each in game.state.creatures] == ["target_5", "target_8"]
    assert (game.state.spent_tokens, len(game.state.bag)) == ((HEART, "target_1"), 5)
    kinds = [type(e) for e in game.events if type(e) in (Drawn, dd.Pursued)]
    assert kinds[:3] == [Drawn, Drawn, dd.Pursued]


@rule("creature.heart-evolves", "creature.levels")
def test_hearts_evolve_a_creature_while_a_mini_is_free_and_it_draws_on():
    hearts = table_with(round=3), next_cards(HEART, HEART, "target_5")
    game = activation(creature("green_meadow"), AWAY, *hearts).done()
    assert (levels(game), pursued(game)) == (["leader"], ["orange_temple"])
    assert HEART not in game.state.bag.cards
    crowd = creature("green_meadow"), creature("path", "hunter"), creature("grey_lodge", "hunter")
    assert not activation(*crowd, *hearts, draws=["target_4", "target_1"]).happened(dd.Evolved)


@rule("creature.target-priority", "example.target-priority", "creature.guardian-unavailable")
def test_a_creature_takes_the_first_available_target_on_its_token():
    full = filaments(green_temple=3)
    assert pursued(sent("target_1", "orange_meadow")) == ["green_temple"]
    assert pursued(sent("target_1", "orange_meadow", full, rolls=[DAWN] * 2)) == ["green"]
    assert pursued(
        sent("target_1", "orange_meadow", full, players=2, colours=["grey", "purple"])
    ) == ["green_citadel"]


@rule("creature.building-unavailable")
def test_a_building_is_engaged_only_by_a_creature_that_has_reached_it():
    def pack_from(first_at):
        order = creature(first_at), creature("purple_meadow"), next_cards("target_5")
        return activation(
            *order,
            AWAY,
            table_with(spent_tokens=tuple(f"target_{n}" for n in (1, 2, 3, 4, 6, 7, 8))),
            filaments(orange_temple=1, purple_temple=3, purple_citadel=3, orange_citadel=3),
        )

    short = pack_from("green_forest").choose(
        "pick purple_mountain", "pick path", "pick grey_mountain"
    )
    assert pursued(short.done()) == ["orange_temple"] * 2
    assert "orange_temple" not in pack_from("orange_grove").expect("quarry").offered("pick")


@rule("creature.fallback", "creature.empty-bag")
def test_without_a_target_a_creature_goes_for_the_nearest_building():
    assert dark(activation(creature("grey_forest"), empty_bag)) == {"grey_citadel": 1}
    game = sent("target_5", "grey_forest", filaments(orange_temple=3, orange_citadel=3))
    assert pursued(game) == ["grey_citadel"]
    pair = (
        creature("green_forest"),
        creature("green_grove"),
        empty_bag,
        filaments(3, green_citadel=0),
    )
    game = activation(*pair).done()
    assert (pursued(game), lairs(game)[1], game.dice_rolled) == (
        ["green_citadel"],
        "green_grove",
        [],
    )


@rule("creature.tie-most-filaments", "example.tie-most-filaments")
def test_of_equally_near_buildings_the_darker_is_attacked():
    game = activation(creature("path"), empty_bag, filaments(green_citadel=1, grey_citadel=2))
    game.choose("pick grey_mountain", "pick grey_forest").done()
    assert dark(game) == {"green_citadel": 1, "grey_citadel": 3}
    tied = activation(creature("path"), empty_bag, table_with(play_order=(3, 0, 1, 2))).expect(
        "quarry", 3
    )
    assert set(tied.offered("pick")) == {f"{colour}_citadel" for colour in COLOURS}


@rule("creature.move", "creature.token-spent")
def test_a_creature_walks_three_zones_through_anything_and_keeps_an_unused_token():
    game = sent(
        "target_5",
        "green_citadel",
        guardian("green_plain"),
        table_with(pools=("green_lodge",), play_order=(1, 0, 2, 3)),
    )
    assert route(game.done()) == ["green_plain", "green_lodge", "orange_lodge"]
    assert (game.state.creatures[0].token, dark(game), game.dice_rolled) == ("target_5", {}, [])
    assert sent("target_5", "orange_lodge", AWAY).state.spent_tokens == (HEART, "target_5")


def test_the_first_player_picks_between_equal_routes():
    game = sent("target_3", "purple_mountain", table_with(play_order=(2, 0, 1, 3))).expect(
        "route", 2
    )
    assert set(game.offered("pick")) == {"purple_forest", "purple_plain"}


@rule("creature.uses-lodge", "creature.stops-in-reach")
def test_a_creature_crosses_the_lodge_in_one_step_and_stops_beside_its_target():
    game = sent("target_5", "green_lodge", AWAY).done()
    assert (route(game), dark(game)) == (["orange_lodge", "orange_grove"], {"orange_temple": 1})
    assert route(sent("target_5", "orange_lake")) == route(sent("target_8", "grey_citadel")) == []
    assert route(sent("target_2", "grey_lodge", guardian("green_lodge"), rolls=[DAWN] * 2)) == [
        "green_lodge"
    ]


@rule("creature.ends-on-guardian", "fight.guardian-retreats")
def test_a_guardian_in_the_way_is_battled_and_retreats_towards_its_temple():
    game = sent(
        "target_1",
        "green_lodge",
        guardian("path"),
        rival("green_grove"),
        table_with(pools=("green_plain", "green_temple")),
        rolls=[DAWN] * 2,
    )
    assert theirs(game.done()).zone == "green_temple"  # the one neighbour nearer the purple Temple
    assert (theirs(game).harm_supply, lairs(game), dark(game), game.dice_rolled) == (
        2,
        ["green_grove"],
        {"green_temple": 1},
        [2],
    )


def test_a_guardian_attacked_in_its_own_temple_retreats_anywhere():
    game = activation(
        creature("green_lodge"),
        creature("green_grove"),
        next_cards("target_1", "target_8"),
        rolls=[DAWN] * 2,
    )
    assert (game.happened(dd.Battled)[0].attacker, me(game).zone) == ("lightless_1", "green_lake")


@rule("creature.ends-on-creature")
def test_a_creature_that_would_end_on_another_goes_further_or_else_falls_back():
    first = creature("green_citadel"), guardian("path"), next_cards("target_5", "target_4")
    game = activation(*first, creature("orange_lodge"))
    assert route(game)[:4] == ["green_plain", "green_lodge", "orange_lodge", "orange_grove"]
    wall = creature("green_lodge"), creature("green_grove"), creature("green_temple")
    game = activation(*wall, guardian("path"), next_cards("target_1", "target_5", "target_2"))
    assert (route(game)[0], game.happened(dd.Displaced)[0].zone) == ("green_grove", "green_lodge")


@rule("creature.attacks-after-moves")
def test_attacks_wait_for_all_moves_and_lapse_if_the_target_has_died():
    pack = creature("green_lake"), creature("green_lodge"), next_cards("target_2", "target_1")
    game = activation(
        guardian(harm_supply=1), *pack, filaments(green_temple=3), rolls=[DAWN] * 2
    ).done()
    kinds = [type(e) for e in game.events if type(e) in (dd.Pursued, dd.Battled)]
    assert (kinds, pursued(game)) == ([dd.Pursued, dd.Pursued, dd.Battled], ["green", "green"])


@rule("creature.filaments-by-level")
@pytest.mark.parametrize(("level", "count"), [("beater", 1), ("hunter", 2), ("leader", 3)])
def test_each_level_deals_its_filaments_with_no_card_or_roll(level, count):
    game = sent("target_8", "grey_forest", level=level).done()
    assert (dark(game), game.dice_rolled, game.state.decks["creature_attacks"].discards) == (
        {"grey_citadel": count},
        [],
        [],
    )


@rule("creature.adjacent-guardian", "fight.adjacent-no-move")
def test_a_creature_short_of_its_target_attacks_a_neighbour_who_retreats():
    game = sent("target_5", "green_citadel", guardian("purple_meadow"), rolls=[DAWN] * 2)
    assert (me(game.done()).harm_supply, me(game).zone, lairs(game)) == (
        2,
        "purple_lake",
        ["orange_lodge"],
    )
    assert not turn(creature("green_plain")).choose("step green_grove").happened(dd.Battled)


@rule("lure.action")
def test_a_player_can_send_the_closest_creature_with_a_token_on_its_way():
    pack = (
        creature("green_grove"),
        creature("grey_mountain", token="target_8"),
        creature("orange_lodge", token="target_5"),
    )
    game = turn(*pack, table_with(play_order=(1, 0, 2, 3))).choose(
        "lure", "onward", "pick grey_forest", seat=0
    )
    assert (dark(game), me(game).ap, lairs(game)) == (
        {"grey_citadel": 1},
        4,
        ["green_grove", "grey_forest", "orange_lodge"],
    )
    assert "lure" in game.labels and "lure" not in turn(creature("path")).labels


@rule("contamination.cycle", "leader.card")
def test_all_contamination_can_be_exchanged_the_leader_card_included():
    held = (
        guardian("", LEADER_CARD, "contamination_5", "reaper#1"),
        next_cards("contamination_7", "contamination_8"),
    )
    game = start("contamination", *held).choose("exchange").done()
    assert me(game).hand.cards == ["contamination_7", "contamination_8", "reaper#1"]
    assert sum(card.leader for card in game.content.contamination.values()) == 1
    assert len(me(start("contamination", *held).choose("pass").done()).hand) == 3


def slay_leader(*more, **fields):
    hero = guardian("", LEADER_CARD, "contamination_5", **{"melee": 5, "health": 6, **fields})
    return hunt(hero, *more, level="leader", rolls=[SWORD] * 5)


@rule("leader.absorb")
def test_absorption_is_a_choice_after_defeating_the_leader_and_surviving():
    assert me(slay_leader().choose("reveal")).role == "absorbed"
    declined = slay_leader().choose("pass")
    assert (me(declined).role, me(declined).fame, lairs(declined)) == ("player", 5, [])
    assert me(slay_leader(health=4).done()).role == "player"
    spells = (
        guardian("", LEADER_CARD, "ember_dart#1", "crimson_lance#1"),
        creature("green_lake", "leader"),
    )
    game = turn(*spells).choose("play ember_dart#1", "play crimson_lance#1", "reveal").done()
    assert (me(game).role, lairs(game), game.state.resolving) == (
        "absorbed",
        ["green_lake"],
        (LEADER_CARD,),
    )


@rule("leader.loses-fame", "leader.loses-sheet")
def test_the_absorbed_player_keeps_only_contamination():
    things = {
        "fame": 4,
        "coins": 3,
        "acolytes": 1,
        "moths": 1,
        "relics": ("urn",),
        "traps": ("grey_lake",),
    }
    kit = guardian(
        "",
        "pedlar#1",
        "signal_fire_green",
        equipment=worn("longbow#1"),
        achievements=orders("scholars_errand"),
    )
    game = slay_leader(kit, allied(0, grey=5), **things).choose(*["pass"] * 3, "reveal").done()
    held = me(game)
    assert not any(
        getattr(held, name) for name in (*things, "zone", "equipment", "quest", "achievements")
    )
    assert (held.hand.cards, game.state.alliances, game.state.resolving) == (
        ["contamination_5"],
        {},
        (LEADER_CARD,),
    )
    assert game.state.creatures == [dd.Creature("lightless_1", "green_plain", "leader", seat=0)]


@rule("leader.acts-as-creature", "leader.chooses-target")
def test_the_absorbed_player_picks_a_target_and_a_route_and_takes_no_turn():
    game = activation(absorbed(1, "path"), filaments(green_temple=3))
    assert len(game.offered("pick")) == 7 + 3
    game.choose("pick grey_citadel", seat=1)
    while game.decision.kind == "route":
        game.choose(game.labels[0], seat=1)
    assert (dark(game)["grey_citadel"], len(game.state.bag)) == (3, 8)
    day = answer(start("dawn", absorbed(1, "path"), table_with(round=2), seed=0), **IDLE_DAWN)
    assert 1 not in {event.seat for event in day.happened(Chose)}
    assert (
        me(
            activation(absorbed(1, "green_lake"), guardian(health=6), rolls=[DAWN] * 2).choose(
                "pick green"
            )
        ).harm_supply
        == 2
    )


def test_an_event_moves_the_absorbed_player_its_own_way():
    game = event("stampede", absorbed(1, "green_lodge"), filaments(green_citadel=1)).done()
    assert (lairs(game), dark(game)) == (["green_plain"], {"green_citadel": 1})


@rule("leader.nightly-card")
@pytest.mark.parametrize(("held", "then"), [(2, 3), (3, 3)])
def test_the_absorbed_player_draws_contamination_up_to_the_old_wisdom(held, then):
    cards = [f"contamination_{n + 2}" for n in range(held)]
    assert (
        len(theirs(start("contamination", rival("", *cards), absorbed(1, "path")).done()).hand)
        == then
    )


def attack_absorbed(**options):
    leader = rival("", "contamination_5", "contamination_6"), absorbed(1, "green_lake")
    return turn(guardian(melee=5, health=6), *leader, rolls=[SWORD] * 5, **options).choose(
        "step green_lake"
    )


@rule("leader.bonus-power")
def test_the_absorbed_player_can_discard_contamination_to_cancel_harm():
    game = attack_absorbed().choose("discard contamination_6", "pass", seat=1).expect("push", 0)
    assert (theirs(game).role, theirs(game).hand.cards) == ("absorbed", ["contamination_5"])


@rule("leader.bonus-power")
def test_each_discarded_card_cancels_one_harm_only():
    leader = absorbed(1, "green_plain"), rival("", "contamination_5", "contamination_6")
    game = turn(guardian("green_grove", melee=6, health=6), *leader, rolls=[SWORD] * 6)
    game.choose("step green_plain").choose("discard contamination_6", seat=1)
    game.expect("shrug_off", 1).choose("pass")  # 6 hits less 1 still reach a Harm supply of 5
    assert theirs(game).role == "eliminated"


@rule("leader.bonus-power")
def test_harm_that_would_not_kill_can_be_cancelled_too():
    game = attack_absorbed().choose("discard contamination_6", seat=1)
    game.expect("shrug_off", 1).choose("discard contamination_5").expect("push", 0)
    assert (theirs(game).role, theirs(game).hand.cards) == ("absorbed", [])


@rule("leader.death", "victory.no-last-survivor")
def test_a_killed_leader_is_out_and_the_last_guardian_plays_on():
    game = attack_absorbed(players=2).choose("pass", seat=1).expect("action", 0)
    assert (theirs(game).role, len(theirs(game).hand), me(game).fame, lairs(game)) == (
        "eliminated",
        0,
        5,
        [],
    )
    assert LEADER_CARD in game.state.decks["contamination"].discards


@rule("leader.absorb")
def test_only_the_leader_that_nobody_plays_can_absorb_a_player():
    holder = guardian("", LEADER_CARD, melee=5, health=6)
    hunt(holder, level="hunter", rolls=[SWORD] * 5).expect("action")
    hidden = guardian("", "contamination_7", melee=5, health=6)
    turn(hidden, absorbed(1, "green_lake"), rolls=[SWORD] * 5).choose("step green_lake").expect(
        "action"
    )


@rule("leader.absorb")
def test_being_absorbed_in_a_rivals_turn_does_not_end_that_turn():
    table = (
        rival("grey_lodge", LEADER_CARD, melee=5, health=6),
        creature("grey_plain", "leader", "target_4"),
    )
    game = turn(*table, rolls=[SWORD] * 5).choose("lure", "reveal")
    assert theirs(game.expect("action", 0)).role == "absorbed"


@rule("leader.bonus-power")
def test_with_no_harm_to_cancel_the_absorbed_player_is_not_asked():
    leader = rival("", "contamination_5"), absorbed(1, "green_lake")
    turn(guardian(health=6), *leader, rolls=["nightfall"] * 2).choose("step green_lake").expect(
        "push"
    )


@rule("creature.tie-most-filaments")
def test_with_no_guardian_left_the_absorbed_player_settles_the_ties():
    gone = guardian(role="eliminated", zone="")
    event("only_creatures", gone, absorbed(1, "path"), players=2).expect("generate", 1)
