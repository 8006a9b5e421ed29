"""Whom a line of a card is about, and what it requires."""

from collections.abc import Iterable
from typing import Generic

from attrs import frozen

from tabletop_engine.core.base.records import Reused, Tagged
from tabletop_engine.core.model.position import C, O, Position, S


@frozen
class Binding(metaclass=Reused):
    """Who and what a line of a card refers to."""

    actor: int
    """The seat for which it resolves."""
    source: str = ""
    """The id of the card, or of one copy of it."""
    target: str = ""


@frozen
class Condition(Tagged, Generic[S, C, O]):
    """Something that a card requires. Each game has its own vocabulary of subclasses."""

    def holds(self, position: Position[S, C, O], on: Binding) -> bool:
        raise self._missing("holds")


def all_hold(conditions: Iterable[Condition], position: Position, on: Binding) -> bool:
    for condition in conditions:
        if not condition.holds(position, on):
            return False
    return True
