"""Where to go in a Move action, and what to do there."""

from collections.abc import Iterator, Mapping, Sequence

from tabletop_engine.core import Action, View

from ..actions import Escape, Explore, Heal, Step, TakeHerb, TakeItem
from ..effects import Herb
from ..goals import Cure, Defeat, Have
from ..items import usable
from ..odds import chance_to_hit
from ..queries import (
    advantage,
    distances,
    neighbours,
    room,
    time_marker,
)
from ..state import ITEM_LIMIT, State
from .using_items import Offers, first_of, lasting_gain
from .worth import FAR, spare_moves, way_on


def move(view: View[State], options: Sequence[Action]) -> Action:
    state = view.state
    here = state.hero.space
    offers = usable(view, "move") if state.hero.items else {}
    if gain := lasting_gain(view, offers):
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
        if near.get(space, FAR) <= 2 * hero.speed and enemy != state.boss:
            card = content.enemies[enemy]
            wounds = card.health * (1 / max(0.01, chance_to_hit(advantage(view, space))) - 1)
            prize = any(room(view, stat) for stat in card.reward)
            prize |= any(type(g) is Defeat and g.enemy in ("", enemy) for g in wanted)
            if prize and wounds < min(0.8, hero.health / 6):
                yield space, 2.0, None


def _break_out(view: View[State], options: Sequence[Action], offers: Offers) -> Action:
    """Sick Villages, or the end of the road, bar the way: heal one, fetch a Herb, or escape."""
    state = view.state
    here, onward = state.hero.space, way_on(view, through_villages=True)
    if here in onward:
        if state.hero.herbs:
            heals = [o for o in options if type(o) is Heal and onward[o.space] < onward[here]]
            return heals[0] if heals else _step_down(options, onward, here) or _stop(options)
        if mix := first_of(offers, Herb):
            return mix
        near = distances(view, here)
        herb = min(state.herbs, key=lambda space: near.get(space, FAR), default="")
        if herb == here and TakeHerb() in options:
            return TakeHerb()
        if near.get(herb, FAR) <= state.hero.speed:
            return _step_down(options, distances(view, herb), here) or _stop(options)
    return Escape() if Escape() in options else _stop(options)


def _step_down(options: Sequence[Action], steps: Mapping[str, int], here: str) -> Step | None:
    for option in options:
        if type(option) is Step and steps.get(option.to, FAR) < steps[here]:
            return option
    return None


def _stop(options: Sequence[Action]) -> Action:
    """End the Move action, with a token if one is underfoot. The last option always ends it."""
    return next((o for o in options if type(o) in (TakeItem, TakeHerb)), options[-1])
