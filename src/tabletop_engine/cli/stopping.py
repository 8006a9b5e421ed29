"""A closed terminal or SIGTERM stops a command as Ctrl-C does, so that it can tidy up."""

import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread
from typing import Final

STOPS: Final = ("SIGINT", "SIGTERM", "SIGHUP")


class Stopped(KeyboardInterrupt):
    """`status` is what a shell reports for a process that this signal ended."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.status = 128 + number


@contextmanager
def handling(names: Iterable[str], handler: Callable[[int, object], None]) -> Iterator[None]:
    """Only the main thread can handle signals. One that is ignored, as under nohup, stays so."""
    names = names if current_thread() is main_thread() else ()
    before = {
        number: signal.signal(number, handler)
        for number in (getattr(signal, name) for name in names if hasattr(signal, name))
        if signal.getsignal(number) not in (signal.SIG_IGN, None)
    }
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)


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

    with handling(STOPS, stop):
        yield begin_tidying
