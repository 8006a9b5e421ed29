"""Rulebook, Darkness Roll and Darkness/Dread Wheel."""

from tabletop_engine.core import EVERYONE, Disclosed

from ...aliases import Ctx
from ...events import DarknessRolled, MarkerMoved
from ...queries.table import heart_size
from ...state import WHEEL
from ..accursed.tracks import change_track
from ..figures import which_room
from ..moments import just_before
from ..monsters.spawning import Spawning, spawn_card
from ..rolls import at_random
from .decks import place_event


def darkness_stage(ctx: Ctx) -> None:
    die = ctx.roll()[0]
    with ctx.event(DarknessRolled, die):
        ctx.state.dungeon.darkness = die
        if die <= ctx.content.numbers.faith_roll:
            for each in ctx.state.living:
                change_track(ctx, each, "faith", 1)
        if die == 1 and not ctx.options.dm_darkness:
            advance_marker(ctx)


def advance_marker(ctx: Ctx, new_tile: int | None = None) -> None:
    """Move the Marker one space and resolve it, on `new_tile` if an Explore is the cause."""
    dungeon, options = ctx.state.dungeon, ctx.options
    marker = dungeon.marker
    space = marker.value % WHEEL + 1
    with ctx.event(MarkerMoved, space, marker.seen_by):
        marker.value = space
        if marker.seen_by != EVERYONE:
            ctx.emit(Disclosed, "whether the Darkness Marker's space does anything")
        if space == 1:
            dungeon.heart = min(heart_size(ctx), dungeon.heart + 1)
        by_hand = options.dm_darkness or (options.dm_exploration and new_tile is not None)
        if by_hand or space not in ctx.content.box.encounter_spaces:
            return
        just_before(ctx, "encounter")
        if ctx.roll()[0] <= ctx.content.numbers.encounter_roll:
            spawn_card(ctx, Spawning(new_tile))
        elif not options.dm_events:
            if new_tile is None:
                new_tile = which_room(ctx, at_random(ctx, ctx.state.living))
            place_event(ctx, new_tile)
