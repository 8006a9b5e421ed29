"""Ctrl-C, SIGTERM and a closed terminal stop a simulation, but never half-way through a write."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Final, TypeVar

from tabletop_engine.cli.stopping import STOPS, handling

T = TypeVar("T")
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
    with handling((*STOPS, "SIGBREAK"), held.note):
        yield held
