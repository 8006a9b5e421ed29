"""The heuristic bot. It keeps no memory, and judges each card by what it does.

It runs a Quest in every round, and keeps Coins for the rolls that find Sigil's Stones. It arms
itself for the Priestess while she can be survived, and gathers the faces that the Monolith asks
for once the last Stone is near. On the way it takes Fame, and turns it into Alliances.
"""

from collections.abc import Callable, Mapping
from typing import Any, Final

from tabletop_engine.core import PASS, Action, Binding, Heuristic

from .. import actions as a
from ..aliases import View
from ..cards import LEVELS, MONOLITH, SPECTRE
from ..queries.guardians import total_fame
from ..queries.hands import quest_of, top_card
from ..queries.zones import distance, temple_of
from ..state import Battle, Check, FateRoll, Guardian, Wound
from . import dice, worth
from .arms import arms_of, prices_of
from .fights import threat_of
from .keeping import achievement_worth, arms_worth, face_worth, keep_worth, sheet_worth, worn_worth
from .outcomes import SOMEBODY, do_worth
from .route import Plan
from .turn import TurnScorer, claim_worth, trap_worth
from .weights import Weights

__all__ = ["HeuristicBot", "Weights"]

_AT_ANY_TIME: Final = frozenset((a.Claim, *a.CHORES))


def _destination(view: View, w: Weights, me: Guardian, options: dice.Options) -> list[float]:
    plan = Plan(view, w, me)
    return [plan.entering(each.name, me.ap) for each in options]


def _displacement(view: View, w: Weights, me: Guardian, options: dice.Options) -> list[float]:
    """Oneself onwards, a rival away from its goal, and a Creature away from oneself."""
    figure = view.state.figure(view.about)
    if figure is me:
        plan = Plan(view, w, me)
        return [plan.standing(each.name, me.ap) for each in options]
    away_from = me.zone or temple_of(view, me)
    if isinstance(figure, Guardian):
        away_from = MONOLITH if threat_of(view, w, figure) else figure.quest_token or away_from
    return [w.idle_step * distance(view, away_from, each.name) for each in options]


_WHOLE_DECISIONS: Final[
    dict[str, Callable[[View, Weights, Guardian, dice.Options], list[float]]]
] = {
    "before_roll": dice.around_the_roll,
    "after_roll": dice.around_the_roll,
    "magic_defence": dice.around_the_roll,
    "ambush": dice.during_ambush,
    "turn_die": dice.turn_die,
    "reroll": dice.reroll,
    "harm": dice.against_harm,
    "destination": _destination,
    "push": _displacement,
    "retreat": _displacement,
}


class HeuristicBot(Heuristic[Weights]):
    """Scores are in points of Daily Fame."""

    weights = Weights()

    def scores(self, view: View) -> Mapping[Action, float]:
        decision, w = view.decision, self.weights
        assert decision is not None
        kind, options = decision.kind, decision.options
        if len(options) == 1:
            return {options[0]: 0.0}
        me = view.state.guardians[view.seat]
        if kind == "action":
            return TurnScorer(view, w, me).scores(options)
        own = tuple([each for each in options if type(each) not in _AT_ANY_TIME])
        if score_all := _WHOLE_DECISIONS.get(kind):
            found = dict(zip(own, score_all(view, w, me, own), strict=True))
        else:
            found = {each: 0.0 if each is PASS else _score(view, w, me, kind, each) for each in own}
        if len(own) == len(options):
            return found
        return {
            each: found[each] if each in found else _at_any_time(view, w, me, kind, each)
            for each in options
        }


def _at_any_time(view: View, w: Weights, me: Guardian, kind: str, option: Action) -> float:
    if isinstance(option, a.Claim):  # a good one comes first, since the question is asked again
        gain = claim_worth(view, w, me, option)
        return gain + w.win * (gain > 0)
    if option is a.Remove(SPECTRE) and kind == "give_up_relic":
        return -w.lantern * me.spectre - w.minor
    return w.stone if isinstance(option, a.DeclareQuest) else -w.equipment


