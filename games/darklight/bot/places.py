"""Where the bot wants to stand."""

from collections.abc import Callable
from typing import Final

from tabletop_engine.core import Square, chebyshev, step, turned

from ..aliases import View
from ..queries.geometry import FAR
from ..queries.shapes import GOAL
from ..queries.table import board, lit_tiles, quest_of, range_between, squares_of
from ..rules.accursed.items import in_slot
from ..rules.combat import UNARMED, kinds_of
from ..state import FACE_DOWN, Accursed
from ..vocabulary.objectives import Bring, Clear, Reach
from .fighting import strike_worth
from .judge import Judge

Field = Callable[[Square], float]
_MARKS: Final = 5
"""Only so many of the nearest Monsters are tried for a Line of Sight."""


def goals(view: View, mine: Accursed) -> tuple[Square, ...]:
    """The squares to make for while there is no fight."""
    dungeon, ground = view.state.dungeon, board(view)
    tasks = quest_of(view).objective
    wanted = [task.site for task in tasks if isinstance(task, (Bring, Clear))]
    carried = [task.site for task in tasks if isinstance(task, Bring)]
    tiles = [
        f.tile for f in dungeon.fixtures if f.what in wanted and (f.tile or f.what not in carried)
    ]
    tiles += [
        c.tile
        for c in dungeon.chests
        if c.what == FACE_DOWN and c.tile in ground.adjoining[mine.room]
    ] * (not quest_of(view).round_limit)
    if tiles:
        return tuple(square for tile in dict.fromkeys(tiles) for square in ground.floors[tile])
    if dungeon.piles and dungeon.revealed is None:
        number = max(dungeon.piles)
        archway = dungeon.layout.archways[number]
        handles = tuple(square for square, doors in ground.handles.items() if number in doors)
        back = turned(archway.facing, 2)
        return handles or tuple(step(square, back) for square in archway.squares)
    if carried:
        return tuple(ground.floors[0])
    return ground.marked(GOAL) if any(isinstance(task, Reach) for task in tasks) else ()


def travelling(judge: Judge) -> Field:
    wanted, approach = goals(judge.view, judge.me), judge.weights.approach
    if not wanted:
        return lambda square: 0
    steps = board(judge.view).distances(wanted)
    return lambda square: -approach * steps.get(square, FAR)


def _weapon(judge: Judge, kind: str) -> str | None:
    held = [judge.content.items[each] for each in in_slot(judge.view, judge.me, "hand")]
    arms = {card.id: card.damage.mean for card in held if card.damage and kind in kinds_of([card])}
    return max(arms, key=arms.__getitem__, default=None)


def fighting(judge: Judge) -> Field:
    """What could be done from a square, less what could be done to one who stands there."""
    view, me, weights, have = judge.view, judge.me, judge.weights, judge.user.have
    ground, lit = board(view), lit_tiles(view)
    monsters = sorted(view.state.dungeon.monsters, key=lambda each: range_between(me, each))
    blade, bow = _weapon(judge, "melee") or UNARMED, _weapon(judge, "ranged")
    blows: dict[Square, float] = {}
    for each in monsters:
        near = range_between(me, each) <= have["movement"] + 1
        worth = strike_worth(judge, each, "melee", blade) * have["melee_attacks"] if near else 0
        for square in ground.beside[each.square, each.size]:
            blows[square] = max(worth, blows.get(square, 0))
    gaps = ground.distances(tuple(blows))
    spells = [judge.content.spells[each] for each in me.spells] if me.source else []
    reach = max((each.range for each in spells if each.target in ("monster", "area")), default=0)
    casting, shot = weights.casting_place * bool(reach), 0.0
    if bow:
        shot = strike_worth(judge, monsters[0], "ranged", bow) * have["ranged_attacks"]
        reach = max(reach, judge.content.items[bow].range)
    seen = [s for m in monsters for s in squares_of(m) if not lit.isdisjoint(ground.tiles_at[s])]
    marks = seen[:_MARKS] if reach else []
    horde = [
        judge.subject(each).threat
        for each in monsters
        if judge.content.monsters[each.kind].behaviour == "melee"
        and range_between(me, each) <= 2 * judge.subject(each).have["movement"]
    ]
    risk = weights.exposure * sum(horde) / max(1, len(horde))
    friends = {each.square for each in view.state.living if each.id != me.id}

    def worth_of(square: Square) -> float:
        gap = gaps.get(square, FAR)
        worth = blows.get(square, 0)
        if any(chebyshev(square, s) <= reach and ground.sees(square, s) for s in marks):
            worth += casting + shot * bool(gap) + weights.standoff * min(gap, 2)
        else:
            worth -= weights.approach * gap
        if horde:
            open_sides = sum(each not in friends for each in ground.adjacent[square])
            worth -= risk * min(open_sides, len(horde))
        return worth

    return worth_of
