"""Fitting a bot's weights to win more.

One game says very little, so CMA-ES and Bayesian optimisers, which must rank their candidates,
would need hundreds of games for each. Here every game has a candidate of its own, with each weight
nudged up or down by lot, and so every game is evidence about every weight.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from copy import deepcopy
from functools import partial
from math import copysign, exp, sqrt
from random import Random
from typing import TYPE_CHECKING, Any, Final

import attrs
from attrs import Factory, define, frozen

from tabletop_engine.bots.comparison import Comparison
from tabletop_engine.bots.playing import play
from tabletop_engine.bots.runs import PairedRun
from tabletop_engine.bots.seating import BotLike, make_bot, name_of
from tabletop_engine.bots.workers import Job, Setup, WorkerLost, counting, results
from tabletop_engine.core.base.errors import SetupError, brief, require_among, require_count
from tabletop_engine.core.content.packs import ContentSource
from tabletop_engine.core.judging.heuristic import reweighted, weights_in
from tabletop_engine.core.pieces.chance import Seeded, checked_seed, derive_seed
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.spec import GameSpec

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Z_CONFIRMS: Final = 1.645
"""Luck alone passes this one time in twenty."""


@frozen
class Step:
    """A change of weights, and how it did on fresh games."""

    changes: Mapping[str, float]
    trial: Comparison
    taken: bool

    def __str__(self) -> str:
        verdict = "Taken" if self.taken else "Not taken"
        low, high = self.trial.interval
        return (
            f"{verdict}: with {len(self.changes)} weights changed it won {self.trial.wins[0]}, "
            f"against {self.trial.wins[1]}, of {self.trial.pairs} ({low:+.1%} to {high:+.1%})."
        )


@define
class Tuning:
    bot: Any
    """With the best weights that were confirmed."""
    steps: list[Step] = Factory(list)
    stopped: str = ""
    """Why it ended early, if it did."""

    @property
    def weights(self) -> Any:
        return self.bot.weights

    def __str__(self) -> str:
        return "\n".join(filter(None, [*map(str, self.steps), self.stopped]))


def tune(
    game: str | GameSpec,
    /,
    bot: BotLike = "heuristic",
    games: int = 2000,
    seed: int = 0,
    *,
    rounds: int = 3,
    spread: float = 0.35,
    only: Sequence[str] = (),
    workers: int | None = 1,
    executor: Executor | None = None,
    on_game: Callable[[int], object] | None = None,
    on_step: Callable[[Tuning], object] | None = None,
    content: ContentSource = None,
    **options: Any,
) -> Tuning:
    """Fit the `weights` of a bot. After Ctrl-C it gives the steps that were confirmed.

    Args:
        game: A name from `list_games`, or a declaration.
        bot: Any whose `weights` are an attrs record. It has every seat.
        games: For each round: this many to find a step, and as many fresh ones to test it.
        seed: Of the first game. No seed is used in two rounds.
        rounds: How many steps to try.
        spread: How far a weight is nudged, as a share of itself. So a weight of 0 stays.
        only: The weights to fit. By default, all.
        workers: As for `simulate`, like `executor`, `content` and `options`.
        on_game: Called with the number of games so far.
        on_step: Called after each round.
    """
    rules, seed = find_rules(game, content, **options), checked_seed(seed)
    for name, count in (("games", games), ("rounds", rounds), ("workers", workers or 1)):
        require_count(name, count)
    if not isinstance(spread, (int, float)) or not 0 < spread <= 2:
        raise SetupError(f"spread must be above 0 and at most 2, not {brief(spread)}.")
    found = Tuning(make_bot(rules.spec, bot))
    names = _tunable(weights_of(rules.spec, bot), [only] if isinstance(only, str) else only)
    evidence, count_game = _Evidence(), counting(on_game)
    try:
        for first in range(seed, seed + 2 * games * rounds, 2 * games):
            setup, jobs = Setup(rules, [[found.bot]], None), _jobs(first, games)
            nudged = partial(_play_nudged, names, spread)
            with closing(results(nudged, setup, jobs, games, workers, executor)) as outcomes:
                for outcome in outcomes:
                    evidence.add(outcome)
                    count_game()
            changes = _moved(found.weights, evidence.steps(spread))
            pair = with_weights(found.bot, changes), found.bot
            trial = PairedRun(rules, pair, found.bot, -(-games // 2), first + games, None)
            trial.play(workers, executor, count_game)
            if stopped := trial.reports[0].stopped:
                found.stopped = stopped
                break
            found.steps.append(Step(changes, trial.result, _confirms(trial.result)))
            if found.steps[-1].taken:  # otherwise the next round adds to the evidence
                found.bot, evidence = pair[0], _Evidence()
            if on_step is not None:
                on_step(found)
    except KeyboardInterrupt:
        found.stopped = "Interrupted."
    except WorkerLost as error:
        found.stopped = str(error)
    return found


def _jobs(first: int, games: int) -> Iterator[Job]:
    return ((seed, 0) for seed in range(first, first + games))


def weights_of(spec: GameSpec, bot: BotLike) -> Any:
    weights = getattr(make_bot(spec, bot), "weights", None)
    if not attrs.has(type(weights)):
        raise SetupError(
            f"{name_of(bot)} declares no weights: it needs an attrs record in `weights`."
        )
    return weights


def _tunable(weights: Any, only: Sequence[str]) -> list[str]:
    known = weights_in(weights)
    for each in only:
        require_among(each, known, "a weight")
    if not (names := [each for each in dict.fromkeys(only or known) if known[each]]):
        raise SetupError("There is no weight to fit that is not 0.")
    return names


def _moved(weights: Any, steps: Mapping[str, float]) -> dict[str, float]:
    return {
        name: float(f"{getattr(weights, name) * exp(step):.4g}") for name, step in steps.items()
    }


def with_weights(bot: Any, changes: Mapping[str, float]) -> Any:
    changed = deepcopy(bot)
    changed.weights = reweighted(bot.weights, changes)
    return changed


Outcome = list[tuple[int, bool, dict[str, int]]]
"""For each side of a game: its first seat, whether it won, and which way each weight went."""


def _play_nudged(names: Sequence[str], spread: float, setup: Setup, job: Job) -> Outcome:
    rules, seed, bot = setup.rules, job[0], setup.lineups[0][0]
    together, lots = rules.spec.cooperative(rules.options), Random(derive_seed("nudges", seed))
    sides = [0] if together else range(rules.seats)
    ways = [{name: lots.choice((-1, 1)) for name in names} for _ in sides]
    steps = [{name: way * spread for name, way in each.items()} for each in ways]
    bots = [with_weights(bot, _moved(bot.weights, each)) for each in steps]  # type: ignore[union-attr]
    game: Game[Any] = Game.start(rules, rules.start(), Seeded(seed), None)
    try:
        winners = play(game, bots[0] if together else bots).winners
    except Exception as error:
        raise SetupError(f"The game of seed {seed} failed: {error!r}") from error
    referees = rules.spec.referees(rules.options)
    return [(seat, seat in winners, ways[seat]) for seat in sides if seat not in referees]


class _Evidence:
    """How often each side won with each weight nudged up, and down."""

    def __init__(self) -> None:
        self._games, self._wins = Counter[int](), Counter[int]()
        self._ways, self._winning_ways = Counter[tuple[int, str]](), Counter[tuple[int, str]]()

    def add(self, outcome: Outcome) -> None:
        for seat, won, ways in outcome:
            self._games[seat] += 1
            self._wins[seat] += won
            for name, way in ways.items():
                self._ways[seat, name] += way
                self._winning_ways[seat, name] += way * won

    def steps(self, spread: float) -> dict[str, float]:
        """A weight moves once its effect passes one standard error, and at most by two nudges."""
        rates = {seat: self._wins[seat] / games for seat, games in self._games.items()}
        error = sqrt(sum(self._games[seat] * rate * (1 - rate) for seat, rate in rates.items()))
        effects: dict[str, float] = {}
        for (seat, name), ways in self._ways.items():
            excess = self._winning_ways[seat, name] - rates[seat] * ways
            effects[name] = effects.get(name, 0) + excess / (error or 1)
        return {
            name: copysign(min(2, 0.6 * (abs(effect) - 1)) * spread, effect)
            for name, effect in effects.items()
            if abs(effect) > 1
        }


def _confirms(trial: Comparison) -> bool:
    unlike = trial.only_first + trial.only_second + trial.open_pairs.total()
    return trial.wins[0] - trial.wins[1] > _Z_CONFIRMS * sqrt(unlike)
