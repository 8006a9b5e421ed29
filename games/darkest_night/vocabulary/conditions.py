"""The conditions that cards are written with."""

from attrs import frozen

from tabletop_engine.core import Binding, Condition, Magnitude, counted

from ..aliases import Position
from ..cards import MONASTERY, NECROMANCER, Purpose
from ..cards.words import name_of
from ..queries.table import actor
from ..rules.out_of_turn import is_own_turn
from ..rules.powers import active_of_family
from ..state import Combat, Roll


@frozen
class OutsideMonastery(Condition):
    touches = ()  # the hero is asked before each move
    outside: bool = True

    @property
    def text(self) -> str:
        return f"you are {'outside' if self.outside else 'in'} the Monastery"

    def holds(self, at: Position, on: Binding) -> bool:
        return (actor(at, on).location != MONASTERY) == self.outside


@frozen
class WithNecromancer(Condition):
    present: bool = True

    @property
    def text(self) -> str:
        return f"the Necromancer is {'here' if self.present else 'elsewhere'}"

    def holds(self, at: Position, on: Binding) -> bool:
        return (actor(at, on).location == at.state.necromancer) == self.present


@frozen
class DarknessAtLeast(Condition):
    says = "Darkness is {darkness} or more"
    darkness: Magnitude

    def holds(self, at: Position, on: Binding) -> bool:
        return at.state.darkness >= self.darkness


@frozen
class OwnTurn(Condition):
    says = "it is your turn"
    touches = ("turn",)

    def holds(self, at: Position, on: Binding) -> bool:
        return is_own_turn(at, on.actor)


@frozen
class NoneActive(Condition):
    family: str

    @property
    def text(self) -> str:
        return f"you have no {name_of(self.family)} active"

    def holds(self, at: Position, on: Binding) -> bool:
        return not active_of_family(at, actor(at, on), self.family)


@frozen
class FateAtLeast(Condition):
    says = "the event's fate is {fate} or more"
    fate: Magnitude

    def holds(self, at: Position, on: Binding) -> bool:
        return any(at.content.events[card].fate >= self.fate for card in at.state.drawn_events)


@frozen
class Rolling(Condition):
    to: Purpose

    @property
    def text(self) -> str:
        others = {"event": "for an event", "prediction": "to be saved", "power": "for a power"}
        return f"the roll is {others.get(self.to, f'to {self.to}')}"

    def holds(self, at: Position, on: Binding) -> bool:
        roll = at.state.find(Roll)
        return roll is not None and roll.purpose == self.to


@frozen
class Attacking(Condition):
    says = "you are the attacker"

    def holds(self, at: Position, on: Binding) -> bool:
        combat = at.state.find(Combat)
        return combat is not None and combat.attacker


@frozen
class AgainstNecromancer(Condition):
    says = "the combat is with the Necromancer"

    def holds(self, at: Position, on: Binding) -> bool:
        combat = at.state.find(Combat)
        return combat is not None and combat.monster == NECROMANCER


@frozen
class AnotherTactic(Condition):
    says = "it is another tactic"

    def holds(self, at: Position, on: Binding) -> bool:
        combat = at.state.find(Combat)
        return combat is not None and combat.tactic != on.source


def _last_dice(at: Position) -> Roll | Combat:
    """The roll in progress once its dice have fallen. Otherwise the combat in progress."""
    scopes = [scope for scope in at.state.scopes if isinstance(scope, (Roll, Combat))]
    found = [scope for scope in scopes if scope.dice or isinstance(scope, Combat)]
    return found[-1] if found else Combat(0)


@frozen
class Successes(Condition):
    least: Magnitude = 0
    most: Magnitude | None = None

    @property
    def text(self) -> str:
        last = counted(self.least if self.most is None else self.most, "success", "successes")
        if self.most is None:
            return f"you roll at least {last}"
        if self.most == self.least:
            return f"you roll {last if self.most else 'no successes'}"
        return f"you roll {f'{self.least} to' if self.least else 'at most'} {last}"

    def holds(self, at: Position, on: Binding) -> bool:
        last = _last_dice(at)
        count = last.successes(last.target) if isinstance(last, Roll) else last.successes
        return count >= self.least and (self.most is None or count <= self.most)


@frozen
class RolledAOne(Condition):
    tag = "rolled_a_one"
    says = "any die shows 1"

    def holds(self, at: Position, on: Binding) -> bool:
        return 1 in _last_dice(at).dice
