"""`play`, `simulate` and `compare`."""

import os
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from scipy.stats import binomtest

import tabletop_engine as tt
from tabletop_engine.bots import Comparison, wilson
from tests.toys import NO, YES, ask, toy_spec

DN = "darkest_night"


def match(ctx):
    """Whoever says yes wins, half of the time."""
    said = [seat for seat in (0, 1) if ask(ctx, seat) is YES]
    ctx.end("done", said if ctx.roll()[0] > 3 else [], scores=[seat in said for seat in (0, 1)])


MATCH = toy_spec(match, name="match")


class Yes:
    def choose(self, view):
        return YES


class No:
    def choose(self, view):
        return NO


class Fragile(tt.RandomBot):
    def choose(self, view):
        if view.state.round == 3 and view.state.necromancer == "village":
            return "fly away"
        return super().choose(view)


class Fatal(tt.RandomBot):
    def choose(self, view):
        if view.state.darkness == 1 and view.state.necromancer == "forest":
            os._exit(1)
        return super().choose(view)


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (3, 10), (10, 10), (470, 1000)])
def test_wilson_intervals(wins, games):
    assert wilson(wins, games) == pytest.approx(
        tuple(binomtest(wins, games).proportion_ci(method="wilson"))
    )


def test_the_paired_interval_is_agresti_and_mins():
    # 1,600 pairs with 150 and 86 discordant: the textbook's approval ratings, 0.04 +/- 0.019.
    second = tt.Report("x", ("b",), games=1600)
    comparison = Comparison(second, second, both=794, only_first=150, only_second=86)
    assert (comparison.difference, comparison.interval) == (
        0.04,
        pytest.approx((0.021, 0.059), abs=5e-4),
    )


def test_a_report_adds_up_the_games_that_play_repeats():
    records = []
    report = tt.simulate(MATCH, [Yes, No()], games=40, seed=5, on_game=records.append)
    results = [tt.play(tt.new_game(MATCH, seed), [Yes, No]) for seed in range(5, 45)]
    assert [record.winners for record in records] == [result.winners for result in results]
    assert report.wins == [sum(result.returns[0] > 0 for result in results), 0]
    assert (report.games, report.endings, report.mean_scores, report.mean_length) == (
        40,
        {"done": 40},
        [1, 0],
        2,
    )


def test_reset_is_told_the_seat_and_explicit_chance_is_settled():
    class Listening(Yes):
        def reset(self, seat, seed):
            told.append((seat, seed))

    told = []
    assert tt.play(tt.new_game(MATCH, chance="explicit"), Listening, seed=1).ending == "done"
    assert [seat for seat, _ in told] == [0, 1] and told[0][1] != told[1][1]


def test_compare_pairs_seeds_and_rotates_seats():
    records = []
    comparison = tt.compare(MATCH, Yes, No, games=60, on_game=records.append)
    assert [(r.seed, r.bots) for r in records[:4]] == [
        (0, ("Yes", "No")),
        (0, ("No", "No")),
        (1, ("No", "Yes")),
        (1, ("No", "No")),
    ]
    assert comparison.wins == (sum(bool(r.winners) for r in records), 0)
    assert comparison.interval[0] > 0


def test_the_report_is_the_same_on_any_workers():
    alone = tt.simulate(DN, "random", games=12, seed=3)
    assert tt.simulate(DN, "random", games=12, seed=3, workers=2) == alone
    with ThreadPoolExecutor(3) as threads:
        shared = tt.simulate(DN, tt.RandomBot(), games=12, seed=3, executor=threads)
    assert shared == tt.simulate(DN, tt.RandomBot(), games=12, seed=3)


def test_a_dask_cluster_on_loopback():
    from distributed import Client, LocalCluster

    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            protocol="tcp://",
            processes=True,
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster) as client,
    ):
        report = tt.simulate(DN, "random", games=12, executor=client.get_executor(pure=False))
    assert report == tt.simulate(DN, "random", games=12)


def test_a_bot_that_fails_costs_that_game_and_leaves_a_save():
    report = tt.simulate(DN, Fragile, games=12)
    assert 0 < report.errors == report.endings["error"] < report.games == 12
    failure = report.failures[0]
    assert "'fly away' is not legal" in failure.error
    assert Fragile().choose(tt.loads(failure.save).view(failure.seat)) == "fly away"


def test_ctrl_c_or_a_dead_worker_keeps_the_results_so_far():
    def interrupt(record):
        if record.seed == 4:
            raise KeyboardInterrupt

    report = tt.simulate(MATCH, "random", games=99, on_game=interrupt)
    assert (report.games, report.stopped) == (5, "Interrupted.")
    lost = tt.simulate(DN, Fatal, games=200, workers=2)
    assert "worker was lost" in lost.stopped
    assert lost.lengths == (
        tt.simulate(DN, "random", games=lost.games).lengths if lost.games else {}
    )


def test_memory_stays_flat():
    def peak(games):
        tracemalloc.start()
        tt.simulate(MATCH, [Yes, No], games=games)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(5000) < peak(500) + 100_000


def test_a_bot_that_cannot_reach_a_worker_is_refused_at_once():
    class Local(Yes):
        pass

    with pytest.raises(tt.SetupError, match="top level of a module"):
        tt.simulate(DN, Local, workers=2)
    with pytest.raises(tt.SetupError, match="games must be"):
        tt.simulate(DN, games=0)
