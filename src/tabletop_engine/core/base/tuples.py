"""Counters and cards held in the open are tuples, which clones share."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")
K = TypeVar("K", bound=str | int)


def with_added(held: tuple[K, ...], *more: K) -> tuple[K, ...]:
    """`held` with `more`, sorted, so that equal holdings are equal."""
    return tuple(sorted(held + more))


def without(held: Sequence[T], item: T) -> tuple[T, ...]:
    """`held` less one copy of `item`, which must be there."""
    rest = list(held)
    rest.remove(item)
    return tuple(rest)


def without_any(held: Iterable[T], *items: T) -> tuple[T, ...]:
    """`held` less every copy of these items, if there are any."""
    return tuple([each for each in held if each not in items])


def with_at(held: Sequence[T], place: int, item: T) -> tuple[T, ...]:
    """`held` with `item` in place of what is at `place`."""
    changed = list(held)
    changed[place] = item
    return tuple(changed)
