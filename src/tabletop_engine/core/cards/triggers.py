"""Running the abilities that a moment sets off."""

from typing import TypeVar

from tabletop_engine.core.cards.abilities import Ability
from tabletop_engine.core.cards.index import Found
from tabletop_engine.core.flow.context import Context
from tabletop_engine.core.flow.ordering import next_due
from tabletop_engine.core.model.actions import Pick
from tabletop_engine.core.model.conditions import Binding
from tabletop_engine.core.model.position import Position

B = TypeVar("B", bound=Ability)


def usable_abilities(
    at: Position, seat: int, found: Found[B], target: str = ""
) -> list[tuple[str, B]]:
    """Those that were `found` whose conditions, limit and costs allow them, and would matter."""
    usable = []
    for card, ability in found:
        if ability.usable(at, Binding(seat, card, target)):
            usable.append((card, ability))
    return usable


def run_triggers(ctx: Context, seat: int, found: Found[Ability], target: str = "") -> None:
    """Use each of the abilities that were `found` once, if it is usable when its turn comes."""
    waiting = list(found)
    while due := usable_abilities(ctx, seat, waiting, target):
        if following := next_due(ctx, seat, due, lambda each: Pick(each[0])):
            waiting.remove(following)
            following[1].use(ctx, Binding(seat, following[0], target))
