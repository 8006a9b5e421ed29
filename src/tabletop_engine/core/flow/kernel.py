"""The kernel: rules are plain functions, paused by exception and resumed by replay.

A game is a checkpoint (state and effect stack, taken between two stacked effects and never
changed) plus the tape of answers given since. To resume, a new kernel copies the checkpoint and
runs the rules again, feeding them the tape. So rules may ask, roll and change the state in any
order, provided that they depend on nothing but the state and the answers.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Final, Generic, NoReturn, ParamSpec, Protocol, cast

from typing_extensions import TypeVar

from tabletop_engine.core.base.errors import ReplayError, RuleError, choices
from tabletop_engine.core.flow.effect_stack import MAX_IDLE, EffectStack, Unwind
from tabletop_engine.core.flow.free_moves import FreeMoves
from tabletop_engine.core.flow.history import Answer, Redeal, shared_answer
from tabletop_engine.core.flow.log import Log
from tabletop_engine.core.flow.scheduler import Schedule
from tabletop_engine.core.flow.tape import Checkpoint, Policy, chance_decision, legal_action
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.model.decision import CHANCE, EVERYONE, TRUNCATED, Decision, Result
from tabletop_engine.core.model.events import Chose, Event, GameEnded, Rolled
from tabletop_engine.core.pieces.chance import Source
from tabletop_engine.core.pieces.dice import D6, Die
from tabletop_engine.core.pieces.secrets import redeal

# The tape length from which the next gap between effects takes a new checkpoint.
SHORT_TAPE: Final = 3
"""Where every answer replays the tape."""
MEDIUM_TAPE: Final = 48
"""In a rollout that will stop, after which the tape is replayed to go on."""
LONG_TAPE: Final = 192
"""Where it is replayed only for a copy. Against `MEDIUM_TAPE`, this saves play 3%."""
NEVER: Final = sys.maxsize
STOP: Final = object()
"""A policy's answer that ends a rollout at this decision."""
_new_tuple: Final = tuple.__new__
"""Makes a named tuple without a call in Python."""
_BATCH: Final = range(100)
"""Effects are counted towards `MAX_IDLE` this many at a time."""


class _Unheard:
    """`nullcontext` in built-ins that take the same arguments and return something false.

    Rules span several events a decision, so Python methods here would cost play 2 to 3%.
    """

    __enter__ = type(None)
    __exit__ = "".format


_UNHEARD: Final = cast("AbstractContextManager[None, None]", _Unheard())


class Playable(Protocol):
    """What the kernel needs of a game's rules."""

    content: Any
    options: Any
    seats: int
    max_decisions: int
    schedule: Schedule
    free_moves: FreeMoves
    prompts: Mapping[str, str]
    endings: Mapping[str, str]
    clone_state: Callable[[Any], Any]


R = TypeVar("R", bound=Playable, default=Any)
A = TypeVar("A", bound=Action)
F = TypeVar("F", bound=int | str)
P = ParamSpec("P")


class Pause(BaseException):
    """Leaves the rules at a decision, changing nothing on the way out."""


