"""Outcomes of Journeys and Settlements."""

from typing import Annotated

from attrs import evolve, frozen

from tabletop_engine.core import (
    Binding,
    Ref,
    Signed,
    Successors,
    a_or_an,
    counted,
    listed,
    without,
    without_any,
)

from ...aliases import Ctx, Outcome, Position
from ...cards import Stake, Touching
from ...cards.words import named, provided, third_person
from ...events import Altered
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
    add: Signed

    @property
    def text(self) -> str:
        days = counted(abs(self.add), "day")
        return f"take {days} off the Journey" if self.add < 0 else f"add {days} to the Journey"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if ctx.state.place == "journey":
            change_days(ctx, self.add)
            way = "shorter" if self.add < 0 else "longer"
            ctx.emit(Altered, "", f"the Journey is {counted(abs(self.add), 'day')} {way}")


@frozen
class EndDay(Outcome):
    says = "end the day"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if "journey_card" in ctx.state.phases:
            ctx.emit(Altered, "", "the day ends")
            ctx.abort("journey_card")


@frozen
class Dread(Outcome):
    """Waits for the day's Dread Roll: more or fewer `rolls`, or more `steps` on a double."""

    rolls: Signed = 0
    steps: Signed = 0

    @property
    def text(self) -> str:
        rolls = f"make {abs(self.rolls)} {'fewer' if self.rolls < 0 else 'more'} Dread Roll"
        rolls += "s" * (abs(self.rolls) > 1) + " today"
        spaces = f"move the Marker {counted(f'{self.steps:+}', 'space')} on today's Dread doubles"
        return listed([provided(self.rolls, rolls), provided(self.steps, spaces)]) or "do nothing"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        ctx.state.campaign.dread_rolls += self.rolls
        ctx.state.campaign.dread_steps += self.steps
        ctx.emit(Altered, "", f"the party will {self.text}")


@frozen
class Reputation(InSettlement):
    amount: Signed

    @property
    def text(self) -> str:
        return f"{'lose' if self.amount < 0 else 'gain'} {abs(self.amount)} Reputation"

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        change_reputation(ctx, accursed.seat, self.amount)


@frozen
class Expel(InSettlement, Touching):
    says = "leave the Settlement"

    def touches(self) -> tuple[Stake, ...]:
        return ("money",)

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        campaign = ctx.state.campaign
        campaign.inside = without_any(campaign.inside, accursed.seat)
        ctx.emit(Altered, accursed.id, third_person(self))


@frozen
class Shop(InSettlement):
    """Buy `goods`. A `market` has its usual goods and Common Items too, and buys items."""

    goods: tuple[Annotated[str, Ref("items", "consumables")], ...] = ()
    market: bool = False

    @property
    def text(self) -> str:
        goods = listed([*map(named, self.goods), provided(self.market, "the usual goods")], "or")
        return f"buy {goods or 'nothing'}{', and sell items' * self.market}"

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> Successors:
        usual = ctx.content.box.market if self.market else ()
        return (Shopping(accursed.seat, self.goods + usual, self.market),)


@frozen
class Sleep(OnAccursed):
    says = "Rest, which ends Fatigue"

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        ctx.emit(Altered, accursed.id, "Rests" + ", and is rid of Fatigue" * accursed.fatigued)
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
    says = "learn a Spell of your choice"

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        learn_spell(ctx, accursed)


@frozen
class LearnMiracle(OnAccursed):
    says = "learn a random Miracle if you are the Exorcist"

    def matters(self, at: Position, accursed: Accursed, on: Binding) -> bool:
        more = len(accursed.miracles) < len(at.content.miracles)
        return more and at.content.accursed[accursed.sheet].faithful

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        unknown = [each for each in ctx.content.miracles if each not in accursed.miracles]
        accursed.miracles += (ctx.pick(unknown),)
        ctx.emit(Altered, accursed.id, f"learns {ctx.content.miracles[accursed.miracles[-1]].name}")


@frozen
class Acquire(OnAccursed):
    """A possession such as a "horse" or an "orphan", or a "home" in this Settlement."""

    what: str

    @property
    def text(self) -> str:
        return f"gain {a_or_an(named(self.what))}"

    def matters(self, at: Position, accursed: Accursed, on: Binding) -> bool:
        here = self.what != "home" or at.state.place == "settlement"
        return here and not owns(at, accursed, self.what)

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        if self.what == "home":
            here = settlement_of(ctx)
            change_settlement(ctx, evolve(here, homes=(*here.homes, accursed.seat)))
        else:
            accursed.possessions += (self.what,)
        ctx.emit(Altered, accursed.id, third_person(self))


@frozen
class Forfeit(OnAccursed):
    """A possession, an item or a Consumable."""

    what: str

    @property
    def text(self) -> str:
        return f"lose your {named(self.what)}"

    def matters(self, at: Position, accursed: Accursed, on: Binding) -> bool:
        return owns(at, accursed, self.what)

    def act(self, ctx: Ctx, accursed: Accursed, on: Binding) -> None:
        if self.what in accursed.possessions:
            accursed.possessions = without(accursed.possessions, self.what)
            ctx.emit(Altered, accursed.id, third_person(self))
        else:
            discard(ctx, accursed, self.what)
            apply_new_values(ctx, accursed)
