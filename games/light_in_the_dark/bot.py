"""The heuristic bot. It keeps no memory, and uses only what the package exports.

It explores until the Boss appears and then attacks it. With time to spare it turns aside for
Items, for Enemies that it can safely beat, and for what the active Quest asks.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from tabletop_engine.core import PASS, Action, View

from .actions import Escape, Explore, Heal, Step, TakeHerb, TakeItem, Use
from .cards import ItemEffect, Stat
from .effects import Block, Charm, Gain, Herb, Poison, Push, Reroll
from .goals import Cure, Defeat, Have
from .items import usable
from .odds import chance_to_defeat, chance_to_hit, chance_to_roll
from .queries import (
    advantage,
    cards_left,
    dice_total,
    distances,
    distances_onward,
    neighbours,
    rounds_left,
    terrain_strength,
    time_marker,
    totals,
)
from .state import ITEM_LIMIT, MOVE_ACTIONS, PACKET, At, Combat, Held, State
from .tracks import room

_FAR: Final = 99
_WORTH_PER_USE: Final = {Gain: 2.0, Block: 1.0, Charm: 0.9, Reroll: 0.7, Poison: 0.5, Push: 1.0}


class HeuristicBot:
    def choose(self, view: View[State]) -> Action:
        assert view.decision is not None
        options: Sequence[Any] = view.decision.options
        content = view.content
        choice: Action
        match view.decision.kind:
            case "move":
                choice = _move(view, options)
            case "before_roll":
                choice = _before_roll(view)
            case "after_roll":
                choice = _after_roll(view)
            case "hero":
                choice = min(options, key=lambda o: content.heroes[o.hero].crowns)
            case "quest":
                choice = min(options, key=lambda o: content.quests[o.quest].renown)
            case "opponent":
                choice = max(options, key=lambda o: chance_to_defeat(view, o.space))
            case "route" | "push":
                choice = min(options, key=lambda o: terrain_strength(view, o.space))
            case "landing":
                choice = min(options, key=lambda o: distances_onward(view).get(o.space, _FAR))
            case "reward":
                choice = max(options, key=lambda o: _need(view, o.stat) * bool(room(view, o.stat)))
            case "lose_stat":
                choice = min(options, key=lambda o: _need(view, o.stat))
            case "discard":
                held = min(view.state.hero.items, key=lambda each: item_worth(view, each))
                choice = next(o for o in options if o.item == held.card)
            case _:
                choice = PASS if PASS in options else options[0]
        return choice


def item_worth(at: At, held: Held) -> float:
    """Roughly, in points of Health."""
    card = at.content.items[held.card]
    best = max([_WORTH_PER_USE.get(type(option), 0.3) for option in card.options], default=0)
    return 3 * card.strength + held.uses * best


def _need(at: At, stat: Stat) -> float:
    weight = {"health": 6, "speed": 1 if at.state.boss else 4, "strength": 12}[stat]
    return weight / at.state.hero.stat(stat)


# Combat


def _first(offers: Mapping[Use, ItemEffect], kind: type[ItemEffect]) -> Use | None:
    return next((use for use, option in offers.items() if type(option) is kind), None)


def _before_roll(view: View[State]) -> Action:
    state, offers = view.state, usable(view, "before_roll")
    combat = state.current(Combat)
    lead, boss = advantage(view, combat.space), combat.enemy == state.boss
    push = _first(offers, Push)
    if push and not boss and chance_to_defeat(view, combat.space) < 0.8:
        return push
    if chance_to_hit(lead) < (0.95 if boss or state.hero.health <= 2 else 0.7):
        return _first(offers, Poison) or PASS
    return PASS


def _after_roll(view: View[State]) -> Action:
    offers, combat = usable(view, "after_roll"), view.state.current(Combat)
    hero, enemy = totals(view)
    if hero >= enemy:
        return _lasting_gain(view, offers) or PASS
    needed = enemy - hero + dice_total(combat.white)
    if (charm := _first(offers, Charm)) and dice_total(combat.white, charmed=True) >= needed:
        return charm
    reroll = _first(offers, Reroll)
    if reroll and chance_to_roll(needed) >= 0.4 and view.state.hero.health > 1:
        return reroll
    last_resort = reroll if view.state.hero.health <= 2 or combat.enemy == view.state.boss else None
    return _first(offers, Block) or _lasting_gain(view, offers) or last_resort or PASS


def _lasting_gain(at: At, offers: Mapping[Use, ItemEffect]) -> Use | None:
    for use, option in offers.items():
        if isinstance(option, Gain) and room(at, option.stat) >= option.amount:
            return use
    return None


# The road


def _move(view: View[State], options: Sequence[Action]) -> Action:
    state = view.state
    here = state.hero.space
    offers = usable(view, "move") if state.hero.items else {}
    if gain := _lasting_gain(view, offers):
        return gain
    onward = way_on(view)
    if here not in onward:
        return _break_out(view, options, offers)
    least, target, deed = float(onward[here]), "", None
    if (spare := spare_moves(view, onward[here])) > 0:
        from_here, eagerness = distances(view, here), min(1.0, spare / 8) * state.hero.speed
        for space, worth, action in _errands(view):
            if space in from_here:
                cost = from_here[space] + onward[space] - worth * eagerness
                if cost < least and (action is not None or space != here):
                    least, target, deed = cost, space, action
    if target == here and deed in options:
        assert deed is not None
        return deed
    if not target and not onward[here] and Explore() in options:
        return Explore()
    step = _step_down(options, distances(view, target) if target else onward, here)
    return step or _stop(options)


def way_on(at: At, *, through_villages: bool = False) -> Mapping[str, int]:
    """The steps from each space to the Boss, or until it appears to an open edge."""
    for space, enemy in at.state.enemies.items() if at.state.boss else ():
        if enemy == at.state.boss:
            return distances(at, space, through_villages=through_villages)
    return distances_onward(at, through_villages=through_villages)


def cards_to_boss(at: At) -> float:
    """How many more Terrain cards it takes, on average, to reveal the Boss."""
    left = cards_left(at)
    return 0 if at.state.boss else left - min(PACKET, left - 1) / 2


def spare_moves(at: At, steps_to_go: int) -> float:
    """About how many Move actions would be left over if the Hero made straight for the Boss."""
    state = at.state
    speed, cards = state.hero.speed, cards_to_boss(at)
    needed = (steps_to_go + 4.5 * cards) / (speed + min(2, cards / 6)) + 1.1 * cards + 2
    return MOVE_ACTIONS * rounds_left(at) + state.moves_left - needed


def _errands(view: View[State]) -> Iterator[tuple[str, float, Action | None]]:
    """Spaces to turn aside for, what each is worth in Move actions, and what to do there."""
    state, content = view.state, view.content
    hero, quest = state.hero, time_marker(view)[0]
    goals = () if quest.id in state.completed else quest.goals
    wanted = [goal for goal in goals if goal.progress(state) < goal.count]
    cures = sum([goal.count - goal.progress(state) for goal in wanted if type(goal) is Cure])
    gathering = any(type(goal) is Have and goal.what == "herbs" for goal in wanted)
    for space in state.items:
        yield space, 3.0 if len(hero.items) < ITEM_LIMIT else 1.5, TakeItem()
    if hero.herbs < max(1, cures) or gathering:
        for space in state.herbs:
            yield space, 2.5 if cures or gathering else 1.0, TakeHerb()
    for village in state.villages if cures and hero.herbs else ():
        for space in neighbours(view, village):
            yield space, 3.0, Heal(village)
    near = distances(view, hero.space)
    for space, enemy in state.enemies.items():
        if near.get(space, _FAR) <= 2 * hero.speed and enemy != state.boss:
            card = content.enemies[enemy]
            wounds = card.health * (1 / max(0.01, chance_to_hit(advantage(view, space))) - 1)
            prize = any(room(view, stat) for stat in card.reward)
            prize |= any(type(g) is Defeat and g.enemy in ("", enemy) for g in wanted)
            if prize and wounds < min(0.8, hero.health / 6):
                yield space, 2.0, None


def _break_out(
    view: View[State], options: Sequence[Action], offers: Mapping[Use, ItemEffect]
) -> Action:
    """Sick Villages, or the end of the road, bar the way: heal one, fetch a Herb, or escape."""
    state = view.state
    here, onward = state.hero.space, way_on(view, through_villages=True)
    if here in onward:
        if state.hero.herbs:
            heals = [o for o in options if type(o) is Heal and onward[o.space] < onward[here]]
            return heals[0] if heals else _step_down(options, onward, here) or _stop(options)
        if mix := _first(offers, Herb):
            return mix
        near = distances(view, here)
        herb = min(state.herbs, key=lambda space: near.get(space, _FAR), default="")
        if herb == here and TakeHerb() in options:
            return TakeHerb()
        if near.get(herb, _FAR) <= state.hero.speed:
            return _step_down(options, distances(view, herb), here) or _stop(options)
    return Escape() if Escape() in options else _stop(options)


def _step_down(options: Sequence[Action], steps: Mapping[str, int], here: str) -> Step | None:
    for option in options:
        if type(option) is Step and steps.get(option.space, _FAR) < steps[here]:
            return option
    return None


def _stop(options: Sequence[Action]) -> Action:
    """End the Move action, with a token if one is underfoot. The last option always ends it."""
    return next((o for o in options if type(o) in (TakeItem, TakeHerb)), options[-1])
