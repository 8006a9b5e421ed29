"""What the kernel must survive."""

import copy
import gc
import multiprocessing
import pickle
import subprocess
import sys
import weakref
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress

import pytest
from attrs import frozen
from greenlet import getcurrent, greenlet

import tabletop_engine as tt
from tabletop_engine.core import Effect, Phase
from tabletop_engine.core.flow.kernel import LONG_TAPE
from tabletop_engine.core.play import runner
from tests.toys import NO, YES, Noted, advance, ask, same, toy

DN = "darkest_night"


def counting(ctx):
    ctx.state.count += ctx.roll()[0]
    ctx.emit(Noted, "rolled")
    if ask(ctx) is YES:
        ctx.state.notes.append(str(ctx.roll()[0]))


ENDLESS = Phase("count", counting, repeats=True)


def step_to_the_end(game, seed=0):
    bot = tt.RandomBot(seed)
    while not game.is_over:
        game.apply(bot.policy(game.decision))
    return game


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("error", [ValueError, KeyboardInterrupt])
def test_after_a_rule_raises_the_game_plays_on_as_if_it_had_not(error, log):
    armed = []

    def fragile(ctx):
        counting(ctx)
        if armed:
            raise armed.pop()

    game, control = toy(Phase("count", fragile, repeats=True), log=log), toy(ENDLESS, log=log)
    for _ in range(5):
        armed.append(error)
        with pytest.raises(error):
            game.apply(YES)
        for each in (game, control) * 3:
            each.apply(YES)
        assert same(game, control)
        assert game.events == control.events


def test_ctrl_c_at_any_line_of_apply_loses_nothing():
    control = advance(tt.new_game(DN, 3), 60)
    start = control.clone()
    step_to_the_end(control)
    for lines in range(1, 400, 7):
        game, left = start.clone(), [lines]
        bot = tt.RandomBot(0)
        for _ in range(2):
            game.apply(bot.policy(game.decision))
        action, before = bot.policy(game.decision), game.decisions

        def interrupt(frame, event, arg, left=left):
            left[0] -= event == "line"
            if left[0] == 0:
                left[0] = -1
                raise KeyboardInterrupt
            return interrupt

        previous = sys.gettrace()
        with suppress(KeyboardInterrupt):
            sys.settrace(interrupt)
            game.apply(action)
        sys.settrace(previous)
        if game.decisions == before:
            game.apply(action)
        game.rollout(bot.policy)
        assert same(game, control)


def test_a_bot_or_an_observer_that_raises_leaves_the_game_as_it_was():
    class Broken:
        def choose(self, view):
            return 1 / (view.state.count < 20) and YES

        def began(self, event, kernel):
            raise ZeroDivisionError

    game = toy(ENDLESS)
    before = game.clone()
    with pytest.raises(ZeroDivisionError):
        tt.play(game, Broken())
    game.observe(Broken())
    with pytest.raises(ZeroDivisionError):
        game.apply(YES)
    game.observe()
    assert same(advance(game, 9), advance(before, 9))


@frozen
class Again(Effect):
    def resolve(self, ctx):
        return [Again()]


def swallows(ctx):
    with suppress(BaseException):
        ask(ctx)


def recurs(ctx):
    recurs(ctx)


def rolls_for_ever(ctx):
    while True:
        ctx.roll()


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (lambda ctx: ctx.ask(0, "say", ()), "step0.*no options"),
        (lambda ctx: [Again()], r"loop without a decision, in Again"),
        (rolls_for_ever, "loop without a decision.*step0"),
        (recurs, "recur without end.*step0"),
        (swallows, "step0.*swallowed a pause"),
        (lambda ctx: ctx.ask(0, "sya", (YES, NO)), "Did you mean 'say'"),
        (lambda ctx: ctx.end("won"), "not a declared ending"),
        (lambda ctx: ctx.abort("lunch"), "not in progress"),
    ],
)
def test_faulty_rule_code_is_named(rule, message):
    with pytest.raises(tt.RuleError, match=message):
        toy(rule)


def test_a_game_can_be_handed_between_threads_and_cloned_by_several():
    control = step_to_the_end(tt.new_game(DN, 1))
    game, bot = tt.new_game(DN, 1), tt.RandomBot(0)
    with ThreadPoolExecutor(4) as pool:
        for turn in range(40):
            action = bot.policy(game.decision)
            pool.submit(game.apply, action).result() if turn % 5 == 4 else game.apply(action)
        clones = list(pool.map(lambda _: step_to_the_end(game.clone(), 7), range(8)))
    assert all(same(clone, clones[0]) for clone in clones)
    game.rollout(bot.policy)
    assert same(game, control)


def test_dropped_games_are_freed_and_live_greenlets_are_capped(monkeypatch):
    def three_moves():
        game = toy(ENDLESS)
        for _ in range(3):
            game.apply(YES)
        return game

    gc.collect()
    before = len(runner._fibers)
    monkeypatch.setattr(runner, "MAX_FIBERS", before + 5)
    games = [three_moves() for _ in range(20)]
    assert len(runner._fibers) == before + 5
    assert all(same(game, games[0]) for game in games)
    with ThreadPoolExecutor(1) as pool:
        in_thread = pool.submit(lambda: weakref.ref(three_moves())).result()
    del games
    gc.collect()
    assert len(runner._fibers) <= before and in_thread() is None


