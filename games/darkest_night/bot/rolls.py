"""What it is worth to change the roll in progress."""

from typing import Final

from tabletop_engine.core import Outcome

from ..aliases import Position
from ..queries.reach import total
from ..queries.table import dice_for, might
from ..state import Combat, Hero, Roll
from ..tools.odds import chance_to_reach
from ..vocabulary.effects import on_dice

ON_A_ROLL: Final = (
    on_dice.AddDice, on_dice.AddToHighestDie, on_dice.Reroll, on_dice.TurnToSuccess,
    on_dice.UseSavedDice,
)  # fmt: skip
_UPPER_HALF: Final = 4
"""What passes for success in a roll that has no target."""


class RollInHand:
    """`stake` is what success gains over failure, and `kept_for` what the saved dice are worth."""

    def __init__(
        self, at: Position, hero: Hero, roll: Roll, target: int, stake: float, kept_for: float
    ) -> None:
        self.at, self.hero, self.roll, self.stake, self.kept_for = at, hero, roll, stake, kept_for
        self.target, self.highest = (target or _UPPER_HALF) - roll.each_die, roll.highest_die
        combat = at.state.find(Combat)
        self.blights = combat.blights if combat and roll.purpose == "fight" else ()
        if self.blights:  # one may have been weakened since
            self.target = min(might(at, hero.location, each) for each in self.blights)
        self.dice = len(roll.dice) or dice_for(at, hero, roll.purpose, roll.count)
        if roll.purpose == "fight" and not roll.dice:
            self.highest += total(at, hero, "highest_fight_die")

    def _chance(self, faces: tuple[int, ...], dice: int = 0, bonus: int = 0) -> float:
        """With these `faces` already rolled, and so many `dice` to come."""
        highest, first = self.highest + bonus, self.roll.first_die
        if faces and max(faces[0] + first, *faces) + highest >= self.target:
            return 1.0
        return chance_to_reach(dice, self.target, highest, first * (not faces)) if dice > 0 else 0.0

    def change_by(self, outcome: Outcome) -> float:
        roll = self.roll
        if roll.rescued:
            return 0.0
        faces, to_come = roll.dice, 0 if roll.dice else self.dice
        now, then, price = self._chance(faces, to_come), 1.0, 0.0
        match outcome:
            case on_dice.AddDice(count):
                dice = max(to_come + count, not faces)
                then = now if roll.predicted else self._chance(faces, dice)
            case on_dice.AddToHighestDie(amount):
                then = self._chance(faces, to_come, amount)
            case on_dice.Reroll():
                then = self._chance((), self.dice)
            case on_dice.UseSavedDice():
                then, price = self._chance(self.hero.saved_dice), self.kept_for
        return (then - now) * self.stake - price

    def weakening(self, blight: str, amount: int) -> float:
        """It can wait until the dice have fallen."""
        if blight not in self.blights or not self.roll.dice:
            return 0.0
        return self.change_by(on_dice.AddToHighestDie(amount))
