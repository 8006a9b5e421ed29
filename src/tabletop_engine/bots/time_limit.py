"""A time limit on each of a bot's decisions."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable
from functools import partial
from typing import Any, Final, TypeVar

from tabletop_engine.core.base.errors import SetupError, brief
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.play.spec import Bot
from tabletop_engine.core.play.view import View

T = TypeVar("T")
MAX_SECONDS: Final = 1_000_000
"""Within what every system's timers take."""
_AGAIN_AFTER: Final = 0.1


class _TimeIsUp(BaseException):
    """Gets past a bot's `except Exception`."""


def check_time_limit(seconds: object) -> None:
    is_number = isinstance(seconds, (int, float)) and not isinstance(seconds, bool)
    if seconds is not None and not (is_number and 0 < seconds <= MAX_SECONDS):  # type: ignore[operator]
        raise SetupError(
            f"The time limit must be a number of seconds above 0 and up to {MAX_SECONDS:,}, "
            f"not {brief(seconds)}."
        )


class Timed:
    """A bot that raises `TimeoutError` in place of a slow answer."""

    def __init__(self, bot: Bot, seconds: float) -> None:
        self._bot, self._seconds = bot, seconds

    def choose(self, view: View[Any]) -> Action | str:
        within = _by_alarm if _alarm_is_free() else _in_a_thread
        try:
            return within(self._seconds, partial(self._bot.choose, view))
        except _TimeIsUp:
            raise TimeoutError(f"the bot took more than {self._seconds:g} s to decide") from None


def _alarm_is_free() -> bool:
    return (
        hasattr(signal, "setitimer")
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) is signal.SIG_DFL
    )


def _by_alarm(seconds: float, work: Callable[[], T]) -> T:
    working, late = True, False

    def ring(*_: object) -> None:
        nonlocal late
        late = True
        if working:
            raise _TimeIsUp

    signal.signal(signal.SIGALRM, ring)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds, _AGAIN_AFTER)
        answer = work()
    finally:
        working = False
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
    if late:  # the bot caught the alarm, and answered all the same
        raise _TimeIsUp
    return answer


def _in_a_thread(seconds: float, work: Callable[[], T]) -> T:
    """Windows has no alarm, and nor have the threads in which Dask runs its tasks."""
    import ctypes
    from concurrent.futures import Future

    answer: Future[T] = Future()

    def attempt() -> None:
        try:
            answer.set_result(work())
        except BaseException as error:
            if not answer.done():
                answer.set_exception(error)

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    try:
        thread.join(seconds)
        if not answer.done():
            raise _TimeIsUp
    finally:
        if not answer.done():  # it ends at its next line of Python; nobody waits for that
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(thread.ident or 0), ctypes.py_object(_TimeIsUp)
            )
    return answer.result()
