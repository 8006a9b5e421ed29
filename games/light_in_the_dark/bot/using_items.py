"""When to spend an Item: when it spares more Health than it is worth keeping for."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from tabletop_engine.core import PASS, Action

from ..actions import Use
from ..aliases import Position, View
from ..cards import ItemEffect
from ..queries.items import usable
from ..queries.table import adjacent_enemies, advantage, dice_total, room, totals
from ..state import Combat
from ..tools.odds import chance_to_hit, chance_to_roll
from ..vocabulary.effects import Block, Charm, Gain, Herb, Jump, Poison, Push, Reroll
from .weights import Weights
from .worth import LARGE_GAIN, WEIGHT_OF_A_USE, fight_worth, need, use_worth

Offers: TypeAlias = Mapping[Use, ItemEffect]
_LIFE: float = 5
"""How much more a wound counts if it is the last."""


def gain_worth(at: Position, weights: Weights, use: Use, option: ItemEffect) -> float:
    """Above 0 for a gain that is taken whole. Only Health is lost so often that it pays to wait
    for more room."""
    if type(option) is not Gain or use.detail != option.word:
        return _usual_worth(weights, option)
    gained = min(option.amount, room(at, option.track))
    wanted = min(option.amount, LARGE_GAIN) if option.track == "health" else 1
    return gained * need(at, weights, option.track) if gained >= wanted else -1


def _usual_worth(weights: Weights, option: ItemEffect) -> float:
    """Where the bot sees no cause for it. An effect of a house rule counts as a little good."""
    return -1 if type(option) in (Herb, *WEIGHT_OF_A_USE) else weights.other_use


def _keeping(at: Position, weights: Weights, option: ItemEffect, against: str) -> float:
    is_boss = at.state.enemies.get(against) == at.state.boss
    return use_worth(weights, option) * weights.thrift * (0.1 if is_boss else 1)


def _wound(at: Position) -> float:
    return _LIFE if at.state.hero.health == 1 else 1


def contact(view: View, weights: Weights, options: Sequence[Action]) -> dict[Action, float]:
    space, scores = adjacent_enemies(view)[0], dict.fromkeys(options, -1.0)
    for use, option in usable(view, "contact").items():
        if type(option) is Jump and use in scores and view.state.enemies[space] != view.state.boss:
            scores[use] = -fight_worth(view, weights, space) - weights.push
        elif use in scores:
            scores[use] = _usual_worth(weights, option)
    return scores | {PASS: 0}


def before_roll(view: View, weights: Weights, options: Sequence[Action]) -> dict[Action, float]:
    combat, scores = view.state.current(Combat), dict.fromkeys(options, -1.0)
    lead = advantage(view, combat.space)
    for use, option in usable(view, "before_roll").items():
        spared = _usual_worth(weights, option)
        if type(option) is Poison:
            spared = (chance_to_hit(lead, 1) / max(0.1, chance_to_hit(lead)) - 1) * _wound(view)
        elif type(option) is Push and combat.enemy != view.state.boss:
            spared = -fight_worth(view, weights, combat.space) * _wound(view)
        if use in scores:
            scores[use] = spared - _keeping(view, weights, option, combat.space)
    return scores | {PASS: 0}


def after_roll(view: View, weights: Weights, options: Sequence[Action]) -> dict[Action, float]:
    combat, scores = view.state.current(Combat), dict.fromkeys(options, -1.0)
    hero, enemy = totals(view)
    needed = enemy - hero + dice_total(combat.white)
    # A round that is won spares its own wound, and those of the round that it would take again.
    a_win = _wound(view) + 1 / max(0.2, chance_to_hit(advantage(view, combat.space))) - 1
    for use, option in usable(view, "after_roll").items():
        spared = _usual_worth(weights, option)
        if hero < enemy and type(option) is Block:
            spared = _wound(view)
        elif hero < enemy and type(option) is Reroll:
            spared = a_win * chance_to_roll(needed)
        elif hero < enemy and type(option) is Charm and dice_total(combat.white, True) >= needed:
            spared = a_win
        elif type(option) is Gain and use in scores:
            saves_a_life = hero < enemy and option.track == "health" and _wound(view) > 1
            worth = gain_worth(view, weights, use, option)
            scores[use] = _LIFE + option.amount / 10 if saves_a_life else min(0.05, worth)
            continue
        if use in scores:
            scores[use] = spared - _keeping(view, weights, option, combat.space)
    return scores | {PASS: 0}
