"""Typed events, and those that every game has."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar, Final, Protocol

from attrs import define, field

from tabletop_engine.core.base.records import Described
from tabletop_engine.core.model.decision import EVERYONE

HIDDEN: Final = "?"
"""Stands for a card or value that a seat may not see."""


class Links(Protocol):
    """How the events of a log nest, by their places in it."""

    def cause_of(self, place: int) -> Event | None: ...

    def children_of(self, place: int) -> Iterable[Event]: ...

    def was_cut_short(self, place: int) -> bool: ...


@define
class Event(Described):
    """Something that happened. Subclass it with `@define`, and set `says`.

    An event with a secret names those fields in `private`, and has a field `seen_by`: the set of
    seats that see them. For the other seats they read `HIDDEN`.
    """

    private: ClassVar[tuple[str, ...]] = ()

    _links: Links | None = field(default=None, init=False, eq=False, repr=False)
    _place: int = field(default=0, init=False, eq=False, repr=False)

    @property
    def cause(self) -> Event | None:
        """The event inside which this one happened."""
        return None if self._links is None else self._links.cause_of(self._place)

    @property
    def children(self) -> tuple[Event, ...]:
        """The events that happened directly inside this one."""
        return () if self._links is None else tuple(self._links.children_of(self._place))

    @property
    def cut_short(self) -> bool:
        """Whether an abort or the end of the game interrupted it."""
        return self._links is not None and self._links.was_cut_short(self._place)

    def __str__(self) -> str:
        return self.text

    def descendants(self) -> Iterable[Event]:
        """Everything that happened inside this event, in order."""
        for child in self.children:
            yield child
            yield from child.descendants()


@define
class PhasePlayed(Event):
    """Spans a phase, from its beginning to its end."""

    says = "{name} phase"
    name: str


@define
class Chose(Event):
    """A seat answers a decision."""

    says = "seat {seat} chooses {label}"
    private = ("label",)
    seat: int
    kind: str
    label: str
    seen_by: int = EVERYONE


@define
class Rolled(Event):
    """Dice are rolled together."""

    says = "{die} roll: {faces}"
    private = ("faces",)
    die: str
    faces: tuple[int | str, ...]
    seen_by: int = EVERYONE


@define
class Drawn(Event):
    """A card is drawn from a deck or a bag."""

    says = "{card} is drawn from {deck}"
    private = ("card",)
    deck: str
    card: str
    seen_by: int = EVERYONE


@define
class Fired(Event):
    """A card did what it is for. Sweeps report the cards for which this never happens."""

    says = "{card} takes effect"
    card: str


@define
class Disclosed(Event):
    """The rules gave away something about a secret without showing it, as a hidden timer does."""

    says = "everyone learns: {what}"
    what: str


@define
class GameEnded(Event):
    """The last event of every game."""

    says = "the game ends: {ending}"
    ending: str
