"""The bot's choices of cards and equipment, and its life between Quests."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Final

from attrs import astuple

from tabletop_engine.core import (
    PASS,
    Action,
    Add,
    Binding,
    Pick,
    Refuse,
    all_hold,
    all_payable,
    find_all,
)

from .. import actions as a
from ..cards import LOCKPICKS, Activity, Content, Location
from ..queries.prices import level_cost, living_expenses
from ..rules.campaign.settlements import locations, undiscovered
from ..vocabulary.effects import on_campaign as road
from ..vocabulary.effects.flow import Choose
from ..vocabulary.effects.on_characters import Calm, Cure, MendInjury
from .judge import Judge, Scorer, Scores, one_by_one
from .outcomes import bonus_worth
from .worth import gain_from, injury_worth, item_worth, learning_worth, skill_worth, use_worth

_NEEDS: Final = (road.LevelUp, road.Sleep, road.Shop, Cure, MendInjury, Calm)
"""What is worth another day's stay. Each runs out, so the party leaves in the end."""


def _gain(judge: Judge, item: str) -> float:
    return gain_from(judge.view, judge.me, item, judge.weights)


def equip_worth(judge: Judge, option: a.Equip) -> float:
    return _gain(judge, option.item) or -judge.weights.light


def exchange_worth(judge: Judge, option: a.Exchange) -> float:
    me, weights, decision = judge.me, judge.weights, judge.view.decision
    spare = me.souls % max(1, level_cost(judge.view, me))
    poor = me.crowns < weights.purse and spare >= weights.spare_souls
    return weights.soul if poor and decision and decision.kind == "prepare" else -weights.soul


def amount(judge: Judge, option: Action) -> float:
    about = judge.view.about
    wanted = about.of == "souls" and about.amount < judge.weights.spare_souls
    return 0 if option is PASS else 1 if wanted and option is Add(5) else -1


def _thing_worth(judge: Judge, thing: str) -> float:
    content, sheet, weights = judge.content, judge.me.sheet, judge.weights
    if thing in content.items:
        return item_worth(content, sheet, thing, weights)
    if thing == LOCKPICKS:
        return weights.seldom * weights.treasure
    return use_worth(content, sheet, thing, weights) if thing in content.powers else 0


def least_wanted(judge: Judge, option: a.Discard | a.Unequip) -> float:
    thing = option.card if isinstance(option, a.Discard) else option.item
    spare = thing in judge.me.inventory and _gain(judge, thing) <= 0
    return -_thing_worth(judge, thing) * (judge.weights.seldom if spare else 1)


def give_loot(judge: Judge, option: a.PickSeat) -> float:
    view = judge.view
    return gain_from(view, view.state.party[option.seat], view.about.what, judge.weights)


def claim(judge: Judge, option: a.Declare) -> float:
    return {"need": _gain(judge, judge.view.about.what), "greed": judge.weights.crown}.get(
        option.claim, 0
    )


def pick_accursed(judge: Judge, option: Action) -> float:
    if not isinstance(option, Pick):
        return -judge.weights.life
    return max(0.0, bonus_worth(judge.weights, judge.content.accursed[option.name].values))


@lru_cache(maxsize=512)
def choices_on(content: Content, source: str) -> tuple[Choose, ...]:
    """Those of the card with this id, or else of the rooms, whose features have ids too."""
    sections = [each for each in astuple(content, recurse=False) if isinstance(each, Mapping)]
    cards: list[Any] = [section[source] for section in sections if source in section]
    return tuple(find_all(Choose, cards or [*content.room_cards.values()]))


def pick_line(judge: Judge, options: list[Pick]) -> Scores:
    judge.source = judge.view.about.what
    for choice in choices_on(judge.content, judge.source):
        lines = {each.label: each for each in choice.options}
        if all(each.name in lines for each in options):
            return {e: judge.option_worth(lines[e.name], judge.user) for e in options}
    return dict.fromkeys(options, 0)


def shop(judge: Judge, option: Action) -> float:
    me, weights = judge.me, judge.weights
    if isinstance(option, a.Sell):
        junk = option.item in me.inventory and _gain(judge, option.item) <= 0
        return weights.purse if junk else -_thing_worth(judge, option.item) - weights.errand
    if not isinstance(option, a.Buy):
        return 0
    if option.card in judge.content.consumables:
        room = len(me.belt) < judge.user.have["belt"]
        return weights.seldom * (_thing_worth(judge, option.card) * room - weights.errand)
    return (0 if option.card in me.inventory else _gain(judge, option.card)) - weights.errand


