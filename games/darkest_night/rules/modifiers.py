"""Rulebook 6.0 and 10.0: acting on a value that powers and blights change.

`total` only reads a value. These also tell the log which cards changed it.
"""

from tabletop_engine.core import Found, Modifier, announce_cards, modified_by

from ..aliases import Ctx
from ..cards import Value
from ..queries.reach import modifiers_on
from ..state import Hero


def apply_modifiers(ctx: Ctx, base: int, found: Found[Modifier]) -> int:
    if not found:
        return base
    announce_cards(ctx, found)
    return modified_by(base, found)


def modified_value(ctx: Ctx, hero: Hero, value: Value, base: int = 0) -> int:
    """`value` for `hero`, for a rule that acts on it."""
    found = modifiers_on(ctx, hero, value)
    return apply_modifiers(ctx, base, found) if found else base


def announce_modifiers(ctx: Ctx, hero: Hero, value: Value, location: str = "") -> None:
    """For a rule that has read `value` through a query."""
    if ctx.is_logged:
        announce_cards(ctx, modifiers_on(ctx, hero, value, location))
