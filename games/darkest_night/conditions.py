"""The conditions and costs that cards are written with."""

from attrs import frozen

from tabletop_engine.core import Binding, Condition, Cost, describe

from . import actions
from .cards import MONASTERY, NECROMANCER, Purpose, Track
from .items import discard
from .powers import active_of_family, exhaust, ready_powers
from .state import At, Combat, Ctx, Hero, Roll, Turn
from .tracks import can_spend, spend


def actor(at: At, on: Binding) -> Hero:
    return at.state.heroes[on.actor]


@frozen
class OutsideMonastery(Condition):
    outside: bool = True

    @property
    def text(self) -> str:
        return f"{'outside' if self.outside else 'in'} the Monastery"

    def holds(self, at: At, on: Binding) -> bool:
        return (actor(at, on).location != MONASTERY) == self.outside


@frozen
class WithNecromancer(Condition):
    present: bool = True

    @property
    def text(self) -> str:
        return f"the Necromancer is {'here' if self.present else 'elsewhere'}"

    def holds(self, at: At, on: Binding) -> bool:
        return (actor(at, on).location == at.state.necromancer) == self.present


@frozen
class DarknessAtLeast(Condition):
    says = "Darkness is {darkness} or more"
    darkness: int

    def holds(self, at: At, on: Binding) -> bool:
        return at.state.darkness >= self.darkness


@frozen
class OwnTurn(Condition):
    says = "it is your turn"

    def holds(self, at: At, on: Binding) -> bool:
        turn = at.state.find(Turn)
        return turn is not None and turn.seat == on.actor


@frozen
class NoneActive(Condition):
    says = "no {family} is active"
    family: str

    def holds(self, at: At, on: Binding) -> bool:
        return not active_of_family(at, actor(at, on), self.family)


@frozen
class FateAtLeast(Condition):
    says = "its fate is {fate} or more"
    fate: int

    def holds(self, at: At, on: Binding) -> bool:
        return any(at.content.events[card].fate >= self.fate for card in at.state.drawn_events)


@frozen
class Rolling(Condition):
    says = "rolling to {to}"
    to: Purpose

    def holds(self, at: At, on: Binding) -> bool:
        roll = at.state.find(Roll)
        return roll is not None and roll.purpose == self.to


@frozen
class Attacking(Condition):
    says = "you are the attacker"

    def holds(self, at: At, on: Binding) -> bool:
        combat = at.state.find(Combat)
        return combat is not None and combat.attacker


@frozen
class AgainstNecromancer(Condition):
    says = "against the Necromancer"

    def holds(self, at: At, on: Binding) -> bool:
        combat = at.state.find(Combat)
        return combat is not None and combat.monster == NECROMANCER


@frozen
class AnotherTactic(Condition):
    says = "it is another tactic"

    def holds(self, at: At, on: Binding) -> bool:
        combat = at.state.find(Combat)
        return combat is not None and combat.tactic != on.source


@frozen
class Successes(Condition):
    least: int = 0
    most: int | None = None

    @property
    def text(self) -> str:
        if self.most == self.least:
            return f"{self.least} successes"
        return f"{self.least}{'+' if self.most is None else f' to {self.most}'} successes"

    def holds(self, at: At, on: Binding) -> bool:
        combat = at.state.find(Combat)
        count = combat.successes if combat else 0
        return count >= self.least and (self.most is None or count <= self.most)


@frozen
class RolledAOne(Condition):
    tag = "rolled_a_one"
    says = "any die shows 1"

    def holds(self, at: At, on: Binding) -> bool:
        combat = at.state.find(Combat)
        return combat is not None and 1 in combat.dice


@frozen
class Spend(Cost):
    track: Track
    amount: int = 1

    @property
    def text(self) -> str:
        return f"spend {self.amount} {describe(self.track).title()}"

    def payable(self, at: At, on: Binding) -> bool:
        return can_spend(at, actor(at, on), self.track, self.amount)

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        return spend(ctx, actor(ctx, on), self.track, self.amount)


@frozen
class Exhaust(Cost):
    says = "exhaust this"

    def payable(self, at: At, on: Binding) -> bool:
        return on.source in at.content.power_cards and on.source not in at.state.exhausted

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        exhaust(ctx, on.source)
        return True


@frozen
class ExhaustAny(Cost):
    says = "exhaust one of your powers"

    def payable(self, at: At, on: Binding) -> bool:
        return bool(ready_powers(at, actor(at, on)))

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        options = [*map(actions.Exhaust, ready_powers(ctx, actor(ctx, on)))]
        exhaust(ctx, ctx.ask(on.actor, "exhaust", options).power)
        return True


@frozen
class Discard(Cost):
    says = "discard this"

    def payable(self, at: At, on: Binding) -> bool:
        return on.source in at.state.stock and on.source in actor(at, on).items

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        discard(ctx, actor(ctx, on), on.source)
        return True
