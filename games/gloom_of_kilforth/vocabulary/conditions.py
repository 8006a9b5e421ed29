"""The conditions that cards are written with."""

from attrs import frozen

from tabletop_engine.core import Binding, Magnitude, a_or_an

from ..aliases import Position
from ..cards import Attribute, Part, Terrain
from ..cards.wording import a_test, term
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
        return "you are Hidden" if self.hidden else "you are not Hidden"

    def holds(self, at: Position, on: Binding) -> bool:
        return actor(at, on).hidden == self.hidden


@frozen
class InTerrain(CardCondition):
    touches = Part.NOTHING
    terrain: Terrain

    @property
    def text(self) -> str:
        return f"you are at a {term(self.terrain)} location"

    def holds(self, at: Position, on: Binding) -> bool:
        place = at.content.locations.get(actor(at, on).location)
        return place is not None and place.terrain == self.terrain


@frozen
class InGloom(CardCondition):
    says = "you are at a gloom location"
    touches = Part.NOTHING

    def holds(self, at: Position, on: Binding) -> bool:
        return actor(at, on).location in at.state.gloom


@frozen
class Here(CardCondition):
    says = "you are at this card's location"
    touches = Part.NOTHING

    def holds(self, at: Position, on: Binding) -> bool:
        return actor(at, on).location == place_of(at, on)


@frozen
class Falls(CardCondition):
    terrain: Terrain

    @property
    def text(self) -> str:
        return f"it is a {term(self.terrain)} location"

    def holds(self, at: Position, on: Binding) -> bool:
        place = at.content.locations.get(on.target)
        return place is not None and place.terrain == self.terrain


@frozen
class Against(CardCondition):
    keyword: str

    @property
    def text(self) -> str:
        return f"you face {a_or_an(term(self.keyword))} card"

    def holds(self, at: Position, on: Binding) -> bool:
        hero = actor(at, on)
        return self.keyword in keywords_for(at, hero, on.target or facing(at, hero))


@frozen
class HasKeyword(CardCondition):
    keyword: str

    @property
    def text(self) -> str:
        return f"you have {a_or_an(term(self.keyword))} card in play"

    def holds(self, at: Position, on: Binding) -> bool:
        return has_keyword(at, actor(at, on), self.keyword, on.target)


@frozen
class OnMap(CardCondition):
    keyword: str
    least: Magnitude = 1

    @property
    def text(self) -> str:
        return f"the map has {self.least} or more {term(self.keyword)} encounters"

    def holds(self, at: Position, on: Binding) -> bool:
        return count_on_map(at, actor(at, on), self.keyword) >= self.least


@frozen
class SkillLevel(CardCondition):
    says = "your Skill level is at least {least}"
    least: Magnitude

    def holds(self, at: Position, on: Binding) -> bool:
        return skill_level(at, actor(at, on)) >= self.least


@frozen
class Party(CardCondition):
    says = "at least {least} heroes began a cooperative or solo game"
    touches = Part.NOTHING
    least: Magnitude

    def holds(self, at: Position, on: Binding) -> bool:
        return not at.options.competitive and at.options.players >= self.least


@frozen
class Testing(CardCondition):
    reads_the_test = True
    attribute: Attribute

    @property
    def text(self) -> str:
        return f"it is {a_test(self.attribute, 1)}"

    def holds(self, at: Position, on: Binding) -> bool:
        roll = at.state.find(Roll)
        return roll is not None and roll.attribute == self.attribute


@frozen
class Passed(CardCondition):
    """Judged on this one Test, not on stored successes."""

    attribute: Attribute | None = None
    successes: Magnitude = 1

    @property
    def successes_asked(self) -> int:
        return self.successes

    @property
    def text(self) -> str:
        return f"you {self.tag} {a_test(self.attribute, self.successes)}"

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
