"""The kernel: rules are plain functions, paused by exception and resumed by replay.

A game is a checkpoint (state and effect stack, taken between two stacked effects and never
changed) plus the tape of answers given since. To resume, a new kernel copies the checkpoint and
runs the rules again, feeding them the tape. So rules may ask, roll and change the state in any
order, provided that they depend on nothing but the state and the answers.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Final, NamedTuple, NoReturn

from tabletop_engine.core.base.errors import (
    IllegalActionError,
    ReplayError,
    RuleError,
    brief,
    choices,
)
from tabletop_engine.core.flow.effects import Effect
from tabletop_engine.core.flow.history import Answer, History, Redeal, shared_answer
from tabletop_engine.core.flow.log import Log
from tabletop_engine.core.flow.scheduler import unwind
from tabletop_engine.core.model.actions import Action, find_label
from tabletop_engine.core.model.decision import CHANCE, EVERYONE, Decision, Result
from tabletop_engine.core.model.events import Event, GameEnded
from tabletop_engine.core.pieces.chance import Source
from tabletop_engine.core.pieces.secrets import redeal

if TYPE_CHECKING:
    from tabletop_engine.core.play.rules import Rules

# The tape length from which the next gap between effects takes a new checkpoint.
SHORT_TAPE: Final = 3
LONG_TAPE: Final = 48
NEVER: Final = sys.maxsize
MAX_IDLE: Final = 100_000
"""How many effects, rolls and unasked questions may follow each other without a decision."""
_BATCH: Final = range(100)
"""Effects are counted towards `MAX_IDLE` this many at a time."""

Policy = Callable[[Decision], Any]


class Checkpoint(NamedTuple):
    state: Any
    stack: tuple[Effect, ...]
    history: History
    decisions: int = 0
    result: Result | None = None


class Pause(BaseException):
    """Leaves the rules at a decision, changing nothing on the way out."""


class Unwind(BaseException):
    """Leaves the rules for good: to the stack's `marker`, or with none to the end of the game."""

    def __init__(self, marker: Effect | None = None) -> None:
        self.marker = marker


