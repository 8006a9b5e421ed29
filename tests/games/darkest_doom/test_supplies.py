"""Equipment, Encounters, Spells and Traps."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.testing import table_with

from .table import (
    BLANKS,
    FAILS,
    MOON,
    NIGHT,
    PACK,
    PASSES,
    SHIELD,
    SWORD,
    activation,
    allied,
    creature,
    dark,
    duel,
    filaments,
    guardian,
    hunt,
    lairs,
    levels,
    me,
    next_cards,
    rival,
    rule,
    theirs,
    turn,
    with_arms,
    worn,
)

NO_LIMIT = with_arms(notched_sword=[SWORD])


@rule("card.costs", "relic.urn", "encounter.costs-ap")
def test_a_card_spends_what_it_lists_and_is_discarded():
    held = guardian(
        "", "village_feast#1", "elders_blessing#1", "quickening#1", coins=2, relics=("urn",)
    )
    game = turn(held, filaments(grey_temple=3)).choose(
        "play village_feast#1", "play elders_blessing#1"
    )
    assert (me(game).ap, me(game).coins, me(game).relics, dark(game)) == (3, 1, (), {})
    assert game.state.decks["encounters"].discards == ["village_feast#1", "elders_blessing#1"]
    assert me(game.choose("play quickening#1")).mana == 1
    assert not turn(guardian("", "blade_of_the_elders#1")).offered("play")
    assert all(card.cost.ap for card in game.content.encounters.values())


@rule("card.contamination-cost")
def test_a_contamination_cost_is_gained():
    game = turn(guardian("", "whispering_stranger#1")).choose("play whispering_stranger#1")
    assert (len(dd.contamination_in_hand(me(game))), me(game).fame) == (2, 3)


@rule("equipment.slots", "equipment.remove")
def test_equipment_needs_a_free_slot_which_removing_makes():
    game = turn(guardian("", "notched_sword#1", equipment=worn("longbow#1", "longbow#2")))
    assert not game.offered("play")
    game.choose("remove longbow#1", "play notched_sword#1")
    assert (me(game).equipment[1], me(game).ap) == (dd.Equipped("notched_sword#1", 2), 5)
    assert game.state.decks["equipment"].discards == ["longbow#1"]
    assert not duel(guardian("", "notched_sword#1"), rolls=()).expect("before_roll").offered("play")


@rule("equipment.decay")
def test_each_use_takes_a_decay_token_and_the_last_still_works():
    gear = rival(equipment=(*worn("notched_sword#1"), *worn("warhammer#1", decay=1)))
    game = (
        duel(gear, content=NO_LIMIT)
        .choose("use notched_sword#1", "pass", "use warhammer#1", "pass", seat=1)
        .expect("push")
    )
    assert (theirs(game).equipment, me(game).harm_supply) == (worn("notched_sword#1", decay=1), 1)
    assert game.state.decks["equipment"].discards == ["warhammer#1"]


@rule("spell.battle", "spell.basic")
def test_battle_spells_and_the_others_never_share_a_moment():
    held = guardian("", "reaper#1", "mending#1", "ember_dart#1", harm_supply=3)
    assert set(turn(held).offered("play")) == {"mending#1"}
    assert set(duel(held, rolls=()).offered("play")) == {"reaper#1"}


@rule("spell.ranged", "spell.magic-defence")
def test_a_ranged_spell_meets_witchcraft_dice_and_only_shields_help():
    targets = rival("green_mountain", mana=0), guardian("path", seat=2), creature("green_lake")
    game = turn(guardian("", "crimson_lance#1"), *targets, rolls=[SHIELD, SWORD, MOON]).choose(
        "play crimson_lance#1"
    )
    assert set(game.offered("pick")) == {"purple", "lightless_1"}
    game.choose("pick purple").expect("action")
    assert (theirs(game).harm_supply, theirs(game).zone, me(game).harm_supply) == (
        2,
        "green_mountain",
        4,
    )
    assert (game.dice_rolled, game.state.doom) == ([3], 1)


@rule("spell.versus-creature")
@pytest.mark.parametrize(("level", "left", "fame"), [("beater", [], 3), ("hunter", ["hunter"], 0)])
def test_a_spell_kills_a_creature_whose_card_it_matches_with_no_echo(level, left, fame):
    game = turn(
        guardian("", "ember_dart#1"),
        creature("green_lake", level),
        table_with(round=6),
        next_cards("claws_of_carapace"),
    )
    game.choose("play ember_dart#1")
    assert (levels(game), me(game).fame, me(game).harm_supply) == (left, fame, 4)


@rule("spell.stacking", "example.stacked-spells")
def test_spells_in_one_action_add_up_against_one_card():
    arranged = guardian("", "ember_dart#1", "crimson_lance#1"), creature("green_lake", "leader")
    game = turn(*arranged).choose("play ember_dart#1")
    assert lairs(game) and not lairs(game.choose("play crimson_lance#1"))
    assert game.state.decks["creature_attacks"].discards == ["claws_of_frenzy"]
    game = turn(*arranged, draws=["hide_of_gloom"]).choose(
        "play ember_dart#1", "step green_grove", "play crimson_lance#1", "pick lightless_1"
    )
    assert lairs(game) and len(game.state.decks["creature_attacks"].discards) == 2


@rule("encounter.harm-as-spell")
def test_an_encounters_harm_is_defended_and_stacked_like_a_spells():
    game = turn(
        guardian("", "wolf_pack#1"),
        rival("green_lake", harm_supply=1),
        rolls=[SHIELD, NIGHT, NIGHT],
    )
    assert me(game.choose("play wolf_pack#1")).fame == 3
    game = turn(guardian("", "wolf_pack#1", "crimson_lance#1"), creature("green_lake", "leader"))
    assert not lairs(game.choose("play wolf_pack#1", "play crimson_lance#1"))


@rule("trap.place", "zone.path-no-traps")
def test_a_coin_sets_a_trap_anywhere_but_the_path_even_with_no_card():
    game = turn(guardian(coins=2)).choose("set_trap")
    assert set(game.content.zones) - set(game.offered("pick")) == {"path"}
    game.choose("pick orange_citadel")
    assert (me(game).traps, me(game).coins, me(game).ap) == (("orange_citadel",), 1, 5)
    assert "orange_citadel" in game.choose("set_trap").offered("pick")


@rule("trap.two-tokens", "trap.take-back")
def test_a_third_trap_needs_one_taken_back_with_no_refund():
    game = turn(guardian(coins=1, traps=("grey_lake", "grey_lodge")))
    assert "set_trap" not in game.labels
    game.choose("take_back grey_lake")
    assert "set_trap" in game.labels and (me(game).coins, me(game).traps) == (
        1,
        ("grey_lodge",),
    )


def trapped(rolls, *cards, more=()):
    return turn(rival("", *cards, traps=("green_lake",)), *more, rolls=rolls).choose(
        "step green_lake"
    )


@rule("trap.player-check", "trap.returns")
def test_a_passed_check_does_nothing_but_return_the_token():
    game = trapped(PASSES, "spike_pit#1").expect("action", 0)
    assert (me(game).fame, me(game).harm_supply, theirs(game).traps) == (0, 4, ())
    assert theirs(trapped(FAILS).choose("pass", seat=1)).traps == ()


@rule("trap.player-fails")
def test_after_a_failed_check_the_owner_plays_one_trap_whose_terms_are_met():
    game = trapped(FAILS, "spike_pit#1", "deadfall#1", "rockslide#1")
    assert game.labels == ["play spike_pit#1", "pass"]
    game.choose("play spike_pit#1", seat=1).expect("action", 0)
    assert (me(game).harm_supply, len(me(game).hand), game.dice_rolled) == (2, 0, [4])


@rule("trap.kill")
def test_a_traps_kill_is_its_owners():
    game = (
        trapped(FAILS, "spike_pit#1", more=[guardian(harm_supply=2)])
        .choose("play spike_pit#1")
        .done()
    )
    assert (theirs(game).fame, me(game).fame, me(game).zone) == (3, -3, "green_temple")


@rule("trap.trigger")
def test_traps_spare_their_owner_and_spring_in_play_order():
    others = (
        guardian(traps=("green_lake",)),
        guardian(seat=2, traps=("green_lake",)),
        table_with(play_order=(2, 0, 1, 3)),
    )
    game = trapped(PASSES + FAILS, more=others).choose("pass", seat=1)
    assert [event.owner for event in game.expect("action").happened(dd.TrapSprung)] == [
        "orange",
        "purple",
    ]
    assert me(game).traps == ("green_lake",)


def passing_creature(level, card):
    """It walks from the green Mountain over the Plain and the Grove."""
    game = activation(
        guardian("path"),
        rival("", card, traps=("green_plain",)),
        creature("green_mountain", level),
        next_cards("target_1"),
    )
    return game.choose("pick green_plain").choose(f"play {card}", seat=1).done()


@rule("trap.creature")
def test_a_creature_passing_through_makes_no_check_and_walks_on_if_it_lives():
    dead, alive = (
        passing_creature("beater", "spike_pit#1"),
        passing_creature("hunter", "spike_pit#1"),
    )
    assert (lairs(dead), theirs(dead).fame, dark(dead), dead.dice_rolled) == ([], 3, {}, [])
    assert (lairs(alive), dark(alive)) == (["green_grove"], {"green_temple": 2})
    assert dark(passing_creature("hunter", "blinding_flare#1")) == {}


def own(field, seat=0):
    return lambda game: getattr(game.state.guardians[seat], field)


@pytest.mark.parametrize(
    ("card", "choices", "read", "expected"),
    [
        ("winter_gust#1", ["pick purple", "pick green_meadow"], own("zone", 1), "green_meadow"),
        (
            "unmaking#1",
            [],
            lambda game: (levels(game), game.state.creatures[0].token),
            (["beater"], ""),
        ),
        ("petal_thief#1", [], own("mana", 1), 1),
        ("cleansing_rite#1", ["pick grey_temple"], dark, {"green_temple": 2}),
        ("pilgrims#1", [], dark, {"grey_temple": 1}),
        ("moth_catcher#1", [], own("moths"), 0),
        ("blacksmith#1", [], own("equipment"), worn("longbow#1", decay=4)),
        ("well_digger#1", [], lambda game: game.state.pools, ()),
        ("tracker#1", [], own("traps", 1), ()),
        ("envoy#1", [], lambda game: game.state.alliances["green_citadel"].points, 3),
        ("agitator#1", [], lambda game: game.state.alliances["grey_citadel"].points, 1),
        ("tax_collector#1", [], lambda game: [g.coins for g in game.state.guardians], [4, 1, 0, 0]),
        ("plague_bearer#1", [], lambda game: len(theirs(game).hand), 1),
        ("relic_dealer#1", [], own("relics"), ("stone",)),
        (
            "old_librarian#1",
            [],
            lambda game: [game.content.deck_of[card] for card in me(game).hand],
            ["spells"] * 2,
        ),
        (
            "percevals_messenger#1",
            ["mark_stat health", "mark_relic urn"],
            lambda game: game.state.decks["quests"].discards,
            ["signal_fire_green"],
        ),
    ],
)
def test_a_card_does_what_its_data_says(card, choices, read, expected):
    game = turn(
        guardian("", card, "signal_fire_green", coins=3, moths=1, equipment=worn("longbow#1")),
        rival("green_lake", coins=2, traps=("green_forest",)),
        creature("green_plain", "hunter", "target_8"),
        filaments(green_temple=2, grey_temple=1),
        table_with(pools=("green_grove",)),
        allied(0, green=2),
        allied(1, grey=2),
        next_cards("reaper#1", "reaper#2", "mending#1", "rare_herb_grey", "rare_herb_orange"),
    )
    assert read(game.choose(f"play {card}", *choices).expect("action")) == expected


@pytest.mark.parametrize(
    ("card", "choices", "read", "expected"),
    [
        ("tar_pit#1", [], own("ap"), 1),
        ("false_trail#1", ["pick green_meadow"], own("zone"), "green_meadow"),
        ("grave_robbers#1", [], own("relics"), ()),
        ("moth_cocoon#1", [], own("moths"), 1),
        ("slander#1", [], lambda game: (me(game).fame, theirs(game).fame), (-2, 1)),
    ],
)
def test_a_trap_does_what_its_data_says(card, choices, read, expected):
    game = trapped(FAILS, card, more=[guardian(relics=("urn",)), rival(coins=1)]).choose(
        f"play {card}"
    )
    assert read(game.choose(*choices).expect("action")) == expected


def test_battle_cards_change_dice_attacks_and_harm():
    game = duel(guardian("", "crimson_fury#1", "hex_of_frailty#1"), rolls=[NIGHT] * 5)
    assert game.choose("play crimson_fury#1", "play hex_of_frailty#1").dice_rolled == [5]
    game = hunt(
        guardian("", "hex_of_frailty#1", equipment=worn("chain_mail#1")),
        level="leader",
        rolls=BLANKS,
    )
    assert me(game.choose("play hex_of_frailty#1", "use chain_mail#1", "pass")).harm_supply == 4 - (
        4 - 2 - 1
    )


def test_conditions_keep_cards_to_their_moment():
    gear = worn("tower_shield#1", "silver_spear#1")
    assert set(hunt(guardian(equipment=gear)).offered("use")) == {"silver_spear#1"}
    assert set(duel(rival(equipment=gear), rolls=()).offered("use")) == {"tower_shield#1"}
    assert set(
        turn(guardian("", "night_coach#1", "dawn_sermon#1", "travelling_bard#1", coins=1)).offered(
            "play"
        )
    ) == {"dawn_sermon#1"}


@rule("battle.kill-fame")
def test_a_card_that_harms_every_rival_scores_its_kills():
    game = turn(guardian("", "firestorm#1"), content=PACK, players=2, rolls=[NIGHT] * 3)
    game.choose("play firestorm#1")
    assert (theirs(game).deaths, me(game).fame) == (1, 3)


@rule("bot.targetable")
@pytest.mark.parametrize("card", ["firestorm#1", "earthquake#1"])
def test_a_card_that_harms_every_guardian_harms_the_bots_too(card):
    game = turn(guardian("", card), content=PACK, bot_guardians=1).choose(f"play {card}")
    assert (theirs(game).deaths, me(game).fame) == (1, 3)


@rule("equipment.decay")
def test_equipment_works_as_often_as_it_has_decay_tokens():
    boots = guardian(equipment=worn("travelling_boots#1", decay=3), ap=0)
    assert me(turn(boots).choose(*["use travelling_boots#1"] * 3)).ap == 3
    game = duel(guardian(equipment=worn("notched_sword#1")), content=NO_LIMIT)
    game.choose(*["use notched_sword#1"] * 2)
    assert (theirs(game).harm_supply, me(game).equipment) == (2, ())
    game = hunt(guardian(equipment=worn("chain_mail#1")), rolls=BLANKS)
    assert me(game.choose(*["use chain_mail#1"] * 2)).harm_supply == 4


def test_our_arms_work_once_in_a_battle_and_again_in_the_next():
    cards = tt.new_game("darkest_doom").content.equipment.values()
    arms = [card for card in cards if card.ability.works_at("before_roll")]
    assert len(arms) == 9 and all("once per battle" in card.text for card in arms)
    game = duel(guardian(equipment=worn("notched_sword#1")), rolls=BLANKS * 4)
    game.choose("use notched_sword#1")
    assert (theirs(game).harm_supply, me(game).equipment) == (3, worn("notched_sword#1", decay=1))
    game.choose("pick green_lodge", "step green_lodge", "use notched_sword#1")
    assert (theirs(game).harm_supply, me(game).equipment) == (2, ())


def rewritten(card, ability):
    return tt.Pack("pack.toml", f"[{card}]\nability = {{ {ability} }}")


def test_equipment_that_mends_itself_stops_after_twenty_uses():
    endless = rewritten("equipment.longbow", 'do = [{ type = "change_decay", amount = 1 }]')
    game = turn(guardian(equipment=worn("longbow#1")), content=endless)
    assert not game.choose(*["use longbow#1"] * 20).offered("use")


@pytest.mark.parametrize(("period", "play"), [("turn", turn), ("battle", duel)])
def test_a_card_can_limit_itself_to_once_in_a_turn_or_a_battle(period, play):
    ability = f'limit = {{ per = "{period}" }}, do = [{{ type = "gain", track = "fame" }}]'
    once = rewritten("equipment.longbow", f'when = "{period}", {ability}')
    game = play(guardian(equipment=worn("longbow#1")), content=once).choose("use longbow#1")
    assert not game.offered("use")
    game.choose("end_turn" if period == "turn" else "pick green_lodge")
    assert game.state.uses == ()
    with pytest.raises(tt.ContentError, match=f"a limit per {period} needs when"):
        turn(content=rewritten("equipment.longbow", f'when = "harm", {ability}'))


@rule("spell.magic-defence")
def test_harm_from_equipment_allows_no_magic_defence():
    bow = rewritten(
        "equipment.longbow", 'target = "guardian", do = [{ type = "harm", amount = 2 }]'
    )
    game = turn(guardian(equipment=worn("longbow#1")), content=bow, players=2)
    assert theirs(game.choose("use longbow#1").expect("action")).harm_supply == 2


@rule("battle.kill-fame")
@pytest.mark.parametrize(
    ("who", "deaths", "fames"), [("target", [0, 1], [3, -3]), ("you", [1, 0], [-3, 0])]
)
def test_a_kill_through_a_cards_ambush_check_is_its_players(who, deaths, fames):
    failed = '[{ type = "harm", amount = 4, who = "you" }]'
    do = f'do = [{{ type = "ambush", who = "{who}", failed = {failed} }}]'
    bow = rewritten("equipment.longbow", 'target = "guardian", ' * (who == "target") + do)
    game = turn(guardian(equipment=worn("longbow#1", decay=1)), content=bow, players=2, rolls=FAILS)
    both = game.choose("use longbow#1").state.guardians
    assert ([each.deaths for each in both], [each.fame for each in both]) == (deaths, fames)


@rule("coin.cap")
def test_the_log_gives_a_gain_or_a_loss_as_far_as_it_fits():
    def changes(game):
        return [(e.figure, e.amount) for e in game.happened(dd.TrackChanged) if e.track == "coins"]

    assert changes(turn(guardian("", "buried_hoard#1", coins=3)).choose("play buried_hoard#1")) == [
        ("green", 2)
    ]
    game = turn(guardian("", "pickpocket#1", coins=5), rival("green_lake", coins=1))
    assert changes(game.choose("play pickpocket#1")) == [("purple", -1)]
