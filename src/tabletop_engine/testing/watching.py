"""Watching a game: testing properties and invariants as it is played."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from copy import copy
from typing import Any, Final, NamedTuple

from tabletop_engine.core.base.errors import SetupError
from tabletop_engine.core.cards.checks import unknown_names
from tabletop_engine.core.flow.history import History, Redeal, as_answer
from tabletop_engine.core.flow.kernel import Kernel
from tabletop_engine.core.model.events import Chose, Event, Fired, PhasePlayed
from tabletop_engine.core.play.arranging import arranging_of
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.invariants import Invariant
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.play.tables import Transition
from tabletop_engine.testing.coverage import Coverage
from tabletop_engine.testing.properties import Property
from tabletop_engine.testing.windows.trail import Trail

_PHASES_KEPT: Final = 60
_EVENTS_KEPT: Final = 25


class Moment(NamedTuple):
    """Marks how many answers had been given, without the cost of counting them."""

    history: History
    tape: list[Any]
    length: int

    @classmethod
    def of(cls, kernel: Kernel) -> Moment:
        return cls(kernel.checkpoint.history, kernel.tape, len(kernel.tape))

    def labels(self) -> list[str]:
        tape = self.tape[: self.length]
        redealt = any(type(entry) is Redeal for entry in tape)
        entries = self.history.extended(tape, redealt).all_entries()
        return [as_answer(entry).label for entry in entries]


class PhaseStart(NamedTuple):
    """A table from which a scenario could start."""

    phase: str
    state: Any
    moment: Moment


class Watcher:
    """An observer. Whatever a property raises passes through it, with `culprit` set."""

    def __init__(
        self,
        rules: Rules,
        properties: Sequence[Property] = (),
        coverage: Coverage | None = None,
        invariants: bool = True,
    ) -> None:
        self.rules, self.properties, self.invariants = rules, properties, invariants
        self.latest: deque[Event] = deque(maxlen=_EVENTS_KEPT)
        self.coverage = coverage or Coverage(rules)
        self.starts: deque[PhaseStart] = deque(maxlen=_PHASES_KEPT)
        self.culprit: Invariant | Property | None = None
        """The property or invariant that failed."""
        self.kernel: Kernel | None = None
        """The last one heard from."""
        held = rules.spec.invariants if invariants else ()
        self._of_events: list[tuple[type[Event], Invariant | Property]] = [
            *((each.on, each) for each in held if each.on is not None),
            *((each.event, each) for each in properties if each.event is not None),
        ]
        self._of_states: list[Invariant | Property] = [
            *(each for each in held if each.on is None),
            *(each for each in properties if each.event is None and not each.of_stretches),
        ]
        self._of_stretches, self._trail = [e for e in properties if e.of_stretches], Trail()
        self._listening: dict[type, list[Invariant | Property]] = {}
        self._before: dict[int, tuple[Any, list[Invariant | Property]]] = {}
        schedule = rules.schedule
        named = [phase for _, test in self._of_events for phase in test.phases]
        if wrong := unknown_names("phase", named, schedule.plans):
            raise SetupError(wrong[0])
        names = [phase.name for root in schedule.phases for phase in root.walk()]
        # A table from before the end of set-up is not the quiet one with a few things changed.
        arranging = arranging_of(rules)
        names = [*names[names.index(arranging.at) :], *arranging.also_at]
        self._stacks = {name: list(schedule.stack_at(name)[:-1]) for name in names}

    def fork(self) -> Watcher:
        """A watcher for a clone of the game, which knows of the events that are going on."""
        twin = copy(self)
        twin.starts, twin.latest = self.starts.copy(), self.latest.copy()
        twin._before, twin._trail, twin.kernel = self._before.copy(), copy(self._trail), None
        return twin

    def began(self, event: Event, kernel: Kernel) -> None:
        self.kernel, kind = kernel, type(event)
        if self._of_stretches and not kernel.decisions:
            self._trail.begin(kernel.checkpoint)
        self.coverage.events[kind.__name__] += 1
        self.latest.append(event)
        if kind not in self._listening:
            self._listening[kind] = [test for on, test in self._of_events if issubclass(kind, on)]
        tests = self._listening[kind]
        if type(event) is PhasePlayed:
            tests = [test for test in tests if not test.phases or event.name in test.phases]
        if tests:
            self._before[event._place] = self.rules.clone_state(kernel.state), tests
        if type(event) is Fired:
            self.coverage.cards[event.card.partition("#")[0]] += 1
        elif type(event) is Chose:
            self.coverage.kinds[event.kind] += 1
        elif type(event) is PhasePlayed and self._stacks.get(event.name) == kernel.stack:
            state = self.rules.clone_state(kernel.state)
            self.starts.append(PhaseStart(event.name, state, Moment.of(kernel)))

    def ended(self, event: Event, kernel: Kernel) -> None:
        self.kernel = kernel
        if event._place in self._before:
            rules, (before, tests) = self.rules, self._before.pop(event._place)
            after = rules.clone_state(kernel.state)
            transition = Transition(event, before, after, rules.content, rules.options)
            for test in tests:
                self._test(test, transition)

    def look_at(self, game: Game[Any]) -> None:
        """Test what must hold at every decision of a seat, and at a true ending."""
        if self._of_states and not (table := game.table()).interrupted:
            for test in self._of_states:
                self._test(test, table)
        if self._of_stretches and not game.table().interrupted:
            stretch = self._trail.advance(game.bookmark(), self.coverage.moves_tried)
            for test in self._of_stretches if stretch else ():
                self._test(test, stretch)

    def _test(self, test: Invariant | Property, subject: Any) -> None:
        self.culprit = test
        if isinstance(test, Property):
            counts = self.coverage.cases
            counts[test.name] += 1
            counts.update(
                f"{test.name}: {name}" for name, case in test.cases.items() if case(subject)
            )
        test(subject)
        self.culprit = None
