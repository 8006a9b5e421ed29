"""`mutate` says which faults the tests catch, miss, and never reach."""

import gc
import os
import subprocess
import sys
from pathlib import Path

import pytest

import tabletop_engine as tt
from tabletop_engine.testing import check, mutate, planted, whenever
from tabletop_engine.testing.mutating import apart, mutation
from tabletop_engine.testing.mutating.faults import faults_of
from tests.layout import ROOT

from . import ferry


@whenever(ferry.Paid)
def the_fare_is_paid(t):
    assert t.after.count == t.before.count + t.event.fare


def changes(faults):
    return [fault.change for fault in faults]


@pytest.mark.parametrize("can_fork", {apart.CAN_FORK, False})
def test_faults_are_caught_unnoticed_or_unreached(can_fork, monkeypatch, capsys):
    monkeypatch.setattr(apart, "CAN_FORK", can_fork)
    source = Path(ferry.__file__).read_bytes()
    found = mutate(ferry.GAME, the_fare_is_paid, within=[ferry.pay, "ferry.tidy"], games=4)
    assert changes(found.caught) == [
        "ctx.state.count += fare  ->  ctx.state.count -= fare",
        "ctx.state.count += fare  ->  pass",
    ]
    assert changes(found.unnoticed) == [
        "ask(ctx) is YES  ->  ask(ctx) is not YES",
        "ctx.state.notes.append('tidy')  ->  pass",
        "ctx.state.count > 1000  ->  ctx.state.count >= 1000",
    ]
    assert changes(found.unreached) == ["ctx.state.notes.clear()  ->  pass"]
    assert {(f.file, f.line, f.function) for f in found.caught} == {(ferry.__file__, 17, "pay")}
    assert found.caught[0].caught_by.startswith("the_fare_is_paid failed")
    assert Path(ferry.__file__).read_bytes() == source and "faults" in capsys.readouterr().err


def test_a_fault_that_hangs_is_stopped_and_counts_as_caught(monkeypatch):
    monkeypatch.setattr(mutation, "_LEAST_SECONDS", 0.5)
    found = mutate(ferry.GAME, within="wait", games=1, progress=False)
    assert [fault.caught_by for fault in found.caught] == ["it hangs", "it hangs"]


def test_a_seed_picks_the_same_faults_on_any_number_of_workers():
    def run(workers):
        found = mutate("light_in_the_dark", faults=5, seed=2, games=2, workers=workers)
        return found.caught, found.survived

    alone = run(1)
    assert alone == run(2) and sum(map(len, alone)) == 5


def test_a_fault_is_planted_only_for_the_length_of_its_block():
    (fault,) = [f for f in faults_of(ferry.GAME, ["pay"]) if f.change.endswith("-= fare")]
    gc.freeze()  # which must not hide the rules' functions
    with planted(fault), pytest.raises(AssertionError):
        check(ferry.GAME, the_fare_is_paid, games=1)
    assert check(ferry.GAME, the_fare_is_paid, games=1).games == 1


@pytest.mark.parametrize("name", tt.list_games())
def test_rule_code_is_not_the_bot_the_tools_or_the_checks(name):
    spec = tt.new_game(name, 0).rules.spec
    folders = {fault.module.split(".")[3] for fault in faults_of(spec)}
    assert {"rules", "queries", "vocabulary"} <= folders
    assert not {"bot", "tools", "checks"} & folders


def test_misuse_is_explained():
    with pytest.raises(tt.SetupError, match="Did you mean 'combat'"):
        mutate("light_in_the_dark", within="comabt")
    with pytest.raises(tt.SetupError, match="sys has no Python source"):
        mutate("light_in_the_dark", within=sys)
    with pytest.raises(tt.SetupError, match="faults must be"):
        mutate("light_in_the_dark", faults=0)
    with pytest.raises(tt.SetupError, match="fail with no fault planted"):
        mutate(ferry.GAME, lambda table: False, progress=False)


SUITE = """
from pathlib import Path
from tabletop_engine.games import light_in_the_dark as lid
from tabletop_engine.testing import play_phase

def test_time_passes():
    assert play_phase("light_in_the_dark", "end_of_round").state.round == 2

def test_something_else():
    with Path("ran").open("a") as file:
        file.write("x")
"""


def test_the_command_gives_a_fault_only_the_tests_that_reach_it(tmp_path):
    (tmp_path / "test_time.py").write_text(SUITE)
    words = [
        "mutate",
        "light_in_the_dark",
        "test_time.py",
        "-n",
        "2",
        "--within",
        "end_of_round",
        "--faults",
        "99",
    ]
    env = {**os.environ, "PYTHONPATH": str(ROOT / "src"), "COLUMNS": "400"}
    command = [sys.executable, "-m", "tabletop_engine.cli", *words]
    run = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    unnoticed, _, unreached = run.stdout.partition("Not reached:")
    assert (
        "round += 1" not in run.stdout and "_respawn" in unreached and "_respawn:" not in unnoticed
    )
    assert "0 of" not in run.stdout.split("\n")[0]
    assert (tmp_path / "ran").read_text() == "x"  # to find out what it reaches, and never again
    assert not list(tmp_path.rglob("lastfailed"))

    listed = [line for line in run.stdout.split("\n") if "_respawn:" in line]
    (tmp_path / "report.txt").write_text("\n".join(listed).replace("  ->  ", "  ->\n    "))
    command[-4:] = ["--again", "report.txt"]
    again = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert [line for line in again.stdout.split("\n") if "->" in line] == listed
