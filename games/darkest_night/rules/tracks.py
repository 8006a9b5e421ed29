"""Rulebook 5.0: gaining, losing and spending Grace and Secrecy."""

from functools import partial
from typing import Final, Literal, TypeAlias

from tabletop_engine.core import PASS, Action, Fired, decide

from ..actions import Loss, Use
from ..aliases import Ctx, Position
from ..cards import Moment, Track, Value
from ..events import Gained, Lost
from ..queries.reach import hinders, lender, modifiers_on
from ..queries.table import default_grace, default_secrecy
from ..state import Hero
from .abilities import consents
from .modifiers import announce_modifiers, modified_value
from .out_of_turn import until_death
from .timing import open_windows, open_windows_for_others

_WAYS_OUT: dict[Track, Value] = {"grace": "waive_grace", "secrecy": "waive_secrecy"}

HAND_OVER: Final = "hand-over"
"""The facts of a window while a relic's receiver loses Secrecy. It cannot go on until then."""

Ceiling: TypeAlias = int | Literal["default"] | None


def ceiling(at: Position, hero: Hero, track: Track, up_to: Ceiling) -> int | None:
    if up_to != "default":
        return up_to
    return default_grace(at, hero) if track == "grace" else default_secrecy(at, hero)


def has_room(at: Position, hero: Hero, track: Track, up_to: Ceiling) -> bool:
    most = ceiling(at, hero, track, up_to)
    return most is None or getattr(hero, track) < most


def gain(ctx: Ctx, hero: Hero, track: Track, amount: int = 1, up_to: Ceiling = None) -> None:
    limited = track == "grace" and up_to is not None
    open_windows(ctx, hero, "limited_grace_gain" if limited else f"{track}_gain")
    if track == "grace":
        if hinders(ctx, hero, "no_grace_gain") and has_room(ctx, hero, track, up_to):
            open_windows(ctx, hero, "blight")
        if modified_value(ctx, hero, "no_grace_gain") > 0:
            return
        if up_to == "default":
            announce_modifiers(ctx, hero, "default_grace")
    raise_track(ctx, hero, track, amount, up_to)


def raise_track(ctx: Ctx, hero: Hero, track: Track, amount: int = 1, up_to: Ceiling = None) -> None:
    """A gain that nothing can come before, or stop."""
    most, now = ceiling(ctx, hero, track, up_to), getattr(hero, track)
    with ctx.event(Gained, hero.seat, track, amount, most, now):
        setattr(hero, track, now + amount if most is None else max(now, min(most, now + amount)))


def lose(ctx: Ctx, hero: Hero, track: Track, amount: int = 1, *, exposure: bool = False) -> None:
    """A loss stops at 0."""
    if amount:
        loss = Loss(track, amount, False, exposure)
        _suffer(ctx, hero, loss, loss)


def lose_secrecy_for_relic(ctx: Ctx, receiver: Hero) -> None:
    """Rulebook 7.2."""
    until_death(ctx, receiver.seat, partial(_suffer, ctx, receiver, Loss("secrecy", 1), HAND_OVER))


def _suffer(ctx: Ctx, hero: Hero, loss: Loss, facts: object) -> None:
    if not getattr(hero, loss.track):
        open_windows(ctx, hero, "nothing_to_lose", facts)
    if getattr(hero, loss.track):
        moment = "nearby_grace_loss" if loss.track == "grace" else "nearby"
        open_windows_for_others(ctx, hero, moment, facts)
        settle(ctx, hero, loss, facts=facts)


def spend(ctx: Ctx, hero: Hero, track: Track, amount: int = 1) -> bool:
    """A payment is made in full or not at all."""
    return settle(ctx, hero, Loss(track, amount, True))


def can_spend(at: Position, hero: Hero, track: Track, amount: int = 1) -> bool:
    return getattr(hero, track) >= amount or bool(ways_out(at, hero, Loss(track, amount, True)))


def ways_out(at: Position, hero: Hero, loss: Loss) -> dict[Action, str]:
    """The cards that could waive `loss`, or have it paid in another way."""
    ways: dict[Action, str] = {}
    for card, modifier in modifiers_on(at, hero, _WAYS_OUT[loss.track]):
        match modifier.value:
            case "intercession":
                priest = lender(at, hero, card)
                possible = priest is not hero and priest.grace >= _due(hero, loss)
            case "grace_for_secrecy":
                possible = can_spend(at, hero, "grace")
            case value:
                possible = loss.exposure or value != "waive_exposure"
        if possible:
            ways[Use(card)] = modifier.value
    return ways


def _due(hero: Hero, loss: Loss) -> int:
    return loss.amount if loss.spent else min(loss.amount, getattr(hero, loss.track))


def settle(
    ctx: Ctx,
    hero: Hero,
    loss: Loss,
    kind: str = "loss",
    accept: Action = PASS,
    decline: Action | None = None,
    facts: object = None,
) -> bool:
    """Take a loss or make a payment, or find a way out of it. `False` if it goes unpaid."""
    moment: Moment = "grace_loss" if loss.track == "grace" else "secrecy_loss"
    is_cost = loss.spent and not decline  # and so a part of the move that the hero has chosen
    refused: list[Action] = []
    options = partial(_ways_to_settle, ctx, hero, loss, accept, decline, refused)
    while True:
        if is_cost and len(ways := options()) == 1:
            choice = ways[0]
        else:
            when = "" if is_cost else moment
            choice = decide(ctx, hero.seat, kind, options, loss, moment=when, facts=facts or loss)
        if choice is decline:
            return False
        if not isinstance(choice, Use):
            break
        if _take_way_out(ctx, hero, loss, choice):
            return True
        refused.append(choice)
    now = getattr(hero, loss.track)
    if loss.spent and now < loss.amount:
        return False
    with ctx.event(Lost, hero.seat, loss.track, loss.amount, loss.spent, now):
        setattr(hero, loss.track, max(0, now - loss.amount))
    return True


def _ways_to_settle(
    at: Position,
    hero: Hero,
    loss: Loss,
    accept: Action,
    decline: Action | None,
    refused: list[Action],
) -> list[Action]:
    ways = [accept] if not loss.spent or getattr(hero, loss.track) >= loss.amount else []
    for way in ways_out(at, hero, loss):
        if way not in refused:
            ways.append(way)
    return [*ways, decline] if decline else ways


def _take_way_out(ctx: Ctx, hero: Hero, loss: Loss, way: Use) -> bool:
    paid = True
    match ways_out(ctx, hero, loss)[way]:
        case "grace_for_secrecy":
            paid = spend(ctx, hero, "grace")
        case "intercession":
            priest = lender(ctx, hero, way.card)
            pay = partial(spend, ctx, priest, "grace", _due(hero, loss))
            paid = consents(ctx, priest, hero, way) and bool(until_death(ctx, priest.seat, pay))
    if paid:
        ctx.emit(Fired, way.card)
    return paid
