"""Rulebook 4.0 I: a hero's die rolls."""

from tabletop_engine.core import MAX_DICE

from ..aliases import Ctx
from ..events import RollSettled
from ..queries.reach import hinders
from ..queries.table import dice_modifiers
from ..state import Hero, Roll
from .items import lock
from .modifiers import apply_modifiers, modified_value
from .timing import open_windows


def roll_dice(ctx: Ctx, hero: Hero, roll: Roll, location: str = "") -> Roll:
    """Make `roll`, with whatever the hero adds to it before and after."""
    with ctx.scope(roll):
        open_windows(ctx, hero, "before_roll", facts=location)
        if not roll.predicted:
            modifiers = dice_modifiers(ctx, hero, roll.purpose, location)
            count = apply_modifiers(ctx, roll.count, modifiers)
            for card, modifier in modifiers:
                if modifier.add > 0:  # rulebook 7.1: an artifact's dice are a use of it
                    lock(ctx, hero, card)
            roll.dice = ctx.roll(max(1, min(count, MAX_DICE)))
        if roll.purpose == "fight":
            roll.highest_die += modified_value(ctx, hero, "highest_fight_die")
        elif roll.purpose == "pray":
            roll.each_die += modified_value(ctx, hero, "each_prayer_die")
        fog = roll.purpose == "search" and hinders(ctx, hero, "search_difficulty", location)
        moment = "after_roll_before_blight" if fog else "after_roll"
        open_windows(ctx, hero, moment, facts=location, about="after_roll")
        if ctx.is_logged:
            ctx.emit(RollSettled, hero.seat, roll.purpose, roll.dice, roll.values)
    return roll
