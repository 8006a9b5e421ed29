"""The map as text, with its axes and its legend."""

from collections import Counter
from collections.abc import Mapping
from typing import Final

from tabletop_engine.core import Square, block

from ..aliases import View
from ..cards.words import column_name, row_name
from ..queries.shapes import BRIDGE, CHASM, EXIT, GOAL, RAISED, STAIRS
from ..queries.table import board, quest_of, squares_of
from .names import letters

_KEY: Final = {
    "+": "Door", RAISED: "raised", STAIRS: "stairs", EXIT: "way out", BRIDGE: "bridge",
    GOAL: "goal", CHASM: "chasm", "*": "feature", "o": "Boulder", "%": "dead", "&": "not hostile",
}  # fmt: skip


def marks(view: View) -> dict[Square, str]:
    dungeon, letter = view.state.dungeon, letters(view.content)
    size, found = view.content.numbers.boulder_size, dict(board(view).ground)
    found.update({s: "+" for each in dungeon.layout.archways if each.door for s in each.squares})
    found.update({each.square: "*" for each in dungeon.marks})
    found.update({s: "o" for each in dungeon.boulders for s in block(each.square, size)})
    found.update({each.square: "%" for each in view.state.party if each.status == "dead"})
    found.update({s: "&" for each in dungeon.bystanders for s in squares_of(each)})
    found.update({s: letter[each.kind] for each in dungeon.monsters for s in squares_of(each)})
    found.update({each.square: str(each.seat) for each in view.state.living})
    return found


def _span(known: list[int], centre: int, most: int) -> range:
    """Around the centre, but shifted so as to waste no room beyond the map."""
    low, high = min(known), max(known)
    first = max(low, min(centre - most // 2, high - most + 1))
    return range(first, min(high + 1, first + most))


def window(
    shown: Mapping[Square, str], centre: Square, columns: int, rows: int
) -> dict[Square, str]:
    xs = _span([x for x, _ in shown], centre[0], columns)
    ys = _span([y for x, y in shown if x in xs] or [centre[1]], centre[1], rows)
    return {(x, y): shown.get((x, y), " ") for y in ys for x in xs}


def drawn(squares: Mapping[Square, str]) -> list[str]:
    xs, ys = sorted({x for x, _ in squares}), sorted({y for _, y in squares})
    rows = [f"{row_name(y):>2} " + " ".join(squares[x, y] for x in xs) for y in ys]
    return ["   " + " ".join(map(column_name, xs)), *map(str.rstrip, rows)]


def monsters_key(view: View) -> list[str]:
    kinds, letter = Counter(m.kind for m in view.state.dungeon.monsters), letters(view.content)
    return [
        f"{letter[kind]} {view.content.monsters[kind].name}" + f" x{count}" * (count > 1)
        for kind, count in kinds.items()
    ]


def ground_key(view: View, squares: Mapping[Square, str]) -> list[str]:
    shown = set(squares.values())
    key = _KEY if quest_of(view).escape else _KEY | {EXIT: "start (no escape)"}
    return [f"{mark} {meaning}" for mark, meaning in key.items() if mark in shown]
