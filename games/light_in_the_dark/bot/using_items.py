"""When to spend an Item."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from tabletop_engine.core import PASS, Action

from ..actions import Use
from ..aliases import Position, View
from ..cards import ItemEffect
from ..queries.items import usable
from ..queries.table import advantage, dice_total, room, totals
from ..state import Combat
from ..tools.odds import chance_to_defeat, chance_to_hit, chance_to_roll
from ..vocabulary.effects import Block, Charm, Gain, Poison, Push, Reroll

Offers: TypeAlias = Mapping[Use, ItemEffect]


def first_of(offers: Offers, kind: type[ItemEffect]) -> Use | None:
    return next((use for use, option in offers.items() if type(option) is kind), None)


def lasting_gain(at: Position, offers: Offers) -> Use | None:
    for use, option in offers.items():
        if isinstance(option, Gain) and room(at, option.track) >= option.amount:
            return use
    return None


def before_roll(view: View, options: Sequence[Action]) -> Action:
    state, offers = view.state, usable(view, "before_roll")
    combat = state.current(Combat)
    lead, boss = advantage(view, combat.space), combat.enemy == state.boss
    push = first_of(offers, Push)
    if push and not boss and chance_to_defeat(view, combat.space) < 0.8:
        return push
    if chance_to_hit(lead) < (0.95 if boss or state.hero.health <= 2 else 0.7):
        return first_of(offers, Poison) or PASS
    return PASS


def after_roll(view: View, options: Sequence[Action]) -> Action:
    offers, combat = usable(view, "after_roll"), view.state.current(Combat)
    hero, enemy = totals(view)
    if hero >= enemy:
        return lasting_gain(view, offers) or PASS
    needed = enemy - hero + dice_total(combat.white)
    if (charm := first_of(offers, Charm)) and dice_total(combat.white, charmed=True) >= needed:
        return charm
    reroll = first_of(offers, Reroll)
    if reroll and chance_to_roll(needed) >= 0.4 and view.state.hero.health > 1:
        return reroll
    last_resort = reroll if view.state.hero.health <= 2 or combat.enemy == view.state.boss else None
    return first_of(offers, Block) or lasting_gain(view, offers) or last_resort or PASS
