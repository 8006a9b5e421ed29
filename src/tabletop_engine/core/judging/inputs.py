"""A table as the named numbers that a learned value reads.

They are the numbers of the observation, with nothing hidden, and the game's own signs. The seats of
an axis named "seat" are summed, as the "party" or as one's "own" and the "others". So a name such
as `items[party][key]` means the same with any pack and any number of seats.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import product
from math import log
from typing import Any, Final, TypeAlias

from tabletop_engine.core.display.features import Features
from tabletop_engine.core.display.layout import Layout
from tabletop_engine.core.display.observation import Observation
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.core.play.tables import Table
from tabletop_engine.core.play.view import View

Encode: TypeAlias = Callable[[View[Any], Features], None]
Signs: TypeAlias = Callable[[Table[Any], int], Mapping[str, float]]


class _OpenTable(View[Any]):
    """As much of a view as an encoding reads."""

    __slots__ = ("_seats", "_table")

    def __init__(self, table: Table[Any], seats: int) -> None:
        self.seat = max(table.decision.seat, 0) if table.decision else 0
        self.decision, self.content, self.options = table.decision, table.content, table.options
        self._state, self._table, self._seats = table.state, table, seats

    @property
    def seats(self) -> int:
        return self._seats

    @property
    def result(self) -> Any:
        return self._table.result


_MOST_LAYOUTS: Final = 32
_layouts: dict[tuple[Encode, int, int], tuple[Layout, Table[Any]]] = {}
"""By the identity of content and options, which need have no hash. The table keeps those alive."""


def observed(encode: Encode, table: Table[Any], seats: int) -> Observation:
    view, key = _OpenTable(table, seats), (encode, id(table.content), id(table.options))
    if (known := _layouts.get(key)) is None:
        if len(_layouts) >= _MOST_LAYOUTS:
            _layouts.clear()
        encode(view, written := Features())
        known = _layouts[key] = Layout(written), table
    (observation := Observation(known[0])).begin()
    encode(view, observation)
    observation.check_complete()
    observation.hand_on()
    return observation


@lru_cache(maxsize=128)
def names_of(layout: Layout, seat: int | None) -> list[str]:
    """For each place of an observation, as `seat` counts it, or with `None` as a party does."""
    names = []
    for name, part in layout.parts.items():
        axes = dict(part.axes)
        if "seat" in axes:
            seats = range(len(axes["seat"]))
            axes["seat"] = tuple(_relation(each, seat) for each in seats)
        names += [name + "".join(f"[{label}]" for label in row) for row in product(*axes.values())]
    return names


def _relation(other: int, seat: int | None) -> str:
    return "party" if seat is None else "own" if other == seat else "others"


def signs_of(signs: Signs, table: Table[Any], seat: int | None) -> dict[str, float]:
    """The game's own, and where in the game the table is."""
    found = dict(signs(table, seat or 0))
    for phase in table.state.phases:
        found[f"in phase[{phase}]"] = 1
    if table.decision is not None:
        found[f"at decision[{table.decision.kind}]"] = 1
        if table.decision.seat == seat:
            found["own decision"] = 1
    return found


def declared_signs(spec: GameSpec) -> Signs:
    """A game that declares none has one: the log odds of its `evaluate`."""
    return spec.planning.signs or (
        lambda table, seat: {"evaluation": log_odds(spec.evaluate(table)[seat])}
    )


def log_odds(chance: float) -> float:
    """From about -5 to 5, for a sign that is a chance."""
    return log((chance + 0.005) / (1.005 - chance))
