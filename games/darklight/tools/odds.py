"""The chance that an option succeeds."""

from functools import lru_cache

from tabletop_engine.core import Action, Dice

from ..actions import Attack, Concerning, Open, Seek, Spend
from ..aliases import View
from ..queries.sheets import values
from ..queries.table import settlement_of
from ..rules.combat import kind_of, number_to_hit, weapons_for
from ..state import Accursed


def chance_to_hit(needed: int) -> float:
    """The chance that a To Hit die shows the number needed. A 1 always misses, a 6 always hits."""
    return (7 - max(2, min(6, needed))) / 6


@lru_cache(maxsize=1024)
def chance_to_roll(dice: int, least: int) -> float:
    """The chance that this many d6 add up to `least` or more."""
    return float(sum(p for total, p in Dice(dice, 6).odds().items() if total >= least))


def chance_of(view: View, action: Action) -> float | None:
    """The chance that a pending option succeeds, if it leads straight to a roll."""
    decision, content = view.decision, view.content
    assert decision is not None
    state, about = view.state, decision.about
    if isinstance(action, Attack):
        attacker = state.figure(about.figure) if about else state.party[decision.seat]
        target, kind = state.figure(action.target), action.weapon
        assert attacker is not None and target is not None
        if isinstance(attacker, Accursed):
            kind = kind_of(view, attacker, weapons_for(view, attacker, action.weapon))
        return chance_to_hit(number_to_hit(view, attacker, target, kind, action.weapon))
    if isinstance(action, Spend) and isinstance(about, Concerning):
        bonus = values(view, state.party[decision.seat])["casting"]
        return chance_to_roll(action.source, content.spells[about.what].cost - bonus)
    if isinstance(action, Seek):
        dice = content.settlements[settlement_of(view).kind].level
        return chance_to_roll(dice, content.locations[action.location].rarity)
    if isinstance(action, Open):
        needed = content.doors[state.dungeon.layout.archways[action.archway].door].opens_on
        return (7 - needed) / 6 if needed > 1 else None
    return None
