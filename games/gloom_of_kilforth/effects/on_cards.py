"""Outcomes that give, take and turn a hero's cards and tokens."""

from attrs import frozen

from tabletop_engine.core import Binding, without

from .. import holdings, piles, rewards, tracks
from ..actions import Pick
from ..cards import LOOT, RewardType
from ..conditions import assets_with
from ..queries import free_skills
from ..state import At, Ctx, Hero
from .base import HeroOutcome


@frozen
class DrawLoot(HeroOutcome):
    says = "draw 1 Loot token"

    def can(self, at: At, hero: Hero, on: Binding) -> bool:
        return at.state.decks[LOOT].can_draw()

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        rewards.draw_loot(ctx, hero)


@frozen
class GainReward(HeroOutcome):
    says = "Gain 1 {deck}"
    deck: RewardType

    def can(self, at: At, hero: Hero, on: Binding) -> bool:
        return at.state.decks[self.deck].can_draw()

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        piles.deal(ctx, self.deck, hero.hand)


@frozen
class PlayReward(GainReward):
    says = "draw 1 {deck}, and put it into play or discard it for its gold value"

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        card = piles.reveal(ctx, self.deck)
        if holdings.wants_asset(ctx, hero, card):
            holdings.gain_asset(ctx, hero, piles.take(ctx, card))
        else:
            piles.discard(ctx, piles.take(ctx, card))
            tracks.change_gold(ctx, hero, ctx.content.rewards[card].gold)


@frozen
class GainSkill(HeroOutcome):
    says = "gain a level {level} skill"
    level: int = 1

    def can(self, at: At, hero: Hero, on: Binding) -> bool:
        return bool(free_skills(at, hero, self.level))

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        holdings.learn(ctx, hero, self.level, granted=True)


@frozen
class KeepThis(HeroOutcome):
    says = "take this Event into your hand as a rumour"

    def can(self, at: At, hero: Hero, on: Binding) -> bool:
        return on.source in at.state.revealed

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        piles.keep_as_rumour(ctx, hero, piles.take(ctx, on.source))


@frozen
class SacrificeAsset(HeroOutcome):
    keyword: str = ""

    @property
    def text(self) -> str:
        return f"sacrifice 1 {self.keyword or 'asset'}"

    def can(self, at: At, hero: Hero, on: Binding) -> bool:
        return bool(assets_with(at, hero, self.keyword))

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        holdings.give_up(ctx, hero, assets=assets_with(ctx, hero, self.keyword))


@frozen
class DiscardRumour(HeroOutcome):
    says = "discard 1 rumour"

    def can(self, at: At, hero: Hero, on: Binding) -> bool:
        return bool(hero.hand)

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        holdings.give_up(ctx, hero, rumours=True)


@frozen
class DiscardLoot(HeroOutcome):
    says = "discard 1 Loot token"

    def can(self, at: At, hero: Hero, on: Binding) -> bool:
        return bool(hero.loot)

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        holdings.give_up(ctx, hero, loot=True)


@frozen
class VeilAsset(HeroOutcome):
    says = "veil 1 asset"

    def can(self, at: At, hero: Hero, on: Binding) -> bool:
        return any(asset not in hero.veiled for asset in hero.assets)

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        upright = [Pick(asset) for asset in hero.assets if asset not in hero.veiled]
        hero.veiled += (ctx.ask(hero.seat, "card", upright, "veil").name,)


@frozen
class Unveil(HeroOutcome):
    """Never a card that can itself unveil, or two such cards would go on for ever."""

    says = "unveil 1 of your cards that cannot itself unveil"

    def choices(self, at: At, hero: Hero) -> list[str]:
        cards = at.content.cards
        return [c for c in hero.veiled if not any(self in each.do for each in cards[c].abilities)]

    def can(self, at: At, hero: Hero, on: Binding) -> bool:
        return bool(self.choices(at, hero))

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        card = ctx.ask(hero.seat, "card", [*map(Pick, self.choices(ctx, hero))], "unveil").name
        hero.veiled = without(hero.veiled, card)
