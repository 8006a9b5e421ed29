"""How Tests and battles are likely to go, by their dice alone."""

from functools import lru_cache
from math import comb
from typing import Final, NamedTuple

from .goods import FOE_HIT

_MOST: Final = 16
"""Dice, HP or Actions. A pack's larger figures count as this, to keep the sums short."""


@lru_cache(maxsize=256)
def spread(dice: int, hit: float) -> tuple[float, ...]:
    """The chance of each number of successes."""
    dice = max(0, min(dice, _MOST))
    return tuple(comb(dice, n) * hit**n * (1 - hit) ** (dice - n) for n in range(dice + 1))


@lru_cache(maxsize=8192)
def attempt(dice: int, hit: float, needed: int, actions: int) -> tuple[float, float]:
    """The chance to gather the successes within so many Actions, and how many are spent."""
    if needed <= 0 or actions <= 0:
        return float(needed <= 0), 0.0
    chance, spent = 0.0, 1.0
    for scored, share in enumerate(spread(dice, hit)):
        later, more = attempt(dice, hit, needed - scored, min(actions, _MOST) - 1)
        chance, spent = chance + share * later, spent + share * more
    return chance, spent


@lru_cache(maxsize=8192)
def effort(dice: int, hit: float, needed: int, done: int, today: int, daily: int) -> float:
    """The Actions that it takes in all, since the successes `done` today do not last the Night."""
    chance, spent = attempt(dice, hit, needed - done, today)
    on_a_day, each_day = attempt(dice, hit, needed, max(1, daily))
    return spent + (1 - chance) * each_day / max(0.02, on_a_day)


class Battle(NamedTuple):
    wounds: float
    defeat: float
    """The chance of it, for a hero who never escapes."""


@lru_cache(maxsize=32768)
def battle(dice: int, hit: float, hp: int, foe_dice: int, health: int) -> Battle:
    if hp <= 0 or health <= 0:
        return Battle(0.0, float(hp <= 0))
    hp, health = min(hp, _MOST), min(health, _MOST)
    wounds = defeat = moved = 0.0
    for hits, mine in enumerate(spread(dice, hit)):
        for lost, theirs in enumerate(spread(foe_dice, FOE_HIT)):
            if hits or lost:
                rest, share = battle(dice, hit, hp - lost, foe_dice, health - hits), mine * theirs
                wounds += share * (min(lost, hp) + rest.wounds)
                defeat += share * rest.defeat
                moved += share
    return Battle(wounds / moved, defeat / moved) if moved else Battle(0.0, 0.0)
