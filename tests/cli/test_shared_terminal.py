"""Several people at one terminal: secrets and `undo`."""

from random import Random

import pytest

import tabletop_engine as tt
from tabletop_engine.cli.sittings.seats import Seats
from tabletop_engine.cli.sittings.undo import Undo
from tests.cli.terminals import Terminal, posix_only
from tests.toys import NO, YES, ask, toy

WIPE = "\x1b[2J\x1b[1;1H\x1b[3J"
RIVALS = "play darkest_doom --seed 1 -o players=2 --seats human --save g.json"
SET_UP = 4
"""Seat 0 chooses a Guardian, a colour, a stat and a Relic, and then it is seat 1's turn."""


@pytest.fixture(scope="module")
def first_claim():
    """A save in which two Accursed are about to claim Loot in secret."""
    for seed in range(50):
        game = tt.new_game("darklight", seed, players=2, need_or_greed=True)
        bot = game.rules.spec.heuristic()
        while game.decision and game.decision.kind != "need_or_greed":
            game.apply(bot.choose(game.view(game.decision.seat)))
        if game.decision:
            return game
    raise AssertionError("no game had Loot to claim")


@posix_only
def test_a_secret_claim_is_wiped_with_the_scroll_back_as_soon_as_it_is_given(run, first_claim):
    tt.save(first_claim, "g.json")
    claim = str(first_claim.legal_actions()[0])
    with Terminal("play --resume g.json") as terminal:
        for seat in (0, 1):
            terminal.read_until(f"Pass the terminal to seat {seat}")
            terminal.type("")
            assert f"chooses {claim}" not in terminal.read_prompt()
            terminal.type(claim)
            assert terminal.read_until(WIPE) == f"{claim}\r\n{WIPE}"
        after = terminal.read_prompt()
        assert "Everyone learns: need, need" in after and f"chooses {claim}" not in after


@posix_only
def test_a_rivals_view_is_wiped_on_passing_and_on_leaving(run):
    with Terminal(RIVALS) as terminal:
        for _ in range(SET_UP):
            terminal.answer("1")
        assert terminal.read_until("Pass the terminal").endswith(f"{WIPE}Pass the terminal")
        terminal.type("")
        terminal.answer("quit")
        assert WIPE in terminal.read_until("Saved.")


def test_no_claim_is_taken_back(run, first_claim):
    tt.save(first_claim, "g.json")
    output = run("play --resume g.json", "\n1\n\nundo\n2\nundo\n")
    assert output.count("cannot undo past a choice that was made in secret") == 2
    claims = [str(action) for action in first_claim.legal_actions()[:2]]
    assert tt.load("g.json").history[len(first_claim.history) :][:2] == claims


def test_partners_take_back_each_others_open_moves(run):
    run("play darklight --seed 1 --save g.json", "1\n" * 12 + "undo\n" * 12)
    assert tt.load("g.json").decisions == 0


def test_undo_leaves_a_rivals_move(run):
    assert "cannot undo another person's move" in run(RIVALS, "1\n" * SET_UP + "\nundo\n")
    assert tt.load("g.json").decisions == SET_UP


def sitting(rule, names):
    """Plays each decision's first option up to seat 0's last, and gives what `undo` then needs."""
    game = toy(rule, ask, spec={"cooperative": lambda options: False, "seats": lambda options: 3})
    seats = Seats(game, names)
    undo = Undo(seats)
    while game.state.phases != ["step1"]:
        seat = game.decision.seat
        undo.note(game, None if seat in seats.bots else seat)
        game.apply(game.legal_actions()[0])
    return game, undo


def test_undo_goes_back_through_ones_own_moves_and_stops_at_a_rivals():
    def rule(ctx):
        for seat in (0, 1, 0, 0):
            ask(ctx, seat)

    game, undo = sitting(rule, ["human"])
    while undo.refusal(game, 0) is None:
        game = undo.take_back()
    assert game.decisions == 2


@pytest.mark.parametrize("hidden_answer", [False, True])
def test_undo_stops_at_what_a_bot_chose_in_secret_unless_one_plays_alone(hidden_answer):
    def rule(ctx):
        ask(ctx, 0)
        ctx.ask_private(2, "say", lambda: (YES, NO), hidden_answer=hidden_answer)

    for second, allowed in [("human", False), ("random", True)]:
        game, undo = sitting(rule, ["human", second, "random"])
        assert (undo.refusal(game, 0) is None) == allowed


def test_a_move_that_uncovers_a_rivals_card_is_final():
    def rule(ctx):
        ctx.state.hands[1].add("deck", "a")
        ask(ctx, 0)
        ctx.state.hands[1].reveal()

    game, undo = sitting(rule, ["human"])
    assert "uncovered" in undo.refusal(game, 0)


def test_a_mistyped_draw_does_not_list_what_the_hands_lack(run):
    game = tt.new_game("darkest_night", necromancer_player=True, chance="explicit")
    dice = Random(1)
    while not (game.decision.kind == "draw" and game.decision.seen_by == 1 << 4):
        game.apply(dice.choice(game.legal_actions()))
    tt.save(game, "g.json")
    output = run("play --resume g.json --seats human" + ",random" * 4, "nonsense\n")
    assert "That cannot come up. Type a card's name or id, or press Enter.\n" in output
