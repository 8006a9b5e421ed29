"""A closed terminal or SIGTERM stops a command as Ctrl-C does, so that it can tidy up."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread
from typing import Final

_STOPS: Final = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]


class Stopped(KeyboardInterrupt):
    """`status` is what a shell reports for a process that this signal ended."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.status = 128 + number


@contextmanager
def stopping_gently() -> Iterator[Callable[[], None]]:
    """Gives a function to call before tidying up, after which no signal interrupts."""
    tidying = False

    def begin_tidying() -> None:
        nonlocal tidying
        tidying = True

    def stop(number: int, frame: object) -> None:
        if not tidying:
            raise KeyboardInterrupt if number == signal.SIGINT else Stopped(number)

    stops = _STOPS if current_thread() is main_thread() else []
    before = {
        number: signal.signal(number, stop)
        for number in stops
        if signal.getsignal(number) not in (signal.SIG_IGN, None)  # as under nohup
    }
    try:
        yield begin_tidying
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
