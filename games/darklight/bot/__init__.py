"""A plain party: open a Door, keep near the Heart, attack the weakest Monster, heal when low."""

from collections.abc import Callable
from typing import Final

from tabletop_engine.core import PASS, Action

from ..actions import Equip
from ..aliases import View
from . import campaigning, delving, mastering

Answer = Callable[[View, list[Action]], Action]
ANSWERS: Final[dict[str, Answer]] = {**delving.ANSWERS, **campaigning.ANSWERS, **mastering.ANSWERS}
_AFTER_THE_WINDOW: Final = ("next_turn", "movement", "attack")


class HeuristicBot:
    """Stateless, and the same given the same view. It plays any seat."""

    def choose(self, view: View) -> Action:
        options = view.legal_actions()
        kind = view.decision.kind if view.decision else ""
        if kind in _AFTER_THE_WINDOW and view.state.dungeon.preparing == view.seat:
            equips: list[Action] = [each for each in options if isinstance(each, Equip)]
            if equips and (change := campaigning.prepare(view, equips)) is not PASS:
                return change
        if answer := ANSWERS.get(kind):
            return answer(view, options)
        passes = kind == "name" or kind.startswith("dm_")
        return PASS if passes and PASS in options else options[0]
