"""The object that bots, tests and user interfaces hold."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from threading import get_ident, main_thread
from typing import TYPE_CHECKING, Any, Final, Generic, Self
from weakref import ref

from typing_extensions import TypeVar

from tabletop_engine.core.base.errors import IllegalActionError, SetupError, brief
from tabletop_engine.core.flow.context import Context
from tabletop_engine.core.flow.history import Gap, as_answer
from tabletop_engine.core.flow.kernel import (
    LONG_TAPE,
    NEVER,
    SHORT_TAPE,
    Checkpoint,
    Kernel,
    Policy,
    legal_action,
    taped,
)
from tabletop_engine.core.flow.log import NO_EVENTS, Log, Observer
from tabletop_engine.core.model.actions import Action, ChanceOutcome
from tabletop_engine.core.model.decision import CHANCE, Decision, Result
from tabletop_engine.core.model.events import Event
from tabletop_engine.core.pieces.chance import Seeded, Source, checked_seed
from tabletop_engine.core.play.bookmark import Bookmark
from tabletop_engine.core.play.invariants import check_invariants
from tabletop_engine.core.play.replays import replay
from tabletop_engine.core.play.tables import Table
from tabletop_engine.core.play.view import View

if TYPE_CHECKING:
    from tabletop_engine.core.model.catalogue import Catalogue
    from tabletop_engine.core.play.rules import Rules

try:
    from greenlet import getcurrent, greenlet
except ImportError:
    greenlet = None  # type: ignore[assignment,misc,unused-ignore]

S = TypeVar("S", default=Any)

MAX_FIBERS: Final = 1000
"""Each paused greenlet holds a stack, so further games resume by replay."""
_fibers: set[Any] = set()  # not a WeakSet, whose Python callback can swallow Ctrl-C
_MAIN_THREAD: Final = main_thread().ident


def _suspend() -> Any:
    return getcurrent().parent.switch()  # type: ignore[union-attr,unused-ignore]


class Game(Generic[S]):
    """A game in progress. Make one with `new_game` or `load`.

    Whatever goes wrong inside `apply` or `rollout`, the game is left as it was before the call.
    """

    __slots__ = ("__weakref__", "_busy", "_fiber", "_kernel", "_mark", "_streak")

    def __init__(self, kernel: Kernel) -> None:
        self._kernel = kernel
        self._fiber: Any = None
        self._mark: Bookmark | None = None
        self._streak = 0
        self._busy = False

    @classmethod
    def start(cls, rules: Rules, checkpoint: Checkpoint, source: Source, log: Log | None) -> Self:
        """Play from `checkpoint` to the first decision."""
        kernel: Kernel = Context(rules, checkpoint, [], source, log)
        kernel.play(SHORT_TAPE)
        return cls(kernel)

    @property
    def rules(self) -> Rules:
        """The game's declaration, with this game's options and content."""
        return self._kernel.rules

    @property
    def name(self) -> str:
        return self._kernel.rules.spec.name

    @property
    def content(self) -> Any:
        """The cards, boards and charts in use."""
        return self._kernel.rules.content

    @property
    def options(self) -> Any:
        return self._kernel.rules.options

    @property
    def catalogue(self) -> Catalogue:
        """Every action that can ever be legal, each with a fixed integer id."""
        return self._kernel.rules.catalogue

    @property
    def seats(self) -> int:
        """How many seats there are. A seat is a hero's or a role's, and outlives the hero."""
        return self._kernel.rules.seats

    @property
    def decision(self) -> Decision | None:
        """What the game is waiting for; `None` once it is over."""
        return self._kernel.pending

    @property
    def decisions(self) -> int:
        """How many decisions the seats have made."""
        return self._kernel.decisions

    @property
    def is_over(self) -> bool:
        return self._kernel.result is not None

    @property
    def result(self) -> Result | None:
        """How the game ended; `None` until it has."""
        return self._kernel.result

    @property
    def state(self) -> S:
        """A snapshot of everything, secrets included. Changing it changes nothing."""
        state: S = self.bookmark().state()
        return state

    @property
    def source(self) -> Source:
        """A copy of the source of this game's future rolls and draws."""
        source = self._kernel.source
        return source.at(source.cursor)

    @property
    def events(self) -> Sequence[Event]:
        """The events so far, secrets included. Empty unless the game was made with `log=True`."""
        log = self._kernel.log
        return log.events() if log else NO_EVENTS

    @property
    def history(self) -> list[str] | None:
        """The label of every choice, die and draw since set-up; `None` if they are not all kept."""
        entries = self.bookmark().entries()
        if any(isinstance(entry, Gap) for entry in entries):
            return None
        return [as_answer(entry).label for entry in entries]

    def legal_actions(self) -> list[Action]:
        pending = self._kernel.pending
        return [] if pending is None else list(pending.options)

    def apply(self, action: Action | str | int) -> None:
        """Answer the decision with an action or its label, and play on to the next one."""
        kernel = self._kernel
        pending = kernel.pending
        if pending is None or self._busy:
            raise self._refusal(action)
        if action not in pending.options:
            action = legal_action(action, pending)
        fiber = self._fiber
        # A greenlet that outlives its thread is never freed, so only the main thread has any.
        if fiber is None or kernel.log is not None or get_ident() != _MAIN_THREAD:
            self._advance(action, None)
            return
        before = (
            kernel.checkpoint, kernel.tape, len(kernel.tape), kernel.source.cursor,
            kernel.decisions, kernel.steps,
        )  # fmt: skip
        try:
            self._mark = None
            fiber.parent = getcurrent()
            fiber.switch(action)
        except BaseException:
            self._restore(kernel, pending, *before)
            raise

    def rollout(self, policy: Policy, max_decisions: int | None = None) -> Result | None:
        """Play on without pausing, with `policy(decision)` choosing. This is the fast path.

        It stops after `max_decisions` more, and returns the result if the game is over.
        """
        kernel = self._kernel
        if self._busy:
            raise self._refusal("a rollout")
        if max_decisions is not None and (type(max_decisions) is not int or max_decisions < 0):
            raise SetupError(f"max_decisions must be 0 or more, or None, not {max_decisions!r}.")
        if kernel.pending is not None and max_decisions != 0:
            stop_at = NEVER if max_decisions is None else kernel.decisions + max_decisions
            self._advance(None, policy, stop_at)
        return self.result

    def _advance(self, action: Any, policy: Policy | None, stop_at: int = NEVER) -> None:
        old, pending = self._kernel, self._kernel.pending
        assert pending is not None
        before = (
            old.checkpoint,
            old.tape,
            len(old.tape),
            old.source.cursor,
            old.decisions,
            old.steps,
        )
        restore_log = old.log.mark() if old.log else None
        try:
            self._busy = True
            if policy is not None:
                action = policy(pending)
                if action not in pending.options:
                    action = legal_action(action, pending)
            self._mark = None
            live = policy is None and greenlet is not None and get_ident() == _MAIN_THREAD
            if live and self._fiber is not None:
                self._fiber.parent = getcurrent()
                self._fiber.switch(action)
            else:
                tape = [*old.tape, taped(action, pending)]
                kernel: Kernel = Context(old.rules, old.checkpoint, tape, old.source, old.log)
                kernel.policy, kernel.stop_at = policy, stop_at
                self._fiber, self._kernel = None, kernel
                self._resume(kernel, live)
            self._busy = False
        except BaseException:
            self._restore(old, pending, *before)
            if restore_log:
                restore_log()
            raise

    def _resume(self, kernel: Kernel, live: bool) -> None:
        self._streak += 1
        # A clone that makes a single move is not worth a greenlet.
        if live and self._streak > 1 and len(_fibers) < MAX_FIBERS:
            kernel.suspend = _suspend
            self._fiber = greenlet(kernel.play)
            _fibers.add(ref(self._fiber, _fibers.discard))
            self._fiber.switch(LONG_TAPE)
        else:
            kernel.play(SHORT_TAPE if kernel.policy is None else LONG_TAPE)
            kernel.policy = None

    def _restore(
        self,
        old: Kernel,
        pending: Decision,
        checkpoint: Checkpoint,
        tape: list[Any],
        length: int,
        cursor: int,
        decisions: int,
        steps: int,
    ) -> None:
        kernel: Kernel = Context(
            old.rules, checkpoint, tape[:length], old.source.at(cursor), old.log
        )
        kernel.pending, kernel.decisions, kernel.steps = pending, decisions, steps
        self._kernel, self._fiber, self._mark = kernel, None, None
        self._streak, self._busy = 0, False

    def _refusal(self, what: object) -> IllegalActionError:
        shown = brief(str(what) if isinstance(what, Action) else what)
        if self.result is not None:
            return IllegalActionError(
                f"{shown} is not legal: the game is over ({self.result.ending}). See game.result."
            )
        return IllegalActionError(
            f"{shown} is not legal while this game waits for a policy or bot. "
            "Return the action, or try it on a clone."
        )

    def bookmark(self) -> Bookmark:
        """This moment, for views, clones and saves."""
        mark, kernel = self._mark, self._kernel
        if mark is None or mark.pending is not kernel.pending:
            mark = self._mark = Bookmark(kernel)
        return mark

    def view(self, seat: int) -> View[S]:
        """All that `seat` may know. It stays as it is when the game goes on."""
        kernel = self._kernel
        if type(seat) is not int or not 0 <= seat < kernel.rules.seats:
            raise SetupError(f"There is no seat {brief(seat)}: seats are 0 to {self.seats - 1}.")
        events = kernel.log.events(seat) if kernel.log else NO_EVENTS
        return View(self.bookmark(), seat, events, type(kernel.source) is Source, Game)

    def open_view(self, seat: int) -> View[S]:
        """For showing a replay: `seat`'s view, but its `state` hides nothing."""
        view = self.view(seat)
        view._state = self.state
        return view

    def clone(self, seed: int | None = None) -> Game[S]:
        """An independent game with the same future dice, or with others if given a `seed`."""
        kernel = self._kernel
        source = kernel.source
        source = source.at(source.cursor) if seed is None else Seeded(checked_seed(seed))
        twin: Game[S] = Game(self.bookmark().kernel(source, kernel.log and kernel.log.copy()))
        if self._fiber is not None:
            kernel.every = 1  # it will probably be cloned again soon
        if seed is not None:
            twin.settle_chance()
        return twin

    def settle_chance(self, source: Source | None = None) -> None:
        """Take rolls and draws from `source` from now on, starting with any that is pending."""
        kernel, pending = self._kernel, self._kernel.pending
        if source is not None:
            kernel.source = source
        if pending is not None and pending.seat == CHANCE:
            item = kernel.source.pick(pending.kind, pending.about.items)
            if item is not None:
                self.apply(ChanceOutcome(item))

    def observe(self, *observers: Observer) -> None:
        """Log events from now on, and tell these observers (and no others) of each one."""
        kernel = self._kernel
        if kernel.log is None:
            self._kernel = self.bookmark().kernel(kernel.source, Log(observers))
            self._fiber = None
        else:
            kernel.log.observers = observers

    def replay(self, log: bool = True) -> Iterator[Game[S]]:
        """Play the history again from set-up, yielding one game, at each decision and the end.

        A question that was not asked at the time gets the answer that was taken for granted. If a
        corrected rule makes the rest impossible, it gives a `SaveWarning` and goes to the end.
        """
        return replay(self, Game, log)

    def table(self) -> Table[S, Any, Any]:
        """A snapshot with the content and options, for queries that read the state many times."""
        return Table(self.state, self.content, self.options, self.decision, self.result)

    def check_invariants(self) -> None:
        """Raise `InvariantError`, naming the ledger id, if the state breaks an invariant.

        Invariants hold at a seat's decision and at a true ending. A roll, a draw or the limit on
        decisions can stop a rule half-way, where they need not and are not checked.
        """
        if not (table := self.table()).interrupted:
            check_invariants(self.rules.spec.invariants, table)

    def evaluate(self) -> Sequence[float]:
        """The game's own estimate of each seat's prospects, from 0 to 1."""
        if self.result is not None and not self.result.truncated:
            return [(value + 1) / 2 for value in self.result.returns]
        return self.rules.spec.evaluate(self.table())

    def _repr_svg_(self) -> str | None:
        seat = self.decision.seat if self.decision else 0
        return self.view(max(seat, 0))._repr_svg_()

    def __repr__(self) -> str:
        if self.decision is not None:
            return f"<{self.name}: seat {self.decision.seat} to decide {self.decision.kind!r}>"
        return f"<{self.name}: {self.result.ending if self.result else 'running'}>"

    def __copy__(self) -> Game[S]:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Game[S]:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        checkpoint, tape = self.bookmark().shortest()
        return _unpickled, (self.rules, checkpoint, tape, self.source, self._kernel.log)


def _unpickled(
    rules: Rules, checkpoint: Checkpoint, tape: list[Any], source: Source, log: Log | None
) -> Game[Any]:
    kernel: Kernel = Context(rules, checkpoint, tape, Source(), None)
    kernel.play(NEVER)
    kernel.source, kernel.log = source, log
    return Game(kernel)
