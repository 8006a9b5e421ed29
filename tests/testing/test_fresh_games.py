"""Steering, seeds from pytest, remembered failures, and what Hypothesis shrinks."""

import re
import sys
from importlib import import_module

import pytest
from hypothesis import Phase as Stage
from hypothesis import given, settings
from hypothesis.database import InMemoryExampleDatabase
from hypothesis.stateful import run_state_machine_as_test

import tabletop_engine as tt
from tabletop_engine.core import Arranging, Fired, Phase
from tabletop_engine.games import light_in_the_dark as lid
from tabletop_engine.testing import (
    ContractError,
    RuleFailure,
    always,
    check,
    check_game,
    explore,
    play_phase,
    played_positions,
    state_machine,
)
from tabletop_engine.testing.switches import switches
from tests.toys import NO, YES, ask, toy_spec

LIGHT = "light_in_the_dark"
UNSHRUNK = (Stage.reuse, Stage.generate)


def climb(ctx):
    """Each rung is a card. One slip of the die or of the player ends the game."""
    if ask(ctx) is NO or ctx.roll()[0] < 4:
        ctx.end("done")
    ctx.state.count += 1
    ctx.emit(Fired, f"rung_{ctx.state.count}")


def ladder(rungs, **more):
    cards = [f"rung_{number}" for number in range(1, rungs + 1)]
    return toy_spec(Phase("climb", climb, repeats=True), cards=lambda content: cards, **more)


def test_steering_gets_further_than_whole_games_by_branching():
    # One game in 4 ** 10 gets to the top.
    assert check(ladder(10), games=300).unseen_cards
    assert check(ladder(10), steps=300).unseen_cards == []


def test_steering_starts_from_tables_that_put_a_card_in_play():
    def stage(table, card, choose):
        table.state.count = int(card.removeprefix("rung_")) - 1
        return "climb"

    cards = lambda content: ["rung_500", "rung_900"]  # noqa: E731
    arranging = Arranging(quiet=lambda table: None, at="climb", stage=stage)
    spec = toy_spec(Phase("climb", climb, repeats=True), cards=cards, arranging=arranging)
    assert check(spec, steps=100).share_of_cards == 1


def stays_low(table):
    assert table.state.count < 7


def test_a_steered_failure_is_repeated_by_its_seed_and_steps():
    with pytest.raises(RuleFailure, match=r"at step \d+ from seed 4") as first:
        check(ladder(10), stays_low, seconds=600, seed=4)
    steps = first.value.steering_steps
    assert check(ladder(10), stays_low, steps=steps - 1, seed=4).steps == steps - 1
    with pytest.raises(RuleFailure) as again:
        check(ladder(10), stays_low, steps=steps, seed=4)
    assert str(again.value) == str(first.value)


@pytest.fixture
def database():
    kept = InMemoryExampleDatabase()
    settings.register_profile("remembering", database=kept, derandomize=False, deadline=None)
    settings.load_profile("remembering")
    yield kept
    settings.load_profile("seeded")


def test_a_failure_is_tried_first_until_it_passes(database, monkeypatch):
    most = [1]

    def is_low(table):
        assert table.state.count <= most[0]

    monkeypatch.setattr(switches(), "seed", 1000)
    with pytest.raises(RuleFailure) as found:
        check(ladder(3), is_low, games=200)
    monkeypatch.setattr(switches(), "seed", 0)
    assert check(ladder(3), stays_low, games=1).games == 1  # another test leaves it alone
    with pytest.raises(RuleFailure) as remembered:
        check(ladder(3), is_low, games=1)
    assert remembered.value.seed == found.value.seed >= 1000
    most[0] = 99
    assert check(ladder(3), is_low, games=1).games == 1 and not any(database.data.values())


def test_a_passing_state_machine_keeps_anothers_failure(database):
    few = settings(max_examples=20, stateful_step_count=5, phases=UNSHRUNK, database=database)
    failing = state_machine(LIGHT, always(lambda table: not table.state.scopes[1:]))
    with pytest.raises(AssertionError):
        run_state_machine_as_test(failing, settings=few)
    saved = {key: set(values) for key, values in database.data.items() if values}
    run_state_machine_as_test(state_machine(LIGHT, always(lambda table: None)), settings=few)
    assert saved and all(database.data[key] >= values for key, values in saved.items())


def test_the_state_machine_plays_with_the_heuristic_too():
    class Steady:
        def choose(self, view):
            return YES

    def add(ctx):
        ctx.state.count = ctx.state.count + 1 if ask(ctx) is YES else 0

    spec = toy_spec(Phase("add", add, repeats=True), heuristic=Steady)
    machine = state_machine(spec, lambda table: table.state.count < 40)
    with pytest.raises(AssertionError):
        run_state_machine_as_test(
            machine, settings=settings(max_examples=30, stateful_step_count=8, phases=UNSHRUNK)
        )


