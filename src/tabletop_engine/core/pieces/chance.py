"""Sources of chance. One that answers `None` makes the game stop at a chance decision."""

import operator
from collections.abc import Sequence
from hashlib import shake_128
from random import SystemRandom
from struct import Struct
from typing import Any, TypeVar

from tabletop_engine.core.base.errors import IllegalActionError, SetupError, brief, choices

T = TypeVar("T")
_unpack = Struct("<64I").unpack
_ONE_DRAW = 1 << 32
"""For a cursor that counts rolls in its low half and draws in its high half."""


class Source:
    """Decides nothing: every roll and draw becomes a decision of the seat `CHANCE`."""

    __slots__ = ("cursor",)
    seed: int | None = None

    def __init__(self, cursor: int = 0) -> None:
        self.cursor = cursor

    def pick(self, kind: str, items: Sequence[T]) -> T | None:
        """One of `items`, for a "roll" or a "draw"."""
        return None

    def at(self, cursor: int) -> "Source":
        """An independent copy of this source, as it was at `cursor`."""
        return Source()


class Seeded(Source):
    """SHAKE-128 in counter mode: two integers of state, and the same on every Python."""

    __slots__ = ("_block", "_index", "seed")
    seed: int

    def __init__(self, seed: int, cursor: int = 0) -> None:
        self.seed = seed
        self.cursor = cursor
        self._index = -1
        self._block: tuple[int, ...] = ()

    def pick(self, kind: str, items: Sequence[T]) -> T:
        """The bias is under `len(items) / 2**32`."""
        cursor = self.cursor
        self.cursor = cursor + 1
        if cursor >> 6 != self._index:
            self._block = _unpack(shake_128(b"%d:%d" % (self.seed, cursor >> 6)).digest(256))
            self._index = cursor >> 6
        return items[self._block[cursor & 63] * len(items) >> 32]

    def at(self, cursor: int) -> "Seeded":
        twin = Seeded(self.seed, cursor)
        twin._block, twin._index = self._block, self._index
        return twin


class Scripted(Source):
    """Gives a test's rolls and draws in order, then stops at chance decisions."""

    __slots__ = ("draws", "rolls")

    def __init__(self, rolls: Sequence[Any], draws: Sequence[Any], cursor: int = 0) -> None:
        self.rolls, self.draws, self.cursor = tuple(rolls), tuple(draws), cursor

    def unused(self, kind: str) -> tuple[Any, ...]:
        drawn, rolled = divmod(self.cursor, _ONE_DRAW)
        return self.rolls[rolled:] if kind == "roll" else self.draws[drawn:]

    def pick(self, kind: str, items: Sequence[T]) -> T | None:
        script = self.unused(kind)
        if not script:
            return None
        if script[0] not in items:
            raise IllegalActionError(
                f"The scripted {kind} {script[0]!r} cannot happen here. "
                + choices(script[0], dict.fromkeys(items))
            )
        self.cursor += 1 if kind == "roll" else _ONE_DRAW
        return items[items.index(script[0])]

    def at(self, cursor: int) -> "Scripted":
        return Scripted(self.rolls, self.draws, cursor)


class SharedDice(Source):
    """For comparing options: copies of a game with the same `seed` and `deal` have the same luck.

    Rolls and draws each have a stream, so that one more draw does not change every die. Each deal
    is fair by itself, and deals 0, 1, 2 and so on cover the chances more evenly than luck would.
    """

    __slots__ = ("_deal", "_seed", "_streams")
    _WORD = range(2**32)
    _STRIDES = tuple(int(prime**0.5 % 1 * 2**32) for prime in (2, 7, 3, 13, 5, 11, 19, 29))
    """How far each roll or draw moves from one deal to the next."""

    def __init__(self, seed: int, deal: int = 0, cursor: int = 0) -> None:
        self._seed, self._deal, self.cursor = checked_seed(seed), checked_seed(deal), cursor
        drawn, rolled = divmod(cursor, _ONE_DRAW)
        self._streams = Seeded(2 * self._seed, rolled), Seeded(2 * self._seed + 1, drawn)

    def pick(self, kind: str, items: Sequence[T]) -> T:
        stream = self._streams[kind != "roll"]
        self.cursor += 1 if kind == "roll" else _ONE_DRAW
        stride = self._STRIDES[(stream.cursor + 4 * (kind != "roll")) % len(self._STRIDES)]
        word = (stream.pick(kind, self._WORD) + self._deal * stride) % 2**32
        return items[word * len(items) >> 32]

    def at(self, cursor: int) -> "SharedDice":
        return SharedDice(self._seed, self._deal, cursor)


def derive_seed(*parts: object) -> int:
    """A seed that depends on `parts` alone, and is unrelated to the seed for any others."""
    return int.from_bytes(shake_128(repr(parts).encode()).digest(6))


def checked_seed(seed: Any) -> int:
    """`seed` as an int, or a fresh one in place of `None`."""
    if seed is None:
        return SystemRandom().getrandbits(48)
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise SetupError(f"A seed must be a whole number or None, not {brief(seed)}.")
    number = operator.index(seed)
    if number.bit_length() > 256:
        raise SetupError("A seed must fit in 256 bits.")
    return number
