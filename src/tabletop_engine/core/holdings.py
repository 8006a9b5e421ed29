"""Counters and cards held in the open are tuples, which clones share."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def plus(held: tuple[str, ...], *more: str) -> tuple[str, ...]:
    """`held` with `more`, sorted, so that equal holdings are equal."""
    return tuple(sorted(held + more))


def without(held: Sequence[T], item: T) -> tuple[T, ...]:
    """`held` less one copy of `item`, which must be there."""
    place = held.index(item)
    return (*held[:place], *held[place + 1 :])
