"""Those that tie. What settles a tie is for each rule to say."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

T = TypeVar("T")


def tied_for_least(items: Iterable[T], key: Callable[[T], Any]) -> list[T]:
    """Those of `items` with the least `key`, in their order."""
    return _tied(min, list(items), key)


def tied_for_most(items: Iterable[T], key: Callable[[T], Any]) -> list[T]:
    """Those of `items` with the greatest `key`, in their order."""
    return _tied(max, list(items), key)


def _tied(best_of: Callable[[list[Any]], Any], items: list[T], key: Callable[[T], Any]) -> list[T]:
    if len(items) < 2:
        return items
    values = [*map(key, items)]
    best = best_of(values)
    return [item for item, value in zip(items, values, strict=True) if value == best]
