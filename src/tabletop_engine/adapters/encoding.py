"""Views as arrays and actions as integers, the same way in every adapter."""

from operator import index
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from tabletop_engine.core.base.errors import IllegalActionError, brief
from tabletop_engine.core.display.layout import Layout
from tabletop_engine.core.display.observation import Slate
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.play.view import layout_of

_INT8: Final = np.dtype(np.int8)


def _options(game: Game[Any], seat: int) -> tuple[Action, ...]:
    decision = game.decision
    return decision.options if decision is not None and decision.seat == seat else ()


class Encoding:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.parts = {name: part.place for name, part in self.layout.parts.items()}
        """Where each named part lies in an observation."""
        self.size = self.layout.size
        self.actions = len(rules.catalogue)
        self._slate = Slate(self.layout)

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoding, (self.rules,)

    @property
    def layout(self) -> Layout:
        return layout_of(self.rules)

    def observation(self, game: Game[Any], seat: int) -> NDArray[np.float32]:
        game.view(seat).write_on(self._slate)
        return self._slate.numbers.copy()

    def legal_ids(self, game: Game[Any], seat: int) -> list[int]:
        return sorted(map(self.rules.catalogue.id, _options(game, seat)))

    def mask(self, game: Game[Any], seat: int) -> NDArray[np.int8]:
        return np.frombuffer(self.rules.catalogue.mask(_options(game, seat)), _INT8)

    def action(self, number: Any) -> Action:
        try:
            return self.rules.catalogue.action(index(number))
        except TypeError:
            raise IllegalActionError(f"An action is an integer id, not {brief(number)}.") from None
