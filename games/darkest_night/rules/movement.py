"""Rulebook 4.1: Travel, and what every kind of move sets off."""

from typing import Final

from tabletop_engine.core import PASS, decide, resolve_together

from ..actions import Move
from ..aliases import Ctx
from ..cards import MONASTERY
from ..events import Entered, Travelled
from ..queries.table import neighbours
from ..state import Hero, Turn
from .endings import check_ritual
from .items import collect_lying
from .modifiers import modified_value
from .timing import triggered
from .tracks import raise_track

TRAVEL_SECRECY: Final = 5
"""Travel and Hide raise Secrecy up to this."""


def travel(ctx: Ctx, hero: Hero, to: str) -> None:
    left = hero.location
    with ctx.event(Travelled, hero.seat, to):
        hero.location = to
        raise_track(ctx, hero, "secrecy", up_to=TRAVEL_SECRECY)
    _arrive(ctx, hero, left)
    for _ in range(modified_value(ctx, hero, "travel_steps")):
        if not may_move_on(ctx, hero):
            break


def move(ctx: Ctx, hero: Hero, to: str) -> None:
    left, hero.location = hero.location, to
    _arrive(ctx, hero, left)


def may_move_on(ctx: Ctx, hero: Hero) -> bool:
    choice = decide(
        ctx, hero.seat, "destination", lambda: (PASS, *map(Move, neighbours(ctx, hero)))
    )
    if isinstance(choice, Move):
        move(ctx, hero, choice.to)
    return choice is not PASS


def _arrive(ctx: Ctx, hero: Hero, left: str) -> None:
    with ctx.event(Entered, hero.seat, left, hero.location):
        turn = ctx.state.find(Turn)
        if turn is not None and turn.seat == hero.seat:
            turn.left_monastery = True
        if hero.location == MONASTERY:
            check_ritual(ctx)
        collect_lying(ctx, hero)
        if due := triggered(ctx, hero, "left") + triggered(ctx, hero, "entered"):
            resolve_together(ctx, hero.seat, due)