def _score(view: View, w: Weights, me: Guardian, kind: str, option: Any) -> float:
    state, content, about = view.state, view.content, view.about
    match kind:
        case "deck":
            top = top_card(view, option.deck)
            return keep_worth(view, w, me, top) if top else _unseen(view, w, me, option.deck)
        case "discard":
            return -keep_worth(view, w, me, option.card)
        case "coins":
            return _coins(view, w, me, option.change)
        case "mark_stat":
            return worth.stat_worth(view, w, me, option.stat)
        case "mark_relic":
            return worth.relic_worth(view, w, me, option.relic, me.relics)
        case "give_up_relic":
            return -worth.held_relic_worth(view, w, me, option.relic)
        case "guardian" if isinstance(option, a.ChooseGuardian):
            return sheet_worth(view, w, me, content.guardians[option.sheet])
        case "guardian" | "colour":
            return w.minor * isinstance(option, a.AtRandom)
        case "swap_achievements":
            held = [achievement_worth(view, w, me, each) for each in me.achievements]
            return w.fresh_achievement * len(held) - sum(held)
        case "swap_contamination":
            return -w.minor if content.leader_card in me.hand else w.minor
        case "purge":
            return w.minor if option.card == content.leader_card else w.contamination
        case "target":
            return _target(view, w, me, option.name)
        case "trap":
            return _springing(view, w, me, option.card)
        case "trap_zone":
            return trap_worth(view, w, me, option.name)
        case "either":
            return _branch(view, w, me, getattr(about, option.name))
        case "equipment":
            owner = state.guardian(about)
            return worn_worth(view, w, owner, option.name) * (-1 if owner is me else w.spite)
        case "citadel":
            points = state.alliances[option.name].points
            return w.minor * (-points if about == me.name else points)
        case "quarry":
            return _quarry(view, w, me, option.name)
        case "route" | "generate":
            zone: str = option.name
            return w.rival_trap * (zone in me.traps) - w.fight * (zone == me.zone)
        case "evolve":
            creature = state.figure(option.name)
            return -w.minor * LEVELS.index(creature.level) if creature else 0.0
        case "absorb":
            return sum(state.filaments.values()) - w.joining_pace * state.round
        case "shrug_off":
            return w.death if state.current(Wound).harm >= about else -w.contamination
    return w.minor


def _unseen(view: View, w: Weights, me: Guardian, deck: str) -> float:
    """Of a card from a deck that is face down: the mean of a few, spread over the deck."""
    if view.options.face_up_decks and not view.state.decks[deck].discards:
        return 0.0
    cards = view.content.decks[deck]
    sample = cards[:: max(1, len(cards) // 6)]
    held = [view.content.deck_of[card] for card in me.hand].count(deck)
    return sum(keep_worth(view, w, me, card) for card in sample) / len(sample) - w.minor * held


def _coins(view: View, w: Weights, me: Guardian, change: int) -> float:
    roll, quest, price = view.state.current(FateRoll), quest_of(view, me), w.coin * abs(change)
    if not (roll.quest and quest and me.marked_relic):
        return -price
    result = roll.results[me.seat]
    finds = quest.finds_relic(result + change) - quest.finds_relic(result)
    if not finds:
        return -price - w.stone
    if me.marked_relic != "stone":  # the next Quest's roll may need them
        price = -worth.coins_worth(view, w, me, -abs(change)) + w.coin * abs(change)
    return finds * worth.new_relic_worth(view, w, me, me.marked_relic) - price


def _target(view: View, w: Weights, me: Guardian, name: str) -> float:
    """Of equals, the rival with the most Fame or the building with the most Filaments."""
    state, ability = view.state, view.content.abilities.get(view.about)
    rival = state.figure(name)
    lead = total_fame(view, rival) if isinstance(rival, Guardian) else state.filaments.get(name, 0)
    gain = do_worth(view, w, ability.do, Binding(me.seat, view.about, name)) if ability else 0
    return gain + lead / 100


def _springing(view: View, w: Weights, me: Guardian, card: str) -> float:
    supply = view.content.supplies[card]
    gain = do_worth(view, w, supply.ability.do, Binding(me.seat, card, view.about))
    prices = (supply.cost, *prices_of(supply.ability))
    paid = sum(worth.price_worth(view, w, me, each) for each in prices)
    return gain - paid - w.thrift * face_worth(view, w, me, card)


def _branch(view: View, w: Weights, me: Guardian, do: Any) -> float:
    """The choice does not say whom the card is aimed at, so it counts for a usual target."""
    state, check = view.state, view.state.find(Check)
    gain = do_worth(view, w, do, Binding(me.seat, view.about.card, SOMEBODY))
    if check or state.find(Battle) or state.find(Wound):
        when = "ambush" if check and check.pattern else "battle"
        gain += arms_worth(view, w, me, arms_of(do, state.time), when)
    return gain


def _quarry(view: View, w: Weights, me: Guardian, name: str) -> float:
    """As the Leader, the nearest and cleanest building. Otherwise, anyone but oneself."""
    state = view.state
    filaments = state.filaments.get(name, 0)
    leader = next((each for each in state.creatures if each.seat == me.seat), None)
    if leader is None:
        return w.minor * filaments - w.death * (name == me.name)
    if name not in state.filaments:
        return -w.win
    far = view.content.lodge_board.distances(leader.zone)[name]
    return -max(view.content.numbers.creature_steps + 1, far) - w.minor * filaments
