"""What rule code is given: the state, and the ways to ask, roll, announce and stop."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, NoReturn, ParamSpec, overload

from typing_extensions import TypeVar

from tabletop_engine.core.base.errors import RuleError, choices
from tabletop_engine.core.flow.effects import Effect
from tabletop_engine.core.flow.history import shared_answer
from tabletop_engine.core.flow.kernel import MAX_IDLE, Kernel, Unwind
from tabletop_engine.core.flow.scheduler import Begin, Finish, release
from tabletop_engine.core.model.actions import Action, ChanceOutcome
from tabletop_engine.core.model.decision import (
    CHANCE,
    EVERYONE,
    TRUNCATED,
    Decision,
    Lot,
    Result,
    only,
)
from tabletop_engine.core.model.events import Chose, Event, Rolled
from tabletop_engine.core.model.state import Scope
from tabletop_engine.core.pieces.dice import D6, Die

S = TypeVar("S")
C = TypeVar("C", default=Any)
O = TypeVar("O", default=Any)  # noqa: E741
A = TypeVar("A", bound=Action)
F = TypeVar("F", bound=int | str)
R = TypeVar("R", bound=Scope)
P = ParamSpec("P")

_new_tuple: Any = tuple.__new__


class Context(Kernel, Generic[S, C, O]):
    """The first argument of every rule. Asks and rolls return their answer wherever they are."""

    __slots__ = ()
    state: S
    content: C
    options: O

    @property
    def seats(self) -> int:
        return self.rules.seats

    def ask(self, seat: int, kind: str, options: Sequence[A], about: object = None) -> A:
        """Have `seat` choose. A single option is taken without asking."""
        if len(options) < 2:
            self._note_idle()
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
        """Like `ask`, for options that depend on what only `seat` knows.

        It always asks, because skipping would tell the table. It calls `options` after any
        re-deal, and that must give at least one option whatever the hidden cards are. With
        `hidden_answer`, the other seats do not learn what was chosen. Where everyone can see that
        there is no `secret`, such as an empty hand, it is a plain `ask`.
        """
        if not secret:
            return self.ask(seat, kind, options(), about)
        entry = self.recall() if self.position < self.recorded else None
        listed = options() or self._no_options(kind)
        seen_by = only(seat) if hidden_answer else EVERYONE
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

    @overload
    def roll(self, count: int = 1, *, seen_by: int = EVERYONE) -> tuple[int, ...]: ...

    @overload
    def roll(self, count: int, die: Die[F], *, seen_by: int = EVERYONE) -> tuple[F, ...]: ...

    def roll(self, count: int = 1, die: Die[Any] = D6, *, seen_by: int = EVERYONE) -> Any:
        """Roll `count` dice, and return their faces in the order rolled."""
        faces: tuple[Any, ...] = ()
        while len(faces) < count:  # a comprehension would cost every roll three closure cells
            faces += (self._chance("roll", die.name, die.faces, seen_by),)
        if self.log is not None and faces:
            self.emit(Rolled, die.name, faces, seen_by)
        return faces

    def pick(self, items: Sequence[F], name: str = "lots", seen_by: int = EVERYONE) -> F:
        """One of `items` at random. Pass a secret pile itself: it is read after any re-deal."""
        if len(items) < 2 and seen_by == EVERYONE and name == "lots":
            return items[0] if items else self._no_options(name)
        item: F = self._chance("draw", name, items or self._no_options(name), seen_by)
        return item

    def _chance(self, kind: str, name: str, items: Sequence[Any], seen_by: int) -> Any:
        self.idle += 1
        if self.idle > MAX_IDLE:
            self._stuck()
        if self.position < self.recorded and (entry := self.recall()) is not None:
            return self.matched(entry, CHANCE, kind, items)
        item = self.source.pick(kind, items)
        if item is None:
            item = self.wait(_chance_decision(kind, name, items, seen_by)).value
        self.tape.append(item if seen_by == EVERYONE else shared_answer(CHANCE, "", item, seen_by))
        return item

    def run(self, effects: Iterable[Effect]) -> None:
        """Resolve `effects` now, in order, with their successors. Phases must be returned."""
        waiting = list(effects)[::-1]
        depth = len(self.stack)
        while waiting:
            self._note_idle()
            effect = waiting.pop()
            successors = effect.resolve(self)
            if len(self.stack) != depth or type(effect) is Begin:
                raise RuleError(f"{effect!r} cannot be run inline: return it as a successor")
            if successors:
                waiting += successors[::-1]

    def scope(self, record: R) -> _OpenScope[R]:
        """`with ctx.scope(record):` keeps `record` in the state while the block runs."""
        return _OpenScope(self, record)

    def hold(self, record: Scope, *effects: Effect) -> tuple[Effect, ...]:
        """Successors to return: `effects`, with `record` kept in the state until they are done."""
        scopes = self.state.scopes  # type: ignore[attr-defined]
        self.stack.append(release(len(scopes)))
        scopes.append(record)
        return effects

    def close_scopes(self, depth: int) -> None:
        state: Any = self.state
        while len(state.scopes) > depth:
            scope = state.scopes.pop()
            if state.lasting or state.uses:
                state.expire(scope.tag)

    def abort(self, scope: Scope | str) -> NoReturn:
        """Abandon everything up to the end of this scope, or of the phase with this name."""
        if isinstance(scope, str):
            marker: Effect = Finish(scope)
        else:
            scopes = self.state.scopes  # type: ignore[attr-defined]
            depths = [depth for depth, each in enumerate(scopes) if each is scope]
            if not depths:
                raise RuleError(f"{self.effect!r} aborted {scope!r}, which is not in progress")
            marker = release(depths[0])
        self.leaving = True
        raise Unwind(marker)

    def end(
        self,
        ending: str,
        winners: Iterable[int] = (),
        scores: Iterable[float] = (),
        neutral: Container[int] = (),
    ) -> NoReturn:
        """Stop the game at once. Seats that are not `winners` lose, unless they are `neutral`."""
        endings = self.rules.spec.endings
        if ending != TRUNCATED and ending not in endings:
            raise RuleError(f"{ending!r} is not a declared ending. {choices(ending, endings)}")
        self.result = Result.of(ending, self.seats, winners, scores, neutral)
        self.leaving = True
        raise Unwind

    def emit(self, kind: Callable[P, Event], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Announce an event that takes no time. It is built only if somebody listens."""
        if self.log is not None:
            self.begin_event(kind(*args, **kwargs))
            self.end_event()

    def event(self, kind: Callable[P, Event], /, *args: P.args, **kwargs: P.kwargs) -> _Span:
        """`with ctx.event(Kind, ...):` spans a change, so that properties see before and after."""
        if self.log is None:
            return _UNHEARD
        self.begin_event(kind(*args, **kwargs))
        return _HeardSpan(self)


