"""The heuristic bot. It sees its own view, and plans a turn in `planning`."""

from collections.abc import Callable
from typing import Any, Final

from tabletop_engine.core import PASS, Action, Pick

from .. import actions as a
from ..aliases import View
from ..queries.guardians import free_slots
from ..queries.hands import contamination_in_hand, quest_of, top_card
from ..queries.zones import distance, temple_of
from ..state import FateRoll, Wound
from .dice import after_roll, before_roll, during_ambush, reroll, turn_die
from .planning import best_action, best_zone, hunts_priestess
from .worth import Choices, branch_worth, card_worth, keep_worth, own, target_worth


def _first(view: View, options: Choices) -> Any:
    return options[0]


def _last(view: View, options: Choices) -> Any:
    return options[-1]


def _mark_stat(view: View, options: Choices) -> Any:
    me = own(view)
    wanted = {"melee": 6, "health": 6, "wisdom": 5.5, "witchcraft": 3}
    return max(options, key=lambda option: wanted[option.stat] - getattr(me, option.stat))


def _relic_worth(view: View, relic: str) -> int:
    order = (
        ("urn", "stone", "lantern") if hunts_priestess(own(view)) else ("urn", "lantern", "stone")
    )
    return order.index(relic)


def _deck(view: View, options: Choices) -> Any:
    me = own(view)
    held = [view.content.deck_of[card] for card in me.hand]

    def worth(option: a.Draw) -> float:
        top = top_card(view, option.deck)
        usual = 1.5 if option.deck != "equipment" or free_slots(me) else 0.5
        return (keep_worth(view, me, top) if top else usual) - 0.4 * held.count(option.deck)

    return max(options, key=worth)


def _purge(view: View, options: Choices) -> Any:
    return next((o for o in options[:-1] if o.card != view.content.leader_card), options[0])


def _harm(view: View, options: Choices) -> Any:
    lethal = view.state.current(Wound).harm >= own(view).harm_supply
    return options[0] if lethal or own(view).harm_supply < 4 else PASS


def _coins(view: View, options: Choices) -> Any:
    roll, quest = view.state.current(FateRoll), quest_of(view, own(view))
    result = roll.results[view.seat]
    if not roll.quest or quest is None or quest.finds_relic(result):
        return PASS
    enough = [option for option in options[:-1] if quest.finds_relic(result + option.change)]
    cheapest = min(enough, key=lambda option: abs(option.change), default=None)
    most = 1 + 2 * _relic_worth(view, own(view).marked_relic or "urn")
    return cheapest if cheapest and abs(cheapest.change) <= most else PASS


def _target(view: View, options: Choices) -> Any:
    return max(options, key=lambda option: target_worth(view, own(view), view.about, option.name))


def _trap(view: View, options: Choices) -> Any:
    return max(
        options[:-1], key=lambda o: card_worth(view, own(view), o.card, view.about), default=PASS
    )


def _trap_zone(view: View, options: Choices) -> Any:
    """Where a rival has declared a Quest, or else beside a Creature."""
    state, me = view.state, own(view)
    quests = [each.quest_token for each in state.guardians if each is not me]
    lairs = [each.zone for each in state.creatures] or [me.zone]

    def nearness(option: Pick) -> float:
        steps = min(distance(view, zone, option.name) for zone in lairs)
        return 5 * (option.name in quests) - abs(steps - 1)

    return max(options, key=nearness)


def _push(view: View, options: Choices) -> Any:
    me = own(view)
    home = me.zone or temple_of(view, me)
    return max(options, key=lambda option: distance(view, home, option.name))


def _retreat(view: View, options: Choices) -> Any:
    return best_zone(view, options) if view.about == own(view).name else options[0]


def _quarry(view: View, options: Choices) -> Any:
    """As the Leader, the nearest and cleanest building. Otherwise, anyone but oneself."""
    state, me = view.state, own(view)
    leader = next((each for each in state.creatures if each.seat == view.seat), None)
    if leader is None:
        return max(options, key=lambda o: (o.name != me.name, state.filaments.get(o.name, 0)))
    steps, filaments = view.content.lodge_board.distances(leader.zone), state.filaments
    return min(options, key=lambda o: max(4, steps.get(o.name, 20)) + filaments.get(o.name, 0) / 2)


def _absorb(view: View, options: Choices) -> Any:
    return options[0] if sum(view.state.filaments.values()) >= 2.2 * view.state.round else PASS


def _shrug_off(view: View, options: Choices) -> Any:
    return options[0] if view.state.current(Wound).harm >= view.about else PASS


def _either(view: View, options: Choices) -> Any:
    return max(options, key=lambda o: branch_worth(view, own(view), getattr(view.about, o.name)))


def _swap_contamination(view: View, options: Choices) -> Any:
    return PASS if view.content.leader_card in contamination_in_hand(own(view)) else options[0]


ANSWERS: Final[dict[str, Callable[[View, Choices], Any]]] = {
    "guardian": _last,
    "colour": _last,
    "mark_stat": _mark_stat,
    "mark_relic": lambda view, options: max(options, key=lambda o: _relic_worth(view, o.relic)),
    "give_up_relic": lambda view, options: min(options, key=lambda o: _relic_worth(view, o.relic)),
    "deck": _deck,
    "discard": lambda view, options: min(
        options, key=lambda o: keep_worth(view, own(view), o.card)
    ),
    "purge": _purge,
    "swap_contamination": _swap_contamination,
    "action": best_action,
    "destination": best_zone,
    "retreat": _retreat,
    "target": _target,
    "trap": _trap,
    "trap_zone": _trap_zone,
    "before_roll": before_roll,
    "after_roll": after_roll,
    "magic_defence": after_roll,
    "ambush": during_ambush,
    "turn_die": turn_die,
    "reroll": reroll,
    "harm": _harm,
    "coins": _coins,
    "push": _push,
    "quarry": _quarry,
    "absorb": _absorb,
    "shrug_off": _shrug_off,
    "either": _either,
}
"""By the kind of decision. For any other kind, the bot takes the first option."""


class HeuristicBot:
    """Runs Quests, turns good days into Alliances, and goes for Mosh or the Priestess if it can."""

    def choose(self, view: View) -> Action:
        decision = view.decision
        assert decision is not None
        options = decision.options
        if decision.kind != "action":
            if claims := [option for option in options if isinstance(option, a.Claim)]:
                return claims[0]
            options = tuple(option for option in options if not isinstance(option, a.CHORES))
        rule = ANSWERS.get(decision.kind, _first) if len(options) > 1 else _first
        choice: Action = rule(view, options)
        return choice
