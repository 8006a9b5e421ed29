"""However a real `simulate` process is stopped, the finished games are kept."""

import csv
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")

# While the file `trouble` exists, the fifth game that a process plays runs what it says.
BOT = """
import os, sys, time
from tabletop_engine import RandomBot

class Bot(RandomBot):
    games = 0

    def reset(self, seat, seed):
        super().reset(seat, seed)
        Bot.games += 1

    def choose(self, view):
        if Bot.games == 5 and os.path.exists("trouble"):
            exec(open("trouble").read())
        return super().choose(view)
"""
GAMES = "simulate light_in_the_dark --games 20 --bots troubled:Bot"
COMMAND = f"{GAMES} --csv a.csv --json a.json"


@pytest.fixture(autouse=True)
def _a_bot(run, monkeypatch):
    Path("troubled.py").write_text(BOT)
    monkeypatch.syspath_prepend(Path.cwd())
    yield
    sys.modules.pop("troubled", None)


@contextmanager
def started(command, trouble="", before=""):
    Path("trouble").write_text(trouble)
    # A test runner in the background ignores SIGINT, and its children would too.
    code = f"""
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
from tabletop_engine.cli import main
{before}
main()
"""
    with subprocess.Popen(
        [sys.executable, "-B", "-c", code, *command.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    Path("trouble").unlink()


def rows():
    with suppress(FileNotFoundError):
        return list(csv.DictReader(Path("a.csv").read_text().splitlines()))
    return []


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def assert_it_resumes(run):
    def results(flags):
        return run(f"{COMMAND} {flags}"), Path("a.csv").read_text(), Path("a.json").read_text()

    assert results("--resume") == results("")


@pytest.mark.parametrize(
    ("name", "workers", "whole_group"),
    [
        ("SIGINT", 2, True),
        ("SIGTERM", 1, False),
        ("SIGTERM", 2, False),
        ("SIGHUP", 1, True),
        ("SIGKILL", 2, False),
    ],
)
def test_a_signal_costs_no_finished_game_and_leaves_nothing_behind(run, name, workers, whole_group):
    trouble = "open(f'stuck-{os.getpid()}', 'w'); time.sleep(600)"
    with started(f"{COMMAND} --workers {workers}", trouble) as process:
        wait_until(lambda: len(rows()) >= 4 and len(list(Path().glob("stuck-*"))) == workers)
        children = psutil.Process(process.pid).children(recursive=True)
        (os.killpg if whole_group else os.kill)(process.pid, getattr(signal, name))
        output, errors = process.communicate(timeout=60)
        wait_until(lambda: all(map(has_ended, children)))
    assert not list(Path().glob(".*"))
    if name != "SIGKILL":
        data = json.loads(Path("a.json").read_text())
        assert len(data["rows"]) == data["reports"][0]["games"] == len(rows())
        assert f": {len(rows())} games" in output and "Interrupted." in output
        assert process.returncode == 1 and "Traceback" not in errors
    assert_it_resumes(run)


def test_a_terminal_that_is_closed_costs_no_file():
    ours, theirs = os.openpty()
    name = os.ttyname(theirs)
    on_the_terminal = f"import os; t = os.open({name!r}, os.O_RDWR); os.dup2(t, 1); os.dup2(t, 2)"
    with started(COMMAND, "time.sleep(600)", on_the_terminal) as process:
        wait_until(lambda: len(rows()) == 4)
        os.close(theirs)
        os.close(ours)
        process.send_signal(signal.SIGHUP)
        assert process.wait(timeout=60) != 0
    assert json.loads(Path("a.json").read_text())["reports"][0]["games"] == 4


@pytest.mark.parametrize("workers", [1, 2])
def test_a_bot_that_exits(workers):
    with started(f"{COMMAND} --workers {workers}", "sys.exit()") as process:
        output, _ = process.communicate(timeout=60)
    assert process.returncode == 1 and "A bot called sys.exit()" in output
    assert f": {len(rows())} games, 1 failed" in output and len(rows()) >= 5


def test_a_bot_that_exits_as_it_is_imported(run):
    Path("hasty.py").write_text("raise SystemExit")
    assert "SystemExit" in run("simulate darkest_night --bots hasty:Bot", status=1)


def test_a_full_disk_costs_neither_the_table_nor_the_rows_so_far(run):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (600, 600))"
    Path("a.json").write_text("older")
    with started(COMMAND, before=full) as process:
        output, errors = process.communicate(timeout=60)
    assert process.returncode == 1 and "Traceback" not in errors
    assert "Cannot write a.csv" in errors and "Cannot write a.json" in errors
    assert f": {len(rows()) + 1} games" in output and "Win rate" in output
    assert Path("a.csv").read_text().endswith("\n") and Path("a.json").read_text() == "older"
    assert not list(Path().glob(".*"))
    assert_it_resumes(run)
