"""An observation in a layout that is known, so that only what is not 0 need be written."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from tabletop_engine.core.base.errors import RuleError, SetupError, brief, choices
from tabletop_engine.core.display.features import Features
from tabletop_engine.core.display.layout import NO_SLOT, Layout, zeros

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
        self._blanks = layout.blanks

    def begin(self) -> None:
        """Before it is written. The groups keep what they held."""
        for run, blank in self._blanks[0]:
            self._values[run] = blank
        self._next, self.groups = self.layout.groups[0].first_slots.copy(), 0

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
            if self._next != group.when_written:
                raise self._incomplete()
            self._facts[number], self._next = facts, outside

    def number(self, name: str, value: float, most: float = 1, least: float = 0) -> None:
        _, _, place, _, self._next[name] = self._next[name]
        if value > least:
            self._values[place] = (value - least) / (most - least) if value < most else 1.0

    def one_hot(self, name: str, value: object, among: Iterable[object]) -> None:
        known, places, start, labels, self._next[name] = self._next[name]
        if among is not known and ((among := tuple(among)) != labels or not places):
            return self._plainly(start, labels, Features.one_hot, name, value, among)
        try:
            if value in places:
                self._values[places[value]] = 1.0
        except TypeError:  # it has no hash, so it is none of them
            pass

    def counts(
        self, name: str, items: Iterable[Hashable], among: Iterable[Hashable], most: float = 1
    ) -> None:
        known, places, start, labels, self._next[name] = self._next[name]
        if among is not known and ((among := tuple(among)) != labels or not places):
            return self._plainly(start, labels, Features.counts, name, items, among, most)
        values = self._values
        if most <= 1:
            for item in items:
                if item in places:
                    values[places[item]] = 1.0
            return None
        seen: dict[Hashable, int] = {}
        for item in items:
            if item in places:
                seen[item] = count = seen[item] + 1 if item in seen else 1
                values[places[item]] = count / most if count < most else 1.0

    def amounts(
        self, name: str, values: Mapping[Any, float], among: Iterable[Hashable], most: float = 1
    ) -> None:
        known, places, start, labels, self._next[name] = self._next[name]
        if not values:
            return None
        if among is not known and ((among := tuple(among)) != labels or not places):
            return self._plainly(start, labels, Features.amounts, name, values, among, most)
        numbers = self._values
        for label, value in values.items():
            if value > 0 and label in places:
                numbers[places[label]] = value / most if value < most else 1.0

    def shares(self, name: str, values: Iterable[float], among: Iterable[Hashable]) -> None:
        _, _, place, labels, self._next[name] = self._next[name]
        row, numbers = [*values], self._values
        if len(row) != len(labels):
            return self._plainly(place, labels, Features.shares, name, row, among)
        for value in row:
            if value > 0.0:
                numbers[place] = value if value < 1.0 else 1.0
            place += 1

    def _plainly(
        self,
        start: int,
        labels: tuple[Any, ...],
        write: Callable[..., None],
        name: str,
        *given: Any,
    ) -> None:
        """The slow way, such as for labels that have moved, or of which one comes twice."""
        write(plain := Features(), name, *given)
        if len(row := plain.flat()) != len(labels):
            raise _changed(name)
        for place, value in enumerate(row, start):
            self._values[place] = value

    def check_complete(self) -> None:
        """Raise `RuleError` unless each part was written as often as the layout says."""
        groups = self.layout.groups
        if self._next != groups[0].when_written:
            raise self._incomplete()
        if self.groups + 1 != len(groups):
            raise RuleError("The shape of the encoding changes, in the number of its groups.")

    def _incomplete(self) -> RuleError:
        return _changed(next(name for name, slot in self._next.items() if slot is not NO_SLOT))

    def hand_on(self) -> None:
        """Let the next observation start from this one."""
        self.layout.last = self._values, self._facts
        self._blanks = []  # so that nothing more can be written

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
