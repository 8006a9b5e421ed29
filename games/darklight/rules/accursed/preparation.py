"""Rulebook, Turns: trading and changing equipment, in a dungeon and on the road.

Every living Accursed has its own say. In a dungeon, `asking` may name a seat that is asked next
anyway, whose changes then ride along with that question.
"""

from typing import Final

from attrs import frozen

from tabletop_engine.core import PASS, Action, Effect, Successors, decide_once

from ...actions import Equip, Trade, Unequip
from ...aliases import Ctx, Position
from ...queries.table import seats_of
from ...state import Accursed
from ..figures import aim_light
from ..harm import apply_new_values
from ..moments import shortcuts
from .items import can_equip, equip, unequip
from .powers import channel
from .trading import partners, trade

MAX_CHANGES: Final = 60
"""For each seat: enough for any net result, and an end to going round in circles."""
CHANGES: Final = (Equip, Unequip, Trade)


def open_trading(ctx: Ctx) -> Successors:
    return (Prepare(tuple(seats_of(ctx.state.living))),)


def open_trading_in_dungeon(ctx: Ctx) -> Successors:
    seats, next_up = seats_of(ctx.state.living), _asked_next(ctx)
    ctx.state.dungeon.preparing = next_up if next_up in seats else None
    others = tuple(seat for seat in seats if seat != next_up)
    return (Prepare(others),) if others else None


def _asked_next(ctx: Ctx) -> int | None:
    judge = shortcuts(ctx)
    return judge.asked_next(ctx) if judge else None


@frozen
class Prepare(Effect):
    """The first of `seats` makes one change, or passes."""

    seats: tuple[int, ...]
    made: tuple[int, ...] = ()
    """The seat that made each change so far."""

    def resolve(self, ctx: Ctx) -> Successors:
        accursed, rest = ctx.state.party[self.seats[0]], self.seats[1:]
        if accursed.status == "alive" and self.made.count(accursed.seat) < MAX_CHANGES:
            changes = _changes(ctx, accursed)
            choice = decide_once(
                ctx, accursed.seat, "prepare", changes, moment="prepare", last=[PASS]
            )
            if choice is not PASS:
                return (self.after(ctx, choice),)
        return (Prepare(rest, self.made),) if rest else None

    def after(self, ctx: Ctx, choice: Action | None) -> "Prepare":
        """Make the change, unless a free move took its place. Return what is left of the window."""
        seats, dungeon = self.seats, ctx.state.dungeon
        partner = None if choice is None else _change(ctx, ctx.state.party[seats[0]], choice)
        if partner is not None and partner not in seats:
            seats += (partner,)  # so that they can Equip what they were given
        waiting = dungeon.preparing
        if waiting is not None and (waiting in seats or waiting != _asked_next(ctx)):
            seats, dungeon.preparing = tuple(dict.fromkeys((*seats, waiting))), None
        return Prepare(seats, (*self.made, seats[0]))


def last_changes(ctx: Ctx, seat: int) -> list[Action]:
    """The changes that ride along with the question that `seat` is about to be asked."""
    dungeon = ctx.state.dungeon
    if dungeon.preparing != seat:
        return []
    return _changes(ctx, ctx.state.party[seat])


def resume_trading(ctx: Ctx, seat: int, choice: Action) -> tuple[Effect, ...]:
    """After one of the `last_changes`, the seat may make more. Then Source is Channelled anew."""
    return Prepare((seat,)).after(ctx, choice), ChannelAgain()


@frozen
class ChannelAgain(Effect):
    def resolve(self, ctx: Ctx) -> None:
        channel(ctx, again=True)


def _changes(at: Position, accursed: Accursed) -> list[Action]:
    """In combat only what is held in the hands can be changed. An Heirloom never comes off."""
    cards, in_combat = at.content.items, at.state.in_combat
    options: list[Action] = []
    for item in accursed.inventory:
        if (cards[item].slot == "hand" or not in_combat) and can_equip(at, accursed, item):
            options.append(Equip(item))
    for item in accursed.equipped:
        if cards[item].slot == "hand" or not (in_combat or cards[item].slot == "heirloom"):
            options.append(Unequip(item))
    if any(partners(at, accursed)):
        options.append(Trade())
    return list(dict.fromkeys(options))


def _change(ctx: Ctx, accursed: Accursed, choice: Action) -> int | None:
    """Returns the partner's seat if it is a trade that goes through."""
    if isinstance(choice, Equip):
        equip(ctx, accursed, choice.item)
        apply_new_values(ctx, accursed)
        if ctx.state.place == "quest" and "light" in ctx.content.items[choice.item].keywords:
            aim_light(ctx, accursed)
    elif isinstance(choice, Unequip):
        unequip(accursed, choice.item)
        apply_new_values(ctx, accursed)
    else:
        return trade(ctx, accursed)
    return None