def stepped_for(game, decisions):
    for _ in range(decisions):
        game.apply(game.legal_actions()[0])
    return game


def first_option(decision):
    return decision.options[0]


def test_a_short_rollout_after_a_step_is_undone_by_an_error_and_can_end_the_game():
    game = stepped_for(tt.new_game(DN, 2), 5)
    with pytest.raises(ZeroDivisionError):
        game.rollout(lambda decision: 1 / (game.decisions < 20) and decision.options[0], 50)
    stepped_for(game, 5).rollout(first_option, 10**6)
    control = tt.new_game(DN, 2)
    assert control.rollout(first_option) == game.result and same(game, control)


def test_a_policy_can_switch_greenlets():
    game, main = stepped_for(toy(ENDLESS), 2), getcurrent()
    worker = greenlet(lambda: game.rollout(main.switch, 5))
    decision = worker.switch()
    while not worker.dead:
        decision = worker.switch(decision.options[0])
    assert same(game, stepped_for(toy(ENDLESS), 7))


def test_a_policy_that_recurs_without_end_is_not_taken_for_the_rules():
    def policy(decision):
        return policy(decision) if game.decisions else YES

    game = toy(ENDLESS)
    with pytest.raises(RecursionError):
        game.rollout(policy)


def test_a_log_cannot_begin_inside_a_policy():
    game = toy(ENDLESS)
    with pytest.raises(tt.SetupError, match="cannot begin a log"):
        game.rollout(lambda decision: game.observe() if game.decisions == 2 else YES, 8)
    assert same(game, toy(ENDLESS)) and not game.keeps_a_log


def test_a_game_can_be_handed_between_greenlets():
    game = stepped_for(toy(ENDLESS), 2)
    for _ in range(3):
        assert greenlet(stepped_for).switch(game, 2) is game
        stepped_for(game, 2)
    assert same(game, stepped_for(toy(ENDLESS), 14))


@pytest.mark.parametrize("steps", [0, 3])
def test_cloning_and_saving_from_inside_a_policy(steps):
    game, bot, copies = stepped_for(tt.new_game(DN, 2), steps), tt.RandomBot(0), []

    def policy(decision):
        copies.append((game.clone(), tt.loads(tt.dumps(game)), bot.policy(decision)))
        with pytest.raises(tt.IllegalActionError, match="waits for a policy"):
            game.apply(copies[-1][2])
        return copies[-1][2]

    game.rollout(policy, 80)
    stepped = stepped_for(tt.new_game(DN, 2), steps)
    for clone, loaded, action in copies:
        assert same(clone, stepped) and same(loaded, stepped)
        stepped.apply(action)


def test_pickle_deepcopy_and_a_spawned_process_in_the_middle_of_an_effect():
    game = tt.new_game(DN, 4, log=True, necromancer_player=True)
    while game.decision.kind != "wound":
        advance(game, 1, game.decisions)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        elsewhere = pool.submit(step_to_the_end, game).result()
    copies = [
        step_to_the_end(each) for each in (pickle.loads(pickle.dumps(game)), copy.deepcopy(game))
    ]
    step_to_the_end(game)
    assert all(same(each, game) and each.events == game.events for each in (*copies, elsewhere))


def test_changing_the_state_or_the_actions_changes_no_game():
    game = advance(tt.new_game(DN, 5), 40)
    clone, control = game.clone(), advance(tt.new_game(DN, 5), 40)
    snapshot = game.state
    snapshot.heroes[0].grace, snapshot.darkness = 99, 30
    snapshot.event_deck.pool.clear()
    game.view(0).state.heroes.clear()
    game.legal_actions().clear()
    step_to_the_end(control)
    assert same(step_to_the_end(game), control) and same(step_to_the_end(clone), control)
    assert snapshot.darkness == 30


def test_the_tape_stays_short_in_a_very_long_rollout():
    game, longest = toy(ENDLESS), 0

    def policy(decision):
        nonlocal longest
        longest = max(longest, len(game._runner.kernel.tape))
        return NO

    result = game.rollout(policy)
    assert (result.truncated, result.returns, game.decisions) == (True, (0, 0), 100_000)
    assert longest < LONG_TAPE + 12
    assert (
        len(pickle.loads(pickle.dumps(game.bookmark().shortest()[0].history)).all_entries())
        > 200_000
    )


def test_without_greenlet_the_games_are_the_same():
    code = (
        "import sys; sys.modules['greenlet'] = None\n"
        "import tabletop_engine as tt\n"
        "game, bot = tt.new_game('darkest_night', 1), tt.RandomBot(0)\n"
        "while not game.is_over: game.apply(bot.policy(game.decision))\n"
        "assert not {'click', 'rich', 'tabletop_engine.games.darklight'} & set(sys.modules)\n"
        "print(game.history)"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == str(step_to_the_end(tt.new_game(DN, 1)).history)


def test_a_clone_has_the_same_dice_unless_it_is_given_a_seed():
    game = toy(ENDLESS)
    counts = [advance(each, 30).state.count for each in (game.clone(), game.clone(seed=3), game)]
    assert counts[0] == counts[2] != counts[1]


def test_rules_that_do_not_repeat_themselves_are_caught():
    seats = iter(range(2))
    game = toy(lambda ctx: [ask(ctx, next(seats)), None][1])
    with pytest.raises(tt.RuleError, match="state and the answers alone"):
        _ = game.clone().state
