"""Dice, picking at random, and Attribute and Ability Tests."""

from collections.abc import Sequence
from typing import Final

from tabletop_engine.core import EVERYONE, PASS, Dice, only

from .actions import Agree, Concerning, Pick, Refuse
from .cards import Attribute
from .events import Tested
from .sheets import ability_dice, halved, values
from .state import Accursed, Ctx

D3: Final = Dice(1, 3)
D6: Final = Dice(1, 6)
TWO_D6: Final = Dice(2, 6)
YES_OR_NO: Final = (Agree(), Refuse())
STAMINA_RECOVERY: Final = 600


def roll(ctx: Ctx, dice: Dice) -> int:
    """The total. A d3 is a d6 halved."""
    if not dice.count:
        return dice.plus
    if dice.sides == 3:
        return sum(map(halved, ctx.roll(dice.count))) + dice.plus
    return dice.roll(ctx)


def maximum(dice: Dice) -> int:
    return dice.count * dice.sides + dice.plus


def at_random(ctx: Ctx, among: Sequence[Accursed]) -> Accursed:
    return ctx.state.party[ctx.pick([each.seat for each in among])]


def agrees(ctx: Ctx, seat: int, kind: str, about: object = None) -> bool:
    return isinstance(ctx.ask(seat, kind, YES_OR_NO, about), Agree)


def pick_card(ctx: Ctx, seat: int, kind: str, cards: Sequence[str], about: object = None) -> str:
    return ctx.ask(seat, kind, [Pick(card) for card in cards], about).card


def pick_or_pass(ctx: Ctx, seat: int, kind: str, cards: Sequence[str], about: object = None) -> str:
    """A card, or "" for a pass."""
    choice = ctx.ask(seat, kind, [*map(Pick, cards), PASS], about)
    return choice.card if isinstance(choice, Pick) else ""


def spend_stamina(accursed: Accursed, tokens: int) -> None:
    accursed.stamina -= tokens
    accursed.spent_stamina += tokens


def refill_stamina(accursed: Accursed, tokens: int) -> None:
    spend_stamina(accursed, -min(tokens, accursed.spent_stamina))


def passes_test(ctx: Ctx, accursed: Accursed, attribute: Attribute, level: int) -> bool:
    """An Attribute Test, for which the Dark Master may let an Ability stand in."""
    what: str = attribute
    dice, seen_by = values(ctx, accursed)[attribute], EVERYONE
    if ctx.options.abilities:
        master, about = ctx.options.players, Concerning(attribute, accursed.id, level)
        fitting = [each.id for each in ctx.content.abilities.values() if attribute in each.formula]
        if ability := pick_or_pass(ctx, master, "dm_ability", fitting, about):
            what, dice = ability, ability_dice(ctx, accursed, ability)
            about = Concerning(ability, accursed.id, level)
            dice += _stamina_die(ctx, accursed, about)
            if agrees(ctx, master, "dm_secret", about):
                seen_by = only(master)
    sixes = ctx.roll(dice, seen_by=seen_by).count(6)
    ctx.emit(Tested, accursed.seat, what, level, sixes, seen_by)
    return sixes >= level


def _stamina_die(ctx: Ctx, accursed: Accursed, about: Concerning) -> bool:
    offered = ctx.options.ability_stamina and accursed.stamina
    if not (offered and agrees(ctx, accursed.seat, "ability_stamina", about)):
        return False
    spend_stamina(accursed, 1)
    accursed.stamina_due += (max((ctx.state.clock, *accursed.stamina_due)) + STAMINA_RECOVERY,)
    return True
