"""The actions of a turn. The best move scores 0, and what is worth doing first scores more."""

from functools import cached_property, lru_cache
from typing import Any, Final

from tabletop_engine.core import Action, Binding

from .. import actions as a
from ..aliases import Position, View
from ..cards import FREE, MONOLITH, SPECTRE, WINTER_MOUNTAIN, Content, Equipment
from ..queries.guardians import free_slots
from ..queries.hands import contamination_in_hand, quest_of, supplies_in_hand
from ..queries.supplies import can_pay
from ..queries.zones import step_cost, zones_within
from ..rules import turn as rules
from ..state import Guardian
from ..vocabulary.effects.on_figures import Move
from ..vocabulary.effects.on_guardians import Gain, Lose
from . import worth
from .arms import prices_of
from .keeping import face_worth, keep_worth, use_worth, worn_worth
from .outcomes import best_worth, do_worth
from .route import Plan, ally_worth, summon_worth
from .weights import Weights

_SURE_GAINS: Final = frozenset((a.DeclareQuest, a.CompleteQuest, a.Ally, a.Preach, a.Summon))
_WAYS_TO_LEAVE: Final = frozenset((a.Step, a.Lodge, a.Travel, a.EndTurn))


@lru_cache(maxsize=16)
def _rides(content: Content) -> dict[str, int]:
    """How far each card that moves its player does so."""
    steps = {
        card: sum(each.steps for each in ability.do if isinstance(each, Move))
        for card, ability in content.abilities.items()
    }
    return {card: far for card, far in steps.items() if far}


def claim_worth(at: Position, w: Weights, me: Guardian, claim: a.Claim) -> float:
    """A claim also makes room for a new card."""
    reward = at.content.achievements[claim.card].lines[claim.line - 1].reward
    return w.minor + do_worth(at, w, reward, Binding(me.seat, claim.card))


def trap_worth(at: Position, w: Weights, me: Guardian, zone: str) -> float:
    """How likely a token there is to be met, and how much that would matter."""
    state = at.state
    rivals = [each for each in state.guardians if each is not me]
    if zone in me.traps:
        return 0.0
    if zone == MONOLITH:
        return w.hindrance * any(worth.is_near_mosh(at, each) for each in rivals)
    if any(zone == each.quest_token for each in rivals):
        return 1.0
    near = at.content.board.neighbours(zone)
    return w.unlikely * (zone != WINTER_MOUNTAIN) * sum(each.zone in near for each in state.figures)


