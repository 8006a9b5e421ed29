"""Rulebook, Turns, Doors and Escaping the Dungeon: steps, Doors, features and escape."""

from attrs import evolve

from tabletop_engine.core import Action, Binding, Fired, Square, chebyshev, step, turned

from ...actions import Escape, Move, Open, Operate
from ...aliases import Ctx, Position
from ...events import DoorOpened, Escaped
from ...queries.shapes import EXIT
from ...queries.table import board, in_sight, lit_tiles, occupied, quest_of, threatened
from ...state import Accursed, Mark, Turn
from ..death import leave_play
from ..dungeon.exploration import change_archway, features_of
from ..figures import put
from ..moments import just_before, play_out
from ..rolls import passes_test


def moves(at: Position, accursed: Accursed, movement: int) -> list[Action]:
    """What an Accursed can do as part of a move, with this many squares left."""
    options = at_hand(at, accursed, movement)
    if movement and not threatened(at, accursed):
        x, y = accursed.square
        reach = board(at).reach(accursed.square, movement, occupied(at))
        del reach[x, y]
        options += [Move(a - x, b - y) for a, b in reach]
    return options


def at_hand(at: Position, accursed: Accursed, movement: int) -> list[Action]:
    """What can be done without a step. A move pauses wherever there is any such thing."""
    ground, here, dungeon = board(at), accursed.square, at.state.dungeon
    options: list[Action] = [*map(Open, ground.handles[here])] if here in ground.handles else []
    if dungeon.marks:
        options += dict.fromkeys([Operate(mark.feature) for mark in _operable(at, accursed)])
    on_the_stairs = ground.ground[here] == EXIT and ground.tiles_at[here] == (0,)
    if on_the_stairs and movement and quest_of(at).escape and not threatened(at, accursed):
        options.append(Escape())
    return options


def _operable(at: Position, accursed: Accursed) -> list[Mark]:
    here, dungeon = accursed.square, at.state.dungeon
    return [
        mark
        for mark in dungeon.marks
        if not mark.used and chebyshev(here, mark.square) <= 1 and board(at).sees(here, mark.square)
    ]


def take_move(ctx: Ctx, accursed: Accursed, turn: Turn, choice: Action) -> bool:
    """Do one part of a move, and say whether the move goes on."""
    if isinstance(choice, Move):
        square = step(accursed.square, (choice.dx, choice.dy))
        ground = board(ctx)
        if square in ground.handles or ground.ground[square] == EXIT or ctx.state.dungeon.marks:
            turn.movement -= ground.reach(accursed.square, turn.movement, occupied(ctx))[square]
        else:  # the move ends here, so its length does not matter
            turn.movement = 0
        put(ctx, accursed, square, "move")
        return bool(at_hand(ctx, accursed, turn.movement))
    if isinstance(choice, Open):
        return _open(ctx, accursed, choice.archway)
    if isinstance(choice, Operate):
        _operate(ctx, accursed, choice.feature)
        return True
    just_before(ctx, "escape", accursed, accursed.id)
    with ctx.event(Escaped, accursed.seat):
        accursed.status, accursed.trophies = "escaped", ()
        leave_play(ctx, accursed)
    return False


def _open(ctx: Ctx, accursed: Accursed, number: int) -> bool:
    archway = ctx.state.dungeon.layout.archways[number]
    door = ctx.content.doors[archway.door]
    puzzle = ctx.content.measures.puzzle_attribute, ctx.content.measures.puzzle_level
    if archway.trigger == "puzzle" and not passes_test(ctx, accursed, *puzzle):
        return False
    if door.opens_on > 1 and ctx.roll()[0] < door.opens_on:
        return False
    if door.do:
        just_before(ctx, "door", None, accursed.id)
    with ctx.event(DoorOpened, number), ctx.event(Fired, door.id):
        change_archway(ctx.state.dungeon, number, door="")
        ctx.state.dungeon.focus = archway.tile
        play_out(ctx, door.do, Binding(accursed.seat, door.id, accursed.id), under_way=True)
    return not accursed.prone


def open_on_sight(ctx: Ctx) -> None:
    """Open the Archways that the Dark Master has set to open once an Accursed can see them."""
    for number, archway in enumerate(ctx.state.dungeon.layout.archways):
        if archway.door and archway.trigger == "sight":
            back = turned(archway.facing, 2)
            sill: list[Square] = [step(square, back) for square in archway.squares]
            ground, lit = board(ctx), lit_tiles(ctx)
            if any(in_sight(ground, lit, a.square, s) for a in ctx.state.living for s in sill):
                with ctx.event(DoorOpened, number):
                    change_archway(ctx.state.dungeon, number, door="")


def _operate(ctx: Ctx, accursed: Accursed, name: str) -> None:
    dungeon = ctx.state.dungeon
    mark = next(each for each in _operable(ctx, accursed) if each.feature == name)
    feature = next(each for each, _ in features_of(ctx, mark.tile) if each.id == name)
    just_before(ctx, "feature", None, accursed.id)
    dungeon.marks = tuple(evolve(m, used=True) if m is mark else m for m in dungeon.marks)
    dungeon.focus = mark.tile
    play_out(ctx, feature.do, Binding(accursed.seat, name, accursed.id), under_way=True)
