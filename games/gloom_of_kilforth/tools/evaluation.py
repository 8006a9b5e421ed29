"""How good a position is, for search, and what to group results by."""

from collections.abc import Iterator
from itertools import combinations

from ..aliases import Position
from ..queries.table import (
    can_meet,
    chapter_cost,
    chapter_keywords,
    days_left,
    distance,
    finale_of,
    foe_health,
    victory_points,
)
from ..state import COMPLETE, FINALE, Hero

_GOLD = 30
"""The wealth beyond which more counts for nothing."""


def _saga_progress(at: Position, hero: Hero) -> float:
    """From 0 to 1, with credit for the gold, keywords and successes gathered for the next step."""
    if hero.chapter == COMPLETE or not hero.saga:
        return float(hero.chapter == COMPLETE)
    if hero.chapter == FINALE:
        finale = finale_of(at, hero)
        near = 1 - distance(at, hero.location, finale.location) / 8
        part = 0.4 * near + 0.5 * min(1, hero.successes(finale.id) / max(1, finale.value))
    else:
        keywords, cards = chapter_keywords(at, hero), [*hero.hand, *hero.assets]
        met = max(
            count
            for count in range(len(keywords) + 1)
            if any(can_meet(at, some, cards) for some in combinations(keywords, count))
        )
        part = 0.55 * met / len(keywords) + 0.3 * min(1, hero.gold / (chapter_cost(at, hero) or 1))
    return (hero.chapter - 1 + part) / FINALE


def _prospects(at: Position, hero: Hero) -> float:
    if hero.eliminated:
        return 0.0
    state = at.state
    harm = [
        1 if each.defeated else min(0.9, each.damage / foe_health(at, hero, each.card))
        for each in state.ancients
    ]
    near = [1 - distance(at, hero.location, a.location) / 8 for a in state.ancients if a.location]
    return (
        0.55 * _saga_progress(at, hero)
        + 0.2 * sum(harm) / max(1, len(harm))
        + 0.03 * max(near, default=0) * (hero.chapter == COMPLETE)
        + 0.07 * min(1, hero.hp / 8)
        + 0.05 * min(1, victory_points(at, hero) / _GOLD)
        + 0.1 * days_left(at) / len(at.content.nights)
    )


def evaluate(at: Position) -> list[float]:
    """Progress through the saga and against the Ancients, with health, wealth and time left."""
    each = [_prospects(at, hero) for hero in at.state.heroes]
    if not at.options.competitive:
        return [min(1.0, sum(each) / len(each))] * len(each)
    rivals = [max(each[:seat] + each[seat + 1 :]) for seat in range(len(each))]
    return [(1 + mine - best) / 2 for mine, best in zip(each, rivals, strict=True)]


def traits(at: Position) -> Iterator[tuple[int, str]]:
    """Each seat's race, class and saga."""
    for hero in at.state.heroes:
        yield from ((hero.seat, trait) for trait in (hero.race, hero.hero_class, hero.saga))
