"""Rulebook, Tokens: Boulders."""

from typing import Final

from attrs import evolve

from tabletop_engine.core import Dice, block, step

from ...aliases import Ctx
from ...queries.table import board, squares_of
from ...state import Boulder, Character
from ..harm import afflict, damage
from ..moments import just_before
from ..rolls import roll

BOULDER_SPEED: Final = 4
BOULDER_DAMAGE: Final = Dice(2, 6)


def roll_boulder(ctx: Ctx, boulder: Boulder) -> None:
    """Roll a Boulder on, over anyone in its way. It shatters when it meets a wall."""
    state, ground, corner = ctx.state, board(ctx), boulder.square
    swept = list(block(corner, 2))
    for _ in range(BOULDER_SPEED):
        corner = step(corner, boulder.facing)
        if not ground.fits(corner, 2):
            break
        swept += block(corner, 2)
    else:
        state.dungeon.boulders += (evolve(boulder, square=corner),)
    by = boulder.on.actor if boulder.on.source in ctx.content.spells else None
    characters: list[Character] = [*state.living, *state.dungeon.monsters]
    for each in characters:
        if any(square in swept for square in squares_of(each)):
            just_before(ctx, "boulder", each, each.id)
            damage(ctx, each, roll(ctx, BOULDER_DAMAGE), by)
            afflict(ctx, each, "prone")
