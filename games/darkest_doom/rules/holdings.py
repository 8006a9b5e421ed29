"""Rulebook, Relics and Equipment: what a player board holds, with the Lake Spectre."""

from tabletop_engine.core import one_for_each, with_added, without

from ..actions import GiveUp
from ..aliases import Ctx
from ..cards import SPECTRE, Relic
from ..events import RelicGained
from ..queries.guardians import loose_relics
from ..state import MAX_RELICS, Equipped, Guardian


def give_up_relic(ctx: Ctx, guardian: Guardian) -> None:
    options = one_for_each(GiveUp, loose_relics(guardian))
    choice = ctx.ask(guardian.seat, "give_up_relic", options)
    guardian.relics = without(guardian.relics, choice.relic)


def gain_relic(ctx: Ctx, guardian: Guardian, relic: Relic) -> None:
    with ctx.event(RelicGained, guardian.name, relic):
        guardian.relics = with_added(guardian.relics, relic)
        if len(guardian.relics) > MAX_RELICS:
            give_up_relic(ctx, guardian)


def remove_equipment(ctx: Ctx, guardian: Guardian, card: str) -> None:
    if card == SPECTRE:
        guardian.relics, guardian.spectre = loose_relics(guardian), 0
    else:
        guardian.equipment = tuple(each for each in guardian.equipment if each.card != card)
        ctx.state.decks["equipment"].discard(card)


def change_decay(ctx: Ctx, guardian: Guardian, card: str, amount: int) -> None:
    guardian.equipment = tuple(
        [Equipped(card, e.decay + amount) if e.card == card else e for e in guardian.equipment]
    )
    if any(each.decay <= 0 for each in guardian.equipment):
        remove_equipment(ctx, guardian, card)
