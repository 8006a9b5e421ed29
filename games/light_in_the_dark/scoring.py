"""Rulebook, Game End and Score Table."""

from typing import Final, NoReturn

from .cards import Difficulty
from .events import Scored
from .queries import difficulty, rounds_left
from .state import PLAYER, At, Ctx, Record

VICTORY: Final = "victory"
ENDINGS: Final = {
    VICTORY: "The Hero defeats the Boss.",
    "defeated": "The Hero loses the last Health.",
    "out_of_time": "The Time marker leaves the End Quest.",
}


def winning_score(at: At) -> int:
    """The Renown that defeating the Boss now would give."""
    return at.state.renown + at.content.heroes[at.state.hero.sheet].crowns + rounds_left(at)


def rating_of(column: Difficulty, score: int) -> str:
    """The best row that `score` reaches, and failing that the lowest."""
    rows = sorted(column.ratings, key=column.ratings.__getitem__)
    return next((row for row in reversed(rows) if score >= column.ratings[row]), rows[0])


def end_game(ctx: Ctx, ending: str) -> NoReturn:
    """Score this game. A campaign goes on to its next one, and ends as its last one does."""
    state, column, won = ctx.state, difficulty(ctx), ending == VICTORY
    score = winning_score(ctx) if won else 0
    rating = rating_of(column, score) if won else ""
    with ctx.event(Scored, ending, score, rating):
        state.records += (Record(state.hero.sheet, ending, score, column.id, rating),)
    if ctx.options.campaign and len(state.records) < len(ctx.content.ladder):
        ctx.abort("game")
    ctx.end(ending, [PLAYER] if won else [], [sum(record.score for record in state.records)])
