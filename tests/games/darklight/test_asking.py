"""With the narrowing off, the Heart is offered at each moment at which the rulebook allows it."""

from typing import get_args

import pytest
from attrs import evolve

from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.rules import asking
from tabletop_engine.games.darklight.rules.moments import Moment
from tabletop_engine.testing import play_phase

from .table import KNIGHT, accursed, dungeon, foe, room, rule

WIDE = evolve(dl.GAME, free_moves=evolve(dl.GAME.free_moves, narrowing=None))


def scratched(game, at, *arrangements):
    """The Exorcist has 1 Wound, which is never pressing, and the Heart has 1 Use."""
    table = [room(), dungeon(heart=1), accursed(2, wounds=1), *arrangements]
    return play_phase(game, at, *table)


def test_the_narrowing_judges_every_moment():
    assert set(asking._HEALING_CANNOT_WAIT) == set(get_args(Moment))


@rule("heart.timing")
@pytest.mark.parametrize(
    ("at", "what"),
    [("preparation", "preparation"), ("turns", "turn")],
)
def test_a_scratch_brings_the_question_only_without_the_narrowing(at, what):
    assert scratched(dl.GAME, at).decision.kind != "heart"
    game = scratched(WIDE, at).expect("heart", seat=0)
    assert game.decision.about == dl.Concerning(what)
    assert game.choose("heal").state.party[2].wounds == 0


@rule("heart.timing")
def test_without_the_narrowing_the_heart_is_offered_before_any_attack():
    table = accursed(0, (2, 4)), foe("lurker", (2, 3)), dl.leave_turns_to(KNIGHT)
    game = scratched(WIDE, "turns", *table).expect("heart").choose("pass")
    game.choose("attack lurker_1 broken_sword").expect("heart", seat=0)
    assert game.decision.about == dl.Concerning("attack")


@rule("heart.timing")
def test_only_the_leader_has_the_heart_among_the_changes_of_equipment():
    game = scratched(WIDE, "preparation", dl.leave_turns_to("accursed_1"))
    assert "heal" in game.expect("heart").choose("pass").expect("prepare", seat=0).labels
    assert "heal" not in game.choose("pass").expect("prepare", seat=1).labels