class Kernel(EffectStack, Generic[R]):
    """Runs one stretch of a game from a checkpoint. Rule code sees it as a `Context`."""

    __slots__ = (
        "checkpoint", "decisions", "every", "log", "pending", "policy", "position",
        "recorded", "redealt", "result", "rules", "schedule", "source", "steps", "stop_at",
        "suspend", "tape",
    )  # fmt: skip

    def __init__(
        self, rules: R, checkpoint: Checkpoint, tape: list[Any], source: Source, log: Log | None
    ) -> None:
        self.rules = rules
        self.checkpoint = checkpoint
        self.tape = tape
        """Only ever appended to, so its length marks a moment."""
        self.source = source
        self.log = log
        self.state = None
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
        self.free_moves, self.is_logged = rules.free_moves, self.log is not None
        self.state = rules.clone_state(self.checkpoint.state)
        self.stack = stack = list(self.checkpoint.stack)
        self.position, self.recorded, self.every = 0, len(self.tape), every
        self.idle, self.redealt, self.leaving = 0, False, False
        while self.result is None:
            for _ in _BATCH:
                if self.steps == cut or (
                    len(self.tape) >= self.every and self.position == self.recorded
                ):
                    self._take_checkpoint()
                    # After a copy, the gaps grow back by steps, since another may follow.
                    self.every = min(every, 1 + self.every * 3 // 2) if self.every else every
                    cut = -1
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
                    if self.pending is not None:  # it is the policy's
                        raise
                    raise RuleError(f"the rules recur without end, in {effect!r}") from error
                except Unwind as signal:
                    self.leaving = False
                    if signal.marker is None:
                        break
                    self.unwind(signal.marker)
                if self.leaving:
                    self._swallowed()
            else:
                self.note_idle(len(_BATCH))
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
        if (
            self.policy is not None
            and self.decisions < self.stop_at
            and (answer := self.policy(decision)) is not STOP
        ):
            if answer not in decision.options:
                answer = legal_action(answer, decision)
        elif self.suspend is not None:
            answer = self.suspend()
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

    @property
    def seats(self) -> int:
        return self.rules.seats

    def ask(self, seat: int, kind: str, options: Sequence[A], about: object = None) -> A:
        if len(options) < 2:
            self.note_idle()
            return options[0] if options else self._no_options(kind)
        entry = self.recall() if self.position < self.recorded else None
        return self._answer(entry, seat, kind, options, about, False, EVERYONE)

    def ask_private(
        self,
        seat: int,
        kind: str,
        options: Callable[[], Sequence[A]],
        about: object = None,
        *,
        hidden_answer: bool = False,
        secret: bool = True,
    ) -> A:
        if not secret:
            return self.ask(seat, kind, options(), about)
        entry = self.recall() if self.position < self.recorded else None
        listed = options() or self._no_options(kind)
        seen_by = 1 << seat if hidden_answer else EVERYONE
        return self._answer(entry, seat, kind, listed, about, True, seen_by)

    def _answer(
        self,
        entry: Any,
        seat: int,
        kind: str,
        options: Sequence[A],
        about: object,
        private: bool,
        seen_by: int,
    ) -> A:
        answer: A
        if entry is not None:
            answer = self.matched(entry, seat, kind, options)
        else:
            rules = self.rules
            if self.decisions >= rules.max_decisions:
                self.end(TRUNCATED)
            prompt = rules.prompts.get(kind)
            if prompt is None:
                raise RuleError(
                    f"{kind!r} is not a declared decision. {choices(kind, rules.prompts)}"
                )
            fields = (seat, kind, prompt, tuple(options), about, (), private, seen_by)
            answer = self.wait(_new_tuple(Decision, fields))
            self.tape.append(shared_answer(seat, kind, answer, seen_by))
        self.decisions += 1
        self.idle = 0
        if self.log is not None:
            self.emit(Chose, seat, kind, str(answer), seen_by)
        return answer

    def _no_options(self, kind: str) -> NoReturn:
        raise RuleError(f"{self.effect!r} asked {kind!r} with no options")

    def roll(self, count: int = 1, die: Die[Any] = D6, *, seen_by: int = EVERYONE) -> Any:
        faces: tuple[Any, ...] = ()
        for _ in range(count):
            faces += (self._chance("roll", die.name, die.faces, seen_by),)
        if self.log is not None and faces:
            self.emit(Rolled, die.name, faces, seen_by)
        return faces

    def pick(self, items: Sequence[F], name: str = "lots", seen_by: int = EVERYONE) -> F:
        if len(items) < 2 and seen_by == EVERYONE and name == "lots":
            return items[0] if items else self._no_options(name)
        item: F = self._chance("draw", name, items or self._no_options(name), seen_by)
        return item

    def _chance(self, kind: str, name: str, items: Sequence[Any], seen_by: int) -> Any:
        self.idle += 1
        if self.idle > MAX_IDLE:
            self.stuck()
        if self.position < self.recorded and (entry := self.recall()) is not None:
            return self.matched(entry, CHANCE, kind, items)
        item = self.source.pick(kind, items)
        if item is None:
            item = self.wait(chance_decision(kind, name, items, seen_by)).value
        self.tape.append(item if seen_by == EVERYONE else shared_answer(CHANCE, "", item, seen_by))
        return item

    def end(
        self,
        ending: str,
        winners: Iterable[int] = (),
        scores: Iterable[float] = (),
        neutral: Container[int] = (),
    ) -> NoReturn:
        endings = self.rules.endings
        if ending != TRUNCATED and ending not in endings:
            raise RuleError(f"{ending!r} is not a declared ending. {choices(ending, endings)}")
        self.result = Result.of(ending, self.seats, winners, scores, neutral)
        self.leaving = True
        raise Unwind

    def emit(self, kind: Callable[P, Event], /, *args: P.args, **kwargs: P.kwargs) -> None:
        if self.log is not None:
            self.begin_event(kind(*args, **kwargs))
            self.end_event()

    def event(
        self, kind: Callable[P, Event], /, *args: P.args, **kwargs: P.kwargs
    ) -> AbstractContextManager[None, None]:
        if self.log is None:
            return _UNHEARD
        self.begin_event(kind(*args, **kwargs))
        return _Span(self)


class _Span:
    """Ends an event when its block does. A pause leaves it open."""

    __slots__ = ("_kernel",)

    def __init__(self, kernel: Kernel) -> None:
        self._kernel = kernel

    def __enter__(self) -> None:
        return None

    def __exit__(self, kind: object, error: object, traceback: object, /) -> None:
        if kind is None or kind is Unwind:
            self._kernel.end_event(cut_short=kind is Unwind)
