"""How good a position is for each seat, for search, and what tells the seats apart."""

from collections.abc import Iterator
from math import exp

from ..aliases import Position
from ..cards import STATS
from ..queries.guardians import alliance_points
from ..state import Guardian


def _strength(at: Position, guardian: Guardian) -> float:
    """In points of final Fame, roughly."""
    late = at.state.round / at.content.numbers.rounds
    points = alliance_points(at, guardian) * (0.5 + late / 2) + guardian.fame * (
        0.2 + late**4 * 0.8
    )
    if guardian.role == "bot":
        return points + 6 * (1 - late)
    stats = sum(getattr(guardian, stat) for stat in STATS) - 12
    means = stats + guardian.coins / 4 + guardian.harm_supply / 3 + len(guardian.equipment) / 2 + 4
    relics = 0.6 * guardian.relics.count("stone") ** 2 + guardian.relics.count("lantern")
    return points + relics + guardian.acolytes - guardian.moths + means * (1.1 - late)


def evaluate(at: Position) -> list[float]:
    """Each seat's share of the Guardians' chances, weighed against the spread of the Darkness."""
    state = at.state
    spread = sum(state.filaments.values()) / (
        at.content.numbers.filament_limit * len(state.filaments)
    )
    doom = 1 / (1 + exp(10 * (0.3 + 0.64 * state.round / at.content.numbers.rounds - spread)))
    standings = {
        each.seat: _strength(at, each) for each in state.guardians if each.role in ("player", "bot")
    }
    best = max(standings.values(), default=0)
    weights = {seat: exp((standing - best) / 4) for seat, standing in standings.items()}
    share = (1 - doom) / (sum(weights.values()) or 1)
    return [
        doom if each.role == "absorbed" else weights.get(each.seat, 0) * share
        for each in state.guardians[: at.options.seats]
    ]


def traits(at: Position) -> Iterator[tuple[int, str]]:
    """Each player's Guardian and colour."""
    for each in at.state.guardians[: at.options.seats]:
        yield from ((each.seat, each.sheet), (each.seat, each.name))
