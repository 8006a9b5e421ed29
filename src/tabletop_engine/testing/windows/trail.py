"""Following a game from question to question, and trying what was skipped between two."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple

from tabletop_engine.core.flow.history import Answer, History, as_answer
from tabletop_engine.core.flow.kernel import NEVER
from tabletop_engine.core.flow.tape import Checkpoint
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.model.decision import CHANCE, Decision
from tabletop_engine.core.pieces.chance import derive_seed
from tabletop_engine.core.play.bookmark import Bookmark
from tabletop_engine.testing.facts import facts_of, source, statement
from tabletop_engine.testing.failures import ChoiceLost
from tabletop_engine.testing.windows.line import Answered, Place, Script, Skipped
from tabletop_engine.testing.windows.lines import Default, Move, Opened, Plan, Survey

_LENGTHS: Final = (0, 1, 8, 32)
"""For how many of the seat's real questions the two lines are followed. Most meet at once."""
_MOST_EARLIER: Final = 6
_MOST_LATER: Final = 16
"""At how many earlier and later questions a move is tried."""


class Stop(NamedTuple):
    """A question that a seat was asked, or with no `decision` the start of the game."""

    place: Place
    decision: Decision | None = None
    own: Sequence[Action] = ()
    """Its options but for free moves."""
    answer: Action | None = None


class Stretch(NamedTuple):
    """What was played from one stop to the next."""

    stops: Sequence[Stop]
    """The one at which it began, after those before it with no roll or draw between."""
    survey: Survey
    place: Place
    tried: Counter[str]
    """Counts the moves that are tried at each moment."""

    def lost_choices(self) -> Iterator[ChoiceLost]:
        for skipped in self.survey.skipped:
            waiting: list[tuple[Action, ...]] = [(move,) for move in skipped.withheld]
            for moves in waiting:
                self.tried[skipped.moment] += 1
                opened, lost = self._try(skipped, moves)
                if lost:
                    yield lost
                elif len(moves) == 1:
                    waiting += [(*moves, following) for following in opened.made_legal]

    def _try(self, skipped: Skipped, moves: Sequence[Action]) -> tuple[Opened, ChoiceLost | None]:
        place = self.place._replace(tape=self.place.tape[: skipped.position])
        rolled = [(name, item) for at, name, item in self.survey.chance if at >= skipped.position]
        played = self.place.tape[len(self.stops[-1].place.tape) :]
        seed = derive_seed(skipped.moment, [*map(str, moves)], [as_answer(e).label for e in played])
        for length in _LENGTHS:
            opened = Opened(place, skipped, moves, Script(chance=rolled), length, seed)
            made = [Move(skipped.seat, *e) for e in zip(moves, opened.moves_made, strict=False)]
            soonest = Default(Plan(place, made, is_exact=True), opened)
            if soonest.arrived or any(
                Default(plan, opened).arrived for plan in self._plans(skipped, place, made, opened)
            ):
                return opened, None
        return opened, ChoiceLost(skipped.moment, _account(skipped, moves, opened, soonest))

    def _plans(
        self, skipped: Skipped, place: Place, made: list[Move], opened: Opened
    ) -> Iterator[Plan]:
        """Earlier, not at all, or later. A move like it may do, such as a take for a give."""
        (_, first, script), *rest = made
        for stop, lead_in in self._earlier(skipped):
            assert stop.decision is not None
            for move in _alike(first, [e for e in stop.decision.options if e not in stop.own]):
                yield Plan(stop.place, [Move(stop.decision.seat, move, script), *rest], 0, lead_in)
        if rest:
            yield Plan(place, rest)
        yield Plan(place, ())
        waiting = Default(Plan(place, made, NEVER), opened)
        yield from _later(place, waiting, made)
        # One move may do what the two did: an item is passed on, or its use leaves no trace.
        for alone in (rest, made[:1]) if rest else ():
            yield from (plan._replace(is_merged=True) for plan in _later(place, waiting, alone))

    def _earlier(self, skipped: Skipped) -> Iterator[tuple[Stop, list[Answered]]]:
        """The questions since which the seat has learnt nothing, the latest first."""
        if skipped.position > len(self.stops[-1].place.tape) + 1:  # a roll or a draw
            return
        rules, lead_in = self.place.rules, list[Answered]()
        for stop in reversed(self.stops):
            if stop.decision is None or stop.answer is None:
                return
            seat, kind = stop.decision.seat, stop.decision.kind
            if [stop.answer] != stop.own:
                if seat != skipped.seat and not rules.spec.cooperative(rules.options):
                    return
                lead_in = [Answered(seat, kind, stop.answer), *lead_in]
            yield stop, lead_in


