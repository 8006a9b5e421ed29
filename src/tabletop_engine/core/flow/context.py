"""What rule code is given, and the effects that it can put on the stack."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, Generic, NoReturn, ParamSpec, TypeAlias, TypeVar, overload

from attrs import frozen

from tabletop_engine.core.base.records import Tagged
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.model.decision import EVERYONE
from tabletop_engine.core.model.events import Event
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.model.state import Scope
from tabletop_engine.core.pieces.dice import D6, Die

A = TypeVar("A", bound=Action)
F = TypeVar("F", bound=int | str)
R = TypeVar("R", bound=Scope)
P = ParamSpec("P")


@frozen
class Effect(Tagged, Generic[S, C, O]):
    """A short piece of rule code that can wait on the effect stack. Subclass it with `@frozen`."""

    def resolve(self, ctx: Context[S, C, O], /) -> Successors:
        """Do it. The effects returned resolve next, in order: the only way to schedule."""
        raise self._missing("resolve")


Successors: TypeAlias = Sequence[Effect] | None


class Context(Generic[S, C, O]):
    """The first argument of every rule. Asks and rolls return their answer wherever they are."""

    __slots__ = ("content", "free_moves", "is_logged", "options", "state")
    state: S
    content: C
    options: O
    free_moves: Any
    """The game's `FreeMoves`, for the core's windows. A rule has no need of it."""
    is_logged: bool
    """Whether anybody hears events. A rule may use it to skip work that only they need."""

    @property
    def seats(self) -> int:
        """How many seats the game has."""
        raise NotImplementedError

    def ask(self, seat: int, kind: str, options: Sequence[A], about: object = None) -> A:
        """Have `seat` choose. A single option is taken without asking."""
        raise NotImplementedError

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
        raise NotImplementedError

    @overload
    def roll(self, count: int = 1, *, seen_by: int = EVERYONE) -> tuple[int, ...]: ...

    @overload
    def roll(self, count: int, die: Die[F], *, seen_by: int = EVERYONE) -> tuple[F, ...]: ...

    def roll(self, count: int = 1, die: Die[Any] = D6, *, seen_by: int = EVERYONE) -> Any:
        """Roll `count` dice, and return their faces in the order rolled."""
        raise NotImplementedError

    def pick(self, items: Sequence[F], name: str = "lots", seen_by: int = EVERYONE) -> F:
        """One of `items` at random. Pass a secret pile itself: it is read after any re-deal."""
        raise NotImplementedError

    def run(self, effects: Iterable[Effect]) -> None:
        """Resolve `effects` now, in order, with their successors. Phases must be returned."""
        raise NotImplementedError

    def scope(self, record: R) -> AbstractContextManager[R, bool]:
        """`with ctx.scope(record):` keeps `record` in the state while the block runs."""
        raise NotImplementedError

    def hold(self, record: Scope, *effects: Effect) -> tuple[Effect, ...]:
        """Successors to return: `effects`, with `record` kept in the state until they are done."""
        raise NotImplementedError

    def abort(self, scope: Scope | str) -> NoReturn:
        """Abandon everything up to the end of this scope, or of the phase with this name."""
        raise NotImplementedError

    def end(
        self,
        ending: str,
        winners: Iterable[int] = (),
        scores: Iterable[float] = (),
        neutral: Container[int] = (),
    ) -> NoReturn:
        """Stop the game at once. Seats that are not `winners` lose, unless they are `neutral`."""
        raise NotImplementedError

    def emit(self, kind: Callable[P, Event], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Announce an event that takes no time. It is built only if somebody listens."""
        raise NotImplementedError

    def event(
        self, kind: Callable[P, Event], /, *args: P.args, **kwargs: P.kwargs
    ) -> AbstractContextManager[None, None]:
        """`with ctx.event(Kind, ...):` spans a change, so that properties see before and after."""
        raise NotImplementedError
