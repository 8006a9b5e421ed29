"""Rulebook, Citadel Supplies Cards: drawing from one of the four decks.

The unseen cards of all four lie in `state.stock`, and all Supplies cards in hands have the same
back. So with face-down decks a view cannot count a deck, and a sample deals a hand from all four.
"""

from collections.abc import Sequence
from typing import Any, Final

from tabletop_engine.core import EVERYONE, Disclosed, Drawn, Secret

from ..aliases import Ctx, Position
from ..cards import STOCK, SUPPLIES
from ..queries.hands import draws_are_seen
from ..state import Guardian
from .remembering import note_draw, note_drawn_among, note_run_out

_NOTHING: Final = "nothing"


class _Pile(Sequence[str]):
    """The cards that could come next from one deck, or `_NOTHING`.

    A sample may deal the stock again while `ctx.pick` holds this, so it then reads the stock anew.
    """

    __slots__ = ("_at", "_deck", "_discards", "_outcomes", "_pool", "is_empty")

    def __init__(self, at: Position, deck: str, discards: Sequence[str] = ()) -> None:
        self._at, self._deck, self._discards = at, deck, discards
        self.is_empty = self._read() == [_NOTHING]

    def _read(self) -> list[str]:
        self._pool = self._at.state.stock.pool.copy()
        members = self._at.content.members[self._deck]
        unseen = [card for card in self._pool if card in members]
        self._outcomes = unseen or sorted(self._discards) or [_NOTHING]
        return self._outcomes

    def __bool__(self) -> bool:
        return True  # it holds `_NOTHING` if it holds nothing else

    def __len__(self) -> int:
        return len(self._outcomes if self._pool == self._at.state.stock.pool else self._read())

    def __getitem__(self, place: Any) -> Any:
        return (self._outcomes if self._pool == self._at.state.stock.pool else self._read())[place]


def turn_up_supplies(ctx: Ctx, name: str) -> None:
    deck = ctx.state.decks[name]
    if deck.top:
        deck.top = (Secret(STOCK, deck.top[0].card, EVERYONE), *deck.top[1:])
        return
    pile = _Pile(ctx, name)
    if not pile.is_empty and (card := ctx.pick(pile, STOCK)) != _NOTHING:
        ctx.state.stock.pool.remove(card)
        deck.top = (Secret(STOCK, card, EVERYONE),)


def deal_supplies(ctx: Ctx, name: str, guardian: Guardian, *, is_named: bool) -> None:
    """Draw a card, if the deck or its discards have one. Everyone knows a deck that `is_named`."""
    deck, stock, hand = ctx.state.decks[name], ctx.state.stock, guardian.hand
    seen_by = EVERYONE if draws_are_seen(ctx) else hand.seen_by
    among = ctx.content.decks[name] if is_named else ()
    if deck.top:
        card, deck.top = deck.top[0].card, deck.top[1:]
    else:
        card = ctx.pick(_Pile(ctx, name, deck.discards), STOCK, seen_by)
        if card == _NOTHING:
            ctx.emit(Disclosed, f"there are no {name} left to draw")
            note_run_out(ctx, name, ())
            return
        if card in deck.discards:
            ctx.emit(Disclosed, f"the {name} have run out, and are shuffled again")
            note_run_out(ctx, name, deck.discards)
            among = tuple(sorted(deck.discards))
            stock.shuffle(*deck.discards)
            deck.discards.clear()
        stock.pool.remove(card)
    hand.add(STOCK, card, seen_by)
    ctx.emit(Drawn, STOCK, card, seen_by)
    if ctx.options.face_up_decks:
        turn_up_supplies(ctx, name)
    elif among:
        note_draw(ctx, guardian.seat, (name,))
        note_drawn_among(ctx, guardian.seat, name, among)
    else:
        note_draw(ctx, guardian.seat, SUPPLIES)
