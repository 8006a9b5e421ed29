"""`replay --digest` and `--review`, on a game whose chances can be worked out."""

import pytest

import tabletop_engine as tt
from tabletop_engine.bots.review import Review
from tabletop_engine.core import Phase, Planning, Words
from tests.toys import NO, YES, Noted, advance, ask, toy_spec

HERE = "tests.cli.test_review:GAME"


def climb(ctx):
    """The count is the chance to win, in tenths. No costs 2, and a roll of 1 or 6 moves it by 1."""
    state = ctx.state
    state.count -= 2 * (ask(ctx) is NO)
    face = ctx.roll()[0]
    state.count += (face == 6) - (face == 1)
    state.notes.append("turn")
    ctx.emit(Noted, f"face {face}")
    if len(state.notes) == 3:
        ctx.end("done", [0, 1] if ctx.pick(range(10)) < 6 + state.count else [])


GAME = toy_spec(
    Phase("climb", climb, repeats=True),
    name="climb",
    events=[Noted],
    cooperative=lambda options: True,
    evaluate=lambda at: [(6 + at.state.count) / 10] * 2,
    planning=Planning(turn=lambda state: len(state.notes)),
    words=Words(turn=lambda view: f"Day {len(view.state.notes) + 1}"),
)


def climbed():
    game = tt.new_game(GAME, chance="explicit")
    for answer in (YES, 6, NO, 3, YES, 3, 9):
        game.apply(answer)
    return game


def test_a_review_tells_a_mistake_from_luck():
    review = Review(game := climbed(), None, searches=True)
    for now in game.replay():
        review.follow(now)
    (mistake,) = review.mistakes(5)
    assert (mistake.decision, mistake.taken, mistake.better) == (1, "Say no", "Say yes")
    assert mistake.cost == pytest.approx(0.2)
    assert [turn.luck for turn in review.turns] == pytest.approx([0.1, 0, -0.5])


def test_the_digest_has_a_line_for_each_turn_and_the_review_names_the_better_option(run):
    tt.save(climbed(), "g.json")
    lines = run(f"replay g.json --game {HERE} --digest").splitlines()
    assert [line for line in lines if line.startswith("Day")] == [
        "Day 1  70% +10 d6 roll: 6; noted face 6",
        "Day 2  50% -20 d6 roll: 3; noted face 3",
        "Day 3   0% -50 d6 roll: 3; noted face 3; the game ends: done",
    ]
    mistakes, _, luck = run(f"replay g.json --game {HERE} --review").partition("down to luck")
    assert " -20  Day 2" in mistakes and "Better: Say yes" in mistakes
    assert " -50  Day 3" in luck and "Day 2" not in luck


def test_a_seats_chances_do_not_depend_on_what_it_cannot_see():
    def chance(game, seat):
        review = Review(game, seat, searches=False)
        review.follow(game)
        return review.turns[0].before

    game = advance(tt.new_game("darkest_doom", 1, face_up_decks=False), 120)
    assert chance(game, 0) == chance(game.view(0).sample(5), 0)
