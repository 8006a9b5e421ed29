"""What everyone can tell about hidden cards, and making a sample agree with it."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from attrs import define, frozen

from tabletop_engine.core.pieces.decks import Deck, Secret, Zone

_MOST_SWAPS: Final = 5000
"""A few are enough, since the true hands fit every clue."""


@frozen
class Clue:
    """Between them, these seats hold from `least` to `most` of these cards of one deck."""

    deck: str
    cards: tuple[str, ...]
    seats: tuple[int, ...]
    least: int
    most: int


@define
class _Place:
    """Where a card lies: with a seat, or with `None` in its deck."""

    seat: int | None
    back: str
    card: str
    is_known: bool = False


def fit_to_clues(
    clues: Sequence[Clue],
    holdings: Sequence[tuple[int, Zone]],
    decks: Sequence[Deck],
    viewer: int,
    pick: Callable[[Sequence[Any]], Any],
) -> None:
    """Swap cards that `viewer` cannot see until every clue holds."""
    held = [
        [_Place(seat, s.deck, s.card, bool(s.seen_by >> viewer & 1)) for s in zone.items]
        for seat, zone in holdings
    ]
    unseen = [[_Place(None, deck.name, card) for card in deck.pool] for deck in decks]
    _mend(clues, [place for places in held + unseen for place in places], pick)
    for (_, zone), places in zip(holdings, held, strict=True):
        pairs = zip(zone.items, places, strict=True)
        zone.items = sorted(Secret(old.deck, new.card, old.seen_by) for old, new in pairs)
    for deck, places in zip(decks, unseen, strict=True):
        deck.pool[:] = sorted(place.card for place in places)


def _mend(
    clues: Sequence[Clue], places: list[_Place], pick: Callable[[Sequence[Any]], Any]
) -> None:
    in_hands = [place for place in places if place.seat is not None]

    def excess(clue: Clue) -> int:
        count = sum(p.seat in clue.seats and p.card in clue.cards for p in in_hands)
        return max(0, count - clue.most) + min(0, count - clue.least)

    for _ in range(_MOST_SWAPS):
        if not (broken := [clue for clue in clues if excess(clue)]):
            return
        clue, error = pick(broken), sum(abs(excess(each)) for each in broken)
        too_many, free = excess(clue) > 0, [p for p in places if not p.is_known]
        backs = [p.back for p in free if p.card in clue.cards]
        free = [p for p in free if p.back in backs[:1]]
        inside = [p for p in free if p.seat in clue.seats and (p.card in clue.cards) == too_many]
        outside = [
            p for p in free if p.seat not in clue.seats and (p.card in clue.cards) != too_many
        ]
        if inside and outside:
            one, other = pick(inside), pick(outside)
            one.card, other.card = other.card, one.card
            # A swap for the worse is kept now and then, to get out of a dead end.
            if sum(abs(excess(each)) for each in clues) > error and pick(range(8)):
                one.card, other.card = other.card, one.card
