"""Rulebook, Generation Symbols and Creature Activation: how the Lightless appear and evolve."""

from collections.abc import Iterable

from tabletop_engine.core import pick_one

from ...aliases import Ctx
from ...events import CreatureGenerated, Evolved
from ...queries.creatures import free_minis, next_level
from ...queries.seats import first_player
from ...queries.zones import without_figures
from ...state import CREATURE_NAMES, Creature, State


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


def evolve(ctx: Ctx, creature: Creature, change: int = 1) -> None:
    if level := next_level(ctx, creature, change):
        with ctx.event(Evolved, creature.name, level):
            creature.level = level


def spend_token(state: State, creature: Creature) -> None:
    if creature.token:
        state.spent_tokens += (creature.token,)
        creature.token = ""
