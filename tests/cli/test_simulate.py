"""`simulate` shows true figures, writes over nothing of the user's, and can be resumed."""

import csv
import json
import sys
from pathlib import Path

import pytest

import tabletop_engine as tt
from tests.toys import ask, toy_spec

BOTS = """
import sys
from tabletop_engine import RandomBot

class Shaky(RandomBot):
    def choose(self, view):
        if self._random.random() < 0.3:
            raise ValueError('"é", and\\n=another line')
        return super().choose(view)

class Broken:
    def choose(self, view):
        raise ValueError("no idea")

class Slow:
    def choose(self, view):
        while True:
            pass
"""


def duel(ctx):
    ask(ctx, 0), ask(ctx, 1)
    (roll,) = ctx.roll()
    ctx.end("done", [roll % 2], scores=[-roll / 3, -2])


@pytest.fixture(autouse=True)
def _a_game_and_bots(run, monkeypatch):
    traits = lambda at: [(0, "the 1:st knight"), (1, ":-seer:")]  # noqa: E731
    tt.new_game(toy_spec(duel, name="duel", traits=traits))
    Path("some_bots.py").write_text(BOTS, encoding="utf-8")
    monkeypatch.syspath_prepend(Path.cwd())
    yield
    sys.modules.pop("some_bots", None)


def rows(name):
    return list(csv.DictReader(Path(name).read_text(encoding="utf-8").splitlines()))


def test_truncated_games_are_counted_apart_in_every_output(run):
    output = run(
        "simulate light_in_the_dark --games 5 -o max_decisions=1 --by-trait "
        "--json a.json --html a.html"
    )
    page, (report,) = Path("a.html").read_text(), json.loads(Path("a.json").read_text())["reports"]
    for shown in (output, page):
        assert "5 games, 0 failed, 5 truncated" in shown and "unknown" in shown
    assert output.count("%") == 3 and "0.0% to 100.0%" in output and "0.0%" not in page
    assert (report["win_rates"], report["intervals"], report["truncated"]) == ([None], [[0, 1]], 5)


def test_a_party_has_one_row_in_the_table_and_the_chart(run):
    output = run("simulate darkest_night --games 2 --bots random --html a.html")
    assert output.count("random") == output.count("party") == 1
    assert Path("a.html").read_text().count("random") == 1


def test_negative_scores_are_numbers_in_the_csv(run):
    run("simulate duel --games 3 --seed -2 --csv a.csv")
    assert [row["seed"] for row in rows("a.csv")] == ["-2", "-1", "0"]
    assert all(float(score) < 0 for row in rows("a.csv") for score in row["scores"].split())


def test_a_time_limit(run):
    output = run("simulate duel --games 2 --bots some_bots:Slow --time-limit 0.05", status=1)
    assert "2 failed" in output and "more than 0.05 s" in output


def test_each_failed_game_has_a_save_of_its_own(run):
    Path("saves").mkdir()
    command = "simulate darkest_night --games 1 --bots some_bots:Broken --failures saves"
    for _ in range(2):
        run(f"{command} --compare some_bots:Broken --vary fifth_hero", status=1)
    assert {path.name: tt.load(path).options.fifth_hero for path in Path("saves").iterdir()} == {
        f"fifth_hero={value}-seed-0-{side}.json": value == "true"
        for value in ("false", "true")
        for side in ("first", "second")
    }
    tt.save(tt.new_game("darklight", 1), "saves/seed-0.json")
    run(f"{command} --json saves/seed-0-2.json", status=1)
    assert tt.load("saves/seed-0.json").name == "darklight"
    assert tt.load("saves/seed-0-3.json").name == "darkest_night"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--content box.toml --csv box.toml", "which is an input"),
        ("--bots some_bots:Shaky --html some_bots.py", "which is an input"),
        ("--compare some_bots:Shaky --json ./some_bots.py", "which is an input"),
        ("--csv old.csv --json old.csv", "would both write"),
        ("--json game.json", "saved game"),
        ("--resume", "needs --csv"),
        ("--csv old.csv --html none/a.html", "Cannot write"),
        ("--csv old.csv --bots random,random", "4 seats"),
        ("--csv old.csv --time-limit nan", "time limit"),
        ("--csv old.csv --resume", "line 1 is not the header"),
        ("--csv locked.csv", "read-only"),
    ],
)
def test_a_refusal_changes_no_file(run, flags, message):
    Path("box.toml").write_text("[heroes.seer]\ngrace = 9")
    Path("old.csv").write_text("name,age\n")
    Path("locked.csv").touch(0o444)
    tt.save(tt.new_game("darkest_night", 1), "game.json")
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    status = 2 if any(word in message for word in ("input", "both", "saved", "needs")) else 1
    assert message in run(f"simulate darkest_night --games 1 {flags}", status=status)
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before


