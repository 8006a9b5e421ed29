"""Rules as values: stacked effects, and the slots of a card's abilities."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from attrs import frozen

from tabletop_engine.core.base.records import Reused, Tagged

Successors: TypeAlias = "Sequence[Effect] | None"


@frozen
class Effect(Tagged):
    """A short piece of rule code that can wait on the effect stack. Subclass it with `@frozen`."""

    def resolve(self, ctx: Any) -> Successors:
        """Do it. The effects returned resolve next, in order: the only way to schedule."""
        raise NotImplementedError


@frozen
class Binding(metaclass=Reused):
    """Who and what a line of a card refers to."""

    actor: int
    """The seat for which it resolves."""
    source: str = ""
    """The id of the card, or of one copy of it."""
    target: str = ""


@frozen
class Outcome(Tagged):
    """Something that a card does. Each game has its own vocabulary of subclasses."""

    def possible(self, position: Any, on: Binding) -> bool:
        """Whether it could do anything now. An ability that can do nothing is not offered."""
        return True

    def apply(self, ctx: Any, on: Binding) -> Successors:
        raise NotImplementedError


@frozen
class Condition(Tagged):
    """Something that a card requires."""

    def holds(self, position: Any, on: Binding) -> bool:
        raise NotImplementedError


@frozen
class Cost(Tagged):
    """Something that a card asks for in return."""

    def payable(self, position: Any, on: Binding) -> bool:
        raise NotImplementedError

    def pay(self, ctx: Any, on: Binding) -> bool:
        """Pay it. `False` means that it needed another seat's consent, which was refused."""
        raise NotImplementedError


@frozen
class InOrder(Effect):
    """A card's remaining outcomes. Whatever one schedules is finished before the next begins."""

    outcomes: tuple[Outcome, ...]
    on: Binding

    def resolve(self, ctx: Any) -> Successors:
        if not self.outcomes:
            return None
        scheduled = self.outcomes[0].apply(ctx, self.on) or ()
        rest = self.outcomes[1:]
        return (*scheduled, InOrder(rest, self.on)) if rest else scheduled


def all_hold(conditions: Iterable[Condition], position: Any, on: Binding) -> bool:
    for condition in conditions:  # noqa: SIM110 (a generator costs more than the checks)
        if not condition.holds(position, on):
            return False
    return True


def all_payable(costs: Iterable[Cost], position: Any, on: Binding) -> bool:
    for cost in costs:  # noqa: SIM110
        if not cost.payable(position, on):
            return False
    return True


def any_possible(outcomes: Iterable[Outcome], position: Any, on: Binding) -> bool:
    for outcome in outcomes:  # noqa: SIM110
        if outcome.possible(position, on):
            return True
    return False


def apply_outcomes(ctx: Any, outcomes: Iterable[Outcome], on: Binding) -> None:
    """Resolve `outcomes` now, in order, along with whatever they schedule."""
    for outcome in outcomes:
        if scheduled := outcome.apply(ctx, on):
            ctx.run(scheduled)
