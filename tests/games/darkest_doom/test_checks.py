"""Ambush checks, Dark Pools, the Doom track and the Crimsonfate Power."""

import pytest

from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.games.darkest_doom.queries.dice import unmatched
from tabletop_engine.testing import table_with

from .table import (
    BLANKS,
    DAWN,
    FAILS,
    LEADER_CARD,
    MOON,
    NIGHT,
    PASSES,
    PRIESTESS,
    SHIELD,
    SWORD,
    creature,
    dark,
    duel,
    filaments,
    guardian,
    hunt,
    levels,
    me,
    next_cards,
    rival,
    rule,
    start,
    theirs,
    turn,
    wade,
    worn,
)


@rule("example.pool-passed", "pool.pass", "pool.check-is-forced")
def test_a_passed_check_removes_the_pool_for_fame():
    game = wade(rolls=[DAWN, NIGHT, SWORD, SHIELD])
    assert (me(game).fame, game.state.pools, len(me(game).hand)) == (3, (), 0)


@rule("example.pool-failed", "pool.fail", "contamination.gain")
def test_a_failed_check_gives_the_next_contamination_card_and_leaves_the_pool():
    game = wade(next_cards("contamination_1", "contamination_9"), rolls=FAILS).expect("action")
    assert (me(game).fame, game.state.pools, me(game).hand.cards) == (
        0,
        ("green_lodge",),
        ["contamination_9"],
    )


def test_the_last_contamination_card_is_never_gained():
    def hoard(state):
        dd.give_cards(state, LEADER_CARD, *(f"contamination_{n}" for n in range(2, 40)), seat=1)

    assert not me(wade(hoard, rolls=FAILS)).hand
    assert not turn(hoard, guardian("", "gravedigger#1")).offered("play")


@rule("ambush.difficulty", "ambush.dice", "ambush.pattern")
@pytest.mark.parametrize(("round", "level"), list(enumerate([3, 3, 3, 4, 4, 4, 5, 5], 1)))
def test_the_round_sets_how_many_symbols_and_dice(round, level):
    symbols = (SWORD, SHIELD, DAWN, NIGHT, PRIESTESS)
    game = wade(table_with(round=round), guardian(melee=7), rolls=[*symbols[:level], SWORD])
    assert (game.dice_rolled, me(game).fame) == ([level + 1], level)
    assert game.happened(dd.AmbushDecided)[0].pattern == symbols[:level]
    assert game.state.decks["contamination"].discards == ["contamination_1"]


@rule("ambush.match", "dice.faces")
def test_each_symbol_needs_its_own_die_and_no_face_is_wild():
    assert unmatched([SWORD, SWORD, MOON], [MOON, SWORD, PRIESTESS, DAWN]) == [SWORD]
    assert me(wade(rolls=[PRIESTESS, SHIELD, DAWN, NIGHT])).fame == 0
    assert sorted(wade().labels) == sorted([SWORD, SHIELD, PRIESTESS, DAWN, NIGHT, MOON])
    assert start("first_order").labels == [str(n) for n in range(1, 11)]


@rule("pool.removed-during-check")
def test_a_check_is_finished_even_if_its_moon_takes_the_pool_away():
    game = wade(pool="green_plain", rolls=[MOON, SWORD, SHIELD, DAWN])
    assert (dark(game), game.state.pools, me(game).fame) == ({"green_citadel": 1}, (), 3)


@rule("enter.order")
def test_battle_then_pool_then_trap_unless_the_guardian_dies():
    hazards = table_with(pools=("green_plain",)), rival(traps=("green_plain",))
    game = hunt(*hazards, rolls=[SWORD, SWORD, *PASSES, *PASSES])
    kinds = (dd.Battled, dd.PoolEntered, dd.TrapSprung)
    assert [type(event) for event in game.events if type(event) in kinds] == list(kinds)
    game = hunt(*hazards, guardian(harm_supply=1), rolls=BLANKS).done()
    assert (game.dice_rolled, theirs(game).traps) == ([2], ("green_plain",))


@rule("enter.only-on-entry")
def test_standing_or_being_reborn_on_tokens_triggers_nothing():
    tokens = (
        table_with(pools=("green_grove", "green_temple")),
        rival(traps=("green_grove", "green_temple")),
    )
    game = hunt(*tokens, guardian(harm_supply=1), rolls=BLANKS).done()
    assert (me(game).zone, game.dice_rolled) == ("green_temple", [2])


def moons(count, *more, **options):
    return wade(*more, rolls=[MOON] * count + [SWORD] * (4 - count), **options)


@rule("doom.advance", "doom.final-space-only", "example.three-moons")
def test_three_moons_move_three_spaces_and_only_the_last_takes_effect():
    game = moons(3, creature("grey_lodge"), table_with(pools=("green_lodge", "grey_lake")))
    assert (game.state.doom, dark(game), levels(game), game.decision.kind) == (
        3,
        {},
        ["beater"],
        "turn_die",
    )
    assert not moons(0).happened(dd.DoomMoved)


