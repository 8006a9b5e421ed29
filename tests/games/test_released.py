"""What users stored with a release opens, whole, in this one."""

import pytest

import tabletop_engine as tt
from tabletop_engine.core.content.codec import plain
from tests.released import released_names, released_saves
from tests.stored_names import stored_names
from tests.toys import advance

pytestmark = [
    pytest.mark.parametrize("name", tt.list_games()),
    pytest.mark.filterwarnings("error", "ignore:The built-in content"),
]


def test_no_name_that_a_save_or_a_pack_can_hold_is_lost(name):
    assert sorted(released_names(name) - stored_names(name)) == []


def test_every_such_name_is_pinned(name):
    """Add a new one to the game's list in the folder of the latest format."""
    assert sorted(stored_names(name) - released_names(name)) == []


def test_each_save_opens_on_its_table_with_every_move_and_plays_on(name):
    for each in released_saves(name):
        game = tt.loads(each.text)
        asked = game.decision and [game.decision.seat, game.decision.kind]
        assert (asked, game.decisions) == (each.question, each.decisions)
        assert plain(game.state, ordered=True) == each.table
        assert game.history == each.history + [answer["label"] for answer in each.tape]
        advance(game, 20).check_invariants()


def test_a_finished_game_replays_to_its_table(name):
    finished = [each for each in released_saves(name) if each.question is None]
    for each in finished:
        *steps, end = tt.loads(each.text).replay(log=False)
        assert len(steps) >= each.decisions and plain(end.state, ordered=True) == each.table
    assert len(finished) >= 3
