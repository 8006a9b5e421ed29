"""Rulebook, Trap."""

from collections.abc import Sequence
from typing import NamedTuple

from tabletop_engine.core import card_of, offer, pick_one, without

from ..actions import Play
from ..aliases import Ctx, Position
from ..cards import Trigger
from ..events import TrapSprung
from ..queries.guardians import claimable
from ..queries.supplies import playable
from ..state import Creature, Figure, Guardian
from .achievements import newly_met, pause_for, record_deed
from .crimsonfate import ambush
from .supplies import play
from .tracks import change_track


def set_trap(ctx: Ctx, guardian: Guardian) -> None:
    guardian.traps += (pick_one(ctx, guardian.seat, "trap_zone", ctx.content.trap_zones),)
    change_track(ctx, guardian, "coins", -1)
    record_deed(ctx, guardian, "trap_set")


def whereabouts(figure: Figure) -> tuple[str, int]:
    """Its Zone and its deaths, to tell later whether it was moved or reborn, even on the spot."""
    return figure.zone, figure.deaths if isinstance(figure, Guardian) else 0


class Occasion(NamedTuple):
    """What a figure has done at the Trap token in `zone`."""

    victim: str
    trigger: Trigger
    zone: str


def spring_traps(ctx: Ctx, victim: Figure, came_from: str) -> None:
    """The Traps in the Zone just entered, in their owners' Play Order, and then those nearby."""
    state, zone, arrived = ctx.state, victim.zone, whereabouts(victim)
    for seat in state.play_order:
        owner = state.guardians[seat]
        while zone in owner.traps and owner is not victim:
            _spring_trap(ctx, owner, victim, zone)
            if whereabouts(victim) != arrived:
                return
    if ctx.content.other_triggers:
        _offer_to_spring(ctx, victim, "leaves", (came_from,))
        if whereabouts(victim) == arrived:
            _offer_to_spring(ctx, victim, "comes_beside", ctx.content.board.neighbours(zone))


def end_turn_on_traps(ctx: Ctx, guardian: Guardian) -> None:
    _offer_to_spring(ctx, guardian, "ends_turn", (guardian.zone,))


def _offer_to_spring(ctx: Ctx, victim: Figure, trigger: Trigger, zones: Sequence[str]) -> None:
    """Only a card that says so has a token spring in this way."""
    if trigger not in ctx.content.other_triggers:
        return
    stood = whereabouts(victim)
    for owner in ctx.state.players:
        for zone in owner.traps:
            if zone in zones and owner is not victim and whereabouts(victim) == stood:
                pause_for(ctx, owner)
                if zone in owner.traps:
                    occasion = Occasion(victim.name, trigger, zone)
                    offer(ctx, owner.seat, "trap", about=victim.name, facts=occasion)


def trap_cards(at: Position, owner: Guardian, occasion: Occasion) -> list[Play]:
    held, traps = playable(at, owner, "trap", occasion.victim), at.content.traps
    return [each for each in held if traps[card_of(each.card)].trigger == occasion.trigger]


def play_trap(ctx: Ctx, owner: Guardian, card: str, occasion: Occasion) -> None:
    """A card with a trigger of its own is shown first. If the check is passed, it is kept."""
    if occasion.trigger == "enters":
        play(ctx, owner, card, occasion.victim)
    elif victim := ctx.state.figure(occasion.victim):
        owner.hand.show(card)
        with ctx.event(TrapSprung, victim.name, owner.name, occasion.zone):
            if _is_caught(ctx, victim) and Play(card) in trap_cards(ctx, owner, occasion):
                play(ctx, owner, card, victim.name)
            _return_token(owner, occasion.zone)


def _is_caught(ctx: Ctx, victim: Figure) -> bool:
    return isinstance(victim, Creature) or victim.role == "bot" or bool(ambush(ctx, victim, "trap"))


def _return_token(owner: Guardian, zone: str) -> None:
    if zone in owner.traps:  # unless it was taken back or disarmed meanwhile
        owner.traps = without(owner.traps, zone)


def _spring_trap(ctx: Ctx, owner: Guardian, victim: Figure, zone: str) -> None:
    met_before = claimable(ctx, owner)
    with ctx.event(TrapSprung, victim.name, owner.name, zone):
        if _is_caught(ctx, victim):
            pause_for(ctx, owner)
            offer(
                ctx,
                owner.seat,
                "trap",
                about=victim.name,
                facts=Occasion(victim.name, "enters", zone),
            )
        _return_token(owner, zone)
    pause_for(ctx, owner, newly_met(ctx, owner, met_before))
