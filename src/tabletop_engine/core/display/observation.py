"""An observation in a layout that is known, so that only what is not 0 need be written."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from tabletop_engine.core.base.errors import RuleError, SetupError, brief, choices
from tabletop_engine.core.display.features import Features
from tabletop_engine.core.display.layout import Layout, Places, places_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

T = TypeVar("T")


class Observation(Features):
    """A view as numbers from 0 to 1: as named lists, as an array, or sparse."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        """The place, the shape and the labels of each part."""
        self._slots, self._next = layout.slots, layout.first_slots.copy()
        values, facts = layout.last
        self._values, self._facts, self.groups = values[:], facts.copy(), 0
        for run, zeros in layout.groups[0].blanks:
            self._values[run] = zeros

    def array(self, part: str | None = None) -> NDArray[np.float32]:
        """All the numbers in a row, or one part in its own shape."""
        import numpy as np  # slow to import, and most programs never need it

        values = np.frombuffer(self._values).astype(np.float32)
        if part is None:
            return values
        if part not in (parts := self.layout.parts):
            raise SetupError(f"There is no part {brief(part)}. {choices(part, parts)}")
        return values[parts[part].place].reshape(parts[part].shape)

    def sparse(self) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """The places of the numbers that are not 0, in order, and those numbers."""
        values = self.array()
        (places,) = (values != 0).nonzero()
        return places, values[places]

    @property
    def parts(self) -> dict[str, list[float]]:
        return {name: self._values[at.place].tolist() for name, at in self.layout.parts.items()}

    def flat(self) -> list[float]:
        return self._values.tolist()

    def each(self, axis: str, items: Iterable[T]) -> Iterable[T]:
        return items

    def group(self, write: Callable[..., None], *facts: Hashable) -> None:
        self.groups = number = self.groups + 1
        if facts == self._facts[number]:
            self._next.update(self.layout.groups[number].slots_after)
            return
        for run, zeros in self.layout.groups[number].blanks:
            self._values[run] = zeros
        self._facts[number] = facts
        write(self, *facts)

    def number(self, name: str, value: float, most: float = 1, least: float = 0) -> None:
        slot = self._next[name]
        self._next[name] = slot + 1
        if value > least:
            share = (value - least) / (most - least) if value < most else 1.0
            self._values[self._slots[slot][0]] = share

    def one_hot(self, name: str, value: object, among: Iterable[object]) -> None:
        slot = self._next[name]
        self._next[name] = slot + 1
        _, known, _, places = self._slots[slot]
        if among is not known:
            places = self._places(name, slot, among)
        if value.__hash__ is not None:
            for place in places.get(value, ()):
                self._values[place] = 1.0

    def counts(
        self, name: str, items: Iterable[Hashable], among: Iterable[Hashable], most: float = 1
    ) -> None:
        slot = self._next[name]
        self._next[name] = slot + 1
        if not items:
            return
        _, known, _, places = self._slots[slot]
        if among is not known:
            places = self._places(name, slot, among)
        values = self._values
        if most <= 1:
            for item in items:
                for place in places.get(item, ()):
                    values[place] = 1.0
            return
        seen: dict[Hashable, int] = {}
        for item in items:
            seen[item] = count = seen.get(item, 0) + 1
            for place in places.get(item, ()):
                values[place] = count / most if count < most else 1.0

    def amounts(
        self, name: str, values: Mapping[Any, float], among: Iterable[Hashable], most: float = 1
    ) -> None:
        slot = self._next[name]
        self._next[name] = slot + 1
        if not values:
            return
        _, known, _, places = self._slots[slot]
        if among is not known:
            places = self._places(name, slot, among)
        for label, value in values.items():
            if value > 0 and label in places:
                for place in places[label]:
                    self._values[place] = value / most if value < most else 1.0

    def _places(self, name: str, slot: int, among: Iterable[Any]) -> Places:
        start, _, labels, places = self._slots[slot]
        if (now := tuple(among)) == labels:
            return places
        if len(now) != len(labels):
            raise _changed(name)
        return places_of(now, start)

    def check_complete(self) -> None:
        """Raise `RuleError` unless each part was written as often as the layout says.
        The next observation then starts from this one."""
        if self._next != (expected := self.layout.slots_after):
            raise _changed(next(name for name in expected if self._next[name] != expected[name]))
        if self.groups:
            self.layout.last = self._values, self._facts
            self._slots = []  # so that nothing more can be written

    def __reduce__(self) -> tuple[Any, ...]:
        """As plain `Features`, since a layout refers to the game's content."""
        return Features, (), {"_parts": self.parts}


def _changed(name: str) -> RuleError:
    return RuleError(f"The shape of the encoding changes, in the part {name!r}.")
