"""Rulebook, Citadel Supplies Cards and Dark Contamination Cards: drawing and discarding."""

from collections.abc import Sequence
from functools import partial

from tabletop_engine.core import (
    EVERYONE,
    PASS,
    Action,
    Disclosed,
    one_for_each,
    wants,
    without_any,
)

from ..actions import Discard, Draw, Exchange
from ..aliases import Ctx
from ..cards import FACE_UP_DECKS, SUPPLIES
from ..events import Discarded
from ..queries.guardians import hand_limit
from ..queries.hands import (
    contamination_in_hand,
    draws_are_seen,
    spare_contamination,
    supplies_in_hand,
)
from ..state import Guardian, State
from .remembering import note_draw, note_given_up, note_run_out
from .stock import deal_supplies, turn_up_supplies


def turn_up(ctx: Ctx, name: str) -> None:
    """Show the top card of a deck that lies face up."""
    deck = ctx.state.decks[name]
    if ctx.options.face_up_decks and name in FACE_UP_DECKS:
        if name in SUPPLIES:
            turn_up_supplies(ctx, name)
        elif deck.pool or deck.top:
            deck.peek(ctx)


def draw_face_up(ctx: Ctx, name: str) -> str:
    """Draw a card for all to see. It lies on the table until `put_away`."""
    deck = ctx.state.decks[name]
    if not deck.top and not deck.pool:
        note_run_out(ctx, name, deck.discards)
    card = deck.draw(ctx)
    ctx.state.resolving += (card,)
    turn_up(ctx, name)
    return card


def take_off_table(state: State, card: str) -> None:
    """Take a card that was shown off the table."""
    state.resolving = without_any(state.resolving, card)


def put_away(ctx: Ctx, card: str) -> None:
    take_off_table(ctx.state, card)
    ctx.state.decks[ctx.content.deck_of[card]].discard(card)


def deal(ctx: Ctx, name: str, guardian: Guardian) -> None:
    """Draw Contamination into a hand, or a Quest onto a player board."""
    deck, to = ctx.state.decks[name], guardian.quest if name == "quests" else guardian.hand
    if not deck.top and not deck.pool:
        note_run_out(ctx, name, deck.discards)
    seen_by = EVERYONE if draws_are_seen(ctx) else to.seen_by
    to.add(name, deck.draw(ctx, seen_by), seen_by)
    if ctx.state.clues:
        note_draw(ctx, guardian.seat, (name,))
    turn_up(ctx, name)


def take_from_hand(state: State, guardian: Guardian, card: str) -> None:
    guardian.hand.remove(card)
    if state.clues:
        note_given_up(state, guardian, card)


def discard(ctx: Ctx, guardian: Guardian, card: str) -> None:
    take_from_hand(ctx.state, guardian, card)
    ctx.state.decks[ctx.content.deck_of[card]].discard(card)
    ctx.emit(Discarded, guardian.name, card)


def choose_deck(ctx: Ctx, guardian: Guardian, to_draw: int) -> str | None:
    """Empty decks are offered too, or players could count what the hidden hands hold."""
    options = one_for_each(Draw, ctx.content.stocked_decks)
    if len(options) < 2:
        return options[0].deck if options else None
    if ctx.options.face_up_decks:
        return ctx.ask(guardian.seat, "deck", options, to_draw).deck
    return ctx.ask_private(guardian.seat, "deck", lambda: options, to_draw, hidden_answer=True).deck


def draw_supplies(
    ctx: Ctx, guardian: Guardian, count: int, deck: str | None = None, *, is_named: bool = False
) -> None:
    """Draw from `deck`, or each card from any Supplies deck, and then discard to the limit."""
    for left in range(count, 0, -1):
        if name := deck or choose_deck(ctx, guardian, left):
            deal_supplies(ctx, name, guardian, is_named=is_named)
    discard_down(ctx, guardian)


def discard_supplies(ctx: Ctx, guardian: Guardian, count: int) -> None:
    if count >= len(held := supplies_in_hand(guardian)):
        for card in held:
            discard(ctx, guardian, card)
        return
    for left in range(count, 0, -1):
        choice = ctx.ask_private(
            guardian.seat, "discard", lambda: [*map(Discard, supplies_in_hand(guardian))], left
        )
        discard(ctx, guardian, choice.card)


def discard_down(ctx: Ctx, guardian: Guardian) -> None:
    if excess := max(0, len(guardian.hand.items) - hand_limit(ctx, guardian)):
        discard_supplies(ctx, guardian, excess)


def gain_contamination(ctx: Ctx, guardian: Guardian, count: int = 1) -> None:
    for _ in range(min(count, spare_contamination(ctx.state))):
        deal(ctx, "contamination", guardian)
    discard_down(ctx, guardian)


def _contamination_or(guardian: Guardian, others: Sequence[Action]) -> list[Action]:
    return [*map(Discard, contamination_in_hand(guardian)), *others]


def _purge_one(ctx: Ctx, guardian: Guardian, *, optional: bool) -> bool:
    """Have a player discard a Contamination card, and say whether one went."""
    held = len(contamination_in_hand(guardian))
    choice: Action = PASS
    if held == 1 and not optional:
        choice = Discard(contamination_in_hand(guardian)[0])
    elif held:
        options = partial(_contamination_or, guardian, (PASS,) if optional else ())
        choice = ctx.ask_private(guardian.seat, "purge", options)
    if isinstance(choice, Discard):
        discard(ctx, guardian, choice.card)
    return choice is not PASS


def purge(ctx: Ctx, guardian: Guardian, most: int) -> None:
    """Discard at least one Contamination card, and up to `most`."""
    for done in range(most):
        if not _purge_one(ctx, guardian, optional=done > 0):
            return


def swap_contamination(ctx: Ctx, guardian: Guardian) -> None:
    """The ability on every Contamination card."""
    held = len(contamination_in_hand(guardian))
    if held and wants(ctx, guardian.seat, "swap_contamination", Exchange()):
        ctx.emit(Disclosed, f"the Contamination that {guardian.name} held")
        for card in contamination_in_hand(guardian):
            discard(ctx, guardian, card)
        gain_contamination(ctx, guardian, held)
