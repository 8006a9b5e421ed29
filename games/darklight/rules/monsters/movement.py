"""Rulebook, Monster Turns: how Monsters move by themselves.

Equally good squares are told apart by the fewest steps, and then by the order in which a search
clockwise from the north finds them.
"""

from collections.abc import Hashable

from tabletop_engine.core import Square, block

from ...aliases import Ctx
from ...queries.geometry import FAR
from ...queries.shapes import large
from ...queries.sheets import values
from ...queries.table import (
    beside,
    board,
    destinations,
    occupied,
    seats_of,
    seen_accursed,
    squares_of,
)
from ...state import Monster
from ..figures import put
from .sharing_targets import END, Edges, spread


def move_pack(ctx: Ctx, kind: str, movers: list[Monster]) -> None:
    """Move those of one type who neither stood up this turn nor are pinned by Threat."""
    if ctx.content.monsters[kind].behaviour == "ranged":
        for monster in movers:
            if monster.target is not None:
                _slip_away(ctx, monster)
            elif not seen_accursed(ctx, monster):
                _seek_sight(ctx, monster)
        return
    movers = _engage(ctx, kind, [monster for monster in movers if monster.target is None])
    fields = [board(ctx).distances((a.square,)) for a in ctx.state.living] if movers else []
    for monster in sorted(movers, key=lambda m: min(f.get(m.square, FAR) for f in fields)):
        _approach(ctx, monster)


def reach_of(ctx: Ctx, monster: Monster, taken: set[Square] | None = None) -> dict[Square, int]:
    taken = occupied(ctx, monster) if taken is None else taken
    return destinations(ctx, monster, values(ctx, monster)["movement"], taken)


def _engage(ctx: Ctx, kind: str, movers: list[Monster]) -> list[Monster]:
    """Bring as many as can be next to the Accursed, evenly. Returns those who reach nobody."""
    hopeful = True
    while movers:
        plan = _plan(ctx, kind, movers, hopeful)
        if not plan:
            break
        waiting = len(movers)
        while ready := next((each for each in plan if each[1] in reach_of(ctx, each[0])), None):
            monster, square, seat = ready
            plan.remove(ready)
            movers.remove(monster)
            monster.target = seat
            put(ctx, monster, square, "move")
        if not plan:
            break
        hopeful = len(movers) < waiting
    return movers


def _plan(
    ctx: Ctx, kind: str, movers: list[Monster], hopeful: bool
) -> list[tuple[Monster, Square, int]]:
    """A square and a Target for each who can have one, the farthest in first.

    A `hopeful` plan counts on the other movers getting out of the way.
    """
    ground, living, taken = board(ctx), ctx.state.living, occupied(ctx)
    if hopeful:
        taken = taken.difference(*map(squares_of, movers))
    reaches = {each.id: reach_of(ctx, each, taken if hopeful else None) for each in movers}
    edges: Edges = {each.id: [END] for each in movers}
    size = movers[0].size
    ring = block((-size, -size), size + 2)
    nearest: dict[Square, int] = {}
    for reach in reaches.values():
        for square, steps in reach.items():
            nearest[square] = min(steps, nearest.get(square, FAR))
    for accursed in living:
        x, y = accursed.square
        around = [s for dx, dy in ring if (s := (x + dx, y + dy)) in nearest]
        around = [s for s in around if beside(ground, s, size, accursed.square)]
        edges[accursed.seat] = [*sorted(around, key=nearest.__getitem__)]
        for square in around:
            able = sorted((r[square], id_) for id_, r in reaches.items() if square in r)
            edges[square], edges["on", square] = [("on", square)], [id_ for _, id_ in able]
    if len(edges) == len(movers) + len(living):
        return []
    held = [each.target for each in ctx.state.dungeon.monsters if each.kind == kind]
    used = spread(ctx, edges, held, seats_of(living))
    by_id: dict[Hashable, Monster] = {each.id: each for each in movers}
    plan = [
        (by_id[used["on", square][0]], square, seat)
        for seat in seats_of(living)
        for square in nearest
        if square in used[seat]
    ]
    return sorted(plan, key=lambda p: -sum(reach.get(p[1], FAR) for reach in reaches.values()))


def _approach(ctx: Ctx, monster: Monster) -> None:
    ground, level = board(ctx), monster.size == 2
    fields = {a.seat: ground.distances((a.square,), level) for a in ctx.state.living}

    def gap(seat: int, corner: Square) -> int:
        if not level:
            return fields[seat].get(corner, FAR)
        return min(fields[seat].get(square, FAR) for square in large(corner))

    least = min(gap(seat, monster.square) for seat in fields)
    reach = reach_of(ctx, monster)
    if len(reach) > 1:
        quarry = ctx.pick([seat for seat in fields if gap(seat, monster.square) == least])
        _go(ctx, monster, min(reach, key=lambda corner: (gap(quarry, corner), reach[corner])))


def _sees_from(ctx: Ctx, monster: Monster, corner: Square) -> bool:
    sees = board(ctx).sees
    return any(sees(s, a.square) for a in ctx.state.living for s in block(corner, monster.size))


def _seek_sight(ctx: Ctx, monster: Monster) -> None:
    anywhere = destinations(ctx, monster, FAR, occupied(ctx, monster))
    by_steps = sorted(anywhere, key=anywhere.__getitem__)
    goal = next((corner for corner in by_steps if _sees_from(ctx, monster, corner)), None)
    if goal is None:
        _approach(ctx, monster)
        return
    reach, field = reach_of(ctx, monster), board(ctx).distances((goal,), monster.size == 2)
    _go(ctx, monster, min(reach, key=lambda corner: (field.get(corner, FAR), reach[corner])))


def _slip_away(ctx: Ctx, monster: Monster) -> None:
    """A Ranged Monster that ignores Threat backs off to the nearest square it can shoot from."""
    if values(ctx, monster)["ignores_threat"] > 0:
        ground, living = board(ctx), ctx.state.living
        for corner in reach_of(ctx, monster):
            engaged = any(beside(ground, corner, monster.size, each.square) for each in living)
            if not engaged and _sees_from(ctx, monster, corner):
                _go(ctx, monster, corner)
                return


def _go(ctx: Ctx, monster: Monster, corner: Square) -> None:
    if corner != monster.square:
        put(ctx, monster, corner, "move")
