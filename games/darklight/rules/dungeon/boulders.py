"""Rulebook, Tokens: Boulders."""

from attrs import evolve

from tabletop_engine.core import block, step

from ...aliases import Ctx
from ...queries.table import board, squares_of
from ...state import Boulder, Character
from ..harm import afflict, damage
from ..moments import just_before
from ..rolls import roll


def roll_boulder(ctx: Ctx, boulder: Boulder) -> None:
    """Roll a Boulder on, over anyone in its way. It shatters when it meets a wall."""
    state, ground, corner = ctx.state, board(ctx), boulder.square
    size, measures = ctx.content.numbers.boulder_size, ctx.content.measures
    swept = list(block(corner, size))
    for _ in range(measures.boulder_speed):
        corner = step(corner, boulder.facing)
        if not ground.fits(corner, size):
            break
        swept += block(corner, size)
    else:
        state.dungeon.boulders += (evolve(boulder, square=corner),)
    by = boulder.on.actor if boulder.on.source in ctx.content.spells else None
    characters: list[Character] = [*state.living, *state.dungeon.monsters]
    for each in characters:
        if any(square in swept for square in squares_of(each)):
            just_before(ctx, "boulder", each, each.id)
            damage(ctx, each, roll(ctx, measures.boulder_damage), by)
            if measures.boulder_knocks_prone:
                afflict(ctx, each, "prone")
