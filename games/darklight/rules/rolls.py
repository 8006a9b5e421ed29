"""Rulebook, Dice and Attribute Tests: rolls, picking at random, and Tests of all kinds."""

from collections.abc import Sequence
from typing import Final

from tabletop_engine.core import EVERYONE, Dice, Fired, agrees, only, pick_or_pass

from ..actions import Concerning
from ..aliases import Ctx
from ..cards import MAX_POOL, Attribute
from ..events import MonsterTested, Tested
from ..queries.sheets import ability_dice, halved, values
from ..state import Accursed, Character, Monster
from .accursed.tracks import spend_stamina
from .bonuses import credit_cards

D3: Final = Dice(1, 3)
ONE_D6: Final = Dice(1, 6)
TWO_D6: Final = Dice(2, 6)
STAMINA_RECOVERY: Final = 600


def roll(ctx: Ctx, dice: Dice) -> int:
    """The total. A d3 is a d6 halved."""
    if not dice.count:
        return dice.plus
    if dice.sides == 3:
        return sum(map(halved, ctx.roll(dice.count))) + dice.plus
    return dice.roll(ctx)


def roll_sixes(ctx: Ctx, dice: int, seen_by: int = EVERYONE) -> int:
    return ctx.roll(min(MAX_POOL, dice), seen_by=seen_by).count(6)


def at_random(ctx: Ctx, among: Sequence[Accursed]) -> Accursed:
    return ctx.state.party[ctx.pick([each.seat for each in among])]


def passes_test(ctx: Ctx, figure: Character, attribute: Attribute, level: int) -> bool:
    return sixes_in_test(ctx, figure, attribute, level) >= level


def sixes_in_test(ctx: Ctx, figure: Character, attribute: Attribute, level: int) -> int:
    """An Attribute Test, for which the Dark Master may let an Accursed's Ability stand in."""
    credit_cards(ctx, figure, attribute)
    dice = values(ctx, figure)[attribute]
    if isinstance(figure, Monster):
        sixes = roll_sixes(ctx, dice)
        ctx.emit(MonsterTested, figure.id, attribute, level, sixes)
        return sixes
    what: str = attribute
    accursed, seen_by = figure, EVERYONE
    if ctx.options.abilities:
        master, about = ctx.options.players, Concerning(attribute, accursed.id, level)
        fitting = [each.id for each in ctx.content.abilities.values() if attribute in each.formula]
        if ability := pick_or_pass(ctx, master, "dm_ability", fitting, about):
            ctx.emit(Fired, ability)
            what, dice = ability, ability_dice(ctx, accursed, ability)
            about = Concerning(ability, accursed.id, level)
            dice += _stamina_die(ctx, accursed, about)
            if agrees(ctx, master, "dm_secret", about):
                seen_by = only(master)
    sixes = roll_sixes(ctx, dice, seen_by)
    ctx.emit(Tested, accursed.seat, what, level, sixes, seen_by)
    return sixes


def _stamina_die(ctx: Ctx, accursed: Accursed, about: Concerning) -> bool:
    offered = ctx.options.ability_stamina and accursed.stamina
    if not (offered and agrees(ctx, accursed.seat, "ability_stamina", about)):
        return False
    spend_stamina(accursed, 1)
    accursed.stamina_due += (max((ctx.state.clock, *accursed.stamina_due)) + STAMINA_RECOVERY,)
    return True
