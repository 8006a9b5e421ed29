"""Each game gives the testing kit and its reference what they need."""

import ast
import inspect
import random
from importlib import import_module
from pathlib import Path

import pytest

import tabletop_engine as tt
from tabletop_engine.core import Modifier, find_all, placing
from tabletop_engine.testing import check, scenario

pytestmark = pytest.mark.parametrize("name", tt.list_games())


def package(name):
    return import_module(f"tabletop_engine.games.{name}")


def test_every_event_query_and_helper_has_a_line_of_meaning(name):
    game = package(name)
    exported = [getattr(game, each) for each in game.__all__]
    functions = [f for f in exported if isinstance(f, placing) or inspect.isroutine(f)]
    assert [f.__name__ for f in (*game.GAME.events, *functions) if not f.__doc__] == []


def test_every_value_that_a_card_modifies_is_explained(name):
    game = tt.new_game(name, 0)
    used = {modifier.value for modifier in find_all(Modifier, game.content)}
    assert used <= {value for value, meaning in game.rules.spec.values.items() if meaning}


def test_every_helper_that_arranges_a_table_can_be_called_without_a_state(name):
    game = package(name)
    exported = [getattr(game, each) for each in game.__all__]
    helpers = [f for f in exported if getattr(f, "__module__", "").endswith(".checks.arranging")]
    assert helpers and [f.__name__ for f in helpers if not isinstance(f, placing)] == []


def test_every_invariant_says_which_value_is_wrong(name):
    silent = []
    for path in Path(package(name).__file__).parent.glob("checks/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            is_require = isinstance(node, ast.Call) and ast.unparse(node.func) == "require"
            if is_require and not node.keywords and isinstance(node.args[1], ast.Constant):
                silent.append(f"{path.name}:{node.lineno}")
    assert silent == []


def test_steering_is_repeatable_and_its_tables_keep_the_invariants(name):
    arranging = package(name).GAME.arranging
    assert arranging.stage and arranging.placements
    first, second = (check(name, steps=25, seed=3, variants=True) for _ in range(2))
    assert first == second and first.cards


def test_a_table_arranged_at_any_phase_stays_valid_in_the_rounds_after(name):
    spec = package(name).GAME
    phases = [phase.name for root in spec.phases for phase in root.walk()]
    for at in phases[phases.index(spec.arranging.at) :]:
        game, choose = scenario(name, at=at, seed=1), random.Random(0).choice
        for _ in range(60):
            if game.decision is not None:
                game.follow(str(choose(game.decision.options)))
        game.check_invariants()
