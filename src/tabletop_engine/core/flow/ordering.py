"""Effects that happen together, in the order that a seat chooses."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Final, TypeVar

from tabletop_engine.core.flow.context import Context
from tabletop_engine.core.flow.free_moves import Due
from tabletop_engine.core.flow.windows import decide, decide_once
from tabletop_engine.core.model.actions import Action

T = TypeVar("T")
ORDER: Final = "order"
"""The kind of decision at which a seat says which effect comes next."""


def resolve_together(ctx: Context, seat: int, due: Sequence[Due], moment: str = "") -> None:
    """Resolve all that are `due`. `seat` says which is next, and may make free moves between."""
    waiting, narrowing = list(due), ctx.free_moves.narrowing
    while waiting:
        following = waiting[0]
        if len(waiting) > 1 or moment:
            worth = narrowing.worth_ordering(ctx, seat, moment, waiting) if narrowing else waiting
            named = _by_name(worth, lambda each: each.name)
            following = named[decide(ctx, seat, ORDER, partial(list, named), moment=moment)]
        waiting.remove(following)
        following.resolve()


def next_due(
    ctx: Context,
    seat: int,
    due: Sequence[T],
    name: Callable[[T], Action],
    *,
    moment: str = "",
    facts: Any = None,
) -> T | None:
    """The one that `seat` has come next, for a rule that works out afresh what is due each time.

    It gives `None` if the seat made a free move instead.
    """
    named, narrowing = _by_name(due, name), ctx.free_moves.narrowing
    if len(named) == 1 and narrowing and not narrowing.may_ask(ctx, seat, moment, facts):
        return due[0]
    choice = decide_once(ctx, seat, ORDER, [*named], moment=moment, facts=facts)
    return None if choice is None else named[choice]


def _by_name(due: Iterable[T], name: Callable[[T], Action]) -> dict[Action, T]:
    """Of several with one name, the first stands for all."""
    named: dict[Action, T] = {}
    for each in due:
        named.setdefault(name(each), each)
    return named
