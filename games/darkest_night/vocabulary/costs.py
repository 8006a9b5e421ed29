"""The costs that cards are written with."""

from attrs import frozen

from tabletop_engine.core import Binding, Cost, Magnitude, describe

from .. import actions
from ..aliases import Ctx, Position
from ..cards import Track
from ..queries.table import actor
from ..rules.items import discard
from ..rules.powers import exhaust, ready_powers
from ..rules.tracks import can_spend, spend


@frozen
class Spend(Cost):
    track: Track
    amount: Magnitude = 1

    @property
    def text(self) -> str:
        return f"spend {self.amount} {describe(self.track).title()}"

    def payable(self, at: Position, on: Binding) -> bool:
        return can_spend(at, actor(at, on), self.track, self.amount)

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        return spend(ctx, actor(ctx, on), self.track, self.amount)


@frozen
class Exhaust(Cost):
    says = "exhaust this"
    touches = ("spent",)

    def payable(self, at: Position, on: Binding) -> bool:
        return on.source in at.content.power_cards and on.source not in at.state.exhausted

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        exhaust(ctx, on.source)
        return True


@frozen
class ExhaustAny(Cost):
    says = "exhaust one of your powers"

    def payable(self, at: Position, on: Binding) -> bool:
        return bool(ready_powers(at, actor(at, on)))

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        options = [*map(actions.Exhaust, ready_powers(ctx, actor(ctx, on)))]
        exhaust(ctx, ctx.ask(on.actor, "exhaust", options).power)
        return True


@frozen
class Discard(Cost):
    says = "discard this"
    touches = ()

    def payable(self, at: Position, on: Binding) -> bool:
        return on.source in at.state.stock and on.source in actor(at, on).items

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        discard(ctx, actor(ctx, on), on.source)
        return True
