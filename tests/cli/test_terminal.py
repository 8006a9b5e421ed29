"""Users' text stays text on the terminal, and a long replay shows its progress."""

import gzip
import json
import re
from base64 import b64decode
from pathlib import Path

import pytest

import tabletop_engine as tt
from tabletop_engine.cli import terminal
from tabletop_engine.core.play.telling import retold
from tabletop_engine.core.storage.save_format import checksum
from tests.cli.terminals import Terminal, posix_only
from tests.toys import advance

DN = "darkest_night"
FORGERY = "x\nForged\r\nForged\u2028Forged\x85Forged\x1b]0;title\x07\x9b2J"


def assert_nothing_forged(output):
    assert "Forged" in output
    assert not any(line.startswith("Forged") for line in output.splitlines())
    assert output.replace("\n", "").isprintable()


def test_a_line_and_a_cell_stay_one_line(capsys):
    terminal.say(FORGERY)
    terminal.show_table(FORGERY, [FORGERY], [[FORGERY]])
    output = capsys.readouterr().out
    assert_nothing_forged(output)
    assert output.splitlines()[0].count("Forged") == 4


def test_a_cards_name_forges_nothing(run):
    Path("box.toml").write_text(f"[heroes.knight]\nname = {json.dumps(FORGERY)}")
    assert_nothing_forged(run(f"content list {DN} heroes --content box.toml"))
    assert_nothing_forged(run(f"play {DN} --content box.toml -o heroes=knight,", "card knight\n"))


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (["replay", FORGERY], 1),
        (["content", "check", DN, FORGERY], 1),
        (["replay", "g.json", "--html", f"{FORGERY}/page.html"], 1),
        (["replay", FORGERY, "--html", FORGERY], 2),
    ],
)
def test_a_files_name_forges_nothing(run, words, status):
    tt.save(tt.new_game(DN, 1), "g.json")
    assert_nothing_forged(run(words, status=status))


def test_a_group_without_a_command_still_prints_its_help_in_lines(run):
    assert "\nCommands:\n" in run("content", status=2)


@pytest.mark.parametrize("name", tt.list_games())
def test_a_replay_tells_each_event_once(run, monkeypatch, name):
    game = advance(tt.new_game(name, 1, log=True), 150)
    tt.save(game, "g.json")
    monkeypatch.setenv("COLUMNS", "1000")
    for flags, events in [("", game.events), ("--seat 0", game.view(0).events)]:
        assert len(run(f"replay g.json {flags}").splitlines()) == len(retold(game.view(0), events))


def test_a_history_that_no_longer_fits_gives_a_page_that_ends_on_the_saved_table(run):
    game = advance(tt.new_game(DN, 1), 60)
    data = json.loads(tt.dumps(game).replace(f'{game.history[0]}"', 'hero nobody"', 1))
    Path("g.json").write_text(json.dumps({**data, "checksum": checksum(data)}))
    assert "Warning: The rules or cards have changed" in run("replay g.json --html p.html --seat 0")
    packed = re.search(r'atob\("(.*?)"', Path("p.html").read_text())[1]
    page = json.loads(gzip.decompress(b64decode(packed)))
    last = "\n".join(page["shapes"][shape] for shape in page["frames"][-1]["board"])
    assert last == game.view(0).svg()


def test_a_replay_page_tells_its_progress(run, monkeypatch):
    tt.save(advance(tt.new_game(DN, 1), 20), "g.json")
    monkeypatch.setattr(terminal, "SECONDS_BETWEEN_LINES", 0)
    assert "Replaying decisions: 10 of 20" in run("replay g.json --html page.html")


@posix_only
def test_a_replay_page_has_a_bar_and_leaves_nothing_when_stopped(run, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    game = tt.new_game("darkest_doom", 1)
    tt.play(game, "random")
    tt.save(game, "g.json")
    with Terminal("replay g.json --html page.html") as screen:
        screen.read_until("Replaying decisions")
        screen.process.terminate()
        screen.read_until("Aborted")
    assert [path.name for path in Path().iterdir()] == ["g.json"]
