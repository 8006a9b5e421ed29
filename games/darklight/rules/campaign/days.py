"""Rulebook, Journeys and Additional Mechanics (Survival): Dread Rolls, Day End and needs."""

from attrs import frozen

from tabletop_engine.core import (
    EVERYONE,
    TRUNCATED,
    Binding,
    Disclosed,
    Effect,
    Fired,
    Successors,
    pick_or_pass,
)

from ...actions import Concerning, Discard
from ...aliases import Ctx
from ...cards import MAX_POOL
from ...events import DayPassed, DreadRolled, HazardStruck
from ...state import NEEDS, Accursed
from ..accursed.items import discard
from ..harm import expire, resurrect, suffer_hardship
from ..moments import Lines, play_out

HARDSHIPS = ("fatigue", "illness", "severe_wound")


def begin_day(ctx: Ctx) -> None:
    campaign = ctx.state.campaign
    if campaign.day >= ctx.options.max_days:
        ctx.end(TRUNCATED)
    with ctx.event(DayPassed, ctx.state.place):
        campaign.day += 1
        campaign.dread_rolls, campaign.dread_steps = 1, 0


def for_the_group(ctx: Ctx, card: str) -> Binding:
    """A card that names nobody falls on the Group Leader, or if they cannot, on the next alive."""
    state = ctx.state
    leader = state.party[state.leader]
    subject = leader if leader.status == "alive" else state.living[0]
    return Binding(subject.seat, card, subject.id)


def dread_phase(ctx: Ctx) -> Successors:
    return [DreadRoll()] * min(MAX_POOL, ctx.state.campaign.dread_rolls)


@frozen
class DreadRoll(Effect):
    def resolve(self, ctx: Ctx) -> Successors:
        campaign = ctx.state.campaign
        marker = campaign.dread
        dice = ctx.roll(2, seen_by=marker.seen_by)
        with ctx.event(DreadRolled, dice, marker.seen_by):
            steps = max(0, dice[0] + campaign.dread_steps) if dice[0] == dice[1] else 0
            if steps:
                marker.value = (marker.value + steps - 1) % ctx.content.measures.dread_spaces + 1
        if marker.seen_by != EVERYONE:
            ctx.emit(Disclosed, "whether the Grim Warden comes")
        if not steps or marker.value != ctx.content.numbers.warden_space:
            return None
        chart = ctx.content.hazards[ctx.state.place]
        entry = chart.entries[ctx.roll()[0] - 1]
        ctx.emit(HazardStruck, entry.name)
        ctx.emit(Fired, chart.id)
        return (Lines(entry.do, for_the_group(ctx, chart.id)),)


def end_day(ctx: Ctx) -> None:
    state = ctx.state
    campaign = state.campaign
    expire(ctx, f"day {campaign.day}")
    due = [timer for timer in campaign.timers if timer.day <= campaign.day]
    campaign.timers = tuple(timer for timer in campaign.timers if timer.day > campaign.day)
    for timer in due:
        play_out(ctx, timer.do, timer.on)
    for each in state.living if ctx.options.mortality else ():
        _check_needs(ctx, each)
    for each in state.party:
        if each.status == "dead":
            resurrect(ctx, each)


def meet_need(ctx: Ctx, accursed: Accursed, *needs: str) -> None:
    today = ctx.state.campaign.day
    days = zip(NEEDS, accursed.needs_met, strict=True)
    accursed.needs_met = tuple(today if need in needs else day for need, day in days)


def _with(ctx: Ctx, accursed: Accursed, keyword: str) -> list[str]:
    owned = dict.fromkeys(accursed.inventory + accursed.equipped)
    return [item for item in owned if keyword in ctx.content.items[item].keywords]


def _shelters(ctx: Ctx) -> list[str]:
    return [item for each in ctx.state.living for item in _with(ctx, each, "shelter")]


def _check_needs(ctx: Ctx, accursed: Accursed) -> None:
    """A Settlement meets every need. Elsewhere food is eaten, and bedding or anyone's shelter
    gives sleep and rest."""
    today = ctx.state.campaign.day
    if accursed.seat in ctx.state.campaign.inside:
        meet_need(ctx, accursed, *NEEDS)
    elif beds := _with(ctx, accursed, "bedding") or _shelters(ctx):
        ctx.emit(Fired, beds[0])
        meet_need(ctx, accursed, "sleep", "rest")
    food = _with(ctx, accursed, "food")
    if food and accursed.needs_met[NEEDS.index("food")] < today:
        meal = ctx.ask(accursed.seat, "meal", [*map(Discard, food)]).card
        ctx.emit(Fired, meal)
        discard(ctx, accursed, meal)
        meet_need(ctx, accursed, "food")
    for need, day in zip(NEEDS, accursed.needs_met, strict=True):
        if day < today and accursed.status == "alive":
            about = Concerning(need, accursed.id, today - day)
            if penalty := pick_or_pass(ctx, ctx.options.players, "dm_need", HARDSHIPS, about):
                suffer_hardship(ctx, accursed, penalty)
