"""A variant on the command line."""

from pathlib import Path

import pytest

import tabletop_engine as tt

HOUSE = """
import tabletop_engine as tt

LAMP = tt.Pack("lamp.toml", '[items.lamp]\\nname = "Lamp"\\ncopies = 5\\nstrength = 1')
GAME = tt.variant("light_in_the_dark", "peace", remove=["enemy"], content=LAMP)
"""


@pytest.fixture(autouse=True)
def house(run):
    Path("house.py").write_text(HOUSE)


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("games house:GAME", "Light in the Dark (peace)"),
        ("rules house:GAME item.limit", "at most 2 Items"),
        ("simulate house:GAME --games 2 --workers 2", "peace: 2 games"),
        ("content list house.py:GAME items", "lamp: Lamp"),
        ("content vocabulary house:GAME", "(peace)"),
    ],
)
def test_a_command_takes_module_and_name(run, command, shown):
    assert shown in run(command)


def test_its_export_holds_its_cards(run):
    run("content export house:GAME box.xlsx")
    assert "No problems" in run("content check house:GAME box.xlsx --games 1")
    assert "lamp: Lamp" in run("content list light_in_the_dark items --content box.xlsx")


def test_its_save_is_resumed_and_replayed(run):
    first = run("play house:GAME --seed 1 --save g.json", "hero warden\n")
    assert "tabletop-engine play house:GAME --resume g.json" in first
    run("play house:GAME --resume g.json", "end_phase\n")
    assert "Terrain card" in run("replay g.json --game house:GAME")
    assert "end_phase" in tt.load("g.json").history
    assert "a game of peace" in run("play light_in_the_dark --resume g.json", status=1)


@pytest.mark.parametrize(
    ("name", "message"), [("house:LAMP", "not a game's declaration"), ("hose:GAME", "No module")]
)
def test_a_wrong_name_says_why(run, name, message):
    assert message in run(f"simulate {name}", status=1)
