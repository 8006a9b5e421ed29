"""Running each job in a process of its own, which is stopped if it hangs."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from time import monotonic, process_time
from typing import Any, Final, NamedTuple

import cloudpickle
import psutil

CAN_FORK: Final = sys.platform == "linux"
"""Forking spares each job the imports. Elsewhere it is missing or unsafe."""
_MOST_MEMORY: Final = 2 * 2**30
"""Beyond the parent's own. A loop without end often also grows without end."""
_CLOCK_FOR_EACH_CPU_SECOND: Final = 20


class Job(NamedTuple):
    work: Callable[[], Any]
    seconds: float
    """Of CPU time, so that a busy machine does not make it seem to hang."""


class Done(NamedTuple):
    number: int
    value: Any
    stopped: str
    """Why there is no value, if there is none."""
    seconds: float


def _main(work: Callable[[], Any] | bytes, pipe: Connection, parent: int) -> None:
    def end_with_the_parent() -> None:
        with suppress(psutil.Error):
            psutil.Process(parent).wait()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if not isinstance(work, bytes):
        gc.set_threshold(*gc.get_threshold()[:2], 2**30)  # a full collection copies every page
    threading.Thread(target=end_with_the_parent, daemon=True).start()
    value = (cloudpickle.loads(work) if isinstance(work, bytes) else work)()
    pipe.send((value, process_time()))


class _Running:
    def __init__(self, number: int, job: Job) -> None:
        if CAN_FORK:
            context: Any = multiprocessing.get_context("fork")
        else:
            from loky.backend import get_context  # it never runs the user's script again

            context = get_context("loky")
        self.pipe, theirs = context.Pipe(duplex=False)
        work = job.work if CAN_FORK else cloudpickle.dumps(job.work)
        self._process = context.Process(target=_main, args=(work, theirs, os.getpid()))
        self._process.start()
        theirs.close()
        self._number, self._began = number, monotonic()
        self._seconds = job.seconds + (0 if CAN_FORK else 10)
        self._memory = psutil.Process().memory_info().rss + _MOST_MEMORY

    def done(self) -> Done | None:
        if self.pipe.poll():
            try:
                value, seconds = self.pipe.recv()
            except EOFError:
                return Done(self._number, None, "its process died", 0)
            return Done(self._number, value, "", seconds)
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(self._process.pid)
            seconds = sum(process.cpu_times()[:2])
            waited = (monotonic() - self._began) / _CLOCK_FOR_EACH_CPU_SECOND
            if max(seconds, waited) > self._seconds or process.memory_info().rss > self._memory:
                return Done(self._number, None, "it hangs", seconds)
        return None

    def stop(self) -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(self._process.pid).kill()
        self._process.join()
        self.pipe.close()


def run_apart(jobs: Sequence[Job], workers: int) -> Iterator[Done]:
    """Yields each job as it ends."""
    waiting, running = list(enumerate(jobs))[::-1], list[_Running]()
    try:
        while waiting or running:
            while waiting and len(running) < workers:
                running.append(_Running(*waiting.pop()))
            wait([each.pipe for each in running], timeout=0.2)
            for each in running.copy():
                if (done := each.done()) is not None:
                    running.remove(each)
                    each.stop()
                    yield done
    finally:
        for each in running:
            each.stop()
