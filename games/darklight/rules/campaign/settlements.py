"""Rulebook, Settlements: arriving at one, and a day there."""

from collections.abc import Sequence

from attrs import evolve, frozen

from tabletop_engine.core import (
    PASS,
    Action,
    Binding,
    Effect,
    Fired,
    Successors,
    all_hold,
    all_payable,
    any_possible,
    decide_once,
    pick_or_pass,
    with_at,
    without_any,
)

from ...actions import GoNext, GoTo, Leave, Perform, Remain, Seek
from ...aliases import Ctx, Position
from ...cards import Activity
from ...events import Arrived, LocationEventRolled, Performed, ReputationChanged
from ...queries.prices import living_expenses
from ...queries.table import entry_of, referee, seats_of, settlement_of
from ...state import Accursed, Settlement, Visit
from ..accursed.tracks import change_track
from ..moments import Lines, pay_all
from ..rolls import TWO_D6, roll
from .days import end_day


def change_settlement(ctx: Ctx, changed: Settlement) -> None:
    campaign = ctx.state.campaign
    assert campaign.here is not None
    campaign.settlements = with_at(campaign.settlements, campaign.here, changed)


def change_reputation(ctx: Ctx, seat: int, amount: int) -> None:
    here, most = settlement_of(ctx), ctx.content.numbers.most_reputation
    score = max(-most, min(most, here.reputation[seat] + amount))
    with ctx.event(ReputationChanged, seat, amount):
        change_settlement(ctx, evolve(here, reputation=with_at(here.reputation, seat, score)))


def settlement_name(prefix: str, suffix: str) -> str:
    return prefix.title() + (suffix[1:] if suffix.startswith("-") else f" {suffix.title()}")


def arrive(ctx: Ctx) -> None:
    state, options = ctx.state, ctx.options
    campaign = state.campaign
    kind, new = ctx.content.settlements[campaign.destination], campaign.known is None
    if new:
        campaign.settlements += (Settlement(_name(ctx), kind.id, (0,) * options.players),)
    campaign.here = len(campaign.settlements) - 1 if new else campaign.known
    with ctx.event(Arrived, settlement_of(ctx).name):
        ctx.emit(Fired, kind.id)
        state.place, campaign.destination = "settlement", ""
        campaign.inside = tuple(seats_of(state.living))
        while new and options.random_special_locations and (left := undiscovered(ctx)):
            _discover(ctx, ctx.pick(left))
        while options.dark_master and (
            placed := pick_or_pass(ctx, options.players, "dm_special", undiscovered(ctx))
        ):
            _discover(ctx, placed)
        campaign.soul_rate = ctx.content.numbers.soul_rate
        if options.variable_exchange:
            campaign.soul_rate = sum(ctx.roll(kind.level))


def _name(ctx: Ctx) -> str:
    given, number = ctx.options.settlement_names, len(ctx.state.campaign.settlements)
    if number < len(given):
        return given[number]
    parts = []
    for table in (ctx.content.box.prefixes, ctx.content.box.suffixes):
        part = pick_or_pass(ctx, referee(ctx), "name", [*dict.fromkeys(table)])
        if not part:
            row, column = ctx.roll(2)
            part = table[6 * (row - 1) + column - 1]
        parts.append(part)
    return settlement_name(*parts)


def locations(at: Position) -> list[str]:
    """The Locations of this Settlement that can be visited without a roll."""
    here = settlement_of(at)
    level = at.content.settlements[here.kind].level
    common = [c.id for c in at.content.locations.values() if not c.rarity and c.level <= level]
    return [*common, *here.specials]


def undiscovered(at: Position) -> list[str]:
    """The Special Locations that could fill a free space."""
    here = settlement_of(at)
    if len(here.specials) >= at.content.settlements[here.kind].special_spaces:
        return []
    return [c.id for c in at.content.locations.values() if c.rarity and c.id not in here.specials]


def _discover(ctx: Ctx, location: str) -> None:
    here = settlement_of(ctx)
    change_settlement(ctx, evolve(here, specials=(*here.specials, location)))


def _at_large(at: Position, seat: int) -> bool:
    return seat in at.state.campaign.inside and at.state.party[seat].status == "alive"


def _ask(ctx: Ctx, accursed: Accursed, kind: str, options: Sequence[Action]) -> Action | None:
    """The choice, or `None` after a free move, when the question is to be put again."""
    return decide_once(ctx, accursed.seat, kind, (), moment=kind, last=options)


def choose_locations(ctx: Ctx) -> Successors:
    campaign = ctx.state.campaign
    campaign.visits = campaign.sought = ()
    return (ChooseLocation(tuple(seat for seat in campaign.inside if _at_large(ctx, seat))),)


