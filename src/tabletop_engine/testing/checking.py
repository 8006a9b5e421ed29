"""Testing properties in whole games."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import inf
from typing import Any

from tabletop_engine.core.base.errors import SetupError, brief, require_count
from tabletop_engine.core.content.packs import ContentSource
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.pieces.chance import checked_seed
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.testing.coverage import Coverage
from tabletop_engine.testing.failures import NeverCameUp, RuleFailure
from tabletop_engine.testing.memory import Memory, key_of
from tabletop_engine.testing.printing import check_source
from tabletop_engine.testing.properties import Check, Property, as_properties
from tabletop_engine.testing.steering import Steering
from tabletop_engine.testing.switches import scaled, switches
from tabletop_engine.testing.watched_play import (
    fail,
    play_watched,
    rules_by_seed,
    rules_of_variants,
)
from tabletop_engine.testing.watching import Watcher


def check(
    game: str | GameSpec[S, C, O],
    /,
    *properties: Property[S, C, O] | Check[S, C, O],
    games: int = 100,
    seconds: float | None = None,
    steps: int | None = None,
    seed: int | None = None,
    variants: bool = False,
    invariants: bool = True,
    may_not_come_up: bool = False,
    content: ContentSource = None,
    **options: Any,
) -> Coverage:
    """Test properties in whole seeded games, under a mix of random, heuristic and swarm play.

    Args:
        game: A name from `list_games`, or a declaration.
        properties: From `whenever` and `always`. With none, it tests the invariants alone.
        games: How many to play. `games=1` with a failure's seed plays that game again.
        seconds: In place of whole games, steer for this long towards what has not come up.
        steps: Steer for this many steps. With the same seed, it repeats a run of `seconds`.
        seed: Of the first game. By default 0, or what pytest's `--tabletop-seed` says, and then
            any failure that is remembered from an earlier run is tried first.
        variants: Whether to go round all the game's modes and party sizes.
        invariants: Whether to test the game's own invariants as well.
        may_not_come_up: Whether to allow a property or a case that is never tested.
        content: Packs, as for `new_game`.
        options: As for `new_game`.

    Raises:
        RuleFailure: With a short scenario test that shows the fault.
        NeverCameUp: If a property or one of its cases was never tested.
    """
    __tracebackhide__ = True
    _check_budget(games, seconds, steps)
    tested = as_properties(properties)
    all_rules = rules_of_variants(game, variants, content, **options)

    def play(first: int, games: int, steps: int | None, seconds: float | None) -> Coverage:
        __tracebackhide__ = True
        coverage = Coverage(all_rules[0])
        if steps is None and seconds is None:
            for each, rules in rules_by_seed(all_rules, range(first, first + games)):
                play_watched(Watcher(rules, tested, coverage, invariants), each)
            return coverage
        steering = Steering(all_rules, tested, invariants, coverage, first)
        try:
            steering.run(steps or inf, seconds or inf)
        except Exception as error:
            watcher, taken = steering.watcher, coverage.steps
            again = {"steps": taken, "seed": first, "variants": variants, **options}
            whole = check_source(find_rules(game, content, **options), tested, invariants, **again)
            fail(watcher, error, f"at step {taken} from seed {first}", first, whole, steps=taken)
        return coverage

    memory = Memory(key_of(all_rules, tested, invariants))
    if seed is None:
        memory.try_again(lambda first, taken: play(first, 1, taken, None))
    try:
        coverage = play(
            switches().seed if seed is None else checked_seed(seed),
            scaled(games),
            steps and scaled(steps),
            seconds and seconds * switches().scale,
        )
    except RuleFailure as failure:
        memory.keep(failure)
        raise
    missing = [name for name in _case_names(tested) if not coverage.cases[name]]
    if missing and not may_not_come_up:
        played = f"{coverage.steps} steps" if coverage.steps else f"{coverage.games} games"
        raise NeverCameUp(
            f"In {played} these never came up: {'; '.join(missing)}. "
            "Play more, steer with seconds=, or start nearer to them with positions and explore."
        )
    return coverage


def _check_budget(games: int, seconds: float | None, steps: int | None) -> None:
    require_count("games", games)
    if steps is not None:
        require_count("steps", steps)
    if seconds is not None and not (type(seconds) in (int, float) and 0 < seconds < inf):
        raise SetupError(f"seconds must be a number above 0, not {brief(seconds)}.")


def _case_names(properties: Sequence[Property]) -> Iterator[str]:
    for each in properties:
        yield each.name
        yield from (f"{each.name}: {case}" for case in each.cases)
