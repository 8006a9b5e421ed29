"""Rulebook, Dark Contamination Cards: the player who becomes the Leader of the Hunt."""

from tabletop_engine.core import PASS, Fired, offer, without, without_any

from ...actions import Reveal
from ...aliases import Ctx
from ...events import Absorbed, Eliminated
from ...queries.guardians import allied_citadels, hand_limit, slotted
from ...queries.hands import contamination_in_hand, hides, supplies_in_hand
from ...state import Creature, Guardian, Turn, Wound
from ..achievements import discard_achievements
from ..endings import end_game, most_famous
from ..hands import discard, gain_contamination, put_away, take_from_hand
from ..holdings import remove_equipment
from ..quests import abandon_quest
from .lightless import spend_token


def reveals_leader_card(ctx: Ctx, guardian: Guardian) -> bool:
    """Anyone who hides Contamination is asked, or the question would show who holds the card."""
    card = ctx.content.leader_card
    choice = ctx.ask_private(
        guardian.seat,
        "absorb",
        lambda: (Reveal(), PASS) if card in guardian.hand else (PASS,),
        secret=hides(guardian, "contamination"),
    )
    return choice is not PASS


def absorb(ctx: Ctx, guardian: Guardian, creature: Creature) -> None:
    state, card = ctx.state, ctx.content.leader_card
    with ctx.event(Absorbed, guardian.name):
        ctx.emit(Fired, card)
        take_from_hand(state, guardian, card)
        state.resolving += (card,)  # it lies face up for as long as the player lives
        for supply in supplies_in_hand(guardian):
            discard(ctx, guardian, supply)
        for equipped in slotted(guardian):
            remove_equipment(ctx, guardian, equipped)
        for citadel in allied_citadels(ctx, guardian):
            del state.alliances[citadel]
        abandon_quest(ctx, guardian)
        discard_achievements(ctx, guardian)
        state.lost_acolytes += guardian.acolytes
        guardian.role, guardian.zone, guardian.relics, guardian.traps = "absorbed", "", (), ()
        guardian.fame = guardian.coins = guardian.acolytes = guardian.moths = 0
        guardian.ap = guardian.mana = guardian.harm_supply = 0
        state.play_order = without(state.play_order, guardian.seat)
        state.waiting = without_any(state.waiting, guardian.seat)
        spend_token(state, creature)
        creature.seat, creature.struck = guardian.seat, bool(creature.target)
        if (turn := state.find(Turn)) and turn.seat == guardian.seat:
            turn.over = True


def draw_nightly_card(ctx: Ctx, absorbed: Guardian) -> None:
    if len(absorbed.hand) < hand_limit(ctx, absorbed):
        gain_contamination(ctx, absorbed)


def shrug_off(ctx: Ctx, creature: Creature, harm: int, harm_supply: int) -> int:
    """The Leader card's power: its player may cancel Harm. Say how much is left."""
    if creature.seat is None or not ctx.content.leader_power.harm_cancelled:
        return harm
    with ctx.scope(Wound(creature.name, harm)) as wound:
        # Not `open_window`, which would go on asking for as long as the hand is secret.
        while wound.harm > 0 and offer(ctx, creature.seat, "shrug_off", about=harm_supply):
            pass
    return wound.harm


def cancel_harm(ctx: Ctx, absorbed: Guardian, card: str, wound: Wound) -> None:
    discard(ctx, absorbed, card)
    wound.harm = max(0, wound.harm - ctx.content.leader_power.harm_cancelled)


def eliminate(ctx: Ctx, absorbed: Guardian) -> None:
    with ctx.event(Eliminated, absorbed.name):
        absorbed.role = "eliminated"
        put_away(ctx, ctx.content.leader_card)
        for card in contamination_in_hand(absorbed):
            discard(ctx, absorbed, card)
    if ctx.options.bot_count:
        end_game(ctx, "eliminated", most_famous(ctx))
