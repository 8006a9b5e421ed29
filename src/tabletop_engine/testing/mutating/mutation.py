"""How strong tests are: plant one small fault at a time in the rules, and see if they notice.

mutmut and cosmic-ray work on files, copied or in place, and on a project's own test command. The
rules here are an installed package and the tests are often a few functions, so this plants faults
in memory.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from random import Random
from time import monotonic, process_time
from types import FunctionType
from typing import Any, Final, NamedTuple, Protocol

from attrs import Factory, define, evolve, frozen

from tabletop_engine.bots.workers import pool_size
from tabletop_engine.core.base.errors import SetupError, require_count
from tabletop_engine.core.content.codec import plain
from tabletop_engine.core.content.packs import ContentSource
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.pieces.chance import checked_seed
from tabletop_engine.core.play.arranging import quiet_state
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.rules import Rules, rules_for
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.testing.failures import RuleFailure
from tabletop_engine.testing.mutating.faults import Fault, faults_of, those_listed
from tabletop_engine.testing.mutating.planting import (
    caches_of,
    live_functions,
    planted_among,
    probed,
)
from tabletop_engine.testing.printing import check_source
from tabletop_engine.testing.properties import Check, Property, as_properties
from tabletop_engine.testing.rule_code import rule_modules
from tabletop_engine.testing.switches import while_mutating
from tabletop_engine.testing.watched_play import play_watched, rules_by_seed, rules_of_variants
from tabletop_engine.testing.watching import Watcher

_LEAST_SECONDS: Final = 5
_TIMES_SLOWER: Final = 4
"""A fault hangs if its tests take this many times as long as they did, and those seconds more."""
_SECONDS_TO_SHRINK: Final = 120


@define
class Mutation:
    """What came of the faults. Each list is in the order of the source."""

    game: str
    possible: int
    """How many faults there were to choose from."""
    caught: list[Fault] = Factory(list)
    survived: list[Fault] = Factory(list)
    cpu_seconds: float = 0
    stopped: str = ""
    """Why it ended early, if it did."""

    @property
    def unreached(self) -> list[Fault]:
        """The survivors whose code never ran. They need more games, or a scenario."""
        return [fault for fault in self.survived if not fault.reached]

    @property
    def unnoticed(self) -> list[Fault]:
        """The survivors whose code ran. They need a property, unless they change nothing."""
        return [fault for fault in self.survived if fault.reached]

    @property
    def summary(self) -> str:
        tried = len(self.caught) + len(self.survived)
        return (
            f"{self.game}: {len(self.caught)} of {tried} faults caught, "
            f"{len(self.unnoticed)} not noticed, {len(self.unreached)} not reached"
        )

    def __str__(self) -> str:
        lines = [f"{self.summary}. There are {self.possible} in all."]
        for title, faults in (("Not noticed", self.unnoticed), ("Not reached", self.unreached)):
            lines += [f"{title}:", *(f"  {fault}" for fault in faults)] if faults else []
        return "\n".join([*lines, self.stopped] if self.stopped else lines)


class Catch(NamedTuple):
    message: str
    test: str = ""


class Suite(Protocol):
    """Tests that can be run one by one: games, or the items of a pytest run."""

    @property
    def rules(self) -> Rules: ...

    @property
    def shrink(self) -> bool: ...

    def run(self, only: Sequence[str] | None, begin: Callable[[str], None]) -> Catch | None:
        """Run the tests, or `only` these in this order, up to the first that fails."""

    def order(self, seconds: dict[str, float]) -> list[str]:
        """The order in which to try these tests, given how long each takes."""

    @property
    def whole_test(self) -> str:
        """The source of a test that runs them all, for a fault that leaves no failure to shrink."""


@frozen
class _Games:
    all_rules: list[Rules]
    properties: tuple[Property, ...]
    seeds: range
    shrink: bool
    whole_test: str

    @property
    def rules(self) -> Rules:
        return self.all_rules[0]

    def _watchers(self, only: Sequence[str] | None) -> Iterator[tuple[int, Watcher]]:
        by_seed = dict(rules_by_seed(self.all_rules, self.seeds))
        for seed in self.seeds if only is None else map(int, only):
            old = by_seed[seed]  # its content was read before the fault was planted
            yield seed, Watcher(rules_for(old.spec, plain(old.options), old.packs), self.properties)

    def run(self, only: Sequence[str] | None, begin: Callable[[str], None]) -> Catch | None:
        try:
            for seed, watcher in list(self._watchers(only)):
                begin(str(seed))
                play_watched(watcher, seed)
        except RuleFailure as failure:
            return Catch(str(failure).partition("\n")[0], failure.test if self.shrink else "")
        except Exception as error:  # the fault is in what reads the cards, or sets the table
            return Catch(f"{type(error).__name__}: {error}", self.whole_test)
        return None

    def order(self, seconds: dict[str, float]) -> list[str]:
        """By seed, so that the failure does not depend on the clock."""
        return list(seconds)


def mutate(
    game: str | GameSpec[S, C, O],
    /,
    *properties: Property[S, C, O] | Check[S, C, O],
    within: Any = (),
    faults: int | None = 50,
    seed: int = 0,
    games: int = 20,
    variants: bool = False,
    shrink: bool = False,
    workers: int | None = None,
    progress: bool = True,
    content: ContentSource = None,
    **options: Any,
) -> Mutation:
    """Plant faults in a game's rules one at a time, and test the properties and invariants.

    Each fault is tried in a process of its own, on the games that reach its code. One that crashes
    or hangs counts as caught. After Ctrl-C, it reports on those that were tried.

    Args:
        game: A name from `list_games`, or a declaration.
        properties: As for `check`.
        within: A module or a function, a name such as "combat" or "harm.die", or a list of those.
        faults: How many to draw; `None` for all.
        seed: Picks the faults, and is that of the first game.
        games: How many games there are to notice each fault in.
        variants: Whether to go round all the game's modes and party sizes.
        shrink: Whether to give each caught fault the `test` that `check` would print. It is slow.
        workers: How many processes at once; by default one per core.
        progress: Whether to report progress on standard error.
        content: Packs, as for `new_game`.
        options: As for `new_game`.
    """
    require_count("games", games)
    seed = checked_seed(seed)
    all_rules = rules_of_variants(game, variants, content, **options)
    tested, again = as_properties(properties), {"games": games, "seed": seed, "variants": variants}
    whole = check_source(find_rules(game, content, **options), tested, True, **again, **options)
    suite = _Games(all_rules, tested, range(seed, seed + games), shrink, whole if shrink else "")
    return try_faults(suite, within, faults, seed, workers, progress)


def try_faults(
    suite: Suite,
    within: Any,
    count: int | None,
    seed: int,
    workers: int | None,
    progress: bool,
    listed_in: str | None = None,
) -> Mutation:
    """With `listed_in`, an earlier report, only its faults are drawn from."""
    from tabletop_engine.testing.mutating.apart import CAN_FORK, Job, run_apart

    for name, number in (("faults", count), ("workers", workers)):
        require_count(name, 1 if number is None else number)
    spec = suite.rules.spec
    possible = faults_of(spec, within if isinstance(within, (list, tuple)) else [within])
    if not possible:
        raise SetupError(f"No source file of {spec.name}'s rules has anything to change.")
    drawn_from = possible if listed_in is None else those_listed(possible, listed_in)
    chosen = Random(seed).sample(drawn_from, min(count or len(drawn_from), len(drawn_from)))
    found, show = Mutation(spec.name, len(possible)), _Progress(progress)
    try:
        show(f"{spec.name}: finding out which tests reach {len(chosen)} faults", now=True)
        (survey,) = run_apart([Job(partial(_survey, suite, chosen), inf)], 1)
        if survey.stopped or isinstance(survey.value, Catch):
            cause = survey.stopped or survey.value.message
            raise SetupError(f"The tests fail with no fault planted: {cause}")
        reaching, seconds = survey.value
        found.cpu_seconds += survey.seconds
        found.survived += [fault for fault in chosen if fault not in reaching]
        _warm_up(suite.rules)
        tried, jobs = list(reaching), []
        # A fork that looked for these itself would copy every page of memory.
        functions = live_functions({fault.file for fault in tried}) if CAN_FORK else None
        for fault, tests in reaching.items():
            limit = _LEAST_SECONDS + _TIMES_SLOWER * sum(seconds[test] for test in tests)
            limit += _SECONDS_TO_SHRINK * suite.shrink
            jobs.append(Job(partial(_try, suite, fault, tests, functions), limit))
        for done in run_apart(jobs, pool_size(workers)):
            fault, catch = tried[done.number], done.value
            if done.stopped:
                catch = Catch(done.stopped, suite.whole_test)
            fault = evolve(fault, reached=True)
            if catch is None:
                found.survived.append(fault)
            else:
                found.caught.append(evolve(fault, caught_by=catch.message, test=catch.test))
            found.cpu_seconds += done.seconds
            show(f"{found.summary}, {len(chosen) - len(found.caught) - len(found.survived)} to go")
    except KeyboardInterrupt:
        found.stopped = "Interrupted."
    finally:
        show.end()
    for faults in (found.caught, found.survived):
        faults.sort(key=lambda fault: (fault.file, fault.number))
    return found


def _survey(
    suite: Suite, faults: Sequence[Fault]
) -> Catch | tuple[dict[Fault, list[str]], dict[str, float]]:
    """For each fault the tests that reach it, and how long each test takes."""
    while_mutating.shrink = while_mutating.remember = False
    spec = suite.rules.spec
    caches, began = caches_of(rule_modules(spec)), dict[str, float]()
    reached: dict[str, set[int]] = {"": set()}
    now = reached[""]

    def begin(test: str) -> None:
        nonlocal now
        now, began[test] = reached.setdefault(test, set()), process_time()
        for each in caches:  # or only the first test would be seen to need their code
            each.cache_clear()

    with probed(faults, lambda fault: now.add(id(fault))):
        if catch := suite.run(None, begin):
            return catch
    ends = [*list(began.values())[1:], process_time()]
    seconds = {test: end - began[test] for test, end in zip(began, ends, strict=True)}
    reaching = {}
    for fault in faults:
        tests = [test for test in reached if id(fault) in reached[test]]
        # What is worked out once, from the content or for the blank table, bears on every test.
        once = "" in tests or (fault.module == spec.content.__module__ and tests)
        if tests := list(seconds) if once else tests:
            reaching[fault] = suite.order({test: seconds[test] for test in tests})
    return reaching, seconds


def _warm_up(rules: Rules) -> None:
    """Make the code that reads a state here, or each fork would."""
    with suppress(Exception):  # a game that cannot is for its tests to report
        rules.spec.codec.read(plain(quiet_state(rules), ordered=True), rules.state_class)


def _try(
    suite: Suite, fault: Fault, tests: Sequence[str], functions: list[FunctionType] | None
) -> Catch | None:
    while_mutating.shrink, while_mutating.remember = suite.shrink, False
    with planted_among(fault, functions):
        return suite.run(tests, lambda test: None)


class _Progress:
    """One line that is rewritten on a terminal, and elsewhere a line every few seconds."""

    def __init__(self, wanted: bool) -> None:
        self._wanted, self._on_terminal, self._shown = wanted, sys.stderr.isatty(), -inf

    def __call__(self, line: str, now: bool = False) -> None:
        if self._wanted and self._on_terminal:
            print(f"\r{line[:79]:79}", end="", file=sys.stderr, flush=True)
        elif self._wanted and (now or monotonic() - self._shown > 5):
            self._shown = monotonic()
            print(line, file=sys.stderr, flush=True)

    def end(self) -> None:
        if self._wanted and self._on_terminal:
            print(f"\r{'':79}\r", end="", file=sys.stderr, flush=True)
