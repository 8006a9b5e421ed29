"""Saves: never lost, never half-written, and never trusted."""

import json
import os
import warnings
from pathlib import Path
from random import Random

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_engine as tt
from tabletop_engine.core import Phase
from tabletop_engine.core.storage import save_format
from tabletop_engine.games import darkest_night as dn
from tests.mutations import mutated
from tests.toys import NO, YES, advance, ask, same, toy, toy_spec

DN = "darkest_night"
SAMPLES = Path(__file__).parent.parent / "samples" / "format_1"
SAVE = tt.dumps(advance(tt.new_game(DN, 3, necromancer_player=True), 70))


def resealed(data):
    return json.dumps({**data, "checksum": save_format.checksum(data)})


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
        (SAVE.replace('"format":2', '"format":3'), "newer than this release"),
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
    with pytest.raises(tt.SaveError, match=error.__name__):
        tt.loads(text, game=toy_spec(fail))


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
    corrected = toy_spec(rule([0, 1, 0]))  # the second question is now another seat's
    with pytest.warns(tt.SaveWarning, match="no longer apply: 'say yes'"):
        loaded = tt.loads(text, game=corrected)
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
    monkeypatch.setattr(save_format, "SAVE_FORMAT", 3)
    monkeypatch.setitem(save_format.MIGRATIONS, 2, lambda data: {"game": data.pop("title"), **data})
    assert tt.loads(resealed(old)).decisions == 70


@pytest.mark.parametrize("name", tt.list_games())
def test_a_save_opens_at_every_roll_and_draw(name):
    game, lots, stops = tt.new_game(name, chance="explicit"), Random(1), 0
    while not game.is_over and stops < 60:
        if game.decision.seat == tt.CHANCE:
            stops += 1
            assert same(tt.loads(tt.dumps(game)), game)
        game.apply(lots.choice(game.legal_actions()))
    assert stops >= 30


def test_a_game_that_was_cut_short_half_way_through_a_rule_opens():
    game = tt.new_game("darkest_doom", 1, max_decisions=110)
    assert tt.play(game, "random").truncated
    assert same(tt.loads(tt.dumps(game)), game)
    assert same(list(game.replay())[-1], game)


def test_a_table_that_broke_an_invariant_when_it_was_saved_opens():
    def overflow(ctx):
        ctx.state.darkness = 31

    broken = evolve(dn.GAME, phases=(Phase("overflow", overflow), *dn.GAME.phases))
    game = tt.new_game(broken, 1)
    with pytest.raises(tt.InvariantError, match="darkness-range"):
        game.check_invariants()
    assert same(tt.loads(tt.dumps(game), game=broken), game)


def test_a_changed_declaration_must_be_given_again(tmp_path):
    def darker(ctx):
        ctx.state.darkness += 1

    house = evolve(dn.GAME, phases=(Phase("darker", darker), *dn.GAME.phases))
    game = advance(tt.new_game(house, 1), 40)
    tt.save(game, tmp_path / "game.json")
    with pytest.raises(tt.SaveError, match=r"another declaration of darkest_night.*game="):
        tt.load(tmp_path / "game.json")
    with pytest.raises(tt.SaveError, match="another declaration"):
        tt.load(tmp_path / "game.json", game=DN)
    with pytest.raises(tt.SaveError, match="not of toy"):
        tt.load(tmp_path / "game.json", game=toy_spec())
    loaded = tt.load(tmp_path / "game.json", game=house)
    assert loaded.rules.spec is house
    assert same(advance(loaded, 100), advance(game, 100))


def test_another_bot_or_display_is_no_change_to_the_rules():
    game = advance(tt.new_game(evolve(dn.GAME, heuristic=tt.RandomBot, draw=None), 1), 40)
    assert same(tt.loads(tt.dumps(game)), game)


def test_a_game_that_is_not_installed_is_known_by_its_rules_and_their_values():
    def adding(amount):
        def add(ctx):
            ask(ctx)
            ctx.state.count += amount

        return add

    text = tt.dumps(toy(adding(1)))
    toy(adding(2))
    with pytest.raises(tt.SaveError, match="another declaration of toy"):
        tt.loads(text)
    toy(adding(1))
    assert advance(tt.loads(text), 1).state.count == 1


def test_packs_do_not_count_towards_the_size_of_a_save(monkeypatch, tmp_path):
    monkeypatch.setattr(save_format, "MAX_GAME_BYTES", 2**20)
    packs = [tt.Pack(f"{n}.toml", "[heroes.seer]\n" + '# "\\é' * 100_000) for n in range(3)]
    game = tt.new_game(DN, 1, content=packs)
    tt.save(game, tmp_path / "game.json")
    assert (tmp_path / "game.json").stat().st_size > 3 * 2**20
    assert tt.load(tmp_path / "game.json").rules.packs == tuple(packs)
    with pytest.raises(tt.SaveError, match="limit of 1 MB besides its packs"):
        tt.loads(SAVE + " " * 2**20)


def test_a_save_that_could_not_be_read_is_not_written(monkeypatch):
    monkeypatch.setattr(save_format, "MAX_GAME_BYTES", 1000)
    with pytest.raises(tt.SaveError, match="larger than the limit"):
        tt.dumps(tt.new_game(DN, 1))


def test_a_saved_pack_is_not_held_to_a_range_that_came_later():
    text = "[tokens.herb]\ncopies = 1\n[items.warcharm]\ncopies = -1"
    with pytest.raises(tt.ContentError, match="must be from 0"):
        tt.new_game("light_in_the_dark", content=tt.Pack("box.toml", text))
    pack = tt.Pack("box.toml", text.replace("-1", "0"))
    data = json.loads(tt.dumps(tt.new_game("light_in_the_dark", 1, content=pack)))
    data["packs"][0]["text"] = text
    assert tt.loads(resealed(data)).content.items["warcharm"].copies == -1


def test_a_read_only_file_is_left_alone(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(SAVE)
    path.chmod(0o444)
    with pytest.raises(tt.SaveError, match="read-only"):
        tt.save(tt.new_game(DN), path)
    assert (path.read_text(), list(tmp_path.iterdir())) == (SAVE, [path])
