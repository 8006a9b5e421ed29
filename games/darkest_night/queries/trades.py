"""Rulebook 7.1: the trades that are open to a hero."""

from collections.abc import Sequence
from typing import TypeAlias

from ..actions import Give, Store, Take
from ..aliases import Position
from ..cards import MONASTERY, RELIC
from ..state import Hero
from .table import can_carry

Trade: TypeAlias = Give | Store | Take


def trades(at: Position, hero: Hero) -> list[Trade]:
    """Every way for one item to pass to or from `hero`."""
    state, location = at.state, hero.location
    found: list[Trade] = []
    if hero.newcomer:
        return found
    for other in state.heroes:
        if (hero.items or other.items) and other.location == location:
            found += _between(hero, other) if other is not hero and not other.newcomer else ()
    if location == MONASTERY and (hero.items or state.stored):
        found += _with_the_store(at, hero)
    return found


def relayed_relics(at: Position, hero: Hero, direct: Sequence[Trade]) -> list[Trade]:
    """Two trades in one: a companion fetches a relic that `hero` could take, and hands it over."""
    if not any(isinstance(trade, Take) and trade.item == RELIC for trade in direct):
        return []
    others = [each for each in at.state.heroes_at(hero.location) if each is not hero]
    return [Take(RELIC, each.sheet) for each in others if can_carry(each, RELIC)]


def _between(hero: Hero, other: Hero) -> list[Trade]:
    gifts = [Give(item, other.sheet) for item in _unlocked(hero) if can_carry(other, item)]
    return [*gifts, *[Take(i, other.sheet) for i in _unlocked(other) if can_carry(hero, i)]]


def _with_the_store(at: Position, hero: Hero) -> list[Trade]:
    stored = [item for item in dict.fromkeys(at.state.stored) if can_carry(hero, item)]
    return [*map(Store, _unlocked(hero)), *map(Take, stored)]


def _unlocked(hero: Hero) -> list[str]:
    return [item for item in dict.fromkeys(hero.items) if item not in hero.locked]
