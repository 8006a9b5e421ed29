"""Where to go in a Move action, and what to do there. Scores are in steps."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from tabletop_engine.core import Action, Table

from ..actions import EndPhase, Escape, Explore, Heal, Step, TakeHerb, TakeItem
from ..aliases import Position, View
from ..queries.items import usable
from ..queries.table import (
    board,
    distances,
    neighbours,
    rounds_left,
    strength_rounds,
    time_marker,
    way_on,
)
from ..vocabulary.effects import Herb
from ..vocabulary.goals import Cure, Defeat, Have
from .using_items import Offers, gain_worth
from .weights import Weights
from .worth import FAR, fight_worth, spare_moves

_TAKE_ITEM: Final = TakeItem()
_TAKE_HERB: Final = TakeHerb()
_EXPLORE: Final = Explore()
_STOPPING: Final = -0.9
"""Between a step forwards and a step back."""
_WASTE: Final = -5.0


def move(view: View, weights: Weights, options: Sequence[Action]) -> dict[Action, float]:
    at = Table(view.state, view.content, view.options)  # quicker to read than a view
    state, here = at.state, at.state.hero.space
    offers = usable(at, "move") if state.hero.items else {}
    onward = way_on(at)
    if here in onward and not _has_a_short_cut(at, weights, onward[here]):
        route, deed = _plan(at, weights, onward)
    else:
        route, deed = _break_out(at, options, offers)
    scores: dict[Action, float] = {}
    for option in options:
        if type(option) is Step:
            scores[option] = route.get(here, 0) - route.get(option.to, FAR) - 0.5
            scores[option] = max(scores[option], -1.5) - 0.5 * (route.get(here) == 0)
        elif option in offers:
            worth = gain_worth(at, weights, option, offers[option])
            scores[option] = 3 + worth if worth > 0 else _WASTE
        elif option is _TAKE_ITEM or option is _TAKE_HERB:
            scores[option] = _STOPPING + 0.6
        else:
            scores[option] = _STOPPING + 0.5 if option is options[-1] else _STOPPING
    if deed in scores:
        scores[deed] = 2
    if deed is None and not _is_threatened(at):  # there is then no cause to hold back
        scores[max(scores, key=scores.__getitem__)] += 3
    return scores


def _has_a_short_cut(at: Position, weights: Weights, steps: int) -> bool:
    state = at.state
    if not (state.hero.herbs and state.villages and steps > weights.short_cut + 1):
        return False
    return way_on(at, through_villages=True)[state.hero.space] + weights.short_cut < steps


def _is_threatened(at: Position) -> bool:
    steps, figures = distances(at, at.state.hero.space), at.content.figures
    return any(steps.get(s, FAR) <= figures[e].speed + 2 for s, e in at.state.enemies.items())


def _plan(
    at: Position, weights: Weights, onward: Mapping[str, int]
) -> tuple[Mapping[str, int], Action | None]:
    """The steps from each space to the best place to go, and what to do if that is here."""
    state, here = at.state, at.state.hero.space
    if state.boss and (bait := _bait(at, onward)):
        return distances(at, bait), EndPhase() if bait == here else None
    from_here, reach = distances(at, here), 2 * state.hero.speed
    fights = {
        space: fight_worth(at, weights, space)
        for space, enemy in state.enemies.items()
        if from_here.get(space, FAR) <= reach and enemy != state.boss
    }
    feared = {space: worth for space, worth in fights.items() if worth * weights.detour < -1}
    roads = board(at).roads
    guarded = tuple(near for space in feared for near in (space, *roads[space]))
    safely = distances(at, here, avoiding=guarded) if feared else from_here
    route, least = _round_the_worst(at, weights, feared, guarded, onward)
    target, deed = "", None
    if (spare := spare_moves(at, onward[here])) > 0:
        eagerness = min(1.0, spare / weights.haste) * state.hero.speed
        for space, worth, action in _errands(at, weights, fights):
            if space not in from_here or (action is None and space == here):
                continue
            steps = safely.get(space, from_here[space])
            if space not in safely and space not in feared:
                worth += weights.guard * _guards(at, feared, space)
            if (cost := steps + route.get(space, onward[space]) - worth * eagerness) < least:
                least, target, deed = cost, space, action
    if target:
        route = distances(at, target, avoiding=guarded if target in safely else ())
        return route, deed if target == here else None
    return route, None if route[here] else _EXPLORE


def _guards(at: Position, feared: Mapping[str, float], space: str) -> float:
    """The worth of the fights on the way to `space`, which is below 0."""
    beside = [feared[near] for near in neighbours(at, space) if near in feared]
    return sum(beside) if beside else max(feared.values())


def _bait(at: Position, to_boss: Mapping[str, int]) -> str:
    """Where to wait for the Boss, if that draws it off ground on which it is stronger."""
    state, now = at.state, board(at)
    lair = min(to_boss, key=to_boss.__getitem__)
    gain = now.strength[lair] - (state.round + 1 in strength_rounds(at))
    if gain <= 0 or rounds_left(at) < 2 or not at.content.figures[state.boss].speed:
        return ""
    for space, steps in distances(at, state.hero.space).items():
        if steps > 6:
            break
        is_level = all(now.strength[near] < now.strength[lair] for near in now.roads[space])
        if is_level and to_boss.get(space, 0) > 1 and space not in state.enemies:
            return space
    return ""


def _round_the_worst(
    at: Position,
    weights: Weights,
    feared: Mapping[str, float],
    guarded: tuple[str, ...],
    onward: Mapping[str, int],
) -> tuple[Mapping[str, int], float]:
    """The way on that passes no Enemy who would cost Health, if it is not too much longer.
    With it comes its length from here."""
    here = at.state.hero.space
    if not feared or at.state.boss or not onward[here]:
        return onward, onward[here]
    safe, dearest = way_on(at, avoiding=guarded), -min(feared.values())
    route = safe if safe.get(here, FAR) - onward[here] <= dearest * weights.detour else onward
    return route, route[here]


def _errands(
    at: Position, weights: Weights, fights: Mapping[str, float]
) -> Iterator[tuple[str, float, Action | None]]:
    """Spaces to turn aside for, what each is worth in Move actions, and what to do there."""
    state, hero = at.state, at.state.hero
    cures, gathering, quarry = _wanted(at)
    has_room = len(hero.items) < at.content.numbers.item_limit
    for space in state.items:
        yield space, weights.item_token if has_room else weights.spare_item_token, _TAKE_ITEM
    if hero.herbs < max(1, cures) or gathering:
        for space in state.herbs:
            yield space, weights.quest_herb if cures or gathering else weights.herb, _TAKE_HERB
    for village in state.villages if cures and hero.herbs else ():
        for space in neighbours(at, village):
            yield space, weights.quest_cure, Heal(village)
    for space, worth in fights.items():
        is_wanted = state.enemies[space] in quarry or "" in quarry
        yield space, weights.hunt * worth + weights.quest_kill * is_wanted * (worth > -0.5), None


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


def _break_out(
    at: Position, options: Sequence[Action], offers: Offers
) -> tuple[Mapping[str, int], Action | None]:
    """Sick Villages, or the end of the road, bar the way: heal one, fetch a Herb, or escape."""
    state = at.state
    here, onward = state.hero.space, way_on(at, through_villages=True)
    if here in onward:
        if state.hero.herbs:
            heals = (o for o in options if type(o) is Heal and onward[o.space] < onward[here])
            return onward, next(heals, None)
        if mixes := [use for use, option in offers.items() if type(option) is Herb]:
            return {}, mixes[0]
        near = distances(at, here)
        herb = min(state.herbs, key=lambda space: near.get(space, FAR), default="")
        if near.get(herb, FAR) <= state.hero.speed:
            return distances(at, herb), _TAKE_HERB if herb == here else None
    return {}, Escape()
