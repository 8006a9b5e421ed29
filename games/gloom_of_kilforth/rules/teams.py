"""Rulebook 10: forming, leaving and disbanding a Team."""

from tabletop_engine.core import Action, agrees, without_any

from ..actions import Team
from ..aliases import Ctx, Position
from ..events import TeamJoined
from ..queries.table import companions
from ..state import COMPLETE, Hero, Roll, Turn
from . import whereabouts


def members(at: Position) -> list[Hero]:
    """The active hero, and then the rest of their Team."""
    heroes, turn = at.state.heroes, at.state.current(Turn)
    found = [heroes[turn.seat]]
    for seat in turn.team:
        found.append(heroes[seat])
    return found


def may_form(moment: str, roll: Roll | None) -> bool:
    if roll is None:
        return moment in ("engagement", "round_start")
    return moment == "before_roll" and roll.purpose in ("confront", "finale")


def invitations(at: Position, hero: Hero, against: str) -> list[Action]:
    turn = at.state.current(Turn)
    return [
        Team(other.seat)
        for other in companions(at, hero)
        if other.seat not in turn.team + turn.invited
        and (against not in at.content.ancients or other.chapter == COMPLETE)
    ]


def invite(ctx: Ctx, hero: Hero, other: Hero, against: str) -> None:
    turn = ctx.state.current(Turn)
    turn.invited += (other.seat,)
    if agrees(ctx, other.seat, "team", against):
        with ctx.event(TeamJoined, other.seat, hero.seat):
            whereabouts.unhide(ctx, other)
            seats = (*turn.team, other.seat)
            turn.team = tuple([h.seat for h in ctx.state.clockwise(hero.seat) if h.seat in seats])


def disband(ctx: Ctx) -> None:
    turn = ctx.state.current(Turn)
    turn.team = turn.invited = ()


def leave(ctx: Ctx, hero: Hero) -> None:
    turn = ctx.state.turn
    if turn and turn.team:
        others = without_any(turn.team, hero.seat)
        turn.team = () if hero.seat == turn.seat else others
