"""The bot's choices of cards and equipment, and its life between Quests."""

from collections.abc import Callable

from tabletop_engine.core import PASS, Action, Add, Binding, Pick, Refuse, all_payable, find_all

from .. import actions as a
from ..aliases import View
from ..cards import Activity, Location
from ..queries.prices import level_cost, living_expenses
from ..queries.sheets import values
from ..rules.campaign.settlements import locations, undiscovered
from ..vocabulary.conditions import SettlementLevel
from ..vocabulary.effects import on_campaign as road
from ..vocabulary.effects.flow import Choose
from ..vocabulary.effects.on_characters import Calm, Cure, Healing, MendInjury
from .delving import best, me
from .worth import bonus_worth, gain_from, good_of, item_worth

_SOULS_FOR_CROWNS = 6


def prepare(view: View, options: list[Action]) -> Action:
    if not isinstance(options[0], a.Equip) and a.Exchange() not in options:
        return PASS
    mine = me(view)
    gains = {e: gain_from(view, mine, e.item) for e in options if isinstance(e, a.Equip)}
    if gains and max(gains.values()) > 0:
        return best(list(gains), gains.get)
    spare = mine.souls % max(1, level_cost(view, mine))
    poor = mine.crowns < 40 and spare >= _SOULS_FOR_CROWNS
    return a.Exchange() if poor and a.Exchange() in options else PASS


def amount(view: View, options: list[Action]) -> Action:
    wanted = view.about.of == "souls" and view.about.amount < _SOULS_FOR_CROWNS
    return Add(5) if wanted and Add(5) in options else PASS


def least_wanted(view: View, options: list[Action]) -> Action:
    mine = me(view)

    def worth(option: a.Discard | a.Unequip) -> tuple[bool, float]:
        thing = option.card if isinstance(option, a.Discard) else option.item
        known = thing in view.content.items
        return thing not in mine.equipped, -item_worth(
            view.content, mine.sheet, thing
        ) if known else 0

    return best(options, worth)


def give_loot(view: View, options: list[Action]) -> Action:
    return best(options, lambda each: gain_from(view, view.state.party[each.seat], view.about.what))


def pick_spell(view: View, options: list[Action]) -> Action:
    spells = view.content.spells
    return best(
        options, lambda e: abs(good_of(spells[e.name].do, 3, 9)) * (spells[e.name].cost <= 9)
    )


def pick_line(view: View, options: list[Action]) -> Action:
    content, source = view.content, view.about.what
    sections = (content.fixtures, content.journeys, content.hazards, content.locations)
    cards = [section.get(source) for section in sections]
    lines = {o.label: good_of(o.do) for choice in find_all(Choose, cards) for o in choice.options}
    return best(options, lambda each: lines.get(each.name, 0) if isinstance(each, Pick) else -99)


def _shopping_worth(view: View, thing: str) -> float:
    if thing in view.content.consumables:
        return 1.5 * any(isinstance(each, Healing) for each in view.content.consumables[thing].do)
    return 0 if thing in me(view).inventory else gain_from(view, me(view), thing) - 1


def shop(view: View, options: list[Action]) -> Action:
    mine = me(view)

    def worth(option: Action) -> float:
        if isinstance(option, a.Sell):
            return (
                50 * (option.item in mine.inventory and gain_from(view, mine, option.item) <= 0) - 1
            )
        return (
            _shopping_worth(view, option.card)
            if isinstance(option, a.Buy)
            else 0.1 * (option is PASS)
        )

    return best(options, worth)


def _need_for(view: View, activity: Activity) -> float:
    mine, need = me(view), 0.0
    on = Binding(mine.seat, target=mine.id)
    sized = all(isinstance(c, SettlementLevel) and c.holds(view, on) for c in activity.conditions)
    if activity.crowns > mine.crowns or not (sized and all_payable(activity.costs, view, on)):
        return 0
    for each in activity.do:
        if isinstance(each, road.LevelUp):
            need += 20 * each.matters(view, mine, Binding(mine.seat))
        elif isinstance(each, Cure):
            need += 8 * bool(getattr(mine, each.what))
        elif isinstance(each, MendInjury):
            need += 8 * len(mine.injuries)
        elif isinstance(each, road.Sleep):
            need += 15 * mine.fatigued
        elif isinstance(each, Calm):
            need += 2 * (mine.insanity - 1)
        elif isinstance(each, road.Shop) and each.market:
            junk = any(gain_from(view, mine, item) <= 0 for item in mine.inventory)
            need += 5 * (
                junk or (not mine.belt and mine.crowns > 30 and values(view, mine)["belt"] > 0)
            )
    return need


def _draw_of(view: View, location: Location) -> float:
    return max((_need_for(view, each) for each in location.activities), default=0)


def choose_location(view: View, options: list[Action]) -> Action:
    def draw(option: Action) -> float:
        if isinstance(option, (a.GoTo, a.Seek)):
            return _draw_of(view, view.content.locations[option.location])
        return 0.5 * (option is PASS)

    return best(options, draw)


def choose_activity(view: View, options: list[Action]) -> Action:
    visit = next(each for each in view.state.campaign.visits if each.seat == view.seat)
    listed = {
        a.Perform(each.id): each for each in view.content.locations[visit.location].activities
    }
    return best(options, lambda e: _need_for(view, listed[e]) if e in listed else 0.1 * (e is PASS))


def remain(view: View, options: list[Action]) -> Action:
    places = [view.content.locations[each] for each in locations(view) + undiscovered(view)]
    cost = living_expenses(view, me(view))
    busy = cost > 0 and any(_draw_of(view, each) > 1 for each in places)
    return a.Remain() if busy and a.Remain() in options else a.Leave()


def plan(view: View, options: list[Action]) -> Action:
    state = view.state
    due = any(
        each.souls >= level_cost(view, each) or each.insanity > 2 or each.fatigued
        for each in state.living
    )
    if due and not state.campaign.just_left:
        return a.Embark("journey")
    return options[-1] if len(options) > 2 else options[0]


def destination(view: View, options: list[Action]) -> Action:
    known = [each for each in options if isinstance(each, a.Return)]
    return known[-1] if known else options[min(1, len(options) - 1)]


ANSWERS: dict[str, Callable[[View, list[Action]], Action]] = {
    "prepare": prepare,
    "exchange": lambda view, options: PASS,
    "amount": amount,
    "discard": least_wanted,
    "free_hand": least_wanted,
    "loot": give_loot,
    "spell": pick_spell,
    "skill": lambda view, options: best(
        options, lambda e: bonus_worth(view.content.skills[e.name].bonus)
    ),
    "injury": lambda view, options: best(
        options, lambda e: -bonus_worth(view.content.injuries[e.name].bonus)
    ),
    "attribute": lambda view, options: Pick("endurance"),
    "deal": lambda view, options: Refuse(),
    "choice": pick_line,
    "shop": shop,
    "location": choose_location,
    "activity": choose_activity,
    "remain": remain,
    "plan": plan,
    "destination": destination,
}
