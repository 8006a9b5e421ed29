"""Rulebook, Citadel Supplies Cards: costs, targets, playing cards and using Equipment."""

from typing import Final

from tabletop_engine.core import Binding, pick_one

from ..aliases import Ctx
from ..cards import Deed, Equipment
from ..events import CardPlayed, EquipmentUsed
from ..queries.supplies import targets
from ..state import Equipped, Guardian, Side, Turn, Wound
from .achievements import record_deed
from .hands import put_away, take_from_hand, take_off_table
from .holdings import change_decay
from .payment import pay

_DEEDS: Final[dict[str, Deed]] = {
    "spells": "spell",
    "encounters": "encounter",
    "equipment": "equip",
    "traps": "trap_played",
}


def _aim(ctx: Ctx, guardian: Guardian, card: str) -> str:
    if not ctx.content.abilities[card].target:
        return ""
    return pick_one(ctx, guardian.seat, "target", targets(ctx, guardian, card), card)


def play(ctx: Ctx, guardian: Guardian, card: str, victim: str = "") -> None:
    supply = ctx.content.supplies[card]
    with ctx.event(CardPlayed, guardian.name, card):
        take_from_hand(ctx.state, guardian, card)
        ctx.state.resolving += (card,)
        record_deed(ctx, guardian, _DEEDS[ctx.content.deck_of[card]])
        if isinstance(supply, Equipment):
            pay(ctx, guardian, supply.cost)
            take_off_table(ctx.state, card)
            guardian.equipment += (Equipped(card, supply.decay),)
        else:
            target = victim or _aim(ctx, guardian, card)
            pay(ctx, guardian, supply.cost)
            supply.ability.use(ctx, Binding(guardian.seat, card, target))
            put_away(ctx, card)


def use(ctx: Ctx, guardian: Guardian, card: str, during: Turn | Side | Wound) -> None:
    """Use Equipment or a standing ability `during` a turn, a battle, a check or some Harm."""
    during.used += (card,)
    with ctx.event(EquipmentUsed, guardian.name, card):
        on = Binding(guardian.seat, card, _aim(ctx, guardian, card))
        change_decay(ctx, guardian, card, -1)
        ctx.content.abilities[card].use(ctx, on)
