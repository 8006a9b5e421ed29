"""Rulebook 7, 8, 10 and 12: where a hero stands, leaving hiding or a Team, and making Camp."""

from tabletop_engine.core import without_any

from ..aliases import Ctx
from ..events import Camped, Relocated, Unhid
from ..state import Hero
from . import timing


def unhide(ctx: Ctx, hero: Hero) -> None:
    if hero.hidden:
        hero.hidden = False
        ctx.emit(Unhid, hero.seat)


def place(ctx: Ctx, hero: Hero, location: str) -> None:
    """Leaving a location by any means loses what was gathered there."""
    if location != hero.location:
        hero.location, hero.attempts, hero.evaded = location, (), ()
        if ctx.options.players > 1:
            leave_team(ctx, hero)


def relocate(ctx: Ctx, hero: Hero, location: str) -> None:
    with ctx.event(Relocated, hero.seat, location):
        place(ctx, hero, location)


def make_camp(ctx: Ctx, hero: Hero, forced: bool = False) -> None:
    if hero.camped:
        return
    state = ctx.state
    with ctx.event(Camped, hero.seat, forced):
        hero.camped, hero.ap, hero.typed_ap = True, 0, ()
        if hero.attempts:  # those against a Finale last until the Night
            hero.attempts = tuple(a for a in hero.attempts if a.card in ctx.content.finales)
        if not state.marker_taken:
            state.marker_taken, state.first_hero = True, hero.seat
    if not hero.defeated:
        timing.trigger(ctx, hero, "camp")


def leave_team(ctx: Ctx, hero: Hero) -> None:
    turn = ctx.state.turn
    if turn:
        others = without_any(turn.team, hero.seat)
        turn.team = () if hero.seat == turn.seat else others
