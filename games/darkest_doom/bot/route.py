"""Where to go: an errand that must be run in this round, and what is worth a detour."""

from functools import lru_cache
from itertools import combinations

from tabletop_engine.core import Binding, Graph

from ..aliases import Position
from ..cards import MONOLITH, PATH, WINTER_MOUNTAIN, Content
from ..queries.dice import difficulty, priestess_base
from ..queries.guardians import can_ally, may_summon, total_fame
from ..queries.hands import quest_of, supplies_in_hand
from ..state import Guardian
from ..tools.odds import battle_odds
from . import worth
from .arms import chance_to_pass, reserves
from .fights import attack_worth
from .outcomes import do_worth
from .weights import Weights


@lru_cache(maxsize=16)
def ways(content: Content) -> Graph[str]:
    """The whole board, with the Black Lodge."""
    return content.board.grown(combinations(content.lodges, 2))


def ally_worth(at: Position, w: Weights, me: Guardian, citadel: str) -> float:
    held = at.state.alliances.get(citadel)
    points: float = min(me.fame, at.content.numbers.alliance_points)
    if held:
        points += -held.points if held.seat == me.seat else w.spite * held.points
    return points * worth.alliance_worth(at, w)


def priestess_odds(
    at: Position, me: Guardian, arms: tuple[float, float]
) -> tuple[float, float, float]:
    """To defeat her, to survive, and both, with these `reserves`."""
    return battle_odds(at, me, None, int(arms[0]), int(arms[1]))


def least_chance_for_mosh(at: Position, w: Weights, me: Guardian) -> float:
    """A failure loses the Stones, so it is worth waiting for a better hand, if there is time."""
    state = at.state
    rivals = [each for each in state.guardians if each is not me]
    if not worth.rounds_left(at) and state.time == "nightfall":
        leads = all(total_fame(at, me) > total_fame(at, each) for each in rivals)
        return w.pressed if leads else w.last_chance
    is_pressed = (
        not worth.rounds_left(at)
        or any(not worth.stones_missing(at, each) for each in rivals)
        or sum(state.filaments.values()) + 2 * w.joining_pace
        >= len(state.filaments) * at.content.numbers.filament_limit
    )
    return w.pressed if is_pressed else w.patience


