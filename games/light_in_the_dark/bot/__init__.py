"""The heuristic bot. It keeps no memory, and uses only what the package exports.

It explores until the Boss appears and then attacks it. With time to spare it turns aside for
Items, for Enemies that it can safely beat, and for what the active Quest asks.
"""

from collections.abc import Callable, Sequence
from typing import Any, Final, TypeAlias

from tabletop_engine.core import PASS, Action

from ..actions import Discard
from ..aliases import View
from ..queries.table import distances_onward, room, terrain_strength
from ..tools.odds import chance_to_defeat
from .moving import move
from .using_items import after_roll, before_roll
from .worth import FAR, item_worth, need

__all__ = ["ANSWERS", "HeuristicBot"]

Answer: TypeAlias = Callable[[View, Sequence[Any]], Action]


class HeuristicBot:
    def choose(self, view: View) -> Action:
        decision = view.decision
        assert decision is not None
        return ANSWERS.get(decision.kind, _pass_or_first)(view, decision.options)


def _pass_or_first(view: View, options: Sequence[Action]) -> Action:
    return PASS if PASS in options else options[0]


def _least(cost: Callable[[View, Any], float]) -> Answer:
    """The answer that takes the option with the least `cost`."""
    return lambda view, options: min(options, key=lambda option: cost(view, option))


def _discard(view: View, options: Sequence[Action]) -> Action:
    return Discard(min(view.state.hero.items, key=lambda held: item_worth(view, held)).card)


ANSWERS: Final[dict[str, Answer]] = {
    "move": move,
    "before_roll": before_roll,
    "after_roll": after_roll,
    "discard": _discard,
    "hero": _least(lambda view, o: view.content.heroes[o.hero].crowns),
    "quest": _least(lambda view, o: view.content.quests[o.quest].renown),
    "opponent": _least(lambda view, o: -chance_to_defeat(view, o.space)),
    "route": _least(lambda view, o: terrain_strength(view, o.to)),
    "push": _least(lambda view, o: terrain_strength(view, o.to)),
    "landing": _least(lambda view, o: distances_onward(view).get(o.to, FAR)),
    "reward": _least(lambda view, o: -need(view, o.stat) if room(view, o.stat) else 0),
    "lose_stat": _least(lambda view, o: need(view, o.stat)),
}
"""By the kind of decision. Any other is passed if it can be, or given its first option."""
