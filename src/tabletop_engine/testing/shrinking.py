"""Turning a failure in a long game into a short scenario test.

It starts from the last phase that began before the failure, and takes away facts and steps for as
long as the table stays valid and the same check still fails.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple, TypeVar

from tabletop_engine.core.content.codec import plain
from tabletop_engine.core.flow.log import Log
from tabletop_engine.core.model.actions import PASS, find_label
from tabletop_engine.core.model.decision import CHANCE, Decision
from tabletop_engine.core.pieces.chance import Source
from tabletop_engine.core.play.arranging import checkpoint_at, quiet_state
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.tables import Table
from tabletop_engine.testing.facts import Fact, facts_of, impose, simpler, statement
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


class Shrinker:
    def __init__(self, watcher: Watcher, error: Exception) -> None:
        self._rules, self._watcher, self._error = watcher.rules, watcher, error
        self._culprit = watcher.culprit
        self._properties = [self._culprit] if isinstance(self._culprit, Property) else []
        self._of_states = [each for each in self._properties if each.event is None]
        """These must hold on the arranged table, so that the test shows what breaks them."""
        self._quiet = quiet_state(self._rules)
        self._attempts = 0

    def shrunk(self) -> Case | None:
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
        return case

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
        state = self._rules.clone_state(self._quiet)
        try:
            impose(state, case.facts)
            checkpoint = checkpoint_at(self._rules, state, case.at)
            for holds in self._of_states:
                holds(Table(state, self._rules.content, self._rules.options))
        except Exception:  # not a valid table
            return None
        watcher = Watcher(self._rules, self._properties)
        left, taken = list(case.steps), list[Step]()
        try:
            game: Game[Any] = Game.start(self._rules, checkpoint, Source(), Log([watcher]))
            while len(taken) <= len(case.steps) + _SPARE_STEPS:
                if game.decision is None or game.decision.seat != CHANCE:
                    watcher.look_at(game)
                if game.decision is None:
                    break
                taken.append(_next_step(game.decision, left))
                game.apply(taken[-1].label)
        except Exception as error:
            if watcher.culprit is self._culprit and type(error) is type(self._error):
                return case._replace(steps=tuple(taken))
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

    def test_source(self, case: Case) -> str:
        rules, classes = self._rules, list[type]()
        body = [statement(fact, classes) for fact in case.facts]
        arguments = [
            repr(rules.spec.name),
            *(["arrange=arrange"] if body else []),
            f"at={case.at!r}",
        ]
        for kind in ("roll", "draw"):
            if labels := [step.label for step in case.steps if step.kind == kind]:
                arguments.append(f"{kind}s={labels!r}")
        arguments += [f"properties=[{each.name}]" for each in self._properties]
        usual = plain(rules.spec.options())
        arguments += [f"{k}={v!r}" for k, v in plain(rules.options).items() if v != usual[k]]
        if rules.packs:
            arguments.append(f"content={[pack.name for pack in rules.packs]!r}")
        lines = ["from tabletop_engine.testing import scenario"]
        lines += sorted({f"from {each.__module__} import {each.__name__}" for each in classes})
        lines += ["", "def test_shrunk():"]
        if body:
            lines += ["    def arrange(state):", *(f"        {line}" for line in body), ""]
        lines.append(f"    game = scenario({', '.join(arguments)})")
        if choices := [repr(step.label) for step in case.steps if step.kind == "choice"]:
            lines.append(f"    game.choose({', '.join(choices)})")
        return "\n".join(lines)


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
