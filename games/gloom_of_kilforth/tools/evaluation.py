"""The chance to win from a position, and the signs that it is learned from.

The model knows one hero against one Ancient. Other games are judged as several of those.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import exp, log
from pathlib import Path
from statistics import fmean
from typing import Final, TypeAlias

from attrs import evolve

from tabletop_engine import core
from tabletop_engine.core import LearnedValue, Planning, log_odds

from ..aliases import Position, Table
from ..bot.kit import kit_of, threat_of
from ..bot.weights import Weights
from ..bot.worth import Needs
from ..cards import Content
from ..options import Options
from ..queries.table import days_left, distance, finale_of, victory_points
from ..state import COMPLETE, FINALE, Engagement, Hero, State
from .observation import encode

Signs: TypeAlias = dict[str, float]
_USUAL: Final = Weights()
_CHAPTER_ACTIONS: Final = 15
"""About what a chapter takes, from nothing."""
_END_GAME_ACTIONS: Final = 12
_LEAD: Final = 0.08
"""What each Action by which a rival is nearer to the end adds to the log odds of their race."""
_POINT: Final = 0.4
"""Likewise a Victory Point, on the last Day."""


def evaluate(at: Table) -> list[float]:
    heroes = at.state.heroes
    if len(heroes) == 1:
        return VALUE.chances(at, 1)
    alone = {h.seat: VALUE.chances(_alone(at, h), 1)[0] for h in heroes if not h.eliminated}
    if at.options.competitive:
        return _among_rivals(at, alone)
    if not alone:
        return [0.0] * len(heroes)
    together = 1 / (1 + exp(-fmean(map(log_odds, alone.values()))))
    to_come = sum(not each.defeated for each in at.state.ancients)
    return [float(together ** max(1, to_come / len(alone)))] * len(heroes)


@lru_cache(maxsize=64)
def _for_one(options: Options) -> Options:
    return Options(easy_tests=options.easy_tests, scaled_chapter_cost=options.scaled_chapter_cost)


def _alone(at: Table, hero: Hero) -> Table:
    """The table with no other hero, and with the next Ancient alone."""
    state = evolve(
        at.state,
        heroes=[evolve(hero, seat=0)],
        ancients=[each for each in at.state.ancients if not each.defeated][:1],
        scopes=[],
        lasting=(),
        uses=(),
        first_hero=0,
        next_seat=0,
    )
    return core.Table(state, at.content, _for_one(at.options))


def _among_rivals(at: Table, alone: dict[int, float]) -> list[float]:
    """Of those who could slay the Ancient the quickest does. If none could, the richest wins."""
    heroes, days = at.state.heroes, 1 + days_left(at) / 2
    race, wealth, nobody = {}, {}, 1.0
    for seat, chance in alone.items():
        hero = heroes[seat]
        left = _actions_left(Needs(at, _USUAL, hero)) if _is_set_up(at) else 0
        race[seat] = (chance + 1e-9) * exp(-_LEAD * min(left, 500))
        wealth[seat] = exp(_POINT * min(victory_points(at, hero), 500) / days)
        nobody *= 1 - chance
    return [
        (1 - nobody) * race[seat] / sum(race.values())
        + nobody * wealth[seat] / sum(wealth.values())
        if seat in alone
        else 0.0
        for seat in range(len(heroes))
    ]


def traits(at: Position) -> Iterator[tuple[int, str]]:
    """Each seat's race, class and saga."""
    for hero in at.state.heroes:
        yield from ((hero.seat, trait) for trait in (hero.race, hero.hero_class, hero.saga))


def _is_set_up(at: Position) -> bool:
    return bool(at.state.ancients)


