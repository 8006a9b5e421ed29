"""The sequence of play, to be read beside the rulebook. The core's scheduler runs it."""

from collections.abc import Callable
from typing import Final

from tabletop_engine.core import Effect, Successors

from ..aliases import Ctx, Phase
from .combat import FIGHT_ALL_ADJACENT, CombatRound, engage, is_engaged
from .end_of_round import end_round
from .enemy_phase import NextEnemy, begin_enemy_phase
from .hero_phase import Moving, begin_hero_phase, begin_move_action
from .setup import set_up


def _stack(*effects: Effect) -> Callable[[Ctx], Successors]:
    """For a phase that only puts these effects on the stack."""
    return lambda ctx: effects


MOVE_ACTION: Final = Phase(
    "move_action",
    _stack(Moving()),
    when=lambda ctx: ctx.state.moves_left > 0,
    repeats=True,
    opens=begin_move_action,
)

ROUND: Final = Phase(
    "round",
    steps=(
        Phase("hero", begin_hero_phase, steps=(MOVE_ACTION,)),
        Phase(
            "enemy",
            _stack(NextEnemy()),
            when=lambda ctx: bool(ctx.state.enemies),
            opens=begin_enemy_phase,
        ),
        Phase("end_of_round", end_round),
    ),
    repeats=True,
)

PHASES: Final = (
    Phase(
        "game",
        steps=(
            Phase("setup", set_up),
            Phase("opening_combat", _stack(FIGHT_ALL_ADJACENT)),
            ROUND,
        ),
        repeats=True,  # only a campaign gets as far as a second one
    ),
)

COMBAT: Final = Phase("combat", _stack(CombatRound()), when=is_engaged, repeats=True, opens=engage)
"""It has no place in the round: it interrupts whatever brought the Hero and an Enemy together."""
