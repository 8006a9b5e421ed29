"""Windows, in which a seat may act, and questions along with which it may.

A rule names the moment. What is offered there comes from the game's `FreeMoves`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Final, TypeVar

from tabletop_engine.core.base.tuples import without_any
from tabletop_engine.core.flow.context import Context
from tabletop_engine.core.flow.free_moves import FreeMoves, Offers, Window
from tabletop_engine.core.model.actions import PASS, Action

T = TypeVar("T")
_ONLY_PASS: Final = (PASS,)
NO_FREE_MOVES: Final = FreeMoves(offers=lambda ctx, window: {})


def open_window(
    ctx: Context,
    seat: int,
    kind: str,
    offers: Callable[[], Offers] | None = None,
    about: object = None,
    *,
    private: bool = False,
    facts: Any = None,
) -> bool:
    """Let `seat` make free moves until it passes or has none left. Says whether it made any.

    Args:
        ctx: The rule's context.
        seat: Who may act.
        kind: The moment, which is also the kind of decision unless `FreeMoves.kind_at` differs.
        offers: More that may be done in this window alone.
        about: What the decision concerns. By default the moment, if that is not its kind.
        private: Whether `offers` depend on the seat's secrets, so that it must always be asked.
        facts: Passed on to the game's `FreeMoves`.
    """
    moves: FreeMoves = ctx.free_moves
    if not offers and moves.narrowing and not moves.narrowing.may_ask(ctx, seat, kind, facts):
        return False
    window, acted = Window(seat, kind, moves.kind_at(kind), facts), False
    while _one_go(ctx, moves, window, offers, about, private):
        acted = True
    return acted


def offer(
    ctx: Context,
    seat: int,
    kind: str,
    offers: Callable[[], Offers] | None = None,
    about: object = None,
    *,
    private: bool = False,
    facts: Any = None,
) -> bool:
    """Like `open_window`, where the rules allow one move and no more."""
    moves: FreeMoves = ctx.free_moves
    if not offers and moves.narrowing and not moves.narrowing.may_ask(ctx, seat, kind, facts):
        return False
    window = Window(seat, kind, moves.kind_at(kind), facts)
    return _one_go(ctx, moves, window, offers, about, private)


def decide(
    ctx: Context,
    seat: int,
    kind: str,
    options: Callable[[], Sequence[Action]],
    about: object = None,
    *,
    moment: str = "",
    facts: Any = None,
) -> Action:
    """Have `seat` choose one of `options`, after any free moves that it makes at this `moment`.

    The options are listed again after each free move. If none is left, the answer is `PASS`.
    """
    moves: FreeMoves = ctx.free_moves
    listed, narrowing = options(), moves.narrowing
    if len(listed) == 1 and narrowing and not narrowing.may_ask(ctx, seat, moment, facts):
        return listed[0]
    if listed and moves.could_ride_along and not moves.could_ride_along(ctx, seat):
        return ctx.ask(seat, kind, listed, about)
    window = Window(seat, moment, kind, facts)
    while listed:
        if (choice := _put(ctx, moves, window, listed, (), about)) is not None:
            return choice
        listed = options()
    return PASS


def decide_once(
    ctx: Context,
    seat: int,
    kind: str,
    options: Sequence[Action] | Callable[[], Sequence[Action]],
    about: object = None,
    *,
    moment: str = "",
    facts: Any = None,
    last: Sequence[Action] = (),
) -> Action | None:
    """One round of `decide`, for a rule that starts again after a free move: it then gives `None`.

    The options in `last` are listed after the free moves. Options that depend on the seat's secrets
    are given as a function, as to `ask_private`.
    """
    moves: FreeMoves = ctx.free_moves
    if callable(options):
        window = Window(seat, moment, kind, facts)
        return _made(*_ask_in_secret(ctx, moves, window, options, last, about, None))
    if moves.could_ride_along and not moves.could_ride_along(ctx, seat):
        return ctx.ask(seat, kind, (*options, *last), about)
    return _put(ctx, moves, Window(seat, moment, kind, facts), options, last, about)


def _one_go(
    ctx: Context,
    moves: FreeMoves,
    window: Window,
    own: Callable[[], Offers] | None,
    about: object,
    private: bool,
) -> bool:
    if about is None and window.kind != window.moment:
        about = window.moment
    first, last = (_ONLY_PASS, ()) if moves.pass_first else ((), _ONLY_PASS)
    return _put(ctx, moves, window, first, last, about, own, private) is None


def _put(
    ctx: Context,
    moves: FreeMoves,
    window: Window,
    first: Sequence[Action],
    last: Sequence[Action],
    about: object,
    own: Callable[[], Offers] | None = None,
    private: bool = False,
) -> Action | None:
    """Put one question. If a free move is chosen, make it and give `None`."""
    if private or (moves.is_secret and moves.is_secret(ctx, window)):
        return _made(*_ask_in_secret(ctx, moves, window, partial(tuple, first), last, about, own))
    options = (*first, *last) if last else first
    if not ((legal := moves.offers(ctx, window)) or own):
        return ctx.ask(window.seat, window.kind, options, about)
    free = _on_offer(ctx, moves, window, len(options), legal, own)
    choice = ctx.ask(window.seat, window.kind, (*first, *free, *last), about)
    return choice if choice in options else _made(choice, free)


def _made(choice: Action, free: Offers) -> Action | None:
    if choice not in free:
        return choice
    free[choice]()
    return None


def _ask_in_secret(
    ctx: Context,
    moves: FreeMoves,
    window: Window,
    first: Callable[[], Sequence[Action]],
    last: Sequence[Action],
    about: object,
    own: Callable[[], Offers] | None,
) -> tuple[Action, Offers]:
    free: Offers = {}

    def options() -> Sequence[Action]:  # called after any re-deal
        nonlocal free
        listed, legal = first(), moves.offers(ctx, window)
        if legal or own:
            free = _on_offer(ctx, moves, window, len(listed) + len(last), legal, own)
        return (*listed, *free, *last)

    return ctx.ask_private(window.seat, window.kind, options, about), free


def _on_offer(
    ctx: Context,
    moves: FreeMoves,
    window: Window,
    other_options: int,
    legal: Offers,
    own: Callable[[], Offers] | None,
) -> Offers:
    """The window's `own` offers, and those of the `legal` free moves that are worth putting."""
    particular = own() if own else {}
    window.asked_anyway = other_options + len(particular) > 1
    listed: Sequence[Action] = without_any(legal, *window.closed) if window.closed else [*legal]
    if listed and moves.narrowing:
        listed = moves.narrowing.worth_offering(ctx, window, listed)
    if not particular and len(listed) == len(legal):
        return legal
    free = dict(particular)
    for action in listed:
        free[action] = legal[action]
    return free


def take_turns(seats: Sequence[int], go: Callable[[int], bool]) -> None:
    """Give each seat a go in turn, until all have passed in a row. `go` says whether it acted."""
    passes = turn = 0
    while passes < len(seats):
        passes = 0 if go(seats[turn % len(seats)]) else passes + 1
        turn += 1


def replaced(
    proposal: T,
    replacements: Callable[[T], Mapping[Action, Callable[[T], T | None]]],
    choose: Callable[[T, Sequence[Action]], Action],
) -> T | None:
    """Rewrite something before it happens; `None` means that it no longer does.

    Each replacement applies at most once. `choose` names the next, or `PASS` to decline the rest.
    """
    used: list[Action] = []
    current: T | None = proposal
    while current is not None:
        available = replacements(current)
        fresh = [action for action in available if action not in used]
        choice = choose(current, fresh) if fresh else PASS
        if choice is PASS:
            break
        used.append(choice)
        current = available[choice](current)
    return current
