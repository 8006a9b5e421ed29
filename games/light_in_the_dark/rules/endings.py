"""Rulebook, Game End."""

from typing import Final, NoReturn

from ..aliases import Ctx
from ..events import Scored
from ..queries.scoring import rating_of
from ..queries.table import difficulty, winning_score
from ..state import PLAYER, Record

VICTORY: Final = "victory"
ENDINGS: Final = {
    VICTORY: "The Hero defeats the Boss.",
    "defeated": "The Hero loses the last Health.",
    "out_of_time": "The Time marker leaves the End Quest.",
}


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