class TurnScorer:
    def __init__(self, view: View, w: Weights, me: Guardian) -> None:
        self._at, self._w, self._me = view, w, me

    @cached_property
    def _plan(self) -> Plan:
        return Plan(self._at, self._w, self._me)

    @cached_property
    def _as_it_stands(self) -> float:
        return self._plan.standing(self._me.zone, self._me.ap)

    def scores(self, options: tuple[Any, ...]) -> dict[Action, float]:
        ways, gains = [], {}
        for each in options:
            if self._leaves(each):
                ways.append(each)
            else:  # a little less, so that a move comes before an action that gains nothing
                gains[each] = self._gain(each) - 0.01
        is_sure = not _SURE_GAINS.isdisjoint(map(type, gains))
        if is_sure or max(gains.values(), default=0) > self._w.plain_gain:
            moves = dict.fromkeys(ways, -self._w.death)  # they can wait, so none is weighed
        else:
            moves = {each: self._move(each) if ways[1:] else 0.0 for each in ways}
            best = max(moves.values())
            moves = {each: score - best for each, score in moves.items()}
        return gains | moves

    def _leaves(self, option: Action) -> bool:
        """The Zone, or the turn."""
        if type(option) in _WAYS_TO_LEAVE:
            return True
        if type(option) is a.Play or type(option) is a.Use:
            return option.card in _rides(self._at.content) and not self._is_put_on(option)
        return False

    def _move(self, option: Action) -> float:
        at, w, me = self._at, self._w, self._me
        if type(option) is a.Step:
            return self._plan.entering(option.to, me.ap - step_cost(at, option.to))
        if type(option) is a.Lodge:
            return self._plan.entering(option.to, me.ap - 1)
        if type(option) is a.Travel:
            ride = self._ride(rules.travel_zones(at, me), me.ap)
            return ride + worth.coins_worth(at, w, me, -1) - w.step
        if isinstance(option, (a.Play, a.Use)):
            (gain, ap), steps = self._effect(option), _rides(at.content)[option.card]
            ride = self._ride(zones_within(at, me.zone, steps), max(0, me.ap + ap))
            return gain - steps * w.idle_ap + ride - w.step
        return self._plan.standing(me.zone, 0) + w.rest

    def _is_put_on(self, option: a.Play | a.Use) -> bool:
        supplies = self._at.content.supplies
        return isinstance(option, a.Play) and isinstance(supplies[option.card], Equipment)

    def _gain(self, option: Action) -> float:
        at, w, me = self._at, self._w, self._me
        match option:
            case a.SetTrap():
                return self._setting_a_trap()
            case a.Remove(card):
                return self._making_room(card)
            case a.Play(card) if self._is_put_on(option):
                return self._wearing(card)
            case a.Play() | a.Use():
                gain, ap = self._effect(option)
                return gain + self._ap_worth(ap) if gain > 0 or ap > 0 else gain
            case a.DeclareQuest():
                return w.stone
            case a.CompleteQuest():  # after whatever gives Coins for its roll
                return w.coin
            case a.Claim():
                return claim_worth(at, w, me, option)
            case a.Ally():
                return min(w.coin, ally_worth(at, w, me, me.zone))  # after all other Fame
            case a.Summon(lanterns):
                return summon_worth(at, w, me, lanterns)
            case a.Preach():
                return me.acolytes
            case a.Confess():
                cards = min(me.acolytes, len(contamination_in_hand(me)))
                return cards * worth.contamination_cost(at, w, me)
            case a.Forage():
                worths = sorted(keep_worth(at, w, me, card) for card in supplies_in_hand(me))
                fresh = w.fresh_card + w.mosh_face * w.same_face * worth.is_near_mosh(at, me)
                gain = rules.FOREST_CARDS * fresh - sum(worths[: rules.FOREST_CARDS])
                return gain - rules.FOREST_MANA * worth.mana_worth(at, w)
            case a.BloodStep():
                return self._ap_worth(1) - worth.harm_cost(w, me, 1) - w.wear
            case a.MagicTrick():
                return self._magic_trick()
        return -w.wear - w.minor

    def _ap_worth(self, change: int) -> float:
        if not change:
            return 0.0
        me = self._me
        ap = max(0, min(self._at.content.tracks.action_points, me.ap + change))
        gain = self._plan.standing(me.zone, ap) - self._as_it_stands
        return gain + self._w.idle_ap * (ap - me.ap)

    def _ride(self, zones: list[str], ap: int) -> float:
        return max([self._plan.entering(zone, ap) for zone in zones], default=-self._w.win)

    def _effect(self, option: a.Play | a.Use) -> tuple[float, int]:
        """Its gain, and its change of Action Points, which count for where they would lead."""
        at, w, me, card = self._at, self._w, self._me, option.card
        ability, is_played = at.content.abilities[card], isinstance(option, a.Play)
        gain = best_worth(at, w, me, card) - (face_worth(at, w, me, card) if is_played else w.wear)
        ap = 0
        for price in (at.content.supplies[card].cost if is_played else FREE, *prices_of(ability)):
            gain, ap = gain - worth.price_worth(at, w, me, price), ap - price.ap
        for outcome in ability.do:
            if isinstance(outcome, (Gain, Lose)) and outcome.track == "ap":
                is_own = outcome.who in ("you", "everyone")
                ap += is_own * (outcome.amount if isinstance(outcome, Gain) else -outcome.amount)
        return gain, ap

    def _setting_a_trap(self) -> float:
        at, w, me = self._at, self._w, self._me
        cards = [card for card in supplies_in_hand(me) if at.content.deck_of[card] == "traps"]
        if not cards:
            return -w.coin - w.wear
        quests = (each.quest_token for each in at.state.guardians if each is not me)
        met = trap_worth(at, w, me, MONOLITH)
        met = max(met, any(zone and zone not in me.traps for zone in quests))
        if not met:
            return -w.coin - w.wear
        sprung = max(use_worth(at, w, me, card) for card in cards) / (w.seldom or 1)
        return met * w.catch * sprung + worth.coins_worth(at, w, me, -1) - w.wear

    def _making_room(self, card: str) -> float:
        """For a better card in hand."""
        at, w, me = self._at, self._w, self._me
        if card == SPECTRE or free_slots(me) > 0 or self._best_to_wear <= 0:
            return -w.equipment
        return self._best_to_wear - worn_worth(at, w, me, card) - w.minor

    @cached_property
    def _best_to_wear(self) -> float:
        at, me, supplies = self._at, self._me, self._at.content.supplies
        held = [card for card in supplies_in_hand(me) if isinstance(supplies[card], Equipment)]
        gains = [self._wearing(card) for card in held if can_pay(at, me, supplies[card].cost)]
        return max(gains, default=0.0)

    def _wearing(self, card: str) -> float:
        at, w, me = self._at, self._w, self._me
        cost = at.content.supplies[card].cost
        gain = worn_worth(at, w, me, card) - worth.price_worth(at, w, me, cost)
        return gain + self._ap_worth(-cost.ap) - face_worth(at, w, me, card)

    def _magic_trick(self) -> float:
        """It waits for a Quest's roll, or for the day's end, since Dawn fills the hand again."""
        at, w, me = self._at, self._w, self._me
        quest = quest_of(at, me)
        is_done = at.state.time == "nightfall" and not (quest and me.ap)
        if not (is_done or (quest and quest.zone == me.zone)):
            return -w.fresh_card
        gain = worth.coins_worth(at, w, me, rules.MAGIC_TRICK_COINS)
        for card in supplies_in_hand(me):
            gain -= max(0, keep_worth(at, w, me, card) - w.fresh_card * is_done)
            if gain < 0:
                break
        return gain
