"""Outcomes that change a Test or a battle."""

from attrs import frozen

from tabletop_engine.core import D6, Binding, Count, counted, reroll, with_at

from ...aliases import Ctx, Outcome, Position
from ...cards import Clause, Part
from ...cards.wording import term
from ...queries.table import actor, count_on_map, success_face
from ...state import Engagement, Hero, Roll
from ..base import OnHero


def _own_test(at: Position, hero: Hero) -> Roll | None:
    """The hero's Test, until its result is settled."""
    roll = at.state.find(Roll)
    return roll if roll and roll.seat == hero.seat and not roll.settled else None


def _may_change_a_die(at: Position, hero: Hero) -> bool:
    """That step of a Test comes before Fate."""
    roll = _own_test(at, hero)
    return roll is not None and not roll.fated and bool(_misses(at))


def _misses(at: Position) -> list[int]:
    """The positions of the dice that are no success, lowest die first."""
    dice, least = at.state.current(Roll).dice, success_face(at)
    return sorted([index for index, face in enumerate(dice) if face < least], key=dice.__getitem__)


def _in_battle(at: Position) -> bool:
    engagement = at.state.find(Engagement)
    return engagement is not None and engagement.in_battle


@frozen
class Reroll(OnHero):
    touches = Part.MOMENT
    dice: Count = 1

    @property
    def text(self) -> str:
        return f"re-roll up to {counted(self.dice, 'die', 'dice')} that failed"

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return _may_change_a_die(at, hero)

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        roll = ctx.state.current(Roll)
        roll.dice = reroll(ctx, roll.dice, _misses(ctx)[: self.dice], D6)


@frozen
class RaiseDie(OnHero):
    says = "raise a die by up to {by} if that makes it a success"
    touches = Part.MOMENT
    by: Count = 1

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        if not _may_change_a_die(at, hero):
            return False
        return at.state.current(Roll).dice[_misses(at)[-1]] + self.by >= success_face(at)

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        roll, index = ctx.state.current(Roll), _misses(ctx)[-1]
        roll.dice = with_at(roll.dice, index, success_face(ctx))


@frozen
class AddSuccess(OnHero):
    touches = Part.MOMENT
    amount: Count = 1

    @property
    def text(self) -> str:
        return f"add {counted(self.amount, 'success', 'successes')}"

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return _own_test(at, hero) is not None

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        ctx.state.current(Roll).added += self.amount


@frozen
class WoundFoe(OnHero):
    """The damage counts at the next Foe Defeated Check."""

    says = "make the foe lose {amount} HP"
    touches = Part.MOMENT
    amount: Count = 1

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return _in_battle(at)

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        ctx.state.current(Engagement).damage += self.amount


@frozen
class Bolster(Outcome, Clause):
    touches = Part.MOMENT
    per: str
    amount: Count = 1

    @property
    def text(self) -> str:
        each = f"each {term(self.per)} on the map"
        return f"give this foe {self.amount} more maximum and current HP for {each}"

    @property
    def keyword(self) -> str:
        return self.per

    def possible(self, at: Position, on: Binding) -> bool:
        return _in_battle(at) and bool(count_on_map(at, actor(at, on), self.per))

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if self.possible(ctx, on):
            count = count_on_map(ctx, actor(ctx, on), self.per)
            ctx.state.current(Engagement).health += self.amount * count


@frozen
class SeizeSurprise(OnHero):
    says = "gain Surprise in place of the foe, where the rules allow Surprise"
    touches = Part.MOMENT

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        engagement = at.state.find(Engagement)
        if engagement is None or engagement.teamed or engagement.provoked:
            return False
        return engagement.surprise != "hero"

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        ctx.state.current(Engagement).surprise = "hero"
