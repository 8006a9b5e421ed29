"""The three lines that are played at a skipped window: as it was, opened, and by default."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final, NamedTuple

from tabletop_engine.core.flow.free_moves import Window
from tabletop_engine.core.flow.kernel import NEVER
from tabletop_engine.core.model.actions import PASS, Action
from tabletop_engine.core.model.decision import Decision
from tabletop_engine.testing.windows.line import A, Answered, Line, Place, Reader, Script, Skipped

_MOST_QUESTIONS: Final = 200
_MOST_ADDED: Final = 8


class Survey(Line):
    """Default play to the end of the tape. It notes what is skipped from `first` entries on."""

    def __init__(self, place: Place, first: int) -> None:
        super().__init__(place)
        self._first = first
        self._private_at: int | None = None
        self.skipped: list[Skipped] = []
        self.chance: list[tuple[int, str, Any]] = []
        """Each roll and draw, after how many entries it came."""
        self.own: list[Action] = []
        """The options of the question at the end, but for its free moves."""
        self.play(NEVER)

    def may_ask(self, seat: int, moment: str, facts: Any) -> object:
        may = super().may_ask(seat, moment, facts)
        if not may and self.position >= self._first:
            self._note(seat, moment, self.legal_at(seat, moment, facts), ())
        return may

    def worth_offering(self, window: Window, legal: Sequence[Action]) -> Sequence[Action]:
        offered = super().worth_offering(window, legal)
        self._note(window.seat, window.moment, tuple(legal), offered)
        return offered

    def ask_private(self, *args: Any, **kwargs: Any) -> Any:
        """Its options are listed only once its answer has been read from the tape."""
        self._private_at = self.position
        answer, self._private_at = super().ask_private(*args, **kwargs), None
        return answer

    def _note(
        self, seat: int, moment: str, legal: tuple[Action, ...], offered: Sequence[Action]
    ) -> None:
        position = self.position if self._private_at is None else self._private_at
        if position >= self._first and (left := tuple(e for e in legal if e not in offered)):
            self.skipped.append(Skipped(self.consulted, position, seat, moment, left, legal))

    def _chance(self, kind: str, name: str, items: Sequence[Any], seen_by: int) -> Any:
        position, item = self.position, super()._chance(kind, name, items, seen_by)
        self.chance.append((position, name, item))
        return item

    def answer(self, decision: Decision, own: list[Action]) -> Action:
        self.own = own
        self.stop()


class Opened(Line):
    """Makes `moves` at a skipped window, and then no free move until its seat has had `length`
    real questions. With a `length` of 0 it stops at the first, whoever's that is."""

    def __init__(
        self,
        place: Place,
        skipped: Skipped,
        moves: Sequence[Action],
        dice: Script,
        length: int,
        seed: int,
    ) -> None:
        super().__init__(place, seed)
        self.outside = self.reader = Reader(dice)
        self._skipped, self._to_make, self._length = skipped, deque(moves), length
        self._is_open = False
        self.made_legal: list[Action] = []
        """The moves that became legal at this window through those that were made."""
        self.forced: dict[tuple[int, int, str], Action] = {}
        """Answers that were no choice: by the real questions before them, the seat and the kind."""
        self.play(NEVER)

    def ask(self, seat: int, kind: str, options: Sequence[A], about: object = None) -> A:
        own = [option for option in options if option not in self.free]
        if len(own) == 1 and self.reader is self.outside:
            self.forced[len(self.outside.written.answers), seat, kind] = own[0]
        return super().ask(seat, kind, options, about)

    def _keeps_open(self, seat: int, moment: str, legal: Callable[[], Sequence[Action]]) -> bool:
        skipped = self._skipped
        self._is_open |= self.consulted == skipped.number
        if not self._is_open or self.reader is not self.outside:
            return False
        self._is_open = (seat, moment) == (skipped.seat, skipped.moment)
        if self._is_open and not self._to_make:
            self.made_legal = [move for move in legal() if move not in skipped.legal]
            self._is_open = False
        return self._is_open

    def may_ask(self, seat: int, moment: str, facts: Any) -> object:
        may = super().may_ask(seat, moment, facts)
        return self._keeps_open(seat, moment, partial(self.legal_at, seat, moment, facts)) or may

    def worth_offering(self, window: Window, legal: Sequence[Action]) -> Sequence[Action]:
        offered = super().worth_offering(window, legal)
        return legal if self._keeps_open(window.seat, window.moment, lambda: legal) else offered

    def answer(self, decision: Decision, own: list[Action]) -> Action:
        if self._is_open and self._to_make and self._to_make[0] in decision.options:
            return self.making(self._to_make.popleft(), Script())
        self._is_open = False
        if len(own) == 1:
            return own[0]
        answer, answers = self.improvise(own or decision.options), self.outside.written.answers
        table = self.table(decision)
        answers.append(Answered(decision.seat, decision.kind, answer, frozenset(own), table))
        self._length -= decision.seat == self._skipped.seat
        if self._length <= 0 or len(answers) == _MOST_QUESTIONS:
            self.stop()
        return answer

    def improvise(self, options: Sequence[Action]) -> Action:
        return self.lots.choice(options)


