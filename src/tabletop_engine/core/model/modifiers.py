"""Modifiers are consulted whenever a value is read, and never written into it."""

from collections.abc import Iterable

from attrs import frozen

from tabletop_engine.core.base.prose import listed
from tabletop_engine.core.base.ranges import Signed
from tabletop_engine.core.base.records import Described, describe
from tabletop_engine.core.model.conditions import Binding, Condition


@frozen
class Modifier(Described):
    """A change to the named `value`. A permission or a ban is a value that is 0 or more."""

    value: str
    add: Signed = 0
    set: Signed | None = None
    minimum: Signed | None = None
    maximum: Signed | None = None
    conditions: tuple[Condition, ...] = ()

    @property
    def text(self) -> str:
        return self.about(describe(self.value))

    def about(self, noun: str) -> str:
        """Its text, with a game's own words for the value, such as "your Fight"."""
        changes = [
            f"is {self.set}" if self.set is not None else "",
            f"gets {self.add:+}" if self.add else "",
            f"is at least {self.minimum}" if self.minimum is not None else "",
            f"is at most {self.maximum}" if self.maximum is not None else "",
        ]
        return f"{noun} {listed(changes) or 'is unchanged'}{self.proviso}"

    @property
    def proviso(self) -> str:
        """Its conditions, to follow other words."""
        return f" if {listed(map(describe, self.conditions))}" if self.conditions else ""


@frozen
class Lasting:
    """A modifier that stays until a phase, scope or moment named `until` ends."""

    modifier: Modifier
    on: Binding
    until: str


def modified(base: int, modifiers: Iterable[Modifier]) -> int:
    """Apply `modifiers` in stages: set (the last wins), add, then clamp."""
    added = 0
    floor: int | None = None
    ceiling: int | None = None
    for modifier in modifiers:
        added += modifier.add
        if modifier.set is not None:
            base = modifier.set
        if modifier.minimum is not None and (floor is None or modifier.minimum > floor):
            floor = modifier.minimum
        if modifier.maximum is not None and (ceiling is None or modifier.maximum < ceiling):
            ceiling = modifier.maximum
    total = base + added
    if ceiling is not None and total > ceiling:
        total = ceiling
    return floor if floor is not None and total < floor else total
