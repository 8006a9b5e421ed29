"""Rulebook, Trap."""

from tabletop_engine.core import offer, pick_one, without

from ..aliases import Ctx
from ..events import TrapSprung
from ..queries.guardians import claimable
from ..state import Creature, Figure, Guardian
from .achievements import newly_met, pause_for, record_deed
from .crimsonfate import ambush
from .tracks import change_track


def set_trap(ctx: Ctx, guardian: Guardian) -> None:
    guardian.traps += (pick_one(ctx, guardian.seat, "trap_zone", ctx.content.trap_zones),)
    change_track(ctx, guardian, "coins", -1)
    record_deed(ctx, guardian, "trap_set")


def whereabouts(figure: Figure) -> tuple[str, int]:
    """Its Zone and its deaths, to tell later whether it was moved or reborn, even on the spot."""
    return figure.zone, figure.deaths if isinstance(figure, Guardian) else 0


def spring_traps(ctx: Ctx, victim: Figure) -> None:
    """The Traps in the Zone just entered, in their owners' Play Order."""
    state, zone = ctx.state, victim.zone
    for seat in state.play_order:
        owner = state.guardians[seat]
        while zone in owner.traps and owner is not victim:
            arrived = whereabouts(victim)
            _spring_trap(ctx, owner, victim, zone)
            if whereabouts(victim) != arrived:
                return


def _spring_trap(ctx: Ctx, owner: Guardian, victim: Figure, zone: str) -> None:
    met_before = claimable(ctx, owner)
    with ctx.event(TrapSprung, victim.name, owner.name, zone):
        if isinstance(victim, Creature) or victim.role == "bot" or ambush(ctx, victim, "trap"):
            pause_for(ctx, owner)
            offer(ctx, owner.seat, "trap", about=victim.name, facts=victim.name)
        if zone in owner.traps:
            owner.traps = without(owner.traps, zone)
    pause_for(ctx, owner, newly_met(ctx, owner, met_before))
