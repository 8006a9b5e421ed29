"""A game's turn structure as a tree of named phases, and the stacked effects that run it.

Unlike a game's effects, these work on the stack itself, so their `ctx` is the whole kernel.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, Final, Generic

from attrs import frozen

from tabletop_engine.core.base.errors import RuleError, SetupError, choices
from tabletop_engine.core.base.records import Reused
from tabletop_engine.core.flow.context import Context, Effect, Successors
from tabletop_engine.core.model.actions import PASS
from tabletop_engine.core.model.events import PhasePlayed
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.model.state import Scope

HALT = "halt"


@frozen
class Phase(Generic[S, C, O]):
    """A named part of the game: `run`, then whatever that returns, then its `steps` in order."""

    name: str
    """Unique in the game. Saves hold it."""
    run: Callable[[Context[S, C, O]], Successors] | None = None
    steps: tuple[Phase[S, C, O], ...] = ()
    when: Callable[[Context[S, C, O]], bool] | None = None
    """Tested each time that the phase would begin. It must not ask, roll or change anything."""
    repeats: bool = False
    """Begin again after each ending, for as long as `when` holds."""
    opens: Callable[[Context[S, C, O]], Scope] | None = None
    """Makes the scope that lasts as long as the phase. It may ask, say, whose turn it is."""
    closes: Callable[[Context[S, C, O]], None] | None = None
    """Tidies up when the phase ends, even by an abort. Its scope has gone by then."""

    def walk(self) -> Iterator[Phase[S, C, O]]:
        yield self
        for step in self.steps:
            yield from step.walk()


def never(ctx: Context) -> bool:
    """The `when` of a phase that a variant has removed."""
    return False


@frozen
class Begin(Effect):
    """Play the named phase. Any stacked effect may return this."""

    phase: str
    once: bool = False
    """Do not repeat it, even if it is a phase that repeats."""

    def resolve(self, ctx: Any) -> Successors:
        phase, frame, steps = ctx.schedule.plans[self.phase]
        if phase.when is not None and not phase.when(ctx):
            return None
        if ctx.log is not None:
            ctx.begin_event(PhasePlayed(phase.name))
        state, stack = ctx.state, ctx.stack
        state.phases.append(phase.name)
        stack += frame[-1:] if self.once else frame
        if phase.opens is not None:
            scope = phase.opens(ctx)
            stack.append(release(len(state.scopes)))
            state.scopes.append(scope)
        if steps:
            stack += steps
        successors = phase.run(ctx) if phase.run is not None else None
        if successors or steps or phase.closes is not None or ctx.leaving:
            return successors
        # Most phases end at once, and need no trip through the stack.
        while type(marker := stack.pop()) is Release:
            ctx.close_scopes(marker.depth)
        _end_phase(ctx, phase.name, False)
        return None


@frozen
class Finish(Effect, metaclass=Reused):
    """Marks where a phase ends."""

    phase: str
    cut_short: bool = False

    def resolve(self, ctx: Any) -> None:
        closes = ctx.schedule.plans[self.phase][0].closes
        if closes is not None:
            closes(ctx)
        _end_phase(ctx, self.phase, self.cut_short)


def _end_phase(ctx: Any, name: str, cut_short: bool) -> None:
    state = ctx.state
    if state.lasting or state.uses:
        state.expire(name)
    if ctx.log is not None:
        ctx.end_event(cut_short)
    state.phases.pop()


@frozen
class Release(Effect):
    """Marks where a scope that spans stacked effects ends."""

    depth: int

    def resolve(self, ctx: Any) -> None:
        ctx.close_scopes(self.depth)


release: Final = cache(Release)
"""`Release(depth)`, made once."""


@frozen
class Resume(Effect):
    """Open the scope of a phase that an arranged table starts inside, unless it was arranged."""

    phase: str
    depth: int

    def resolve(self, ctx: Any) -> None:
        opens = ctx.schedule.plans[self.phase][0].opens
        if opens is not None and len(ctx.state.scopes) == self.depth:
            ctx.state.scopes.append(opens(ctx))


@frozen
class Halt(Effect):
    """Wait here, so that a scenario does not run on. Passing carries on."""

    def resolve(self, ctx: Context) -> None:
        ctx.ask_private(0, HALT, lambda: (PASS,))


class Schedule:
    """A game's phases, indexed for the kernel."""

    def __init__(self, phases: Iterable[Phase], subroutines: Iterable[Phase] = ()) -> None:
        self.phases = tuple(phases)
        self.plans: dict[str, tuple[Phase, tuple[Effect, ...], tuple[Effect, ...]]] = {}
        self._stacks: dict[str, tuple[Effect, ...]] = {}
        for root in (*self.phases, *subroutines):
            for phase in root.walk():
                if phase.name in self.plans:
                    raise RuleError(f"two phases are named {phase.name!r}")
                again = (Begin(phase.name),) if phase.repeats else ()
                frame = (*again, Finish(phase.name))
                self.plans[phase.name] = (phase, frame, _stacked(phase.steps))

    def start(self) -> tuple[Effect, ...]:
        """The stack of a new game. Its top is the last item."""
        return _stacked(self.phases)

    def path_to(self, name: str) -> tuple[Phase, ...]:
        """The phases that enclose the named one, outermost first."""
        known = [phase.name for root in self.phases for phase in root.walk()]
        if name not in known:
            raise SetupError(f"There is no phase {name!r} to start at. {choices(name, known)}")
        path: list[Phase] = []
        level = self.phases
        while all(phase.name != name for phase in level):
            path.append(next(p for p in level if any(q.name == name for q in p.walk())))
            level = path[-1].steps
        return tuple(path)

    def stack_at(self, name: str) -> tuple[Effect, ...]:
        """The stack as it is when the named phase is about to begin."""
        if name not in self._stacks:
            self._stacks[name] = self._build_stack(name)
        return self._stacks[name]

    def _build_stack(self, name: str) -> tuple[Effect, ...]:
        stack: list[Effect] = []
        level, depth = self.phases, 0
        for phase in self.path_to(name):
            stack += _stacked(level[level.index(phase) + 1 :])
            stack += self.plans[phase.name][1]
            if phase.opens is not None:
                stack.append(Release(depth))
                depth += 1
            level = phase.steps
        return (*stack, *_stacked(level[level.index(self.plans[name][0]) :]))


def _stacked(phases: Iterable[Phase]) -> tuple[Effect, ...]:
    return tuple(Begin(phase.name) for phase in phases)[::-1]
