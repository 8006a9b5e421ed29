"""A newcomer can find their way: small folders, and imports that run one way."""

import os
import shutil
import subprocess
import sys
from collections import Counter

import networkx

from tests.layout import ROOT, imports, modules


def test_there_is_no_import_cycle():
    graph = networkx.DiGraph(imports())
    circles = [each for each in networkx.strongly_connected_components(graph) if len(each) > 1]
    assert circles == [] and graph.number_of_edges() > 1000


def test_no_folder_has_more_than_25_modules():
    sizes = Counter(path.parent for path in modules().values() if path.stem != "__init__")
    assert {folder: size for folder, size in sizes.items() if size > 25} == {}


def test_a_checkout_without_links_runs(tmp_path):
    """Git on Windows writes a link as a file that holds its target."""
    package = tmp_path / "src" / "tabletop_engine"
    left_out = shutil.ignore_patterns("games", "__pycache__")
    shutil.copytree(ROOT / "src" / "tabletop_engine", package, ignore=left_out)
    shutil.copytree(ROOT / "games", tmp_path / "games")
    (package / "games").write_text("../../games")
    code = "import tabletop_engine as tt; print(tt.new_game('light_in_the_dark').rules.spec.folder)"
    env = {**os.environ, "PYTHONPATH": str(tmp_path / "src")}
    run = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert run.stdout.strip() == str(tmp_path / "games" / "light_in_the_dark"), run.stderr
