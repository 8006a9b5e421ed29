"""The 5 by 5 map, for the layout that set-up dealt."""

from functools import lru_cache
from typing import Final

from attrs import frozen

from tabletop_engine.core import Graph, Grid, block

from .actions import Move
from .cards import Content
from .state import At

SIDE: Final = 5
SQUARES: Final = block((0, 0), SIDE)
_STEPS: Final = Grid(SQUARES).graph()
_BESIDE: Final = [[SQUARES.index(near) for near in _STEPS.neighbours(each)] for each in SQUARES]


@frozen(eq=False)
class Board:
    adjacent: Graph[str]
    routes: Graph[str]
    """Adjacent locations, and shortcuts."""
    moves: dict[str, tuple[Move, ...]]


def lay_out(content: Content, layout: tuple[str, ...]) -> Board:
    adjacent = {
        place: [layout[i] for i in near] for place, near in zip(layout, _BESIDE, strict=True)
    }
    routes = dict(adjacent)
    marked = [place for place in content.locations.values() if place.shortcut]
    for place in marked:
        ends = [end.id for end in marked if end.shortcut == place.shortcut and end is not place]
        routes[place.id] = list(dict.fromkeys(adjacent[place.id] + ends))
    moves = {place: tuple(map(Move, near)) for place, near in routes.items()}
    return Board(Graph(adjacent), Graph(routes), moves)


_laid_out = lru_cache(maxsize=64)(lay_out)


def board(at: At) -> Board:
    return _laid_out(at.content, at.state.layout)


def distance(at: At, start: str, goal: str) -> int:
    """The fewest Moves, shortcuts included."""
    return board(at).routes.distances(start)[goal]
