"""`games`, `rules`, `simulate` and `content`."""

import csv
import json
from pathlib import Path

import pytest

import tabletop_engine as tt


def test_games(run):
    assert all(name in run("games") for name in tt.list_games())
    assert "expert_mode" in run("games darkest_night")


def test_rules_by_id_by_words_and_with_rulings(run):
    assert run("rules darkest_night travel.adjacent").count("(4.1 Action)") == 1
    assert "Ruling:" in run("rules darkest_night Bottled magic --rulings")
    assert "Did you mean 'travel.adjacent'" in run("rules darkest_night travel.adjacant", status=1)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("simulate darkest_nite", "Did you mean 'darkest_night'"),
        ("simulate darkest_night -o expert=true", "expert_mode"),
        ("simulate darkest_night -o players=two", "expected a whole number"),
        ("simulate darkest_night --bots clever", "heuristic"),
        ("simulate darkest_night --bots nowhere:Bot", "No module named"),
        ("simulate darkest_night --content none.toml", "No such file"),
        ("simulate darkest_night --csv none/out.csv", "Cannot write"),
        ("replay none.json", "Cannot read"),
        ("content list darkest_night spells", "powers"),
    ],
)
def test_bad_input_is_a_message_and_no_traceback(run, command, message):
    assert message in run(command, status=1)


def test_simulate_writes_a_table_json_csv_and_charts(run):
    output = run(
        "simulate darkest_night --games 4 --seed 2 -o heroes=knight,seer --by-trait "
        "--json a.json --csv a.csv --html a.html"
    )
    report = tt.simulate("darkest_night", games=4, seed=2, heroes=["knight", "seer"])
    data, rows = (
        json.loads(Path("a.json").read_text()),
        list(csv.DictReader(Path("a.csv").read_text().splitlines())),
    )
    assert data["reports"] == [{"run": "", **report.to_dict()}]
    assert (
        [row["seed"] for row in data["rows"]] == [int(row["seed"]) for row in rows] == [2, 3, 4, 5]
    )
    assert all(word in output for word in ("knight", f"{report.win_rates[0]:.1%}", *report.endings))
    assert Path("a.html").read_text().count("<svg") == 4


def test_simulate_compares_bots_for_each_value_of_an_option(run):
    output = run(
        "simulate darkest_night --games 2 --bots random --compare swarm --vary fifth_hero --workers"
    )
    assert "fifth_hero=false random won 0 and swarm won 0 of 2" in output
    assert "fifth_hero=true" in output


def test_a_users_bot_that_fails_leaves_a_save_and_its_text_stays_text(run, monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    Path("my_bot.py").write_text(
        "class Bad:\n    def choose(self, view): "
        "raise ValueError('[red]\\x1b[2J')\nBad.__name__ = '=1+1'"
    )
    output = run(
        "simulate darkest_night --games 1 --bots my_bot:Bad --failures . --csv a.csv", status=1
    )
    assert "Seed 0 failed" in output and "[red]" in output and "\x1b" not in output
    assert ",'=1+1" in Path("a.csv").read_text()
    assert tt.load("seed-0.json").decision.kind == "hero"
