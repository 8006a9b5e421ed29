"""Spells, Miracles and Consumables."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darklight as dl

from .table import (
    EXORCIST,
    KNIGHT,
    OUTCAST,
    WITCH,
    accursed,
    everyone,
    foe,
    foes,
    pack,
    party,
    rule,
    seen,
    turn,
)

BRUTE = foe("skorn_brute", (2, 0))


def witch(*rolls, spell="spark", source=3, **fields):
    return turn(
        3, accursed(3, (2, 4), spells=(spell,), source=source, **fields), BRUTE, rolls=rolls
    ).choose(f"use {spell}")


@rule("spell.casting-roll", "spell.failure", "spell.any-number")
def test_a_spell_is_cast_on_its_cost_or_more():
    game = witch(3, 4, 1).choose("spend 1")
    assert (foes(game, "wounds"), party(game, "source")[3]) == ([0], 2)
    assert foes(game.choose("use spark", "spend 1"), "wounds") == [1] and "use spark" in game.labels


@rule("spell.medium-armour", "spell.heavy-armour")
def test_armour_hinders_casting():
    strong = (dl.Boon("strength", 2, "quest"),)
    for worn, total in (
        (("iron_helm",), 1),
        (("rusted_plate",), 0),
        (("iron_helm", "rusted_plate"), -2),
    ):
        assert seen(
            witch(3, equipped=worn, boons=strong).choose("spend 1"), dl.SpellRolled, "total"
        ) == [total]


@rule("example.source-burn", "burn.count", "burn.chart")
def test_a_pair_and_a_triple_are_a_heart_attack():
    game = witch(3, 3, 4, 5, 5, 5, 1, 1, 1, spell="blood_lance", source=6).choose("spend 6")
    assert seen(game, dl.SpellRolled, "total") == [25]
    assert [(each.level, each.entry) for each in game.happened(dl.Burned)] == [(3, "Heart Attack")]
    assert seen(game, dl.Wounded, "figure") == ["skorn_brute_1", WITCH]


@rule("burn.even-on-failure")
def test_a_failed_spell_burns_too():
    game = witch(1, 1, spell="blood_lance").choose("spend 2")
    assert (foes(game, "wounds"), party(game, "wounds")[3]) == ([0], 1)


@rule("miracle.cost", "miracle.any-number")
def test_miracles_cost_faith():
    game = turn(2, accursed(2, (2, 4), miracles=("smite",), faith=5), BRUTE, rolls=[2, 3]).choose(
        "use smite", "use smite"
    )
    assert (foes(game, "wounds"), party(game, "faith")[2]) == (
        [5],
        1,
    ) and "use smite" not in game.labels


@rule("turn.extra-action-windows")
def test_powers_come_around_the_phases_and_not_inside():
    def exorcist(*rolls):
        return turn(2, accursed(2, (2, 2), miracles=("smite",), faith=8), BRUTE, rolls=rolls)

    blow = "attack skorn_brute_1 iron_mace"
    assert blow in exorcist(1).choose("use smite").labels
    assert not exorcist(1, 1).choose(blow, "use smite").offered("attack")
    assert exorcist(1, 1).choose(blow, blow).labels == ["use smite", "pass"]


@rule("consumable.bandages", "consumable.one-per-turn")
def test_bandages_reach_a_neighbour_once_a_turn():
    game = turn(
        0, everyone(wounds=5), accursed(0, belt=("bandages",) * 2), accursed(3, (0, 0)), rolls=[4]
    ).choose("use bandages")
    assert game.labels == [f"target {each}" for each in (KNIGHT, OUTCAST, EXORCIST)]
    assert party(game.choose(f"target {OUTCAST}"), "wounds") == [5, 1, 5, 5]
    assert party(game, "belt")[0] == ("bandages",) and not game.offered("use")


@rule("consumable.serum")
def test_serum_cures_its_user():
    game = turn(
        0, accursed(0, belt=("serum",), poison=2), accursed(1, poison=1), rolls=[1] * 4
    ).choose("use serum")
    assert party(game, "poison") == [0, 1, 0, 0]


@rule("consumable.blessed-water-area", "consumable.blessed-water-effect")
def test_blessed_water_wounds_demons_in_a_square_of_four():
    game = turn(
        0,
        accursed(0, (0, 7), belt=("blessed_water",)),
        foe("deviant", (0, 0), (1, 1)),
        foe("lurker", (1, 0)),
        rolls=[1, 2],
    )
    game.choose("use blessed_water")
    assert "aim 0 -8" not in game.labels
    assert foes(game.choose("aim 0 -7"), "wounds") == [3, 4, 0]


@rule("consumable.oil-flask-area", "consumable.oil-flask-effect")
def test_oil_hurts_everyone_in_a_square_of_nine():
    game = turn(
        0,
        accursed(0, (0, 7), belt=("oil_flask",)),
        accursed(1, (2, 2)),
        foe("skorn_brute", (0, 0)),
        rolls=[3, 3, 2, 2],
    )
    game.choose("use oil_flask")
    assert "aim 1 -7" not in game.labels
    assert (foes(game.choose("aim 1 -6"), "wounds"), party(game, "wounds")[1]) == ([8 - 4], 6 - 3)


@rule("burn.even-on-failure", "burn.chart")
def test_a_failed_spell_burns_the_casters_own_tile():
    witch = accursed(3, (2, 4), spells=("skyfall",), source=4)
    game = turn(3, witch, accursed(0, (0, 0)), foe("lurker", (2, 2)), rolls=[1, 1, 1, 1, 2, 4])
    game.choose("use skyfall", "spend 4")
    assert (seen(game, dl.Burned, "entry"), party(game, "wounds")) == (["Arc"], [1, 0, 0, 2])


@rule("archway.choose-room")
def test_a_caster_on_an_archway_picks_the_tile_that_burns_and_burns_with_it():
    witch = accursed(3, (2, 8), spells=("skyfall",), source=4)
    game = turn(3, witch, accursed(0, (0, 0)), foe("lurker", (2, 2)), rolls=[1] * 6)
    game.choose("use skyfall", "spend 4", "room 1")
    assert party(game, "wounds") == [1, 0, 0, 1]


def test_a_kill_by_any_means_pays_the_rewards_for_a_kill():
    witch = accursed(3, (2, 4), spells=("spark",), skills=("harvest",), source=1)
    game = turn(3, witch, foe("crawler", (2, 2), wounds=2), rolls=[4, 6])
    assert party(game.choose("use spark"), "source")[3] == 1


def test_a_spell_that_gives_source_is_refused():
    text = '[spells.spark]\ndo = [{ type = "gain", track = "source", amount = 2 }]'
    with pytest.raises(tt.ContentError, match="cast for ever"):
        tt.new_game("darklight", content=pack(text))


@rule("test.attribute", "term.character")
@pytest.mark.parametrize(("dice", "wounds"), [([1, 1, 1, 6], 0), ([5, 5, 5, 5], 2)])
def test_a_spell_can_make_a_monster_take_a_test(dice, wounds):
    test = '{ type = "test", attribute = "endurance", failed = [{ type = "wounds", amount = 2 }] }'
    caster = accursed(3, (2, 4), spells=("spark",), source=1)
    game = turn(3, caster, BRUTE, content=pack(f"[spells.spark]\ndo = [{test}]"), rolls=[6, *dice])
    assert foes(game.choose("use spark"), "wounds") == [wounds]
