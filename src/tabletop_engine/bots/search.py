"""Information-set Monte Carlo tree search, for any game."""

from __future__ import annotations

from math import log, sqrt
from statistics import fmean, stdev
from time import process_time
from typing import Any, Final

from tabletop_engine.bots.simple import RandomBot
from tabletop_engine.core.actions import Action
from tabletop_engine.core.chance import Seeded, derive_seed
from tabletop_engine.core.decision import Decision
from tabletop_engine.core.errors import SetupError, brief
from tabletop_engine.core.game import Game
from tabletop_engine.core.spec import Bot
from tabletop_engine.core.view import View

_EXPLORATION: Final = 0.1
_LEAST_DEALS: Final = 3


class _Node:
    """What followed one sequence of choices, over all the deals and dice in which it was made."""

    __slots__ = ("children", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[tuple[int, str, Action], _Node] = {}
        self.visits = 0
        self.total = 0.0
        """For the seat that made the last choice."""


class SearchBot:
    """Searches samples of its view, guided by the game's heuristic and its evaluation.

    Each iteration samples a game, walks down a tree of choices, adds a node, and plays on with the
    heuristic. At the root the options meet the same deals and dice, and the worse half is dropped
    in rounds. The heuristic's choice stands unless another is `confidence` standard errors
    better.

    Args:
        iterations: For each decision. With `seconds`, whichever runs out first.
        seconds: Of processor time for each decision. Such a bot does not repeat itself exactly.
        horizon: How many decisions an iteration plays before it takes the game's evaluation.
        confidence: How sure it must be to overrule the heuristic.
        seed: Mixed with the seed that `reset` is given.
    """

    def __init__(
        self,
        iterations: int | None = None,
        seconds: float | None = None,
        horizon: int = 40,
        confidence: float = 1.5,
        seed: int = 0,
    ) -> None:
        for name, value in (("iterations", iterations), ("seconds", seconds), ("horizon", horizon)):
            if value is not None and not (isinstance(value, (int, float)) and value > 0):
                raise SetupError(f"{name} must be a number above 0, not {brief(value)}.")
        self.iterations = iterations or (10**9 if seconds else 64)
        self.seconds, self.horizon, self.confidence = seconds, horizon, confidence
        self._own_seed = self._seed = seed

    def reset(self, seat: int, seed: int) -> None:
        self._seed = derive_seed(self._own_seed, seed)

    def choose(self, view: View[Any]) -> Action:
        options = view.legal_actions()
        if len(options) == 1:
            return options[0]
        seed = derive_seed(self._seed, view.key())
        guide: Bot = (view.rules.spec.heuristic or RandomBot)()
        usual = _advice(guide, view)
        values: dict[Action, list[float]] = {option: [] for option in options}
        trees = {option: _Node() for option in options}
        rivals = [option for option in options if option is not usual]
        started, spent, deal = process_time(), 0, 0
        halvings, halved = len(rivals).bit_length(), 0
        while True:
            for option in (usual, *rivals):
                sample = view.sample(seed + deal)
                sample.settle_chance(Seeded(derive_seed(seed, deal)))
                values[option].append(self._iterate(sample, option, trees[option], guide))
            spent, deal = spent + 1 + len(rivals), deal + 1
            used = max(spent / self.iterations, (process_time() - started) / (self.seconds or 1e18))
            rivals.sort(key=lambda option: -sum(values[option]))
            if deal >= _LEAST_DEALS:  # an option that has made no difference so far never will
                rivals = [option for option in rivals if values[option] != values[usual]]
            if not rivals or (used >= 1 and deal >= _LEAST_DEALS):
                break
            if used * halvings >= halved + 1 or used >= 1:
                rivals, halved = rivals[: (len(rivals) + 1) // 2], halved + 1
        if not rivals:
            return usual
        gains = [a - b for a, b in zip(values[rivals[0]], values[usual], strict=True)]
        margin = (
            self.confidence * stdev(gains) / sqrt(len(gains)) if view.rules.spec.heuristic else 0
        )
        return rivals[0] if fmean(gains) > margin else usual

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
