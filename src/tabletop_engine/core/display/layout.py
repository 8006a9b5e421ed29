"""Where each number of an observation lies, and what it is called."""

from array import array
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from attrs import frozen

from tabletop_engine.core.display.features import Entry, Features

Places = Mapping[Hashable, tuple[int, ...]]


class Slot(NamedTuple):
    """Where one call of a method of `Features` writes."""

    start: int
    among: Any
    labels: tuple[Any, ...]
    places: Places


def places_of(labels: Iterable[Hashable], start: int) -> Places:
    places: dict[Hashable, tuple[int, ...]] = {}
    for place, label in enumerate(labels, start):
        places[label] = (*places.get(label, ()), place)
    return places


class Group(NamedTuple):
    """Where one call of `Features.group` writes."""

    blanks: list[tuple[slice, "array[float]"]]
    """Each run of its places, with as many zeros."""
    slots_after: dict[str, int]

    def add(self, name: str, slot_after: int, start: int, stop: int) -> None:
        if self.blanks and self.blanks[-1][0].stop == start:
            start = self.blanks.pop()[0].start
        self.blanks.append((slice(start, stop), _zeros(stop - start)))
        self.slots_after[name] = slot_after


def _zeros(count: int) -> "array[float]":
    return array("d", bytes(8 * count))


@frozen
class Part:
    """A named block of an observation, such as 4 seats by 12 items."""

    place: slice
    """In the flat observation."""
    axes: Mapping[str, tuple[Any, ...]]
    """The labels along each axis, the outermost first. A single number has none."""

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.axes.values()))


class Layout:
    """It is the same for every view of a game with the same options and content."""

    def __init__(self, written: Features) -> None:
        self.parts: dict[str, Part] = {}
        self.size = 0
        self.slots: list[Slot] = []
        self.first_slots: dict[str, int] = {}
        self.slots_after: dict[str, int] = {}
        self.groups = [Group([], {}) for _ in range(written.groups + 1)]
        for name, entries in written.entries.items():
            start, self.first_slots[name] = self.size, len(self.slots)
            for _, among, labels, group in entries:
                places = places_of(labels or (), self.size)
                self.slots.append(Slot(self.size, among, labels or (), places))
                self.size += 1 if labels is None else len(labels)
                self.groups[group].add(name, len(self.slots), self.slots[-1].start, self.size)
            self.slots_after[name] = len(self.slots)
            self.parts[name] = Part(slice(start, self.size), _axes(name, entries))
        self.last: tuple[array[float], list[object]] = _zeros(self.size), [None] * len(self.groups)
        """The latest observation, and the facts of its groups. Replaced whole, never changed."""

    @property
    def labels(self) -> list[str]:
        """A name for each number, such as "items[0][key]". It stays when a pack adds a card."""
        return [
            name + "".join(f"[{label}]" for label in labels)
            for name, part in self.parts.items()
            for labels in product(*part.axes.values())
        ]


def _axes(name: str, entries: Sequence[Entry]) -> dict[str, tuple[Any, ...]]:
    """Those of the loops, and then that of `among`. If they form no block, there is one axis."""
    loops: dict[str, dict[Hashable, None]] = {}
    for entry in entries:
        for axis, label in entry.row:
            loops.setdefault(axis, {})[label] = None
    rows = [tuple(label for _, label in entry.row) for entry in entries]
    if rows != [*product(*loops.values())]:
        loops, rows = {"index": dict.fromkeys(range(len(rows)))}, [(n,) for n in range(len(rows))]
    axes = {axis: tuple(labels) for axis, labels in loops.items()}
    inner = entries[0].labels
    if all(entry.labels == inner for entry in entries):
        return axes if inner is None else {**axes, f"{name}_id" if name in axes else name: inner}
    ends = (
        (*row, *end)
        for row, entry in zip(rows, entries, strict=True)
        for end in ([()] if entry.labels is None else zip(entry.labels))
    )
    return {name: tuple(" ".join(map(str, end)) for end in ends)}
