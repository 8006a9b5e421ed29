"""Moving a game on: by greenlet where that is quicker, and back again if anything goes wrong."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from threading import get_ident, main_thread
from typing import Any, Final, TypeAlias
from weakref import ref

from tabletop_engine.core.base.errors import IllegalActionError, SetupError, brief
from tabletop_engine.core.flow.kernel import LONG_TAPE, MEDIUM_TAPE, NEVER, SHORT_TAPE, STOP, Kernel
from tabletop_engine.core.flow.log import Log
from tabletop_engine.core.flow.tape import Checkpoint, Policy, legal_action, taped
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.model.decision import Decision
from tabletop_engine.core.play.bookmark import Bookmark
from tabletop_engine.core.play.rules import Rules

try:
    from greenlet import getcurrent, greenlet
except ImportError:
    greenlet = None  # type: ignore[assignment,misc,unused-ignore]

MAX_FIBERS: Final = 1000
"""Each paused greenlet holds a stack, so further games resume by replay."""
_fibers: set[Any] = set()  # not a WeakSet, whose Python callback can swallow Ctrl-C
_spare: list[Any] = []
_MAIN_THREAD: Final = main_thread().ident

Until: TypeAlias = Callable[[Decision], object]
_Before: TypeAlias = tuple[Checkpoint, list[Any], int, int, int, int]
"""A kernel's checkpoint, tape, length of tape, place in the dice, decisions and steps."""


def _next_kernel() -> Any:
    return getcurrent().parent.switch()  # type: ignore[union-attr,unused-ignore]


def _play_games() -> None:
    """The life of a greenlet. A new one costs as much as several decisions, so one is kept."""
    _next_kernel().play(LONG_TAPE)
    while not _spare:
        _spare.append(getcurrent())
        _next_kernel().play(LONG_TAPE)


def _idle_fiber() -> Any:
    """A greenlet that waits to be given a kernel."""
    if _spare:
        return _spare.pop()
    fiber = greenlet(_play_games)
    _fibers.add(ref(fiber, _fibers.discard))
    fiber.switch()
    return fiber


def _unless(until: Until, policy: Policy, decision: Decision) -> Any:
    return STOP if until(decision) else policy(decision)


def _before(kernel: Kernel[Rules]) -> _Before:
    tape = kernel.tape
    return kernel.checkpoint, tape, len(tape), kernel.source.cursor, kernel.decisions, kernel.steps


class Runner:
    """Holds the kernel of a game in progress, and replaces it as the game goes on."""

    __slots__ = ("_busy", "_caller", "_fiber", "_mark", "_played_on", "kernel")

    def __init__(self, kernel: Kernel[Rules]) -> None:
        self.kernel = kernel
        self._fiber: Any = None
        self._caller: Any = None
        """The greenlet to which the fiber goes back."""
        self._mark: Bookmark | None = None
        self._played_on = kernel.state is not None
        """False for a clone, which often makes a single move and so is not worth a greenlet."""
        self._busy = False

    def bookmark(self) -> Bookmark:
        mark, kernel = self._mark, self.kernel
        if mark is None or mark.pending is not kernel.pending:
            mark = self._mark = Bookmark(kernel)
        return mark

    def apply(self, action: Any) -> None:
        kernel = self.kernel
        pending = kernel.pending
        if pending is None or self._busy:
            raise self._refusal(action)
        if action not in pending.options:
            action = legal_action(action, pending)
        fiber = self._fiber
        if fiber is None or kernel.log is not None or getcurrent() is not self._caller:
            self._advance(action, None)
            return
        before = _before(kernel)
        try:
            self._mark = None
            fiber.switch(action)
        except BaseException:
            self._restore(kernel, pending, before)
            raise
        if kernel.result is not None:
            self._fiber = None  # another game may have it next

    def apply_and_answer(self, action: Any, policy: Policy) -> None:
        """`apply`. In a fiber `policy` then answers until it says `STOP`, which spares a switch
        for each decision. It must not be a user's, which may switch greenlets itself."""
        kernel = self.kernel
        if self._busy:
            raise self._refusal(action)
        try:
            kernel.policy = policy
            self.apply(action)
        finally:
            kernel.policy = None

    def rollout(self, policy: Policy, max_decisions: int | None, until: Until | None) -> None:
        kernel = self.kernel
        if self._busy:
            raise self._refusal("a rollout")
        if kernel.pending is not None and max_decisions != 0:
            stop_at = NEVER if max_decisions is None else kernel.decisions + max_decisions
            if until is None:
                self._advance(None, policy, stop_at)
            else:
                self._advance(None, partial(_unless, until, policy), min(stop_at, NEVER - 1))

    def begin_logging(self, log: Log) -> None:
        if self._busy:
            raise SetupError("A game cannot begin a log while it waits for a policy or bot.")
        self.kernel, self._fiber = self.bookmark().kernel(self.kernel.source, log), None

    def _advance(self, action: Any, policy: Policy | None, stop_at: int = NEVER) -> None:
        old, pending = self.kernel, self.kernel.pending
        assert pending is not None
        before, restore_log = _before(old), old.log.mark() if old.log else None
        try:
            self._busy = True
            if policy is not None:
                action = policy(pending)
                if action is STOP:
                    self._busy = False
                    return
                if action not in pending.options:
                    action = legal_action(action, pending)
            self._mark = None
            # A greenlet that outlives its thread is never freed, so only the main thread has any.
            live = policy is None and greenlet is not None and get_ident() == _MAIN_THREAD
            if live and self._fiber is not None:
                self._switch(action)
            else:
                tape = [*old.tape, taped(action, pending)]
                kernel = Kernel(old.rules, old.checkpoint, tape, old.source, old.log)
                kernel.policy, kernel.stop_at = policy, stop_at
                self._fiber, self.kernel = None, kernel
                self._resume(kernel, live)
            if self.kernel.result is not None:
                self._fiber = None
            self._busy = False
        except BaseException:
            self._restore(old, pending, before)
            if restore_log:
                restore_log()
            raise

    def _resume(self, kernel: Kernel[Rules], live: bool) -> None:
        played_on, self._played_on = self._played_on, True
        if live and played_on and len(_fibers) < MAX_FIBERS:
            self._fiber = _idle_fiber()
            self._switch(kernel)
        elif kernel.policy is None:
            kernel.play(SHORT_TAPE)
        else:
            kernel.play(LONG_TAPE if kernel.stop_at == NEVER else MEDIUM_TAPE)
            kernel.policy = None

    def _switch(self, value: object) -> None:
        self._caller = self._fiber.parent = getcurrent()
        self.kernel.suspend = self._caller.switch
        self._fiber.switch(value)

    def _restore(self, old: Kernel[Rules], pending: Decision, before: _Before) -> None:
        checkpoint, tape, length, cursor, decisions, steps = before
        kernel = Kernel(old.rules, checkpoint, tape[:length], old.source.at(cursor), old.log)
        kernel.pending, kernel.decisions, kernel.steps = pending, decisions, steps
        self.kernel, self._fiber, self._mark = kernel, None, None
        self._played_on = self._busy = False

    def _refusal(self, what: object) -> IllegalActionError:
        shown, result = brief(str(what) if isinstance(what, Action) else what), self.kernel.result
        if result is not None:
            return IllegalActionError(
                f"{shown} is not legal: the game is over ({result.ending}). See game.result."
            )
        return IllegalActionError(
            f"{shown} is not legal while this game waits for a policy or bot. "
            "Return the action, or try it on a clone."
        )
