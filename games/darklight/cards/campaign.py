"""Journeys, Settlements, the story and the Dark Master's charts."""

from collections.abc import Mapping
from typing import Annotated

from attrs import frozen

from tabletop_engine.core import (
    MAX_NUMBER,
    Card,
    Condition,
    Cost,
    Count,
    Described,
    Magnitude,
    Range,
    Ref,
    a_or_an,
    counted,
    describe,
    listed,
    paragraph,
)

from .accursed import Entry, chart_lines
from .terms import Attribute, ChapterId, Do
from .words import all_of, named, names, provided, steps, term


@frozen(kw_only=True)
class Script(Card):
    """A card that only does something: a Story Hook, or what a Test has at stake."""

    do: Do = ()

    @property
    def text(self) -> str:
        return paragraph(steps(self.do) if self.do else "no rule applies")


@frozen(kw_only=True)
class JourneyCard(Script):
    terrain: str

    @property
    def text(self) -> str:
        return paragraph(f"its terrain is {describe(self.terrain)}", steps(self.do))


@frozen
class Activity(Described):
    id: str
    do: Do
    crowns: Magnitude = 0
    conditions: tuple[Condition, ...] = ()
    event: bool = True
    free: bool = False
    """It leaves the day's one Activity unspent, but is itself taken once a day."""
    costs: tuple[Cost, ...] = ()
    """Paid after its `crowns`."""

    @property
    def text(self) -> str:
        terms = [
            provided(self.conditions, f"only if {all_of(self.conditions)}"),
            provided(self.crowns, f"pay {counted(self.crowns, 'Crown')}"),
            all_of(self.costs),
            provided(self.free, "besides the day's Activity"),
            provided(not self.event, "no Event follows"),
        ]
        notes = provided(any(terms), f" ({'; '.join(filter(None, terms))})")
        return f"{named(self.id)}{notes}: {steps(self.do)}"


@frozen(kw_only=True)
class Location(Card):
    rarity: Magnitude = 0
    """0 for a common Location."""
    level: Magnitude = 1
    """The smallest Settlement that has this common Location."""
    activities: tuple[Activity, ...]
    events: tuple[Entry, ...]
    """For 2d6 results from 2 to 12."""

    @property
    def text(self) -> str:
        common = f"every Settlement of Level {self.level} or higher has it"
        return paragraph(
            f"a Special Location of Rarity {self.rarity}" if self.rarity else common,
            *(each.text for each in self.activities),
            "roll 2d6 for its Event",
            *chart_lines(self.events, 2),
        )


@frozen(kw_only=True)
class SettlementType(Card):
    level: Annotated[int, Range(0, 100)]
    days: Magnitude
    special_spaces: Count
    expenses: Magnitude

    @property
    def text(self) -> str:
        return paragraph(
            f"a Level {self.level} Settlement, {counted(self.days, 'day')} away",
            f"it has room for {counted(self.special_spaces, 'Special Location')}",
            f"Living Expenses are {counted(self.expenses, 'Crown')} a day",
        )


@frozen(kw_only=True)
class Chapter(Card):
    quest: Annotated[str, Ref("quests")]
    journey: Annotated[str, Ref("settlements")] = ""
    """The kind of Settlement visited before the Quest."""
    won: tuple[ChapterId, ...] = ()
    """With none, winning it wins the story."""
    failed: tuple[ChapterId, ...] = ()
    """With none, it is played again."""

    @property
    def text(self) -> str:
        journey = provided(self.journey, f"travel to {a_or_an(named(self.journey))}, then ")
        won, failed = names(self.won, "or"), names(self.failed, "or")
        return paragraph(
            f"{journey}play the Quest {named(self.quest)}",
            f"if it is won, {f'go on to {won}' if won else 'so is the story'}",
            f"if it fails, {f'go on to {failed}' if failed else 'play it again'}",
        )


@frozen(kw_only=True)
class AbilityCard(Card):
    formula: Mapping[Attribute, Annotated[float, Range(-MAX_NUMBER)]]

    @property
    def text(self) -> str:
        shares = listed(f"{share:g} x {term(name)}" for name, share in self.formula.items())
        return paragraph(f"its Attribute Bonus adds up {shares or 'nothing'}")
