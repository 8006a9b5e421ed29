"""An observation in a layout that is known, so that only what is not 0 need be written."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from tabletop_engine.core.base.errors import RuleError, SetupError, brief, choices
from tabletop_engine.core.display.features import Features
from tabletop_engine.core.display.layout import Group, Layout, Places, places_of, zeros

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

T = TypeVar("T")


class Observation(Features):
    """A view as numbers from 0 to 1: as named lists, as an array, or sparse."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        """The place, the shape and the labels of each part."""
        values, facts = layout.last
        self._values, self._facts = values[:], facts.copy()
        self._slots, self._blanks = layout.slots, layout.blanks

    def begin(self) -> None:
        """Before it is written. The groups keep what they held."""
        self._next, self.groups = self.layout.groups[0].first_slots.copy(), 0
        for run, blank in self._blanks[0]:
            self._values[run] = blank

    def array(self, part: str | None = None) -> NDArray[np.float32]:
        """All the numbers in a row, or one part in its own shape."""
        import numpy as np  # slow to import, and most programs never need it

        values = np.frombuffer(self._values, self._values.typecode).astype(np.float32)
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
        if facts != self._facts[number]:
            self._facts[number], values, outside = None, self._values, self._next
            for run, blank in self._blanks[number]:
                values[run] = blank
            group = self.layout.groups[number]
            self._next = group.first_slots.copy()
            write(self, *facts)
            if self._next != group.slots_after:
                raise self._incomplete(group)
            self._facts[number], self._next = facts, outside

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
        try:
            for place in places.get(value, ()):
                self._values[place] = 1.0
        except TypeError:  # it has no hash, so it is none of them
            pass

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
            if value > 0:
                for place in places.get(label, ()):
                    self._values[place] = value / most if value < most else 1.0

    def _places(self, name: str, slot: int, among: Iterable[Any]) -> Places:
        start, _, labels, places = self._slots[slot]
        if (now := tuple(among)) == labels:
            return places
        if len(now) != len(labels):
            raise _changed(name)
        return places_of(now, start)

    def check_complete(self) -> None:
        """Raise `RuleError` unless each part was written as often as the layout says."""
        groups = self.layout.groups
        if self._next != groups[0].slots_after:
            raise self._incomplete(groups[0])
        if self.groups + 1 != len(groups):
            raise RuleError("The shape of the encoding changes, in the number of its groups.")

    def _incomplete(self, group: Group) -> RuleError:
        return _changed(next(n for n, slot in group.slots_after.items() if self._next[n] != slot))

    def hand_on(self) -> None:
        """Let the next observation start from this one."""
        self.layout.last = self._values, self._facts
        self._slots = []  # so that nothing more can be written

    def __reduce__(self) -> tuple[Any, ...]:
        """As plain `Features`, since a layout refers to the game's content."""
        return Features, (), {"_parts": self.parts}


class Slate(Observation):
    """An observation that its one owner writes again and again, such as an environment. So it is
    not copied first, and follows one game although others of its kind are stepped in between."""

    def __init__(self, layout: Layout) -> None:
        import numpy as np

        super().__init__(layout)
        self._values, self._blanks = zeros("f", layout.size), layout.blanks_of("f")
        self._facts = [None] * len(layout.groups)
        self.numbers: NDArray[np.float32] = np.frombuffer(self._values, np.float32)
        """They change when it is next written."""


def _changed(name: str) -> RuleError:
    return RuleError(f"The shape of the encoding changes, in the part {name!r}.")
