"""Rulebook, Citadel Supplies Cards: costs, targets, playing cards and using Equipment."""

from typing import Final

from tabletop_engine.core import Binding, card_of, pick_one, without

from ..aliases import Ctx
from ..cards import Deed, Equipment, Price
from ..events import CardPlayed, EquipmentUsed
from ..queries.supplies import targets
from ..state import Equipped, Guardian, Side, Turn, Wound
from .achievements import record_deed
from .hands import gain_contamination, put_away, take_off_table
from .holdings import change_decay
from .tracks import change_track

_DEEDS: Final[dict[str, Deed]] = {
    "spells": "spell",
    "encounters": "encounter",
    "equipment": "equip",
    "traps": "trap_played",
}


def _pay(ctx: Ctx, guardian: Guardian, cost: Price) -> None:
    change_track(ctx, guardian, "ap", -cost.ap)
    change_track(ctx, guardian, "mana", -cost.mana)
    change_track(ctx, guardian, "coins", -cost.coins)
    for _ in range(cost.urns):
        guardian.relics = without(guardian.relics, "urn")
    if cost.contamination:
        gain_contamination(ctx, guardian, cost.contamination)


def _aim(ctx: Ctx, guardian: Guardian, card: str) -> str:
    if not ctx.content.supplies[card].ability.target:
        return ""
    return pick_one(ctx, guardian.seat, "target", targets(ctx, guardian, card), card)


def play(ctx: Ctx, guardian: Guardian, card: str, victim: str = "") -> None:
    supply = ctx.content.supplies[card]
    with ctx.event(CardPlayed, guardian.name, card):
        guardian.hand.remove(card)
        ctx.state.resolving += (card,)
        record_deed(ctx, guardian, _DEEDS[ctx.content.deck_of[card]])
        if isinstance(supply, Equipment):
            _pay(ctx, guardian, supply.cost)
            take_off_table(ctx.state, card)
            guardian.equipment += (Equipped(card, supply.decay),)
        else:
            target = victim or _aim(ctx, guardian, card)
            _pay(ctx, guardian, supply.cost)
            supply.ability.use(ctx, Binding(guardian.seat, card, target))
            put_away(ctx, card)


def use(ctx: Ctx, guardian: Guardian, card: str, during: Turn | Side | Wound) -> None:
    """Use Equipment `during` a turn, a battle, a check or some Harm."""
    during.used += (card,)
    with ctx.event(EquipmentUsed, guardian.name, card):
        on = Binding(guardian.seat, card, _aim(ctx, guardian, card))
        change_decay(ctx, guardian, card, -1)
        ctx.content.equipment[card_of(card)].ability.use(ctx, on)