def _actions_left(needs: Needs) -> float:
    """Until the Assault, roughly."""
    at, hero = needs.at, needs.hero
    if hero.chapter == COMPLETE:
        lairs = [each.location for each in at.state.ancients if each.location]
        return min((distance(at, hero.location, lair) for lair in lairs), default=0) + 2
    if hero.chapter == FINALE:
        finale = finale_of(at, hero)
        way = distance(at, hero.location, finale.location) - hero.successes(finale.id) / 2
        return _END_GAME_ACTIONS - 3 + way
    now, following, _ = needs.matching.lacking
    saved = (3 - len(following)) * (hero.chapter < FINALE - 1)
    chapter = 3 * len(now) + max(0, -needs.purse.spare) + 1 - 2 * saved
    return chapter + _CHAPTER_ACTIONS * (FINALE - 1 - hero.chapter) + _END_GAME_ACTIONS


def signs(at: Position, seat: int) -> Signs:
    """Of being in time, and of winning the last battle. A party's are the mean of its heroes'."""
    heroes = [at.state.heroes[seat]] if at.options.competitive else at.state.heroes
    each = [_signs_of(at, hero) for hero in heroes if not hero.eliminated and _is_set_up(at)]
    if len(each) < 2:
        return each[0] if each else {"not in play": 1}
    names = dict.fromkeys(name for found in each for name in found)
    return {name: fmean(found.get(name, 0) for found in each) for name in names}


def _signs_of(at: Position, hero: Hero) -> Signs:
    state, needs, fight = at.state, Needs(at, _USUAL, hero), at.state.find(Engagement)
    kit = kit_of(at, _USUAL, hero, with_loot=True)
    if fight and (ancient := state.ancient(fight.foe)):
        threat = threat_of(at, _USUAL, ancient)
        if fight.in_battle:
            threat = threat._replace(
                health=fight.health - fight.damage - fight.hits, opening_wounds=0
            )
        hp = hero.hp - max(fight.wounds, default=0)
        margin = log(kit.margin_over(threat, hp, hero.veiled if fight.round else ()))
        return {"saga done": 1, "in battle": bool(fight.round), **_last_battle(margin)}
    actions = _actions_left(needs) + hero.max_hp - hero.hp
    pace = (hero.max_hp + kit.stage.hp) / 2 - 1
    spare = days_left(at) - 1 + (hero.total_ap - actions) / max(1, pace)
    far, margin = min(1, actions / (FINALE * _CHAPTER_ACTIONS)), log(kit.margin)
    found = {
        "spare Days": min(spare, 10) / 5,
        "lateness": max(0, min(8, 4 - spare)) / 2,
        "gold": min(hero.gold, 15) / 5,
        "wounds": (hero.max_hp - hero.hp) / 3,
        "frail": hero.hp <= 2,
        "Fate": min(3, hero.fate + len(hero.hand)) / 3,
        "dice": sum(needs.kit.pools) / 8,
        "assets to find": sum(map(needs.as_rumour, needs.hand)) / 10,
        "in gloom": hero.location in state.gloom,
    }
    return {
        "far": far,
        "saga done": hero.chapter == COMPLETE,
        **_last_battle(margin, 1 - far),
        "early margin": far * margin,
        **found,
        **{f"early {name}": far * each for name, each in found.items()},
    }


def _last_battle(margin: float, share: float = 1) -> Signs:
    """Given the logarithm of the damage that the hero is likely to deal over the Ancient's HP."""
    margin = max(-1.5, min(margin, 1.5))
    return {"margin": 3 * share * margin, "shortfall": 3 * share * min(0, margin)}


def _turn(state: State) -> tuple[int, bool]:
    """A turn is one Action, so options compare when the Day ends, or as an Assault begins."""
    fight = state.find(Engagement)
    return state.day, fight is not None and state.ancient(fight.foe) is not None


VALUE: Final = LearnedValue(Path(__file__).parent / "value.json", encode, signs)
PLANNING: Final[Planning[State, Content, Options]] = Planning(
    turn=_turn,
    matters=("race", "class", "action", "purchase", "skill", "escape"),
    close_call=0.1,
    width=4,
    iterations=120,
    margin=0.004,
    by_stakes=True,
    signs=signs,
)
