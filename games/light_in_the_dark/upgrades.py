"""How saves that were made under earlier rules are carried over."""

from typing import Final

from tabletop_engine.core import Table, Upgrades

from .actions import Copy
from .state import State

_KINDS_IN_FORMAT_1: Final = {
    "hero", "quest", "move", "contact", "jump", "landing", "discard", "lose_stat", "side",
    "opponent", "before_roll", "after_roll", "push", "reward", "mover", "route",
}  # fmt: skip


def _most_worn_copy(table: Table[State]) -> Copy:
    """Of three Items at most, only one can be held twice."""
    items = table.state.hero.items
    cards = [held.card for held in items]
    return Copy(min(held.uses for held in items if cards.count(held.card) > 1))


UPGRADES: Final = Upgrades(
    asked_in_format_1=lambda decision, table: decision.kind in _KINDS_IN_FORMAT_1,
    taken_for_granted={"copy": _most_worn_copy},
)
