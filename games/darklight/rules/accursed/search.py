"""Rulebook, Turns: the Search Action, for chests, cards on a tile and hidden features."""

from typing import Final

from tabletop_engine.core import Action, Binding, Dice, Fired, agrees

from ...actions import Room, Search
from ...aliases import Ctx, Position
from ...cards import LOCKPICKS, POSSESSED_CHEST
from ...events import Searched
from ...queries.table import quest_of, tiles_of
from ...state import FACE_DOWN, Accursed, Lying, Turn
from ..dungeon.events_stage import clear_fixture
from ..dungeon.exploration import show_features
from ..moments import just_before, play_out
from ..monsters.spawning import Spawning, spawn
from ..rewards import award
from .items import discard

CHEST: Final = "chest"
LOCKED_CHEST: Final = "locked_chest"
ROOM: Final = "room"


def searchable(at: Position, accursed: Accursed) -> list[Lying]:
    dungeon, tiles, found = at.state.dungeon, tiles_of(at, accursed), []
    for chest in dungeon.chests:
        if chest.tile in tiles:
            found.append(Lying(chest.tile, CHEST if chest.what == FACE_DOWN else LOCKED_CHEST))
    for lying in dungeon.fixtures:
        card = at.content.fixtures[lying.what]
        if lying.tile in tiles and (card.search or card.carried):
            found.append(lying)
    if quest_of(at).custom:
        found += [Lying(tile, ROOM) for tile in tiles]
    return found


def searches(at: Position, accursed: Accursed) -> list[Action]:
    found = searchable(at, accursed)
    return [*dict.fromkeys(Search(each.what) for each in found)] if found else []


def search(ctx: Ctx, accursed: Accursed, turn: Turn, what: str) -> None:
    rooms = dict.fromkeys([Room(s.tile) for s in searchable(ctx, accursed) if s.what == what])
    tile = ctx.state.dungeon.focus = ctx.ask(accursed.seat, "which_room", list(rooms)).tile
    with ctx.event(Searched, accursed.seat, what):
        if what == ROOM:
            show_features(ctx, tile, searched=True)
        elif what in (CHEST, LOCKED_CHEST):
            _open_chest(ctx, accursed, turn, Lying(tile, FACE_DOWN if what == CHEST else "locked"))
        elif (card := ctx.content.fixtures[what]).carried:
            ctx.emit(Fired, what)
            clear_fixture(ctx, tile, what)
            accursed.carrying += (what,)
        else:
            just_before(ctx, "search", None, accursed.id)
            with ctx.event(Fired, what):
                on = Binding(accursed.seat, what, accursed.id)
                play_out(ctx, card.search, on, under_way=True)


def _open_chest(ctx: Ctx, accursed: Accursed, turn: Turn, chest: Lying) -> None:
    dungeon, seat = ctx.state.dungeon, accursed.seat
    index = dungeon.chests.index(chest)
    token = dungeon.chest_pool.draw(ctx) if chest.what == FACE_DOWN else chest.what
    before, after = dungeon.chests[:index], dungeon.chests[index + 1 :]
    if token == "locked":
        dungeon.chests = (*before, Lying(chest.tile, token), *after)
        can_pick = LOCKPICKS in accursed.belt and not turn.consumable_used
        if not (can_pick and agrees(ctx, seat, "lockpick")):
            return
        turn.consumable_used = True
        discard(ctx, accursed, LOCKPICKS)
        ctx.emit(Fired, LOCKPICKS)
    dungeon.chests = before + after
    dungeon.chest_pool.discard(token)
    if token == "possessed":
        spawn(ctx, {POSSESSED_CHEST: Dice(0, 6, 1)}, Spawning(near=accursed))
    elif token == "locked":
        award(ctx, "loot", seat)
        award(ctx, "rare_loot", to=accursed)
    else:
        award(ctx, token, seat)
