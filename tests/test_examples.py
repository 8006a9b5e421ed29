"""Every example runs, and a game in another package gets every tool."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"

WITH_THE_SIXTH_GAME = """
import pyspiel
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

import tabletop_engine as tt
from tabletop_engine.adapters import gymnasium, openspiel, pettingzoo
from tabletop_engine.cli import main
from tabletop_engine.testing import check_game

assert not check_game("crypt_run").skipped
report = tt.simulate("crypt_run", [tt.SearchBot(iterations=40), "random"], games=20)
assert report.wins[0] > report.wins[1] and not report.errors
api_test(pettingzoo.env("crypt_run"))
check_env(gymnasium.env("crypt_run"))
pyspiel.random_sim_test(pyspiel.load_game("tabletop_crypt_run"), 3, serialize=True, verbose=False)
main("simulate crypt_run".split(), standalone_mode=False)
main("play crypt_run --seats search --save s.json".split(), standalone_mode=False)
main("replay s.json --html s.html".split(), standalone_mode=False)
"""


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_an_example_runs(path, monkeypatch, capsys):
    arguments = []
    if "import torch" in path.read_text(encoding="utf-8"):
        pytest.importorskip("sb3_contrib")
        arguments = ["--recorded=8", "--epochs=1", "--steps=256", "--games=2"]
    monkeypatch.setattr(sys, "argv", [str(path), *arguments])
    runpy.run_path(str(path), run_name="__main__")
    printed = capsys.readouterr().out
    assert printed and "failed" not in printed


def test_a_sixth_game_in_its_own_package_works_with_every_tool(tmp_path):
    package = shutil.copytree(EXAMPLES / "crypt_run", tmp_path / "source")
    assert len((package / "crypt_run" / "__init__.py").read_text().splitlines()) < 200
    install = [
        "install",
        "-q",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "--target",
        tmp_path / "site",
        package,
    ]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    env = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    run = subprocess.run(
        [sys.executable, "-c", WITH_THE_SIXTH_GAME],
        env=env,
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    assert "crypt_run: 100 games" in run.stdout and "Wrote s.html" in run.stdout
