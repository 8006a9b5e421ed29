"""Rulebook, Using the Cursed Heart, and Settlements: what may be done without costing a turn."""

from collections.abc import Callable
from functools import partial

from tabletop_engine.core import Action, Offers, Window

from ..actions import Exchange
from ..aliases import Ctx, Position
from .accursed.heart import heart_uses, use_heart
from .accursed.trading import can_exchange, exchange_souls
from .moments import EXCHANGE


def kind_at(moment: str) -> str:
    return moment if moment in ("dm_intervene", EXCHANGE) else "heart"


def has_the_means(at: Position, seat: int) -> bool:
    """Whether the seat leads a party whose Heart has a Use left, or is inside a Settlement."""
    state = at.state
    return (seat == state.leader and state.dungeon.heart > 0) or seat in state.campaign.inside


def offers(ctx: Ctx, window: Window) -> Offers:
    """The Group Leader may use the Heart during a Quest. In a Settlement, Souls may be sold."""
    state, seat = ctx.state, window.seat
    legal: dict[Action, Callable[[], None]] = {}
    if seat == state.leader and state.place == "quest" and not state.dungeon.outcome:
        for use in heart_uses(ctx):
            legal[use] = partial(use_heart, ctx, use)
    if can_exchange(ctx, seat):
        legal[Exchange()] = partial(exchange_souls, ctx, state.party[seat])
    return legal
