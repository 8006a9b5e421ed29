"""A character's values after every modifier."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Final

from ..aliases import Position
from ..cards import (
    ATTRIBUTES,
    MAX_ATTACKS,
    MAX_REACH,
    STATS,
    Bonus,
    Content,
    MonsterCard,
    Stat,
    Trait,
)
from ..state import Accursed, Boon, Character, Monster

_CASTING_PENALTY: Final = {"medium_armour": 2, "heavy_armour": 3}
_KEYWORD_CHANGES: Final = {"light": "light", "catalyst": "source"} | dict.fromkeys(
    _CASTING_PENALTY, "casting"
)
_KEPT_IN_DEATH: Final = ("health", "sanity", "belt")
Values = Mapping[str, int]


def values(at: Position, figure: Character, equipped: tuple[str, ...] | None = None) -> Values:
    """Every value of a character, optionally as if these were the items Equipped.

    `armour` and `evasion` are totals. `catalyst`, `distressed`, `souls` (a Monster's Soul value)
    and `weight_limit` are there too.
    """
    if isinstance(figure, Monster):
        return _of_monster(at.content, figure.kind, figure.level, figure.perks, figure.boons)
    return _of_accursed(
        at.content,
        figure.sheet,
        figure.equipped if equipped is None else equipped,
        figure.skills,
        figure.injuries,
        figure.training,
        figure.level,
        figure.insanity,
        figure.severe_wounds,
        figure.fatigued,
        figure.status == "dead",
        figure.boons,
    )


def _add_up_bonuses(bonuses: Iterable[Bonus], boons: tuple[Boon, ...]) -> dict[str, int]:
    stats: dict[str, int] = dict.fromkeys(STATS, 0)
    for bonus in bonuses:
        for stat, add in bonus.items():
            stats[stat] += add
    for boon in boons:
        stats[boon.stat] += boon.add
    return stats


@lru_cache(maxsize=4096)
def _of_accursed(
    content: Content,
    sheet: str,
    equipped: tuple[str, ...],
    skills: tuple[str, ...],
    injuries: tuple[str, ...],
    training: tuple[Stat, ...],
    level: int,
    insanity: int,
    severe_wounds: int,
    fatigued: bool,
    dead: bool,
    boons: tuple[Boon, ...],
) -> Values:
    items = [content.items[item] for item in equipped]
    skills = content.accursed[sheet].skills + skills
    bonuses = [content.accursed[sheet].values, *(content.skills[each].bonus for each in skills)]
    bonuses += [content.injuries[each].bonus for each in (injuries[:-1] if dead else injuries)]
    for item in items:
        bonuses.append({s: n for s, n in item.bonus.items() if not dead or s in _KEPT_IN_DEATH})
    stats = _add_up_bonuses(bonuses, boons)
    keywords = [] if dead else [keyword for item in items for keyword in item.keywords]
    stats["light"] += "light" in keywords
    stats["catalyst"] = "catalyst" in keywords and not content.accursed[sheet].faithful
    stats["casting"] -= sum(_CASTING_PENALTY.get(keyword, 0) for keyword in keywords)
    health = stats["health"] + (level - 1) * content.box.health_per_level
    stats["health"] = max(1, health) - severe_wounds
    stats["sanity"] = max(1, stats["sanity"])
    stats["belt"] = max(0, stats["belt"])
    stats["movement"] = min(MAX_REACH, max(1, stats["movement"]))
    stats["distressed"] = insanity >= stats["sanity"]
    for attribute in ATTRIBUTES:
        score = max(0, stats[attribute] + training.count(attribute) - stats["distressed"])
        stats[attribute] = halved(score) if fatigued else score
    stats["armour"] = max(0, stats["armour"] + stats["endurance"])
    stats["evasion"] = max(0, stats["evasion"] + stats["agility"])
    stats["weight_limit"] = content.numbers.weight_limit + stats["strength"]
    return MappingProxyType(stats)


@lru_cache(maxsize=2048)
def _of_monster(
    content: Content, kind: str, level: int, perks: tuple[str, ...], boons: tuple[Boon, ...]
) -> Values:
    card = content.monsters[kind]
    row = card.at_level(level)
    printed: Bonus = {
        "strength": row.strength,
        "endurance": row.endurance,
        "perception": row.perception,
        "health": row.health,
        "movement": card.movement,
        "initiative": card.initiative,
        "melee_attacks": card.melee.attacks,
        "ranged_attacks": card.ranged.attacks if card.ranged else 0,
    }
    stats = _add_up_bonuses(
        [printed, card.bonus, *(content.perks[perk].bonus for perk in perks)], boons
    )
    for attribute in ATTRIBUTES:
        stats[attribute] = max(0, stats[attribute])
    stats["health"] = max(1, stats["health"])
    stats["movement"] = min(MAX_REACH, max(0, stats["movement"])) if card.movement else 0
    stats["armour"] = max(0, stats["armour"] + stats["endurance"])
    for attacks in ("melee_attacks", "ranged_attacks"):
        stats[attacks] = min(MAX_ATTACKS, stats[attacks])
    stats["souls"] = row.souls
    return MappingProxyType(stats)


def forget_values() -> None:
    _of_accursed.cache_clear()
    _of_monster.cache_clear()


def halved(number: int) -> int:
    """Half, rounded up."""
    return (number + 1) // 2


def weight(at: Position, items: Iterable[str]) -> int:
    cards, stats = at.content.items, 0
    for item in items:
        stats += cards[item].weight
    return stats


def wounds_left(at: Position, figure: Character) -> int:
    """How many more Wounds would kill a character."""
    return values(at, figure)["health"] - figure.wounds


def skills_of(at: Position, accursed: Accursed) -> tuple[str, ...]:
    """Their Dashboard's own rules, and the Skills that they have learnt."""
    return at.content.accursed[accursed.sheet].skills + accursed.skills


def card_and_perks(at: Position, monster: Monster) -> list[MonsterCard | Trait]:
    return [at.content.monsters[monster.kind], *(at.content.perks[p] for p in monster.perks)]


def cards_behind(at: Position, figure: Character, stats: Collection[str]) -> list[str]:
    """The Equipped items, Skills, Injuries and Perks that change any of these values."""
    content = at.content
    if isinstance(figure, Monster):
        return [perk for perk in figure.perks if _changes(content.perks[perk].bonus, stats)]
    items = [content.items[each] for each in figure.equipped]
    return [
        *(
            item.id
            for item in items
            if _changes(item.bonus, stats)
            or any(_KEYWORD_CHANGES.get(keyword) in stats for keyword in item.keywords)
        ),
        *(each for each in skills_of(at, figure) if _changes(content.skills[each].bonus, stats)),
        *(each for each in figure.injuries if _changes(content.injuries[each].bonus, stats)),
    ]


def _changes(bonus: Bonus, stats: Collection[str]) -> bool:
    return any(add and stat in stats for stat, add in bonus.items())


def group_level(at: Position) -> int:
    """The mean Level, rounded up, with each Accursed's raised by their Dark Bounty."""
    party, per_level = at.state.party, at.content.numbers.bounty_per_level
    levels = [each.level + each.bounty // per_level for each in party if each.status != "lost"]
    return -(-sum(levels) // len(levels))


def ability_dice(at: Position, accursed: Accursed, ability: str) -> int:
    """The Attribute Bonus, rounded down once, and the points assigned."""
    have = values(at, accursed)
    bonus = sum(have[name] * share for name, share in at.content.abilities[ability].formula.items())
    return max(0, int(bonus + 1e-9)) + accursed.abilities.count(ability)
