"""The heuristic bot. It keeps no memory, and judges each card by what it does.

It runs the errand that pays best for its Actions: keywords and gold for the saga, and assets for
the last battle. It Assaults when it is likely to win, or when time runs out.
"""

from collections.abc import Mapping

from tabletop_engine.core import Action, Heuristic

from ..aliases import View
from .answers import Answers, routine_scores
from .setting_up import score_heroes
from .weights import Weights

__all__ = ["HeuristicBot", "Weights"]


class HeuristicBot(Heuristic[Weights]):
    """Plays any seat."""

    weights = Weights()

    def scores(self, view: View) -> Mapping[Action, float]:
        decision = view.decision
        assert decision is not None
        if decision.kind in ("race", "class"):
            return score_heroes(view, self.weights, decision.options)
        if routine := routine_scores(view.content, decision.kind, tuple(decision.options)):
            return routine
        return Answers(view, self.weights, decision.kind).scores(decision.options)