def _activity_worth(judge: Judge, activity: Activity) -> float:
    view, me, weights = judge.view, judge.me, judge.weights
    on = Binding(me.seat, target=me.id)
    able = activity.crowns <= me.crowns and all_hold(activity.conditions, view, on)
    if not (able and all_payable(activity.costs, view, on)):
        return -weights.errand
    worth = judge.worth(activity.do, judge.user) - judge.price(activity.costs)
    if any(isinstance(each, road.Shop) and each.market for each in activity.do):
        junk = any(_gain(judge, item) <= 0 for item in me.inventory)
        bare = not me.belt and me.crowns >= weights.purse and judge.user.have["belt"] > 0
        worth += weights.shopping * (junk or bare)
    return worth - weights.crown * activity.crowns - weights.errand


def _draw_of(judge: Judge, location: Location) -> float:
    worths = (_activity_worth(judge, each) for each in location.activities)
    return max(worths, default=0) or -judge.weights.errand


def choose_location(judge: Judge, option: Action) -> float:
    if isinstance(option, (a.GoTo, a.Seek)):
        return _draw_of(judge, judge.content.locations[option.location])
    return 0


def choose_activity(judge: Judge, options: list[Action]) -> Scores:
    visit = next(each for each in judge.view.state.campaign.visits if each.seat == judge.view.seat)
    listed: dict[Action, Activity] = {
        a.Perform(each.id): each for each in judge.content.locations[visit.location].activities
    }
    return {e: _activity_worth(judge, listed[e]) if e in listed else 0 for e in options}


def remain(judge: Judge, options: list[Action]) -> Scores:
    view, need = judge.view, 0.0
    places = [judge.content.locations[each] for each in locations(view) + undiscovered(view)]
    worths = [(_activity_worth(judge, each), each) for p in places for each in p.activities]
    if worths and living_expenses(view, judge.me) > 0:
        worth, best = max(worths, key=lambda pair: pair[0])
        needs = [line for line in best.do if isinstance(line, _NEEDS)]
        pressing = judge.worth(needs, judge.user) > 0 or len(needs) == len(best.do)
        need = worth if pressing else 0
    return {each: need - judge.weights.day if each is a.Remain() else 0 for each in options}


def plan(judge: Judge, options: list[Action]) -> Scores:
    view, state = judge.view, judge.view.state
    due = any(
        each.souls >= level_cost(view, each)
        or each.insanity > judge.weights.uneasy
        or each.fatigued
        for each in state.living
    )
    ranks = {"journey": 2 if due and not state.campaign.just_left else -1, "settlement_quest": 1}
    return {each: ranks.get(getattr(each, "plan", ""), 0) for each in options}


def destination(judge: Judge, options: list[Action]) -> Scores:
    """The Settlement last found, or else the second smallest kind."""
    return {
        each: 2 + each.settlement if isinstance(each, a.Return) else place == 1
        for place, each in enumerate(options)
    }


SCORERS: Final[dict[str, Scorer]] = {
    "accursed": one_by_one(pick_accursed),
    "amount": one_by_one(amount),
    "discard": one_by_one(least_wanted),
    "free_hand": one_by_one(least_wanted),
    "meal": one_by_one(least_wanted),
    "loot": one_by_one(give_loot),
    "need_or_greed": one_by_one(claim),
    "consumable": one_by_one(lambda judge, each: _thing_worth(judge, each.name)),
    "spell": one_by_one(lambda j, each: learning_worth(j.content, j.me, each.name, j.weights)),
    "skill": one_by_one(lambda j, each: skill_worth(j.content, j.me.sheet, each.name, j.weights)),
    "injury": one_by_one(
        lambda j, e: -injury_worth(j.content, j.me.sheet, j.content.injuries[e.name], j.weights)
    ),
    "attribute": one_by_one(lambda judge, each: bonus_worth(judge.weights, {each.name: 1})),
    "deal": one_by_one(lambda judge, each: each is Refuse()),
    "choice": pick_line,
    "shop": one_by_one(shop),
    "location": one_by_one(choose_location),
    "activity": choose_activity,
    "remain": remain,
    "plan": plan,
    "destination": destination,
}
