"""Workers get bots and games from wherever users define them, with any start method."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tabletop_engine.bots import workers

CRYPT_RUN = Path(__file__).parents[2] / "examples" / "crypt_run"

NOTEBOOK = """
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial
import tabletop_engine as tt

multiprocessing.set_start_method("spawn", force=True)

class Picky:
    def __init__(self, place):
        self.place = place

    def choose(self, view):
        return view.legal_actions()[self.place]

def same(**where):
    bots = [partial(Picky, 0), partial(tt.RandomBot, 3)]
    report = tt.simulate(GAME, bots, games=6, **where)
    assert report.games == 6 and not report.unfinished, report
    assert report == tt.simulate(GAME, bots, games=6)
"""
POOLS = """
same(workers=2)
with ProcessPoolExecutor(1) as pool:
    same(executor=pool)
"""
DASK = """
from distributed import Client, LocalCluster

quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
with LocalCluster(
    n_workers=1, threads_per_worker=2, host="127.0.0.1", protocol="tcp://", processes=True,
    dashboard_address=None, scheduler_kwargs=quiet,
) as cluster, Client(cluster) as client:
    same(executor=client.get_executor(pure=False), time_limit=60)
"""
IMPORTED = "from crypt_run import GAME\n"


def python(*arguments, cwd):
    env = {**os.environ, "PYTHONPATH": str(CRYPT_RUN)}
    run = subprocess.run(
        [sys.executable, *arguments], cwd=cwd, env=env, capture_output=True, text=True, timeout=120
    )
    assert run.returncode == 0, run.stderr
    return run


def defined_here(folder):
    source = folder / "crypt_run" / "__init__.py"
    return f"__file__ = {str(source)!r}\n" + source.read_text()


@pytest.mark.parametrize("imported", [True, False], ids=["imported", "in __main__"])
def test_a_bot_and_a_game_from_a_notebook_reach_every_kind_of_worker(imported, tmp_path):
    game = IMPORTED if imported else f"exec({defined_here(CRYPT_RUN)!r})\n"
    python("-c", game + NOTEBOOK + POOLS + DASK, cwd=tmp_path)


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "study.py"
    script.write_text(IMPORTED + NOTEBOOK + "print('begun')\nsame(workers=2)")
    run = python(script, cwd=tmp_path)
    assert (run.stdout, run.stderr) == ("begun\n", "")


def test_importing_the_library_loads_no_pool(tmp_path):
    code = "import sys, tabletop_engine; print({'loky', 'cloudpickle'} & set(sys.modules))"
    assert python("-c", code, cwd=tmp_path).stdout == "set()\n"


@pytest.mark.parametrize(("system", "size"), [("nt", 61), ("posix", 128)])
def test_windows_gets_no_more_workers_than_it_can_wait_for(system, size, monkeypatch):
    monkeypatch.setattr(workers, "os", SimpleNamespace(name=system))
    monkeypatch.setattr("loky.cpu_count", lambda: 128)
    assert workers.pool_size(None) == workers.pool_size(128) == size
