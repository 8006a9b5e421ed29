"""Outcomes that act on blights, Darkness and the Necromancer."""

from typing import Annotated

from attrs import frozen

from tabletop_engine.core import PASS, Action, Binding, Magnitude, Range, Signed, find_all

from ...actions import Shift
from ...aliases import Ctx, Position
from ...cards import MONASTERY
from ...events import NecromancerMoved
from ...queries.table import actor, counter, detected, has_room_for_a_blight
from ...rules import blights
from ...rules.outcomes import COUNTERS, CardOutcome
from ...rules.powers import notice_clear_locations
from ...rules.rolls import roll_dice
from ...state import Combat, Mark, NecromancerTurn, Roll, Turn


@frozen
class ChangeDarkness(CardOutcome):
    secrecy = "untouched"
    by: Signed

    @property
    def text(self) -> str:
        return f"{'lower' if self.by < 0 else 'raise'} the Darkness by {abs(self.by)}"

    def possible(self, at: Position, on: Binding) -> bool:
        return self.by > 0 or at.state.darkness > 0

    def apply(self, ctx: Ctx, on: Binding) -> None:
        blights.change_darkness(ctx, self.by)


@frozen
class CreateBlight(CardOutcome):
    says = "create a blight here"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        blights.create_blight(ctx, actor(ctx, on).location)


@frozen
class ReplaceBlights(CardOutcome):
    says = "return the blights here to the Stock, and create as many"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        location = actor(ctx, on).location
        blights.before_blights_leave(ctx, location)
        old = ctx.state.blights[location]
        for blight in old:
            blights.remove_blight(ctx, location, blight)
        for _ in old:
            blights.create_blight(ctx, location)


@frozen
class DestroyAnyBlight(CardOutcome):
    says = "destroy any one blight on the board"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        blights.destroy_one(ctx, actor(ctx, on), list(ctx.state.blights), ctx.state.active)


@frozen
class DestroyNewBlight(CardOutcome):
    says = "roll a die, and on {on_roll} or more destroy the new blight"
    secrecy = "untouched"
    needs_moment = ("blight_created",)
    on_roll: Magnitude

    def apply(self, ctx: Ctx, on: Binding) -> None:
        location, blight = counter(ctx, on)
        roll = Roll(on.actor, "power", self.on_roll, 1)
        if roll_dice(ctx, actor(ctx, on), roll).successes(self.on_roll):
            blights.destroy_blight(ctx, None, location, blight)


@frozen
class ShiftBlights(CardOutcome):
    says = "move any blights from here to the target, as far as there is room"
    needs_target = ("neighbour_with_room",)

    def possible(self, at: Position, on: Binding) -> bool:
        return bool(at.state.blights[actor(at, on).location])

    def apply(self, ctx: Ctx, on: Binding) -> None:
        on_board, here = ctx.state.blights, actor(ctx, on).location
        stop: tuple[Action, ...] = ()
        while on_board[here] and has_room_for_a_blight(ctx, on.target):
            options = (*map(Shift, dict.fromkeys(on_board[here])), *stop)
            choice = ctx.ask(on.actor, "shift", options, on.target)
            if not isinstance(choice, Shift):
                break
            blights.move_blight(ctx, here, choice.blight, on.target)
            stop = (PASS,)
        notice_clear_locations(ctx)


@frozen
class WeakenBlight(CardOutcome):
    says = "lower the target's might by {amount} until your next turn"
    touches = ("might", "companions", "next_turn")
    needs_target = COUNTERS
    amount: Annotated[int, Range(1, 100)] = 1

    def apply(self, ctx: Ctx, on: Binding) -> None:
        ctx.state.marks += (Mark("weakened", on.actor, *counter(ctx, on)),) * self.amount


@frozen
class IgnoreBlight(CardOutcome):
    says = "ignore the target's effect this turn"
    touches = ("blights",)
    needs_target = COUNTERS

    def possible(self, at: Position, on: Binding) -> bool:
        """Between two turns there is none to ignore it for, unless it is for the one to come."""
        if at.state.find(Turn) or at.state.find(NecromancerTurn):
            return True
        early = at.content.offers["before_turn"]
        found = [
            index.by_card.get(on.source, ()) for index in (early.own, early.shared, early.active)
        ]
        return any(each is self for each in find_all(IgnoreBlight, found))

    def apply(self, ctx: Ctx, on: Binding) -> None:
        ctx.state.marks += (Mark("ignored", on.actor, *counter(ctx, on)),)


@frozen
class SkipDefense(CardOutcome):
    needs_moment = ("attack_failed", "any_time")
    says = "ignore the blight's defense"

    def possible(self, at: Position, on: Binding) -> bool:
        combat = at.state.find(Combat)
        return combat is not None and not combat.defense_skipped

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if self.possible(ctx, on):
            ctx.state.current(Combat).defense_skipped = True


@frozen
class BlindNecromancer(CardOutcome):
    needs_moment = ("necromancer_roll", "any_time")
    says = "keep the Necromancer from detecting any hero"

    def possible(self, at: Position, on: Binding) -> bool:
        turn = at.state.find(NecromancerTurn)
        return turn is not None and not turn.blind and bool(detected(at, turn.roll))

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if self.possible(ctx, on):
            ctx.state.current(NecromancerTurn).blind = True


@frozen
class SummonNecromancer(CardOutcome):
    says = "move the Necromancer to your location"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if (location := actor(ctx, on).location) != MONASTERY:
            with ctx.event(NecromancerMoved, location, 0, ()):
                ctx.state.necromancer = location
