"""Rulebook, Relics and Equipment: what a player board holds, with the Lake Spectre."""

from tabletop_engine.core import Action, decide, one_for_each, with_added, without

from ..actions import GiveUp
from ..aliases import Ctx
from ..cards import SPECTRE, Relic
from ..events import RelicGained
from ..queries.guardians import loose_relics
from ..state import Battle, Equipped, Guardian


def give_up_relic(ctx: Ctx, guardian: Guardian) -> None:
    options = one_for_each(GiveUp, loose_relics(guardian))
    choice = ctx.ask(guardian.seat, "give_up_relic", options)
    guardian.relics = without(guardian.relics, choice.relic)


def gain_relic(ctx: Ctx, guardian: Guardian, relic: Relic) -> None:
    """Room for one too many is made by giving up a Relic, or the Spectre with its Lanterns."""

    def one_too_many() -> tuple[Action, ...]:
        is_over = len(guardian.relics) > ctx.content.numbers.relic_limit
        return tuple(one_for_each(GiveUp, loose_relics(guardian))) if is_over else ()

    with ctx.event(RelicGained, guardian.name, relic):
        guardian.relics = with_added(guardian.relics, relic)
        choice = decide(ctx, guardian.seat, "give_up_relic", one_too_many, moment="give_up_relic")
        if isinstance(choice, GiveUp):
            guardian.relics = without(guardian.relics, choice.relic)


def remove_equipment(ctx: Ctx, guardian: Guardian, card: str) -> None:
    if card == SPECTRE:
        _dismiss_spectre(ctx, guardian)
    else:
        guardian.equipment = tuple(each for each in guardian.equipment if each.card != card)
        ctx.state.decks["equipment"].discard(card)


def _dismiss_spectre(ctx: Ctx, guardian: Guardian) -> None:
    fight = ctx.state.find(Battle)
    if fight and (side := fight.side(guardian.name)).figure == guardian.name:
        its_own = ctx.content.spectre_card.symbols_with(guardian.spectre)
        side.symbols = side.symbols[len(its_own) :]  # they come first
    guardian.relics, guardian.spectre = loose_relics(guardian), 0


def change_decay(ctx: Ctx, guardian: Guardian, card: str, amount: int) -> None:
    guardian.equipment = tuple(
        [Equipped(card, e.decay + amount) if e.card == card else e for e in guardian.equipment]
    )
    if any(each.decay <= 0 for each in guardian.equipment):
        remove_equipment(ctx, guardian, card)
