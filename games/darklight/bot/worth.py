"""What the bot thinks that cards are worth."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Final

from tabletop_engine.core import Outcome

from ..aliases import Position
from ..cards import Content, Stat
from ..rules.accursed.items import can_equip, in_the_way
from ..state import Accursed
from ..vocabulary.effects import flow
from ..vocabulary.effects import on_campaign as road
from ..vocabulary.effects import on_characters as on

_STATS: Final[dict[str, float]] = {
    "armour": 2, "endurance": 2.5, "melee_attacks": 4, "ranged_attacks": 4, "melee_hit": 2,
    "ranged_hit": 2, "health": 0.7, "source": 3, "evasion": 0.4, "fire_resistance": 0.2,
    "poison_resistance": 0.2, "belt": 0.2, "initiative": 0.2,
}  # fmt: skip


def bonus_worth(bonus: Mapping[Stat, int]) -> float:
    return sum(_STATS.get(stat, 1) * add for stat, add in bonus.items())


def good_of(outcomes: Iterable[Outcome], armour: int = 3, wounds: int = 3) -> float:
    """Roughly how many Wounds these outcomes are worth to whoever they act on."""
    return sum(_good_of(each, armour, wounds) for each in outcomes)


def _good_of(each: Outcome, armour: int, wounds: int) -> float:
    match each:
        case on.Wounds(amount):
            return -amount.mean
        case on.Damage(amount, plus):
            return -max(0.0, amount.mean + (4 if plus else 0) - armour)
        case on.Healing(amount):
            return min(amount.mean, wounds)
        case on.Modify(stat, add):
            return _STATS.get(stat, 1) * add * 0.7
        case on.Gain(track, amount, times):
            return amount.mean * times * (0.1 if track == "crowns" else 0.6)
        case on.Lose(track, amount, times):
            return -amount.mean * times * (0.1 if track == "crowns" else 0.6)
        case flow.Each(who, do):
            return good_of(do, armour, wounds) * (-1.5 if who.endswith("monsters") else 1)
        case flow.Test(passed=passed, failed=failed, each_six=each_six):
            return sum(good_of(do, armour, wounds) for do in (passed, failed, each_six)) / 2
        case flow.Chance(passed=passed, failed=failed):
            return (good_of(passed, armour, wounds) + good_of(failed, armour, wounds)) / 2
        case road.Days(add):
            return -add
        case road.Reputation(amount):
            return amount / 2
    return _PLAIN.get(type(each), 0)


_PLAIN: Final[dict[type, float]] = {
    on.Afflict: -2.5, on.Insanity: -3, on.Hardship: -6, on.Push: -0.5, on.Calm: 3, on.Cure: 4,
    on.Raise: 12, on.Treasure: 4, on.Supply: 2, on.LoseItem: -4, on.MendInjury: 8,
    road.LevelUp: 20, road.LearnMiracle: 3,
}  # fmt: skip


@lru_cache(maxsize=2048)
def item_worth(content: Content, sheet: str, item: str) -> float:
    card, dashboard = content.items[item], content.accursed[sheet]
    worth = bonus_worth(card.bonus) + 0.5 * bool(card.do or "light" in card.keywords)
    worth += good_of(card.each_round)
    if card.damage:
        attacks = dashboard.values.get("ranged_attacks" if card.range else "melee_attacks", 0)
        worth += (card.damage.mean + 2 * card.to_hit) * (attacks + card.extra_attacks)
    if dashboard.spells:
        worth += 30 * ("catalyst" in card.keywords)
        worth -= 4 * any(keyword.endswith("_armour") for keyword in card.keywords)
    return worth


def gain_from(at: Position, accursed: Accursed, item: str) -> float:
    """How much better off an Accursed would be with an item Equipped."""
    content = at.content
    if not can_equip(at, accursed, item) or item in accursed.equipped:
        return 0
    card, held = content.items[item], in_the_way(at, accursed, item)
    lost = [item_worth(content, accursed.sheet, each) for each in held]
    one_of_two = len(lost) == 2 and "two_hands" not in card.keywords
    return item_worth(content, accursed.sheet, item) - (min(lost) if one_of_two else sum(lost))
