"""A game with no map, to judge by: some fights with random Enemies, and then the Boss.

It is small enough to solve exactly, rewards and tops of tracks included.
"""

from functools import lru_cache
from typing import Final, NamedTuple

from ..aliases import Position
from ..cards import Content
from .odds import wound_odds

MOST_FIGHTS: Final = 20
_LAST_FIGHTS: Final = 4


class Gauntlet(NamedTuple):
    """What stays the same from the first fight to the last."""

    content: Content
    sheet: str
    arms: int
    """Strength from ongoing Items."""
    modifier: int
    final_modifier: int
    """For the Boss, and the last few fights before it."""
    boss: str
    """Empty while it could be any."""


def gauntlet_ahead(at: Position, final_modifier: int) -> Gauntlet:
    state, content = at.state, at.content
    arms = sum(content.items[held.card].strength for held in state.hero.items)
    return Gauntlet(content, state.hero.sheet, arms, state.modifier, final_modifier, state.boss)


@lru_cache(maxsize=1 << 16)
def chance_to_survive(run: Gauntlet, fights: int, health: int, strength: int) -> float:
    content = run.content
    if fights:
        modifier = run.final_modifier if fights <= _LAST_FIGHTS else run.modifier
        return sum(
            card.copies
            * chance_after(run, fights - 1, health, strength, card.id, card.health, modifier)
            for card in content.enemies.values()
        ) / len(content.enemy_deck)
    bosses = [run.boss] if run.boss else list(content.bosses)
    bonus = run.final_modifier + content.terrain[content.boss_terrain].strength
    return sum(
        sum(wound_odds(_lead(run, strength, boss) - bonus, content.bosses[boss].health, health))
        for boss in bosses
    ) / len(bosses)


@lru_cache(maxsize=1 << 16)
def chance_after(
    run: Gauntlet, fights: int, health: int, strength: int, enemy: str, left: int, bonus: int
) -> float:
    """With one more fight first, against an Enemy with `left` Health and `bonus` more Strength."""
    top, reward = run.content.heroes[run.sheet].top, run.content.enemies[enemy].reward
    odds = wound_odds(_lead(run, strength, enemy) - bonus, left, health) if left else (1.0,)
    chance = 0.0
    for wounds, likelihood in enumerate(odds):
        healed = min(top["health"], health - wounds + ("health" in reward))
        stronger = min(top["strength"], strength + ("strength" in reward))
        chance += likelihood * max(
            chance_to_survive(run, fights, healed, strength),
            chance_to_survive(run, fights, health - wounds, stronger),
        )
    return chance


def _lead(run: Gauntlet, strength: int, enemy: str) -> int:
    sheet, figure = run.content.heroes[run.sheet], run.content.figures[enemy]
    return strength + run.arms + sheet.bonus * (figure.type == sheet.specialty) - figure.strength
