"""Playing under a watcher, and turning what it raises into a failure that a person can use."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NoReturn

from tabletop_engine.core.content.packs import ContentSource
from tabletop_engine.core.flow.log import Log
from tabletop_engine.core.flow.tape import Policy
from tabletop_engine.core.model.decision import CHANCE, Decision
from tabletop_engine.core.pieces.chance import Seeded
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.registry import find_game
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.testing.failures import RuleFailure
from tabletop_engine.testing.printing import check_source, scenario_source
from tabletop_engine.testing.shrinking import Shrinker
from tabletop_engine.testing.styles import mixed_policy, style_of
from tabletop_engine.testing.switches import while_mutating
from tabletop_engine.testing.watching import Watcher


def rules_of_variants(
    game: str | GameSpec, variants: bool, content: ContentSource, **options: Any
) -> list[Rules]:
    sets = find_game(game).variants if variants else ({},)
    return [find_rules(game, content, **{**variant, **options}) for variant in sets]


def rules_by_seed(all_rules: list[Rules], seeds: range) -> Iterator[tuple[int, Rules]]:
    """The options depend on the seed alone, so that one game can be played again by itself."""
    count = len(all_rules)
    # Each lap of the variants shifts them by one, or each would always meet the same style.
    return ((s, all_rules[(s + (count % 2 == 0) * (s // count)) % count]) for s in seeds)


def play_on(game: Game, watcher: Watcher, choose: Policy, decisions: int | None = None) -> None:
    """Play a game that `watcher` observes, and show it each position."""
    start = game.decisions

    def policy(decision: Decision) -> Any:
        if decision.seat != CHANCE:
            watcher.look_at(game)
        return choose(decision)

    result = game.rollout(policy, decisions)
    watcher.look_at(game)
    watcher.coverage.decisions += game.decisions - start
    if result is not None:
        watcher.coverage.endings[result.ending] += 1


def play_watched(watcher: Watcher, seed: int) -> Game:
    """One whole game, in the style that its seed picks."""
    __tracebackhide__ = True
    rules = watcher.rules
    try:
        game: Game = Game.start(rules, rules.start(), Seeded(seed), Log([watcher]))
        play_on(game, watcher, mixed_policy(game, seed))
    except Exception as error:
        failed = [each for each in watcher.properties if each is watcher.culprit]
        whole = check_source(rules, failed, watcher.invariants, games=1, seed=seed)
        fail(watcher, error, f"in the game of seed {seed} ({style_of(seed)} play)", seed, whole)
    watcher.coverage.games += 1
    return game


def fail(
    watcher: Watcher,
    error: Exception,
    where: str,
    seed: int,
    whole: str = "",
    *,
    steps: int | None = None,
    shrink: bool = True,
) -> NoReturn:
    """Raise a `RuleFailure`. `whole` is the test to give if no short one fails in the same way."""
    __tracebackhide__ = True
    culprit = watcher.culprit
    what = "The game" if culprit is None else culprit.name
    cause = str(error).partition("\n +")[0]  # without pytest's dump of the whole state
    lines = [f"{what} failed {where}: {type(error).__name__}: {cause}".removesuffix(": ")]
    case = Shrinker(watcher, error).shrunk() if shrink and while_mutating.shrink else None
    test = scenario_source(watcher, case) if case else whole
    if case is None and watcher.latest:
        lines += ["", "It ended with:", *(f"  {event}" for event in watcher.latest)]
    if test:
        lines += ["", "This test fails in the same way:", "", test]
    failure = RuleFailure("\n".join(lines))
    failure.seed, failure.steering_steps, failure.test = seed, steps, test
    if case:
        failure.facts, failure.steps = len(case.placements) + len(case.facts), len(case.steps)
    raise failure from error
