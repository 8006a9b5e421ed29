"""Rulebook, Item Card Reference: using an Item costs no action."""

from functools import partial

from tabletop_engine.core import Offers, Window

from ..aliases import Ctx
from ..queries.items import usable
from .items import use_item


def offers(ctx: Ctx, window: Window) -> Offers:
    """Every Item that the rules allow at this moment."""
    if not ctx.state.hero.items:
        return {}
    return {use: partial(use_item, ctx, use) for use in usable(ctx, window.moment)}
