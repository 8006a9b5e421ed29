"""Views as arrays and actions as integers, the same way in every adapter."""

from itertools import accumulate, chain
from operator import index
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tabletop_engine.core.base.errors import IllegalActionError, brief
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.pieces.chance import Seeded, Source
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.rules import Rules


class Encoding:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        shape = self.new_game(0).view(0).encode().shape()
        ends = list(accumulate(shape.values()))
        self.parts = {
            name: slice(end - shape[name], end) for name, end in zip(shape, ends, strict=True)
        }
        """Where each named part lies in an observation."""
        self.size = ends[-1]
        self.actions = len(rules.catalogue)

    def new_game(self, seed: int | None) -> Game[Any]:
        """With no seed, chance is explicit."""
        return Game.start(
            self.rules, self.rules.start(), Source() if seed is None else Seeded(seed), None
        )

    def observation(self, game: Game[Any], seat: int) -> NDArray[np.float32]:
        parts = game.view(seat).encode().parts
        return np.fromiter(
            chain.from_iterable(map(parts.__getitem__, self.parts)), np.float32, self.size
        )

    def legal_ids(self, game: Game[Any], seat: int) -> list[int]:
        decision = game.decision
        options = decision.options if decision is not None and decision.seat == seat else ()
        return sorted(map(self.rules.catalogue.id, options))

    def mask(self, game: Game[Any], seat: int) -> NDArray[np.int8]:
        mask = np.zeros(self.actions, np.int8)
        mask[self.legal_ids(game, seat)] = 1
        return mask

    def action(self, number: Any) -> Action:
        try:
            return self.rules.catalogue.action(index(number))
        except TypeError:
            raise IllegalActionError(f"An action is an integer id, not {brief(number)}.") from None
