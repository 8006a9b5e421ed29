"""Rulebook 12: drawing and discarding."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from tabletop_engine.core import EVERYONE, Action, Zone, without

from ..aliases import Ctx
from ..state import Hero

A = TypeVar("A", bound=Action)


def reveal(ctx: Ctx, name: str) -> str:
    """Draw a card face up into `state.revealed`. Empty if the deck and its discards are."""
    deck = ctx.state.decks[name]
    if not deck.can_draw():
        return ""
    card = deck.draw(ctx)
    ctx.state.revealed += (card,)
    if not len(deck):
        deck.reshuffle()
    return card


def deal(ctx: Ctx, name: str, zone: Zone) -> None:
    """Draw a card into a hand, if there is one to draw."""
    deck = ctx.state.decks[name]
    if deck.can_draw():
        deck.deal(ctx, zone)
        if not len(deck):
            deck.reshuffle()


def take(ctx: Ctx, card: str) -> str:
    """Pick up a revealed card."""
    revealed = ctx.state.revealed
    ctx.state.revealed = revealed[:-1] if revealed[-1] == card else without(revealed, card)
    return card


def discard(ctx: Ctx, card: str) -> None:
    """Put a card on its own discard pile. A Totem has none, and leaves the game."""
    deck_of = ctx.content.deck_of
    if card in deck_of:
        ctx.state.decks[deck_of[card]].discard(card)


def keep_as_rumour(ctx: Ctx, hero: Hero, card: str) -> None:
    """Put a card that everybody has seen into a hand."""
    hero.hand.add(ctx.content.deck_of[card], card, EVERYONE)


def has_secrets(hero: Hero) -> bool:
    hand = hero.hand
    return hand.seen_by != EVERYONE and any(each.seen_by != EVERYONE for each in hand.items)


def ask_with_hand(
    ctx: Ctx, hero: Hero, kind: str, options: Callable[[], Sequence[A]], about: object = None
) -> A:
    """Ask a question whose options depend on the hero's rumours."""
    return ctx.ask_private(hero.seat, kind, options, about, secret=has_secrets(hero))
