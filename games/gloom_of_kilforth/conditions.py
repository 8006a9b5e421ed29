"""The conditions and costs that cards are written with."""

from attrs import frozen

from tabletop_engine.core import Binding, Condition, Cost

from . import holdings, tracks
from .cards import Attribute, Terrain
from .queries import count_on_map, keywords_for, skill_level, successes_of
from .reach import has_keyword
from .state import At, Ctx, Hero, Roll


def actor(at: At, on: Binding) -> Hero:
    return at.state.heroes[on.actor]


def place_of(at: At, on: Binding) -> str:
    """What "here" means on a card: where it lies or points to, or else where its hero is."""
    state, source = at.state, on.source
    if on.target in at.content.locations:
        return on.target
    if source in state.encounters:
        return state.encounters[source]
    if source in state.revealed and source in at.content.nights:
        return at.content.nights[source].location
    ancient = state.ancient(source)
    return ancient.location if ancient else actor(at, on).location


def assets_with(at: At, hero: Hero, keyword: str) -> list[str]:
    return [card for card in hero.assets if not keyword or keyword in at.content.keywords[card]]


@frozen
class IsHidden(Condition):
    hidden: bool = True

    @property
    def text(self) -> str:
        return "Hidden" if self.hidden else "not Hidden"

    def holds(self, at: At, on: Binding) -> bool:
        return actor(at, on).hidden == self.hidden


@frozen
class InTerrain(Condition):
    says = "at a {terrain} location"
    terrain: Terrain

    def holds(self, at: At, on: Binding) -> bool:
        place = at.content.locations.get(actor(at, on).location)
        return place is not None and place.terrain == self.terrain


@frozen
class InGloom(Condition):
    says = "at a gloom location"

    def holds(self, at: At, on: Binding) -> bool:
        return actor(at, on).location in at.state.gloom


@frozen
class Here(Condition):
    says = "at this card's location"

    def holds(self, at: At, on: Binding) -> bool:
        return actor(at, on).location == place_of(at, on)


@frozen
class Falls(Condition):
    says = "the location is {terrain}"
    terrain: Terrain

    def holds(self, at: At, on: Binding) -> bool:
        place = at.content.locations.get(on.target)
        return place is not None and place.terrain == self.terrain


@frozen
class Against(Condition):
    says = "against a card with {keyword}"
    keyword: str

    def holds(self, at: At, on: Binding) -> bool:
        return self.keyword in keywords_for(at, actor(at, on), on.target)


@frozen
class HasKeyword(Condition):
    says = "you have {keyword} in play"
    keyword: str

    def holds(self, at: At, on: Binding) -> bool:
        return has_keyword(at, actor(at, on), self.keyword, on.target)


@frozen
class OnMap(Condition):
    says = "at least {least} {keyword} encounters are on the map"
    keyword: str
    least: int = 1

    def holds(self, at: At, on: Binding) -> bool:
        return count_on_map(at, self.keyword) >= self.least


@frozen
class SkillLevel(Condition):
    says = "your Skill level is at least {least}"
    least: int

    def holds(self, at: At, on: Binding) -> bool:
        return skill_level(at, actor(at, on)) >= self.least


@frozen
class Party(Condition):
    says = "at least {least} heroes began a cooperative or solo game"
    least: int

    def holds(self, at: At, on: Binding) -> bool:
        return not at.options.competitive and at.options.players >= self.least


@frozen
class Testing(Condition):
    says = "in a {attribute} Test"
    attribute: Attribute

    def holds(self, at: At, on: Binding) -> bool:
        roll = at.state.find(Roll)
        return roll is not None and roll.attribute == self.attribute


@frozen
class Passed(Condition):
    """Judged on this one Test, not on stored successes."""

    attribute: Attribute | None = None
    successes: int = 1

    @property
    def text(self) -> str:
        terms = (self.attribute, str(self.successes) if self.successes > 1 else "", "Test")
        return f"you {self.tag.removesuffix('ed')} a {' '.join(filter(None, terms))}"

    def holds(self, at: At, on: Binding) -> bool:
        roll = at.state.find(Roll)
        if roll is None or self.attribute not in (None, roll.attribute):
            return False
        return self.matches(successes_of(at, roll))

    def matches(self, scored: int) -> bool:
        return scored >= self.successes


@frozen
class Failed(Passed):
    def matches(self, scored: int) -> bool:
        return scored < self.successes


@frozen
class Veil(Cost):
    says = "Veil"

    def payable(self, at: At, on: Binding) -> bool:
        hero = actor(at, on)
        return on.source not in hero.veiled and on.source in hero.cards

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        actor(ctx, on).veiled += (on.source,)
        return True


@frozen
class Sacrifice(Cost):
    """Of this asset, veiled or not, or of this Loot token."""

    says = "Sacrifice"

    def payable(self, at: At, on: Binding) -> bool:
        hero = actor(at, on)
        return on.source in hero.assets or on.source in hero.loot

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        holdings.discard(ctx, actor(ctx, on), on.source)
        return True


@frozen
class PayGold(Cost):
    says = "pay {amount} gold"
    amount: int = 1

    def payable(self, at: At, on: Binding) -> bool:
        return actor(at, on).gold >= self.amount

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        tracks.change_gold(ctx, actor(ctx, on), -self.amount)
        return True


@frozen
class PayHp(Cost):
    says = "lose {amount} HP, but not your last"
    amount: int = 1

    def payable(self, at: At, on: Binding) -> bool:
        return actor(at, on).hp > self.amount

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        tracks.lose_hp(ctx, actor(ctx, on), self.amount)
        return True


@frozen
class SpendAp(Cost):
    says = "spend {amount} AP"
    amount: int = 1

    def payable(self, at: At, on: Binding) -> bool:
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

    def payable(self, at: At, on: Binding) -> bool:
        return bool(assets_with(at, actor(at, on), self.keyword))

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        hero = actor(ctx, on)
        holdings.give_up(ctx, hero, assets=assets_with(ctx, hero, self.keyword))
        return True


@frozen
class PayRumour(Cost):
    says = "discard 1 rumour"

    def payable(self, at: At, on: Binding) -> bool:
        return bool(actor(at, on).hand)

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        holdings.give_up(ctx, actor(ctx, on), rumours=True)
        return True


@frozen
class PayLoot(Cost):
    says = "discard 1 Loot token"

    def payable(self, at: At, on: Binding) -> bool:
        return bool(actor(at, on).loot)

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        holdings.give_up(ctx, actor(ctx, on), loot=True)
        return True
