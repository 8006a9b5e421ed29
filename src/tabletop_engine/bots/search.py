"""Information-set Monte Carlo tree search, for any game."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from math import inf, log, sqrt
from numbers import Real
from statistics import fmean
from time import process_time
from typing import Any, Final, NamedTuple, TypeVar

from tabletop_engine.bots.simple import RandomBot
from tabletop_engine.core.base.errors import SetupError, brief
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.model.decision import Decision
from tabletop_engine.core.pieces.chance import Seeded, Source, derive_seed
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.spec import Bot
from tabletop_engine.core.play.view import View

_EXPLORATION: Final = 0.1
_LEAST_NOISE: Final = 0.015
"""Equal results in a few deals do not show that there is no luck in an option."""
T = TypeVar("T")


class _Node:
    """What followed one sequence of choices, over all the deals and dice in which it was made."""

    __slots__ = ("children", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[tuple[int, str, Action], _Node] = {}
        self.visits = 0
        self.total = 0.0
        """For the seat that made the last choice."""


class _TwoStreams(Source):
    """Rolls and draws each have a stream, so that one more draw does not change every die."""

    __slots__ = ("_draws", "_rolls")

    def __init__(self, seed: int) -> None:
        super().__init__()
        self._rolls, self._draws = Seeded(seed), Seeded(seed + 1)

    def pick(self, kind: str, items: Sequence[T]) -> T:
        return (self._rolls if kind == "roll" else self._draws).pick(kind, items)


class _Belief(NamedTuple):
    """About how much better an option is than the heuristic's choice."""

    mean: float
    doubt: float

    def after(self, gains: Sequence[float]) -> _Belief:
        deals, mean = len(gains), fmean(gains)
        spread = (sum([(gain - mean) ** 2 for gain in gains]) + _LEAST_NOISE**2) / max(1, deals - 1)
        before, evidence = self.doubt**-2, deals / spread
        return _Belief(
            (before * self.mean + evidence * mean) / (before + evidence),
            (before + evidence) ** -0.5,
        )


_WITH_A_HEURISTIC: Final = _Belief(-0.005, 0.035)
_WITHOUT: Final = _Belief(0.0, 0.5)


class SearchBot:
    """Searches samples of its view, guided by the game's heuristic and its evaluation.

    Each iteration samples a game, walks down a tree of choices, adds a node, and plays on with the
    heuristic. At the root the options race on the same deals and dice, and drop out as they fall
    behind. A few lucky deals are weak evidence, so the heuristic has the benefit of the doubt.

    Args:
        iterations: The most for one decision: by default 128. Every option gets at least two.
        seconds: The most processor time for one decision. Such a bot may not repeat itself.
        horizon: How many decisions an iteration plays before it takes the game's evaluation.
        margin: The least gain in the evaluation for which it overrules the heuristic.
        seed: Mixed with the seed that `reset` is given.
    """

    def __init__(
        self,
        iterations: int | None = None,
        seconds: float | None = None,
        horizon: int = 16,
        margin: float = 0.015,
        seed: int = 0,
    ) -> None:
        for name, value in (("iterations", iterations), ("seconds", seconds), ("horizon", horizon)):
            if value is not None and not (isinstance(value, Real) and float(value) > 0):
                raise SetupError(f"{name} must be a number above 0, not {brief(value)}.")
        self.iterations = iterations or (inf if seconds else 128)
        self.seconds, self.horizon, self.margin = seconds or inf, horizon, margin
        self._own_seed = self._seed = seed

    def reset(self, seat: int, seed: int) -> None:
        self._seed = derive_seed(self._own_seed, seed)

    def choose(self, view: View[Any]) -> Action:
        options, heuristic = view.legal_actions(), view.rules.spec.heuristic
        if len(options) == 1:
            return options[0]
        seed = derive_seed(self._seed, view.key())
        guide: Bot = heuristic() if heuristic else RandomBot(seed)
        prior, margin = (_WITH_A_HEURISTIC, self.margin) if heuristic else (_WITHOUT, 0.0)
        usual = _advice(guide, view)
        gains: dict[Action, list[float]] = {option: [] for option in options if option is not usual}
        trees = {option: _Node() for option in options}
        deadline, spent = process_time() + self.seconds, 0
        for deal in count(1):
            sample = view.sample(seed + deal)
            values = {}
            for option in (usual, *gains):
                game = sample.clone()
                game.settle_chance(_TwoStreams(seed + 2 * deal))
                values[option] = self._iterate(game, option, trees[option], guide)
            for option, gain in gains.items():
                gain.append(values[option] - values[usual])
            spent += len(values)
            if deal < 2:
                continue
            beliefs = {option: prior.after(gain) for option, gain in gains.items()}
            best = max(beliefs, key=beliefs.__getitem__)
            if heuristic:  # without one there is no cheaper answer to fall back on
                to_beat = max(margin, beliefs[best].mean)
                gains = {o: gain for o, gain in gains.items() if sum(beliefs[o]) > to_beat}
            if not gains or spent >= self.iterations or process_time() >= deadline:
                break
        return best if beliefs[best].mean > margin else usual

    def _iterate(self, game: Game[Any], first: Action, tree: _Node, guide: Bot) -> float:
        """Play `first` and on from it, and return the value for the seat that chose it."""
        assert game.decision is not None
        path: list[tuple[int, _Node]] = []
        growing = True

        def policy(decision: Decision) -> Action:
            nonlocal growing
            if not path:
                path.append((decision.seat, tree))
                return first
            if len(decision.options) == 1:
                return decision.options[0]
            action = _advice(guide, game.view(decision.seat))
            if growing:
                action, child = _descend(path[-1][1], decision, action)
                path.append((decision.seat, child))
                growing = child.visits > 0
            return action

        game.rollout(policy, self.horizon)
        values = game.evaluate()
        for seat, node in path:
            node.visits += 1
            node.total += values[seat]
        return values[path[0][0]]


def _advice(guide: Bot, view: View[Any]) -> Action:
    choice = guide.choose(view)
    return (
        choice
        if isinstance(choice, Action)
        else next(o for o in view.legal_actions() if str(o) == choice)
    )


def _descend(node: _Node, decision: Decision, advised: Action) -> tuple[Action, _Node]:
    """UCB1 over the options tried so far. The advised one is first; others join as visits grow."""
    children = node.children
    keys = [(decision.seat, decision.kind, option) for option in (advised, *decision.options)]
    tried = [key for key in keys[1:] if key in children]
    visits = sum(children[key].visits for key in tried)
    untried = [key for key in keys if key not in children]
    if keys[0] not in children or (untried and visits >= 16 * len(tried) ** 2):
        key = untried[0]
        children[key] = _Node()
    else:
        key = max(tried, key=lambda each: _upper_bound(children[each], visits))
    return key[2], children[key]


def _upper_bound(node: _Node, visits: int) -> float:
    return node.total / node.visits + _EXPLORATION * sqrt(log(visits) / node.visits)
