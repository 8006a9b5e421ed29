"""The geometry of a layout: steps, adjacency, distances and sight, worked out once and shared."""

from collections.abc import Callable, Container, Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Final, TypeVar

from attrs import frozen

from tabletop_engine.core import AROUND, Grid, Square, block, flood, step, turned

from ..cards import Content
from ..state import Layout, Placed
from .shapes import CHASM, FLOOR, RAISED, STAIRS, Doorway, Shape, large, shapes_in

FAR: Final = 999
"""The distance to a square that cannot be walked to."""
K = TypeVar("K")
V = TypeVar("V")


class _Lazy(dict[K, V]):
    """Works out each entry when it is first read, so cost follows play and not the map's size."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


@lru_cache(maxsize=4096)
def laid_out(content: Content, placed: Placed) -> Shape:
    """A tile's squares and Archway positions where it lies."""

    def at(square: Square) -> Square:
        return step(turned(square, placed.quarters), placed.shift)

    shape = shapes_in(content)[placed.shape]
    ground = {at(s): FLOOR if placed.blank else mark for s, mark in shape.ground.items()}
    doorways = []
    for (a, b), facing, leads in shape.doorways:
        first, second = sorted((at(a), at(b)))
        doorways.append(Doorway((first, second), turned(facing, placed.quarters), leads))
    return Shape(MappingProxyType(ground), tuple(doorways))


def _lazily(work_out: Callable[[K], V]) -> Mapping[K, V]:
    return MappingProxyType(_Lazy(work_out))


