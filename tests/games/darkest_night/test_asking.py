"""What is legal for free is kept apart from when it is worth a question."""

import random

import pytest
from attrs import evolve

import tabletop_engine as tt
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import scenario

from .table import hero


def with_free_moves(**changes):
    return evolve(dn.GAME, free_moves=evolve(dn.GAME.free_moves, **changes))


def test_a_trade_is_a_question_of_its_own_only_with_the_narrowing_off():
    table = [hero(items=["key"]), hero("rogue", seat=1), dn.give_turn]
    assert scenario(dn.GAME, table, "start", through="start").decision.kind == "halt"
    asked = scenario(with_free_moves(narrowing=None), table, "start", through="start").decision
    assert (asked.seat, asked.kind, asked.about) == (0, "window", "any_turn_start")
    assert asked.options == (tt.PASS, dn.Give("key", "rogue"))


def questions(spec, seed):
    game, rng, bot, asked = tt.new_game(spec, seed), random.Random(seed), dn.HeuristicBot(), []
    while not game.is_over and len(asked) < 500:
        decision = game.decision
        asked.append((decision.seat, decision.kind, decision.about, decision.options))
        whim = rng.random() < 0.4
        game.apply(rng.choice(decision.options) if whim else bot.choose(game.view(decision.seat)))
    return asked


@pytest.mark.parametrize("changes", [{}, {"narrowing": None}], ids=["narrowed", "wide"])
def test_the_quick_tests_hide_no_free_move(changes):
    quick, slow = with_free_moves(**changes), with_free_moves(**changes, could_ride_along=None)
    if narrowing := slow.free_moves.narrowing:
        narrowing = evolve(narrowing, may_ask_anyone=lambda *_: True, may_ask=lambda *_: True)
        slow = with_free_moves(could_ride_along=None, narrowing=narrowing)
    for seed in range(4):
        assert questions(slow, seed) == questions(quick, seed)
