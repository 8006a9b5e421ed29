"""Outcomes that make, read or change a die roll."""

from itertools import zip_longest
from operator import attrgetter
from typing import Annotated, Final, Literal

from attrs import frozen

from tabletop_engine.core import (
    MAX_DICE,
    Binding,
    Magnitude,
    Range,
    Signed,
    apply_outcomes,
    one_for_each,
)

from ...actions import KeepDie
from ...aliases import Ctx, Position
from ...cards import DiceCount, ExtraDice, Outcomes
from ...cards.words import dice, in_order
from ...queries.table import actor
from ...rules.outcomes import CardOutcome
from ...rules.rolls import roll_dice
from ...rules.timing import open_windows
from ...state import Roll

_READINGS: Final = {
    "roll": "roll a die and take the highest",
    "secrecy": "check your Secrecy",
    "darkness": "check the Darkness",
    "blights": "count the blights in your location",
}


@frozen
class Row:
    least: Magnitude
    do: Outcomes = ()


@frozen
class LookUp(CardOutcome):
    """Read a value once, and resolve the row with the highest `least` that it reaches."""

    by: Literal["roll", "secrecy", "darkness", "blights"]
    rows: tuple[Row, ...]

    @property
    def reads_secrecy(self) -> bool:
        return self.by == "secrecy"

    @property
    def text(self) -> str:
        rows, cases = sorted(self.rows, key=attrgetter("least")), []
        for row, above in zip_longest(rows, rows[1:]):
            end = " or more" if above is None else f" to {above.least - 1}"
            span = f"{row.least}{'' if above and above.least == row.least + 1 else end}"
            cases.append(f"{'on' if self.by == 'roll' else 'at'} {span}, {in_order(row.do)}")
        return f"{_READINGS[self.by]}: {'; '.join(cases) or 'nothing happens'}"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        state, hero = ctx.state, actor(ctx, on)
        open_windows(ctx, hero, "look_up", facts=self)
        match self.by:
            case "roll":
                value = max(roll_dice(ctx, hero, Roll(hero.seat, "event", 0, 1)).values)
            case "secrecy":
                value = hero.secrecy
            case "darkness":
                value = state.darkness
            case _:
                value = len(state.blights[hero.location])
        if reached := [row for row in self.rows if row.least <= value]:
            apply_outcomes(ctx, max(reached, key=attrgetter("least")).do, on)


@frozen
class AddDice(CardOutcome):
    """Before a roll or after it. Nothing can be added to saved dice (rulebook 15.5)."""

    needs_moment = ("before_roll", "after_roll")
    count: ExtraDice = 1
    for_each_one: Outcomes = ()

    @property
    def text(self) -> str:
        risk = f", and for each that shows 1, {in_order(self.for_each_one)}"
        return f"add {dice(self.count)} to the roll{risk if self.for_each_one else ''}"

    def possible(self, at: Position, on: Binding) -> bool:
        return not at.state.current(Roll).predicted

    def apply(self, ctx: Ctx, on: Binding) -> None:
        roll = ctx.state.current(Roll)
        if roll.predicted:
            return
        if not roll.dice:
            roll.count += self.count
            return
        added = ctx.roll(min(self.count, MAX_DICE - len(roll.dice)))
        roll.dice += added
        for _ in range(added.count(1)):
            apply_outcomes(ctx, self.for_each_one, on)


@frozen
class AddToHighestDie(CardOutcome):
    says = "add {amount} to the highest die"
    needs_moment = ("before_roll", "after_roll")
    amount: Signed = 1

    def apply(self, ctx: Ctx, on: Binding) -> None:
        ctx.state.current(Roll).highest_die += self.amount


@frozen
class Reroll(CardOutcome):
    says = "roll all the dice again"
    needs_moment = ("after_roll",)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        roll = ctx.state.current(Roll)
        roll.dice = ctx.roll(len(roll.dice))


@frozen
class TurnToSuccess(CardOutcome):
    says = "turn a failed roll into one success"
    needs_moment = ("after_roll",)

    def possible(self, at: Position, on: Binding) -> bool:
        roll = at.state.current(Roll)
        return not roll.successes(roll.target)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        ctx.state.current(Roll).rescued = True


@frozen
class SaveDice(CardOutcome):
    count: DiceCount

    @property
    def text(self) -> str:
        return f"roll {dice(self.count)} and save the results"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        hero = actor(ctx, on)
        rolled = roll_dice(ctx, hero, Roll(hero.seat, "prediction", 0, self.count)).dice
        hero.saved_dice += rolled


@frozen
class UseSavedDice(CardOutcome):
    says = "use all the saved dice in place of rolling"
    needs_moment = ("before_roll",)

    def possible(self, at: Position, on: Binding) -> bool:
        return bool(actor(at, on).saved_dice)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        hero, roll = actor(ctx, on), ctx.state.current(Roll)
        roll.dice, roll.predicted, hero.saved_dice = hero.saved_dice, True, ()


@frozen
class ForetellMovement(CardOutcome):
    says = "roll {dice} dice and fix one as the Necromancer's next movement roll"
    dice: Annotated[int, Range(1, MAX_DICE)]

    def apply(self, ctx: Ctx, on: Binding) -> None:
        hero = actor(ctx, on)
        rolled = roll_dice(ctx, hero, Roll(hero.seat, "power", 0, self.dice)).dice
        hero.foretold = ctx.ask(on.actor, "keep_die", one_for_each(KeepDie, rolled)).face