@frozen(init=False, eq=False, repr=False)
class Board:
    """What follows from one layout. Get it with `table.board`. It is shared, so read-only."""

    ground: Mapping[Square, str]
    tiles_at: Mapping[Square, tuple[int, ...]]
    """One tile, or two on an Explored Archway."""
    floors: tuple[tuple[Square, ...], ...]
    """For each tile, the squares to stand on, without its Archways."""
    adjoining: tuple[tuple[int, ...], ...]
    handles: Mapping[Square, tuple[int, ...]]
    """The closed Archways that can be opened from each square."""
    walkable: frozenset[Square]
    grid: Grid
    sees: Callable[[Square, Square], bool]
    touching: Mapping[Square, tuple[Square, ...]]
    """The squares around each, whatever their elevation, clockwise from the north."""
    steps: Mapping[Square, tuple[Square, ...]]
    adjacent: Mapping[Square, tuple[Square, ...]]
    beside: Mapping[tuple[Square, int], frozenset[Square]]
    """The squares adjacent to a figure, by its top left square and its size."""
    tiles_near: Mapping[Square, frozenset[int]]
    """The tiles that a square is on, and those adjoining them."""
    _steps_to: Mapping[Square, tuple[Square, ...]]
    _fields: dict[tuple[tuple[Square, ...], bool], Mapping[Square, int]]

    def __init__(self, content: Content, layout: Layout) -> None:
        ground: dict[Square, str] = {}
        tiles_at: dict[Square, tuple[int, ...]] = {}
        floors = []
        adjoining: list[list[int]] = [[] for _ in layout.tiles]
        for number, placed in enumerate(layout.tiles):
            marks = laid_out(content, placed).ground
            ground.update(marks.items())
            tiles_at.update(dict.fromkeys(marks, (number,)))
            floors.append(
                [s for s, mark in marks.items() if mark != CHASM and s not in layout.blocked]
            )
        for archway in layout.archways:
            if not archway.door:
                joined = [archway.tile] + ([] if archway.beyond is None else [archway.beyond])
                ground.update(dict.fromkeys(archway.squares, FLOOR))
                tiles_at.update(dict.fromkeys(archway.squares, tuple(joined)))
                if archway.beyond is not None:
                    adjoining[archway.tile].append(archway.beyond)
                    adjoining[archway.beyond].append(archway.tile)
        walkable = {s for s, mark in ground.items() if mark != CHASM}.difference(layout.blocked)
        handles: dict[Square, tuple[int, ...]] = {}
        for number, archway in enumerate(layout.archways):
            if archway.door and archway.trigger != "sight":
                grips = (archway.lever,) if archway.lever else archway.squares
                sides = (archway.tile, archway.beyond)
                for square in dict.fromkeys(step(s, by) for s in grips for by in AROUND):
                    if square in walkable and any(tile in sides for tile in tiles_at[square]):
                        handles[square] = (*handles.get(square, ()), number)
        grid = Grid(ground, diagonals=True, corners="either")
        touching, flat = _lazily(self._touching), RAISED not in ground.values()
        self.__attrs_init__(
            ground=MappingProxyType(ground),
            tiles_at=MappingProxyType(tiles_at),
            floors=tuple(map(tuple, floors)),
            adjoining=tuple(map(tuple, adjoining)),
            handles=MappingProxyType(handles),
            walkable=frozenset(walkable),
            grid=grid,
            sees=grid.sees,
            touching=touching,
            steps=touching if flat else _lazily(self._steps),
            adjacent=touching if flat else _lazily(self._adjacent),
            beside=_lazily(self._beside),
            tiles_near=_lazily(self._tiles_near),
            steps_to=touching if flat else _lazily(self._backward_steps),
            fields={},
        )

    def _touching(self, square: Square) -> tuple[Square, ...]:
        (x, y), ground, walkable = square, self.ground, self.walkable
        around = [(x + dx, y + dy) for dx, dy in AROUND]
        return tuple(
            s for s in around if s in walkable and ((s[0], y) in ground or (x, s[1]) in ground)
        )

    def _beside(self, place: tuple[Square, int]) -> frozenset[Square]:
        corner, size = place
        if size == 1:
            return frozenset(self.adjacent[corner])
        return frozenset().union(*[self.touching[each] for each in large(corner)])

    def _tiles_near(self, square: Square) -> frozenset[int]:
        tiles = self.tiles_at[square]
        return frozenset(tiles).union(*[self.adjoining[tile] for tile in tiles])

    def _climbs(self, a: Square, b: Square) -> bool:
        return self.ground[b] == RAISED and self.ground[a] not in (RAISED, STAIRS)

    def _steps(self, a: Square) -> tuple[Square, ...]:
        return tuple(b for b in self.touching[a] if not self._climbs(a, b))

    def _backward_steps(self, b: Square) -> tuple[Square, ...]:
        return tuple(a for a in self.touching[b] if not self._climbs(a, b))

    def _adjacent(self, a: Square) -> tuple[Square, ...]:
        return tuple(b for b in self.steps[a] if not self._climbs(b, a))

    def fits(self, corner: Square, size: int) -> bool:
        if size == 1:
            return corner in self.walkable
        return self.walkable.issuperset(large(corner) if size == 2 else block(corner, size))

    def reach(
        self, start: Square, most: int, taken: Container[Square] = (), level: bool = False
    ) -> dict[Square, int]:
        """The squares within `most` steps, nearest first. With `level`, elevation is ignored."""
        return flood((start,), self.touching if level else self.steps, taken, most)

    def distances(self, goals: tuple[Square, ...], level: bool = False) -> Mapping[Square, int]:
        """How far it is to walk from each square to the nearest goal, ignoring characters."""
        field = self._fields.get((goals, level))
        if field is None:
            if len(self._fields) > 64:
                self._fields.clear()
            field = MappingProxyType(flood(goals, self.touching if level else self._steps_to))
            self._fields[goals, level] = field
        return field

    def tiles_within(self, tiles: Iterable[int], most: int) -> list[int]:
        """The tiles up to `most` Archways away, nearest first."""
        return list(flood(tiles, dict(enumerate(self.adjoining)), limit=most))

    def marked(self, mark: str, tile: int | None = None) -> tuple[Square, ...]:
        squares = self.ground if tile is None else self.floors[tile]
        return tuple(square for square in squares if self.ground[square] == mark)


@lru_cache(maxsize=128)
def board_of(content: Content, layout: Layout) -> Board:
    """Equal layouts share a board."""
    return Board(content, layout)
