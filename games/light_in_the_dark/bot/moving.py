"""Where to go in a Move action, and what to do there."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from tabletop_engine.core import Action

from ..actions import Escape, Explore, Heal, Step, TakeHerb, TakeItem
from ..aliases import Position, Table, View
from ..queries.items import usable
from ..queries.table import advantage, distances, neighbours, room, time_marker
from ..tools.odds import chance_to_hit
from ..vocabulary.effects import Herb
from ..vocabulary.goals import Cure, Defeat, Have
from .using_items import Offers, first_of, lasting_gain
from .worth import FAR, spare_moves, way_on

_TAKE_ITEM: Final = TakeItem()
_TAKE_HERB: Final = TakeHerb()


def move(view: View, options: Sequence[Action]) -> Action:
    at = Table(view.state, view.content, view.options)  # quicker to read than a view
    state, here = at.state, at.state.hero.space
    offers = usable(at, "move") if state.hero.items else {}
    if gain := lasting_gain(at, offers):
        return gain
    onward = way_on(at)
    if here not in onward:
        return _break_out(at, options, offers)
    least, target, deed = float(onward[here]), "", None
    if (spare := spare_moves(at, onward[here])) > 0:
        from_here, eagerness = distances(at, here), min(1.0, spare / 8) * state.hero.speed
        for space, worth, action in _errands(at, from_here):
            if space in from_here:
                cost = from_here[space] + onward[space] - worth * eagerness
                if cost < least and (action is not None or space != here):
                    least, target, deed = cost, space, action
    if target == here and deed in options:
        assert deed is not None
        return deed
    if not target and not onward[here] and Explore() in options:
        return Explore()
    step = _step_down(options, distances(at, target) if target else onward, here)
    return step or _stop(options)


def _errands(at: Position, steps: Mapping[str, int]) -> Iterator[tuple[str, float, Action | None]]:
    """Spaces to turn aside for, what each is worth in Move actions, and what to do there."""
    state, hero = at.state, at.state.hero
    cures, gathering, quarry = _wanted(at)
    for space in state.items:
        yield space, 3.0 if len(hero.items) < at.content.numbers.item_limit else 1.5, _TAKE_ITEM
    if hero.herbs < max(1, cures) or gathering:
        for space in state.herbs:
            yield space, 2.5 if cures or gathering else 1.0, _TAKE_HERB
    for village in state.villages if cures and hero.herbs else ():
        for space in neighbours(at, village):
            yield space, 3.0, Heal(village)
    reach = 2 * hero.speed
    for space, enemy in state.enemies.items():
        if steps.get(space, FAR) <= reach and enemy != state.boss:
            card = at.content.enemies[enemy]
            wounds = card.health * (1 / max(0.01, chance_to_hit(advantage(at, space))) - 1)
            if wounds < min(0.8, hero.health / 6) and (
                enemy in quarry or "" in quarry or any(room(at, stat) for stat in card.reward)
            ):
                yield space, 2.0, None


def _wanted(at: Position) -> tuple[int, bool, list[str]]:
    """What the active Quest still asks: cures, whether Herbs, and Enemy types ("" for any)."""
    state, quest = at.state, time_marker(at)[0]
    cures, gathering, quarry = 0, False, []
    for goal in () if quest.id in state.completed else quest.goals:
        if (short := goal.count - goal.progress(state)) > 0:
            if type(goal) is Cure:
                cures += short
            elif type(goal) is Have:
                gathering |= goal.what == "herbs"
            elif type(goal) is Defeat:
                quarry.append(goal.enemy)
    return cures, gathering, quarry


def _break_out(at: Position, options: Sequence[Action], offers: Offers) -> Action:
    """Sick Villages, or the end of the road, bar the way: heal one, fetch a Herb, or escape."""
    state = at.state
    here, onward = state.hero.space, way_on(at, through_villages=True)
    if here in onward:
        if state.hero.herbs:
            heals = [o for o in options if type(o) is Heal and onward[o.space] < onward[here]]
            return heals[0] if heals else _step_down(options, onward, here) or _stop(options)
        if mix := first_of(offers, Herb):
            return mix
        near = distances(at, here)
        herb = min(state.herbs, key=lambda space: near.get(space, FAR), default="")
        if herb == here and _TAKE_HERB in options:
            return _TAKE_HERB
        if near.get(herb, FAR) <= state.hero.speed:
            return _step_down(options, distances(at, herb), here) or _stop(options)
    return Escape() if Escape() in options else _stop(options)


def _step_down(options: Sequence[Action], steps: Mapping[str, int], here: str) -> Step | None:
    for option in options:
        if type(option) is Step and steps.get(option.to, FAR) < steps[here]:
            return option
    return None


def _stop(options: Sequence[Action]) -> Action:
    """End the Move action, with a token if one is underfoot. The last option always ends it."""
    return next((o for o in options if type(o) in (TakeItem, TakeHerb)), options[-1])