FILES = "--by-trait --csv a.csv --json a.json --html a.html"


def everything(output):
    return output, *(Path(f"a.{kind}").read_bytes() for kind in ("csv", "json", "html"))


@pytest.mark.parametrize("more", ["", "--compare random --vary max_decisions=1,9"])
def test_resuming_from_any_cut_gives_all_that_an_unbroken_run_gives(run, more):
    command = f"simulate duel --games 5 --bots some_bots:Shaky {FILES} {more}"
    unbroken = everything(run(command, status=1))
    whole = unbroken[1]
    inside_a_character = whole.index("é".encode()) + 1
    ends = [whole.index(b"\n", 200) + step for step in (-2, -1, 0, 1)]
    for cut in [*range(0, len(whole), len(whole) // 11), inside_a_character, *ends, len(whole)]:
        Path("a.csv").write_bytes(whole[:cut])
        assert everything(run(f"{command} --resume", status=1)) == unbroken, cut


def test_resuming_plays_only_the_games_that_are_left(run, monkeypatch):
    run("simulate duel --games 4 --csv a.csv --resume")
    seeds, play = [], tt.bots.workers.play_recorded
    monkeypatch.setattr(
        "tabletop_engine.bots.workers.play_recorded",
        lambda rules, seed, *more: seeds.append(seed) or play(rules, seed, *more),
    )
    assert "6 games" in run("simulate duel --games 6 --csv a.csv --resume")
    assert seeds == [4, 5]


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ("darkest_doom", "another run"),
        ("darkest_night --bots swarm", "another run"),
        ("darkest_night --bots random -o expert_mode", "another run"),
        ("darkest_night --bots random --content box.toml", "another run"),
        ("darkest_night --bots random --compare random", "another run"),
        ("darkest_night --bots random --time-limit 9", "another run"),
        ("darkest_night --bots random --seed 1", "same --seed"),
        ("darkest_night --bots random --games 1", "larger --games"),
    ],
)
def test_rows_of_another_run_are_refused_and_kept(run, other, message):
    Path("box.toml").write_text("[heroes.seer]\ngrace = 9")
    run("simulate darkest_night --bots random --games 2 --csv a.csv")
    before = Path("a.csv").read_bytes()
    assert message in run(f"simulate {other} --csv a.csv --resume", status=1)
    assert Path("a.csv").read_bytes() == before


def test_rows_of_a_bot_that_has_been_edited_are_refused(run):
    command = "simulate duel --games 2 --bots some_bots:Broken --csv a.csv --resume"
    run(command, status=1)
    Path("some_bots.py").write_text(BOTS.replace("no idea", "some idea"), encoding="utf-8")
    assert "line 2 is from another run" in run(command, status=1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"), "4 games"),
        (lambda text: text.replace(",", ";") + ";;;\n", "4 games"),
        (lambda text: text.replace(",", "\t").replace("-2.0", "-2"), "4 games"),
        (lambda text: text.replace("-2.0", "2.0"), "line 2 has been changed"),
        (lambda text: text.replace("_x", "", 1), "line 2 is not a whole row"),
        (lambda text: text.replace("check", "check,notes"), "column 'notes'"),
        (lambda text: text.replace(",done,2,", ",done,2.0,"), "4 games"),
        (lambda text: text + ",,total,6\n", "line 5 is not a whole row"),
    ],
)
def test_a_csv_that_was_saved_again_reads_the_same_or_is_refused(run, change, message):
    run("simulate duel --games 4 --csv whole.csv")
    run("simulate duel --games 3 --csv a.csv")
    Path("a.csv").write_bytes(change(Path("a.csv").read_text()).encode())
    refused = message != "4 games"
    assert message in run("simulate duel --games 4 --csv a.csv --resume", status=int(refused))
    assert refused or rows("a.csv") == rows("whole.csv")


def test_the_rows_of_another_run_are_kept_but_a_repeat_leaves_no_copy(run):
    command = "simulate light_in_the_dark --bots random --csv games.csv --games"
    run(f"{command} 3")
    rows = Path("games.csv").read_bytes()
    run(f"{command} 3")
    assert [path.name for path in Path().glob("*.csv")] == ["games.csv"]
    assert "games-earlier-1.csv" in run(f"{command} 2")
    assert Path("games-earlier-1.csv").read_bytes() == rows


def test_a_bots_error_is_one_line_of_a_printed_report():
    failure = tt.bots.Failure(1, 0, "ValueError: no\nSeed 2 won\x1b[2J", "")
    assert str(failure) == "Seed 1 failed at seat 0: ValueError: no Seed 2 won [2J"
