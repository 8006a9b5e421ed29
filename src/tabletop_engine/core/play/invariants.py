"""Invariants: what must hold at every decision, or across every event of some kind."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from types import ModuleType
from typing import Any

from attrs import frozen

from tabletop_engine.core.base.errors import InvariantError, brief
from tabletop_engine.core.model.events import Event, PhasePlayed
from tabletop_engine.core.pieces.decks import Deck
from tabletop_engine.core.pieces.secrets import holders
from tabletop_engine.core.play.tables import Table, Transition


@frozen
class Invariant:
    id: str
    check: Callable[[Any], None]
    on: type[Event] | None = None
    phases: tuple[str, ...] = ()
    """If any are named, it speaks of those phases alone."""

    @property
    def name(self) -> str:
        return self.id

    def __call__(self, subject: Table | Transition) -> None:
        try:
            self.check(subject)
        except InvariantError as error:
            raise InvariantError(f"{self.id}: {error}") from None


def invariant(
    ledger_id: str, on: type[Event] | None = None, *, phases: Iterable[str] = ()
) -> Callable[[Callable[[Any], None]], Invariant]:
    """Mark a function that calls `require`.

    It is given a `Table`, or a `Transition` across each event `on` or each of these `phases`.
    """
    named = (phases,) if isinstance(phases, str) else tuple(phases)
    return lambda check: Invariant(ledger_id, check, PhasePlayed if named else on, named)


def invariants_in(*modules: ModuleType) -> tuple[Invariant, ...]:
    return tuple(each for m in modules for each in vars(m).values() if isinstance(each, Invariant))


def require(condition: object, problem: str, /, **values: object) -> None:
    """Fail with `problem` unless `condition` holds. The `values` say what was found."""
    if not condition:
        found = ", ".join(f"{name} = {brief(value, 200)}" for name, value in values.items())
        raise InvariantError(f"{problem} ({found})" if found else problem)


def require_same(found: Iterable[Hashable], box: Iterable[Hashable], what: str) -> None:
    """Require that components are conserved."""
    present, expected = list(found), list(box)
    with suppress(TypeError):  # sorting is much quicker than counting, where it is possible
        if sorted(present) == sorted(expected):  # type: ignore[type-var]
            return
    have, want = Counter(present), Counter(expected)
    if have != want:
        raise InvariantError(f"{what}: missing {dict(want - have)}, extra {dict(have - want)}")


def require_a_choice(table: Table) -> None:
    """Require that a decision has options, and that a finished game has none."""
    require(
        table.decision is None or table.decision.options, "nobody has a choice", kind=table.asking
    )
    require(
        table.result is None or table.decision is None,
        "a finished game offers a choice",
        kind=table.asking,
    )


def require_no_order(table: Table) -> None:
    """Require that no deck holds an order, which a view would give away."""
    for deck in holders(table.state):
        if type(deck) is Deck:
            require(deck.pool == sorted(deck.pool), "a deck has an order", deck=deck.name)


def check_invariants(invariants: Iterable[Invariant], table: Table) -> None:
    for each in invariants:
        if each.on is None:
            each(table)


def invariants_kept(invariants: Iterable[Invariant], table: Table) -> tuple[str, ...]:
    """The ids of those that hold on `table`."""
    kept: dict[str, bool] = {}
    for each in invariants:
        if each.on is None:
            try:
                each(table)
                kept.setdefault(each.id, True)
            except Exception:  # half-way through a rule, one may not even be able to run
                kept[each.id] = False
    return tuple(name for name, held in kept.items() if held)
