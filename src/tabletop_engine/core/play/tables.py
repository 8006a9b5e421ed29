"""Snapshots of a game, as queries, invariants and properties are given them."""

from __future__ import annotations

from typing import Any, Generic

from attrs import frozen
from typing_extensions import TypeVar

from tabletop_engine.core.flow.scheduler import HALT
from tabletop_engine.core.model.cloning import cloner
from tabletop_engine.core.model.decision import CHANCE, TRUNCATED, Decision, Result
from tabletop_engine.core.model.events import Event
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.pieces.secrets import conceal

E = TypeVar("E", default=Any)
K = TypeVar("K", bound=Event, default=Any)


@frozen
class Table(Generic[S, C, O]):
    """A state with its content and options. An arranged table has no decision yet."""

    state: S
    content: C
    options: O
    decision: Decision | None = None
    result: Result | None = None

    @property
    def asking(self) -> str:
        """The kind of the pending decision, if there is one."""
        return self.decision.kind if self.decision else ""

    def asks(self, seat: int) -> bool:
        """Whether the rules wait for `seat`. A scenario's halt is no question of theirs."""
        return self.decision is not None and self.decision.seat == seat and self.asking != HALT

    @property
    def ending(self) -> str:
        """How the game ended, if it has."""
        return self.result.ending if self.result else ""

    @property
    def interrupted(self) -> bool:
        """Whether a roll, a draw or the limit on decisions has stopped a rule half-way."""
        at_chance = self.decision is not None and self.decision.seat == CHANCE
        return at_chance or self.ending == TRUNCATED

    def as_seen_by(self, seat: int) -> S:
        """A copy of the state without what `seat` cannot see."""
        cls: type = type(self.state)
        state: S = cloner(cls)(self.state)
        conceal(state, seat)
        return state


@frozen
class Transition(Generic[S, E, C, O]):
    """An event, with the state as it began and as it ended."""

    event: E
    before: S
    after: S
    content: C
    options: O

    @property
    def table_before(self) -> Table[S, C, O]:
        """`before` with the content and the options, as a query takes it."""
        return Table(self.before, self.content, self.options)

    @property
    def table_after(self) -> Table[S, C, O]:
        return Table(self.after, self.content, self.options)

    @property
    def cause(self) -> Event | None:
        return self._event.cause

    @property
    def children(self) -> tuple[Event, ...]:
        return self._event.children

    @property
    def cut_short(self) -> bool:
        return self._event.cut_short

    def inside(self, kind: type[K]) -> list[K]:
        """The events of this class that happened inside this one, at any depth."""
        return [event for event in self._event.descendants() if isinstance(event, kind)]

    @property
    def _event(self) -> Event:
        assert isinstance(self.event, Event)
        return self.event
