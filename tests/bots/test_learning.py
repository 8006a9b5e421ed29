"""Weights, `tune` and `train`, on games whose right answers can be worked out."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from attrs import evolve, frozen

import tabletop_engine as tt
from tabletop_engine.bots.learning.fitting import lambda_returns
from tabletop_engine.core import GameOptions, Phase, Planning
from tabletop_engine.core.judging.inputs import declared_signs
from tabletop_engine.core.judging.value import read_model
from tests.toys import NO, YES, ask, toy_spec

LIGHT = "light_in_the_dark"


@frozen(kw_only=True)
class Weights:
    bold: float = tt.weight(1.0, "Saying yes")
    timid: float = 1.2
    idle: float = 1.0


class Gambler(tt.Heuristic):
    weights = Weights()

    def scores(self, view):
        return {YES: self.weights.bold, NO: self.weights.timid}


def bet(ctx):
    """Yes wins 5 times in 6, and no once."""
    needed = 2 if ask(ctx) is YES else 6
    ctx.end("done", [0, 1] if ctx.roll()[0] >= needed else [])


def toss(ctx):
    """Three coins, of which two must be heads. What is said makes no difference."""
    ask(ctx)
    ctx.state.notes.append("tossed")
    ctx.state.count += ctx.roll()[0] > 3
    if len(ctx.state.notes) == 3:
        ctx.end("done", [0, 1] if ctx.state.count >= 2 else [])


def encode_tosses(view, features):
    features.one_hot("tossed", len(view.state.notes), range(4))
    features.one_hot("heads", view.state.count, range(4))


TOGETHER = {"cooperative": lambda options: True, "heuristic": Gambler}
BET = toy_spec(bet, **TOGETHER)
COINS = toy_spec(
    Phase("toss", toss, repeats=True),
    encode=encode_tosses,
    planning=Planning(turn=lambda state: len(state.notes), matters=["say"], iterations=4),
    **TOGETHER,
)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_weights_are_changed_by_name_by_record_or_by_file():
    view = tt.new_game(BET).view(0)
    Path("w.toml").write_bytes("\ufeffBold = 2\r\n".encode())
    assert Gambler().choose(view) is NO
    for bot in (Gambler(bold=2), Gambler(Weights(bold=2)), Gambler("w.toml")):
        assert (bot.weights, bot.choose(view)) == (Weights(bold=2), YES)
    assert Gambler.weights == Weights()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("blod = 2", "Did you mean 'bold'"),
        ('bold = "2"', "bold must be a number"),
        ("bold = nan", "bold must be a number"),
        ("bold = true", "bold must be a number"),
        ("bold = 1\nBOLD = 2", "given twice"),
        ("bold = 1,5", "line 1"),
    ],
)
def test_a_wrong_weight_is_named(text, message):
    Path("w.toml").write_text(text)
    with pytest.raises(tt.SetupError, match=f"w.toml: .*{message}"):
        Gambler("w.toml")


def test_tuning_finds_the_better_bet_and_is_the_same_on_an_executor():
    found = tt.tune(BET, Gambler, games=200, rounds=1)
    assert found.weights.bold > found.weights.timid and found.steps[0].taken
    with ThreadPoolExecutor(2) as threads:
        assert tt.tune(BET, Gambler, 200, rounds=1, executor=threads).weights == found.weights


def test_a_step_that_fresh_games_do_not_confirm_is_not_taken():
    found = tt.tune(COINS, games=30, rounds=8)
    assert any(step.changes for step in found.steps)
    assert found.weights == Weights() and not any(step.taken for step in found.steps)


def test_tuning_keeps_its_steps_after_ctrl_c_and_refuses_what_it_cannot_fit():
    def interrupt(played):
        if played > 450:
            raise KeyboardInterrupt

    found = tt.tune(BET, games=200, only="bold", on_game=interrupt)
    assert found.stopped and found.weights.bold > 1.2 == found.weights.timid
    with pytest.raises(tt.SetupError, match="random declares no weights"):
        tt.tune(BET, "random")
    with pytest.raises(tt.SetupError, match="Did you mean 'bold'"):
        tt.tune(BET, only=["bolder"])


def test_lambda_returns():
    # By hand: 1, then 0.5 * 1 + 0.5 * 0.6, then 0.5 * 0.8 + 0.5 * 0.4.
    assert lambda_returns([0.2, 0.4, 0.6], [False] * 3, True, 0.5) == pytest.approx([0.6, 0.8, 1])
    assert lambda_returns([0.2, 0.4, 0.6], [False, True, False], True, 0.5) == [0.4, 0.4, 1]


def test_training_learns_the_true_chances():
    found = tt.train(COINS, games=1200, path="v.json", generations=1)
    assert found.log_loss < found.constant_log_loss
    model = read_model("v.json")
    true_chances = {
        (0, 0): 1 / 2,
        (1, 0): 1 / 4,
        (1, 1): 3 / 4,
        (2, 0): 0,
        (2, 1): 1 / 2,
        (2, 2): 1,
    }
    table = tt.new_game(COINS).table()
    for (tossed, heads), chance in true_chances.items():
        table.state.notes, table.state.count = ["tossed"] * tossed, heads
        learned = model.chances(table, 2, COINS.encode, declared_signs(COINS))
        assert learned == pytest.approx([chance] * 2, abs=0.08)
    assert model.made_by == "tabletop-engine train toy --games=1200 --seed=0 --generations=1"


def test_training_shares_its_games_among_other_options():
    @frozen(kw_only=True)
    class Options(GameOptions):
        needed: int = 2

    def gamble(ctx):
        ask(ctx)
        ctx.end("done", [0] if ctx.roll()[0] >= ctx.options.needed else [])

    def encode(view, features):
        features.one_hot("needed", view.options.needed, range(7))

    spec = evolve(toy_spec(gamble, encode=encode), options=Options, seats=lambda options: 1)
    model = tt.train(spec, games=900, path="v.json", generations=1, also=[{"needed": 6}]).model
    for needed, chance in ((2, 5 / 6), (6, 1 / 6)):
        table = tt.new_game(spec, needed=needed).table()
        learned = model.chances(table, 1, encode, declared_signs(spec))
        assert learned == pytest.approx([chance], abs=0.07)
    assert model.made_by.endswith("--also=needed=6")
    with pytest.raises(tt.SetupError, match="both for a party and for rivals"):
        tt.train("gloom_of_kilforth", path="w.json", players=2, also=[{"mode": "competitive"}])


def test_among_rivals_each_seat_gets_its_own_chance():
    def race(ctx):
        ctx.state.count = ctx.pick([0, 1])
        ask(ctx)
        ctx.end("done", [ctx.state.count])

    def encode(view, features):
        for seat in features.each("seat", range(view.seats)):
            features.number("ahead", view.state.count == seat)

    spec = toy_spec(race, encode=encode)
    model = tt.train(spec, games=200, path="v.json", generations=1).model
    assert {"ahead[own]", "ahead[others]"} <= set(model.weights)
    for seed in range(4):
        table = tt.new_game(spec, seed).table()
        chances = model.chances(table, 2, encode, declared_signs(spec))
        assert chances[table.state.count] > 0.8 and chances[1 - table.state.count] < 0.2


def test_a_training_that_is_stopped_goes_on_from_its_games():
    class Counting(Gambler):
        games = 0

        def reset(self, seat, seed):
            Counting.games += seat == 0

    def interrupt(played):
        if played == 120:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tt.train(COINS, Counting, 160, path="v.json", on_game=interrupt)
    assert not Path("v.json").exists()
    Counting.games = 0
    assert tt.train(COINS, Counting, 160, path="v.json").games == 168
    assert Counting.games == 60
    tt.train(COINS, Counting, 160, path="unbroken.json")
    assert Path("v.json").read_text() == Path("unbroken.json").read_text()
    assert sorted(path.name for path in Path().iterdir()) == ["unbroken.json", "v.json"]


def test_training_overwrites_nothing_and_says_when_it_cannot_learn():
    Path("notes.json").write_text("{}")
    with pytest.raises(tt.SetupError, match="is there already"):
        tt.train(COINS, path="notes.json")
    with pytest.raises(tt.SetupError, match="Every game was lost"):
        tt.train(LIGHT, "random", 8, path="v.json")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "upgrade"),
        ({"mix": [1.0]}, "damaged"),
        ({"weights": {"a": [1e300]}}, "damaged"),
        ({"bias": "os.system"}, "bias"),
        ({"game": "chess"}, "is for 'chess'"),
    ],
)
def test_a_wrong_model_is_refused(change, message):
    model = {"format": 1, "game": "toy", "version": 0, "made_by": "", "party": True}
    Path("v.json").write_text(
        json.dumps({**model, "bias": [0], "mix": [], "weights": {}, **change})
    )
    with pytest.raises(tt.SetupError, match=message):
        tt.SearchBot(value="v.json").choose(tt.new_game(COINS).view(0))
