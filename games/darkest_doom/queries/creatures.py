"""What the Lightless can become, and what they go for."""

from tabletop_engine.core import tied_for_least

from ..aliases import Position
from ..cards import LEVELS, Level
from ..state import Creature, State


def free_minis(at: Position, level: Level) -> int:
    return at.content.tracks.minis[level] - [c.level for c in at.state.creatures].count(level)


def next_level(at: Position, creature: Creature, change: int = 1) -> Level | None:
    """What a Creature would become, if there is such a level and a mini of it."""
    rank = LEVELS.index(creature.level) + change
    if creature.seat is None and 0 <= rank < len(LEVELS) and free_minis(at, LEVELS[rank]) > 0:
        return LEVELS[rank]
    return None


def closest(at: Position, zone: str, creatures: list[Creature]) -> dict[str, Creature]:
    """Those of `creatures` that tie for the fewest steps, by name."""
    nearest = at.content.board.nearest(zone, [each.zone for each in creatures])
    return {each.name: each for each in creatures if each.zone in nearest}


def zone_of_target(state: State, target: str) -> str:
    """Where a building or a Guardian is; nowhere, for a Guardian who has left the map."""
    if target in state.filaments:
        return target
    figure = state.figure(target)
    return figure.zone if figure else ""


def in_reach(at: Position, creature: Creature, target: str) -> bool:
    zone = zone_of_target(at.state, target)
    return zone == creature.zone or zone in at.content.board.neighbours(creature.zone)


def available_targets(at: Position, creature: Creature) -> list[str]:
    """The buildings that are neither Contaminated nor engaged, and the Guardians on the map."""
    state = at.state
    engaged = [
        c.target for c in state.creatures if c.name != creature.name and in_reach(at, c, c.target)
    ]
    most = at.content.numbers.filament_limit
    buildings = [z for z, n in state.filaments.items() if n < most and z not in engaged]
    return buildings + [each.name for each in state.guardians if each.zone]


def nearest_targets(at: Position, creature: Creature, targets: list[str]) -> list[str]:
    """Of equally near buildings, those with the most Filaments."""
    state, steps = at.state, at.content.lodge_board.distances(creature.zone)
    return tied_for_least(
        targets, lambda each: (steps[zone_of_target(state, each)], -state.filaments.get(each, 0))
    )


def likely_targets(at: Position, creature: Creature) -> list[str]:
    """What a Creature would pursue now. If there are several, a player chooses."""
    available = available_targets(at, creature)
    if creature.seat is not None:
        return available
    for mark in at.content.targets[creature.token].targets if creature.token else ():
        name = (
            mark.colour if mark.kind == "guardian" else at.content.building[mark.kind, mark.colour]
        )
        if name in available:
            return [name]
    return nearest_targets(at, creature, [name for name in available if name in at.state.filaments])
