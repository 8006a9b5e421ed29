"""The table as text and as a picture."""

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
    Concealed,
    Picture,
    Square,
    block,
    one_line,
)
from tabletop_engine.core import describe as words

from ..aliases import View
from ..queries.shapes import BRIDGE, CHASM, EXIT, GOAL, RAISED, STAIRS
from ..queries.sheets import values
from ..queries.table import board, heart_size, lit_tiles, quest_of, settlement_of, squares_of
from ..rules.campaign.settlements import locations
from ..state import FACE_DOWN, WHEEL, Accursed, Character, State

_COLUMNS: Final = 39
_CELL: Final = 22
_HEALTH_BOXES: Final = 100
_COLOURS: Final = {
    RAISED: "#8a8270", STAIRS: "#766f60", EXIT: "#4f6f8f", BRIDGE: "#7a5c3a", GOAL: "#5f7f55",
    CHASM: "#16332f",
}  # fmt: skip


def _shown(view: View, number: Concealed) -> str:
    return str(number.value) if number.seen_by >> view.seat & 1 else "?"


def _conditions(figure: Character) -> list[str]:
    held = {"Ignited": figure.fire, f"Poison {figure.poison}": figure.poison, "Prone": figure.prone}
    return [name for name, has in held.items() if has]


def _headlines(view: View) -> list[str]:
    state = view.state
    dungeon, campaign = state.dungeon, state.campaign
    lines = [f"Day {campaign.day}, {len(campaign.quests)} Quests played"] * view.options.campaign
    if state.place == "quest":
        quest = quest_of(view)
        limit = f" within {quest.round_limit} Rounds" if quest.round_limit else ""
        lines.append(f"{quest.name}: {words(quest.objective)}{limit}")
        lines.append(
            f"Round {dungeon.round}, Darkness Roll {dungeon.darkness or '-'}, "
            f"Marker {_shown(view, dungeon.marker)}, Heart {dungeon.heart}/{heart_size(view)}"
        )
    elif state.place == "journey":
        days, dread = _shown(view, campaign.days_left), _shown(view, campaign.dread)
        lines.append(f"On the road to a {campaign.destination}: {days} days left, Dread {dread}")
    elif state.place == "settlement":
        here = settlement_of(view)
        lines.append(f"{here.name}, a {here.kind}: Dread {_shown(view, campaign.dread)}")
        lines.append(f"Locations: {words(locations(view))}")
    return lines


def _summary(view: View, each: Accursed) -> str:
    have = values(view, each)
    parts = [f"Wounds {each.wounds}/{have['health']}", f"Insanity {each.insanity}/{have['sanity']}"]
    for name in ("stamina", "source", "faith", "souls", "crowns", "illness", "severe_wounds"):
        if amount := getattr(each, name):
            parts.append(f"{words(name).title()} {amount}")
    parts += _conditions(each) + ["Fatigued"] * each.fatigued
    parts += [f"Level {each.level}"] * view.options.campaign
    return ", ".join(parts + [each.status] * (each.status != "alive"))


def _finds(state: State) -> dict[int, list[str]]:
    dungeon, found = state.dungeon, dict[int, list[str]]()
    for each in dungeon.chests:
        found.setdefault(each.tile, []).append(
            "chest" if each.what == FACE_DOWN else "locked chest"
        )
    for each in dungeon.events:
        found.setdefault(each.tile, []).append("Event")
    for each in dungeon.fixtures:
        found.setdefault(each.tile, []).append(each.what)
    return found


def _marks(view: View) -> dict[Square, str]:
    dungeon = view.state.dungeon
    marks = dict(board(view).ground)
    marks.update({s: "+" for each in dungeon.layout.archways if each.door for s in each.squares})
    marks.update({each.square: "*" for each in dungeon.marks})
    marks.update(
        {
            s: "O"
            for each in dungeon.boulders
            for s in block(each.square, view.content.numbers.boulder_size)
        }
    )
    marks.update({each.square: "%" for each in view.state.party if each.status == "dead"})
    marks.update({s: "N" for each in dungeon.bystanders for s in squares_of(each)})
    marks.update({s: each.kind[0].upper() for each in dungeon.monsters for s in squares_of(each)})
    marks.update({each.square: str(each.seat) for each in view.state.living})
    return marks


