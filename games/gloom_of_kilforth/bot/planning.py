"""Rating the turn's Actions, each by the best errand that it begins: its worth for each Action."""

from typing import Final

from tabletop_engine.core import Action

from .. import actions as a
from ..queries.geometry import moves
from ..queries.reach import modified_value
from ..queries.table import companions, days_left, finale_of, may_assault
from ..state import COMPLETE, FINALE, Ancient, Hero
from .chances import attempt
from .errands import Errands
from .kit import kit_of, threat_of
from .worth import Needs

AT_ONCE: Final = 50.0
"""The score of what should not wait."""
USELESS: Final = -5.0
_IDLE: Final = 0.01


class Plan:
    """It rates what the hero would like to do, whether or not they have the AP."""

    def __init__(self, needs: Needs) -> None:
        self.at, self.hero, self.weights, self.needs = needs.at, needs.hero, needs.weights, needs
        self.errands = Errands(needs)
        self.rates: dict[Action, float] = {a.Camp(): 0.0, a.Hide(): _IDLE}
        self.aims: dict[Action, str] = {}
        """Where each Move is heading, unless it is only for the encounter that it draws."""
        self.days_left = days_left(self.at)
        self.is_assault_due = self._is_at_leisure = False
        if not self._rate_the_end_game():
            self._rate_errands()
        self._rate_resting()
        self._mind_the_night()
        self.wish = max(self.rates, key=self.rates.__getitem__)
        if self._is_at_leisure:
            best, share = self.rates[self.wish], self.weights.leisure
            self.rates = {each: best - (best - rate) * share for each, rate in self.rates.items()}

    def _note(self, action: Action, rate: float, aim: str = "") -> None:
        if rate > self.rates.get(action, -AT_ONCE):
            self.rates[action], self.aims[action] = rate, aim

    def _rate_errands(self) -> None:
        weights, errands, gloom = self.weights, self.errands, self.at.state.gloom
        best = 0.0
        for worth, actions, place, action in errands.at_hand():
            if action:
                rate = worth / (
                    actions + weights.overhead + weights.gloom_actions * (place in gloom)
                )
                self._note(action, rate)
                best = max(best, rate)
        if best >= weights.good_enough:
            return
        ways = [(move, errands.routes.distances(move.to), toll) for move, toll in self._tolls()]
        rates, aims = self.rates, self.aims
        for worth, actions, place, action in errands.further_off():
            far, is_aim = errands.steps[place], action is not None
            actions += far + weights.overhead + weights.gloom_actions * (place in gloom)
            for move, onward, toll in ways:
                if onward[place] < far:
                    rate = (worth - toll * (far > 1 or is_aim)) / actions
                    if rate > rates.get(move, -AT_ONCE):
                        rates[move], aims[move] = rate, place if is_aim else ""

    def _tolls(self) -> list[tuple[a.Move, float]]:
        onward = moves(self.at.content, self.at.state.layout, self.hero.location)
        return [(move, self.errands.toll(move.to)) for move in onward]

    def _rate_last_errands(self) -> None:
        """A hero who is ready for the Ancient still picks up what lies at hand."""
        self._is_at_leisure = True
        self._rate_errands()
        for action, rate in self.rates.items():
            is_at_hand = type(action) not in (a.Move, a.Search, a.Hide) and rate > 0
            self.rates[action] = rate * self.weights.at_hand ** (1 if is_at_hand else -1)

    def _head_for(self, place: str, rate: float) -> None:
        left, here = self.errands.routes.distances(place), self.hero.location
        for move, toll in self._tolls():
            detour = left[move.to] + 1 - left[here]
            delay = detour + toll * (move.to != place) / self.weights.action / 2
            self._note(move, rate - delay, place)

    def _rate_the_end_game(self) -> bool:
        """Say whether it leaves no time for errands."""
        at, hero = self.at, self.hero
        if hero.chapter < FINALE:
            return False
        if may_assault(at, hero):
            return self._rate_the_assault()
        party = at.state.clockwise(0)
        waiting = [each for each in party if each.chapter == FINALE]
        if at.options.gather_for_finale:
            if not waiting or any(each.chapter < FINALE for each in party):
                return False
            self._rate_the_finale(waiting[0])
            return True
        if hero.chapter == COMPLETE:
            return False
        self._rate_the_finale(hero)
        return hero.location == finale_of(at, hero).location or self._spare_actions(0) < 0

    def _rate_the_finale(self, whose: Hero) -> None:
        hero, finale, kit = self.hero, finale_of(self.at, whose), self.needs.kit
        if hero.location != finale.location:
            self._head_for(finale.location, self.weights.urge)
        elif whose is hero:
            needed = finale.value - hero.successes(finale.id) - (not hero.called_fate)
            dice, tries = kit.dice[finale.attribute] + 1, max(1, hero.total_ap)
            chance, _ = attempt(dice, kit.stage.hit, needed, tries)
            self._note(a.Regale(), 2 * self.weights.urge * chance + 2 * _IDLE)

    def _spare_actions(self, steps: int) -> float:
        """Before the last Night, once the way is gone and the wounds are healed."""
        hero, living = self.hero, sum(not each.defeated for each in self.at.state.ancients)
        left = hero.total_ap + (self.days_left - 1) * (hero.max_hp - 1)
        tasks = living + 2 * (hero.chapter < COMPLETE)
        return left - steps - (hero.max_hp - hero.hp) - self.weights.reserve * tasks

    def _margin(self, team: list[Hero], ancient: Ancient, *, rested: bool) -> float:
        at, weights = self.at, self.weights
        threat, margin = threat_of(at, weights, ancient), 0.0
        for hero in team:
            kit = kit_of(at, weights, hero, with_loot=True)
            if not rested:
                margin += kit.margin_over(threat, hero.hp, hero.veiled)
            else:
                is_usual = threat == kit.stage.threat
                margin += kit.margin if is_usual else kit.margin_over(threat, hero.max_hp)
        return margin

    def _rate_the_assault(self) -> bool:
        at, hero, weights = self.at, self.hero, self.weights
        party = [hero] if at.options.competitive else at.state.clockwise(0)
        distances = self.errands.routes.distances
        living = [each for each in at.state.ancients if each.location]
        if not living:
            return False
        ancient = min(living, key=lambda each: distances(party[0].location)[each.location])
        steps = max(distances(each.location)[ancient.location] for each in party)
        best = self._margin(party, ancient, rested=True)
        ready = weights.ready if at.options.players == 1 else weights.ready_in_company
        if self._spare_actions(steps) > 0:
            if best < ready:
                return False
            self._rate_last_errands()
        if hero.location != ancient.location:
            self._head_for(ancient.location, weights.assault)
            return True
        for card in self.errands.lying.get(hero.location, ()):
            for way in self.errands.ways(card, hero.location):
                cost = way.actions + max(0, way.harm) / weights.action
                self._note(way.action or a.Camp(), weights.assault * (1 + 1 / (1 + cost)))
        self.is_assault_due = hero.location not in self.errands.lying
        if self.is_assault_due:
            team = [hero, *[each for each in companions(at, hero) if each in party]]
            now = self._margin(team, ancient, rested=False)
            is_fit = now >= min(best * weights.fresh, ready * weights.enough_might)
            is_last_chance = self.days_left <= len(living)
            is_due = is_fit or is_last_chance
            self._note(a.Assault(ancient.card), weights.assault if is_due else -1 / (1 + now))
            self._note(a.Camp(), weights.assault / 2 * (not is_due))
        return True

    def _rate_resting(self) -> None:
        hero, weights = self.hero, self.weights
        missing = hero.max_hp - hero.hp
        if not missing or hero.location in self.errands.lying:
            return
        is_wasted = (
            hero.total_ap == 1 and self._gloom_loss(hero.location) and not self.is_assault_due
        )
        self._note(a.Rest(), weights.night_in_gloom if is_wasted else weights.rest)
        if not hero.acted_today:
            is_better = missing >= hero.total_ap and (self.days_left > 1 or self.is_assault_due)
            self._note(a.LongRest(), weights.rest * (missing / max(1, hero.ap) + _IDLE) * is_better)

    def _gloom_loss(self, place: str) -> int:
        """As if the hero were to camp there."""
        if place not in self.at.state.gloom:
            return 0
        printed = self.at.content.locations[place].gloom.loss
        return modified_value(self.at, self.hero, "gloom_loss", printed)

    def _mind_the_night(self) -> None:
        """The Day's last Action decides where the hero camps."""
        hero, weights = self.hero, self.weights
        if hero.total_ap > 1 or self.days_left == 1:
            return
        for action in self.rates:
            if type(action) in (a.Assault, a.LongRest):
                continue
            if loss := self._gloom_loss(action.to if type(action) is a.Move else hero.location):
                is_fatal = loss >= hero.hp + (action is a.Rest())
                self.rates[action] -= weights.night_in_gloom * loss + is_fatal * weights.rest