class Plan:
    """The worth of being in each Zone with so many Action Points left."""

    def __init__(self, at: Position, w: Weights, me: Guardian) -> None:
        self._at, self._w, self._me = at, w, me
        self._ways = ways(at.content)
        self._steps, self._to_path = self._ways.distances(me.zone), self._ways.distances(PATH)
        self._later = at.content.tracks.action_points * (at.state.time == "dawn")
        self._errand, self._step, self._centre = "", w.idle_step, w.centre
        self._overnight = self._missed = self._declaring = 0.0
        self._entering: dict[str, float] = {}
        self._take_quest()
        self._note_figures()
        self._note_tokens()
        self._note_places()
        if not worth.stones_missing(at, me):
            self._note_monolith()
        least = min(self._step, w.step)  # a goal is at least a step away
        goals = [(zone, gain) for zone, gain in self._entering.items() if gain > least]
        self._goals = [(zone, gain, self._ways.distances(zone)) for zone, gain in goals]

    def entering(self, zone: str, ap: int) -> float:
        return self._entering.get(zone, 0.0) + self.standing(zone, ap)

    def standing(self, zone: str, ap: int) -> float:
        """With the best one goal that can be fitted in before the errand."""
        best = self._errand_from(zone, ap)
        for goal, gain, steps in self._goals:
            far = steps[zone]
            if far > ap + self._later:
                if goal != WINTER_MOUNTAIN:  # all else will have changed by the next round
                    continue
                gain *= self._w.next_turn
            if far:
                gain *= 1 if far <= ap else self._w.next_turn
                gain -= self._step * far
                if gain + self._declaring > best:  # the errand can add no more than that
                    best = max(best, gain + self._errand_from(goal, ap - far))
        return best

    def _errand_from(self, zone: str, ap: int) -> float:
        if not self._errand:
            return -self._centre * self._to_path[zone]
        far = self._to_errand[zone]
        found = self._running(far, ap)
        if self._declaring:
            short = self._at.content.numbers.declaring_distance - self._by_road[zone]
            found = max(found, self._declaring + self._running(far + 2 * max(0, short), ap))
        return found

    def _running(self, far: int, ap: int) -> float:
        late = self._missed if far > ap + self._later else self._overnight if far > ap else 0
        return -self._step * far - late

    def _run_to(self, zone: str, step: float, stake: float, overnight: float) -> None:
        self._errand, self._to_errand = zone, self._ways.distances(zone)
        self._step, self._missed, self._overnight = step, stake, stake * overnight
        self._declaring = 0.0

    def _add(self, zone: str, gain: float) -> None:
        self._entering[zone] = self._entering.get(zone, 0.0) + gain

    def _take_quest(self) -> None:
        at, w, me = self._at, self._w, self._me
        quest, numbers = quest_of(at, me), at.content.numbers
        if not quest or (not worth.rounds_left(at) and self._steps[quest.zone] > self._reach):
            return
        stake: float = numbers.declared_quest_fame if me.quest_token else numbers.quest_fame
        stake += worth.stat_worth(at, w, me, me.marked_stat) if me.marked_stat else 0
        if worth.stones_missing(at, me):  # any Quest brings the next Stone a round nearer
            stake += worth.relic_worth(at, w, me, "stone", me.relics)
        is_last = worth.stones_missing(at, me) == 1 and me.marked_relic == "stone"
        self._run_to(quest.zone, w.rush if is_last else w.step, stake, w.overnight)
        if not me.quest_token:
            self._declaring = max(0, numbers.declared_quest_fame - numbers.quest_fame)
            self._by_road = at.content.board.distances(quest.zone)

    @property
    def _reach(self) -> int:
        return self._me.ap + self._later

    def _note_figures(self) -> None:
        at, w, me = self._at, self._w, self._me
        arms, reach = reserves(at, me), max(1, min(me.ap, w.sight))
        for figure in at.state.figures:
            if figure is not me and self._steps[figure.zone] <= reach:
                self._add(figure.zone, attack_worth(at, w, me, figure, arms))
        gain = -w.death
        if (
            arms[0] + 2 * me.spectre + me.melee + 1 > priestess_base(at)[1]
        ):  # or else she is out of reach
            _, survives, wins = priestess_odds(at, me, arms)
            gain = w.win * wins - w.death * (1 - survives)
        self._add(WINTER_MOUNTAIN, gain - w.attempt)

    def _note_tokens(self) -> None:
        at, w, me = self._at, self._w, self._me
        reach, steps = max(1, me.ap), self._steps
        if pools := [zone for zone in at.state.pools if steps[zone] <= reach]:
            chance, on = chance_to_pass(at, me), Binding(me.seat, "")
            backs = [do_worth(at, w, each.back, on) for each in at.content.pool_tokens.values()]
            cards = w.wading + w.mosh_face * worth.is_near_mosh(at, me)
            gain = chance * (difficulty(at) - cards) + (1 - chance) * sum(backs) / len(backs)
            for zone in pools:
                self._add(zone, gain)
        deck_of = at.content.deck_of
        for rival in at.state.guardians:
            hand = supplies_in_hand(rival) if rival.traps and rival is not me else ()
            if any(deck_of.get(card, "traps") == "traps" for card in hand):  # or a hidden card
                for zone in rival.traps:
                    self._add(zone, -w.rival_trap)

    def _note_places(self) -> None:
        at, w, me = self._at, self._w, self._me
        content = at.content
        if me.fame > 0:
            share = w.early_alliance if self._errand else 1
            for citadel in content.citadels:
                if can_ally(at, me, citadel):
                    self._add(citadel, share * ally_worth(at, w, me, citadel))
        if may_summon(at, me):
            gain = summon_worth(at, w, me, me.relics.count("lantern"))
            for lake in _zones_of(content, "lake"):
                self._add(lake, gain)
        for zone in _zones_that_act(content):
            self._add(zone, do_worth(at, w, content.zones[zone].on_entry, Binding(me.seat, zone)))

    def _note_monolith(self) -> None:
        at, w, me = self._at, self._w, self._me
        chance = chance_to_pass(at, me)
        if any(MONOLITH in each.traps for each in at.state.guardians if each is not me):
            chance *= w.trapped
        is_ready = chance >= least_chance_for_mosh(at, w, me)
        self._entering[MONOLITH] = w.win * (chance if is_ready else -1)
        self._centre = w.step
        if is_ready:
            self._run_to(MONOLITH, w.rush, w.stone, 1)


def summon_worth(at: Position, w: Weights, me: Guardian, lanterns: int) -> float:
    return lanterns * (w.sword + w.shield + (w.hope + w.shield_hope) * worth.hope(at, w, me))


_zones_of = lru_cache(maxsize=32)(Content.zones_of)


@lru_cache(maxsize=16)
def _zones_that_act(content: Content) -> tuple[str, ...]:
    return tuple(zone.id for zone in content.zones.values() if zone.on_entry)
