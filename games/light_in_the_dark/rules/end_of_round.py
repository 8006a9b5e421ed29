"""Rulebook, End of Round: the Time marker and its icons."""

from tabletop_engine.core import Successors

from ..aliases import Ctx
from ..events import EnemiesStrengthened, Respawned, TimeAdvanced
from ..queries.table import rounds_left, time_marker
from .combat import FIGHT_ALL_ADJACENT
from .endings import end_game
from .quests import check_quest
from .terrain import spawn


def end_round(ctx: Ctx) -> Successors:
    state = ctx.state
    if not rounds_left(ctx):
        end_game(ctx, "out_of_time")
    with ctx.event(TimeAdvanced, state.round + 1):
        state.round += 1
        quest, space = time_marker(ctx)
        if space == 1:
            state.deeds = ()
            check_quest(ctx)  # the Hero may already have what it asks for
        if (
            space in quest.strength_icons
            and state.modifier < ctx.content.numbers.strength_modifiers
        ):
            with ctx.event(EnemiesStrengthened, state.modifier + 1):
                state.modifier += 1
        if space in quest.respawn_icons:
            _respawn(ctx)
            return (FIGHT_ALL_ADJACENT,)
    return None


def _respawn(ctx: Ctx) -> None:
    state = ctx.state
    with ctx.event(Respawned):
        for card, _, _ in state.layout:
            for space in ctx.content.marked[card, "enemy"]:
                if space not in state.enemies and space != state.hero.space:
                    spawn(ctx, space)
