"""Decks, bags and zones, which record who knows each card."""

from __future__ import annotations

from bisect import insort
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Final, Protocol

from attrs import Factory, define, frozen

from tabletop_engine.core.base.errors import RuleError
from tabletop_engine.core.base.records import Reused
from tabletop_engine.core.model.decision import EVERYONE, NOBODY
from tabletop_engine.core.model.events import Drawn


class Dealer(Protocol):
    """A rule's `Context` is one."""

    def pick(self, items: list[str], name: str, seen_by: int, /) -> str: ...

    def emit(self, kind: Callable[..., Drawn], /, *fields: object) -> None: ...


@frozen(order=True)
class Secret(metaclass=Reused):
    """A card whose back (its `deck`) everyone sees, and whose face only some seats know."""

    deck: str
    card: str
    seen_by: int


IN_ORDER: Final = attrgetter("deck", "card", "seen_by")


@define
class Deck:
    """A deck or bag with no hidden order: a card is decided at the moment somebody sees it.

    From the top: the `top` cards, the unordered `pool`, the `bottom` cards. In a view, `pool`
    holds every card of this deck that the seat cannot place, and `elsewhere` says how many of those
    are really in hands or in `top` and `bottom`.
    """

    name: str
    """Unique in the game."""
    pool: list[str] = Factory(list)
    top: tuple[Secret, ...] = ()
    bottom: tuple[Secret, ...] = ()
    discards: list[str] = Factory(list)
    elsewhere: int = 0

    @classmethod
    def of(cls, name: str, cards: Iterable[str]) -> Deck:
        return cls(name, sorted(cards))

    def __len__(self) -> int:
        """How many cards are left to draw, without the discards."""
        return len(self.pool) - self.elsewhere + len(self.top) + len(self.bottom)

    @property
    def cards(self) -> list[str]:
        """The cards left to draw, in no order that means anything."""
        if not (self.top or self.bottom):
            return self.pool.copy()
        return self.pool + [secret.card for secret in self.top + self.bottom]

    @property
    def with_discards(self) -> list[str]:
        """Every card of this deck that is not in play."""
        return self.cards + self.discards

    def can_draw(self) -> bool:
        return bool(len(self.pool) > self.elsewhere or self.discards or self.top or self.bottom)

    def draw(self, ctx: Dealer, seen_by: int = EVERYONE, *, from_bottom: bool = False) -> str:
        """Take the next card, shuffling the discards first if the deck is empty."""
        if self.top or self.bottom or not self.pool:
            secret = self._next(ctx, seen_by, from_bottom)
            card, seen_by = secret.card, secret.seen_by
        else:
            card = ctx.pick(self.pool, self.name, seen_by)
            self.pool.remove(card)
        ctx.emit(Drawn, self.name, card, seen_by)
        return card

    def deal(self, ctx: Dealer, zone: Zone) -> str:
        """Draw the next card into `zone`. Whoever had seen it on the deck still knows it."""
        secret = self._next(ctx, zone.seen_by, False)
        insort(zone.items, secret, key=IN_ORDER)
        ctx.emit(Drawn, self.name, secret.card, secret.seen_by)
        return secret.card

    def peek(self, ctx: Dealer, seen_by: int = EVERYONE) -> str:
        """Show the top card to some seats and leave it there: also how a deck lies face up."""
        secret = self._next(ctx, seen_by, False)
        self.top = (secret, *self.top)
        return secret.card

    def bury(self) -> None:
        """Move the card that was peeked at to the bottom."""
        self.top, self.bottom = self.top[1:], (*self.bottom, self.top[0])

    def put_on_top(self, card: str, seen_by: int = EVERYONE) -> None:
        self.top = (Secret(self.name, card, seen_by), *self.top)

    def put_on_bottom(self, card: str, seen_by: int = EVERYONE) -> None:
        self.bottom = (*self.bottom, Secret(self.name, card, seen_by))

    def discard(self, *cards: str) -> None:
        self.discards += cards

    def shuffle(self, *cards: str) -> None:
        """Shuffle `cards` in. Nobody knows where any card of the deck lies any more."""
        if self.top or self.bottom:
            self.pool[:] = self.cards
            self.top = self.bottom = ()
        self.pool += cards
        self.pool.sort()

    def reshuffle(self) -> None:
        """Shuffle the discards in."""
        self.shuffle(*self.discards)
        self.discards.clear()

    def take(self, card: str) -> None:
        """Search the deck for `card`, take it out, and shuffle."""
        self.shuffle()
        self.pool.remove(card)

    def restock(self, box: Iterable[str], in_play: Iterable[str] = ()) -> None:
        """For arranging a table: make the pool whatever of `box` is nowhere else."""
        self.pool[:] = sorted(box)
        for card in in_play:
            if card in self.pool:
                self.pool.remove(card)
        for card in (*self.discards, *(secret.card for secret in self.top + self.bottom)):
            if card in self.pool:
                self.pool.remove(card)

    def _next(self, ctx: Dealer, seen_by: int, from_bottom: bool) -> Secret:
        if not (self.top or len(self)):
            if not self.discards:
                raise RuleError(f"the deck {self.name!r} has no card to draw: check can_draw()")
            self.reshuffle()
        near = self.bottom if from_bottom else self.top
        if self.pool and not near:
            card = ctx.pick(self.pool, self.name, seen_by)
            self.pool.remove(card)
            return Secret(self.name, card, seen_by)
        if from_bottom and self.bottom:
            secret, self.bottom = self.bottom[-1], self.bottom[:-1]
        elif from_bottom:
            secret, self.top = self.top[-1], self.top[:-1]
        elif self.top:
            secret, self.top = self.top[0], self.top[1:]
        else:
            secret, self.bottom = self.bottom[0], self.bottom[1:]
        return Secret(self.name, secret.card, secret.seen_by | seen_by)