def test_hypothesis_shrinks_the_moves_of_explore():
    def add(ctx):
        ctx.state.count += ctx.ask(0, "say", (NO, YES)) is YES

    @settings(phases=(Stage.generate, Stage.shrink))
    @given(played_positions(toy_spec(Phase("add", add, repeats=True)), decisions=0))
    def count_stays_under_three(game):
        explore(game, lambda table: table.state.count < 3, decisions=30)

    with pytest.raises(RuleFailure) as raised:
        count_stays_under_three()
    notes = "\n".join(raised.value.__notes__)
    assert re.findall(r"\(seat 0, say\): '(.*)'", notes) == ["say yes"] * 3


def test_pytest_chooses_the_seed_and_the_number_of_games(pytester):
    pytester.makepyfile("""
        from pathlib import Path
        from tabletop_engine.testing import checking, check

        def test_check(monkeypatch):
            seeds = []
            monkeypatch.setattr(checking, "play_watched", lambda watcher, seed: seeds.append(seed))
            check("light_in_the_dark", games=2)
            check("light_in_the_dark", games=1, seed=7)
            Path("seeds").write_text(repr(seeds))
    """)

    def seeds(*switches):
        printed = pytester.runpytest("-q", *switches).stdout.str()
        return (pytester.path / "seeds").read_text(), printed

    assert seeds()[0] == "[0, 1, 7]"
    assert seeds("--tabletop-seed=50", "--tabletop-scale=2")[0] == "[50, 51, 52, 53, 7, 8]"
    played, printed = seeds("--tabletop-seed", "random", "-n", "1")
    seed = int(re.search(r"--tabletop-seed=(\d+)", printed)[1])
    assert played == repr([seed, seed + 1, 7])


def test_the_plugin_changes_nothing_for_another_project(pytester):
    pytester.makeconftest("""
        def pytest_addoption(parser):
            for flag in ("--update-goldens", "--sweep", "--rule"):
                parser.addoption(flag, action="store_true")
    """)
    pytester.makepyfile("""
        import sys, pytest

        @pytest.mark.sweep
        def test_ours(pytestconfig):
            plugin = pytestconfig.pluginmanager.get_plugin("tabletop_engine")
            hooks = [getattr(each, "pytest_impl", {}) for each in vars(plugin).values()]
            assert not any(hook.get("wrapper") for hook in hooks)  # pluggy 1.0 has none
            assert "tabletop_engine" not in sys.modules
    """)
    pytester.runpytest_subprocess("--update-goldens").assert_outcomes(passed=1)


STRAY_GAME = """
from pathlib import Path
from tests.toys import ask, toy_spec
from stray_rules import think

GAME = toy_spec(think, folder=Path(__file__).parent, name="stray")
"""


def test_only_a_games_own_modules_are_linted(tmp_path):
    sys.path.append(str(tmp_path))
    (tmp_path / "stray_game.py").write_text(STRAY_GAME)
    (tmp_path / "stray_rules.py").write_text("import stray_help\ndef think(ctx): pass")
    (tmp_path / "stray_help.py").write_text("")
    (tmp_path / "study.py").write_text("import time")
    game = import_module("stray_game").GAME
    assert check_game(game).games == 4
    (tmp_path / "stray_help.py").write_text("import time")
    with pytest.raises(ContractError, match=r"^stray_help.py:1: chance must come from ctx$"):
        check_game(game)


def test_a_helper_is_an_arrangement_and_a_phase_halts_at_its_end():
    pieces = lid.place_hero("00.a", strength=5), lid.place_enemy("wolf", "00.b")
    game = play_phase(LIGHT, "opening_combat", *pieces, rolls=[6, 6, 1, 1])
    assert (game.dice_rolled, game.state.enemies) == ([2, 2], {})
    game.done()


def test_an_unknown_id_or_argument_in_an_arrangement_is_named():
    with pytest.raises(
        tt.SetupError, match=r"place_enemy: 'wulf' is not in .* Did you mean 'wolf'"
    ):
        play_phase(LIGHT, "hero", lid.place_enemy("wulf", "00.b"))
    with pytest.raises(tt.SetupError, match=r"names 'warchram'.* Did you mean 'warcharm'"):
        play_phase(LIGHT, "hero", lambda s: setattr(s.hero, "items", (lid.Held("warchram", -1),)))
    with pytest.raises(TypeError, match="missing a required argument: 'at'"):
        lid.place_enemy("wolf")


def test_a_failed_invariant_says_which_value_is_wrong():
    with pytest.raises(tt.InvariantError, match=r"fewer than no Herbs \(herbs = -2\)"):
        play_phase(LIGHT, "hero", lid.place_hero(herbs=-2))


def test_following_stops_where_the_game_goes_another_way():
    game = play_phase(LIGHT, "hero").follow("end_move", "fly away", "end_move")
    assert game.decisions == 1
