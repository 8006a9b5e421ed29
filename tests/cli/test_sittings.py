"""`play` never loses a sitting, and writes over nothing else."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
import warnings
from pathlib import Path

import psutil
import pytest

import tabletop_engine as tt
from tabletop_engine.cli.sittings import autosave
from tabletop_engine.core.base.errors import SaveWarning
from tests.cli.terminals import COMMAND, Terminal, posix_only
from tests.toys import advance

DN, DOOM, LIGHT = "darkest_night", "darkest_doom", "light_in_the_dark"
TWO_HEROES = ["hero knight", "hero seer"]
TWO_MOVES = ["hero seer", "learn dowse"]
OWN_BOT = """
import os, signal, sys

class First:
    def choose(self, view):
        return view.legal_actions()[0]

class Killed(First):
    moves = 0
    def choose(self, view):
        Killed.moves += 1
        if Killed.moves > 7:
            os.kill(os.getpid(), signal.SIGKILL)
        return super().choose(view)

class Leaves:
    def choose(self, view):
        sys.exit()
"""


def history(path):
    return tt.load(path).history


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def printed_command(output):
    return [line for line in output.splitlines() if line.startswith("tabletop-engine ")][-1]


@pytest.fixture
def own_bot(run, monkeypatch):
    Path("sitting_bots.py").write_text(OWN_BOT)
    monkeypatch.syspath_prepend(os.getcwd())
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield
    sys.modules.pop("sitting_bots", None)


@posix_only
@pytest.mark.parametrize(
    ("stop", "flags"),
    [("SIGKILL", ""), ("SIGKILL", "--save g.json"), ("SIGTERM", ""), ("hang up", "--save g.json")],
)
def test_every_move_outlives_the_process(run, stop, flags):
    with Terminal(f"play {DN} --seed 1 {flags}") as terminal:
        for move in TWO_MOVES:
            terminal.answer(move)
        terminal.read_prompt()
        # Python notices a signal that comes just before a read begins only when that read ends.
        while psutil.Process(terminal.process.pid).status() == psutil.STATUS_RUNNING:
            time.sleep(0.01)
        if stop == "hang up":
            terminal.hang_up()
        else:
            terminal.process.send_signal(getattr(signal, stop))
        if stop == "SIGTERM":
            assert "--resume" in terminal.read_until("--seats human")
            assert terminal.process.wait(30) == 128 + signal.SIGTERM
        terminal.process.wait(30)
    (save,) = os.listdir()
    assert (save, history(save)) == ("g.json" if flags else f"{DN}-1.json", TWO_MOVES)


@posix_only
def test_ctrl_c_when_the_output_is_closed(run):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "play", DN], text=True, **pipes) as process:
        process.stdin.write("hero knight\n")
        process.stdin.flush()
        assert any("Knight takes seat 0" in line for line in process.stdout)
        process.stdout.close()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert history(f"{DN}-1.json") == ["hero knight"]


@posix_only
def test_the_moves_of_bots_are_saved_too(own_bot):
    words = ["play", DN, "--seats", "sitting_bots:Killed"]
    assert subprocess.run([*COMMAND, *words], capture_output=True).returncode == -signal.SIGKILL
    assert tt.load(f"{DN}-1.json").decisions == 7


def test_a_bot_that_exits_is_an_error_and_the_game_is_kept(run, own_bot):
    output = run(f"play {DN} --seats human{',sitting_bots:Leaves' * 3}", "1\n" * 9, status=1)
    assert "seat 1 called sys.exit()" in output and tt.load(f"{DN}-1.json").decision.seat == 1


def test_slow_saves_skip_the_moves_of_bots_and_never_a_persons(run, monkeypatch):
    saved, at_prompts = [], []

    def dumps(game):
        saved.append(game.decisions)
        return tt.dumps(game)

    def answer(prompt):
        game = tt.load("g.json")
        at_prompts.append(game.decisions)
        assert game.decision.seat == 0
        return "1" if len(at_prompts) < 8 else "quit"

    monkeypatch.setattr(autosave, "dumps", dumps)
    monkeypatch.setattr(autosave.Autosave, "has_time", lambda self: False)
    monkeypatch.setattr("builtins.input", answer)
    run(f"play {DN} --seed 1 --seats human,random,random,random --save g.json")
    assert set(saved) == {*at_prompts, *(count + 1 for count in at_prompts[:-1])}
    assert len(set(saved)) < at_prompts[-1]


@posix_only
@pytest.mark.parametrize("words", [DN, "--resume g.json"])
def test_two_sittings_in_one_folder_keep_a_file_each(run, words):
    if "g.json" in words:
        tt.save(tt.new_game(DN, 1), "g.json")
    with Terminal(f"play {words}") as one, Terminal(f"play {words}") as other:
        one.read_prompt()
        other.read_prompt()
        for terminal, move in zip((one, other), TWO_HEROES, strict=True):
            terminal.type(move)
        one.read_prompt()
        other.read_prompt()
        for terminal in (one, other):
            terminal.type("quit")
            terminal.read_until("Saved.")
    assert sorted(history(save) for save in os.listdir()) == [[move] for move in TWO_HEROES]


@pytest.mark.parametrize(
    "command",
    [
        f"play {DN} --save old.json",
        f"play {DN} --save box/../old.json",
        f"play {DN} --save link.json",
        f"play {DN} --save cut.json",
        f"play {DN} --save pretty.json",
        "play --resume other.json --save old.json",
        f"play {DN} --content box/a.toml --save box/a.toml",
        f"play {DN} --content box --save box/a.toml",
        f"play {DN} --content box --save hard.txt",
        f"play {DN} --content box --save box/new.toml",
        f"play {DN} --seats sitting_bots:First --save sitting_bots.py",
        "replay old.json --html old.json",
        "replay old.json --html link.json",
        "replay other.json --html old.json",
    ],
)
def test_no_command_writes_over_an_input_or_a_game(run, own_bot, command):
    tt.save(advance(tt.new_game(DN, 1), 5), "old.json")
    tt.save(tt.new_game(LIGHT, 1), "other.json")
    text = Path("old.json").read_text()
    Path("cut.json").write_text(text[:-20])
    Path("pretty.json").write_text(json.dumps(json.loads(text), indent=1), encoding="utf-16")
    Path("link.json").symlink_to("old.json")
    Path("box").mkdir()
    Path("box/a.toml").write_text("[heroes.knight]\nname = 'Dame'")
    Path("hard.txt").hardlink_to("box/a.toml")
    before = files()
    assert "would" in run(command, "1\n", status=2)
    assert files() == before


def test_an_export_does_not_write_through_a_link(run):
    Path("box").mkdir()
    Path("box/pack.schema.json").symlink_to("heroes.toml")
    assert "already has" in run(f"content export {DN} box", status=1)


def test_the_save_word_replaces_only_this_games_own_files(run):
    tt.save(tt.new_game(DN, 2), "old.json")
    Path("box.toml").write_text("[heroes.knight]\nname = 'Dame'")
    before = files()
    typed = "save old.json\nsave box.toml\nsave 'a b.json'\nhero seer\nsave c.json\n"
    output = run(f"play {DN} --content box.toml", typed + "learn dowse\nsave a b.json\n")
    assert output.count("something else is in that file") == 2
    assert before.items() <= files().items() and history("a b.json") == TWO_MOVES


def test_a_save_that_cannot_be_written_is_refused_before_play(run):
    assert "Cannot write" in run(f"play {DN} --save none/g.json", "1\n", status=1)
    assert not files()


def test_a_read_only_save_goes_on_in_a_new_file(run):
    tt.save(tt.new_game(DN, 1), "g.json")
    Path("g.json").chmod(0o444)
    assert "read-only" in run("play --resume g.json", "hero seer\n")
    assert (history("g.json"), history(f"{DN}-1.json")) == ([], ["hero seer"])


def test_play_goes_on_while_the_disk_is_full_and_quit_waits_for_room(run, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    def typing():
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            yield from [*TWO_MOVES, "quit"]
        yield "quit"

    lines = typing()
    monkeypatch.setenv("HOME", os.getcwd())
    monkeypatch.setattr("builtins.input", lambda prompt: next(lines))
    output = run(f"play {DN} --save g.json")
    assert output.count("No space left") == 1 and "The game is not saved" in output
    assert (os.listdir(), history("g.json")) == (["g.json"], TWO_MOVES)


@pytest.mark.parametrize("flags", ["", "--save saves/g.json"])
def test_a_save_that_opened_with_a_warning_is_kept_beside_the_new_one(run, monkeypatch, flags):
    def load(path, game, log):
        warnings.warn("The rules have changed.", SaveWarning, stacklevel=1)
        return tt.load(path, log=log)

    monkeypatch.setattr(sys.modules["tabletop_engine.cli.play"], "load", load)
    Path("saves").mkdir()
    tt.save(tt.new_game(DN, 1), "saves/g.json")
    before = files()
    output = run(f"play --resume saves/g.json {flags}", "hero seer\n")
    assert "Warning: The rules have changed." in output and before.items() <= files().items()
    assert f"{DN}-1.json" in printed_command(output)
    assert history(f"saves/{DN}-1.json") == ["hero seer"]


@posix_only
@pytest.mark.parametrize("name", ["it's a $very long " + "name " * 12, "-g", "a\nb\x1b[2J"])
def test_the_printed_command_goes_on_alike(run, name):
    flags = ["--seats", "random,human", "--real-dice"]
    output = run(["play", DOOM, "-o", "players=2", *flags, "--save", name])
    assert "\x1b" not in output
    script = f"printf '%s\\0' {printed_command(output)}"
    words = subprocess.check_output(["bash", "-c", script], text=True).split("\0")[:-1]
    assert words[:3] == ["tabletop-engine", "play", "--resume"] and words[4:] == flags
    assert os.path.samefile(words[3], name)


def test_resuming_without_seats_keeps_them(run):
    run(f"play {DOOM} --seed 1 -o players=2 --seats random,human --save g.json", "1\n" * 3)
    before = history("g.json")
    output = run("play --resume g.json")
    assert "-- Seat 1 " in output and tt.load("g.json").view(1).prompt[:60] in output
    assert history("g.json") == before
    assert output.endswith(run("play --resume g.json --seats random,human"))
    assert shlex.split(printed_command(output))[-1] == "random,human"


@pytest.mark.parametrize("note", ["lost", "broken", "of another game"])
def test_unknown_seats_go_to_people_and_no_hand_is_shown_unasked(run, note):
    run(f"play {DOOM} --seed 1 -o players=2 --seats random,human --save g.json")
    if note == "lost":
        Path("g.json.seats").unlink()
    elif note == "broken":
        Path("g.json.seats").write_text("{")
    game = advance(tt.new_game(DOOM, 2 if note == "of another game" else 1, players=2), 30)
    tt.save(game, "g.json")
    output = run("play --resume g.json")
    assert f"Pass the terminal to seat {game.decision.seat}" in output and "-" * 79 not in output
    assert history("g.json") == game.history


def test_a_note_of_seats_never_runs_code(run, own_bot):
    seats = "human" + ",sitting_bots:First" * 3
    run(f"play {DN} --seats {seats} --save g.json")
    del sys.modules["sitting_bots"]
    assert f"Give --seats {seats}" in run("play --resume g.json", status=2)
    assert "sitting_bots" not in sys.modules


def test_a_finished_game_leaves_only_its_save(run):
    output = run(f"play {LIGHT} --seed 1 --seats random")
    assert printed_command(output) == f"tabletop-engine replay {LIGHT}-1.json"
    assert os.listdir() == [f"{LIGHT}-1.json"] and tt.load(f"{LIGHT}-1.json").is_over
