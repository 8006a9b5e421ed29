"""Reading the drawings of tiles and of custom maps."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Final, NamedTuple

from tabletop_engine.core import ORTHOGONAL, Square, step

from ..cards import Content

FLOOR: Final = "."
RAISED: Final = "^"
STAIRS: Final = "="
EXIT: Final = "x"
BRIDGE: Final = "b"
GOAL: Final = "g"
CHASM: Final = "~"
_GROUND: Final = FLOOR + RAISED + STAIRS + EXIT + BRIDGE + GOAL + CHASM


class Doorway(NamedTuple):
    """A place for an Archway: two squares just outside a tile, and the way out through them."""

    squares: tuple[Square, Square]
    facing: Square
    leads: int = -1
    """On a drawn map, the room beyond."""


class Shape(NamedTuple):
    ground: Mapping[Square, str]
    doorways: tuple[Doorway, ...]


def _marks(drawing: str) -> dict[Square, str]:
    rows = enumerate(drawing.strip("\n").split("\n"))
    return {(x, y): mark for y, row in rows for x, mark in enumerate(row) if mark not in " #"}


def _doorways(ground: Mapping[Square, str], gaps: list[Square]) -> Iterator[Doorway]:
    for a in gaps:
        for dx, dy in ORTHOGONAL:
            b = (a[0] + abs(dy), a[1] + abs(dx))
            if b in gaps and all((x - dx, y - dy) in ground for x, y in (a, b)):
                yield Doorway((a, b), (dx, dy))


def shape_of(drawing: str) -> Shape:
    """`.` floor, `^` raised floor, `=` stairs, `x` Exit square, `b` bridge, `g` goal, `~` chasm
    (seen across but not walked on), `#` rock, and `++` a place for an Archway."""
    marks = _marks(drawing)
    ground = {square: mark for square, mark in marks.items() if mark in _GROUND}
    return Shape(
        MappingProxyType(ground),
        tuple(_doorways(ground, [s for s, m in marks.items() if m == "+"])),
    )


def drawn_rooms(drawing: str) -> list[Shape]:
    """Digits are the floors of rooms, `x` the starting squares of room 0, and `++` Archways."""
    marks = _marks(drawing)
    room_at = {s: 0 if m == EXIT else int(m) for s, m in marks.items() if m in "x0123456789"}
    gaps = [square for square, mark in marks.items() if mark == "+"]
    rooms = []
    for number in range(max(room_at.values(), default=-1) + 1):
        ground = {s: EXIT if marks[s] == EXIT else FLOOR for s, n in room_at.items() if n == number}
        doorways = [
            way._replace(leads=room_at.get(step(way.squares[0], way.facing), -1))
            for way in _doorways(ground, gaps)
        ]
        rooms.append(Shape(MappingProxyType(ground), tuple(doorways)))
    return rooms


def large(corner: Square) -> tuple[Square, ...]:
    """The squares of a Large Monster."""
    x, y = corner
    return corner, (x + 1, y), (x, y + 1), (x + 1, y + 1)


@lru_cache(maxsize=32)
def shapes_in(content: Content) -> Mapping[str, Shape]:
    """Each tile, and each room of a drawn map as "<quest> <number>"."""
    shapes = {id_: shape_of(tile.drawing) for id_, tile in content.tiles.items()}
    for quest in content.quests.values():
        for number, shape in enumerate(drawn_rooms(quest.drawing)):
            shapes[f"{quest.id} {number}"] = shape
    return MappingProxyType(shapes)
