"""The costs that cards are written with."""

from attrs import frozen

from tabletop_engine.core import Binding

from ..aliases import Ctx, Position
from ..cards import Part
from ..cards.wording import term
from ..queries.table import actor, assets_with
from ..rules import tracks
from ..rules.cards_in_play import discard, give_up
from ..rules.gold import change_gold
from .base import CardCost, CountedCost


@frozen
class Veil(CardCost):
    says = "veil this card"
    touches = Part.NOTHING
    needs_its_card = True

    def payable(self, at: Position, on: Binding) -> bool:
        hero = at.state.heroes[on.actor]
        return on.source not in hero.veiled and on.source in hero.cards

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        actor(ctx, on).veiled += (on.source,)
        return True


@frozen
class Sacrifice(CardCost):
    """Of this asset, veiled or not, or of this Loot token."""

    says = "sacrifice this"
    touches = Part.NOTHING
    needs_its_card = True
    may_take_a_card = True

    def payable(self, at: Position, on: Binding) -> bool:
        hero = actor(at, on)
        return on.source in hero.assets or on.source in hero.loot

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        discard(ctx, actor(ctx, on), on.source)
        return True


@frozen
class PayGold(CountedCost):
    says = "pay {amount} gold"
    touches = Part.GOLD

    def payable(self, at: Position, on: Binding) -> bool:
        return actor(at, on).gold >= self.amount

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        change_gold(ctx, actor(ctx, on), -self.amount)
        return True


@frozen
class PayHp(CountedCost):
    says = "lose {amount} HP (never your last)"
    may_take_a_card = True

    def payable(self, at: Position, on: Binding) -> bool:
        return actor(at, on).hp > self.amount

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        tracks.lose_hp(ctx, actor(ctx, on), self.amount)
        return True


@frozen
class SpendAp(CountedCost):
    says = "spend {amount} AP"
    touches = Part.AP

    @property
    def ap_spent(self) -> int:
        return self.amount

    def payable(self, at: Position, on: Binding) -> bool:
        return actor(at, on).total_ap >= self.amount

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        tracks.lose_ap(ctx, actor(ctx, on), self.amount)
        return True


@frozen
class PayAsset(CardCost):
    may_take_a_card = True
    keyword: str = ""

    @property
    def text(self) -> str:
        return f"sacrifice 1 {term(self.keyword) or 'asset'}"

    def payable(self, at: Position, on: Binding) -> bool:
        return bool(assets_with(at, actor(at, on), self.keyword))

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        hero = actor(ctx, on)
        give_up(ctx, hero, assets=assets_with(ctx, hero, self.keyword))
        return True


@frozen
class PayRumour(CardCost):
    says = "discard 1 rumour"

    def payable(self, at: Position, on: Binding) -> bool:
        return bool(actor(at, on).hand)

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        give_up(ctx, actor(ctx, on), rumours=True)
        return True


@frozen
class PayLoot(CardCost):
    says = "discard 1 Loot token"
    may_take_a_card = True

    def payable(self, at: Position, on: Binding) -> bool:
        return bool(actor(at, on).loot)

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        give_up(ctx, actor(ctx, on), loot=True)
        return True
