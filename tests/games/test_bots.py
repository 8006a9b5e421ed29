"""What the heuristic and the learned value of every game must offer."""

from collections import Counter
from importlib import import_module
from math import isfinite

import attrs
import pytest

import tabletop_engine as tt
from tabletop_engine.core.judging.inputs import names_of, observed, signs_of
from tabletop_engine.testing.styles import mixed_policy

every_game = pytest.mark.parametrize("name", tt.list_games())


def positions(name, seed, options, most=250):
    """Of a mixed game: the first few of each kind of decision, and every tenth."""
    game, seen = tt.new_game(name, seed, **options), Counter()
    policy = mixed_policy(game, seed)
    while not game.is_over and game.decisions < most:
        seen[game.decision.kind] += 1
        if seen[game.decision.kind] <= 2 or game.decisions % 10 == 0:
            yield game
        game.apply(policy(game.decision))


@every_game
def test_the_heuristic_scores_every_option_and_takes_the_best(name):
    spec = tt.new_game(name).rules.spec
    bot = spec.heuristic()
    for seed, options in enumerate(spec.variants):
        for game in positions(name, seed, options):
            view = game.view(game.decision.seat)
            scores = bot.scores(view)
            assert set(scores) == set(view.legal_actions()) and all(map(isfinite, scores.values()))
            assert scores[bot.choose(view)] == max(scores.values())
            assert all(0 <= chance <= 1 for chance in game.evaluate())


@every_game
def test_each_weight_is_exported_and_says_what_it_is(name):
    package = import_module(f"tabletop_engine.games.{name}")
    assert package.HeuristicBot().weights == package.Weights()
    assert all(field.metadata["is"] and field.default for field in attrs.fields(package.Weights))


@every_game
def test_search_knows_the_turns_and_the_decisions_that_matter(name):
    spec = tt.new_game(name).rules.spec
    assert set(spec.planning.matters) <= set(spec.decisions)
    assert len({game.turn for game in positions(name, 1, {})}) >= 3


@every_game
def test_the_shipped_model_fits_the_game(name):
    """If not, run the command in its `made_by` again, and move the file to `tools/value.json`."""
    spec = tt.new_game(name).rules.spec
    model = import_module(f"tabletop_engine.games.{name}.tools.evaluation").VALUE.model
    assert (model.game, model.version) == (name, spec.version) and "--seed=" in model.made_by
    side, inputs, signs = None if model.party else 0, set(), set()
    for game in positions(name, 1, {}):
        table = game.table()
        inputs.update(names_of(observed(spec.encode, table, game.seats).layout, side))
        signs.update(spec.planning.signs(table, 0))
        inputs.update(signs_of(spec.planning.signs, table, side))
    inputs.update(f"in phase[{phase}]" for phase in spec.schedule.plans)
    inputs.update(f"at decision[{kind}]" for kind in spec.decisions)
    assert {each for each in model.weights if each.endswith("]")} <= inputs
    assert signs <= set(model.weights)