def _later(place: Place, waiting: Default, moves: Sequence[Move]) -> Iterator[Plan]:
    (_, first, script), *rest = moves
    chances = [(at, seat, _alike(first, free)) for at, seat, free in waiting.chances]
    # Others' moves that share only the verb must not use up the tries.
    named = set(str(first).split()[1:])
    chances.sort(key=lambda each: all(named.isdisjoint(str(move).split()) for move in each[2]))
    for at, seat, alike in [each for each in chances if each[2]][:_MOST_LATER]:
        yield from (Plan(place, [Move(seat, move, script), *rest], at) for move in alike)


def _alike(move: Action, options: Sequence[Action]) -> list[Action]:
    """The options that share a word with `move`, itself first."""
    words = set(str(move).split())
    alike = [option for option in options if not words.isdisjoint(str(option).split())]
    return sorted(alike, key=lambda option: -len(words.intersection(str(option).split())))


def _account(skipped: Skipped, moves: Sequence[Action], opened: Opened, default: Default) -> str:
    named = " and then ".join(repr(str(move)) for move in moves)
    lines = [f"at {skipped.moment!r} seat {skipped.seat} may {named}, and is not asked."]
    if len(default.moves_made) < len(moves):
        lines.append("No later question offers that in time.")
        if default.unlike is None:
            return " ".join(lines)
    if default.unlike is None:
        ending = f"ends as {opened.result.ending!r}" if opened.result else "goes on"
        return " ".join([*lines, f"The game then {ending}, and by default it does not."])
    theirs, ours = default.unlike
    lines.append(f"It leads to {theirs.kind!r} for seat {theirs.seat}")
    if (theirs.seat, theirs.kind) != (ours.seat, ours.kind):
        return " ".join(lines) + f", and the default to {ours.kind!r} for seat {ours.seat}."
    assert theirs.table is not None and ours.table is not None
    facts = list(facts_of(theirs.table.state, ours.table.state))
    differences = [f"{statement(f, [])} (by default {source(f.quiet, [])})" for f in facts]
    differences += [f"the option {str(each)!r}" for each in theirs.options - ours.options]
    shown = "; ".join(each[:200] for each in sorted(differences)[:4])
    return " ".join(lines) + f" with {shown or 'other effects waiting'}."


class Trail:
    """The last few questions of a game."""

    def __init__(self) -> None:
        self._stops: tuple[Stop, ...] = ()
        self._decisions = -1
        self._start: Checkpoint | None = None

    def begin(self, start: Checkpoint) -> None:
        """Note where the game began, unless that is known."""
        self._start = self._start or start

    def advance(self, mark: Bookmark, tried: Counter[str]) -> Stretch | None:
        """Go on to this question, or to the end. Returns what lies between, if that was seen."""
        rules, (start, tape) = mark.rules, mark.shortest()
        if rules.free_moves.narrowing is None or mark.decisions == self._decisions:
            return None
        here, stops = Place(rules, start, tape), self._stops
        if mark.decisions == 0 and self._start is not None:
            stops = (Stop(Place(rules, self._start, ())),)
        elif mark.decisions != self._decisions + 1:
            stops = ()
        self._decisions = mark.decisions
        if not stops:
            self._stops = (Stop(here, mark.pending, Survey(here, len(tape)).own),)
            return None
        last, played = stops[-1], _since_the_last_question(start.history, tape, self._start)
        if last.decision is not None:
            stops = (*stops[:-1], last._replace(answer=played[0].value))
        whole = last.place._replace(tape=[*last.place.tape, *played])
        survey = Survey(whole, len(last.place.tape) + (last.decision is not None))
        kept = stops[1 - _MOST_EARLIER :] if len(played) == 1 else ()
        self._stops = (*kept, Stop(here, mark.pending, survey.own))
        return Stretch(stops, survey, whole, tried)


def _since_the_last_question(
    history: History | None, tape: Sequence[Any], start: Checkpoint | None
) -> list[Any]:
    """A seat's last answer and the rolls and draws since, or with none all since the `start`."""
    played = []
    while True:
        for entry in reversed(tape):
            played.append(entry)
            if type(entry) is Answer and entry.seat != CHANCE:
                return played[::-1]
        if history is None or (start is not None and history is start.history):
            return played[::-1]
        tape, history = history.entries, history.parent