class Move(NamedTuple):
    seat: int
    action: Action
    script: Script


class Plan(NamedTuple):
    """A way in which default play might come to the table of an `Opened` line."""

    place: Place
    moves: Sequence[Move]
    """Each is made at the first question that offers it."""
    not_before: int = 0
    """How many questions go by first."""
    lead_in: Sequence[Answered] = ()
    """What was really answered between this place and the skipped window."""
    is_exact: bool = False
    """Whether these are the very moves of the opened line, each made as soon as can be."""
    is_merged: bool = False
    """Whether one move stands for two. Only the same table shows that, not the same ending."""


class Default(Line):
    """Follows a `plan`. Until its moves are made it answers as the `opened` line did, and at the
    first real question after them the two must have the same table. With no moves, any will do."""

    def __init__(self, plan: Plan, opened: Opened) -> None:
        super().__init__(plan.place)
        self.outside = self.reader = Reader(opened.outside.written)
        self._to_make, self._lead_in = deque(plan.moves), deque(plan.lead_in)
        self._not_before, self._questions = plan.not_before, 0
        self.chances: list[tuple[int, int, list[Action]]] = []
        """Each question that offered free moves: how many came before, its seat, its moves."""
        self.arrived = False
        self.unlike: tuple[Answered, Answered] | None = None
        """Unless it `arrived`, the question at which it gave up: the other line's, and its own."""
        self._has_waited = False
        self._forced, self._answered, self._extra = opened.forced, 0, 0
        self.play(NEVER)
        if self.result is not None and self.result == opened.result:
            # The game may end before the very move comes up, but not before a stand-in does.
            stood_in = not self._to_make if plan.moves else not self._has_waited
            self.arrived = plan.is_exact or (stood_in and not plan.is_merged)

    def answer(self, decision: Decision, own: list[Action]) -> Action:
        if free := [option for option in decision.options if option in self.free]:
            self.chances.append((self._questions, decision.seat, free))
        self._questions += 1
        if self._to_make and self._questions > self._not_before:
            seat, move, script = self._to_make[0]
            if seat == decision.seat and move in free:
                self._to_make.popleft()
                return self.making(move, script)
        while (
            self._lead_in and self.moves_made and own[1:] and not _fits(self._lead_in[0], decision)
        ):
            self._lead_in.popleft()  # the move has left that question with one option, or none
        if self._lead_in and _fits(self._lead_in[0], decision) and [self._lead_in[0].answer] != own:
            return self._lead_in.popleft().answer
        if len(own) == 1:
            return own[0]
        if self._to_make and not self._lead_in and (answer := self._unasked(decision, own)):
            return answer
        if self._lead_in or not self.outside.answers:
            self.stop()
        theirs = self.outside.answers.popleft()
        self._answered += 1
        table = self.table(decision)
        ours = Answered(decision.seat, decision.kind, theirs.answer, frozenset(own), table)
        self.arrived = ours == theirs
        is_early = self._to_make or not self.moves_made
        can_wait = is_early and _fits(theirs, decision) and theirs.options <= ours.options
        if self.arrived or not can_wait:
            self.unlike = theirs, ours
            self.stop()
        self._has_waited = True
        return theirs.answer

    def _unasked(self, decision: Decision, own: list[Action]) -> Action | None:
        """Waiting may add a question: this is what the other line did without being asked."""
        if self.outside.answers and _fits(self.outside.answers[0], decision):
            return None
        self._extra += 1
        answer = self._forced.get((self._answered, decision.seat, decision.kind), PASS)
        return answer if answer in own and self._extra <= _MOST_ADDED else None


def _fits(answered: Answered, decision: Decision) -> bool:
    same_question = (answered.seat, answered.kind) == (decision.seat, decision.kind)
    return same_question and answered.answer in decision.options
