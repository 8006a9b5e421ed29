"""Rulebook 4.0 I: a hero's die rolls."""

from tabletop_engine.core import MAX_DICE

from ..aliases import Ctx
from ..cards import NECROMANCER
from ..events import RollSettled
from ..queries.reach import announced, applied, hinders
from ..queries.table import dice_modifiers
from ..state import Combat, Hero, Roll
from .timing import may_react, window


def roll_dice(ctx: Ctx, hero: Hero, roll: Roll, location: str = "") -> Roll:
    """Make `roll`, with whatever the hero adds to it before and after."""
    with ctx.scope(roll):
        window(ctx, hero, "before_roll", kind="before_roll")
        if not roll.predicted:
            count = announced(ctx, dice_modifiers(ctx, hero, roll.purpose, location), roll.count)
            roll.dice = ctx.roll(min(count, MAX_DICE) if count > 1 else 1)
        if roll.purpose == "fight":
            roll.highest_die += applied(ctx, hero, "highest_fight_die")
        elif roll.purpose == "pray":
            roll.each_die += applied(ctx, hero, "each_prayer_die")
        # A relic that is handed over now adds nothing, but its holder can slay him.
        combat = ctx.state.find(Combat) if roll.purpose == "fight" else None
        duel = combat is not None and combat.monster == NECROMANCER
        fog = roll.purpose == "search" and hinders(ctx, hero, "search_difficulty", location)
        if fog and may_react(ctx, hero, "blight"):
            window(ctx, hero, "after_roll", "blight", kind="after_roll")
        else:
            window(ctx, hero, "after_roll", kind="after_roll", ask_to_trade=duel)
        if ctx.is_logged:
            ctx.emit(RollSettled, hero.seat, roll.purpose, roll.dice, roll.values)
    return roll
