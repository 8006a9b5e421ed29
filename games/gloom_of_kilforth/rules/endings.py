"""Rulebook 4: how the game ends."""

from collections.abc import Iterable
from typing import Final, NoReturn

from tabletop_engine.core import tied_for_most

from ..aliases import Ctx
from ..queries.table import scores

ENDINGS: Final = {
    "victory": "The last Ancient is defeated. All heroes win, or among rivals its slayer.",
    "out_of_time": "The Night deck runs out in a cooperative or solo game. All heroes lose.",
    "pyrrhic": "The Night deck runs out in a competitive game. The most Victory Points win.",
    "eliminated": "Every hero is eliminated while an Ancient lives. Nobody wins.",
}


def end_game(ctx: Ctx, ending: str, winners: Iterable[int] = ()) -> NoReturn:
    ctx.end(ending, winners, scores(ctx))


def win(ctx: Ctx, slayer: int) -> NoReturn:
    """The last Ancient is defeated."""
    end_game(ctx, "victory", [slayer] if ctx.options.competitive else range(ctx.seats))


def run_out_of_time(ctx: Ctx) -> NoReturn:
    if not ctx.options.competitive:
        end_game(ctx, "out_of_time")
    points, seats = scores(ctx), [hero.seat for hero in ctx.state.clockwise(0)]
    end_game(ctx, "pyrrhic", tied_for_most(seats, lambda seat: points[seat]))
