"""The search bot, and that no bot sees what its seat cannot."""

from collections import Counter

import pytest

import tabletop_engine as tt
from tabletop_engine.bots.seating import make_bot
from tabletop_engine.core import Phase, Planning
from tests.toys import NO, YES, Say, advance, ask, same, toy


def test_search_prefers_the_better_odds():
    def bet(ctx):
        needed = 2 if ask(ctx) is NO else 5
        ctx.end("done", [0] if ctx.roll()[0] >= needed else [1])

    assert tt.SearchBot(iterations=100).choose(toy(bet).view(0)) is NO


def test_search_looks_past_the_opponents_best_reply():
    def trap(ctx):
        """Yes wins against three replies in four, but seat 1 will find the fourth."""
        if ask(ctx) is NO:
            ctx.end("done", [0] if ctx.roll()[0] >= 4 else [1])
        ctx.end("done", [1] if (ask(ctx, 1), ask(ctx, 1)) == (NO, NO) else [0])

    assert tt.SearchBot(iterations=600).choose(toy(trap).view(0)) is NO


def test_a_budget_in_seconds_and_a_wrong_budget():
    game = toy(Phase("ask", lambda ctx: [ask(ctx), None][1], repeats=True))
    assert tt.SearchBot(seconds=0.01).choose(game.view(0)) in (YES, NO)
    with pytest.raises(tt.SetupError, match="iterations"):
        tt.SearchBot(iterations=0)


@pytest.mark.parametrize("name", tt.list_games())
def test_no_bot_plays_differently_when_secrets_or_future_dice_change(name):
    spec = tt.new_game(name).rules.spec
    for number, options in enumerate((spec.variants[0], spec.variants[-1])):
        game = tt.new_game(name, number, **options)
        for _ in range(3):
            if advance(game, 17).is_over:
                break
            seat = game.decision.seat
            twins = game, game.clone(seed=99), game.view(seat).sample(seed=5)
            for bot in ("random", "swarm", "heuristic", tt.SearchBot(iterations=4, horizon=3)):
                assert len({make_bot(spec, bot).choose(twin.view(seat)) for twin in twins}) == 1


class Timid(tt.Heuristic):
    def scores(self, view):
        return {option: -"abcdef".index(option.word) for option in view.legal_actions()}


def wager(ctx):
    """The nth letter wins n times in 6."""
    word = ctx.ask(0, "say", [*map(Say, "abcdef")]).word
    ctx.end("done", [0] if ctx.roll()[0] <= 1 + "abcdef".index(word) else [1])


def wagering(**planning):
    return toy(wager, spec={"heuristic": Timid, "planning": Planning(**planning)}).view(0)


def test_an_analysis_gives_each_option_its_value_doubt_and_count():
    found = tt.SearchBot(360).analyse(wagering())
    assert [str(each.action) for each in found.options] == [f"say {c}" for c in "fedcba"]
    assert [each.value for each in found.options] == pytest.approx(
        [n / 6 for n in range(6, 0, -1)], abs=0.04
    )
    assert {each.count for each in found.options} == {60} and found.usual is Say("a")
    # It gains 1 in half of the deals: a standard deviation of 0.5.
    assert found["say d"].doubt == pytest.approx(0.5 / 60**0.5, rel=0.05)
    assert len(tt.SearchBot().analyse(wagering(), ["say c"]).options) == 2


def test_search_tries_what_the_game_declares_and_no_more():
    def choice(**planning):
        return tt.SearchBot(2000).choose(wagering(**planning)).word

    assert (choice(width=3), choice(close_call=1), choice(matters=["other"])) == ("c", "b", "a")
    assert choice(width=2, margin=0.5) == choice(when=lambda view: False) == "a"


@pytest.mark.parametrize(("chance", "tries"), [(0.5, 100), (0.9, 36), (0.125, 44), (0.995, 0)])
def test_search_spends_its_budget_by_what_is_at_stake(chance, tries):
    """The budget of an even game, times 4p(1 - p), in whole deals. The two options stay too
    close to call."""
    calls = []

    def turn(ctx):
        ctx.state.notes.append(ask(ctx).word)

    def evaluate(at):
        calls.append(at.state.notes)
        luck = 0.09 * (-1) ** (len(calls) // 2) if at.state.notes == [NO.word] else 0
        return [chance + luck] * 2

    class Agreeable(tt.Heuristic):
        def scores(self, view):
            return {YES: 1, NO: 0}

    planning = Planning(
        turn=lambda state: len(state.notes), iterations=100, margin=0, by_stakes=True
    )
    spec = {"evaluate": evaluate, "heuristic": Agreeable, "planning": planning}
    tt.SearchBot().choose(toy(Phase("turn", turn, repeats=True), spec=spec).view(0))
    assert sum(map(bool, calls)) == tries


def test_search_stops_where_the_turn_ends():
    def turn(ctx):
        ctx.state.notes.append(ask(ctx).word)
        ctx.state.count += 1

    seen = set()
    spec = {
        "evaluate": lambda at: [seen.add(len(at.state.notes)) or 0.5] * 2,
        "planning": Planning(turn=lambda state: state.count // 3),
    }
    tt.SearchBot(8).choose(advance(toy(Phase("turn", turn, repeats=True), spec=spec), 1).view(0))
    assert seen == {3}


def test_a_rollout_stops_at_the_first_decision_for_which_until_holds():
    game, twin = (tt.new_game("light_in_the_dark", 3) for _ in range(2))
    assert game.rollout(tt.RandomBot(1).policy, until=lambda decision: True) is None
    assert game.decisions == 0
    game.rollout(tt.RandomBot(1).policy, until=lambda decision: game.state.round == 3)
    bot = tt.RandomBot(1)
    while twin.state.round < 3:
        twin.apply(bot.policy(twin.decision))
    assert same(game, twin) and same(advance(game, 5), advance(twin, 5))


def test_shared_dice_are_fair_and_a_draw_does_not_move_the_rolls():
    def rolls(source, draws=0):
        for _ in range(draws):
            source.pick("draw", "abc")
        return tuple(source.pick("roll", range(6)) for _ in range(2))

    assert all(rolls(tt.SharedDice(5, n)) == rolls(tt.SharedDice(5, n), 2) for n in range(20))
    for sources in (map(tt.SharedDice, range(3600)), (tt.SharedDice(0, n) for n in range(3600))):
        counts = Counter(map(rolls, sources))
        assert len(counts) == 36 and all(60 < count < 140 for count in counts.values())
    assert len({rolls(tt.SharedDice(9, deal))[0] for deal in range(12)}) == 6
    rolls(source := tt.SharedDice(1), 1)
    assert rolls(source.at(source.cursor), 1) == rolls(source, 1)
