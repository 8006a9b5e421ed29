"""Testing properties in whole games, and from given positions."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, Final, NoReturn

from tabletop_engine.bots.playing import policy_of
from tabletop_engine.bots.seating import seat_bots
from tabletop_engine.bots.simple import SwarmBot
from tabletop_engine.core.base.errors import SetupError, brief, require_count
from tabletop_engine.core.content.packs import ContentSource
from tabletop_engine.core.flow.log import Log
from tabletop_engine.core.flow.tape import Policy
from tabletop_engine.core.model.decision import CHANCE, Decision
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.pieces.chance import Seeded, derive_seed
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.registry import find_game
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.testing.coverage import Coverage
from tabletop_engine.testing.failures import NeverCameUp, RuleFailure
from tabletop_engine.testing.properties import Check, Property, as_properties
from tabletop_engine.testing.shrinking import Shrinker
from tabletop_engine.testing.watching import Watcher

STYLES: Final = ("random", "heuristic", "swarm", "erratic")
"""The seed of a game picks its style. Erratic is the heuristic, with one move in five by swarm."""


def mixed_policy(game: Game[Any], seed: int) -> Policy:
    style = STYLES[seed % len(STYLES)]
    bot = "heuristic" if style == "erratic" else style
    if bot == "heuristic" and game.rules.spec.heuristic is None:
        bot = "swarm"
    policy = policy_of(game, seat_bots(game.rules, bot, seed), seed)
    if style != "erratic":
        return policy
    whim, swarm = Random(derive_seed("whim", seed)), SwarmBot(seed)
    return lambda decision: swarm.policy(decision) if whim.random() < 0.2 else policy(decision)


def _play(game: Game[Any], watcher: Watcher, seed: int, decisions: int | None = None) -> None:
    choose, start = mixed_policy(game, seed), game.decisions

    def policy(decision: Decision) -> Any:
        if decision.seat != CHANCE:
            watcher.look_at(game)
        return choose(decision)

    result = game.rollout(policy, decisions)
    watcher.look_at(game)
    watcher.coverage.games += 1
    watcher.coverage.decisions += game.decisions - start
    if result is not None:
        watcher.coverage.endings[result.ending] += 1


def play_watched(watcher: Watcher, seed: int) -> Game[Any]:
    """One whole game, in the style that its seed picks."""
    try:
        rules = watcher.rules
        game: Game[Any] = Game.start(rules, rules.start(), Seeded(seed), Log([watcher]))
        _play(game, watcher, seed)
    except Exception as error:
        style = STYLES[seed % len(STYLES)]
        _fail(watcher, error, f"in the game of seed {seed} ({style} play)", seed)
    return game


def _fail(
    watcher: Watcher, error: Exception, where: str, seed: int, shrink: bool = True
) -> NoReturn:
    __tracebackhide__ = True
    culprit = watcher.culprit
    what = getattr(culprit, "name", None) or getattr(culprit, "id", "The game")
    cause = str(error).partition("\n +")[0]  # without pytest's dump of the whole state
    lines = [f"{what} failed {where}: {type(error).__name__}: {cause}".removesuffix(": ")]
    shrinker = Shrinker(watcher, error)
    case = shrinker.shrunk() if shrink else None
    test = shrinker.test_source(case) if case else ""
    if test:
        lines += ["", "This test fails in the same way:", "", test]
    elif watcher.kernel is not None and watcher.kernel.log is not None:
        lines += [
            "",
            "It ended with:",
            *(f"  {event}" for event in watcher.kernel.log.events()[-25:]),
        ]
    failure = RuleFailure("\n".join(lines))
    failure.seed, failure.test = seed, test
    if case:
        failure.facts, failure.steps = len(case.facts), len(case.steps)
    raise failure from error


def rules_by_seed(
    game: str | GameSpec, seeds: range, variants: bool, content: ContentSource, **options: Any
) -> Iterator[tuple[int, Rules]]:
    """The options depend on the seed alone, so that one game can be played again by itself."""
    sets = find_game(game).variants if variants else ({},)
    all_rules = [find_rules(game, content, **{**variant, **options}) for variant in sets]
    # Each lap of the variants shifts them by one, or each would always meet the same style.
    shifts = len(sets) % 2 == 0
    return ((s, all_rules[(s + shifts * (s // len(sets))) % len(sets)]) for s in seeds)


def check(
    game: str | GameSpec[S, C, O],
    /,
    *properties: Property[S, C, O] | Check[S, C, O],
    games: int = 100,
    seed: int = 0,
    variants: bool = False,
    invariants: bool = True,
    content: ContentSource = None,
    **options: Any,
) -> Coverage:
    """Test properties in whole seeded games, under a mix of random, heuristic and swarm play.

    Args:
        game: A name from `list_games`, or a declaration.
        properties: From `whenever` and `always`. With none, it tests the invariants alone.
        games: How many to play. `games=1` with a failure's seed plays that game again.
        seed: Of the first game.
        variants: Whether to go round all the game's modes and party sizes.
        invariants: Whether to test the game's own invariants as well.
        content: Packs, as for `new_game`.
        options: As for `new_game`.

    Raises:
        RuleFailure: With a short scenario test that shows the fault.
        NeverCameUp: If a property or one of its cases was never tested.
    """
    require_count("games", games)
    tested = as_properties(properties)
    coverage: Coverage | None = None
    for each, rules in rules_by_seed(game, range(seed, seed + games), variants, content, **options):
        coverage = coverage or Coverage(rules)
        play_watched(Watcher(rules, tested, coverage, invariants), each)
    assert coverage is not None
    if missing := [name for name in _case_names(tested) if not coverage.cases[name]]:
        raise NeverCameUp(
            f"In {games} games these never came up: {'; '.join(missing)}. "
            "Play more games, or start nearer to them with positions and explore."
        )
    return coverage


def _case_names(properties: Sequence[Property]) -> Iterator[str]:
    for each in properties:
        yield each.name
        yield from (f"{each.name}: {case}" for case in each.cases)


def explore(
    game: Game[S, C, O],
    /,
    *properties: Property[S, C, O] | Check[S, C, O],
    decisions: int = 60,
    seed: int | None = None,
) -> Coverage:
    """Test properties and invariants for some `decisions` from a position, which is not changed.

    A property need not come up. `seed` picks the style of play; by default the game's own does.
    """
    require_count("decisions", decisions)
    if not isinstance(game, Game):
        raise SetupError(f"explore needs a game in progress, not {brief(game)}. For a name: check.")
    seed = getattr(game.source, "seed", 0) if seed is None else seed
    watcher = Watcher(game.rules, as_properties(properties))
    twin = game.clone(None if isinstance(game.source, Seeded) else seed)
    twin.observe(watcher)
    try:
        _play(twin, watcher, seed, decisions)
    except Exception as error:
        _fail(watcher, error, f"from {game!r}", seed, shrink=not _hypothesis_is_searching())
    return watcher.coverage


def _hypothesis_is_searching() -> bool:
    """Shrinking each of its hundreds of failing examples would take minutes."""
    control = sys.modules.get("hypothesis.control")
    if control is None or not control.currently_in_test_context():
        return False
    return not getattr(control.current_build_context(), "is_final", True)
