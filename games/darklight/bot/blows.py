"""What a blow is likely to do, and how dangerous a Monster is."""

from collections.abc import Mapping
from functools import lru_cache
from math import sqrt
from typing import Final, NamedTuple

from tabletop_engine.core import Dice

from ..aliases import Position
from ..cards import Strike
from ..queries.sheets import values
from ..state import Monster
from ..tools.odds import chance_to_hit

_FIFTHS: Final = (-1.35, -0.55, 0.0, 0.55, 1.35)
"""The middle of each fifth of a roll's results, in standard deviations. A pack's dice may be too
many to go through."""
_ARMOUR: Final = 3.5
"""About that of a new Accursed."""


class Harm(NamedTuple):
    wounds: float
    """The mean, leaving out those beyond the last."""
    kills: float
    """The chance."""


@lru_cache(maxsize=1024)
def spread_of(*dice: Dice) -> float:
    return sqrt(sum(each.count * (each.sides**2 - 1) / 12 for each in dice))


@lru_cache(maxsize=8192)
def harm_of(mean: float, spread: float, left: float) -> Harm:
    """For Wounds of this mean and standard deviation, on one who has `left` Health."""
    rolls = [max(0.0, mean + spread * each) for each in _FIFTHS]
    wounds = sum(min(each, left) for each in rolls)
    return Harm(wounds / len(rolls), sum(each >= left - 0.5 for each in rolls) / len(rolls))


def _in_a_round(strike: Strike, have: Mapping[str, int], kind: str, attribute: str) -> float:
    damage = strike.damage.mean + have[attribute] + have[f"{kind}_damage"]
    hits = have[f"{kind}_attacks"] * chance_to_hit(strike.to_hit - have[f"{kind}_hit"])
    return max(0.0, hits) * max(0.5, damage - _ARMOUR + len(strike.on_wound))


def threat_of(at: Position, monster: Monster) -> float:
    """The Wounds that it deals in a Round, once it is where it wants to be."""
    card, have = at.content.monsters[monster.kind], values(at, monster)
    if card.ranged and card.behaviour == "ranged":
        return _in_a_round(card.ranged, have, "ranged", "perception")
    return _in_a_round(card.melee, have, "melee", "strength")
