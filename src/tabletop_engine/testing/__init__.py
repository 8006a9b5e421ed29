"""Rule tests: scenarios, properties, Hypothesis strategies, and the contract of a game."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tabletop_engine.testing.checking import check
from tabletop_engine.testing.contract import check_game
from tabletop_engine.testing.coverage import Coverage
from tabletop_engine.testing.exploring import explore
from tabletop_engine.testing.failures import ContractError, NeverCameUp, RuleFailure, ScenarioError
from tabletop_engine.testing.golden import check_golden
from tabletop_engine.testing.ledger import check_ledger
from tabletop_engine.testing.mutating.faults import Fault
from tabletop_engine.testing.mutating.mutation import Mutation, mutate
from tabletop_engine.testing.mutating.planting import planted
from tabletop_engine.testing.properties import Property, always, whenever
from tabletop_engine.testing.scenarios import Scenario, play_phase, scenario, table_with
from tabletop_engine.testing.windows.checking import check_windows, no_choice_is_lost

if TYPE_CHECKING:
    from tabletop_engine.testing.machine import state_machine
    from tabletop_engine.testing.strategies import (
        decks,
        dice,
        dice_pools,
        game_options,
        graphs,
        grids,
        played_positions,
        positions,
    )

__all__ = [
    "ContractError",
    "Coverage",
    "Fault",
    "Mutation",
    "NeverCameUp",
    "Property",
    "RuleFailure",
    "Scenario",
    "ScenarioError",
    "always",
    "check",
    "check_game",
    "check_golden",
    "check_ledger",
    "check_windows",
    "decks",
    "dice",
    "dice_pools",
    "explore",
    "game_options",
    "graphs",
    "grids",
    "mutate",
    "no_choice_is_lost",
    "planted",
    "play_phase",
    "played_positions",
    "positions",
    "scenario",
    "state_machine",
    "table_with",
    "whenever",
]


def __getattr__(name: str) -> Any:
    # The rest of the kit works without Hypothesis.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        module = import_module(
            f"{__name__}.{'machine' if name == 'state_machine' else 'strategies'}"
        )
    except ModuleNotFoundError as error:
        raise ImportError(f"{name} needs: pip install 'tabletop-engine[testing]'") from error
    return getattr(module, name)
