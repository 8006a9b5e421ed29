"""The effect stack: effects that wait their turn, the scopes that they hold, and aborts."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final, Generic, NoReturn, TypeVar

from tabletop_engine.core.base.errors import EndlessLoop, RuleError
from tabletop_engine.core.flow.context import Context, Effect
from tabletop_engine.core.flow.scheduler import Begin, Finish, Release, release
from tabletop_engine.core.model.state import Scope

R = TypeVar("R", bound=Scope)

MAX_IDLE: Final = 100_000
"""How many effects, rolls and unasked questions may follow each other without a decision."""


class Unwind(BaseException):
    """Leaves the rules for good: to the stack's `marker`, or with none to the end of the game."""

    def __init__(self, marker: Effect | None = None) -> None:
        self.marker = marker


class EffectStack(Context):
    """The part of a `Context` that deals with effects and scopes."""

    __slots__ = ("effect", "idle", "leaving", "stack")
    stack: list[Effect]
    """Its top is the last item."""
    effect: Effect
    """The one in progress."""
    idle: int
    leaving: bool
    """Whether a pause or an abort is on its way out, which no rule may catch."""

    def run(self, effects: Iterable[Effect]) -> None:
        waiting = list(effects)[::-1]
        depth = len(self.stack)
        while waiting:
            self.note_idle()
            effect = waiting.pop()
            successors = effect.resolve(self)
            if len(self.stack) != depth or type(effect) is Begin:
                raise RuleError(f"{effect!r} cannot be run inline: return it as a successor")
            if successors:
                waiting += successors[::-1]

    def scope(self, record: R) -> _OpenScope[R]:
        return _OpenScope(self, record)

    def hold(self, record: Scope, *effects: Effect) -> tuple[Effect, ...]:
        scopes = self.state.scopes
        self.stack.append(release(len(scopes)))
        scopes.append(record)
        return effects

    def close_scopes(self, depth: int) -> None:
        """End all but the outermost `depth` scopes."""
        state = self.state
        while len(state.scopes) > depth:
            scope = state.scopes.pop()
            if state.lasting or state.uses:
                state.expire(scope.tag)

    def abort(self, scope: Scope | str) -> NoReturn:
        if isinstance(scope, str):
            marker: Effect = Finish(scope)
        else:
            depths = [depth for depth, each in enumerate(self.state.scopes) if each is scope]
            if not depths:
                raise RuleError(f"{self.effect!r} aborted {scope!r}, which is not in progress")
            marker = release(depths[0])
        self.leaving = True
        raise Unwind(marker)

    def unwind(self, marker: Effect) -> None:
        """Drop every effect above `marker`, but still end the phases and scopes among them."""
        ends: list[Effect] = []
        while self.stack:
            effect = self.stack.pop()
            if type(effect) is Finish:
                ends.append(Finish(effect.phase, True))
            elif type(effect) is Release:
                ends.append(effect)
            if effect == marker:
                self.stack += ends[::-1]
                return
        raise RuleError(f"cannot abort to {marker!r}: it is not in progress")

    def note_idle(self, count: int = 1) -> None:
        self.idle += count
        if self.idle > MAX_IDLE:
            self.stuck()

    def stuck(self) -> NoReturn:
        raise EndlessLoop(f"the rules loop without a decision, in {self.effect!r}")


class _OpenScope(Generic[R]):
    __slots__ = ("_ctx", "_depth", "_record")

    def __init__(self, ctx: EffectStack, record: R) -> None:
        self._ctx, self._record = ctx, record

    def __enter__(self) -> R:
        scopes = self._ctx.state.scopes
        self._depth = len(scopes)
        scopes.append(self._record)
        return self._record

    def __exit__(self, kind: Any, error: Any, traceback: Any, /) -> bool:
        if error is None:
            state = self._ctx.state
            if state.lasting or state.uses:
                self._ctx.close_scopes(self._depth)
            else:  # nothing can expire
                del state.scopes[self._depth :]
        elif type(error) is Unwind and error.marker is not None:
            self._ctx.close_scopes(self._depth)
            if error.marker == release(self._depth):
                self._ctx.leaving = False
                return True
        return False
