"""Rulebook, Citadel Supplies Cards: costs, targets, playing cards and using Equipment."""

from typing import Final

from tabletop_engine.core import Binding, card_of, pick_one, without

from ..actions import Play, Use
from ..aliases import Ctx, Position
from ..cards import CardAbility, Deed, Equipment, Price
from ..events import CardPlayed, EquipmentUsed
from ..queries.guardians import free_slots
from ..queries.supplies import affects, in_range, targets
from ..state import Equipped, Guardian
from .achievements import record
from .hands import gain_contamination, lift, put_away, spare_contamination
from .holdings import change_decay
from .tracks import change

_DEEDS: Final[dict[str, Deed]] = {
    "spells": "spell",
    "encounters": "encounter",
    "equipment": "equip",
    "traps": "trap_played",
}


def can_pay(at: Position, guardian: Guardian, cost: Price) -> bool:
    return (
        cost.ap <= guardian.ap
        and cost.mana <= guardian.mana
        and cost.coins <= guardian.coins
        and (not cost.urns or cost.urns <= guardian.relics.count("urn"))
        and (not cost.contamination or cost.contamination <= spare_contamination(at.state))
    )


def _pay(ctx: Ctx, guardian: Guardian, cost: Price) -> None:
    change(ctx, guardian, "ap", -cost.ap)
    change(ctx, guardian, "mana", -cost.mana)
    change(ctx, guardian, "coins", -cost.coins)
    for _ in range(cost.urns):
        guardian.relics = without(guardian.relics, "urn")
    if cost.contamination:
        gain_contamination(ctx, guardian, cost.contamination)


def _works(at: Position, guardian: Guardian, card: str, ability: CardAbility, victim: str) -> bool:
    if victim:
        return affects(at, ability, Binding(guardian.seat, card, victim))
    if ability.target:
        for name in in_range(at, guardian, ability):
            if affects(at, ability, Binding(guardian.seat, card, name)):
                return True
        return False
    return ability.usable(at, Binding(guardian.seat, card))


def playable(at: Position, guardian: Guardian, moment: str, victim: str = "") -> list[Play]:
    """The cards in hand that can be played now. A Trap has a `victim`."""
    due, plays = at.content.played_at[moment], []
    for held in guardian.hand.items:
        card = due.get(held.card)
        if card is None or not can_pay(at, guardian, card.cost):
            continue
        if isinstance(card, Equipment):
            fits = free_slots(guardian) > 0
        else:
            fits = _works(at, guardian, held.card, card.ability, victim)
        if fits:
            plays.append(Play(held.card))
    return plays


def usable(at: Position, guardian: Guardian, moment: str, used: tuple[str, ...]) -> list[Use]:
    """The Equipment that can be used now, apart from what is `used` already."""
    uses = []
    for each in guardian.equipment:
        ability = at.content.supplies[each.card].ability
        due = ability.works_at(moment) and each.card not in used
        if due and _works(at, guardian, each.card, ability, ""):
            uses.append(Use(each.card))
    return uses


def _aim(ctx: Ctx, guardian: Guardian, card: str) -> str:
    if not ctx.content.supplies[card].ability.target:
        return ""
    return pick_one(ctx, guardian.seat, "target", targets(ctx, guardian, card), card)


def play(ctx: Ctx, guardian: Guardian, card: str, victim: str = "") -> None:
    supply = ctx.content.supplies[card]
    with ctx.event(CardPlayed, guardian.name, card):
        guardian.hand.remove(card)
        ctx.state.resolving += (card,)
        record(ctx, guardian, _DEEDS[ctx.content.deck_of[card]])
        if isinstance(supply, Equipment):
            _pay(ctx, guardian, supply.cost)
            lift(ctx.state, card)
            guardian.equipment += (Equipped(card, supply.decay),)
        else:
            target = victim or _aim(ctx, guardian, card)
            _pay(ctx, guardian, supply.cost)
            supply.ability.use(ctx, Binding(guardian.seat, card, target))
            put_away(ctx, card)


def use(ctx: Ctx, guardian: Guardian, card: str) -> None:
    with ctx.event(EquipmentUsed, guardian.name, card):
        on = Binding(guardian.seat, card, _aim(ctx, guardian, card))
        change_decay(ctx, guardian, card, -1)
        ctx.content.equipment[card_of(card)].ability.use(ctx, on)
