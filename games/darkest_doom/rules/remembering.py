"""With face-down decks, what a draw, a discard or a reshuffle tells everyone. It is no rule."""

from collections.abc import Sequence

from attrs import evolve

from tabletop_engine.core import Clue

from ..aliases import Ctx
from ..state import Guardian, State


def note_run_out(ctx: Ctx, deck: str, discards: Sequence[str]) -> None:
    """The deck is empty: each of its cards that nobody sees is held, and no discard is."""
    if ctx.options.face_up_decks or ctx.seats == 1:
        return
    state, seats = ctx.state, tuple(range(ctx.seats))
    held = [card for each in state.guardians for card in (*each.hand, *each.quest)]
    out, back = tuple(sorted(c for c in held if ctx.content.deck_of[c] == deck)), sorted(discards)
    clues = [c for c in state.clues if c.deck != deck or (c.least and c.seats != seats)]
    if out:
        clues.append(Clue(deck, out, seats, len(out), len(out)))
        clues += [Clue(deck, tuple(back), (seat,), 0, 0) for seat in seats if back]
    state.clues = tuple(clues)


def note_draw(ctx: Ctx, seat: int, decks: Sequence[str]) -> None:
    """The seat has drawn a card that came, as far as the others know, from one of `decks`."""
    state = ctx.state
    state.clues = tuple(
        evolve(each, most=each.most + 1) if each.deck in decks and seat in each.seats else each
        for each in state.clues
    )


def note_drawn_among(ctx: Ctx, seat: int, deck: str, cards: tuple[str, ...]) -> None:
    """All Supplies have one back, so it takes a clue to remember that a draw was of these."""
    state, new = ctx.state, Clue(deck, cards, (seat,), 1, len(cards))
    old = next((c for c in state.clues if c.least and (c.cards, c.seats) == (cards, (seat,))), None)
    if ctx.seats > 1:
        new = evolve(new, least=old.least + 1) if old else new
        state.clues = (*[each for each in state.clues if each is not old], new)


def note_given_up(state: State, guardian: Guardian, card: str) -> None:
    """The card has left a hand or a player board, for all to see."""
    clues = []
    for clue in state.clues:
        if guardian.seat not in clue.seats or card not in clue.cards:
            clues.append(clue)
        elif not clue.least:
            clues.append(evolve(clue, most=clue.most - 1))
        elif clue.least > 1:
            clues.append(evolve(clue, least=clue.least - 1))
    state.clues = tuple(clues)
