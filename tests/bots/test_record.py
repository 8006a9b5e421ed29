"""Data sets, read back with NumPy alone."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from click.testing import CliRunner
from scipy.sparse import csr_array

import tabletop_engine as tt
from tabletop_engine.cli import main

DN, LIGHT = "darkest_night", "light_in_the_dark"


def test_a_file_holds_each_decision_as_the_seat_saw_it(tmp_path):
    tt.record(DN, games=1, seed=3, path=tmp_path, necromancer_player=True)
    data, about = (
        dict(np.load(tmp_path / "seed-3.npz")),
        json.loads((tmp_path / "about.json").read_text()),
    )
    shape = len(data["action"]), len(about["labels"])
    seen = csr_array((data["values"], data["places"], data["starts"]), shape).toarray()
    legal = np.split(data["legal"], data["legal_starts"][1:-1])
    game = tt.new_game(DN, int(data["seed"]), necromancer_player=True)
    for number, action in enumerate(data["action"]):
        seat, kind, options = game.decision.seat, game.decision.kind, game.decision.options
        assert (seat, kind) == (data["seat"][number], about["kinds"][data["kind"][number]])
        assert sorted(map(str, options)) == sorted(about["actions"][each] for each in legal[number])
        assert (seen[number] == game.view(seat).encode().array()).all()
        game.apply(about["actions"][action])
    assert (game.result.ending, [*game.result.returns]) == (data["ending"], [*data["returns"]])
    assert (tmp_path / "seed-3.npz").stat().st_size < 100_000


def test_an_executor_and_the_command_write_the_same_games(tmp_path):
    with ThreadPoolExecutor(2) as executor:
        tt.record(LIGHT, games=3, path=tmp_path / "a", executor=executor)
    assert (
        CliRunner().invoke(main, ["record", LIGHT, str(tmp_path / "b"), "--games", "3"]).exit_code
        == 0
    )
    for seed in range(3):
        first, second = (np.load(tmp_path / each / f"seed-{seed}.npz") for each in "ab")
        assert all(np.array_equal(first[name], second[name]) for name in first)


def test_a_stop_keeps_the_finished_games(tmp_path):
    def stop(record):
        if record.seed == 1:
            raise KeyboardInterrupt

    assert tt.record(LIGHT, games=9, path=tmp_path, on_game=stop).stopped
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "about.json",
        "seed-0.npz",
        "seed-1.npz",
    ]


def test_a_folder_takes_more_of_the_same_games_and_loses_none(tmp_path):
    tt.record(LIGHT, games=2, path=tmp_path)
    tt.record(LIGHT, "random", games=1, seed=2, path=tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(tt.SetupError, match="the game of seed 2"):
        tt.record(LIGHT, games=5, seed=2, path=tmp_path)
    with pytest.raises(tt.SetupError, match="differ in options"):
        tt.record(LIGHT, games=1, seed=9, path=tmp_path, campaign=True)
    assert len(before) == 4 and before == {path: path.read_bytes() for path in tmp_path.iterdir()}


def test_a_game_that_fails_is_not_written(tmp_path):
    class Broken:
        def choose(self, view):
            return "nonsense"

    assert tt.record(LIGHT, Broken, games=1, path=tmp_path).errors == 1
    assert not [*tmp_path.glob("*.npz")]
