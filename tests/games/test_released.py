"""What users stored with a release opens, whole, in this one."""

import warnings

import pytest

import tabletop_engine as tt
from tabletop_engine.core.content.codec import plain
from tests.released import SAMPLES, released_names, released_saves
from tests.stored_names import stored_names
from tests.toys import advance

NEW_FIELDS = {
    line.rpartition(".")[2]
    for path in SAMPLES.glob("format_2/*.names.txt")
    for line in path.read_text(encoding="utf-8").splitlines()
}
pytestmark = [
    pytest.mark.parametrize("name", tt.list_games()),
    pytest.mark.filterwarnings("error", "ignore:The built-in content"),
]

SHARE_OF_REPLAYS_WHOLE = {"light_in_the_dark": 1, "darkest_night": 2 / 3}
"""For the games whose rules have gained questions, and seldom another result."""


def without_new_fields(now, then):
    """Only a record's fields are left out: a table of cards or places has no new keys to lose."""
    if isinstance(now, dict) and isinstance(then, dict):
        kept = [key for key in now if key in then or key not in NEW_FIELDS]
        return {key: without_new_fields(now[key], then.get(key)) for key in kept}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [*map(without_new_fields, now, then)]
    return now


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
        assert without_new_fields(plain(game.state, ordered=True), each.table) == each.table
        assert game.history[: len(each.history)] == each.history
        since = iter(game.history[len(each.history) :])  # with answers to any new questions
        assert all(answer["label"] in since for answer in each.tape)
        advance(game, 20).check_invariants()


def test_a_finished_game_replays_to_its_table(name):
    """A corrected rule may cut the steps short, but only with a warning."""
    finished, whole = [each for each in released_saves(name) if each.question is None], 0
    for each in finished:
        game = tt.loads(each.text)
        with warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always", tt.SaveWarning)
            *steps, end = game.replay(log=False)
        assert without_new_fields(plain(end.state, ordered=True), each.table) == each.table
        assert warned or len(steps) >= each.decisions
        whole += not warned
    assert len(finished) >= 3
    assert whole >= SHARE_OF_REPLAYS_WHOLE.get(name, 0) * len(finished)
