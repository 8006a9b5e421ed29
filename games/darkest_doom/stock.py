"""The four Supplies decks, kept so that nothing shows which of them a held card came from.

Their unseen cards all lie in `state.stock`, and every Supplies card in a hand has its back. So a
view cannot count a deck, and a sample deals a hand from all four.
"""

from collections.abc import Sequence
from typing import Any, Final

from tabletop_engine.core import EVERYONE, Disclosed, Drawn, Secret, Zone

from .cards import STOCK
from .state import At, Ctx

_NOTHING: Final = "nothing"


class _Pile(Sequence[str]):
    """The cards that could come next from one deck. A pick reads it after any re-deal."""

    def __init__(self, at: At, deck: str, discards: Sequence[str] = ()) -> None:
        self._at, self._deck, self._discards = at, deck, discards
        self._pool: list[str] | None = None
        self._unseen: list[str] = []

    @property
    def unseen(self) -> list[str]:
        if (pool := self._at.state.stock.pool) != self._pool:
            deck_of, deck = self._at.content.deck_of, self._deck
            self._pool, self._unseen = pool.copy(), [card for card in pool if deck_of[card] == deck]
        return self._unseen

    def _outcomes(self) -> list[str]:
        return self.unseen or sorted(self._discards) or [_NOTHING]

    def __len__(self) -> int:
        return len(self._outcomes())

    def __getitem__(self, place: Any) -> Any:
        return self._outcomes()[place]


def turn_up_supplies(ctx: Ctx, name: str) -> None:
    deck, pile = ctx.state.decks[name], _Pile(ctx, name)
    if deck.top:
        deck.top = (Secret(STOCK, deck.top[0].card, EVERYONE), *deck.top[1:])
    elif pile.unseen and (card := ctx.pick(pile, STOCK)) != _NOTHING:
        ctx.state.stock.pool.remove(card)
        deck.top = (Secret(STOCK, card, EVERYONE),)


def deal_supplies(ctx: Ctx, name: str, hand: Zone) -> None:
    """Draw a card, if the deck or its discards have one. Only its drawer is told which deck."""
    deck, stock = ctx.state.decks[name], ctx.state.stock
    if deck.top:
        card, deck.top = deck.top[0].card, deck.top[1:]
    else:
        card = ctx.pick(_Pile(ctx, name, deck.discards), STOCK, hand.seen_by)
        if card == _NOTHING:
            ctx.emit(Disclosed, f"there are no {name} left to draw")
            return
        if card in deck.discards:
            ctx.emit(Disclosed, f"the {name} have run out, and are shuffled again")
            stock.shuffle(*deck.discards)
            deck.discards.clear()
        stock.pool.remove(card)
    hand.add(STOCK, card)
    ctx.emit(Drawn, STOCK, card, hand.seen_by)
    if ctx.options.face_up_decks:
        ctx.emit(Disclosed, "a face-up card is gone")
        turn_up_supplies(ctx, name)
