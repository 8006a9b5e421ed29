"""Ctrl-C, SIGTERM and a closed terminal stop a simulation, but never half-way through a write."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread
from time import monotonic
from typing import Final, TypeVar

T = TypeVar("T")
_SIGNALS: Final = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_PATIENCE: Final = 2.0
"""Seconds after which another signal is obeyed wherever it comes. One stop often sends two."""


class Interruptions:
    """A signal raises `KeyboardInterrupt` inside `allowing`, and otherwise waits for it."""

    def __init__(self) -> None:
        self._first_at: float | None = None
        self._allowed = False

    def allowing(self, work: Callable[[], T]) -> T:
        try:
            self._allowed = True
            self._stop_if_asked()
            done = work()
        finally:
            self._allowed = False
        self._stop_if_asked()  # a bot may have caught it, and then played another game than usual
        return done

    def _stop_if_asked(self) -> None:
        if self._first_at is not None:
            raise KeyboardInterrupt

    def note(self, *_: object) -> None:
        if self._first_at is None:
            self._first_at = monotonic()
            if self._allowed:
                raise KeyboardInterrupt
        elif monotonic() - self._first_at > _PATIENCE:
            raise KeyboardInterrupt


@contextmanager
def held_interruptions() -> Iterator[Interruptions]:
    held = Interruptions()
    names = _SIGNALS if current_thread() is main_thread() else ()
    before = {
        number: signal.signal(number, held.note)
        for number in (getattr(signal, name) for name in names if hasattr(signal, name))
        if signal.getsignal(number) not in (signal.SIG_IGN, None)  # as under nohup
    }
    try:
        yield held
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
