"""Free moves that are legal, and that the game asks about only with its narrowing switched off."""

from attrs import evolve

from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import scenario

from .table import WOOD, hero, lying

UNNARROWED = evolve(gk.GAME, free_moves=evolve(gk.GAME.free_moves, narrowing=None))


def asked(game):
    return game.decision.kind, game.decision.about, [*map(str, game.legal_actions())]


def test_a_deed_is_legal_on_arriving_and_is_otherwise_kept_for_the_next_turn():
    table = [hero("blessed_grove"), lying("farmer")]  # the Farmer is weak to a Warrior
    usual, wide = (scenario(spec, table, "daylight") for spec in (gk.GAME, UNNARROWED))
    for game in (usual, wide):
        game.choose(gk.Move(WOOD))
    assert asked(usual)[0] == "action" and "overcome farmer" in asked(usual)[2]
    assert asked(wide)[:2] == ("window", "moved") and "overcome farmer" in asked(wide)[2]


def test_fate_is_legal_in_a_test_that_is_already_passed():
    table = [hero(fate=1), lying("remote_town")]
    usual, wide = (scenario(spec, table, "turn", rolls=[6] * 3) for spec in (gk.GAME, UNNARROWED))
    for game in (usual, wide):
        game.choose(gk.Confront("remote_town", "sneak"))
    assert asked(usual)[0] == "loot_step"
    assert asked(wide) == ("after_roll", "after_roll", ["fate token", "pass"])
