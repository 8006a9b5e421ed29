"""The bot as Dark Master: it runs the Monsters plainly, and keeps a dungeon from standing empty."""

from typing import Final

from tabletop_engine.core import PASS, Action, Pick, Refuse, block, step

from .. import actions as a
from ..queries.geometry import FAR
from ..queries.table import board, seen_accursed
from ..state import Monster
from .delving import the_last
from .judge import Judge, Scorer, Scores, one_by_one


def rather_pass(judge: Judge, options: list[Action]) -> Scores:
    return {each: float(each is PASS) for each in options}


def move(judge: Judge, options: list[Action]) -> Scores:
    view = judge.view
    monster = view.state.figure(view.about.figure)
    if not isinstance(monster, Monster) or monster.target is not None:
        return rather_pass(judge, options)
    if view.content.monsters[monster.kind].behaviour == "ranged" and seen_accursed(view, monster):
        return rather_pass(judge, options)
    ground = board(view)
    around = ground.adjacent if monster.size == 1 else ground.touching
    goals = tuple(square for each in view.state.living for square in around[each.square])
    field = ground.distances(goals, monster.size == 2)

    def nearness(option: Action) -> int:
        corner = step(
            monster.square, (option.dx, option.dy) if isinstance(option, a.Move) else (0, 0)
        )
        return -min(field.get(square, FAR) for square in block(corner, monster.size))

    return {each: nearness(each) for each in options}


def intervene(judge: Judge, options: list[Action]) -> Scores:
    dungeon, scores = judge.view.state.dungeon, rather_pass(judge, options)
    if judge.view.options.dm_darkness and dungeon.darkness == 1:
        for score, how in ((3, "marker"), (2, "encounter" if dungeon.round % 2 else "event")):
            if how not in dungeon.interventions and a.Intervene(how) in scores:
                scores[a.Intervene(how)] = score
    return scores


def furnish(judge: Judge, option: Action) -> float:
    tiles = len(judge.view.state.dungeon.layout.tiles)
    wanted = Pick(("encounter", "event", "chest")[tiles % 3])
    return option is (PASS if judge.view.about.number else wanted)


_REFUSE: Final = one_by_one(lambda judge, each: each is Refuse())
SCORERS: Final[dict[str, Scorer]] = {
    "dm_move": move,
    "dm_attack": one_by_one(lambda judge, each: each is not PASS),
    "dm_intervene": intervene,
    "dm_contents": one_by_one(furnish),
    "dm_tile": the_last,
    "dm_time": _REFUSE,
    "dm_length": _REFUSE,
}
