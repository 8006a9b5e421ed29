"""The map: distances, buildings, and where a figure can go."""

from collections.abc import Iterable, Sequence
from typing import Final

from ..aliases import Position
from ..cards import WINTER_MOUNTAIN
from ..state import Guardian

CONTAMINATED_CITADEL_AP: Final = 2


def distance(at: Position, start: str, goal: str) -> int:
    """The fewest steps between two Zones, without the Black Lodge."""
    return at.content.board.distances(start)[goal]


def contaminated(at: Position, building: str) -> bool:
    """Whether a building has all of its Filaments."""
    return at.state.filaments[building] >= at.content.numbers.filament_limit


def contaminated_citadels(at: Position) -> list[str]:
    filaments, most = at.state.filaments, at.content.numbers.filament_limit
    return [zone for zone in at.content.citadels if filaments[zone] >= most]


def step_cost(at: Position, zone: str) -> int:
    """The AP that a step into a Zone costs."""
    return CONTAMINATED_CITADEL_AP if zone in at.content.citadels and contaminated(at, zone) else 1


def temple_of(at: Position, guardian: Guardian) -> str:
    """The Zone of the Blood Temple of a Guardian's colour."""
    return at.content.building["temple", guardian.name]


def zone_of(at: Position, guardian: Guardian) -> str:
    """Where a player stands, as a Guardian or as the Leader of the Hunt."""
    return guardian.zone or next(c.zone for c in at.state.creatures if c.seat == guardian.seat)


def zones_within(at: Position, start: str, steps: int) -> list[str]:
    """The other Zones that a Guardian's move of up to `steps` can end in."""
    reach = at.content.board.distances(start)
    return [zone for zone in at.content.board if 0 < reach[zone] <= steps]


def without_figures(at: Position, zones: Iterable[str]) -> list[str]:
    taken = [WINTER_MOUNTAIN, *[figure.zone for figure in at.state.figures]]
    return [zone for zone in zones if zone not in taken]


def push_zones(at: Position, start: str) -> Sequence[str]:
    """Where a figure can be pushed: beside no token if possible, and never onto a figure."""
    state, board = at.state, at.content.open_board
    free = without_figures(at, board.neighbours(start))
    if not free:
        return board.nearest(start, without_figures(at, board))
    tokens = [*state.pools, *[zone for each in state.guardians for zone in each.traps]]
    return [zone for zone in free if zone not in tokens] or free