@define
class Zone:
    """Unordered cards from any decks, such as a hand. In a view, unknown cards read `HIDDEN`."""

    seen_by: int = NOBODY
    """The seats that see every card here."""
    items: list[Secret] = Factory(list)

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[str]:
        return iter(self.cards)

    @property
    def cards(self) -> list[str]:
        return [secret.card for secret in self.items]

    def add(self, deck: str, card: str, seen_by: int = NOBODY) -> None:
        """Put a card of `deck` here. `seen_by` are the other seats that saw it arrive."""
        insort(self.items, Secret(deck, card, self.seen_by | seen_by), key=IN_ORDER)

    def remove(self, card: str) -> Secret:
        """Take a card out: of several copies, the one that most seats know."""
        items, found = self.items, None
        for place, secret in enumerate(items):
            if secret.card == card and (
                found is None or _how_widely_known(secret) > _how_widely_known(items[found])
            ):
                found = place
        if found is None:
            raise RuleError(f"{card!r} is not in this zone")
        return items.pop(found)

    def show(self, card: str) -> None:
        """Let everybody see one card, so that no sample deals another in its place."""
        self.add(self.remove(card).deck, card, EVERYONE)

    def move_all(self, target: Zone) -> None:
        """Whoever knew a card still knows it."""
        for secret in self.items:
            target.add(secret.deck, secret.card, secret.seen_by)
        self.items.clear()

    def reveal(self, seen_by: int = EVERYONE) -> None:
        """Show the cards that are here now."""
        self.items[:] = sorted(Secret(s.deck, s.card, s.seen_by | seen_by) for s in self.items)


def _how_widely_known(secret: Secret) -> tuple[bool, int]:
    return secret.seen_by < 0, secret.seen_by.bit_count()


@define
class Concealed:
    """A number that only some seats see. The others know that it lies from `low` to `high`.

    In a view that may not see it, `value` is `low`.
    """

    value: int
    low: int
    high: int
    seen_by: int = EVERYONE
