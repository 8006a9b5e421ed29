"""The Lightless minis: how they come onto the map, evolve and lose their Target tokens."""

from collections.abc import Iterable

from tabletop_engine.core import pick_one

from ...aliases import Ctx, Position
from ...cards import LEVELS, Level
from ...events import CreatureGenerated, Evolved
from ...queries.seats import first_player
from ...queries.zones import without_figures
from ...state import CREATURE_NAMES, Creature, State


def free_minis(at: Position, level: Level) -> int:
    return at.content.tracks.minis[level] - sum([c.level == level for c in at.state.creatures])


def generate_creatures(ctx: Ctx, zones: Iterable[str]) -> None:
    state = ctx.state
    free = without_figures(ctx, zones)
    room = min(len(CREATURE_NAMES) - len(state.creatures), free_minis(ctx, "beater"))
    has_choice = len(free) > room
    for _ in range(min(room, len(free))):
        zone = pick_one(ctx, first_player(ctx), "generate", free) if has_choice else free[0]
        free.remove(zone)
        name = next(name for name in CREATURE_NAMES if state.figure(name) is None)
        with ctx.event(CreatureGenerated, name, zone):
            state.creatures.append(Creature(name, zone))


def next_level(at: Position, creature: Creature, change: int = 1) -> Level | None:
    """What a Creature would become, if there is such a level and a mini of it."""
    rank = LEVELS.index(creature.level) + change
    if creature.seat is None and 0 <= rank < len(LEVELS) and free_minis(at, LEVELS[rank]) > 0:
        return LEVELS[rank]
    return None


def evolve(ctx: Ctx, creature: Creature, change: int = 1) -> None:
    if level := next_level(ctx, creature, change):
        with ctx.event(Evolved, creature.name, level):
            creature.level = level


def closest(at: Position, zone: str, creatures: list[Creature]) -> dict[str, Creature]:
    """Those of `creatures` that tie for the fewest steps, by name."""
    nearest = at.content.board.nearest(zone, [each.zone for each in creatures])
    return {each.name: each for each in creatures if each.zone in nearest}


def spend_token(state: State, creature: Creature) -> None:
    if creature.token:
        state.spent_tokens += (creature.token,)
        creature.token = ""
