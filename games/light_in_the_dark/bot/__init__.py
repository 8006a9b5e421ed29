"""The heuristic bot. It keeps no memory, and judges each card by what it does.

It explores until the Boss appears and then attacks it. With time to spare it turns aside for
Items, for Enemies whose reward is worth the wounds, and for what the active Quest asks. It
goes round the Enemies that it fears, and draws the Boss off strong ground.
"""

from collections.abc import Mapping
from typing import Any

from tabletop_engine.core import PASS, Action, Heuristic

from ..aliases import View
from ..cards import STATS
from ..queries.table import distances_onward, room, terrain_strength
from ..tools.odds import chance_to_defeat
from .moving import move
from .using_items import after_roll, before_roll, contact
from .weights import Weights
from .worth import FAR, item_worth, need

__all__ = ["HeuristicBot", "Weights"]

_WHOLE_DECISIONS = {
    "move": move,
    "contact": contact,
    "before_roll": before_roll,
    "after_roll": after_roll,
}


class HeuristicBot(Heuristic[Weights]):
    weights = Weights()

    def scores(self, view: View) -> Mapping[Action, float]:
        decision = view.decision
        assert decision is not None
        if score_all := _WHOLE_DECISIONS.get(decision.kind):
            return score_all(view, self.weights, decision.options)
        return {option: self._score(view, decision.kind, option) for option in decision.options}

    def _score(self, view: View, kind: str, option: Any) -> float:
        weights, content = self.weights, view.content
        match kind:
            case "hero":
                sheet = content.heroes[option.hero]
                stats = sum(getattr(weights, s) * getattr(sheet, s) ** 0.5 for s in STATS)
                return float(stats + sheet.bonus + sum(sheet.top.values()) / 2)
            case "quest":
                card = content.quests[option.quest]
                return card.rounds - 3 * len(card.strength_icons) - len(card.respawn_icons)
            case "discard":
                copies = [held for held in view.state.hero.items if held.card == option.card]
                return -min(item_worth(view, weights, held) for held in copies)
            case "copy":
                return float(-option.uses)
            case "opponent":
                return chance_to_defeat(view, option.space)
            case "route" | "push":
                return -terrain_strength(view, option.to)
            case "landing":
                return -distances_onward(view).get(option.to, FAR)
            case "reward":
                return need(view, weights, option.stat) if room(view, option.stat) else 0
            case "lose_stat":
                return -need(view, weights, option.stat)
        return float(option is PASS)
