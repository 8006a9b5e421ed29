"""mypy and pyright both see a game's types, and each reports every slip and nothing else."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.layout import ROOT

USAGE = Path(__file__).with_name("usage.py").read_text(encoding="utf-8")
SLIPS = {n for n, line in enumerate(USAGE.splitlines(), 1) if line.endswith("# slip")}


@pytest.fixture
def project(tmp_path):
    """The package as a wheel lays it out, beside a user's file."""
    left_out = shutil.ignore_patterns("games", "__pycache__")
    shutil.copytree(ROOT / "src" / "tabletop_engine", tmp_path / "tabletop_engine", ignore=left_out)
    shutil.copytree(ROOT / "games", tmp_path / "tabletop_engine" / "games", ignore=left_out)
    (tmp_path / "usage.py").write_text(USAGE, encoding="utf-8")
    return tmp_path


def run(project, *words):
    command = [sys.executable, "-m", *words, "usage.py"]
    return subprocess.run(command, cwd=project, capture_output=True, text=True).stdout


def test_mypy(project):
    said = run(project, "mypy", "--strict", "--follow-imports=silent")
    assert {*map(int, re.findall(r"(?m)^usage.py:(\d+): error", said))} == SLIPS, said


def test_pyright(project):
    said = json.loads(run(project, "pyright", "--outputjson", "--pythonpath", sys.executable))
    errors = [each for each in said["generalDiagnostics"] if each["severity"] == "error"]
    assert {each["range"]["start"]["line"] + 1 for each in errors} == SLIPS, errors
