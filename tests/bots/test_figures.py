"""No rate is given that unfinished games, rivals or referees make false."""

import json
from itertools import product
from math import isnan

import pytest
from scipy.stats import binomtest

import tabletop_engine as tt
from tabletop_engine.bots import Comparison, GameRecord
from tests.bots.test_simulation import MATCH, No, Yes
from tests.toys import toy_spec

LIGHT = "light_in_the_dark"


class Broken:
    def choose(self, view):
        raise ValueError("no idea")


def record(won, traits=()):
    """`None` is a truncated game."""
    ending = "truncated" if won is None else "done"
    return GameRecord(0, ending, 5, ("a",), (0,) if won else (), traits=traits)


def holds(outer, inner):
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def test_unfinished_games_widen_a_rate_and_are_neither_losses_nor_left_out():
    report = tt.Report("x", ("a",))
    for won in [True] * 3 + [False] * 5 + [None]:
        report.add(record(won))
    report.add(GameRecord(9, "error", 1, ("a",), failure=tt.bots.Failure(9, 0, "Oops", "")))
    assert (report.games, report.errors, report.truncated) == (10, 1, 1)
    assert report.tallies[0].bounds == (0.3, 0.5) and isnan(report.win_rates[0])
    low, high = (binomtest(wins, 10).proportion_ci(method="wilson") for wins in (3, 5))
    assert report.intervals[0] == pytest.approx((low.low, high.high))
    assert "1 failed, 1 truncated" in str(report) and "30.0% to 50.0%" in str(report)
    assert json.loads(json.dumps(report.to_dict(), allow_nan=False))["win_rates"] == [None]


@pytest.mark.parametrize("most", [60, 200])
def test_what_is_said_of_truncated_games_is_true_of_the_whole_games(most):
    whole, cut = (tt.simulate(LIGHT, games=30, max_decisions=n) for n in (100_000, most))
    assert cut.truncated and not whole.unfinished
    assert holds(cut.tallies[0].bounds, whole.tallies[0].bounds)
    assert holds(cut.intervals[0], whole.intervals[0])
    for trait, tally in cut.trait_tallies.items():
        assert holds(tally.bounds, whole.trait_tallies[trait].bounds)
        assert holds(tally.interval, whole.trait_tallies[trait].interval)


def test_with_no_finished_game_there_is_no_rate():
    report = tt.simulate(LIGHT, games=3, max_decisions=5)
    assert "0 wins, unknown with 3 unfinished" in str(report)
    assert report.intervals == [(0, 1)] and report.to_dict()["mean_length"] is None


def test_a_trait_may_have_been_in_any_unfinished_game():
    report = tt.Report("x", ("a",))
    for won, trait in [(True, "seer"), (False, "seer"), (True, "rogue"), (None, "rogue")]:
        report.add(record(won, ((0, trait),)))
    assert report.by_trait == {"rogue": (1, 1), "seer": (1, 2)}
    assert report.trait_tallies["seer"].bounds == (1 / 3, 2 / 3)


def test_a_truncated_game_does_not_dilute_the_mean_score():
    report = tt.Report("x", ("a",))
    report.add(GameRecord(0, "done", 9, ("a",), scores=(8.0,)))
    report.add(record(None))
    assert (report.mean_scores, report.mean_length) == ([8], 9)


def compared(pairs):
    comparison = Comparison(tt.Report("x", ("a",)), tt.Report("x", ("b",)))
    for one, other in pairs:
        comparison.add(record(one), record(other), 0)
    return comparison


def test_a_comparison_holds_for_every_way_in_which_its_games_could_have_ended():
    for games in product((True, False, None), repeat=6):
        found = compared(zip(games[::2], games[1::2], strict=True))
        ends = list(product(*[(True, False) if won is None else (won,) for won in games]))
        differences = [(sum(end[::2]) - sum(end[1::2])) / 3 for end in ends]
        assert found.bounds == (min(differences), max(differences))
        assert found.wins == (games[::2].count(True), games[1::2].count(True))
        assert isnan(found.difference) == (None in games)
        for end in ends:
            assert holds(found.interval, compared(zip(end[::2], end[1::2], strict=True)).interval)


def test_compare_never_seats_a_bot_as_the_dark_master():
    records, options = [], {"players": 1, "dark_master": True}
    found = tt.compare(
        "darklight", "heuristic", "heuristic", 8, 10, on_game=records.append, **options
    )
    wins = sum(each.ending == "quest_won" for each in records[::2])
    assert wins and found.wins == (wins, wins)
    assert found.first.wins == [wins]


def test_compare_rotates_through_the_seats_that_can_win_and_a_referee_has_no_row():
    spec = toy_spec(name="judged", seats=lambda options: 3, referees=lambda options: [1])
    records = []
    tt.compare(spec, Yes, No, games=4, on_game=records.append)
    assert [each.bots.index("Yes") for each in records[::2]] == [0, 2, 0, 2]
    assert [side.name for side in tt.simulate(spec, Yes, games=1).sides] == ["seat 0", "seat 2"]


def test_a_bot_gets_no_credit_for_its_rivals():
    traits = lambda at: [(0, "left"), (1, "right")]  # noqa: E731
    spec = toy_spec(MATCH.phases[0], name="sided", traits=traits)
    records = []
    found = tt.compare(spec, No, Yes, games=20, on_game=records.append)
    lucky = sum(bool(each.winners) for each in records[1::2])
    assert lucky and (found.first.wins, found.second.wins) == ([0], [lucky])
    assert found.first.by_trait == {"left": (0, 10), "right": (0, 10)}
    assert (found.first.mean_scores, found.second.mean_scores) == ([0], [1])


def test_a_printed_comparison_says_that_a_bot_crashed():
    printed = str(tt.compare(MATCH, Broken, No, games=4))
    assert "with 4 and 0 unfinished" in printed and "Broken: 4 games, 4 failed" in printed
    assert "ValueError: no idea" in printed and "+0.0% to +100.0%" in printed


def test_a_party_has_one_row():
    report = tt.simulate("darkest_night", "random", games=2)
    assert str(report).count("wins") == 1 and "party, random: 0 wins" in str(report)
    assert [side["name"] for side in report.to_dict()["sides"]] == ["party"]
