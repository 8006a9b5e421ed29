"""Bots that know nothing about the game."""

from random import Random
from typing import Any

from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.model.decision import Decision
from tabletop_engine.core.pieces.chance import derive_seed
from tabletop_engine.core.play.view import View


class RandomBot:
    """Picks each legal action with equal chance."""

    def __init__(self, seed: int = 0) -> None:
        self._seed = seed
        self._random = Random(seed)

    def reset(self, seat: int, seed: int) -> None:
        self._random.seed(derive_seed(self._seed, seed))

    def choose(self, view: View[Any]) -> Action:
        assert view.decision is not None
        return self.policy(view.decision)

    def policy(self, decision: Decision) -> Action:
        """The same choice, in the form that `Game.rollout` takes."""
        options = decision.options
        return options[int(self._random.random() * len(options))]


class SwarmBot(RandomBot):
    """Draws a liking for each verb once per game, and so goes where even-handed play does not."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._weights: dict[type, float] = {}

    def reset(self, seat: int, seed: int) -> None:
        super().reset(seat, seed)
        self._weights.clear()

    def policy(self, decision: Decision) -> Action:
        weights = [self._weight(type(option)) for option in decision.options]
        return self._random.choices(decision.options, weights)[0]

    def _weight(self, verb: type) -> float:
        if verb not in self._weights:
            self._weights[verb] = self._random.choice((0.03, 0.3, 1, 1, 3, 10))
        return self._weights[verb]
