"""The bot as Dark Master: it runs the Monsters plainly, and keeps a dungeon from standing empty."""

from collections.abc import Callable

from tabletop_engine.core import PASS, Action, Pick, Refuse, block, step

from .. import actions as a
from ..aliases import View
from ..queries.geometry import FAR
from ..queries.table import board, seen_accursed
from ..state import Monster
from .delving import best


def move(view: View, options: list[Action]) -> Action:
    monster = view.state.figure(view.about.figure)
    if not isinstance(monster, Monster) or monster.target is not None:
        return PASS
    if view.content.monsters[monster.kind].behaviour == "ranged" and seen_accursed(view, monster):
        return PASS
    ground = board(view)
    around = ground.adjacent if monster.size == 1 else ground.touching
    goals = tuple(square for each in view.state.living for square in around[each.square])
    field = ground.distances(goals, monster.size == 2)

    def nearness(option: Action) -> int:
        corner = step(
            monster.square, (option.dx, option.dy) if isinstance(option, a.Move) else (0, 0)
        )
        return -min(field.get(square, FAR) for square in block(corner, monster.size))

    return best(options, nearness)


def intervene(view: View, options: list[Action]) -> Action:
    if not view.options.dm_darkness:
        return PASS
    dungeon = view.state.dungeon
    wanted = ("marker", "encounter" if dungeon.round % 2 else "event") * (dungeon.darkness == 1)
    due = [a.Intervene(how) for how in wanted if how not in dungeon.interventions]
    return next((each for each in due if each in options), PASS)


def furnish(view: View, options: list[Action]) -> Action:
    wanted = Pick(("encounter", "event", "chest")[len(view.state.dungeon.layout.tiles) % 3])
    return PASS if view.about.number else wanted


ANSWERS: dict[str, Callable[[View, list[Action]], Action]] = {
    "dm_move": move,
    "dm_attack": lambda view, options: options[0],
    "dm_intervene": intervene,
    "dm_contents": furnish,
    "dm_tile": lambda view, options: options[-1],
    "dm_time": lambda view, options: Refuse(),
    "dm_length": lambda view, options: Refuse(),
}
