"""The map that grows. The state records only the layout; its roads are worked out here, once."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, Final

from attrs import frozen

from tabletop_engine.core import Square, flood, step

from ..cards import SIDES, TOWARDS, Content, Side, TerrainCard, space_id
from ..state import Layout

OPPOSITE: Final = dict(zip(SIDES, SIDES[2:] + SIDES[:2], strict=True))


@frozen(eq=False)
class Board:
    """The Terrain cards on the table. Games share it, so it is read-only.

    Two half-circles that meet are one space, which keeps the name that it had on the older card.
    """

    roads: MappingProxyType[str, tuple[str, ...]]
    """Every space, with those that one stretch of road joins to it."""
    cards: MappingProxyType[Square, str]
    edges: MappingProxyType[tuple[str, Side], str]
    """The space at each side of each card."""
    open_edges: MappingProxyType[str, Square]
    """Each half-circle with no card beyond it, and where that card would go."""
    lies_on: MappingProxyType[str, tuple[str, ...]]
    """The card of each space, or both cards of a joined one."""
    strength: MappingProxyType[str, int]
    """The Terrain Strength at each space: on a joined one, the higher."""


BARE_TABLE: Final = Board(*[MappingProxyType[Any, Any]({})] * 6)


@lru_cache(maxsize=1024)
def board_of(content: Content, layout: Layout) -> Board:
    if not layout:
        return BARE_TABLE
    card, column, row = layout[-1]
    return with_card(board_of(content, layout[:-1]), content.terrain[card], (column, row))


def with_card(old: Board, card: TerrainCard, at: Square) -> Board:
    """`old` with one more card, joined to each card that it touches."""
    edges, open_edges = old.edges.copy(), old.open_edges.copy()
    names = {spot: space_id(card.id, spot) for spot in (*card.spaces, *SIDES)}
    for side in SIDES:
        beyond = step(at, TOWARDS[side])
        if beyond in old.cards:
            names[side] = edges[old.cards[beyond], OPPOSITE[side]]
            del open_edges[names[side]]
        else:
            open_edges[names[side]] = beyond
        edges[card.id, side] = names[side]

    roads, lies_on, strength = old.roads.copy(), old.lies_on.copy(), old.strength.copy()
    for space in names.values():
        if space in roads:
            lies_on[space] += (card.id,)
            strength[space] = max(strength[space], card.strength)
        else:
            roads[space], lies_on[space], strength[space] = (), (card.id,), card.strength
    for one, other in card.stretches:
        one, other = names[one], names[other]
        if other not in roads[one]:
            roads[one] += (other,)
            roads[other] += (one,)
    parts: list[Any] = [roads, old.cards | {at: card.id}, edges, open_edges, lies_on, strength]
    return Board(*map(MappingProxyType, parts))


@lru_cache(maxsize=1024)
def steps_from(board: Board, space: str, blocked: tuple[str, ...]) -> Mapping[str, int]:
    return MappingProxyType(flood([space], board.roads, frozenset(blocked)))


@lru_cache(maxsize=1024)
def steps_from_open_edges(board: Board, blocked: tuple[str, ...]) -> Mapping[str, int]:
    edges = [space for space in board.open_edges if space not in blocked]
    return MappingProxyType(flood(edges, board.roads, frozenset(blocked)))
