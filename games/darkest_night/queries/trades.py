"""Rulebook 7.1: the trades that are open to a hero."""

from tabletop_engine.core import Action

from ..actions import Give, Store, Take
from ..aliases import Position
from ..cards import MONASTERY
from ..state import Hero
from .table import can_carry


def trades(at: Position, hero: Hero) -> list[Action]:
    """Every way for one item to pass to or from `hero`."""
    state, location = at.state, hero.location
    found: list[Action] = []
    if hero.newcomer:
        return found
    for other in state.heroes:
        if (hero.items or other.items) and other.location == location:
            found += _between(hero, other) if other is not hero and not other.newcomer else ()
    if location == MONASTERY and (hero.items or state.stored):
        found += _with_the_store(at, hero)
    return found


def _between(hero: Hero, other: Hero) -> list[Action]:
    gifts = [Give(item, other.sheet) for item in _unlocked(hero) if can_carry(other, item)]
    return [*gifts, *[Take(i, other.sheet) for i in _unlocked(other) if can_carry(hero, i)]]


def _with_the_store(at: Position, hero: Hero) -> list[Action]:
    stored = [item for item in dict.fromkeys(at.state.stored) if can_carry(hero, item)]
    return [*map(Store, _unlocked(hero)), *map(Take, stored)]


def _unlocked(hero: Hero) -> list[str]:
    return [item for item in dict.fromkeys(hero.items) if item not in hero.locked]