@frozen
class ChooseLocation(Effect):
    """The first of `seats` picks a Location, or lets another go first, who is then `named`."""

    seats: tuple[int, ...]
    named: bool = False

    def resolve(self, ctx: Ctx) -> Successors:
        if not self.seats:
            return None
        campaign, party, seat = ctx.state.campaign, ctx.state.party, self.seats[0]
        seekable = [Seek(each) for each in undiscovered(ctx) if each not in campaign.sought]
        others = {GoNext(party[n].id): n for n in self.seats[1:] if seekable and not self.named}
        options = [*map(GoTo, locations(ctx)), *seekable, *others, PASS]
        choice = _ask(ctx, party[seat], "location", options)
        if choice is None:
            return (self,)
        if isinstance(choice, GoNext):
            first = others[choice]
            return (ChooseLocation((first, *[n for n in self.seats if n != first]), named=True),)
        if isinstance(choice, GoTo) or (isinstance(choice, Seek) and _seek(ctx, choice.location)):
            campaign.visits += (Visit(seat, choice.location),)
        return (ChooseLocation(self.seats[1:]),)


def _seek(ctx: Ctx, location: str) -> bool:
    ctx.state.campaign.sought += (location,)
    dice = ctx.roll(ctx.content.settlements[settlement_of(ctx).kind].level)
    found = sum(dice) >= ctx.content.locations[location].rarity
    if found:
        _discover(ctx, location)
    return found


def take_activities(ctx: Ctx) -> Successors:
    return [ChooseActivity(number) for number in range(len(ctx.state.campaign.visits))]


def open_activities(at: Position, visit: Visit) -> list[Activity]:
    """What an Accursed can afford at their Location, and what would do something."""
    accursed, listed = at.state.party[visit.seat], at.content.locations[visit.location].activities
    on = Binding(visit.seat, visit.location, accursed.id)
    if any(each.id in visit.activities and not each.free for each in listed):
        return []
    return [
        each
        for each in listed
        if each.id not in visit.activities
        and each.crowns <= accursed.crowns
        and all_hold(each.conditions, at, on)
        and all_payable(each.costs, at, on)
        and any_possible(each.do, at, on)
    ]


@frozen
class ChooseActivity(Effect):
    visit: int

    def resolve(self, ctx: Ctx) -> Successors:
        campaign = ctx.state.campaign
        visit = campaign.visits[self.visit]
        if not _at_large(ctx, visit.seat):
            return None
        accursed = ctx.state.party[visit.seat]
        listed = {Perform(each.id): each for each in open_activities(ctx, visit)}
        choice = _ask(ctx, accursed, "activity", [*listed, PASS])
        if not isinstance(choice, Perform):
            campaign.dread_rolls += choice is PASS and not visit.activities
            return (self,) if choice is None else None
        activity = listed[choice]
        done = evolve(visit, activities=(*visit.activities, activity.id))
        campaign.visits = with_at(campaign.visits, self.visit, done)
        change_track(ctx, accursed, "crowns", -activity.crowns)
        on = Binding(visit.seat, visit.location, accursed.id)
        if not pay_all(ctx, activity.costs, on):
            return (self,) if activity.free else None
        ctx.emit(Performed, visit.seat, activity.id)
        ctx.emit(Fired, visit.location)
        doing = Lines(activity.do, on, under_way=not activity.costs)
        return (doing, self) if activity.free else (doing,)


def location_events(ctx: Ctx) -> Successors:
    return [
        RollEvent(visit.seat, visit.location)
        for visit in ctx.state.campaign.visits
        for activity in ctx.content.locations[visit.location].activities
        if activity.event and activity.id in visit.activities
    ]


@frozen
class RollEvent(Effect):
    seat: int
    location: str

    def resolve(self, ctx: Ctx) -> Successors:
        if not _at_large(ctx, self.seat):
            return None
        entry = ctx.content.locations[self.location].events[roll(ctx, TWO_D6) - 2]
        ctx.emit(LocationEventRolled, self.seat, self.location, entry.name)
        ctx.emit(Fired, self.location)
        source = entry_of(self.location, entry.name)
        return (Lines(entry.do, Binding(self.seat, source, ctx.state.party[self.seat].id)),)


def pay_expenses(ctx: Ctx) -> Successors:
    return [RemainOrLeave(seat) for seat in ctx.state.campaign.inside]


@frozen
class RemainOrLeave(Effect):
    seat: int

    def resolve(self, ctx: Ctx) -> Successors:
        campaign, accursed = ctx.state.campaign, ctx.state.party[self.seat]
        if not _at_large(ctx, self.seat):
            return None
        cost = living_expenses(ctx, accursed)
        choice = _ask(ctx, accursed, "remain", [Remain(), Leave()][cost > accursed.crowns :])
        if isinstance(choice, Remain):
            change_track(ctx, accursed, "crowns", -cost)
        elif isinstance(choice, Leave):
            campaign.inside = without_any(campaign.inside, self.seat)
        return (self,) if choice is None else None


def end_settlement_day(ctx: Ctx) -> None:
    end_day(ctx)
    campaign = ctx.state.campaign
    campaign.inside = tuple(seat for seat in campaign.inside if _at_large(ctx, seat))
    campaign.visits = campaign.sought = ()
    if not campaign.inside:
        ctx.state.place, campaign.just_left = "nowhere", True
