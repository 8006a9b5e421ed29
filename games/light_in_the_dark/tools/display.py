"""The table for people: as text, and as a picture."""

from collections.abc import Iterator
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
    listed,
)

from ..aliases import Position, View
from ..cards import CARD_SIZE, SIDES, STATS, Content, QuestCard
from ..queries.table import (
    board,
    cards_left,
    distances,
    neighbours,
    points_left,
    strength_rounds,
    time_marker,
    total_rounds,
    totals,
)
from ..state import Combat, MoveAction
from .neighbourhood import how_far, points

_PANEL_WIDTH: Final = 300
_MAP_WIDTH: Final = 760
_MARGIN: Final = 24
_TOKEN_COLOURS: Final = {"herb": SEAT_COLOURS[1], "item": GOLD, "village": SEAT_COLOURS[3]}
_TRACK_COLOURS: Final = {"health": DANGER, "speed": SEAT_COLOURS[0], "strength": GOLD}
_KEY: Final = ("@ Hero, H Herb, I Item, V Sick Village, B! Boss", "S Strength icon, R respawn icon")
_ROAD: Final = "#6d6478"
_DANGEROUS_GROUND: Final = "#402a32"


def describe(view: View) -> str:
    lines = _lines(view) if view.state.layout else [setting_up(view)]
    return "\n".join(lines)


def setting_up(at: Position) -> str:
    chosen = [at.content.heroes[at.state.hero.sheet].name] if at.state.hero.sheet else []
    chosen += [at.content.quests[quest].name for quest in at.state.quests]
    return f"Setting up game {len(at.state.records) + 1}. {', '.join(chosen)}"


def _lines(at: Position) -> Iterator[str]:
    state, content = at.state, at.content
    hero, steps = state.hero, distances(at, state.hero.space)

    def located(space: str) -> str:
        return f"{space} ({how_far(at, space)})"

    yield f"{clock(at)}. Renown {state.renown}. Enemy Strength +{state.modifier}."
    yield from _quests(at)
    yield (
        f"{content.heroes[hero.sheet].name} on {hero.space}: Health {hero.health}, "
        f"Speed {hero.speed}, Strength {hero.strength}, Herbs {hero.herbs}."
    )
    yield f"Items: {', '.join(held_items(at)) or 'none'}."
    yield from _in_progress(at)
    yield f"Roads lead to {', '.join(neighbours(at, hero.space)) or 'nowhere'}."
    enemies = [f"{content.figures[e].name} {located(space)}" for space, e in state.enemies.items()]
    yield f"Enemies: {', '.join(enemies) or 'none'}."
    for name, spaces in (
        ("Herbs", state.herbs),
        ("Item tokens", state.items),
        ("Sick Villages", state.villages),
        ("Nearest open edges", [space for space in steps if space in board(at).open_edges][:4]),
    ):
        yield f"{name}: {', '.join(map(located, spaces)) or 'none'}."
    yield f"Map, with {cards_left(at)} cards to come:"
    cards = board(at).cards
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*cards, strict=True))
    for row in rows:
        yield "  " + " ".join(cards.get((column, row), "..") for column in columns)
    for number, record in enumerate(state.records, 1):
        yield f"Game {number}: {record.ending}, {record.score} Renown. {record.rating}"


def _quests(at: Position) -> Iterator[str]:
    before, respawns = 0, list[int]()
    for quest in map(at.content.quests.__getitem__, at.state.quests):
        terms = f"in rounds {before + 1}-{before + quest.rounds}, for {quest.renown} Renown"
        yield f"  {quest.name} [{quest_standing(at, quest)}]: {quest.task} {terms}."
        respawns += [before + space for space in quest.respawn_icons]
        before += quest.rounds
    icons = {"grow stronger": strength_rounds(at), "respawn": respawns}
    to_come = {
        what: [str(n) for n in rounds if n > at.state.round] for what, rounds in icons.items()
    }
    if news := [f"{what} in round {listed(rounds)}" for what, rounds in to_come.items() if rounds]:
        yield f"Enemies {', and '.join(news)}."


def clock(at: Position) -> str:
    return f"Round {at.state.round} of {total_rounds(at)}"


def quest_standing(at: Position, quest: QuestCard) -> str:
    state, active = at.state, time_marker(at)[0]
    if quest.id in state.completed:
        return "completed"
    if quest is active:
        return ", ".join(f"{goal.progress(state)}/{goal.count}" for goal in quest.goals)
    return "failed" if state.quests.index(quest.id) < state.quests.index(active.id) else "to come"


def held_items(at: Position) -> list[str]:
    return [
        at.content.items[held.card].name + (f" ({held.uses} uses)" if held.uses > 1 else "")
        for held in at.state.hero.items
    ]


def _in_progress(at: Position) -> Iterator[str]:
    state = at.state
    if combat := state.find(Combat):
        yield f"Fighting {at.content.figures[combat.enemy].name}, Health {combat.health}."
        if combat.black and combat.space in state.enemies:
            hero, enemy = totals(at)
            white, black = (listed(map(str, dice)) for dice in (combat.white, combat.black))
            yield f"White {white} makes {hero}; black {black} makes {enemy}."
    elif state.find(MoveAction):
        yield f"Movement points: {points_left(at)}. Later Move actions: {state.moves_left}."


