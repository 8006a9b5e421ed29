"""Properties, scenarios, strategies and the plugin."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import run_state_machine_as_test

import tabletop_engine as tt
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import (
    NeverCameUp,
    RuleFailure,
    ScenarioError,
    always,
    check,
    check_golden,
    check_ledger,
    explore,
    game_options,
    played_positions,
    positions,
    scenario,
    state_machine,
    table_with,
    whenever,
)
from tabletop_engine.testing.switches import switches

DN = "darkest_night"


@always(cases={"late": lambda table: table.state.darkness > 3})
def darkness_stays_low(table):
    assert table.state.darkness < 9


def test_a_property_of_states_shrinks_and_its_seed_plays_the_same_game():
    with pytest.raises(RuleFailure, match=r"state.darkness = [678]") as raised:
        check(DN, darkness_stays_low, seed=5)
    with pytest.raises(RuleFailure) as again:
        check(DN, darkness_stays_low, games=1, seed=raised.value.seed)
    assert again.value.test == raised.value.test


def test_a_property_or_case_that_never_comes_up_fails():
    @whenever(
        dn.Travelled, cases={"usual": lambda t: True, "to Narnia": lambda t: t.event.to == "narnia"}
    )
    def travel(t):
        assert isinstance(t.cause, dn.Acted) and isinstance(t.children[0], dn.Gained)

    with pytest.raises(NeverCameUp, match=r"came up: travel: to Narnia\."):
        check(DN, travel, games=1)
    with pytest.raises(NeverCameUp):
        check(DN, whenever(dn.RelicRetrieved)(lambda t: None), games=1)


def test_a_property_that_returns_false_fails():
    with pytest.raises(RuleFailure, match="returned False"):
        check(DN, lambda table: table.state.round < 2)


def test_misuse_is_explained():
    for misuse in (
        lambda: whenever(dn.Travel),
        lambda: check(DN, whenever("travel")(print)),
        lambda: check(DN, 3),
        lambda: check(DN, games=0),
        lambda: explore(DN),
        lambda: positions(DN, darknes=3),
        lambda: scenario(DN, at="lunch"),
        lambda: scenario(DN, at="end", through="setup"),
    ):
        with pytest.raises(tt.SetupError):
            misuse()
    with pytest.raises(tt.SetupError, match="darkness: expected a whole number"):
        scenario(DN, lambda state: setattr(state, "darkness", "5"))


def test_explore_leaves_its_position_alone():
    game = scenario(DN, lambda state: setattr(state, "darkness", 8))
    with pytest.raises(RuleFailure, match="darkness_stays_low"):
        explore(game, darkness_stays_low)
    assert game.decisions == 0


def test_a_scenario_fails_on_an_unexpected_decision_and_shows_the_log():
    game = scenario(DN).choose("next 0")
    with pytest.raises(
        ScenarioError, match=r"(?s)'search' cannot.*seat 0 takes a turn.*Options: hide"
    ):
        game.choose("search")
    for mistake in (
        game.done,
        lambda: game.expect("combat"),
        lambda: game.choose("hide", seat=1),
        lambda: game.choose("pray").roll(7),
    ):
        with pytest.raises(ScenarioError):
            mistake()


@pytest.mark.parametrize("name", tt.list_games())
@given(data=st.data())
@settings(max_examples=25)
def test_positions_of_any_game_are_valid_under_any_options(name, data):
    options = data.draw(game_options(name))
    for game in (
        data.draw(positions(name, **options)),
        data.draw(played_positions(name, decisions=40, **options)),
    ):
        game.check_invariants()
        explore(game, decisions=8)


@given(positions(DN, darkness=st.integers(28, 30), necromancer="castle", fifth_hero=st.just(True)))
def test_positions_keep_what_is_pinned(game):
    assert (game.state.darkness >= 28, game.state.necromancer, game.seats) == (True, "castle", 5)


def test_the_state_machine_passes_and_can_fail():
    quick = settings(max_examples=10, stateful_step_count=20)
    run_state_machine_as_test(state_machine(DN), settings=quick)
    with pytest.raises(AssertionError):
        run_state_machine_as_test(state_machine(DN, darkness_stays_low, darkness=9), settings=quick)


def test_a_golden_playthrough_notices_a_change(tmp_path, monkeypatch):
    path = tmp_path / "game.txt"
    monkeypatch.setattr(switches(), "update_goldens", True)
    written = check_golden(path, DN, 1, max_decisions=60)
    monkeypatch.setattr(switches(), "update_goldens", False)
    assert check_golden(path, DN, 1, max_decisions=60).state == written.state
    with pytest.raises(AssertionError, match="no longer goes"):
        check_golden(path, DN, 2, max_decisions=60)


def test_the_ledger_check_names_gaps_and_unknown_ids(tmp_path):
    (tmp_path / "test_x.py").write_text(
        '@rule("travel.gain-secrecy")\n@rule(name)\n@rule("setup.board")\ndef test(): ...'
    )
    with pytest.raises(AssertionError) as raised:
        check_ledger(DN, tmp_path)
    text = str(raised.value)
    assert "Did you mean 'travel.gains-secrecy'" in text and "written out" in text
    assert "setup.stock: nothing proves it" in text and "setup.board" not in text


def test_the_plugin(pytester):
    pytester.makepyfile(
        """
        import pytest
        from tabletop_engine.testing import scenario

        def test_unused_die(): scenario("darkest_night", rolls=[6])
        def test_unused_draw(): scenario("darkest_night", draws=["midnight"])
        @pytest.mark.rule("travel.adjacent")
        def test_rule(): scenario("darkest_night")
        @pytest.mark.tabletop_sweep
        def test_long(): ...
        """
    )
    result = pytester.runpytest("--strict-markers")
    result.assert_outcomes(failed=2, passed=1, deselected=1)
    result.stdout.fnmatch_lines(["*rolls were never used: [[]6[]]*"])
    pytester.runpytest("--tabletop-sweep").assert_outcomes(failed=2, passed=2)
    pytester.runpytest("--tabletop-rule", "travel").assert_outcomes(passed=1, deselected=3)


def test_a_property_can_hang_on_a_phase_by_name():
    steps = []

    @whenever("darkness")
    def darkness_rises(t):
        steps.append((t.event.name, t.table_after.state.darkness - t.table_before.state.darkness))

    scenario(DN, at="necromancer", through="necromancer", seed=1, properties=[darkness_rises])
    assert steps == [("darkness", 1)]
    with pytest.raises(tt.SetupError, match="Did you mean 'darkness'"):
        check(DN, whenever("darknes")(lambda t: None))


def test_a_scenario_takes_several_arrangements_and_passes_only_where_it_can():
    arrangements = [table_with(darkness=7), dn.give_turn]
    game = scenario(DN, arrangements, at="action", through="action")
    assert game.state.darkness == 7 and game.offered("pray") == [""] and not game.offered("tra")
    assert sorted(game.offered("travel")) == ["forest", "mountains", "village"]
    game.pass_until().done()
    with pytest.raises(ScenarioError, match="'pass' cannot be chosen"):
        scenario(DN, at="round").pass_until("action")
