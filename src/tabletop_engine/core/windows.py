"""The shapes of question that games share: windows, orderings, replacements and pickers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Final, TypeAlias, TypeVar

from attrs import frozen

from tabletop_engine.core.actions import PASS, Action
from tabletop_engine.core.context import Context

T = TypeVar("T")
A = TypeVar("A", bound=Action)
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


def in_any_order(
    effects: Iterable[tuple[A, Callable[[], object]]], choose: Callable[[Sequence[A]], A]
) -> None:
    """Resolve simultaneous effects. `choose` names the next one; equal ones are offered once."""
    waiting = list(effects)
    while waiting:
        names = [name for name, _ in waiting]
        distinct = tuple(dict.fromkeys(names))
        waiting.pop(names.index(choose(distinct)) if len(distinct) > 1 else 0)[1]()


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


def pick_some(
    ctx: AnyContext,
    seat: int,
    kind: str,
    items: Iterable[A],
    least: int = 0,
    most: int | None = None,
    about: Callable[[tuple[A, ...]], object] | None = None,
) -> tuple[A, ...]:
    """Have `seat` pick from public `items` one at a time. `about` is given those picked so far."""
    left = list(items)
    picked: tuple[A, ...] = ()
    while left and (most is None or len(picked) < most):
        if len(picked) + len(left) <= least:
            return (*picked, *left)
        options: list[Any] = [*dict.fromkeys(left), *([PASS] if len(picked) >= least else [])]
        choice = ctx.ask(seat, kind, options, about(picked) if about else None)
        if choice is PASS:
            break
        left.remove(choice)
        picked += (choice,)
    return picked


@frozen(eq=False)
class Add(Action):
    """Raise the amount being chosen."""

    step: int


ADD_ACTIONS: Final = tuple(Add(step) for step in (1, 5, 25, 100, 500))
"""What `pick_amount` can offer. A game that uses it puts these in its catalogue."""


@frozen
class AmountSoFar:
    """What `pick_amount` is about. Passing settles on `amount`."""

    amount: int
    most: int
    of: str = ""


def pick_amount(ctx: AnyContext, seat: int, kind: str, least: int, most: int, of: str = "") -> int:
    """Have `seat` choose an amount in steps, so that the catalogue needs no action for each."""
    amount = least
    while True:
        steps = [add for add in ADD_ACTIONS if amount + add.step <= most]
        choice = ctx.ask(seat, kind, (*steps, PASS), AmountSoFar(amount, most, of))
        if not isinstance(choice, Add):
            return amount
        amount += choice.step
