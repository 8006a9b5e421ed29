"""Saves that the first release made in the middle of a rule that has been corrected since."""

import json
import lzma
from pathlib import Path

import pytest

import tabletop_engine as tt
from tabletop_engine.core.content.codec import plain
from tests.games.test_released import without_new_fields
from tests.toys import advance

_LINES = lzma.decompress(Path(__file__).with_name("saves_of_format_1.jsonl.xz").read_bytes())
SAVES = [json.loads(line) for line in _LINES.splitlines()]


@pytest.mark.filterwarnings("error", "ignore:The built-in content")
@pytest.mark.parametrize("old", SAVES, ids=lambda old: old["title"])
def test_it_opens_on_its_table_and_goes_on_by_the_corrected_rules(old):
    game = tt.loads(json.dumps(old["save"]))
    assert [game.decision.seat, game.decision.kind] == old["question"]
    assert without_new_fields(plain(game.state, ordered=True), old["table"]) == old["table"]
    assert game.decisions == old["decisions"]
    between_actions = old["question"][1] == "action"
    assert game.state.uncorrected != between_actions
    assert all(each.struck == each.done for each in game.state.creatures) or old["save"]["tape"]
    assert tt.loads(tt.dumps(game)).state == game.state
    advance(game, 40).check_invariants()
    assert not game.state.uncorrected
