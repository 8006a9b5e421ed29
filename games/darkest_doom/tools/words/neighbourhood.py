"""What lies round a player: in words, and as a small map of characters."""

from collections.abc import Iterator
from typing import Final

from tabletop_engine.core import compass_point, counted, listed

from ...aliases import View
from ...cards import MONOLITH, WINTER_MOUNTAIN
from ...queries.dice import priestess_base
from ...queries.hands import quest_of
from ...queries.zones import contaminated, distance
from ...state import Creature
from .names import figure_name, own, zone_name

MAP_WIDTH: Final = 35
MAP_HEIGHT: Final = 7
MAP_KEY: Final = "@ you  & rival  ! Creature  * Dark Pool  ^ Trap  ? your Quest  1-3 Filaments"
_LETTERS: Final = 4
_COLUMNS_A_ROW: Final = 5.5


def bearing(view: View, start: str, goal: str) -> str:
    (x, y), (to_x, to_y) = (view.content.zones[each].position for each in (start, goal))
    return compass_point(to_x - x, to_y - y)


def place_of(view: View) -> str:
    """Where this seat stands, as a Guardian or as the Leader of the Hunt. It may be nowhere."""
    lairs = (each.zone for each in view.state.creatures if each.seat == view.seat)
    return own(view).zone or next(lairs, "")


def things_in(view: View, zone: str) -> list[str]:
    """What a player would meet there."""
    state, me = view.state, own(view)
    things = [figure_name(view, f.name) for f in state.figures if f.zone == zone and f is not me]
    things += ["a Dark Pool"] * (zone in state.pools)
    things += [f"{g.name}'s Trap" for g in state.guardians if zone in g.traps and g is not me]
    if zone == WINTER_MOUNTAIN:
        things.append("the Priestess")
    if zone == MONOLITH and me.relics.count("stone") >= view.content.numbers.stones_for_mosh:
        things.append("the check for Mosh")
    return things


def quest_from(view: View, zone: str) -> str:
    """Such as "Quest 2 away", by the shortest way and with the Black Lodge."""
    quest, board = quest_of(view, own(view)), view.content.lodge_board
    if not quest:
        return ""
    is_open = zone in board and quest.zone in board
    steps = board.distances(zone)[quest.zone] if is_open else distance(view, zone, quest.zone)
    return f"Quest {steps} away" if steps else "your Quest"


def ways_out(view: View) -> Iterator[str]:
    here, board = place_of(view), view.content.board
    for zone in board.neighbours(here) if here else ():
        beyond = [
            zone_name(view, each) + (f" ({things})" if (things := _all_in(view, each)) else "")
            for each in board.neighbours(zone)
            if distance(view, here, each) > 1
        ]
        onward = f", then {listed(beyond, 'or')}" if beyond else ""
        things = _all_in(view, zone)
        yield f"{zone_name(view, zone)}{f' ({things})' if things else ''}{onward}."
    if here:
        yield f"The Monolith is {counted(distance(view, here, MONOLITH), 'step')} away."
        attacks, supply = priestess_base(view)
        yield (
            f"The Priestess is {counted(distance(view, here, WINTER_MOUNTAIN), 'step')} away, with "
            f"{counted(attacks, 'attack')} and {supply} Harm supply, to which a drawn card adds."
        )


def _all_in(view: View, zone: str) -> str:
    things = things_in(view, zone)
    if zone in view.state.filaments and contaminated(view, zone):
        things.append("Contaminated")
    return ", ".join(things)


def _label(view: View, zone: str) -> str:
    state, me, card = view.state, own(view), view.content.zones[zone]
    quest, is_here = quest_of(view, me), zone == place_of(view)
    marks = [
        "!" if isinstance(each, Creature) else "&"
        for each in state.figures
        if each.zone == zone and each.seat != me.seat
    ]
    marks += ["*"] * (zone in state.pools) + ["^"] * any(zone in g.traps for g in state.guardians)
    marks += ["?"] * bool(quest and quest.zone == zone)
    word = zone.rpartition("_")[2] if card.terrain != "winter_mountain" else "winter"
    return (
        f"{'@' * is_here}{word[:_LETTERS].title()}{state.filaments.get(zone) or ''}{''.join(marks)}"
    )


def small_map(view: View) -> list[str]:
    """With the player in the middle and north at the top. Dots are the roads."""
    here, content = place_of(view), view.content
    x, y = content.zones[here].position
    offsets = {z.id: (z.position[0] - x, z.position[1] - y) for z in content.zones.values()}
    near = [abs(each) for zone in content.board.neighbours(here) for each in offsets[zone]]
    unit = max([1, *near]) / (MAP_HEIGHT // 2 - 0.6)
    cells: dict[tuple[int, int], str] = {}
    spots: dict[str, tuple[int, int]] = {}
    for zone, steps in content.board.distances(here).items():
        if steps > 2:
            continue
        label, (across, down) = _label(view, zone), offsets[zone]
        column = MAP_WIDTH // 2 + round(across / unit * _COLUMNS_A_ROW)
        row = MAP_HEIGHT // 2 + round(down / unit)
        left = max(0, min(column - len(label) // 2, MAP_WIDTH - len(label)))
        for line in (row, row + 1, row - 1) if steps <= 1 else (row,):
            is_free = all((left + n, line) not in cells for n in range(-1, len(label) + 1))
            if is_free and 0 <= line < MAP_HEIGHT and 0 <= column < MAP_WIDTH:
                cells |= {(left + n, line): letter for n, letter in enumerate(label)}
                spots[zone] = column, line
                break
    for zone, start in spots.items():
        for other in content.board.neighbours(zone):
            if other in spots and zone < other:
                for cell in _road(start, spots[other]):
                    cells.setdefault(cell, ".")
    rows = range(MAP_HEIGHT)
    return ["".join(cells.get((column, row), " ") for column in range(MAP_WIDTH)) for row in rows]


def _road(start: tuple[int, int], end: tuple[int, int]) -> Iterator[tuple[int, int]]:
    across, down = end[0] - start[0], end[1] - start[1]
    length = abs(down) if abs(down) > 1 else max(2, abs(across) // 2)
    for part in range(1, length):
        yield start[0] + round(across * part / length), start[1] + round(down * part / length)
