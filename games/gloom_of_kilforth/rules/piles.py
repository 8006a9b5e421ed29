"""Rulebook 12: drawing and discarding."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from tabletop_engine.core import EVERYONE, Action, Deck, Zone, only, without

from ..aliases import Ctx
from ..state import Award, Hero

A = TypeVar("A", bound=Action)


def reveal(ctx: Ctx, name: str) -> str:
    """Draw a card face up into `state.revealed`. Empty if the deck and its discards are."""
    deck = ctx.state.decks[name]
    if not deck.can_draw():
        return ""
    card = deck.draw(ctx)
    ctx.state.revealed += (card,)
    if not len(deck):
        _run_out(ctx, deck)
    return card


def deal(ctx: Ctx, name: str, zone: Zone) -> None:
    """Draw a card into a hand, if there is one to draw."""
    deck = ctx.state.decks[name]
    if deck.can_draw():
        deck.deal(ctx, zone)
        if not len(deck):
            _run_out(ctx, deck)


def _run_out(ctx: Ctx, deck: Deck) -> None:
    """Reshuffle. A seat can now place the cards that it has not seen, if one hand has them all."""
    deck.reshuffle()
    if ctx.state.uncorrected:
        return
    awards = [scope.card for scope in ctx.state.scopes if isinstance(scope, Award)]
    zones = [hero.hand for hero in ctx.state.heroes] + awards
    for seat in map(only, range(ctx.seats)):
        unseen = [
            (zone, each.card)
            for zone in zones
            for each in zone.items
            if each.deck == deck.name and not each.seen_by & seat
        ]
        if all(zone is unseen[0][0] for zone, _ in unseen):
            for zone, card in unseen:
                zone.add(deck.name, card, zone.remove(card).seen_by | seat)


def take(ctx: Ctx, card: str) -> str:
    """Pick up a revealed card."""
    ctx.state.revealed = without(ctx.state.revealed, card)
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
