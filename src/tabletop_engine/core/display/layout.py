"""Where each number of an observation lies, and what it is called."""

from array import array
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import accumulate, product
from typing import Any, Final

from attrs import frozen

from tabletop_engine.core.display.features import Entry, Features

Slot = tuple[Any, Mapping[Hashable, int], int, tuple[Any, ...], Any]
"""Where one call of a method of `Features` writes: its `among`, the place of each label, its start,
its labels, and the slot for the next call with that name. If a label comes twice, it has no `among`
and no places. A plain tuple unpacks quicker than a named one."""
Blanks = list[tuple[slice, "array[float]"]]
"""Runs of places, each with as many zeros."""


class _NoSlot:
    """What follows the last slot of a name."""

    def __iter__(self) -> Iterator[Any]:
        raise LookupError("This part has been written.")


NO_SLOT: Final = _NoSlot()


class Group:
    """Where one call of `Features.group` writes. Group 0 is all that lies outside any."""

    def __init__(self) -> None:
        self.runs: list[slice] = []
        self.first_slots: dict[str, Any] = {}
        self.when_written: dict[str, Any] = {}

    def add(self, name: str, calls: Sequence[tuple[Entry, int, int]]) -> None:
        """Each call comes with its start and its stop."""
        for _, start, stop in calls:
            if self.runs and self.runs[-1].stop == start:
                start = self.runs.pop().start
            if start < stop:  # an array that NumPy reads refuses even an empty slice
                self.runs.append(slice(start, stop))
        slot: Slot | _NoSlot = NO_SLOT
        for entry, start, _ in reversed(calls):
            labels = entry.labels or ()
            places = {label: place for place, label in enumerate(labels, start)}
            known, places = (entry.among, places) if len(places) == len(labels) else (None, {})
            slot = known, places, start, labels, slot
        self.first_slots[name], self.when_written[name] = slot, NO_SLOT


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
        self.groups = [Group() for _ in range(written.groups + 1)]
        for name, entries in written.entries.items():
            sizes = [1 if entry.labels is None else len(entry.labels) for entry in entries]
            starts = [*accumulate(sizes, initial=self.size)]
            calls: dict[int, list[tuple[Entry, int, int]]] = {}
            for call in zip(entries, starts, starts[1:], strict=False):
                calls.setdefault(call[0].group, []).append(call)
            for group in calls:
                self.groups[group].add(name, calls[group])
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
