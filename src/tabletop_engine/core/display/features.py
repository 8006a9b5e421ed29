"""How a game writes an observation: named lists of numbers from 0 to 1."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from tabletop_engine.core.base.errors import RuleError

T = TypeVar("T")
Row = tuple[tuple[str, Hashable], ...]
"""For each loop of `each` that is going on, its axis and its present label."""


class Entry(NamedTuple):
    """One call of a method of `Features`."""

    row: Row
    among: Any
    labels: tuple[Any, ...] | None
    """What `among` held. `None` for a single number."""
    group: int
    """The call of `Features.group` that it belongs to, from 1. Outside any it is 0."""


class Features:
    """Using a name again adds to that part. Every view of a game must make the same calls."""

    def __init__(self) -> None:
        self._parts: dict[str, list[float]] = {}
        self._row: Row = ()
        self.entries: dict[str, list[Entry]] = {}
        self.groups = self._group = 0

    def each(self, axis: str, items: Iterable[T]) -> Iterable[T]:
        """Loop over `items`, and give the parts that are written meanwhile an axis of this name.
        Its labels are the items if they are words, and otherwise their places from 0."""
        outside = self._row
        for place, item in enumerate(items):
            self._row = (*outside, (axis, item if isinstance(item, str) else place))
            yield item
        self._row = outside

    def group(self, write: Callable[..., None], *facts: Hashable) -> None:
        """Call `write(features, *facts)`, which must read nothing else that can change.
        An `Observation` spares the call if the facts equal those of the observation before."""
        if self._group:
            raise RuleError("A group of features cannot lie inside another.")
        try:
            hash(facts)
        except TypeError as error:
            raise RuleError(f"The facts of a group must be immutable: {error}") from None
        self.groups = self._group = self.groups + 1
        write(self, *facts)
        self._group = 0

    def number(self, name: str, value: float, most: float = 1, least: float = 0) -> None:
        """`value` on a scale from `least` to `most`, clipped to it."""
        self._add(name, None, None, [_share(value - least, most - least)])

    def one_hot(self, name: str, value: object, among: Iterable[object]) -> None:
        """A 1 for `value` and a 0 for each of the others; all 0 if it is none of them."""
        labels = tuple(among)
        self._add(name, among, labels, [float(each == value) for each in labels])

    def counts(
        self, name: str, items: Iterable[Hashable], among: Iterable[Hashable], most: float = 1
    ) -> None:
        """How many of each of `among` there are in `items`, out of `most`."""
        self.amounts(name, Counter(iter(items)), among, most)

    def amounts(
        self, name: str, values: Mapping[Any, float], among: Iterable[Hashable], most: float = 1
    ) -> None:
        """The value of each of `among`, out of `most`. One that is not in `values` is 0."""
        labels = tuple(among)
        self._add(name, among, labels, [_share(values.get(each, 0), most) for each in labels])

    def shares(self, name: str, values: Iterable[float], among: Iterable[Hashable]) -> None:
        """A number from 0 to 1 for each of `among`, in order. It is quickest where few are 0."""
        labels, row = tuple(among), [_share(value, 1) for value in values]
        if len(row) != len(labels):
            raise RuleError(f"The part {name!r} has {len(labels)} labels, but {len(row)} numbers.")
        self._add(name, among, labels, row)

    def _add(self, name: str, among: Any, labels: Any, values: list[float]) -> None:
        self._parts.setdefault(name, []).extend(values)
        self.entries.setdefault(name, []).append(Entry(self._row, among, labels, self._group))

    @property
    def parts(self) -> dict[str, list[float]]:
        """The numbers, by name."""
        return self._parts

    def shape(self) -> dict[str, int]:
        """How many numbers each part has."""
        return {name: len(values) for name, values in self.parts.items()}

    def flat(self) -> list[float]:
        """All the parts, one after another."""
        return list(chain.from_iterable(self.parts.values()))


def _share(value: float, most: float) -> float:
    return (value / most if value < most else 1.0) if value > 0 else 0.0
