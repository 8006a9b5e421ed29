"""Which moves a person may take back."""

from __future__ import annotations

from collections import Counter
from typing import Any

from tabletop_engine.cli.sittings.seats import Seats
from tabletop_engine.core.base.records import find_all
from tabletop_engine.core.model.decision import CHANCE, EVERYONE, NOBODY
from tabletop_engine.core.pieces.decks import Concealed, Secret
from tabletop_engine.core.play.game import Game


class Undo:
    """Partners take back their open moves together, since one person often has all their seats."""

    def __init__(self, seats: Seats) -> None:
        self.seats = seats
        self._earlier: list[tuple[int, Game[Any]]] = []
        """The game before each move that may be taken back, and who was at the terminal."""
        self._why_not = "There is nothing to undo."

    def note(self, game: Game[Any], person: int | None) -> None:
        """Call this before each move. `person` is the seat at the terminal, unless a bot moves."""
        decision = game.decision
        assert decision is not None
        hidden_answer = decision.seen_by != EVERYONE and decision.seat != CHANCE
        from_hidden_hand = person is None and decision.private and self.seats.rivals
        if (hidden_answer and self.seats.shared) or from_hidden_hand:
            self._make_final("You cannot undo past a choice that was made in secret.")
        elif person is not None:
            if self.seats.rivals and self._earlier and self._earlier[-1][0] != person:
                self._make_final("You cannot undo another person's move.")
            self._earlier.append((person, game.clone()))

    def refusal(self, game: Game[Any], person: int) -> str | None:
        if not self._earlier:
            return self._why_not
        mover, before = self._earlier[-1]
        if self.seats.rivals and mover != person:
            return "You cannot undo another person's move."
        if self.seats.rivals and _kept_from(person, before) - _kept_from(person, game):
            return "You cannot undo a move that uncovered a rival's secret."
        return None

    def take_back(self) -> Game[Any]:
        return self._earlier.pop()[1]

    def _make_final(self, why: str) -> None:
        self._earlier.clear()
        self._why_not = why


def _kept_from(seat: int, game: Game[Any]) -> Counter[object]:
    """What another seat knows and `seat` does not."""

    def kept(seen_by: int) -> bool:
        return seen_by != NOBODY and not seen_by >> seat & 1

    state = game.state
    cards = [(each.deck, each.card) for each in find_all(Secret, state) if kept(each.seen_by)]
    numbers = [each.seen_by for each in find_all(Concealed, state) if kept(each.seen_by)]
    return Counter([*cards, *numbers])
