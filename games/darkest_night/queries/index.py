"""The index in which `reach` looks cards up."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Generic, TypeAlias, TypeVar

from attrs import frozen

from tabletop_engine.core import read_only

T = TypeVar("T")
ByCard: TypeAlias = Mapping[str, tuple[tuple[str, T], ...]]
_REACHES = ("own", "shared", "active", "exhausted", "blights")


@frozen
class Index(Generic[T]):
    """The modifiers of one value, or the abilities of one moment, by card and by reach."""

    names: tuple[str, ...]
    own: ByCard[T]
    shared: ByCard[T]
    active: ByCard[T]
    exhausted: ByCard[T]
    blights: ByCard[T]

    blight_types: frozenset[str]
    only_active: frozenset[str]
    """If every entry is on an active power, those powers: most often none of them is in play."""

    @classmethod
    def of(cls, names: tuple[str, ...], entries: Iterable[tuple[str, str, T]]) -> Index[T]:
        """Each of `entries` comes with its reach and its card."""
        found: dict[str, dict[str, list[tuple[str, T]]]] = {reach: {} for reach in _REACHES}
        for reach, card, entry in entries:
            found[reach].setdefault(card, []).append((card, entry))
        others = any(cards for reach, cards in found.items() if reach != "active")
        return cls(
            names,
            **read_only(found),
            blight_types=frozenset(found["blights"]),
            only_active=frozenset(() if others else found["active"]),
        )
