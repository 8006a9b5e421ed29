"""Running the abilities that a moment sets off."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final, TypeVar

from tabletop_engine.core.cards.abilities import Ability
from tabletop_engine.core.cards.index import Found
from tabletop_engine.core.flow.context import Context
from tabletop_engine.core.flow.free_moves import Offers
from tabletop_engine.core.flow.windows import decide
from tabletop_engine.core.model.actions import Action, Pick
from tabletop_engine.core.model.conditions import Binding
from tabletop_engine.core.model.position import Position

B = TypeVar("B", bound=Ability)
ORDER: Final = "order"
"""The kind of decision at which a seat says which effect comes next."""


def usable_abilities(
    at: Position, seat: int, found: Found[B], target: str = ""
) -> list[tuple[str, B]]:
    """Those that were `found` whose conditions, limit and costs allow them, and would matter."""
    return [each for each in found if each[1].usable(at, Binding(seat, each[0], target))]


def resolve_due(
    ctx: Context, seat: int, due: Callable[[], Offers], *, moment: str = "", facts: Any = None
) -> None:
    """Resolve what is `due` until nothing is. Where there are several, `seat` says which is next.

    Free moves at this `moment` may come between them. One that is resolved must leave `due`.
    """
    waiting = due()
    listed: Offers | None = waiting

    def names() -> list[Action]:
        nonlocal waiting, listed
        waiting, listed = due() if listed is None else listed, None  # a free move may change it
        return list(waiting)

    while listed:
        choice = decide(ctx, seat, ORDER, names, moment=moment, facts=facts)
        if choice in waiting:
            waiting[choice]()
        listed = due()


def run_triggers(ctx: Context, seat: int, found: Found[Ability], target: str = "") -> None:
    """Use each of the abilities that were `found` once, if it is usable when its turn comes."""
    waiting = list(found)

    def use(card: str, ability: Ability) -> None:
        waiting.remove((card, ability))
        ability.use(ctx, Binding(seat, card, target))

    def due() -> Offers:
        first: dict[Action, Callable[[], None]] = {}
        for card, ability in usable_abilities(ctx, seat, waiting, target):
            first.setdefault(Pick(card), partial(use, card, ability))
        return first

    resolve_due(ctx, seat, due)
