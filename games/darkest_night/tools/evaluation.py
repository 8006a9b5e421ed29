"""What search and simulation make of a position."""

from collections.abc import Iterator

from ..aliases import Position
from ..cards import KEY, MONASTERY, RELIC
from ..queries.table import items_out


def evaluate(at: Position) -> list[float]:
    """Progress towards the ritual, weighed against the time and the strength that are left."""
    state, numbers = at.state, at.content.numbers
    items, relic = items_out(at), numbers.relic_keys + 0.5
    found = relic * items.count(RELIC) + items.count(KEY)
    progress = min(1.0, found / (relic * numbers.ritual_relics + 0.5))
    blights = sum(map(len, state.blights.values())) + 3 * len(state.blights[MONASTERY])
    darkness = state.darkness / (1.5 * numbers.most_darkness)
    time_left = max(0.0, 1 - darkness - blights / (17.5 * numbers.most_blights))
    strength = sum(min(hero.grace, 4) + len(hero.powers) / 2 for hero in state.heroes)
    heroes = min(1.0, 0.5 * progress + 0.35 * time_left + 0.15 * strength / (7 * len(state.heroes)))
    return [heroes] * len(state.heroes) + [1 - heroes] * at.options.necromancer_player


def traits(at: Position) -> Iterator[tuple[int, str]]:
    """The hero that each seat began with."""
    return enumerate(at.state.appeared[: len(at.state.heroes)])
