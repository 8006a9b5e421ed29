"""Outcomes that change a battle, a check, or Harm that is about to be suffered."""

from attrs import frozen

from tabletop_engine.core import PASS, Binding, Positive, Signed, counted, listed, without

from ...actions import Reroll
from ...aliases import Ctx, Position
from ...cards import BATTLE_MOMENTS, CHECK_MOMENTS, Face, MoreDice, named, symbols_in_words
from ...queries.dice import side_of
from ...queries.seats import actor
from ...rules.darkness.doom_track import roll, turn_dice
from ...state import Battle, Side, Wound
from .base import CardOutcome


def _own(at: Position, on: Binding) -> Side | None:
    return side_of(at, actor(at, on))


def _foe(at: Position, on: Binding) -> Side | None:
    fight = at.state.find(Battle)
    return fight.foe(actor(at, on).name) if fight else None


@frozen
class AddSymbols(CardOutcome):
    works_at = (*BATTLE_MOMENTS, "magic_defence", "echo")
    symbols: tuple[Face, ...]

    @property
    def text(self) -> str:
        return f"gain {symbols_in_words(self.symbols)}"

    def counts_at(self, moment: str) -> bool:
        """A Moon that was not rolled does nothing, and only Shields stop a Spell."""
        if moment == "magic_defence":
            return "shield" in self.symbols
        return any(symbol != "moon" for symbol in self.symbols)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if side := _own(ctx, on):
            side.symbols += self.symbols


@frozen
class AddDice(CardOutcome):
    """After the roll they are rolled at once, and their Moons count. Fewer must come before."""

    works_at = (*BATTLE_MOMENTS, *CHECK_MOMENTS, "echo")
    count: MoreDice

    @property
    def text(self) -> str:
        dice = counted(abs(self.count), "die", "dice")
        return f"roll {dice} {'more' if self.count > 0 else 'fewer'}"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if side := _own(ctx, on):
            if side.rolled:
                roll(ctx, actor(ctx, on), side, max(0, self.count))
            else:
                side.extra_dice += self.count


@frozen
class RerollDice(CardOutcome):
    says = "roll up to {count} of your dice again"
    works_at = ("after_roll", *CHECK_MOMENTS)
    count: Positive

    def apply(self, ctx: Ctx, on: Binding) -> None:
        side = _own(ctx, on)
        if side is None:
            return
        picked = 0
        while picked < self.count:
            options = (*map(Reroll, dict.fromkeys(side.dice)), PASS)
            choice = ctx.ask(on.actor, "reroll", options, self.count - picked)
            if not isinstance(choice, Reroll):
                break
            side.dice, picked = without(side.dice, choice.face), picked + 1
        roll(ctx, actor(ctx, on), side, picked)


@frozen
class TurnDice(CardOutcome):
    works_at = ("after_roll", *CHECK_MOMENTS)
    faces: tuple[Face, ...]
    count: Positive = 1

    @property
    def text(self) -> str:
        return f"turn up to {self.count} of your dice to {listed(map(named, self.faces), 'or')}"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if side := _own(ctx, on):
            turn_dice(ctx, actor(ctx, on), side, self.faces, self.count)


@frozen
class ChangeFoe(CardOutcome):
    """`attacks` are dice for a foe who has yet to roll. A Harm supply stays at 1 or more."""

    works_at = (*BATTLE_MOMENTS, "echo")
    attacks: Signed = 0
    harm_supply: Signed = 0

    @property
    def text(self) -> str:
        attacks = counted(f"{self.attacks:+}", "attack or battle die", "attacks or battle dice")
        supply = f"{self.harm_supply:+} Harm supply on its Creature Attack card"
        changes = listed([attacks * bool(self.attacks), supply * bool(self.harm_supply)])
        return f"give the foe {changes or 'nothing'}"

    def possible(self, at: Position, on: Binding) -> bool:
        foe = _foe(at, on)
        return foe is not None and (not foe.rolls or bool(self.attacks and not foe.rolled))

    def apply(self, ctx: Ctx, on: Binding) -> None:
        foe = _foe(ctx, on)
        if foe and foe.rolls:
            foe.extra_dice += self.attacks
        elif foe:
            foe.attacks = max(0, foe.attacks + self.attacks)
            foe.harm_supply = max(1, foe.harm_supply + self.harm_supply)


@frozen
class Prevent(CardOutcome):
    says = "suffer {amount} less Harm"
    works_at = ("harm",)
    amount: Positive

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if wound := ctx.state.find(Wound):
            wound.harm = max(0, wound.harm - self.amount)
