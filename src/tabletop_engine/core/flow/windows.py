"""Windows, in which seats may act, and replacements, which rewrite what is about to happen."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar

from tabletop_engine.core.flow.context import Context
from tabletop_engine.core.model.actions import PASS, Action

T = TypeVar("T")
AnyContext: TypeAlias = Context[Any, Any, Any]
Offers: TypeAlias = Mapping[Action, Callable[[], object]]
"""What a seat may do now, and how each is done."""


def offer(
    ctx: AnyContext,
    seat: int,
    kind: str,
    offers: Callable[[], Offers],
    about: object = None,
    *,
    private: bool = False,
) -> bool:
    """Let `seat` take one offer or pass, and say whether it took one.

    With no offers it is not asked, unless they are `private`: they depend on its secrets.
    """
    if private:
        choice = ctx.ask_private(seat, kind, lambda: (*offers(), PASS), about)
        listed = offers() if choice is not PASS else {}
    else:
        listed = offers()
        choice = ctx.ask(seat, kind, (*listed, PASS), about) if listed else PASS
    if choice is PASS:
        return False
    listed[choice]()
    return True


def open_window(
    ctx: AnyContext,
    seat: int,
    kind: str,
    offers: Callable[[], Offers],
    about: object = None,
    *,
    private: bool = False,
) -> None:
    """Let `seat` take offers until it passes or has none left."""
    while offer(ctx, seat, kind, offers, about, private=private):
        pass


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
