"""What a hero does outside that hero's own turn, where a pack's cards can make it fatal."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, NoReturn, TypeVar

from tabletop_engine.core import find_all

from ..aliases import Ctx, Position
from ..cards import Content
from ..state import EventsDue, OutOfTurn, Turn
from .outcomes import CardOutcome

T = TypeVar("T")
_ONLY_ON_OWN_TURN: Final = (
    "action", "between_steps", "turn_start", "before_event", "caught", "event_drawn",
    "before_end", "turn_end", "hide", "pray", "fight_won", "combat_failed",
)  # fmt: skip
"""No hero meets these at another time, unless some other card has led to an event or a combat."""


@lru_cache(maxsize=32)
def _may_kill_out_of_turn(content: Content) -> bool:
    abilities = [a for _, _, a in content.all_abilities() if a.when not in _ONLY_ON_OWN_TURN]
    return any(e.may_kill for e in find_all(CardOutcome, (*abilities, *content.finds.values())))


def is_own_turn(at: Position, seat: int) -> bool:
    turn = at.state.find(Turn)
    return turn is not None and turn.seat == seat


def until_death(ctx: Ctx, seat: int, deed: Callable[[], T]) -> T | None:
    """For what a hero does at any time: a death out of turn cuts short only this, with `None`."""
    if not _may_kill_out_of_turn(ctx.content) or is_own_turn(ctx, seat):
        return deed()
    state = ctx.state
    with ctx.scope(OutOfTurn(seat)):
        return deed()
    if state.find(EventsDue) is None:  # the death has cut short any event
        state.event_deck.discard(*state.drawn_events)
        state.drawn_events = ()
    return None


def abandon(ctx: Ctx, seat: int) -> NoReturn:
    """Give up what a dead hero was doing: the hero's own turn, or the part in another's."""
    begun = (each for each in ctx.state.scopes if each == OutOfTurn(seat))
    ctx.abort(next(begun, "turn"))
