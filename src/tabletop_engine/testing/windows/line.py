"""A short line of play from a checkpoint.

It is one run of a kernel that answers its own questions, so it can count the windows it passes.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from random import Random
from typing import Any, NamedTuple, NoReturn, TypeVar

from attrs import Factory, define, evolve

from tabletop_engine.core.flow.context import Effect
from tabletop_engine.core.flow.free_moves import Narrowing, Offers, Window
from tabletop_engine.core.flow.kernel import NEVER, Kernel, Pause
from tabletop_engine.core.flow.tape import Checkpoint
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.model.decision import Decision
from tabletop_engine.core.pieces.chance import Source
from tabletop_engine.core.play.rules import Rules

A = TypeVar("A", bound=Action)


class Place(NamedTuple):
    """A checkpoint, and a tape that leads on from it."""

    rules: Rules
    start: Checkpoint
    tape: Sequence[Any]


class Skipped(NamedTuple):
    """A window at which the default leaves legal moves out."""

    number: int
    """How often the narrowing had been consulted, this time included."""
    position: int
    """How many entries of the tape come before it."""
    seat: int
    moment: str
    withheld: tuple[Action, ...]
    legal: tuple[Action, ...]


class Answered(NamedTuple):
    """A question with more than one option besides free moves, or a free move that was made."""

    seat: int
    kind: str
    answer: Action
    options: frozenset[Action] = frozenset()
    table: Table | None = None


class Table(NamedTuple):
    state: Any
    stack: tuple[Effect, ...]
    about: object


@define
class Script:
    """What happened in one free move, or outside any: each keeps its own answers and dice."""

    answers: list[Answered] = Factory(list)
    chance: list[tuple[str, Any]] = Factory(list)
    """The name of each die or pile, with what came of it."""


class Reader:
    def __init__(self, script: Script) -> None:
        self.answers = deque(script.answers)
        self.chance = defaultdict[str, deque[Any]](deque)
        for name, item in script.chance:
            self.chance[name].append(item)
        self.written = Script()


@lru_cache(maxsize=32)
def _overheard(rules: Rules) -> Rules:
    """These rules, with each window going through the `Line` that plays them."""
    twin = rules.with_max_decisions(NEVER)
    narrowing: Any = rules.free_moves.narrowing
    hooks = evolve(
        narrowing,
        may_ask=lambda line, *window: line.may_ask(*window),
        may_ask_anyone=lambda line, moment: True,
        worth_offering=lambda line, *window: line.worth_offering(*window),
    )
    twin.free_moves = evolve(rules.free_moves, offers=Line.offers, narrowing=hooks)  # type: ignore[arg-type]
    return twin


class Line(Kernel[Rules]):
    """Replays the tape to a `place`, and goes on as its subclass says."""

    def __init__(self, place: Place, seed: int = 0) -> None:
        rules, start, tape = place
        super().__init__(_overheard(rules), start, list(tape), Source(), None)
        assert rules.free_moves.narrowing is not None
        self.narrowing: Narrowing = rules.free_moves.narrowing
        self.moves, self.lots = rules.free_moves, Random(seed)
        self.consulted = 0
        self.free: Offers = {}
        """The legal free moves of the question that is being put."""
        self.outside = self.reader = Reader(Script())
        self.moves_made: list[Script] = []
        self._about_to_make: Script | None = None

    def offers(self, window: Window) -> Offers:
        self.free = self.moves.offers(self, window)
        return {move: partial(self._make, make) for move, make in self.free.items()}

    def may_ask(self, seat: int, moment: str, facts: Any) -> object:
        self.consulted += 1
        return self.narrowing.may_ask(self, seat, moment, facts)

    def worth_offering(self, window: Window, legal: Sequence[Action]) -> Sequence[Action]:
        self.consulted += 1
        return self.narrowing.worth_offering(self, window, legal)

    def legal_at(self, seat: int, moment: str, facts: Any) -> tuple[Action, ...]:
        window = Window(seat, moment, self.moves.kind_at(moment), facts)
        return tuple(self.moves.offers(self, window))

    def ask(self, seat: int, kind: str, options: Sequence[A], about: object = None) -> A:
        answer, self.free = super().ask(seat, kind, options, about), {}
        return answer

    def ask_private(self, *args: Any, **kwargs: Any) -> Any:
        answer, self.free = super().ask_private(*args, **kwargs), {}
        return answer

    def wait(self, decision: Decision) -> Any:
        own = [option for option in decision.options if option not in self.free]
        if self.reader is self.outside:
            return self.answer(decision, own)
        if len(own) == 1:
            return own[0]
        planned = self.reader.answers.popleft().answer if self.reader.answers else None
        answer = planned if planned in own else self.improvise(own or decision.options)
        self.reader.written.answers.append(Answered(decision.seat, decision.kind, answer))
        return answer

    def answer(self, decision: Decision, own: list[Action]) -> Action:
        """A question outside the moves under test. `own` are its options but for free moves."""
        raise NotImplementedError

    def improvise(self, options: Sequence[Action]) -> Action:
        return options[0]

    def _chance(self, kind: str, name: str, items: Sequence[Any], seen_by: int) -> Any:
        if self.position < self.recorded:
            return super()._chance(kind, name, items, seen_by)
        self.note_idle()
        planned = self.reader.chance[name]
        item = planned.popleft() if planned else None
        if item not in items:
            item = self.lots.choice(items)
        self.reader.written.chance.append((name, item))
        return item

    def making(self, move: Action, script: Script) -> Action:
        """Answer with this to make one of the moves under test."""
        self._about_to_make = script
        return move

    def _make(self, make: Callable[[], object]) -> None:
        script, self._about_to_make = self._about_to_make, None
        if script is not None:
            self.reader = Reader(script)
            self.moves_made.append(self.reader.written)
        try:
            make()
        finally:
            if script is not None:
                self.reader = self.outside

    def table(self, decision: Decision) -> Table:
        state = self.rules.clone_state(self.state)
        state.lasting, state.uses = sorted(state.lasting, key=repr), sorted(state.uses, key=repr)
        self.narrowing.tidy(state)
        return Table(state, tuple(self.stack), decision.about)

    def stop(self) -> NoReturn:
        self.leaving = True
        raise Pause
