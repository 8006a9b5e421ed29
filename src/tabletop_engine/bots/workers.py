"""Playing games in this process, in a pool of processes, or on any executor.

The pools and cloudpickle are imported where they are used: they are slow to load.
"""

from __future__ import annotations

import itertools
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Final, NamedTuple, TypeAlias, TypeVar

from tabletop_engine.bots.recording import Keep, play_recorded
from tabletop_engine.bots.report import GameRecord
from tabletop_engine.bots.seating import BotLike
from tabletop_engine.core.base.errors import SetupError
from tabletop_engine.core.play.rules import Rules

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future
    from multiprocessing.connection import Connection

Job: TypeAlias = tuple[int, int]
"""A seed, and the number of a line-up."""

_BATCHES_IN_FLIGHT: Final = 128
_MOST_WORKERS_ON_WINDOWS: Final = 61


class WorkerLost(Exception):
    pass


class Setup(NamedTuple):
    """What all the games of a run share."""

    rules: Rules
    lineups: Sequence[Sequence[BotLike]]
    """Each has a bot for every seat."""
    time_limit: float | None
    keep: Keep = "result"

    def play(self, job: Job) -> GameRecord:
        seed, lineup = job
        return play_recorded(self.rules, seed, self.lineups[lineup], self.time_limit, self.keep)

    def packed(self) -> bytes:
        """cloudpickle sends the code of what a worker could not import, as from a notebook."""
        import cloudpickle

        try:
            return bytes(cloudpickle.dumps(self))
        except Exception as error:
            raise SetupError(
                f"The bots or the game cannot be sent to a worker ({error}). "
                "Have the bot open its files and connections in `reset`, or use workers=1."
            ) from None


R = TypeVar("R")
Play: TypeAlias = Callable[[Setup, Job], R]
"""Plays one game. A worker must be able to import it."""


@lru_cache(maxsize=4)
def _unpacked(packed: bytes) -> Setup:
    import cloudpickle

    setup: Setup = cloudpickle.loads(packed)
    return setup


def _play_batch(play: Play[R], given: Setup | bytes, jobs: Sequence[Job]) -> list[R]:
    # Unpacking is part of the task, so that its failure is reported like any other.
    setup = _unpacked(given) if isinstance(given, bytes) else given
    own = setup._replace(lineups=deepcopy(setup.lineups))  # threads would share the bots
    return [play(own, job) for job in jobs]


def _start_worker(lifeline: Connection) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it, even if it is killed."""

    def end_with_the_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_parent, daemon=True).start()


def pool_size(workers: int | None) -> int:
    if workers is None:
        from loky import cpu_count

        workers = int(cpu_count())
    return min(workers, _MOST_WORKERS_ON_WINDOWS) if os.name == "nt" else workers


@contextmanager
def _pool(workers: int) -> Iterator[Executor]:
    """loky starts workers in one way on every system, and never runs the user's script again."""
    from multiprocessing import Pipe

    from loky import ProcessPoolExecutor

    lifeline, our_end = Pipe(duplex=False)
    with lifeline, our_end:
        pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(lifeline,))
        try:
            yield pool
        except BaseException:
            pool.shutdown(kill_workers=True)
            raise
        pool.shutdown()


def _in_order(
    executor: Executor,
    task: Callable[[Sequence[Job]], list[R]],
    jobs: Iterator[Job],
    batch: int,
    pending: deque[Future[list[R]]],
) -> Iterator[R]:
    lost: Exception | None = None
    while True:
        try:
            while not lost and len(pending) < _BATCHES_IN_FLIGHT:
                if not (some := list(itertools.islice(jobs, batch))):
                    break
                pending.append(executor.submit(task, some))
        except Exception as error:  # the batches that have come back still count
            lost = error
        if not pending:
            break
        try:
            played = pending[0].result()
        except SetupError:
            raise
        except Exception as error:
            lost = error
            break
        pending.popleft()
        yield from played
    if lost:
        cause = " ".join(str(lost).split())
        raise WorkerLost(f"A worker was lost ({type(lost).__name__}: {cause}).") from lost


def results(
    play: Play[R],
    setup: Setup,
    jobs: Iterator[Job],
    count: int,
    workers: int | None,
    executor: Executor | None,
) -> Generator[R, None, None]:
    """In the order of `jobs`, so that the number of workers changes no report."""
    if executor is None and (workers == 1 or not count):
        yield from map(partial(play, setup), jobs)
        return
    from concurrent.futures import ThreadPoolExecutor

    sent = setup if isinstance(executor, ThreadPoolExecutor) else setup.packed()
    task, workers = partial(_play_batch, play, sent), pool_size(workers)
    batch = max(1, min(10, count // (16 * workers)))
    pending: deque[Future[list[R]]] = deque()
    if executor is None:
        with _pool(min(workers, count)) as pool:
            yield from _in_order(pool, task, jobs, batch, pending)
        return
    try:
        yield from _in_order(executor, task, jobs, batch, pending)
    finally:
        for future in pending:
            future.cancel()


def counting(on_game: Callable[[int], object] | None) -> Callable[..., None]:
    """A function to call after each game, which tells `on_game` how many there have been."""
    numbers = itertools.count(1)

    def count_game(record: object = None) -> None:
        if on_game is not None:
            on_game(next(numbers))

    return count_game