def describe(view: View) -> str:
    state, lines, rows = view.state, _headlines(view), []
    if state.place == "quest":
        marks = _marks(view)
        xs, ys = sorted({x for x, _ in marks}), sorted({y for _, y in marks})
        centre = state.party[state.dungeon.bearer or 0].square[0]
        left = max(xs[0], min(centre - _COLUMNS // 2, xs[-1] - _COLUMNS + 1))
        span = range(left, left + _COLUMNS)
        rows = [" ".join(marks.get((x, y), " ") for x in span).rstrip() for y in ys]
    details = [f"Tile {tile}: {words(things)}" for tile, things in _finds(state).items()]
    for each in state.party:
        if each.sheet:
            where = f" at {each.square}" * (state.place == "quest")
            heart = " with the Heart" * (each.seat == state.dungeon.bearer)
            name = view.content.accursed[each.sheet].name
            details.append(f"{each.seat} {name}{where}{heart}: {_summary(view, each)}")
            for label in (
                "equipped",
                "inventory",
                "belt",
                "spells",
                "miracles",
                "skills",
                "carrying",
            ):
                if held := getattr(each, label):
                    details.append(f"  {label}: {words(held)}")
    for monster in state.dungeon.monsters:
        hurt = f"Wounds {monster.wounds}/{values(view, monster)['health']}"
        notes = ", ".join([hurt, *_conditions(monster), *map(words, monster.perks)])
        details.append(f"{monster.id} at {monster.square}: {notes}")

    return "\n".join(map(one_line, [*lines, *rows, *details]))


def draw(view: View) -> Picture:
    state = view.state
    squares = list(_marks(view)) if state.place == "quest" else [(0, 0)]
    left, top = min(x for x, _ in squares), min(y for _, y in squares)
    width = max(420, (max(x for x, _ in squares) - left + 3) * _CELL)
    height = (max(y for _, y in squares) - top + 3) * _CELL
    picture = Picture(width + 330, max(height + 110, 120 + 92 * len(state.party)))
    for row, line in enumerate(_headlines(view)):
        picture.text(16, 24 + 19 * row, line[:110], 13, INK if row else GOLD, bold=not row)
    wheel, spaces = (
        (state.dungeon.marker, WHEEL)
        if state.place == "quest"
        else (state.campaign.dread, state.campaign.dread.high)
    )
    if wheel.seen_by >> view.seat & 1:
        picture.track(16, 76, 20 * spaces, wheel.value, spaces, "#8e6fd0")
    if state.place == "quest":
        picture.track(280, 76, 20 * heart_size(view), state.dungeon.heart, heart_size(view), DANGER)
        _draw_map(view, picture, (_CELL * (1 - left), 100 + _CELL * (1 - top)))
    elif state.place == "settlement":
        for number, name in enumerate(locations(view)):
            x, y = 16 + 134 * (number % 3), 104 + 64 * (number // 3)
            picture.rect(x, y, 126, 56)
            picture.text(x + 63, y + 18, view.content.locations[name].name, 11, anchor="middle")
            for seat in [each.seat for each in state.campaign.visits if each.location == name]:
                picture.token(x + 24 + 26 * seat, y + 38, str(seat), SEAT_COLOURS[seat], 10)
    for each in state.party:
        if each.sheet:
            _draw_sheet(view, picture, each, width, 100 + 92 * each.seat)
    return picture


def _draw_sheet(view: View, picture: Picture, each: Accursed, x: int, y: int) -> None:
    have, colour = values(view, each), SEAT_COLOURS[each.seat]
    picture.rect(x, y, 316, 84, PAPER, colour)
    picture.text(x + 10, y + 18, view.content.accursed[each.sheet].name, 13, colour, bold=True)
    scale = 1 + have["health"] // _HEALTH_BOXES
    left, health = (have["health"] - each.wounds) // scale, have["health"] // scale
    picture.track(x + 130, y + 8, 176, left, health, DANGER)
    lines = wrap(_summary(view, each), 58)[:2] + wrap(words(each.equipped + each.belt), 58)
    for row, line in enumerate(lines[:4]):
        picture.text(x + 10, y + 35 + 14 * row, line, 10, INK if row == 0 else MUTED)


def _draw_map(view: View, picture: Picture, origin: Square) -> None:
    state, ground, lit = view.state, board(view), lit_tiles(view)
    dungeon = state.dungeon

    def at(square: Square, size: float = 0) -> tuple[float, float]:
        return origin[0] + _CELL * (square[0] + size / 2), origin[1] + _CELL * (
            square[1] + size / 2
        )

    for square, mark in ground.ground.items():
        plain = "#625d55" if lit.intersection(ground.tiles_at[square]) else PANEL
        picture.rect(*at(square), _CELL, _CELL, _COLOURS.get(mark, plain), PAPER, radius=1)
    for square in [s for each in dungeon.layout.archways if each.door for s in each.squares]:
        picture.rect(*at(square), _CELL, _CELL, "#a8672f", PAPER)
    for tile, things in _finds(state).items():
        x, y = at(min(ground.floors[tile]))
        picture.text(x + 2, y + 10, words(things), 9, GOLD)
    for feature in dungeon.marks:
        picture.token(*at(feature.square, 1), "*", GOLD, 7)
    for boulder in dungeon.boulders:
        size = view.content.numbers.boulder_size
        picture.circle(*at(boulder.square, size), _CELL * size / 2 - 2, MUTED, PAPER)
    for each in state.present:
        colour = SEAT_COLOURS[each.seat] if each.status == "alive" else MUTED
        if each.seat == dungeon.bearer:
            picture.circle(*at(each.square, 1), 12, GOLD)
        picture.token(*at(each.square, 1), str(each.seat), colour, 10)
    for monster in dungeon.monsters + dungeon.bystanders:
        label = "".join(word[0] for word in monster.id.split("_")[-2:]).upper()
        colour = DANGER if monster in dungeon.monsters else INK
        picture.token(*at(monster.square, monster.size), label, colour, 10 * monster.size)
