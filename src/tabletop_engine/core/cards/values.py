"""Reading a value through the modifiers that reach a seat."""

from collections.abc import Container
from operator import itemgetter

from tabletop_engine.core.cards.index import Found
from tabletop_engine.core.flow.context import Context
from tabletop_engine.core.model.conditions import Binding, all_hold
from tabletop_engine.core.model.events import Fired
from tabletop_engine.core.model.modifiers import Modifier, modified
from tabletop_engine.core.model.position import Position


def modifiers_in_force(
    at: Position, seat: int, found: Found[Modifier], values: Container[str], target: str = ""
) -> list[tuple[str, Modifier]]:
    """Those that were `found` and the seat's lasting ones of `values`, if their conditions hold."""
    for lasting in at.state.lasting:
        if lasting.on.actor == seat and lasting.modifier.value in values:
            found = (*found, (lasting.on.source, lasting.modifier))
    in_force = []
    for card, modifier in found:
        conditions = modifier.conditions
        if not conditions or all_hold(conditions, at, Binding(seat, card, target)):
            in_force.append((card, modifier))
    return in_force


def modified_by(base: int, found: Found[Modifier]) -> int:
    """`base` after these modifiers: set, then add, then clamp."""
    return modified(base, map(itemgetter(1), found)) if found else base


def announce_cards(ctx: Context, found: Found[Modifier]) -> None:
    """For a rule that acts on a value: emit `Fired` for each card that changed it."""
    for card, _ in found:
        ctx.emit(Fired, card)
