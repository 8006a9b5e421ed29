"""What lies round the Hero: in words, and as a small map of characters."""

from collections.abc import Iterator
from typing import Final

from tabletop_engine.core import compass_point, counted

from ..aliases import Position
from ..cards import CARD_SIZE, SIDES, TOWARDS, space_id
from ..queries.table import board, cards_left, distances, neighbours

MAP_WIDTH: Final = 37
MAP_HEIGHT: Final = 11
_COLUMNS_A_UNIT: Final = 2


def points(at: Position) -> dict[str, tuple[int, int]]:
    """Where each space lies on the table, in the units of a card's spots."""
    found, half, edges = {}, CARD_SIZE // 2, board(at).edges
    for card, column, row in at.state.layout:
        left, top = column * CARD_SIZE, row * CARD_SIZE
        for name, spot in at.content.terrain[card].spaces.items():
            found[space_id(card, name)] = left + spot.x, top + spot.y
        for side in SIDES:
            east, south = TOWARDS[side]
            found[edges[card, side]] = left + half * (1 + east), top + half * (1 + south)
    return found


def bearing(at: Position, start: str, goal: str) -> str:
    where = points(at)
    (x, y), (to_x, to_y) = where[start], where[goal]
    return compass_point(to_x - x, to_y - y)


def steps_to(at: Position, space: str) -> int | None:
    """From the Hero. Nobody enters a Sick Village, so it is one step beyond the space beside it."""
    steps = distances(at, at.state.hero.space)
    if space not in at.state.villages:
        return steps.get(space)
    return min((steps[near] + 1 for near in neighbours(at, space) if near in steps), default=None)


def how_far(at: Position, space: str) -> str:
    steps = steps_to(at, space)
    if steps is not None:
        return f"{steps} away" if steps else "here"
    is_barred = space in distances(at, at.state.hero.space, through_villages=True)
    return "beyond a Sick Village" if is_barred else "cut off"


def thing_on(at: Position, space: str) -> str:
    """Such as "the Wolf" or "an open edge", or nothing."""
    state = at.state
    if space in state.enemies:
        return f"the {at.content.figures[state.enemies[space]].name}"
    for spaces, name in ((state.items, "Item"), (state.herbs, "Herb"), (state.villages, "Village")):
        if space in spaces:
            return f"the {name}"
    return "an open edge" if space in board(at).open_edges and cards_left(at) else ""


def nearest_enemy(at: Position, space: str) -> str:
    """Such as "2 spaces from the Wolf", if an Enemy is near enough to matter."""
    steps = distances(at, space)
    near = [each for each in at.state.enemies if steps.get(each, 9) <= 4]
    if not near:
        return ""
    closest = min(near, key=steps.__getitem__)
    name = thing_on(at, closest)
    return (
        f"next to {name}"
        if steps[closest] == 1
        else f"{counted(steps[closest], 'space')} from {name}"
    )


def letter_of(at: Position, enemy: str) -> str:
    last_word = at.content.figures[enemy].name.rpartition(" ")[2]
    return "!" if enemy == at.state.boss else last_word[:1].upper() or "E"


def small_map(at: Position) -> list[str]:
    """With the Hero in the middle, and north at the top."""
    where, state, now = points(at), at.state, board(at)
    hero_x, hero_y = where[state.hero.space]
    cells: dict[tuple[int, int], str] = {}

    def cell(space: str) -> tuple[int, int]:
        x, y = where[space]
        return (x - hero_x) * _COLUMNS_A_UNIT + MAP_WIDTH // 2, y - hero_y + MAP_HEIGHT // 2

    for space, others in now.roads.items():
        for other in (each for each in others if space < each):
            cells.update(_road(cell(space), cell(other)))
    marks = dict.fromkeys(now.roads, "o") | dict.fromkeys(
        now.open_edges if cards_left(at) else (), "?"
    )
    for spaces, mark in ((state.herbs, "h"), (state.items, "i"), (state.villages, "v")):
        marks |= dict.fromkeys(spaces, mark)
    marks |= {space: letter_of(at, enemy) for space, enemy in state.enemies.items()}
    cells |= {cell(space): mark for space, mark in (marks | {state.hero.space: "@"}).items()}
    return ["".join(cells.get((x, y), " ") for x in range(MAP_WIDTH)) for y in range(MAP_HEIGHT)]


def _road(start: tuple[int, int], end: tuple[int, int]) -> Iterator[tuple[tuple[int, int], str]]:
    across, down = end[0] - start[0], end[1] - start[1]
    stroke = "-" if not down else "|" if not across else "\\" if across * down > 0 else "/"
    length = abs(down) if abs(down) > 1 else max(abs(across), 1)
    for part in range(1, length):
        place = start[0] + round(across * part / length), start[1] + round(down * part / length)
        yield place, stroke if abs(down) != 1 else "."
