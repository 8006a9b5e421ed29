"""Exact odds of combat."""

from collections import Counter
from functools import lru_cache
from itertools import product
from math import comb

from tabletop_engine.core import D6, PASS, Action

from ..actions import Fight, Step, Use
from ..aliases import Position, View
from ..queries.items import usable
from ..queries.table import advantage, dice_total, neighbours
from ..state import Combat, MoveAction
from ..vocabulary.effects import Poison, Reroll

_TOTALS = {n: Counter(map(dice_total, product(D6.faces, repeat=n))) for n in (1, 2)}


@lru_cache(maxsize=256)
def chance_to_roll(total: int) -> float:
    """That the white dice make at least `total`, counting doubles."""
    return sum(ways for each, ways in _TOTALS[2].items() if each >= total) / _TOTALS[2].total()


@lru_cache(maxsize=256)
def chance_to_hit(lead: int, black_dice: int = 2) -> float:
    """That the Hero wins a combat round, with bonuses `lead` above the Enemy's."""
    black = _TOTALS[black_dice]
    return sum(ways * chance_to_roll(total - lead) for total, ways in black.items()) / black.total()


@lru_cache(maxsize=4096)
def wound_odds(lead: int, enemy_health: int, health: int) -> tuple[float, ...]:
    """The chance to win a whole combat with 0, 1, 2... Health lost, using no Item."""
    hit = chance_to_hit(lead)
    return tuple(
        comb(enemy_health - 1 + lost, lost) * hit**enemy_health * (1 - hit) ** lost
        for lost in range(health)
    )


def chance_to_defeat(at: Position, space: str) -> float:
    """That the Hero would survive a combat with the Enemy on `space`, using no Item."""
    state, combat = at.state, at.state.find(Combat)
    fresh = at.content.figures[state.enemies[space]].health
    health = combat.health if combat and combat.space == space else fresh
    return sum(wound_odds(advantage(at, space), health, state.hero.health))


def met_on(at: Position, space: str) -> list[str]:
    """Where the Enemies stand that a step to `space` makes the Hero fight."""
    beside = [each for each in neighbours(at, space) if each in at.state.enemies]
    return [] if {*beside} <= {*at.state.current(MoveAction).jumped} else beside


def chance_of(view: View, action: Action) -> float | None:
    """That the Hero wins the roll to which `action` leads, before any other Item."""
    assert view.decision is not None
    kind = view.decision.kind
    if isinstance(action, Fight):
        return chance_to_hit(advantage(view, action.space))
    if isinstance(action, Step) and len(met := met_on(view, action.to)) == 1:
        return chance_to_hit(advantage(view, met[0]))
    if kind not in ("before_roll", "after_roll"):
        return None
    combat = view.state.current(Combat)
    lead = advantage(view, combat.space)
    offers = usable(view, "before_roll" if kind == "before_roll" else "after_roll")
    match offers.get(action) if isinstance(action, Use) else None:
        case Poison():
            return chance_to_hit(lead, black_dice=1)
        case Reroll():
            return chance_to_roll(dice_total(combat.black) - lead)
    return chance_to_hit(lead) if action is PASS and kind == "before_roll" else None