def _chance_decision(kind: str, name: str, items: Sequence[Any], seen_by: int) -> Decision:
    counts = Counter(items)
    return Decision(
        CHANCE,
        kind,
        f"Roll a {name}." if kind == "roll" else f"Draw from {name}.",
        tuple(map(ChanceOutcome, counts)),
        Lot(name, tuple(items)),
        tuple(count / len(items) for count in counts.values()),
        private=kind == "draw",
        seen_by=seen_by,
    )


class _OpenScope(Generic[R]):
    __slots__ = ("_ctx", "_depth", "_record")

    def __init__(self, ctx: Context[Any, Any, Any], record: R) -> None:
        self._ctx, self._record = ctx, record

    def __enter__(self) -> R:
        scopes = self._ctx.state.scopes
        self._depth = len(scopes)
        scopes.append(self._record)
        return self._record

    def __exit__(self, kind: object, error: object, traceback: object) -> bool:
        if error is None:
            state = self._ctx.state
            if state.lasting or state.uses:
                self._ctx.close_scopes(self._depth)
            else:
                del state.scopes[self._depth :]
        elif type(error) is Unwind and error.marker is not None:
            self._ctx.close_scopes(self._depth)
            if error.marker == release(self._depth):
                self._ctx.leaving = False
                return True
        return False


class _Span:
    __slots__ = ()

    if TYPE_CHECKING:

        def __enter__(self) -> None: ...

        def __exit__(self, kind: object, error: object, traceback: object) -> None: ...

    else:  # built-ins that accept the arguments and return something false, at a third of the cost
        __enter__ = type(None)
        __exit__ = "".format


class _HeardSpan(_Span):
    __slots__ = ("_kernel",)

    def __init__(self, kernel: Kernel) -> None:
        self._kernel = kernel

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if kind is None or kind is Unwind:
            self._kernel.end_event(cut_short=kind is Unwind)


_UNHEARD = _Span()
