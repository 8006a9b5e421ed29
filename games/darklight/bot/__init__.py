"""A careful party: it heals before a Door, holds narrow ground, and saves for the last fight."""

from collections.abc import Callable
from typing import Any, Final

from tabletop_engine.core import Action, Heuristic

from .. import actions as a
from ..aliases import View
from . import campaigning, delving, fighting, mastering
from .judge import Judge, Scorer, Scores
from .weights import USUAL, Weights

__all__ = ["HeuristicBot", "Weights"]

_SCORERS: Final[dict[str, Scorer]] = delving.SCORERS | campaigning.SCORERS | mastering.SCORERS
_FREE_MOVES: Final[dict[type, Callable[[Judge, Any], float]]] = {
    a.Heal: fighting.heart_worth,
    a.Resurrect: fighting.heart_worth,
    a.Equip: campaigning.equip_worth,
    a.Exchange: campaigning.exchange_worth,
    a.Unequip: lambda judge, option: -judge.weights.life,
    a.Trade: lambda judge, option: -judge.weights.life,
}
"""What may ride along with any question, and the gain from doing it first."""


class HeuristicBot(Heuristic[Weights]):
    """Stateless, and the same given the same view. It plays any seat."""

    weights = USUAL

    def scores(self, view: View) -> Scores:
        judge, options = Judge(view, self.weights), view.legal_actions()
        kind = view.decision.kind if view.decision else ""
        free: list[Action] = [e for e in options if type(e) in _FREE_MOVES and kind != "free_hand"]
        if free:
            options = [each for each in options if type(each) not in _FREE_MOVES]
        if len(options) > 1 and (scorer := _SCORERS.get(kind)):
            scores = scorer(judge, options)
        elif kind == "name" or kind.startswith("dm_"):
            scores = mastering.rather_pass(judge, options)
        else:
            scores = dict.fromkeys(options, 0)
        best = max(scores.values(), default=0)
        for each in free:
            scores[each] = best + _FREE_MOVES[type(each)](judge, each)
        return scores
