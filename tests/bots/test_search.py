"""The search bot, and that no bot sees what its seat cannot."""

import pytest

import tabletop_engine as tt
from tabletop_engine.bots.seating import make_bot
from tabletop_engine.core import Phase
from tests.toys import NO, YES, advance, ask, toy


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
