"""Rulebook 12.1 and 14.2.3: drawing and playing map cards."""

from collections.abc import Callable
from typing import Final

from tabletop_engine.core import Action

from ..actions import NoLegalCard, PlayCard
from ..aliases import Ctx, Position

MISSES_ALLOWED: Final = 3


def spare_cards(at: Position) -> int:
    """How many can be held for one blight. The Necromancer player keeps enough for a new hand."""
    deck, hand = at.state.map_deck, at.content.numbers.necromancer_hand
    return len(deck) + len(deck.discards) - hand * at.options.necromancer_player


def draw_usable(ctx: Ctx, usable: Callable[[str], bool]) -> str | None:
    """Draw a card that can be resolved, and hold it. `None` after three in a row that cannot."""
    state = ctx.state
    for _ in range(MISSES_ALLOWED):
        _note_a_reshuffle(ctx)
        card = state.map_deck.draw(ctx)
        if usable(card):
            state.drawn_maps += (card,)
            return card
        state.map_deck.discard(card)
    return None


def _note_a_reshuffle(ctx: Ctx) -> None:
    """Once the deck is empty, all can tell the Necromancer's hand: the cards they have not seen."""
    if ctx.state.hand and not len(ctx.state.map_deck):
        ctx.state.hand.reveal()


def discard_drawn(ctx: Ctx) -> None:
    ctx.state.map_deck.discard(*ctx.state.drawn_maps)
    ctx.state.drawn_maps = ()


def refill_hand(ctx: Ctx) -> None:
    state = ctx.state
    if not state.hand:
        for _ in range(ctx.content.numbers.necromancer_hand):
            _note_a_reshuffle(ctx)
            state.map_deck.deal(ctx, state.hand)


def play_usable(ctx: Ctx, usable: Callable[[str], bool], location: str) -> str | None:
    """Have the Necromancer player play a card. `None` if two hands running have no legal one."""
    state = ctx.state

    def legal() -> list[Action]:
        return [PlayCard(card) for card in state.hand if usable(card)] or [NoLegalCard()]

    for fresh_hand in (False, True):
        choice = ctx.ask_private(ctx.options.hero_seats, "play_card", legal, location)
        if isinstance(choice, PlayCard):
            state.hand.remove(choice.card)
            state.drawn_maps += (choice.card,)
            refill_hand(ctx)
            return choice.card
        if not fresh_hand:
            for card in state.hand:
                state.hand.remove(card)
                state.map_deck.discard(card)
            refill_hand(ctx)
    return None
