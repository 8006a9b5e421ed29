"""Dice with any faces, pools of them, notation such as 2d6+2, and exact odds."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import Final, Generic, Protocol, TypeVar

from attrs import frozen

from tabletop_engine.core.base.errors import ContentError, brief
from tabletop_engine.core.base.records import Described

F = TypeVar("F", bound=int | str)
T = TypeVar("T")

MAX_DICE: Final = 1000
MAX_SIDES: Final = 1000


@frozen
class Die(Generic[F]):
    """Equally likely faces, which may repeat."""

    name: str
    faces: tuple[F, ...]

    def chance(self, succeeds: Callable[[F], bool]) -> Fraction:
        """The probability that one roll shows a face that `succeeds`."""
        return Fraction(sum(map(succeeds, self.faces)), len(self.faces))


class Roller(Protocol):
    """A rule's `Context` is one."""

    def roll(self, count: int, die: Die[F], /) -> tuple[F, ...]: ...


@lru_cache(maxsize=MAX_SIDES)
def numbered_die(sides: int) -> Die[int]:
    """The die numbered from 1 to `sides`."""
    return Die(f"d{sides}", tuple(range(1, sides + 1)))


D6: Final = numbered_die(6)


def successes(dice: Iterable[int], target: int) -> int:
    """How many of `dice` meet or beat `target`."""
    count = 0
    for value in dice:
        count += value >= target
    return count


def add_to_highest(dice: Sequence[int], bonus: int) -> tuple[int, ...]:
    """`dice` with `bonus` added to one of the highest."""
    raised = list(dice)
    if raised:
        raised[raised.index(max(raised))] += bonus
    return tuple(raised)


def reroll(ctx: Roller, dice: Sequence[F], positions: Iterable[int], die: Die[F]) -> tuple[F, ...]:
    """`dice` with those at `positions` rolled again."""
    result, chosen = list(dice), list(positions)
    for position, face in zip(chosen, ctx.roll(len(chosen), die), strict=True):
        result[position] = face
    return tuple(result)


def pool_odds(count: int, die: Die[F], start: T, add: Callable[[T, F], T]) -> dict[T, Fraction]:
    """The exact distribution of any running summary of a pool, such as its sum or highest die."""
    ways = {start: 1}
    for _ in range(count):
        following: dict[T, int] = defaultdict(int)
        for summary, weight in ways.items():
            for face in die.faces:
                following[add(summary, face)] += weight
        ways = following
    return {summary: Fraction(n, len(die.faces) ** count) for summary, n in ways.items()}


@frozen
class Pool:
    """Numbered dice that are judged one by one against a target."""

    count: int
    target: int
    die: Die[int] = D6
    bonus: int = 0
    """Added to every die."""
    rerolls: int = 0
    """How many times each failed die is rolled again."""

    def roll(self, ctx: Roller) -> tuple[int, ...]:
        """The final values, after rerolls and the bonus."""
        dice = ctx.roll(self.count, self.die)
        for _ in range(self.rerolls):
            failed = [i for i, face in enumerate(dice) if face + self.bonus < self.target]
            dice = reroll(ctx, dice, failed, self.die)
        return tuple(face + self.bonus for face in dice)

    def odds(self) -> dict[int, Fraction]:
        """The probability of each number of successes."""
        miss = self.die.chance(lambda face: face + self.bonus < self.target) ** (self.rerolls + 1)
        n = self.count
        return {k: comb(n, k) * (1 - miss) ** k * miss ** (n - k) for k in range(n + 1)}

    def chance(self, at_least: int = 1) -> Fraction:
        """The probability of `at_least` this many successes."""
        return sum((p for k, p in self.odds().items() if k >= at_least), Fraction())


_NOTATION = re.compile(r"([0-9]{0,9})d([0-9]{1,9})([+-][0-9]{1,9})?|([+-]?[0-9]{1,9})")


@frozen
class Dice(Described):
    """An amount such as 2d6+2, d3 or plain 4. Content gives it as a string or an integer."""

    count: int
    sides: int
    plus: int = 0

    @classmethod
    def parse(cls, notation: str) -> Dice:
        compact = re.sub(r"\s*([+-])\s*", r"\1", notation[:100].strip().lower())
        match = _NOTATION.fullmatch(compact) if len(notation) <= 100 else None
        if not match:
            raise ContentError(f"{brief(notation)} is not dice notation such as 2d6+2, d3 or 4")
        if match[4]:
            return cls(0, 6, int(match[4]))
        count, sides = int(match[1] or 1), int(match[2])
        if not (1 <= count <= MAX_DICE and 1 <= sides <= MAX_SIDES):
            raise ContentError(f"{notation!r} needs 1 to {MAX_DICE} dice of 1 to {MAX_SIDES} sides")
        return cls(count, sides, int(match[3] or 0))

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        return f"{self.count}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")

    @property
    def text(self) -> str:
        return str(self)

    @property
    def least(self) -> int:
        return self.count + self.plus

    @property
    def most(self) -> int:
        return self.count * self.sides + self.plus

    @property
    def mean(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.plus

    def roll(self, ctx: Roller) -> int:
        return sum(ctx.roll(self.count, numbered_die(self.sides))) + self.plus

    def odds(self) -> dict[int, Fraction]:
        """The probability of each total."""
        return pool_odds(self.count, numbered_die(self.sides), self.plus, int.__add__)
