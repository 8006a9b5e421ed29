"""Rulebook, Monster Turns and Line of Sight: Targets, light and the Heart as figures move."""

from collections.abc import Sequence
from typing import Final

from tabletop_engine.core import Square, tied_for_least

from ..actions import Concerning, PickSeat, Place, Places, Room
from ..aliases import Ctx
from ..events import Moved
from ..queries.sheets import values
from ..queries.table import board, tiles_of
from ..state import Accursed, Character, Monster
from .bonuses import credit_cards
from .moments import shortcuts

MAX_PLACES: Final = 100


def put(ctx: Ctx, figure: Character, square: Square, how: str) -> None:
    with ctx.event(Moved, figure.id, square, how):
        if how == "move":
            credit_cards(ctx, figure, "movement")
        figure.square = square
        if isinstance(figure, Accursed):
            figure.room = tiles_of(ctx, figure)[0]
        retarget(ctx)
        if isinstance(figure, Accursed):
            aim_light(ctx, figure)


def retarget(ctx: Ctx) -> None:
    """Give each Monster whose Target is out of reach another, if any Accursed is adjacent."""
    monsters = ctx.state.dungeon.monsters
    if not monsters:
        return
    ground, living = board(ctx), ctx.state.living
    stood_on = [each.square for each in living]
    idle: list[tuple[Monster, list[int]]] = []
    for monster in monsters:
        around = ground.beside[monster.square, monster.size]
        if monster.target is None and around.isdisjoint(stood_on):
            continue
        near = [each.seat for each in living if each.square in around]
        if monster.target not in near:
            monster.target = None
            if near:
                idle.append((monster, near))
    for monster, near in idle:
        held = [other.target for other in monsters if other.kind == monster.kind]
        monster.target = ctx.pick(tied_for_least(near, held.count))


def which_room(ctx: Ctx, accursed: Accursed, kind: str = "which_room", about: object = None) -> int:
    """The tile that an Accursed is on. On an Archway they choose."""
    return ctx.ask(accursed.seat, kind, [*map(Room, tiles_of(ctx, accursed))], about).tile


def _carries_a_light(ctx: Ctx, accursed: Accursed) -> bool:
    return accursed.seat == ctx.state.dungeon.bearer or values(ctx, accursed)["light"] > 0


def aim_light(ctx: Ctx, accursed: Accursed, about: Concerning | None = None) -> None:
    if len(tiles_of(ctx, accursed)) > 1 and _carries_a_light(ctx, accursed):
        accursed.room = which_room(ctx, accursed, "light", about)


def turn_lights(ctx: Ctx, viewer: Accursed) -> None:
    """Those on an Archway say afresh where their light falls, for the turn of `viewer`."""
    tiles_at, judge = board(ctx).tiles_at, shortcuts(ctx)
    for each in ctx.state.living:
        can_turn = len(tiles_at[each.square]) > 1 and _carries_a_light(ctx, each)
        if can_turn and (not judge or judge.light_matters(ctx, each)):
            aim_light(ctx, each, Concerning("turn", viewer.id))


def pass_heart(ctx: Ctx) -> None:
    """If the bearer is dead or gone, the Group Leader names a living one."""
    state = ctx.state
    bearer = state.dungeon.bearer
    if bearer is not None and state.party[bearer].status != "alive":
        state.dungeon.bearer = None
        if state.living:
            seat = ctx.ask(
                state.leader, "bearer", [PickSeat(each.seat) for each in state.living]
            ).seat
            state.dungeon.bearer = seat
            aim_light(ctx, state.party[seat])


def pick_square(ctx: Ctx, seat: int, kind: str, what: str, squares: Sequence[Square]) -> Square:
    listed = tuple(squares[:MAX_PLACES])
    options = [Place(number) for number in range(len(listed))]
    return listed[ctx.ask(seat, kind, options, Places(what, listed)).number]
