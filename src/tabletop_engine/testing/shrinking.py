"""Turning a failure in a long game into a short scenario test.

It starts from the last phase that began before the failure, and takes away facts and steps for as
long as the table stays valid and the same check still fails.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from traceback import walk_tb
from typing import Any, Final, NamedTuple, TypeVar

from attrs import evolve

from tabletop_engine.core.base.errors import EndlessLoop
from tabletop_engine.core.flow.log import Log
from tabletop_engine.core.model.actions import PASS, find_label
from tabletop_engine.core.model.decision import CHANCE, Decision
from tabletop_engine.core.pieces.chance import Source
from tabletop_engine.core.play.arranging import arranging_of, checkpoint_at, quiet_state
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.placing import Placement
from tabletop_engine.core.play.tables import Table
from tabletop_engine.testing.facts import Fact, facts_of, holds, impose, is_nearer, simpler
from tabletop_engine.testing.failures import ChoiceLost
from tabletop_engine.testing.properties import Property
from tabletop_engine.testing.watching import Moment, Watcher

T = TypeVar("T")
_MAX_ATTEMPTS: Final = 4000
_SPARE_STEPS: Final = 4


class Step(NamedTuple):
    kind: str
    """"roll", "draw" or "choice"; empty while that is not known."""
    label: Any


class Case(NamedTuple):
    at: str
    facts: tuple[Fact, ...]
    steps: tuple[Step, ...]
    placements: tuple[Placement, ...] = ()
    """They come before the facts."""


class Shrinker:
    def __init__(self, watcher: Watcher, error: Exception) -> None:
        self._rules, self._watcher, self._error = watcher.rules, watcher, error
        self._culprit = watcher.culprit
        self._properties = [self._culprit] if isinstance(self._culprit, Property) else []
        self._of_states = [e for e in self._properties if not (e.event or e.of_stretches)]
        """These must hold on the arranged table, so that the test shows what breaks them."""
        self._quiet = quiet_state(self._rules)
        self._attempts = 0

    def shrunk(self) -> Case | None:
        if isinstance(self._error, EndlessLoop):  # each attempt would take seconds
            return None
        case = self._first_case()
        if case is None and self._of_states:  # it never held, so no move can be blamed
            self._of_states = []
            case = self._first_case()
        while case is not None:
            smaller = self._simpler_values(self._fewer_steps(self._fewer_facts(case)))
            if smaller == case:
                smaller = self._fewer_pairs(case)
            if smaller == case:
                break
            case = smaller
        return case and self._with_helpers(case)

    def _first_case(self) -> Case | None:
        if self._watcher.kernel is None:
            return None
        labels = Moment.of(self._watcher.kernel).labels()
        for start in reversed(self._watcher.starts):
            steps = tuple(Step("", label) for label in labels[len(start.moment.labels()) :])
            facts = tuple(facts_of(start.state, self._quiet))
            if case := self._failing(Case(start.phase, facts, steps)):
                return case
        return None

    def _failing(self, case: Case) -> Case | None:
        """`case` with the steps that it really takes, if it still fails in the same way."""
        self._attempts += 1
        if self._attempts > _MAX_ATTEMPTS:
            return None
        try:
            state = self._arranged(case)
            checkpoint = checkpoint_at(self._rules, state, case.at)
            for each in self._of_states:
                each(self._table(state))
        except Exception:  # not a valid table
            return None
        watcher = Watcher(self._rules, self._properties)
        left, taken = list(case.steps), list[Step]()
        try:
            game: Game[Any] = Game.start(self._rules, checkpoint, Source(), Log([watcher]))
            while len(taken) <= len(case.steps) + _SPARE_STEPS:
                watcher.look_at(game)
                if game.decision is None:
                    break
                taken.append(_next_step(game.decision, left))
                game.apply(taken[-1].label)
        except Exception as error:
            if watcher.culprit is self._culprit and _origin(error) == _origin(self._error):
                # A fact that was dropped must not come back as one more choice.
                is_longer = _choices(taken) > _choices(case.steps)
                return None if is_longer else case._replace(steps=tuple(taken))
        return None

    def _fewer_facts(self, case: Case) -> Case:
        for removed in _stretches(case.facts):
            facts = tuple(fact for fact in case.facts if not any(fact is each for each in removed))
            if len(facts) < len(case.facts):
                case = self._failing(case._replace(facts=facts)) or case
        return case

    def _fewer_pairs(self, case: Case) -> Case:
        """Some facts can only go together, such as a power and its being active."""
        facts = case.facts
        for i in range(len(facts)):
            for j in range(i + 1, min(len(facts), i + 20)):
                fewer = (*facts[:i], *facts[i + 1 : j], *facts[j + 1 :])
                if smaller := self._failing(case._replace(facts=fewer)):
                    return smaller
        return case

    def _fewer_steps(self, case: Case) -> Case:
        for removed in _stretches(range(len(case.steps))):
            steps = tuple(step for index, step in enumerate(case.steps) if index not in removed)
            shorter = len(steps) < len(case.steps) and self._failing(case._replace(steps=steps))
            if shorter and len(shorter.steps) < len(case.steps):
                case = shorter
        return case

    def _simpler_values(self, case: Case) -> Case:
        for index, fact in enumerate(case.facts):
            for nearer in simpler(fact):
                facts = (*case.facts[:index], nearer, *case.facts[index + 1 :])
                if smaller := self._failing(case._replace(facts=facts)):
                    case = smaller
                    break
        return case

    def _with_helpers(self, case: Case) -> Case:
        """Say as many facts as possible with the game's own helpers, and those briefly."""
        placements, state = arranging_of(self._rules).placements, self._arranged(case)
        self._attempts = 0
        for each in list(placements(self._table(state))) if placements else ():
            placed = case._replace(placements=(*case.placements, each))
            if (better := self._without_facts_that_hold(placed)) is not None:
                case = self._fewer_keywords(better)
        return self._fewer_placements(self._fewer_facts(case)) if case.placements else case

    def _fewer_placements(self, case: Case) -> Case:
        for unneeded in case.placements:
            rest = tuple(each for each in case.placements if each is not unneeded)
            case = self._failing(case._replace(placements=rest)) or case
        return case

    def _without_facts_that_hold(self, case: Case) -> Case | None:
        try:
            state = self._arranged(case._replace(facts=()))
        except Exception:  # the helper needs something that only the facts put there
            return None
        left = tuple(fact for fact in case.facts if not holds(state, fact))
        if len(left) < len(case.facts):
            return self._failing(case._replace(facts=left))
        # A list of pieces holds only when the last of them is placed.
        grew = any(is_nearer(state, fact) for fact in left)
        return self._failing(case) if grew else None

    def _fewer_keywords(self, case: Case) -> Case:
        for name in list(case.placements[-1].keywords):
            *others, last = case.placements
            fewer = evolve(last, keywords={k: v for k, v in last.keywords.items() if k != name})
            case = self._failing(case._replace(placements=(*others, fewer))) or case
        return case

    def _arranged(self, case: Case) -> Any:
        state = self._rules.clone_state(self._quiet)
        for placement in case.placements:
            placement(state)
        impose(state, case.facts)
        return state

    def _table(self, state: Any) -> Table:
        return Table(state, self._rules.content, self._rules.options)


def _choices(steps: Sequence[Step]) -> int:
    """At most: a step whose kind is not yet known may be one."""
    return sum(step.kind in ("choice", "") for step in steps)


def _origin(error: BaseException) -> tuple[type, str, int | None]:
    """Two errors are the same failure if the same line raised them, or the same moment."""
    if isinstance(error, ChoiceLost):
        return ChoiceLost, error.moment, None
    *_, (frame, line) = walk_tb(error.__traceback__)
    return type(error), frame.f_code.co_filename, line


def _stretches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """Halves, then quarters, and so on down to single items."""
    size = len(items)
    while size:
        yield from (items[start : start + size] for start in range(0, len(items), size))
        size //= 2


def _next_step(decision: Decision, left: list[Step]) -> Step:
    """The next step that fits, and failing that the dullest option."""
    kind = decision.kind if decision.seat == CHANCE else "choice"
    action: Any = PASS if PASS in decision.options else decision.options[0]
    for index, step in enumerate(left):
        if step.kind in (kind, "") and (found := find_label(str(step.label), decision.options)):
            left[: index + 1] = [each for each in left[:index] if each.kind != kind]
            action = found
            break
    return Step(kind, str(action) if kind == "choice" else action.value)
