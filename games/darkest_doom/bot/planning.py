"""How the heuristic bot plays a turn: free gains first, then a step towards the best goal."""

from collections.abc import Mapping
from typing import Any, Final

from tabletop_engine.core import find_all

from .. import actions as a
from ..aliases import Position, View
from ..cards import MONOLITH, PATH, WINTER_MOUNTAIN, Equipment
from ..queries.dice import difficulty
from ..queries.guardians import can_ally, free_slots
from ..queries.hands import contamination_in_hand, quest_of, supplies_in_hand
from ..state import Guardian, State
from ..tools.odds import battle_odds, chance_to_pass_ambush
from ..vocabulary.costs import Pay
from ..vocabulary.effects.on_figures import Move
from .worth import Choices, attack_worth, best_worth, danger, own, price_of, reserves

_ALWAYS: Final = (a.DeclareQuest, a.CompleteQuest, a.Claim, a.Ally)
_PATIENCE: Final = 0.72
"""What is left of a goal's worth for each step to it."""
_AP_WORTH: Final = 0.6


def hunts_priestess(me: Guardian) -> bool:
    return me.relics.count("lantern") > me.relics.count("stone")


def _last_day(at: Position) -> bool:
    return at.state.round == at.content.numbers.rounds


def _pool_worth(at: Position, me: Guardian) -> float:
    chance = chance_to_pass_ambush(
        at, tuple(at.content.faces[card] for card in supplies_in_hand(me))
    )
    return chance * difficulty(at) - (1 - chance) * 1.5 - 0.5


def _goals(at: Position, me: Guardian) -> dict[str, float]:
    """What entering each Zone of interest is worth. It is below 0 for those to keep out of."""
    state, content = at.state, at.content
    goals = dict.fromkeys(state.pools, _pool_worth(at, me)) if state.pools else {}

    def add(zone: str, worth: float) -> None:
        goals[zone] = goals.get(zone, 0) + worth

    for figure in state.figures:
        if figure is not me:
            near = content.board.distances(me.zone)[figure.zone] <= me.ap
            add(figure.zone, attack_worth(at, me, figure.name) if near else 0)
    if quest := quest_of(at, me):
        add(quest.zone, 6.5 if me.quest_token else 4.5)
    for citadel in content.citadels:
        if can_ally(at, me, citadel):
            held, points = (
                state.alliances.get(citadel),
                min(me.fame, content.numbers.alliance_points),
            )
            if held:
                points += -held.points if held.seat == me.seat else held.points // 3
            add(citadel, points * (0.6 + state.round / 12))
    if me.relics.count("stone") >= content.numbers.stones_for_mosh:
        chance = chance_to_pass_ambush(
            at, tuple(content.faces[card] for card in supplies_in_hand(me))
        )
        add(MONOLITH, 30 * chance if chance > 0.3 or _last_day(at) else -9)
        add(PATH, 3 * (me.zone != PATH))
    if (lanterns := me.relics.count("lantern")) and _may_summon(state, me):
        for lake in content.zones_of("lake"):
            add(lake, 1.5 * lanterns)
    chance = battle_odds(at, me, None, *reserves(at, me))[2] if state.round > 2 else 0
    add(WINTER_MOUNTAIN, 20 * chance if chance > 0.55 else -9)
    goals.pop(me.zone, None)
    return goals


def _may_summon(state: State, me: Guardian) -> bool:
    ready = me.relics.count("lantern") > 1 or state.round > 5
    return ready and free_slots(me) > 0 and not any(each.spectre for each in state.guardians)


def _zone_worth(at: Position, goals: Mapping[str, float], zone: str) -> float:
    """Of standing in a Zone, having entered it."""
    content, here = at.content, goals.get(zone, 0.0)
    if zone not in content.lodge_board:
        return here
    steps, onward = content.lodge_board.distances(zone), 0.0
    for goal, worth in goals.items():
        if worth > 0 and goal != zone:
            onward = max(onward, worth * _PATIENCE ** steps.get(goal, steps[PATH] + 1))
    return max(here, onward) + 0.3 * min(here, onward) if here >= 0 else onward + here


def best_zone(view: View, options: Choices) -> Any:
    goals = _goals(view, own(view))
    return max(options, key=lambda option: _zone_worth(view, goals, option.name))


def _free_worth(at: Position, me: Guardian, option: Any) -> float:
    """Of an action that is not a step."""
    match option:
        case a.Play(card):
            supply = at.content.supplies[card]
            if isinstance(supply, Equipment):
                saving = me.quest and me.coins - supply.cost.coins < 2 and supply.cost.coins
                return -1 if saving or supply.cost.contamination else 1
            if any(isinstance(each, Move) for each in supply.ability.do):
                return 0.1 if me.quest and not supply.cost.coins and me.ap <= 1 else -1
            ap_worth = _AP_WORTH if me.quest else _AP_WORTH / 3
            return best_worth(at, me, card) - price_of(supply.cost) - ap_worth * supply.cost.ap
        case a.Use(card):
            prices = [each.price for each in find_all(Pay, at.content.abilities[card].costs)]
            paid = sum(price_of(each) + _AP_WORTH * each.ap for each in prices)
            return best_worth(at, me, card) - 0.25 - paid
        case a.Summon(lanterns):
            return lanterns if _may_summon(at.state, me) else -1
        case a.Preach():
            return 1
        case a.Confess():
            return len(contamination_in_hand(me)) - 0.5 if not _last_day(at) else -1
        case a.SetTrap():
            armed = any(at.content.deck_of[card] == "traps" for card in me.hand)
            return 0.2 if armed and me.coins > 3 and not me.traps else -1
        case a.MagicTrick():
            return 0.05 if me.coins < 4 and not me.ap and at.state.time == "nightfall" else -1
        case a.Forage():
            return 0.05 if me.mana > 2 and at.state.time == "dawn" and danger(at) > 1 else -1
    return -1


def best_action(view: View, options: Choices) -> Any:
    for option in options:
        if isinstance(option, _ALWAYS):
            return option
    me = own(view)
    worths = [_free_worth(view, me, option) for option in options]
    if max(worths) > 0:
        return options[worths.index(max(worths))]
    steps = [option for option in options if isinstance(option, (a.Step, a.Lodge))]
    if not steps and a.BloodStep() not in options:
        return a.EndTurn()
    goals = _goals(view, me)
    if not steps:
        nearby = [goals.get(zone, 0) for zone in view.content.board.neighbours(me.zone)]
        return a.BloodStep() if me.harm_supply > 3 and max(nearby) > 3 else a.EndTurn()
    best = max(steps, key=lambda step: _zone_worth(view, goals, step.to))
    return best if _zone_worth(view, goals, best.to) > 0.3 else a.EndTurn()
