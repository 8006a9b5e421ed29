"""Saves: never lost, never half-written, and never trusted."""

import json
import os
import warnings
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_engine as tt
from tabletop_engine.core import saves
from tests.mutations import mutated
from tests.toys import NO, YES, advance, ask, same, toy, toy_spec

DN = "darkest_night"
SAMPLES = Path(__file__).parent.parent / "samples" / "format_1"
SAVE = tt.dumps(advance(tt.new_game(DN, 3, necromancer_player=True), 70))


def resealed(data):
    return json.dumps({**data, "checksum": saves.checksum(data)})


@pytest.mark.parametrize("name", tt.list_games())
def test_the_sample_saves_of_format_1_open_whole_and_play_on(name):
    paths = sorted(SAMPLES.glob(f"{name}-*.json"))
    assert any(json.loads(path.read_text())["tape"] for path in paths)  # in the middle of an effect
    for path in paths:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The built-in content")
            warnings.filterwarnings("error", "The rules have changed")
            game = tt.load(path)
        assert game.decisions == int(path.stem.rpartition("-")[2])
        advance(game, 200).check_invariants()


def test_a_save_holds_the_history_and_the_future_dice(tmp_path):
    game = advance(tt.new_game(DN, 3), 70)
    tt.save(game, tmp_path / "game.json")
    loaded = tt.load(tmp_path / "game.json")
    assert (loaded.history, loaded.view(0).key()) == (game.history, game.view(0).key())
    assert same(list(loaded.replay())[-1], game)
    assert same(advance(loaded, 500), advance(game, 500))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_survives_an_editor_that_reformats_it(tmp_path, encoding):
    text = json.dumps(json.loads(SAVE), indent=2, sort_keys=True).replace("\n", "\r\n")
    (tmp_path / "game.json").write_bytes(text.encode(encoding))
    assert same(tt.load(tmp_path / "game.json"), tt.loads(SAVE))


@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_full_disk_or_a_crash_leaves_the_old_file_whole(tmp_path, monkeypatch, error):
    def fail(descriptor):
        raise error

    path = tmp_path / "game.json"
    path.write_text(SAVE)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((tt.SaveError, KeyboardInterrupt), match=r"No space|^$"):
        tt.save(tt.new_game(DN), path)
    assert (path.read_text(), list(tmp_path.iterdir())) == (SAVE, [path])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SAVE[:-20], "JSON is broken"),
        (SAVE.replace('"darkness":', '"darkness":1', 1), "damaged or edited"),
        (SAVE.replace('"format":1', '"format":2'), "newer than this release"),
        ("[]", "not a save"),
        ("[" * 100_000, "nests more than"),
        (None, "JSON text"),
    ],
    ids=range(6),
)
def test_a_bad_save_says_why(text, message):
    with pytest.raises(tt.SaveError, match=message):
        tt.loads(text)


def test_a_missing_file_or_folder(tmp_path):
    with pytest.raises(tt.SaveError, match="No such file"):
        tt.load(tmp_path / "none.json")
    with pytest.raises(tt.SaveError, match="No such file"):
        tt.save(tt.new_game(DN), tmp_path / "none" / "game.json")


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("darkness", 31, "darkness-range"),
        ("darkness", 2.0, "whole number"),
        ("phases", [], "disagree"),
    ],
)
def test_even_with_a_right_checksum_types_and_invariants_are_checked(field, value, message):
    data = json.loads(SAVE)
    data["state"][field] = value
    with pytest.raises(tt.SaveError, match=message):
        tt.loads(resealed(data))


def test_a_place_before_the_first_die_is_refused():
    data = json.loads(SAVE)
    data["chance"]["cursor"] = -1
    with pytest.raises(tt.SaveError, match="cursor"):
        tt.loads(resealed(data))


@pytest.mark.parametrize("error", [AssertionError, StopIteration, RuntimeError, KeyError])
def test_a_save_on_which_the_rules_fail_in_any_way_is_refused(error):
    def fail(ctx):
        raise error

    text = tt.dumps(toy(lambda ctx: [ask(ctx, 0), None][1]))
    with pytest.raises(error):
        toy(fail)
    with pytest.raises(tt.SaveError, match=error.__name__):
        tt.loads(text)


@pytest.mark.parametrize("name", tt.list_games())
@settings(max_examples=40)
@given(st.randoms(use_true_random=False))
def test_an_edited_save_is_refused_or_is_the_same_game(name, lots):
    original = advance(tt.new_game(name, 1), 25)
    try:
        game = tt.loads(json.dumps(mutated(json.loads(tt.dumps(original)), lots)))
    except tt.SaveError:
        return
    assert same(advance(game, 20), advance(original, 20))


def test_a_corrected_rule_opens_at_the_last_decision_that_fits():
    def rule(seats):
        return lambda ctx: [[ask(ctx, seat) for seat in seats], None][1]

    game = toy(rule([0, 0, 0]))
    game.apply(NO)
    game.apply(YES)
    text = tt.dumps(game)
    tt.new_game(toy_spec(rule([0, 1, 0])))  # the second question is now another seat's
    with pytest.warns(tt.SaveWarning, match="no longer apply: 'say yes'"):
        loaded = tt.loads(text)
    assert (loaded.decisions, loaded.decision.seat) == (1, 1)


def test_changed_built_in_content_warns():
    with pytest.warns(tt.SaveWarning, match="built-in content"):
        tt.loads(resealed({**json.loads(SAVE), "built_in_content": "older"}))


@pytest.mark.filterwarnings("error")
def test_a_warning_that_the_caller_made_an_error_keeps_its_type():
    with pytest.raises(tt.SaveWarning):
        tt.loads(resealed({**json.loads(SAVE), "built_in_content": "older"}))


def test_an_older_format_goes_through_its_migration(monkeypatch):
    old = json.loads(SAVE)
    old["title"] = old.pop("game")
    monkeypatch.setattr(saves, "SAVE_FORMAT", 2)
    monkeypatch.setitem(saves.MIGRATIONS, 1, lambda data: {"game": data.pop("title"), **data})
    assert tt.loads(resealed(old)).decisions == 70
