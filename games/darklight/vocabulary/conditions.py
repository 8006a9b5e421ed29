"""What cards require."""

from typing import Annotated, Literal

from attrs import frozen

from tabletop_engine.core import Binding, Condition, Count, Magnitude, Range, Signed, a_or_an

from ..aliases import Position
from ..cards import Content, MonsterKeyword
from ..cards.words import amount_of, named, term
from ..options import Options
from ..queries.table import actor, monster_called, owns, settlement_of
from ..state import State


@frozen
class Has(Condition[State, Content, Options]):
    what: Literal["souls", "crowns", "level", "insanity", "faith", "stamina"]
    least: Magnitude

    @property
    def text(self) -> str:
        if self.what == "level":
            return f"you are of Level {self.least} or higher"
        return f"you have at least {amount_of(self.what, self.least)}"

    def holds(self, at: Position, on: Binding) -> bool:
        return bool(getattr(actor(at, on), self.what) >= self.least)


@frozen
class Owns(Condition[State, Content, Options]):
    what: str

    @property
    def text(self) -> str:
        return f"you have {a_or_an(named(self.what))}"

    def holds(self, at: Position, on: Binding) -> bool:
        return owns(at, actor(at, on), self.what)


@frozen
class Inside(Condition[State, Content, Options]):
    says = "you are inside the Settlement"

    def holds(self, at: Position, on: Binding) -> bool:
        return actor(at, on).seat in at.state.campaign.inside


@frozen
class SettlementLevel(Condition[State, Content, Options]):
    least: Count = 0
    most: Count | None = None

    @property
    def text(self) -> str:
        span = "or higher" if self.most is None else f"to {self.most}"
        return f"the Settlement is of Level {self.least} {span}"

    def holds(self, at: Position, on: Binding) -> bool:
        if at.state.place != "settlement":
            return False
        level = at.content.settlements[settlement_of(at).kind].level
        return self.least <= level and (self.most is None or level <= self.most)


@frozen
class Reputed(Condition[State, Content, Options]):
    says = "your Reputation here is {least} or more"
    least: Signed

    def holds(self, at: Position, on: Binding) -> bool:
        in_one = at.state.place == "settlement"
        return in_one and settlement_of(at).reputation[actor(at, on).seat] >= self.least


@frozen
class DarknessRoll(Condition[State, Content, Options]):
    says = "the Darkness Roll is {least} or more"
    least: Annotated[int, Range(2, 6)]

    def holds(self, at: Position, on: Binding) -> bool:
        return at.state.dungeon.darkness >= self.least


@frozen
class InCombat(Condition[State, Content, Options]):
    says = "you are In Combat"

    def holds(self, at: Position, on: Binding) -> bool:
        return at.state.in_combat


@frozen
class MonsterIs(Condition[State, Content, Options]):
    """The Monster that the card acts on has this Keyword."""

    keyword: MonsterKeyword

    @property
    def text(self) -> str:
        return f"the Monster has the {term(self.keyword)} Keyword"

    def holds(self, at: Position, on: Binding) -> bool:
        monster = monster_called(at, on.target)
        return monster is not None and self.keyword in at.content.monsters[monster.kind].keywords
