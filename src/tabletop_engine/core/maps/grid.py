"""Square grids: neighbours, walls, exact line of sight and large figures."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, Literal, TypeAlias

from tabletop_engine.core.maps.graph import Graph

Square: TypeAlias = tuple[int, int]

ORTHOGONAL: Final = ((0, -1), (1, 0), (0, 1), (-1, 0))
AROUND: Final = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""The eight steps, clockwise from the north, with y growing downwards."""


def chebyshev(a: Square, b: Square) -> int:
    """The distance when a diagonal step counts 1."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def manhattan(a: Square, b: Square) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def step(square: Square, by: Square) -> Square:
    return square[0] + by[0], square[1] + by[1]


def turned(square: Square, quarters: int) -> Square:
    """A square or a direction, turned clockwise about (0, 0)."""
    x, y = square
    return ((x, y), (-y, x), (-x, -y), (y, -x))[quarters % 4]


def block(corner: Square, width: int, height: int | None = None) -> tuple[Square, ...]:
    """The squares of a figure, area or board whose top left square is `corner`."""
    x, y = corner
    rows = range(width if height is None else height)
    return tuple((x + dx, y + dy) for dy in rows for dx in range(width))


class Grid:
    """An immutable set of open squares. Anything else is solid, and `walls` part two open ones.

    A line that passes exactly through a corner has a way round it on each side. With `corners`
    "either" one open way is enough, and with "both" the line must not touch a wall at all. A
    diagonal step follows the same rule.
    """

    __slots__ = ("_corners", "_diagonals", "_graphs", "_open", "_sight", "_walls", "squares")

    def __init__(
        self,
        squares: Iterable[Square],
        walls: Iterable[tuple[Square, Square]] = (),
        *,
        diagonals: bool = False,
        corners: Literal["either", "both"] = "either",
    ) -> None:
        self.squares = tuple(dict.fromkeys(squares))
        self._open = frozenset(self.squares)
        self._walls = frozenset(pair for a, b in walls for pair in ((a, b), (b, a)))
        self._diagonals = diagonals
        self._corners = corners
        self._graphs: dict[int, Graph[Square]] = {}
        self._sight: dict[tuple[Square, Square], bool] = {}

    def __contains__(self, square: object) -> bool:
        return square in self._open

    def grown(self, squares: Iterable[Square], walls: Iterable[tuple[Square, Square]] = ()) -> Grid:
        return Grid(
            (*self.squares, *squares),
            (*self._walls, *walls),
            diagonals=self._diagonals,
            corners=self._corners,
        )

    def joins(self, a: Square, b: Square) -> bool:
        """Whether nothing parts the open square `a` from `b`, which touches it."""
        if b not in self._open:
            return False
        if a[0] == b[0] or a[1] == b[1]:
            return (a, b) not in self._walls
        ways = [self.joins(a, via) and self.joins(via, b) for via in ((a[0], b[1]), (b[0], a[1]))]
        return any(ways) if self._corners == "either" else all(ways)

    def neighbours(self, square: Square) -> tuple[Square, ...]:
        x, y = square
        steps = AROUND if self._diagonals else ORTHOGONAL
        return tuple([(x + dx, y + dy) for dx, dy in steps if self.joins(square, (x + dx, y + dy))])

    def fits(self, corner: Square, size: int) -> bool:
        """Whether a figure `size` squares wide can stand here, with no wall through it."""
        covered = block(corner, size)
        return self._open.issuperset(covered) and not any(
            (a, b) in self._walls for a in covered for b in covered
        )

    def graph(self, size: int = 1) -> Graph[Square]:
        """The steps of a figure `size` squares wide, which is placed by its top left square."""
        if size not in self._graphs:
            places = dict.fromkeys(s for s in self.squares if size == 1 or self.fits(s, size))
            self._graphs[size] = Graph(
                {
                    a: [b for b in self.neighbours(a) if b in places and self._slides(a, b, size)]
                    for a in places
                }
            )
        return self._graphs[size]

    def _slides(self, a: Square, b: Square, size: int) -> bool:
        return size == 1 or all(map(self.joins, block(a, size), block(b, size)))

    def sees(self, a: Square, b: Square) -> bool:
        """Whether the straight line between the two centres crosses nothing solid and no wall."""
        key = (a, b) if a <= b else (b, a)
        known = self._sight.get(key)
        if known is None:
            squares = squares_crossed(*key)
            known = key[0] in self._open and all(map(self.joins, squares, squares[1:]))
            self._sight[key] = known
        return known


def squares_crossed(a: Square, b: Square) -> list[Square]:
    """The squares whose inside is crossed by the line from the centre of `a` to that of `b`."""
    (x, y), width, height = a, abs(b[0] - a[0]), abs(b[1] - a[1])
    step_x, step_y = (1 if b[0] > x else -1), (1 if b[1] > y else -1)
    squares, across, down = [a], 0, 0
    while across < width or down < height:
        # Which comes first, the next vertical border or the next horizontal one? In integers.
        lead = (1 + 2 * across) * height - (1 + 2 * down) * width
        if lead <= 0:
            x, across = x + step_x, across + 1
        if lead >= 0:
            y, down = y + step_y, down + 1
        squares.append((x, y))
    return squares
