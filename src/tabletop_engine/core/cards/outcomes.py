"""What a card does, and what it asks for in return."""

from collections.abc import Iterable
from typing import Any, Generic

from attrs import frozen
from typing_extensions import TypeVar

from tabletop_engine.core.base.records import Tagged
from tabletop_engine.core.flow.context import Context, Effect, Successors
from tabletop_engine.core.model.conditions import Binding
from tabletop_engine.core.model.position import C, O, Position, S

T = TypeVar("T", default=Any)


@frozen
class Outcome(Tagged, Generic[S, C, O]):
    """Something that a card does. Each game has its own vocabulary of subclasses."""

    def possible(self, position: Position[S, C, O], on: Binding, /) -> bool:
        """Whether it could do anything now. An ability that can do nothing is not offered."""
        return True

    def apply(self, ctx: Context[S, C, O], on: Binding) -> Successors:
        raise self._missing("apply")


@frozen
class Targeted(Outcome[S, C, O], Generic[T, S, C, O]):
    """An outcome that acts on each of its targets, such as heroes, to whom it matters."""

    def targets(self, position: Position[S, C, O], on: Binding, /) -> Iterable[T]:
        raise self._missing("targets")

    def matters(self, position: Position[S, C, O], target: T, on: Binding, /) -> bool:
        """Whether it would change anything for this target."""
        return True

    def act(self, ctx: Context[S, C, O], target: T, on: Binding, /) -> Successors:
        raise self._missing("act")

    def possible(self, position: Position[S, C, O], on: Binding, /) -> bool:
        for target in self.targets(position, on):
            if self.matters(position, target, on):
                return True
        return False

    def apply(self, ctx: Context[S, C, O], on: Binding) -> Successors:
        successors: list[Effect] = []
        for target in self.targets(ctx, on):
            if self.matters(ctx, target, on):
                successors += self.act(ctx, target, on) or ()
        return successors


@frozen
class Cost(Tagged, Generic[S, C, O]):
    """Something that a card asks for in return."""

    def payable(self, position: Position[S, C, O], on: Binding, /) -> bool:
        raise self._missing("payable")

    def pay(self, ctx: Context[S, C, O], on: Binding, /) -> bool | None:
        """Pay it. Return `False` if it needed another seat's consent, and that was refused."""
        raise self._missing("pay")


@frozen
class InOrder(Effect):
    """A card's remaining outcomes. Whatever one schedules is finished before the next begins."""

    outcomes: tuple[Outcome, ...]
    on: Binding

    def resolve(self, ctx: Context) -> Successors:
        if not self.outcomes:
            return None
        scheduled = self.outcomes[0].apply(ctx, self.on) or ()
        rest = self.outcomes[1:]
        return (*scheduled, InOrder(rest, self.on)) if rest else scheduled


def all_payable(costs: Iterable[Cost], position: Position, on: Binding) -> bool:
    for cost in costs:
        if not cost.payable(position, on):
            return False
    return True


def any_possible(outcomes: Iterable[Outcome], position: Position, on: Binding) -> bool:
    for outcome in outcomes:
        if outcome.possible(position, on):
            return True
    return False


def apply_outcomes(ctx: Context, outcomes: Iterable[Outcome], on: Binding) -> None:
    """Resolve `outcomes` now, in order, along with whatever they schedule."""
    for outcome in outcomes:
        if scheduled := outcome.apply(ctx, on):
            ctx.run(scheduled)
