"""The map that grows. The state records only the layout; its roads are worked out here, once."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from attrs import frozen

from tabletop_engine.core import Graph, Square, step

from .cards import SIDES, TOWARDS, Content, Side, space_id
from .state import Layout

OPPOSITE: Final = dict(zip(SIDES, SIDES[2:] + SIDES[:2], strict=True))


@frozen(eq=False)
class Board:
    """The Terrain cards on the table. It is shared between games: do not change it.

    Two half-circles that meet are one space, which keeps the name that it had on the older card.
    """

    roads: Graph[str]
    cards: Mapping[Square, str]
    edges: Mapping[tuple[str, Side], str]
    """The space at each side of each card."""
    open_edges: Mapping[str, Square]
    """Each half-circle with no card beyond it, and where that card would go."""
    lies_on: Mapping[str, tuple[str, ...]]
    """The card of each space, or both cards of a joined one."""


@lru_cache(maxsize=512)
def board_of(content: Content, layout: Layout) -> Board:
    """The board of one card fewer, with the last card joined to each card that it touches."""
    if not layout:
        return Board(Graph({}), {}, {}, {}, {})
    old = board_of(content, layout[:-1])
    card, column, row = layout[-1]
    terrain = content.terrain[card]
    edges, open_edges, lies_on = {**old.edges}, {**old.open_edges}, {**old.lies_on}
    names = {spot: space_id(card, spot) for spot in (*terrain.spaces, *SIDES)}
    for side in SIDES:
        square = step((column, row), TOWARDS[side])
        if square in old.cards:
            names[side] = edges[old.cards[square], OPPOSITE[side]]
            del open_edges[names[side]]
        else:
            open_edges[names[side]] = square
        edges[card, side] = names[side]
    for space in names.values():
        lies_on[space] = (*lies_on.get(space, ()), card)
    roads = old.roads.grown([(names[a], names[b]) for a, b in terrain.stretches], names.values())
    return Board(roads, {**old.cards, (column, row): card}, edges, open_edges, lies_on)


@lru_cache(maxsize=512)
def steps_from(board: Board, space: str, blocked: tuple[str, ...]) -> Mapping[str, int]:
    return board.roads.spread([space], frozenset(blocked))


@lru_cache(maxsize=512)
def steps_from_open_edges(board: Board, blocked: tuple[str, ...]) -> Mapping[str, int]:
    return board.roads.spread(board.open_edges, frozenset(blocked))
