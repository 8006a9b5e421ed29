"""Outcomes of Journeys and Settlements."""

from typing import Annotated

from attrs import evolve, frozen

from tabletop_engine.core import Binding, Ref, Signed, Successors, without, without_any

from ...aliases import Ctx, Outcome, Position
from ...cards import Stake, Touching
from ...queries.prices import level_cost
from ...queries.table import owns, settlement_of
from ...rules.accursed.creation import learn_spell, level_up
from ...rules.accursed.items import discard
from ...rules.campaign.days import meet_need
from ...rules.campaign.journeys import change_days
from ...rules.campaign.settlements import change_reputation, change_settlement
from ...rules.campaign.shopping import Shopping
from ...rules.harm import apply_new_values
from ...state import Accursed
from .base import InSettlement, OnAccursed


@frozen
class Days(Outcome):
    says = "the Journey's length changes by {add} days"
    add: Signed

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if ctx.state.place == "journey":
            change_days(ctx, self.add)


@frozen
class EndDay(Outcome):
    says = "the day is over"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if "journey_card" in ctx.state.phases:
            ctx.abort("journey_card")


@frozen
class Dread(Outcome):
    """Waits for the day's Dread Roll: more or fewer `rolls`, or more `steps` on a double."""

    rolls: Signed = 0
    steps: Signed = 0

    def apply(self, ctx: Ctx, on: Binding) -> None:
        ctx.state.campaign.dread_rolls += self.rolls
        ctx.state.campaign.dread_steps += self.steps


@frozen
class Reputation(InSettlement):
    says = "Reputation changes by {amount}"
    amount: Signed

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        change_reputation(ctx, accursed.seat, self.amount)


@frozen
class Expel(InSettlement, Touching):
    says = "Leave the Settlement"

    def touches(self) -> tuple[Stake, ...]:
        return ("money",)

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        campaign = ctx.state.campaign
        campaign.inside = without_any(campaign.inside, accursed.seat)


@frozen
class Shop(InSettlement):
    """Buy `goods`. A `market` has its usual goods and Common Items too, and buys items."""

    goods: tuple[Annotated[str, Ref("items", "consumables")], ...] = ()
    market: bool = False

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> Successors:
        usual = ctx.content.box.market if self.market else ()
        return (Shopping(accursed.seat, self.goods + usual, self.market),)


@frozen
class Sleep(OnAccursed):
    says = "Rest: Fatigue ends"

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        accursed.fatigued = False
        meet_need(ctx, accursed, "rest")


@frozen
class LevelUp(OnAccursed, Touching):
    says = "pay Souls to gain a Level"

    def touches(self) -> tuple[Stake, ...]:
        return ("money",)

    def matters(self, at: Position, accursed: Accursed, on: Binding) -> bool:
        top = at.content.measures.top_level
        return accursed.level < top and accursed.souls >= level_cost(at, accursed)

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        level_up(ctx, accursed)


@frozen
class LearnSpell(OnAccursed):
    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        learn_spell(ctx, accursed)


@frozen
class LearnMiracle(OnAccursed):
    says = "the Exorcist learns a random Miracle"

    def matters(self, at: Position, accursed: Accursed, on: Binding) -> bool:
        more = len(accursed.miracles) < len(at.content.miracles)
        return more and at.content.accursed[accursed.sheet].faithful

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        unknown = [each for each in ctx.content.miracles if each not in accursed.miracles]
        accursed.miracles += (ctx.pick(unknown),)


@frozen
class Acquire(OnAccursed):
    """A possession such as a "horse" or an "orphan", or a "home" in this Settlement."""

    says = "gain a {what}"
    what: str

    def matters(self, at: Position, accursed: Accursed, on: Binding) -> bool:
        here = self.what != "home" or at.state.place == "settlement"
        return here and not owns(at, accursed, self.what)

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        if self.what == "home":
            here = settlement_of(ctx)
            change_settlement(ctx, evolve(here, homes=(*here.homes, accursed.seat)))
        else:
            accursed.possessions += (self.what,)


@frozen
class Forfeit(OnAccursed):
    """A possession, an item or a Consumable."""

    says = "lose your {what}"
    what: str

    def matters(self, at: Position, accursed: Accursed, on: Binding) -> bool:
        return owns(at, accursed, self.what)

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        if self.what in accursed.possessions:
            accursed.possessions = without(accursed.possessions, self.what)
        else:
            discard(ctx, accursed, self.what)
            apply_new_values(ctx, accursed)
