"""The 5 by 5 map, for the layout that set-up dealt.

Each game has a new layout, so the rules work out only the part of it that they need.
"""

from collections.abc import Container
from functools import lru_cache
from operator import itemgetter
from typing import Final

from attrs import frozen

from tabletop_engine.core import Graph, Grid, block

from ..actions import Move
from ..aliases import Position
from ..cards import Content

SIDE: Final = 5
SQUARES: Final = block((0, 0), SIDE)
_STEPS: Final = Grid(SQUARES).graph()
_CELLS: Final = Graph(
    {cell: map(SQUARES.index, _STEPS.neighbours(square)) for cell, square in enumerate(SQUARES)}
)
"""The steps between positions in a layout."""
_BESIDE: Final = [itemgetter(*_CELLS.neighbours(cell)) for cell in _CELLS]
"""For each position, what picks its neighbours out of a layout."""


def adjacent(layout: tuple[str, ...], place: str) -> list[str]:
    return [*_BESIDE[layout.index(place)](layout)]


def nearest(layout: tuple[str, ...], start: str, barred: Container[str]) -> list[str]:
    """The locations that are not `barred` and tie for the fewest steps, without shortcuts."""
    cells: list[int] = []
    least = len(layout)
    for cell, steps in _CELLS.distances(layout.index(start)).items():  # nearest first
        if steps > least:
            break
        if layout[cell] not in barred:
            least = steps
            cells.append(cell)
    return [layout[cell] for cell in sorted(cells)]


def list_moves(content: Content, layout: tuple[str, ...], place: str) -> tuple[Move, ...]:
    """To the adjacent locations, and then by shortcut."""
    ends = dict.fromkeys([*adjacent(layout, place), *content.shortcuts[place]])
    return tuple(map(Move, ends))


moves: Final = lru_cache(maxsize=1024)(list_moves)


@frozen(eq=False)
class Board:
    adjacent: Graph[str]
    routes: Graph[str]
    """Adjacent locations, and shortcuts."""


def lay_out(content: Content, layout: tuple[str, ...]) -> Board:
    return Board(
        Graph({place: adjacent(layout, place) for place in layout}),
        Graph(
            {place: [move.to for move in list_moves(content, layout, place)] for place in layout}
        ),
    )


_laid_out = lru_cache(maxsize=64)(lay_out)


def board_of(at: Position) -> Board:
    return _laid_out(at.content, at.state.layout)