def draw(view: View) -> Picture:
    state = view.state
    if not state.layout:
        picture = Picture(_MAP_WIDTH, 60)
        picture.text(_MARGIN, 36, setting_up(view), 16)
        return picture
    columns, rows = zip(*board(view).cards, strict=True)
    across, down = max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
    size = max(130, min(260, _MAP_WIDTH // max(across, down)))
    picture = Picture(
        _PANEL_WIDTH + across * size + 2 * _MARGIN, max(540, down * size + 2 * _MARGIN)
    )
    corners = {
        card: (_PANEL_WIDTH + _MARGIN + (x - min(columns)) * size, _MARGIN + (y - min(rows)) * size)
        for card, x, y in state.layout
    }
    _draw_map(picture, view, corners, size)
    _draw_panel(picture, view)
    return picture


def _draw_map(
    picture: Picture, at: Position, corners: dict[str, tuple[int, int]], size: int
) -> None:
    state, now = at.state, board(at)
    unit, (left, top) = size / CARD_SIZE, corners[state.layout[0][0]]
    _, column, row = state.layout[0]
    places = {
        space: (left + x * unit - column * size, top + y * unit - row * size)
        for space, (x, y) in points(at).items()
    }
    for card, (left, top) in corners.items():
        terrain = at.content.terrain[card]
        ground = _DANGEROUS_GROUND if terrain.strength else PANEL
        picture.rect(left + 1, top + 1, size - 2, size - 2, ground, radius=8)
        title = f"{card} +{terrain.strength}" if terrain.strength else card
        picture.text(left + 7, top + 17, title, 12, MUTED, bold=True)
    for space, point in places.items():
        for other in now.roads[space]:
            if space < other:
                picture.line(*point, *places[other], _ROAD, unit / 6)
    radius = unit * 0.55
    tokens = {"herb": state.herbs, "item": state.items, "village": state.villages}
    for space, (x, y) in places.items():
        icon, spot_name = at.content.icons[space], space.rpartition(".")[2]
        outline = INK if space in now.open_edges else DANGER if icon == "enemy" else MUTED
        picture.circle(x, y, radius * 0.8, PAPER, outline)
        if spot_name not in SIDES:
            picture.text(x, y + radius * 0.3, spot_name, radius * 0.9, MUTED, "middle")
        occupied = space in state.enemies or space == state.hero.space
        if space in tokens.get(icon, ()):
            aside = radius * occupied
            picture.token(x + aside, y - aside, icon[0].upper(), _TOKEN_COLOURS[icon], radius)
    for space, enemy in state.enemies.items():
        boss = enemy == state.boss
        label = "B!" if boss else _initials(at.content, enemy)
        picture.token(*places[space], label, DANGER, radius * (1.5 if boss else 1.15))
    picture.token(*places[state.hero.space], "@", SEAT_COLOURS[0], radius * 1.3)


def _initials(content: Content, enemy: str) -> str:
    return content.figures[enemy].name.rpartition(" ")[2][:2]


def _draw_panel(picture: Picture, at: Position) -> None:
    state, content = at.state, at.content
    hero, sheet, left = state.hero, content.heroes[state.hero.sheet], 18
    picture.text(left, 36, sheet.name, 19, SEAT_COLOURS[0], bold=True)
    for row, stat in enumerate(STATS):
        y = 62 + 20 * row
        picture.text(left, y, f"{stat.title()} {hero.stat(stat)}")
        picture.track(110, y - 10, 170, hero.stat(stat), sheet.top[stat], _TRACK_COLOURS[stat])
    picture.text(left, 128, f"Herbs {hero.herbs}, Renown {state.renown}")
    picture.lines(left, 145, held_items(at), 13, GOLD, step=17)
    picture.text(left, 204, f"{clock(at)}, Enemies +{state.modifier}", 14, bold=True)
    before = 0
    for row, quest in enumerate(map(content.quests.__getitem__, state.quests)):
        y, step = 228 + 66 * row, min(30, 270 / quest.rounds)
        picture.text(left, y, f"{quest.name} ({quest.renown}): {quest_standing(at, quest)}", 12)
        picture.text(left, y + 14, quest.task, 11, MUTED)
        for space in range(1, quest.rounds + 1):
            x, current = left + (space - 1) * step, before + space == state.round
            picture.rect(x, y + 21, step - 3, 20, GOLD if current else PANEL)
            icons = "S" * (space in quest.strength_icons) + "R" * (space in quest.respawn_icons)
            picture.text(
                x + step / 2 - 1, y + 36, icons, 12, PAPER if current else DANGER, "middle"
            )
        before += quest.rounds
    lines = [part for line in _in_progress(at) for part in wrap(line, 42)]
    picture.lines(left, 430, [f"Terrain cards to come: {cards_left(at)}", *lines], step=17)
    picture.lines(left, 510, _KEY, 11, MUTED, step=15)
