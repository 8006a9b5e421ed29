"""Invariants: what must hold at every decision, or across every event of some kind."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from types import ModuleType
from typing import Any, Generic

from attrs import frozen
from typing_extensions import TypeVar

from tabletop_engine.core.cloning import cloner
from tabletop_engine.core.decision import Decision, Result
from tabletop_engine.core.errors import InvariantError
from tabletop_engine.core.events import Event
from tabletop_engine.core.secrets import conceal

S = TypeVar("S", default=Any)
C = TypeVar("C", default=Any)
O = TypeVar("O", default=Any)  # noqa: E741
E = TypeVar("E", default=Any)


@frozen
class Table(Generic[S, C, O]):
    """A state with its content and options. An arranged table has no decision yet."""

    state: S
    content: C
    options: O
    decision: Decision | None = None
    result: Result | None = None

    def as_seen_by(self, seat: int) -> S:
        """A copy of the state without what `seat` cannot see."""
        cls: type = type(self.state)
        state: S = cloner(cls)(self.state)
        conceal(state, seat)
        return state


@frozen
class Transition(Generic[S, E]):
    """An event, with the state as it began and as it ended."""

    event: E
    before: S
    after: S
    content: Any
    options: Any

    @property
    def cause(self) -> Event | None:
        return self._event.cause

    @property
    def children(self) -> tuple[Event, ...]:
        return self._event.children

    @property
    def cut_short(self) -> bool:
        return self._event.cut_short

    def inside(self, kind: type[Any]) -> list[Any]:
        """The events of this class that happened inside this one, at any depth."""
        return [event for event in self._event.descendants() if isinstance(event, kind)]

    @property
    def _event(self) -> Event:
        assert isinstance(self.event, Event)
        return self.event


@frozen
class Invariant:
    id: str
    check: Callable[[Any], None]
    on: type[Event] | None = None

    def __call__(self, subject: Table | Transition) -> None:
        try:
            self.check(subject)
        except InvariantError as error:
            raise InvariantError(f"{self.id}: {error}") from None


def invariant(
    ledger_id: str, on: type[Event] | None = None
) -> Callable[[Callable[[Any], None]], Invariant]:
    """Mark a function of a `Table`, or with `on` of a `Transition`, that calls `require`."""
    return lambda check: Invariant(ledger_id, check, on)


def invariants_in(*modules: ModuleType) -> tuple[Invariant, ...]:
    return tuple(each for m in modules for each in vars(m).values() if isinstance(each, Invariant))


def require(condition: object, problem: str) -> None:
    if not condition:
        raise InvariantError(problem)


def require_same(found: Iterable[Hashable], box: Iterable[Hashable], what: str) -> None:
    """Require that components are conserved."""
    present, expected = list(found), list(box)
    with suppress(TypeError):  # sorting is much quicker than counting, where it is possible
        if sorted(present) == sorted(expected):  # type: ignore[type-var]
            return
    have, want = Counter(present), Counter(expected)
    if have != want:
        raise InvariantError(f"{what}: missing {dict(want - have)}, extra {dict(have - want)}")


def check_invariants(invariants: Iterable[Invariant], table: Table) -> None:
    for each in invariants:
        if each.on is None:
            each(table)