class Kernel:
    """Runs one stretch of a game from a checkpoint. Rule code sees it as a `Context`."""

    __slots__ = (
        "checkpoint", "content", "decisions", "effect", "every", "idle", "leaving", "log",
        "options", "pending", "policy", "position", "recorded", "redealt", "result", "rules",
        "schedule", "source", "stack", "state", "steps", "stop_at", "suspend", "tape",
    )  # fmt: skip

    def __init__(
        self, rules: Rules, checkpoint: Checkpoint, tape: list[Any], source: Source, log: Log | None
    ) -> None:
        self.rules = rules
        self.checkpoint = checkpoint
        self.tape = tape
        """Only ever appended to, so its length marks a moment."""
        self.source = source
        self.log = log
        self.state: Any = None
        """`None` until this kernel has run."""
        self.pending: Decision | None = None
        self.result = checkpoint.result
        self.decisions = checkpoint.decisions
        self.steps = 0
        """How many stacked effects have begun since the checkpoint."""
        self.policy: Policy | None = None
        self.stop_at = NEVER
        self.suspend: Callable[[], Any] | None = None
        """Waits for the next tape entry without leaving the rules, when in a greenlet."""

    def play(self, every: int, cut: int = -1) -> None:
        """Replay the tape and play on. Also take a checkpoint after `cut` stacked effects."""
        rules = self.rules
        self.content, self.options, self.schedule = rules.content, rules.options, rules.schedule
        self.state = rules.clone_state(self.checkpoint.state)
        self.stack = stack = list(self.checkpoint.stack)
        self.position, self.recorded, self.every = 0, len(self.tape), every
        self.idle, self.redealt, self.leaving = 0, False, False
        while self.result is None:
            for _ in _BATCH:
                due = len(self.tape) >= self.every and self.position == self.recorded
                if due or self.steps == cut:
                    self._take_checkpoint()
                    self.every, cut = every, -1
                if not stack:
                    raise RuleError("the game ran out of phases without calling ctx.end()")
                self.effect = effect = stack.pop()
                self.steps += 1
                try:
                    if successors := effect.resolve(self):
                        stack += successors[::-1]
                except Pause:
                    return
                except RecursionError as error:
                    raise RuleError(f"the rules recur without end, in {effect!r}") from error
                except Unwind as signal:
                    self.leaving = False
                    if signal.marker is None:
                        break
                    unwind(stack, signal.marker)
                if self.leaving:
                    self._swallowed()
            else:
                self._note_idle(len(_BATCH))
        self._finish()

    def _take_checkpoint(self) -> None:
        used = len(self.tape) if self.position == self.recorded else self.position
        history = self.checkpoint.history.extended(self.tape[:used], self.redealt)
        state = self.rules.clone_state(self.state)
        self.checkpoint = Checkpoint(state, tuple(self.stack), history, self.decisions)
        self.tape = self.tape[used:]
        self.position, self.recorded, self.steps, self.redealt = 0, len(self.tape), 0, False

    def _finish(self) -> None:
        if self.recall() is not None:
            raise ReplayError("the game ended before the recorded answers did")
        if self.log is not None and self.result is not None:
            while self.log.open:
                self.log.end(self, cut_short=True)
            self.log.begin(GameEnded(self.result.ending), self)
            self.log.end(self)
        history = self.checkpoint.history.extended(self.tape, self.redealt)
        self.checkpoint = Checkpoint(self.state, (), history, self.decisions, self.result)
        self.tape, self.steps = [], 0

    def _note_idle(self, count: int = 1) -> None:
        self.idle += count
        if self.idle > MAX_IDLE:
            self._stuck()

    def _stuck(self) -> NoReturn:
        raise RuleError(f"the rules loop without a decision, in {self.effect!r}")

    def _swallowed(self) -> NoReturn:
        raise RuleError(f"{self.effect!r} swallowed a pause or an abort: remove its `except`")

    def recall(self) -> Any:
        """The next taped answer, after any re-deal made at this point; `None` if there is none."""
        while self.position < self.recorded:
            entry = self.tape[self.position]
            self.position += 1
            if type(entry) is not Redeal:
                return entry
            redeal(self.state, entry.seat, entry.seed)
            self.redealt = True
            if self.every != NEVER:
                self.every = 0  # the sooner the true hands leave the tape, the better
        return None

    def matched(self, entry: Any, seat: int, kind: str, options: Sequence[Any]) -> Any:
        """The option that a taped entry stands for."""
        answer = entry.value if type(entry) is Answer else entry
        if answer not in options:
            raise ReplayError(
                f"{self.effect!r} put {kind!r} to seat {seat}, and the recorded answer "
                f"{answer!r} does not fit. Rules must depend on the state and the answers alone."
            )
        return answer

    def wait(self, decision: Decision) -> Any:
        """Get the answer to `decision` from the policy or the caller."""
        if self.leaving:
            self._swallowed()
        self.pending = decision
        if self.suspend is not None:
            answer = self.suspend()
        elif self.policy is not None and self.decisions < self.stop_at:
            answer = self.policy(decision)
            if answer not in decision.options:
                answer = legal_action(answer, decision)
        else:
            self.leaving = True
            raise Pause
        self.pending = None
        return answer

    def begin_event(self, event: Event) -> None:
        # What happens before the end of the tape was logged the first time round.
        if self.log is not None and self.position == self.recorded:
            self.log.begin(event, self)

    def end_event(self, cut_short: bool = False) -> None:
        if self.log is not None and self.position == self.recorded:
            self.log.end(self, cut_short)


def taped(answer: Any, decision: Decision) -> Any:
    """The tape entry for an answer to `decision`."""
    if decision.seat != CHANCE:
        return shared_answer(decision.seat, decision.kind, answer, decision.seen_by)
    if decision.seen_by == EVERYONE:
        return answer.value
    return shared_answer(CHANCE, "", answer.value, decision.seen_by)


def legal_action(given: object, decision: Decision) -> Action:
    """The option of `decision` that `given` is or labels."""
    label = str(given) if decision.seat == CHANCE and type(given) is int else given
    found = find_label(label, decision.options) if isinstance(label, str) else None
    if found is None:
        shown = str(given) if isinstance(given, Action) else given
        raise IllegalActionError(
            f"{brief(shown)} is not legal for seat {decision.seat} at {decision.kind!r}. "
            + choices(shown, decision.options)
        )
    return found
