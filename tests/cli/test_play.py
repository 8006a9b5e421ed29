"""`play` and `replay`."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

import tabletop_engine as tt
from tests.cli.test_review import HERE as CLIMB
from tests.cli.test_review import climbed
from tests.toys import advance

DN = "darkest_night"


@pytest.mark.parametrize("name", tt.list_games())
def test_each_game_fits_80_columns_and_is_saved_when_input_ends(run, name):
    output = run(f"play {name} --seed 1 --seats human", "1\n" * 40 + "hint\n")
    assert (
        max(
            len(line.lstrip("> "))
            for line in output.splitlines()
            if "Pass the terminal" not in line
        )
        <= 80
    )
    assert tt.load(f"{name}-1.json").decisions >= 10


def test_mistakes_undo_hints_cards_and_resuming(run):
    output = run(
        f"play {DN} --seed 1 --save game.json",
        "undo\n99\nfly\nhint\ncard Charge\nHero Knight\nundo\nplay the seer\nquit\n",
    )
    assert output.count("Type a number from 1 to 9") == 2
    assert all(
        text in output for text in ("nothing to undo", "A bot would choose ", "fight with 2 dice")
    )
    run("play --resume game.json", "learn dowse\n")
    assert tt.load("game.json").history == ["hero seer", "learn dowse"]


def test_a_card_is_found_by_words_of_its_name(run):
    lamp = '[items.n{0}]\nname = "Old Lamp {0}"\ncopies = 1\nstrength = 1\n'
    Path("box.toml").write_text("".join(map(lamp.format, range(8))))
    output = run("play light_in_the_dark --content box.toml", "card lamp ol\ncard amp\nquit\n")
    assert (output.count("Old Lamp"), output.count("There is no such card")) == (6, 1)
    assert "There are 2 more" in output


def test_ctrl_c_saves_without_overwriting_another_game(run, monkeypatch):
    def interrupt(prompt):
        raise KeyboardInterrupt

    Path(f"{DN}-1.json").write_text("mine")
    monkeypatch.setattr("builtins.input", interrupt)
    run(f"play {DN}")
    assert (Path(f"{DN}-1.json").read_text(), tt.load(f"{DN}-2.json").name) == ("mine", DN)


def test_real_dice_and_odds(run):
    game = tt.new_game(DN, 1, heroes=["knight", "rogue", "prince", "wizard"])
    while game.decision.kind != "action":
        advance(game, 1)
    tt.save(game, "game.json")
    output = run("play --resume game.json --real-dice", "pray\n7\n6\n\n")
    assert re.search(r"Pray.* \[75%\]", output) and "That cannot come up" in output
    assert tt.load("game.json").history[len(game.history) :][:2] == ["pray", "6"]


def test_a_hero_never_sees_the_necromancers_hand(run):
    output = run(
        f"play {DN} --seed 1 -o necromancer_player --seats human,random,random,random,random",
        "1\n" * 9,
    )
    assert "Hand:" not in output and "? is drawn from map" in output
    hand = [card.replace("_", " ") for card in tt.load(f"{DN}-1.json").state.hand]
    assert not any(f"{card} " in run(f"replay {DN}-1.json --seat 0") for card in hand)
    assert all(f"{card} " in run(f"replay {DN}-1.json") for card in hand)


@pytest.mark.parametrize("name", tt.list_games())
def test_each_game_has_a_replay_page_and_shows_itself_in_jupyter(run, name):
    game = advance(tt.new_game(name, 1), 40)
    tt.save(game, "game.json")
    run("replay game.json --html page.html --seat 0")
    assert game.rules.spec.title in Path("page.html").read_text()
    assert game._repr_svg_().startswith("<svg") and game.view(0)._repr_svg_().startswith("<svg")


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")
def test_the_page_in_a_browser_with_a_card_named_script(run):
    from playwright.sync_api import sync_playwright

    name = "<script>document.title='x'</script>"
    Path("box.toml").write_text(f"[heroes.knight]\nname = {json.dumps(name)}")
    game = tt.new_game(DN, 1, content="box.toml", heroes=["knight"])
    tt.play(game, "random")
    tt.save(game, "game.json")
    run("replay game.json --html page.html")
    flags = [
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]
    with sync_playwright() as driver:
        page = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=flags
        ).new_page()
        page.goto(Path(os.path.abspath("page.html")).as_uri())
        first = next(game.replay()).view(0)
        assert page.inner_text("#options .taken") == first.explain(game.history[0])
        assert name in page.text_content("#board") and not page.query_selector("#board script")
        page.keyboard.press("ArrowRight")
        assert page.inner_text("#place") == f"1 / {game.decisions}"
        page.keyboard.press("ArrowDown")
        turn = page.inner_text("#turn"), int(page.input_value("#slider"))
        page.click("#turn-on")
        assert int(page.input_value("#slider")) > turn[1] > 1
        page.keyboard.press("ArrowUp")
        assert (page.inner_text("#turn"), int(page.input_value("#slider"))) == turn
        assert page.get_attribute("#curve", "points").endswith(" 1,1")  # it ends at no chance
        page.fill("#slider", str(game.decisions))
        assert "overruns the Monastery" in page.inner_text("#prompt")
        assert page.title().startswith("Darkest Night")
        tt.save(climbed(), "climb.json")
        run(f"replay climb.json --game {CLIMB} --review --html climb.html")
        page.goto(Path(os.path.abspath("climb.html")).as_uri())
        page.click("#graph button")
        assert page.inner_text("#mistake") == "This cost 20 points. Better: Say yes"


def test_a_new_game_is_not_saved_over_a_file_of_any_other_kind(run):
    Path("box.toml").write_text("format = 1")
    assert "would overwrite box.toml" in run("play light_in_the_dark --save box.toml", status=2)
    assert Path("box.toml").read_text() == "format = 1"
