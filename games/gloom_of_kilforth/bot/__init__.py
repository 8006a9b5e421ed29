"""A bot that hunts keywords, Regales and Assaults, from its view and the queries alone."""

from collections.abc import Callable, Sequence
from typing import Any, Final, TypeAlias
from zlib import crc32

from tabletop_engine.core import PASS, Action, Agree, Pick, Refuse

from .. import actions as a
from ..aliases import View
from ..cards import CITY
from ..queries.table import dice_for, distance, foe_dice, successes_of
from ..state import COMPLETE, Engagement, Hero, Offer, Roll, Turn
from .planning import Planner
from .worth import Needs, power, tags

__all__ = ["ANSWERS", "HeuristicBot"]

Choices: TypeAlias = Sequence[Any]


def _hero(view: View) -> Hero:
    return view.state.heroes[view.seat]


def _needs(view: View) -> Needs:
    return Needs(view, _hero(view))


def _first(view: View, options: Choices) -> Any:
    return options[0]


def _last(view: View, options: Choices) -> Any:
    return options[-1]


def _by_the_map(view: View, options: Choices) -> Any:
    """No race or class is best, so let the deal decide: games then vary with the seed."""
    deal = " ".join((*view.state.layout, str(options[0])))
    return options[crc32(deal.encode()) % len(options)]


def _action(view: View, options: Choices) -> Any:
    return Planner(view, _hero(view), options).choose()


def _after_action(view: View, options: Choices) -> Any:
    return next((option for option in options if isinstance(option, a.Overcome)), PASS)


def _starting_rumour(view: View, options: Choices) -> Any:
    content = view.content
    return max(
        options,
        key=lambda o: (
            power(content, o.card) - distance(view, CITY, content.rewards[o.card].location)
        ),
    )


def _is_enough(view: View) -> bool:
    roll = view.state.current(Roll)
    return successes_of(view, roll) >= roll.enough


def _is_worth_using(view: View, use: a.Use) -> bool:
    hero, ability = _hero(view), view.content.uses[use][1]
    fight = view.state.find(Engagement)
    final = fight is not None and fight.foe in view.content.ancients
    costs, does = {cost.tag for cost in ability.costs}, tags(ability.do)
    if ability.when == "after_roll" and _is_enough(view):
        return False
    if "heal" in does[:1] or "pay_x" in does:
        in_danger = fight is not None or hero.hp == 1
        return in_danger and hero.max_hp - hero.hp >= (1 if "veil" in costs else 2)
    if "defeat" in does:
        return True
    if ability.when == "any_time":
        return final and "unveil" in does
    if "pay_hp" in costs:
        return False
    if "pay_gold" in costs:
        return hero.chapter == COMPLETE or hero.gold > 7
    return final or "sacrifice" not in costs or use.card in hero.loot


def _is_worth_inviting(view: View, seat: int) -> bool:
    is_late = view.state.find(Roll) and view.about != "before_roll"
    return not (view.options.competitive or is_late or seat in view.state.current(Turn).invited)


def _window(view: View, options: Choices) -> Any:
    for option in options:
        if isinstance(option, a.Overcome):
            return option
        if isinstance(option, a.Team) and _is_worth_inviting(view, option.seat):
            return option
        if isinstance(option, a.Use) and _is_worth_using(view, option):
            return option
    return PASS if PASS in options else options[0]


def _fate(view: View, options: Choices) -> Any:
    """Fate is for the success that decides a Test, and best paid with a spare rumour."""
    hero, roll = _hero(view), view.state.current(Roll)
    if _is_enough(view):
        return PASS
    final = roll.against in view.content.ancients
    scored = successes_of(view, roll)
    angers = roll.attribute == "influence" and not scored and not hero.successes(roll.against)
    if roll.enough - scored > 1 and not (final or (angers and roll.purpose == "confront")):
        return PASS
    if final and a.Fate("token") in options:
        return a.Fate("token")
    needs = _needs(view)
    if a.Fate("rumour") in options and (final or min(map(needs.holding, hero.hand)) < 1):
        return a.Fate("rumour")
    pressed = roll.purpose == "battle" or not view.state.heroes[roll.seat].ap or angers
    return a.Fate("token") if pressed and a.Fate("token") in options else PASS


def _after_roll(view: View, options: Choices) -> Any:
    choice = _window(view, options)
    return _fate(view, options) if choice is PASS else choice


def _escape(view: View, options: Choices) -> Any:
    hero, fight = _hero(view), view.state.current(Engagement)
    needs = _needs(view)
    rounds = max(1.0, (fight.health - fight.damage) / max(0.3, needs.battle_dice * needs.hit) + 0.3)
    losing = rounds * foe_dice(view, hero, fight.foe) / 3 > hero.hp - 0.6
    return a.Escape() if losing else PASS


def _attribute(view: View, options: Choices) -> Any:
    return max(options, key=lambda option: dice_for(view, _hero(view), option.name, view.about))


def _destination(view: View, options: Choices) -> Any:
    state = view.state
    taken = state.encounters.values()
    return min(options, key=lambda option: (option.name in state.gloom, option.name in taken))


