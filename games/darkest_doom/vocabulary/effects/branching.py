"""Outcomes that choose between others."""

from attrs import frozen

from tabletop_engine.core import (
    Binding,
    Condition,
    Outcome,
    all_hold,
    any_possible,
    apply_outcomes,
    describe,
    listed,
    pick_one,
)

from ...actions import Fork
from ...aliases import Ctx, Position
from ...cards import in_order, is_aimed
from .base import CardOutcome


@frozen(kw_only=True)
class Either(CardOutcome):
    """The player chooses, unless only one would do anything. For three, put one inside another."""

    first: tuple[Outcome, ...]
    second: tuple[Outcome, ...]

    @property
    def text(self) -> str:
        return f"either {in_order(self.first)}, or {in_order(self.second)}"

    @property
    def branches(self) -> tuple[Outcome, ...]:
        return self.first + self.second

    @property
    def ignores_target(self) -> bool:
        return not any(map(is_aimed, self.branches))

    def possible(self, at: Position, on: Binding) -> bool:
        return any_possible(self.branches, at, on)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        both = {"first": self.first, "second": self.second}
        if ways := [way for way, do in both.items() if any_possible(do, ctx, on)]:
            way = pick_one(ctx, on.actor, "either", ways, Fork(on.source, self.first, self.second))
            apply_outcomes(ctx, both[way], on)


@frozen(kw_only=True)
class Provided(CardOutcome):
    """For a part of a card that has a requirement of its own."""

    conditions: tuple[Condition, ...]
    do: tuple[Outcome, ...]
    otherwise: tuple[Outcome, ...] = ()

    @property
    def text(self) -> str:
        otherwise = f", and if not, {in_order(self.otherwise)}" * bool(self.otherwise)
        return f"{in_order(self.do)} if {listed(map(describe, self.conditions))}{otherwise}"

    @property
    def branches(self) -> tuple[Outcome | Condition, ...]:
        return (*self.conditions, *self.do, *self.otherwise)

    @property
    def ignores_target(self) -> bool:
        return not any(map(is_aimed, self.do + self.otherwise))

    def due(self, at: Position, on: Binding) -> tuple[Outcome, ...]:
        return self.do if all_hold(self.conditions, at, on) else self.otherwise

    def possible(self, at: Position, on: Binding) -> bool:
        return any_possible(self.due(at, on), at, on)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        apply_outcomes(ctx, self.due(ctx, on), on)
