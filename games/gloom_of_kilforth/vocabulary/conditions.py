"""The conditions that cards are written with."""

from attrs import frozen

from tabletop_engine.core import Binding, Signed

from ..aliases import Position
from ..cards import Attribute, Part, Terrain
from ..queries.reach import facing, has_keyword
from ..queries.table import actor, count_on_map, keywords_for, place_of, skill_level, successes_of
from ..state import Roll
from .base import CardCondition


@frozen
class IsHidden(CardCondition):
    touches = Part.HIDING
    hidden: bool = True

    @property
    def text(self) -> str:
        return "Hidden" if self.hidden else "not Hidden"

    def holds(self, at: Position, on: Binding) -> bool:
        return actor(at, on).hidden == self.hidden


@frozen
class InTerrain(CardCondition):
    says = "at a {terrain} location"
    touches = Part.NOTHING
    terrain: Terrain

    def holds(self, at: Position, on: Binding) -> bool:
        place = at.content.locations.get(actor(at, on).location)
        return place is not None and place.terrain == self.terrain


@frozen
class InGloom(CardCondition):
    says = "at a gloom location"
    touches = Part.NOTHING

    def holds(self, at: Position, on: Binding) -> bool:
        return actor(at, on).location in at.state.gloom


@frozen
class Here(CardCondition):
    says = "at this card's location"
    touches = Part.NOTHING

    def holds(self, at: Position, on: Binding) -> bool:
        return actor(at, on).location == place_of(at, on)


@frozen
class Falls(CardCondition):
    says = "the location is {terrain}"
    terrain: Terrain

    def holds(self, at: Position, on: Binding) -> bool:
        place = at.content.locations.get(on.target)
        return place is not None and place.terrain == self.terrain


@frozen
class Against(CardCondition):
    says = "against a card with {keyword}"
    keyword: str

    def holds(self, at: Position, on: Binding) -> bool:
        hero = actor(at, on)
        return self.keyword in keywords_for(at, hero, on.target or facing(at, hero))


@frozen
class HasKeyword(CardCondition):
    says = "you have {keyword} in play"
    keyword: str

    def holds(self, at: Position, on: Binding) -> bool:
        return has_keyword(at, actor(at, on), self.keyword, on.target)


@frozen
class OnMap(CardCondition):
    says = "at least {least} {keyword} encounters are on the map"
    keyword: str
    least: Signed = 1

    def holds(self, at: Position, on: Binding) -> bool:
        return count_on_map(at, actor(at, on), self.keyword) >= self.least


@frozen
class SkillLevel(CardCondition):
    says = "your Skill level is at least {least}"
    least: Signed

    def holds(self, at: Position, on: Binding) -> bool:
        return skill_level(at, actor(at, on)) >= self.least


@frozen
class Party(CardCondition):
    says = "at least {least} heroes began a cooperative or solo game"
    touches = Part.NOTHING
    least: Signed

    def holds(self, at: Position, on: Binding) -> bool:
        return not at.options.competitive and at.options.players >= self.least


@frozen
class Testing(CardCondition):
    says = "in a {attribute} Test"
    reads_the_test = True
    attribute: Attribute

    def holds(self, at: Position, on: Binding) -> bool:
        roll = at.state.find(Roll)
        return roll is not None and roll.attribute == self.attribute


@frozen
class Passed(CardCondition):
    """Judged on this one Test, not on stored successes."""

    attribute: Attribute | None = None
    successes: Signed = 1

    @property
    def successes_asked(self) -> int:
        return self.successes

    @property
    def text(self) -> str:
        terms = (self.attribute, str(self.successes) if self.successes > 1 else "", "Test")
        return f"you {self.tag.removesuffix('ed')} a {' '.join(filter(None, terms))}"

    def holds(self, at: Position, on: Binding) -> bool:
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
