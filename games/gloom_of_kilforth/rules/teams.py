"""Rulebook 10: forming and disbanding a Team."""

from tabletop_engine.core import agrees

from ..aliases import Ctx, Position
from ..events import TeamJoined
from ..state import Engagement, Hero, Turn
from . import whereabouts


def members(at: Position) -> list[Hero]:
    """The active hero, and then the rest of their Team."""
    heroes, turn = at.state.heroes, at.state.current(Turn)
    found = [heroes[turn.seat]]
    for seat in turn.team:
        found.append(heroes[seat])
    return found


def invite(ctx: Ctx, hero: Hero, other: Hero, against: str) -> None:
    turn = ctx.state.current(Turn)
    turn.invited += (other.seat,)
    if agrees(ctx, other.seat, "team", against):
        with ctx.event(TeamJoined, other.seat, hero.seat):
            whereabouts.unhide(ctx, other)
            seats = (*turn.team, other.seat)
            turn.team = tuple(h.seat for h in ctx.state.clockwise(hero.seat) if h.seat in seats)
            if engagement := ctx.state.find(Engagement):
                engagement.teamed = True


def disband(ctx: Ctx) -> None:
    turn = ctx.state.current(Turn)
    turn.team = turn.invited = ()
