"""Rulebook, Item Card Reference: using an Item costs no action."""

from functools import partial

from tabletop_engine.core import Offers, Window

from ..aliases import Ctx, Position
from ..queries.items import usable
from .items import use_item


def holds_an_item(at: Position, seat: int) -> bool:
    return bool(at.state.hero.items)


def offers(ctx: Ctx, window: Window) -> Offers:
    """Every Item that the rules allow at this moment."""
    ways = usable(ctx, window.moment).items()
    return {use: partial(use_item, ctx, use, effect) for use, effect in ways}
