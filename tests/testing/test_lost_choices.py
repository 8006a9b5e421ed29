"""`check_windows`, on a game small enough to say by hand which windows may be skipped."""

from functools import partial

import pytest
from attrs import define, evolve, frozen

import tabletop_engine as tt
from tabletop_engine.core import (
    PASS,
    Action,
    FreeMoves,
    GameSpec,
    GameState,
    Narrowing,
    Phase,
    decide,
    open_window,
)
from tabletop_engine.testing import RuleFailure, check_windows


@frozen(eq=False)
class Do(Action):
    what: str


@define(kw_only=True)
class Camp(GameState):
    day: int = 0
    wounds: int = 3
    miles: int = 0
    coins: int = 0
    salves: int = 0
    stored: int = 0
    purses: int = 0
    log: tuple[str, ...] = ()


def a_day(ctx):
    """Choose a pace, rest, and then meet the wolves: a die of wounds, of which 9 are the most."""
    state = ctx.state
    state.day += 1
    open_window(ctx, 0, "dawn")
    paces = lambda: [Do("walk"), Do("run"), *[Do("ride")] * (state.coins > 0)]  # noqa: E731
    state.miles += len(decide(ctx, 0, "pace", paces, moment="pace").what)
    open_window(ctx, 0, "rest")
    (bite,) = ctx.roll(1)
    open_window(ctx, 0, "wolves")
    state.wounds = min(9, state.wounds + bite)
    state.log += ("wolves",)
    open_window(ctx, 0, "dusk")
    if state.day == 4:
        ctx.end("home", winners=[0], scores=[state.miles + state.coins - state.wounds])


def make(ctx, what):
    state = ctx.state
    if what == "salve":
        state.salves, state.wounds = state.salves - 1, state.wounds - 1
    elif what == "fetch":
        state.stored, state.salves = state.stored - 1, state.salves + 1
    else:
        state.purses, state.coins = state.purses - 1, state.coins + ctx.roll(1)[0]
    state.log += (what,)


def offers(ctx, window):
    state = ctx.state
    legal = {"salve": state.salves and state.wounds, "fetch": state.stored, "purse": state.purses}
    return {Do(what): partial(make, ctx, what) for what in legal if legal[what]}


def forget_the_order(state):
    state.log = tuple(sorted(state.log))


def camping(asked_at, tidy=forget_the_order, rides=lambda at, window, legal: legal, **kit):
    narrowing = Narrowing(
        may_ask=lambda at, seat, moment, facts: asked_at(at.state, moment),
        worth_offering=rides,
        tidy=tidy,
    )
    return GameSpec(
        name="camping",
        title="Camping",
        new_state=lambda content, options: Camp(**kit),
        phases=[Phase("day", a_day, repeats=True)],
        decisions={"pace": "How fast?", "window": "Anything?"},
        endings={"home": "Home."},
        catalogue=lambda content, options: [PASS],
        encode=lambda view, features: None,
        evaluate=lambda table: [0.5],
        free_moves=FreeMoves(offers=offers, narrowing=narrowing, kind_at=lambda moment: "window"),
    )


def at(*moments):
    """And always on the last evening, after which there is no question to wait for."""
    return lambda state, moment: moment in moments or (moment, state.day) == ("dusk", 4)


def lost(game):
    with pytest.raises(RuleFailure) as failure:
        check_windows(game, games=12)
    return failure.value


def test_every_window_is_asked_with_the_option():
    game = camping(at(), salves=1)
    every, default = tt.new_game(game, 0, windows="every"), tt.new_game(game, 0)
    asked = []
    every.rollout(lambda d: asked.append(d.about or d.kind) or d.options[-(PASS in d.options)], 5)
    assert asked == ["dawn", "pace", "rest", "wolves", "dusk"]
    assert default.decision.kind == "pace"
    with pytest.raises(tt.SetupError, match="windows"):
        tt.new_game(game, 0, windows="all")
    with pytest.raises(tt.SetupError, match="skips nothing"):
        check_windows(game, windows="every")


def test_a_move_that_can_wait_for_the_next_question_is_not_lost():
    tried = check_windows(camping(at("wolves"), salves=2), games=12).moves_tried
    assert set(tried) == {"dawn", "rest", "dusk"}


def test_a_move_keeps_its_own_dice_when_it_comes_after_a_roll():
    assert check_windows(camping(at(), purses=1), games=12).moves_tried["rest"]


def test_a_move_could_come_earlier_only_if_no_die_was_rolled_in_between():
    # Wounds stop at 9, so a salve before the bite is not one after it. At rest the pace will do.
    failure = lost(camping(at(), salves=2, wounds=7))
    assert "at 'wolves' seat 0 may 'do salve'" in str(failure)
    assert "state.wounds = 9 (by default 8)" in str(failure)


def test_a_move_may_not_wait_past_a_question_to_which_it_adds_an_option():
    game = camping(at("rest"), rides=lambda at, w, legal: legal * (w.moment != "pace"), purses=1)
    assert "the option 'do ride'" in str(lost(game))


def test_a_trade_is_followed_by_the_use_that_it_allows():
    game = camping(lambda state, moment: state.salves or at()(state, moment), stored=1, wounds=9)
    assert "at 'wolves' seat 0 may 'do fetch' and then 'do salve'" in str(lost(game))


def test_tables_that_differ_in_anything_are_not_the_same():
    assert "state.log" in str(lost(camping(at(), tidy=lambda state: None, purses=1)))


def test_the_printed_scenario_fails_until_the_window_is_asked():
    failure = lost(camping(at(), salves=2, wounds=7))
    assert failure.steps <= 3
    for asked_at, fails in ((at(), True), (at("wolves"), False)):
        tt.new_game(camping(asked_at, salves=2, wounds=7))  # which now has the name
        names = {}
        exec(failure.test, names)
        if fails:
            with pytest.raises(AssertionError, match="wolves"):
                names["test_shrunk"]()
        else:
            names["test_shrunk"]()


def test_a_game_that_skips_nothing_has_nothing_to_try():
    game = camping(at(), salves=1)
    game = evolve(game, free_moves=evolve(game.free_moves, narrowing=None))
    assert not check_windows(game, games=2).moves_tried
