"""Outcomes that give, take and turn a hero's cards and tokens."""

from attrs import frozen

from tabletop_engine.core import Binding, Magnitude, pick_one, without

from ...aliases import Ctx, Position
from ...cards import LOOT, Part, RewardType
from ...cards.wording import term
from ...queries.table import assets_with, free_skills
from ...rules import holdings, piles, rewards
from ...rules.cards_in_play import give_up
from ...rules.gold import change_gold
from ...state import Hero
from ..base import OnHero


@frozen
class DrawLoot(OnHero):
    says = "draw 1 Loot token"
    touches = Part.TABLE

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return at.state.decks[LOOT].can_draw()

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        rewards.draw_loot(ctx, hero)


@frozen
class GainReward(OnHero):
    touches = Part.TABLE
    deck: RewardType

    @property
    def text(self) -> str:
        return f"gain 1 {term(self.deck)} as a rumour"

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return at.state.decks[self.deck].can_draw()

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        piles.deal(ctx, self.deck, hero.hand)


@frozen
class PlayReward(GainReward):
    @property
    def text(self) -> str:
        return f"draw 1 {term(self.deck)} to put into play or to discard for its gold value"

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        card = piles.reveal(ctx, self.deck)
        wanted = holdings.wants_asset(ctx, hero, card)
        if hero.is_out:  # through a Deed of theirs
            piles.discard(ctx, piles.take(ctx, card))
        elif wanted:
            holdings.gain_asset(ctx, hero, piles.take(ctx, card))
        else:
            piles.discard(ctx, piles.take(ctx, card))
            change_gold(ctx, hero, ctx.content.rewards[card].gold)


@frozen
class GainSkill(OnHero):
    says = "gain a level {level} skill"
    touches = Part.TABLE
    level: Magnitude = 1

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return bool(free_skills(at, hero, self.level))

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        holdings.learn(ctx, hero, self.level, granted=True)


@frozen
class KeepThis(OnHero):
    says = "take this Event into your hand as a rumour"

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return on.source in at.state.revealed

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        piles.keep_as_rumour(ctx, hero, piles.take(ctx, on.source))


@frozen
class SacrificeAsset(OnHero):
    touches = Part.TABLE
    keyword: str = ""

    @property
    def text(self) -> str:
        return f"sacrifice 1 {term(self.keyword) or 'asset'}"

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return bool(assets_with(at, hero, self.keyword))

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        give_up(ctx, hero, assets=assets_with(ctx, hero, self.keyword))


@frozen
class DiscardRumour(OnHero):
    says = "discard 1 rumour"
    touches = Part.TABLE

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return bool(hero.hand)

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        give_up(ctx, hero, rumours=True)


@frozen
class DiscardLoot(OnHero):
    says = "discard 1 Loot token"
    touches = Part.TABLE

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return bool(hero.loot)

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        give_up(ctx, hero, loot=True)


@frozen
class VeilAsset(OnHero):
    says = "veil 1 asset"
    touches = Part.TABLE

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return any(asset not in hero.veiled for asset in hero.assets)

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        upright = [asset for asset in hero.assets if asset not in hero.veiled]
        hero.veiled += (pick_one(ctx, hero.seat, "card", upright, "veil"),)


@frozen
class Unveil(OnHero):
    """Never a card that can itself unveil, or two such cards would go on for ever."""

    says = "unveil 1 of your cards that cannot itself unveil"
    touches = Part.TABLE
    unveils = True

    def choices(self, at: Position, hero: Hero) -> list[str]:
        return [card for card in hero.veiled if card not in at.content.unveilers]

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return bool(self.choices(at, hero))

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        card = pick_one(ctx, hero.seat, "card", self.choices(ctx, hero), "unveil")
        hero.veiled = without(hero.veiled, card)
