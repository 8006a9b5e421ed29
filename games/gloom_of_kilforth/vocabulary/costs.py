"""The costs that cards are written with."""

from attrs import frozen

from tabletop_engine.core import Binding, Cost, Count

from ..aliases import Ctx, Position
from ..queries.table import actor, assets_with
from ..rules import holdings, tracks


@frozen
class Veil(Cost):
    says = "Veil"

    def payable(self, at: Position, on: Binding) -> bool:
        hero = actor(at, on)
        return on.source not in hero.veiled and on.source in hero.cards

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        actor(ctx, on).veiled += (on.source,)
        return True


@frozen
class Sacrifice(Cost):
    """Of this asset, veiled or not, or of this Loot token."""

    says = "Sacrifice"

    def payable(self, at: Position, on: Binding) -> bool:
        hero = actor(at, on)
        return on.source in hero.assets or on.source in hero.loot

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        holdings.discard(ctx, actor(ctx, on), on.source)
        return True


@frozen
class PayGold(Cost):
    says = "pay {amount} gold"
    amount: Count = 1

    def payable(self, at: Position, on: Binding) -> bool:
        return actor(at, on).gold >= self.amount

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        tracks.change_gold(ctx, actor(ctx, on), -self.amount)
        return True


@frozen
class PayHp(Cost):
    says = "lose {amount} HP, but not your last"
    amount: Count = 1

    def payable(self, at: Position, on: Binding) -> bool:
        return actor(at, on).hp > self.amount

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        tracks.lose_hp(ctx, actor(ctx, on), self.amount)
        return True


@frozen
class SpendAp(Cost):
    says = "spend {amount} AP"
    amount: Count = 1

    def payable(self, at: Position, on: Binding) -> bool:
        return actor(at, on).total_ap >= self.amount

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        tracks.lose_ap(ctx, actor(ctx, on), self.amount)
        return True


@frozen
class PayAsset(Cost):
    keyword: str = ""

    @property
    def text(self) -> str:
        return f"sacrifice 1 {self.keyword or 'asset'}"

    def payable(self, at: Position, on: Binding) -> bool:
        return bool(assets_with(at, actor(at, on), self.keyword))

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        hero = actor(ctx, on)
        holdings.give_up(ctx, hero, assets=assets_with(ctx, hero, self.keyword))
        return True


@frozen
class PayRumour(Cost):
    says = "discard 1 rumour"

    def payable(self, at: Position, on: Binding) -> bool:
        return bool(actor(at, on).hand)

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        holdings.give_up(ctx, actor(ctx, on), rumours=True)
        return True


@frozen
class PayLoot(Cost):
    says = "discard 1 Loot token"

    def payable(self, at: Position, on: Binding) -> bool:
        return bool(actor(at, on).loot)

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        holdings.give_up(ctx, actor(ctx, on), loot=True)
        return True
