"""The table as a picture. The map is fitted to the fight, or else to what is lit."""

from textwrap import wrap
from typing import Final

from tabletop_engine.core import (
    DANGER,
    GOLD,
    INK,
    MUTED,
    PANEL,
    PAPER,
    SEAT_COLOURS,
    Picture,
    Square,
)

from ..aliases import View
from ..cards.words import column_name, row_name
from ..queries.shapes import BRIDGE, CHASM, EXIT, GOAL, RAISED, STAIRS
from ..queries.sheets import values
from ..queries.table import board, heart_size, lit_tiles, squares_of
from ..rules.campaign.settlements import locations
from ..state import WHEEL, Accursed
from .chart import monsters_key
from .display import finds, headlines, held, summary
from .names import letters

_MAP: Final = (34, 112, 560, 440)
"""The left, top, width and height of its frame."""
_SHEETS: Final = 610
_LARGEST_CELL: Final = 56
_LEAST_FOR_AXES: Final = 11
_HEALTH_BOXES: Final = 100
_COLOURS: Final = {
    RAISED: "#8a8270", STAIRS: "#766f60", EXIT: "#4f6f8f", BRIDGE: "#7a5c3a", GOAL: "#5f7f55",
    CHASM: "#16332f",
}  # fmt: skip


def draw(view: View) -> Picture:
    state, picture = view.state, Picture(_SHEETS + 330, 566)
    for row, line in enumerate(headlines(view)):
        picture.text(16, 22 + 18 * row, line[:130], 13, INK if row else GOLD, bold=not row)
    wheel, spaces = (
        (state.dungeon.marker, WHEEL)
        if state.place == "quest"
        else (state.campaign.dread, state.campaign.dread.high)
    )
    if wheel.seen_by >> view.seat & 1:
        picture.track(16, 72, min(240, 20 * spaces), wheel.value, spaces, "#8e6fd0")
    if state.place == "quest":
        picture.track(280, 72, 20 * heart_size(view), state.dungeon.heart, heart_size(view), DANGER)
        _draw_map(view, picture)
        picture.lines(_SHEETS, 490, wrap(", ".join(monsters_key(view)), 54)[:5], 11)
    elif state.place == "settlement":
        for number, name in enumerate(locations(view)):
            x, y = 16 + 146 * (number % 4), 104 + 64 * (number // 4)
            picture.rect(x, y, 138, 56)
            picture.text(x + 69, y + 18, view.content.locations[name].name, 11, anchor="middle")
            for seat in [each.seat for each in state.campaign.visits if each.location == name]:
                picture.token(x + 30 + 26 * seat, y + 38, str(seat), SEAT_COLOURS[seat], 10)
    for each in state.party:
        if each.sheet:
            _draw_sheet(view, picture, each, _SHEETS, 100 + 92 * each.seat)
    return picture


def _draw_sheet(view: View, picture: Picture, each: Accursed, x: int, y: int) -> None:
    have, colour = values(view, each), SEAT_COLOURS[each.seat]
    picture.rect(x, y, 316, 84, PAPER, colour)
    name = f"{each.seat} {view.content.accursed[each.sheet].name}"
    picture.text(x + 10, y + 18, name, 13, colour, bold=True)
    scale = 1 + have["health"] // _HEALTH_BOXES
    left, health = (have["health"] - each.wounds) // scale, have["health"] // scale
    picture.track(x + 130, y + 8, 176, left, health, DANGER)
    lines = wrap(summary(view, each), 56)[:2] + wrap(held(view, each.equipped + each.belt), 56)
    for row, line in enumerate(lines[:4]):
        picture.text(x + 10, y + 35 + 14 * row, line, 10, INK if row == 0 else MUTED)


def _in_the_frame(view: View) -> tuple[range, range, float]:
    """The columns and rows that fill the frame around the action, and the size of a square."""
    state, ground = view.state, board(view)
    fought_on = {t for each in state.dungeon.monsters for t in ground.tiles_at[each.square]}
    squares = [square for tile in fought_on or lit_tiles(view) for square in ground.floors[tile]]
    squares += [s for each in (*state.present, *state.dungeon.monsters) for s in squares_of(each)]
    xs, ys = zip(*squares or ground.ground or [(0, 0)], strict=True)
    across, down = max(xs) - min(xs) + 3, max(ys) - min(ys) + 3
    cell = min(_LARGEST_CELL, _MAP[2] / across, _MAP[3] / down)
    columns, rows = max(across, int(_MAP[2] / cell)), max(down, int(_MAP[3] / cell))
    left, top = min(xs) - 1 - (columns - across) // 2, min(ys) - 1 - (rows - down) // 2
    return range(left, left + columns), range(top, top + rows), cell


def _draw_map(view: View, picture: Picture) -> None:
    state, ground, lit = view.state, board(view), lit_tiles(view)
    dungeon, (xs, ys, cell) = state.dungeon, _in_the_frame(view)

    def at(square: Square, size: float = 0) -> tuple[float, float]:
        x, y = square[0] - xs[0] + size / 2, square[1] - ys[0] + size / 2
        return _MAP[0] + cell * x, _MAP[1] + cell * y

    def framed(square: Square) -> bool:
        return square[0] in xs and square[1] in ys

    if cell >= _LEAST_FOR_AXES:
        for x in xs:
            picture.text(at((x, 0), 1)[0], _MAP[1] - 6, column_name(x), 11, MUTED, "middle")
        for y in ys:
            picture.text(_MAP[0] - 6, at((0, y), 1)[1] + 4, row_name(y), 11, MUTED, "end")
    doors = [s for each in dungeon.layout.archways if each.door for s in each.squares]
    colours = {
        square: _COLOURS.get(mark, "#625d55" if lit & {*ground.tiles_at[square]} else PANEL)
        for square, mark in ground.ground.items()
    }
    for square, colour in (colours | dict.fromkeys(doors, "#a8672f")).items():
        if framed(square):
            picture.rect(*at(square), cell, cell, colour, PAPER, radius=1)
    for tile, things in finds(view).items():
        if framed(corner := min(ground.floors[tile])):
            picture.text(at(corner)[0] + 2, at(corner)[1] + 11, ", ".join(things), 11, GOLD)
    for feature in dungeon.marks:
        if framed(feature.square):
            picture.token(*at(feature.square, 1), "*", GOLD, 0.3 * cell)
    size = view.content.numbers.boulder_size
    for boulder in dungeon.boulders:
        if framed(boulder.square):
            picture.circle(*at(boulder.square, size), 0.45 * cell * size, MUTED, PAPER)
    for each in state.present:
        colour = SEAT_COLOURS[each.seat] if each.status == "alive" else MUTED
        if each.seat == dungeon.bearer:
            picture.circle(*at(each.square, 1), 0.52 * cell, GOLD)
        picture.token(*at(each.square, 1), str(each.seat), colour, 0.42 * cell)
    for monster in dungeon.monsters + dungeon.bystanders:
        if framed(monster.square):
            label = letters(view.content)[monster.kind] + monster.id.rpartition("_")[2]
            colour, radius = DANGER if monster in dungeon.monsters else INK, 0.44 * cell
            picture.token(*at(monster.square, monster.size), label, colour, radius * monster.size)
