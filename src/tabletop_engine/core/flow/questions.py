"""The shapes of question that games share: yes or no, one of several, some, and how much."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Final, TypeVar

from attrs import frozen

from tabletop_engine.core.flow.context import Context
from tabletop_engine.core.model.actions import PASS, Action, Agree, Pick, Refuse, one_for_each

A = TypeVar("A", bound=Action)
CONSENT_ACTIONS: Final = (Agree(), Refuse())
"""What `agrees` offers. A game that uses it puts these in its catalogue."""


def agrees(ctx: Context, seat: int, kind: str, about: object = None) -> bool:
    """Ask for a seat's consent."""
    return ctx.ask(seat, kind, CONSENT_ACTIONS, about) is CONSENT_ACTIONS[0]


def wants(ctx: Context, seat: int, kind: str, action: Action, about: object = None) -> bool:
    """For a rule that says "may": whether `seat` takes `action` rather than pass."""
    return ctx.ask(seat, kind, (action, PASS), about) is action


def pick_one(ctx: Context, seat: int, kind: str, names: Iterable[str], about: object = None) -> str:
    """Have `seat` name one of these. A name that is listed twice is offered once."""
    return ctx.ask(seat, kind, one_for_each(Pick, (*names,)), about).name


def pick_or_pass(
    ctx: Context, seat: int, kind: str, names: Iterable[str], about: object = None
) -> str:
    """Like `pick_one`, but the seat may pass, which gives an empty name."""
    choice = ctx.ask(seat, kind, (*one_for_each(Pick, (*names,)), PASS), about)
    return choice.name if isinstance(choice, Pick) else ""


def pick_some(
    ctx: Context,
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


def pick_amount(ctx: Context, seat: int, kind: str, least: int, most: int, of: str = "") -> int:
    """Have `seat` choose an amount in steps, so that the catalogue needs no action for each."""
    amount = least
    while True:
        steps = [add for add in ADD_ACTIONS if amount + add.step <= most]
        choice = ctx.ask(seat, kind, (*steps, PASS), AmountSoFar(amount, most, of))
        if not isinstance(choice, Add):
            return amount
        amount += choice.step
