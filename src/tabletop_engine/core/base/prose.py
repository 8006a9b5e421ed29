"""Putting words together, for cards and decisions."""

from collections.abc import Iterable
from math import atan2, pi
from typing import Final

_COMPASS: Final = (
    "east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east",
)  # fmt: skip


def sentence(*clauses: str) -> str:
    """Those of `clauses` that are not empty, between commas. With none it is empty too."""
    words = ", ".join(filter(None, clauses))
    return words and words[0].upper() + words[1:] + "." * (words[-1] not in ".!?")


def paragraph(*sentences: str) -> str:
    return " ".join(sentence(each) for each in sentences if each)


def listed(items: Iterable[str], joint: str = "and") -> str:
    """Such as "a, b and c". Empty items are left out."""
    *first, last = [*filter(None, items)] or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def counted(number: object, one: str, many: str = "") -> str:
    """Such as "1 die" or "2 dice". By default the plural ends in s."""
    return f"{number} {one if str(number) in ('1', '+1', '-1') else many or one + 's'}"


def a_or_an(words: str) -> str:
    return f"{'an' if words.lower().startswith((*'aeiou', 'heir')) else 'a'} {words}"


def compass_point(east: float, south: float) -> str:
    """The nearest of the eight, such as "north-east"."""
    return _COMPASS[round(atan2(south, east) / (pi / 4)) % len(_COMPASS)]
