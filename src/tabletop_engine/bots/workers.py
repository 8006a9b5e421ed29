"""Playing games for the record, in this process or on any executor."""

from __future__ import annotations

import os
import signal
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from copy import deepcopy
from itertools import islice
from typing import TYPE_CHECKING, Any, Final, TypeAlias

from tabletop_engine.bots.playing import policy_of
from tabletop_engine.bots.report import Failure, GameRecord
from tabletop_engine.bots.seating import BotLike, name_of, seat_bots
from tabletop_engine.core.chance import Seeded
from tabletop_engine.core.decision import Decision
from tabletop_engine.core.game import Game
from tabletop_engine.core.kernel import legal_action
from tabletop_engine.core.rules import Rules
from tabletop_engine.core.saves import dumps

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Job: TypeAlias = tuple[int, Sequence[BotLike]]
"""A seed, and the bot in each seat."""

_BATCHES_IN_FLIGHT: Final = 128


class WorkerLost(Exception):
    pass


def play_recorded(rules: Rules, seed: int, bots: Sequence[BotLike]) -> GameRecord:
    """Play one game. A fault in a bot or a rule costs this game only."""
    names = tuple(map(name_of, bots))
    game: Game[Any] = Game.start(rules, rules.start(), Seeded(seed), None)
    chosen: list[Any] = []
    try:
        ask_bot = policy_of(game, seat_bots(rules, bots, seed), seed)

        def policy(decision: Decision) -> Any:
            action = ask_bot(decision)
            chosen.append(action if action in decision.options else legal_action(action, decision))
            return chosen[-1]

        result = game.rollout(policy)
    except Exception as error:
        _repeat(game, chosen)
        seat = game.decision.seat if game.decision else 0
        failure = Failure(seed, seat, f"{type(error).__name__}: {error}", dumps(game))
        return GameRecord(seed, "error", game.decisions, names, failure=failure)
    assert result is not None
    traits = tuple(rules.spec.traits(game.table())) if rules.spec.traits else ()
    return GameRecord(
        seed, result.ending, game.decisions, names, result.winners, result.scores, traits
    )


def _repeat(game: Game[Any], actions: Sequence[Any]) -> None:
    for action in actions:
        try:
            game.apply(action)
        except Exception:  # a rule failed, and the game waits just before that
            return


def _play_batch(rules: Rules, jobs: Sequence[Job]) -> list[GameRecord]:
    # Threads would otherwise share the bots.
    return [play_recorded(rules, seed, bots) for seed, bots in deepcopy(jobs)]


def _stop_quietly_on_interrupt() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def _on_executor(
    executor: Executor, rules: Rules, jobs: Iterator[Job], batch: int
) -> Iterator[GameRecord]:
    pending: deque[Future[list[GameRecord]]] = deque()
    try:
        while True:
            try:
                while len(pending) < _BATCHES_IN_FLIGHT and (some := list(islice(jobs, batch))):
                    pending.append(executor.submit(_play_batch, rules, some))
                if not pending:
                    return
                records = pending.popleft().result()
            except Exception as error:
                raise WorkerLost(f"A worker was lost ({type(error).__name__}: {error}).") from error
            yield from records
    finally:
        for future in pending:
            future.cancel()


def records(
    rules: Rules, jobs: Iterator[Job], count: int, workers: int | None, executor: Executor | None
) -> Generator[GameRecord, None, None]:
    """In the order of `jobs`, so that the number of workers changes no report."""
    workers = (os.cpu_count() or 1) if workers is None else workers
    batch = max(1, min(10, count // (16 * workers)))
    if executor is not None:
        yield from _on_executor(executor, rules, jobs, batch)
    elif workers == 1:
        yield from (play_recorded(rules, seed, bots) for seed, bots in jobs)
    else:
        from concurrent.futures import ProcessPoolExecutor  # slow to import, and seldom needed

        pool = ProcessPoolExecutor(min(workers, count), initializer=_stop_quietly_on_interrupt)
        try:
            yield from _on_executor(pool, rules, jobs, batch)
        finally:
            pool.shutdown(cancel_futures=True)
