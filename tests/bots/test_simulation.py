"""`play`, `simulate` and `compare`."""

import os
import sys
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from functools import partial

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
    bot = Yes()
    bot.lock = threading.Lock()
    with pytest.raises(tt.SetupError, match=r"cannot be sent to a worker.*lock"):
        tt.simulate(DN, bot, workers=2)
    with pytest.raises(tt.SetupError, match="games must be"):
        tt.simulate(DN, games=0)


def test_a_function_that_makes_a_bot_is_a_bot():
    made = tt.simulate(MATCH, partial(tt.RandomBot, 3), games=20)
    assert made == tt.simulate(MATCH, [tt.RandomBot(3), tt.RandomBot(3)], games=20)
    assert tt.play(tt.new_game(MATCH, 1), lambda: No()).winners == ()
    for wrong in (lambda view: YES, lambda: 3, 3):
        with pytest.raises(tt.SetupError, match="is not a bot"):
            tt.simulate(MATCH, wrong)


def test_a_bot_that_exits_stops_the_run_as_ctrl_c_does():
    class Quitter(Yes):
        games = 0

        def reset(self, seat, seed):
            self.games += 1

        def choose(self, view):
            return sys.exit(0) if self.games == 4 else YES

    report = tt.simulate(MATCH, [Quitter(), No], games=9)
    assert report.endings == {"done": 3, "error": 1}
    assert report.stopped == "A bot called sys.exit() in the game of seed 3."
    with pytest.raises(tt.SetupError, match=r"sys\.exit"):
        tt.simulate(MATCH, lambda: sys.exit())


def test_a_rule_that_fails_in_set_up_costs_only_that_game():
    def set_up(ctx):
        assert ctx.roll()[0] > 2

    spec = toy_spec(set_up, match, name="shaky")
    rolls = toy_spec(lambda ctx: ctx.end("done", scores=[ctx.roll()[0], 0]), name="rolls")
    low = sum(tt.new_game(rolls, seed).result.scores[0] <= 2 for seed in range(20))
    report = tt.simulate(spec, Yes, games=20)
    assert (report.games, report.errors, report.failures[0].save) == (20, low, "")


def sleep():
    time.sleep(30)


def spin():
    while True:
        with suppress(Exception):
            sum(range(1000))


def shrug():
    with suppress(BaseException):
        time.sleep(1)


@pytest.mark.parametrize("dawdle", [sleep, spin, shrug])
@pytest.mark.parametrize("threads", [False, True])
def test_a_slow_decision_costs_only_that_game(dawdle, threads):
    class Slow(Yes):
        def reset(self, seat, seed):
            begun.append(seed)

        def choose(self, view):
            if len(begun) == 2:
                dawdle()
            return YES

    begun = []
    with ThreadPoolExecutor(1) if threads else nullcontext() as executor:
        report = tt.simulate(MATCH, ["random", Slow], games=3, time_limit=0.3, executor=executor)
    assert report.endings == {"done": 2, "error": 1}
    (failure,) = report.failures
    assert (failure.seed, failure.seat) == (1, 1)
    assert failure.error == "TimeoutError: the bot took more than 0.3 s to decide"


def test_a_time_limit_that_is_kept_changes_nothing():
    assert tt.simulate(DN, "random", 3, time_limit=60) == tt.simulate(DN, "random", 3)
    for wrong in (0, -1, "1", True, float("nan"), float("inf")):
        with pytest.raises(tt.SetupError, match="time limit must be"):
            tt.simulate(DN, time_limit=wrong)
