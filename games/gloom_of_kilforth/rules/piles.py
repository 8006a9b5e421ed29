"""Rulebook 12: drawing and discarding."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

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
    ctx.state.revealed = without(ctx.state.revealed, card)
    return card


def discard(ctx: Ctx, card: str) -> None:
    """Put a card on its own discard pile. A Totem has none, and leaves the game."""
    if card in ctx.content.deck_of:
        ctx.state.decks[ctx.content.deck_of[card]].discard(card)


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


class ListedLate(Sequence[Action]):
    """Options that depend on secret rumours, for `decide_once`.

    A rival's sample deals the hand again as the question is put, so they are listed only then.
    """

    def __init__(self, options: Callable[[], Sequence[Action]]) -> None:
        self._options = cache(options)

    def __getitem__(self, index: Any) -> Any:
        return self._options()[index]

    def __len__(self) -> int:
        return len(self._options())