@rule("doom.first-move", "doom.layout")
def test_the_marker_enters_at_one_and_goes_round_five_icons():
    moved = [moons(1, table_with(doom=space)) for space in range(6)]
    assert [game.state.doom for game in moved] == [1, 2, 3, 4, 5, 1]
    icons = [game.happened(dd.DoomMoved)[0].icon for game in moved[:5]]
    assert icons == ["eclipse", "evolution", "priestess_moon", "nightfall_dawn", "sword_shield"]


@rule("doom.eclipse-filaments", "doom.eclipse-removes-pools", "filament.cap")
def test_an_eclipse_turns_pools_beside_buildings_into_filaments():
    pools = ("green_lodge", "green_lake", "green_forest", "grey_grove")
    game = moons(1, table_with(pools=pools), filaments(grey_temple=3))
    assert dark(game) == {"green_citadel": 1, "green_temple": 1, "grey_temple": 3}
    assert (game.state.pools, me(game).fame) == (("green_lodge",), 0)


@rule("doom.evolution")
def test_only_the_closest_creature_evolves_and_the_roller_breaks_ties():
    assert levels(moons(2, creature("orange_lodge"), creature("green_plain"))) == [
        "beater",
        "hunter",
    ]
    assert levels(moons(2, creature("orange_lodge"), creature("green_plain", "leader"))) == [
        "beater",
        "leader",
    ]
    game = moons(
        2, creature("green_plain"), creature("grey_meadow"), table_with(play_order=(1, 0, 2, 3))
    )
    assert levels(game.choose("pick lightless_2", seat=0)) == ["beater", "hunter"]


@rule("doom.dice-change", "doom.changed-moon-counts")
def test_a_dice_icon_turns_as_many_dice_as_moons_were_rolled():
    game = wade(table_with(doom=3), rolls=[MOON, MOON, DAWN, NIGHT])
    assert {label.split()[1] for label in game.offered("turn_die")} == {SWORD, SHIELD}
    game.choose("turn_die moon sword", "turn_die moon shield").expect("action")
    assert (me(game).fame, game.state.doom) == (3, 5)


@rule("doom.made-moon-does-not")
def test_a_made_moon_moves_nothing():
    game = wade(
        guardian("", "moonlit_ward#2"), table_with(doom=2), rolls=[MOON, SWORD, SHIELD, NIGHT]
    )
    game.choose("turn_die sword moon", "crimsonfate moonlit_ward#2 shield")
    assert game.happened(dd.AmbushDecided)[0].dice.count(MOON) == 3
    assert game.state.doom == 3


@rule("doom.attacker-first")
def test_the_attackers_moons_move_first_and_apart():
    game = duel(rival(witchcraft=6), rolls=[MOON, NIGHT, MOON, MOON])
    assert [(e.figure, e.icon) for e in game.happened(dd.DoomMoved)] == [
        ("green", "eclipse"),
        ("purple", "priestess_moon"),
    ]
    assert game.expect("turn_die", 1).dice_rolled == [2, 2]


@rule("crimsonfate.change", "crimsonfate.per-copy")
def test_a_discarded_card_turns_one_die_to_its_own_face():
    held = guardian(
        "", "reaper#1", "reaper#2", "contamination_2", mana=0, equipment=worn("longbow#1")
    )
    game = wade(held, rolls=[DAWN, DAWN, DAWN, DAWN])
    assert game.labels == ["crimsonfate reaper#1 dawn", "crimsonfate reaper#2 dawn", "pass"]
    game.choose("crimsonfate reaper#1 dawn", "crimsonfate reaper#2 dawn")
    assert game.happened(dd.AmbushDecided)[0].dice == (SWORD, SHIELD, DAWN, DAWN)
    assert game.state.decks["spells"].discards == ["reaper#1", "reaper#2"]


@rule("crimsonfate.any-roll")
def test_it_works_off_turn_in_battle_and_in_magic_defence():
    game = duel(rival("", "spike_pit#1")).choose(
        "pass", "crimsonfate spike_pit#1 nightfall", seat=1
    )
    assert me(game).harm_supply == 3
    game = turn(guardian("", "ember_dart#1"), rival("green_lake", "spike_pit#2"), rolls=[NIGHT] * 3)
    game.choose("play ember_dart#1").choose("crimsonfate spike_pit#2 nightfall", seat=1)
    assert theirs(game).harm_supply == 3


def test_equipment_adds_rerolls_and_turns_dice_and_new_moons_count():
    game = wade(
        guardian(equipment=worn("scouts_lamp#1", "rabbit_foot#1")),
        rolls=[*FAILS, NIGHT, MOON, DAWN],
    )
    game.choose("use scouts_lamp#1", "use rabbit_foot#1", "reroll nightfall", "pass", "pass")
    assert (game.dice_rolled, game.state.doom, me(game).fame) == ([4, 2, 1], 1, 3)
    game = wade(guardian(equipment=worn("loaded_die#1")), rolls=FAILS)
    assert me(game.choose("use loaded_die#1", "turn_die nightfall dawn", "pass")).fame == 3
