"""Outcomes that change Filaments, Pools and Trap tokens."""

from typing import Literal

from attrs import frozen

from tabletop_engine.core import (
    Binding,
    Positive,
    counted,
    pick_one,
    tied_for_least,
    tied_for_most,
    without,
    without_any,
)

from ...aliases import Ctx, Position
from ...cards import ANY_BUILDING
from ...queries.seats import actor
from ...queries.zones import contaminated
from ...rules.achievements import record_deed
from ...rules.darkness.filaments import add_filaments, remove_filaments
from .base import CardOutcome


@frozen
class Cleanse(CardOutcome):
    """From the target building, or with no such target from any."""

    amount: Positive = 1

    @property
    def text(self) -> str:
        return f"remove {counted(self.amount, 'Dark Filament')} from {ANY_BUILDING}"

    def _buildings(self, at: Position, on: Binding) -> list[str]:
        filaments = at.state.filaments
        among = [on.target] if on.target in filaments else filaments
        return [building for building in among if filaments[building]]

    def possible(self, at: Position, on: Binding) -> bool:
        return bool(self._buildings(at, on))

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if buildings := self._buildings(ctx, on):
            building = pick_one(ctx, on.actor, "target", buildings, on.source)
            for _ in range(remove_filaments(ctx, building, self.amount)):
                record_deed(ctx, actor(ctx, on), "filament_removed")


@frozen
class Corrupt(CardOutcome):
    says = "add a Dark Filament to the uncontaminated building that has the {among}"
    among: Literal["fewest", "most"]

    def apply(self, ctx: Ctx, on: Binding) -> None:
        filaments = ctx.state.filaments
        standing = [building for building in filaments if not contaminated(ctx, building)]
        tied_for = tied_for_least if self.among == "fewest" else tied_for_most
        tied = tied_for(standing, filaments.__getitem__)
        add_filaments(ctx, pick_one(ctx, on.actor, "target", tied, on.source))


@frozen
class DrainPool(CardOutcome):
    says = "remove the target Dark Pool"
    aimed_at = ("pool",)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if on.target in ctx.state.pools:
            ctx.state.pools = without(ctx.state.pools, on.target)
            record_deed(ctx, actor(ctx, on), "pool_removed")


@frozen
class Disarm(CardOutcome):
    says = "return the other players' Trap tokens in the target Zone"
    aimed_at = ("trap",)

    def possible(self, at: Position, on: Binding) -> bool:
        return any(on.target in g.traps for g in at.state.guardians if g.seat != on.actor)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        for each in ctx.state.guardians:
            if on.target in each.traps and each.seat != on.actor:
                each.traps = without_any(each.traps, on.target)