def _loot_step(view: View, options: Choices) -> Any:
    """A token can be harmful, so a hero on their last HP heals before drawing one."""
    if view.content.cards[view.about].gold >= 2:
        return a.TakeGold()
    uses = [option for option in options if isinstance(option, a.Use) and _hero(view).hp == 1]
    return next((use for use in uses if _is_worth_using(view, use)), a.DrawLoot())


def _rumour_step(view: View, options: Choices) -> Any:
    needs, card = _needs(view), view.content.encounter_cards[view.about]
    kept = needs.keyword_worth(view.content.keywords[card.id])
    return options[kept <= needs.keyword_worth((card.reward_icon,))]


def _trophy(view: View, options: Choices) -> Any:
    return PASS if "relocate" in tags(view.content.uses[options[0]][1].do) else options[0]


def _new_asset(view: View, options: Choices) -> Any:
    card = view.about
    return options[card in view.content.rewards and _needs(view).as_asset(card) <= 0]


def _cheapest(view: View, options: Choices) -> Any:
    needs = _needs(view)
    losses = [option for option in options if isinstance(option, a.Discard | a.Sacrifice)]
    return min(losses, key=lambda o: needs.holding(o.card if isinstance(o, a.Discard) else o.asset))


def _market(view: View, options: Choices) -> Any:
    hero, needs = _hero(view), _needs(view)
    for option in options:
        if (
            isinstance(option, a.Sell)
            and option.card not in hero.assets
            and needs.holding(option.card) < 1
        ):
            return option
    spare = needs.spare_gold
    decks = [a.Purchase(deck) for deck in (*needs.now, *needs.next, "item", "ally", "title")]
    decks.sort(key=lambda deck: sum(deck.deck in view.content.keywords[c] for c in hero.assets) > 1)
    wanted: list[Action] = [
        *(decks if spare >= 3 else ()),
        *[a.Heal(hero.seat)] * (spare > 0),
        PASS,
        *decks,
    ]
    return next((option for option in wanted if option in options), options[0])


def _purchase(view: View, options: Choices) -> Any:
    needs, cards = _needs(view), view.content.cards
    return max(
        [option for option in options if isinstance(option, a.Buy)],
        key=lambda o: needs.as_asset(o.reward) - cards[o.reward].gold / 10,
        default=PASS,
    )


def _keyword(view: View, options: Choices) -> Any:
    needs = _needs(view)
    rumours = [option for option in options if isinstance(option, a.Discard)]
    kept = [option for option in options if isinstance(option, a.Keep)]
    return (
        kept[0] if kept else min(rumours, key=lambda o: needs.holding(o.card), default=options[0])
    )


def _skill(view: View, options: Choices) -> Any:
    needs = _needs(view)

    def worth(option: a.Learn) -> float:
        swaps = view.content.skills[option.skill].swaps
        useless = any(needs.dice[swap.use] <= needs.dice[swap.test] for swap in swaps)
        return 0 if useless else power(view.content, option.skill)

    return max(options, key=worth)


def _exchange(view: View, options: Choices) -> Any:
    """Rivals accept gifts and nothing else."""
    offer = view.state.current(Offer)
    mine = offer.given if offer.given.seat == view.seat else offer.taken
    costs = mine.gold or mine.things or mine.rumours
    return Refuse() if view.options.competitive and costs else Agree()


def _team(view: View, options: Choices) -> Any:
    fight = view.state.find(Engagement)
    frail = fight is not None and fight.foe not in view.content.ancients and _hero(view).hp <= 2
    return Refuse() if view.options.competitive or frail else Agree()


ANSWERS: Final[dict[str, Callable[[View, Choices], Any]]] = {
    "race": _by_the_map,
    "class": _by_the_map,
    "starting_deck": lambda view, options: Pick("item") if Pick("item") in options else options[0],
    "starting_rumour": _starting_rumour,
    "action": _action,
    "after_action": _after_action,
    "window": _window,
    "order": _window,
    "after_roll": _after_roll,
    "team_fate": _fate,
    "escape": _escape,
    "attribute": _attribute,
    "destination": _destination,
    "loot_step": _loot_step,
    "rumour_step": _rumour_step,
    "trophy": _trophy,
    "new_asset": _new_asset,
    "share_gold": _last,
    "x": _last,
    "discard": _cheapest,
    "limit": _cheapest,
    "unique": _cheapest,
    "market": _market,
    "purchase": _purchase,
    "keyword": _keyword,
    "skill": _skill,
    "offer": _last,
    "exchange": _exchange,
    "team": _team,
    "choice": lambda view, options: [each for each in options if isinstance(each, Pick)][-1],
    "stay_hidden": _last,
}


class HeuristicBot:
    """Plays any seat. It keeps no memory: the same view gets the same answer."""

    def choose(self, view: View) -> Action:
        assert view.decision is not None
        answer: Action = ANSWERS.get(view.decision.kind, _first)(view, view.decision.options)
        return answer
