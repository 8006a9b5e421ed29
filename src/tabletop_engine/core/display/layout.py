"""Where each number of an observation lies, and what it is called."""

from array import array
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import accumulate, product
from typing import Any, NamedTuple

from attrs import frozen

from tabletop_engine.core.display.features import Entry, Features

Places = Mapping[Hashable, tuple[int, ...]]
Slot = tuple[int, Any, tuple[Any, ...], Places]
"""Where one call of a method of `Features` writes: its start, its `among`, the labels in that, and
their places. A plain tuple unpacks quicker than a named one."""
Blanks = list[tuple[slice, "array[float]"]]
"""Runs of places, each with as many zeros."""


def places_of(labels: Iterable[Hashable], start: int) -> Places:
    places: dict[Hashable, tuple[int, ...]] = {}
    for place, label in enumerate(labels, start):
        places[label] = (*places.get(label, ()), place)
    return places


class Group(NamedTuple):
    """Where one call of `Features.group` writes. Group 0 is all that lies outside any."""

    runs: list[slice]
    first_slots: dict[str, int]
    slots_after: dict[str, int]

    def add(self, name: str, slot: int, start: int, stop: int) -> None:
        if self.runs and self.runs[-1].stop == start:
            start = self.runs.pop().start
        self.runs.append(slice(start, stop))
        self.first_slots.setdefault(name, slot)
        self.slots_after[name] = slot + 1


def zeros(typecode: str, count: int) -> "array[float]":
    return array(typecode, [0.0]) * count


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
        self.groups = [Group([], {}, {}) for _ in range(written.groups + 1)]
        for name, entries in written.entries.items():
            sizes = [1 if entry.labels is None else len(entry.labels) for entry in entries]
            starts = [*accumulate(sizes, initial=self.size)]
            for place in sorted(range(len(entries)), key=lambda place: entries[place].group):
                (_, among, labels, group), start = entries[place], starts[place]
                self.groups[group].add(name, len(self.slots), start, starts[place + 1])
                self.slots.append((start, among, labels or (), places_of(labels or (), start)))
            self.parts[name] = Part(slice(self.size, starts[-1]), _axes(name, entries))
            self.size = starts[-1]
        self.blanks = self.blanks_of("d")
        self.last = zeros("d", self.size), list[object]([None] * len(self.groups))
        """The latest observation, and the facts of its groups. Replaced whole, never changed."""

    def blanks_of(self, typecode: str) -> list[Blanks]:
        """For each group."""
        return [
            [(run, zeros(typecode, run.stop - run.start)) for run in group.runs]
            for group in self.groups
        ]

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
