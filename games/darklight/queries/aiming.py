"""Where a Power can be aimed, and whom it would affect."""

from collections.abc import Iterator
from typing import Final

from tabletop_engine.core import ORTHOGONAL, Binding, Square, any_possible, block, chebyshev, step

from ..actions import Aim, Target
from ..aliases import Position
from ..cards import MAX_AREA, Power
from ..state import Accursed, Character, Monster
from .geometry import Board
from .table import adjacent, board, in_sight, lit_tiles, range_between, sees, squares_of

_AREAS: Final = [block((0, 0), width) for width in range(MAX_AREA + 1)]


def aims(at: Position, accursed: Accursed, power: Power) -> Iterator[Target | Aim]:
    """The targets on which a Power would do something."""
    state = at.state
    if power.target == "area":
        yield from _areas(at, accursed, power)
    elif power.target == "direction":
        for facing in ORTHOGONAL:
            if boulder_start(at, accursed, facing) is not None:
                yield Aim(*facing)
    else:
        figures: list[Character] = [accursed]
        if power.target != "self":
            figures = [*(state.present if power.target == "ally" else state.dungeon.monsters)]
        for each in figures:
            if (
                (each.id == accursed.id or range_between(accursed, each) <= power.range)
                and _affects(at, power, each)
                and any_possible(power.do, at, Binding(accursed.seat, power.id, each.id))
                and (each.id == accursed.id or _in_view(at, accursed, each, power.range))
            ):
                yield Target(each.id)


def _in_view(at: Position, accursed: Accursed, other: Character, reach: int) -> bool:
    if reach == 1 and range_between(accursed, other) and not adjacent(at, accursed, other):
        return False
    return sees(at, accursed, other)


def _affects(at: Position, power: Power, figure: Character) -> bool:
    if power.hits == "characters":
        return True
    return isinstance(figure, Monster) and (
        power.hits == "monsters" or "demon" in at.content.monsters[figure.kind].keywords
    )


def _victims(at: Position, power: Power) -> list[Character]:
    if power.hits == "characters":
        return [*at.state.dungeon.monsters, *at.state.living]
    return [each for each in at.state.dungeon.monsters if _affects(at, power, each)]


def _areas(at: Position, accursed: Accursed, power: Power) -> Iterator[Aim]:
    """The areas that would catch someone."""
    tried, here, reach = set(), accursed.square, power.range + power.area
    ground, back, lit = board(at), power.area // 2, None
    for figure in _victims(at, power):
        if range_between(accursed, figure) <= reach:
            lit = lit or lit_tiles(at)
            for x, y in squares_of(figure):
                for dx, dy in _AREAS[power.area]:
                    aim = (x - back + dx, y - back + dy)
                    if aim not in tried:
                        anchor = _anchor(ground, lit, here, power, aim)
                        if anchor and ground.sees(anchor, (x, y)):
                            tried.add(aim)
                            yield Aim(aim[0] - here[0], aim[1] - here[1])


def _anchor(ground: Board, lit: set[int], here: Square, power: Power, aim: Square) -> Square | None:
    """The square that an area spreads from, if it can be aimed there.

    An area of odd width is aimed by its centre. A 2x2 one is aimed by its top left square, and
    needs any one of its squares in range and in sight.
    """
    for square in (aim,) if power.area % 2 else _covered(power, aim):
        if in_sight(ground, lit, here, square) and chebyshev(here, square) <= power.range:
            return square
    return None


def _covered(power: Power, aim: Square) -> list[Square]:
    back = (power.area - 1) // 2
    return [(aim[0] - back + dx, aim[1] - back + dy) for dx, dy in _AREAS[power.area]]


def area_of(at: Position, accursed: Accursed, power: Power, aim: Square) -> list[Square]:
    """The squares that an area covers, or none if it cannot be aimed there."""
    ground = board(at)
    anchor = _anchor(ground, lit_tiles(at), accursed.square, power, aim)
    return [each for each in _covered(power, aim) if ground.sees(anchor, each)] if anchor else []


def caught(at: Position, accursed: Accursed, power: Power, aim: Aim) -> list[Character]:
    """Who an area would affect."""
    area = area_of(at, accursed, power, step(accursed.square, (aim.dx, aim.dy)))
    return [each for each in _victims(at, power) if any(s in area for s in squares_of(each))]


def boulder_start(at: Position, accursed: Accursed, facing: Square) -> Square | None:
    (x, y), size = accursed.square, at.content.numbers.boulder_size
    xs, ys = ({1: [1], -1: [-size], 0: [*range(0, -size, -1)]}[each] for each in facing)
    corners = [(x + dx, y + dy) for dx in xs for dy in ys]
    return next((corner for corner in corners if board(at).fits(corner, size)), None)
