"""The range of each number on a card."""

from collections.abc import Iterator
from typing import Annotated, Final, TypeAlias

from attrs import frozen

MAX_NUMBER: Final = 10_000
"""The largest size of any number in a pack."""


@frozen
class Range:
    """`Annotated[int, Range(1, 6)]` is a number that loading checks. Dice must roll within it."""

    least: int = 0
    most: int = MAX_NUMBER

    def __str__(self) -> str:
        return f"from {self.least} to {self.most}"

    def faults(self, *numbers: float) -> Iterator[str]:
        """A line for each of `numbers` that lies outside."""
        return (f"must be {self}, not {n}" for n in numbers if not self.least <= n <= self.most)


@frozen
class Likely:
    """`Annotated[int, Likely(0)]` loads when it is lower, but is then reported as a slip."""

    least: int


Count: TypeAlias = Annotated[int, Range(0)]
Positive: TypeAlias = Annotated[int, Range(1)]
Signed: TypeAlias = Annotated[int, Range(-MAX_NUMBER)]
Magnitude: TypeAlias = Annotated[int, Range(-MAX_NUMBER), Likely(0)]
"""A figure such as a foe's Fight. The rules can play one below 0, but no card prints one."""
