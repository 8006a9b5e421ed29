"""Choosing the turn's Action: the goal that pays best for the Actions that it takes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tabletop_engine.core import Action

from .. import actions as a
from ..aliases import Position
from ..cards import CITY, REWARD_ICONS, TERRAINS
from ..queries.geometry import board_of
from ..queries.table import (
    companions,
    days_left,
    finale_of,
    is_enemy,
    may_assault,
    waits_for_the_party,
)
from ..state import COMPLETE, FINALE, Hero
from ..vocabulary.effects.on_heroes import GainAp
from .worth import Needs, ancient_margin, tags


class Goal(NamedTuple):
    worth: float
    actions: float
    place: str
    action: Action | None
    """What to do on arriving, if arriving is not enough."""


class Planner:
    def __init__(self, at: Position, hero: Hero, options: Sequence[Action]) -> None:
        self.at, self.hero, self.options = at, hero, options
        self.needs = Needs(at, hero)
        self.routes = board_of(at).routes
        self.days_left = days_left(at)
        self.lying: dict[str, list[str]] = {}
        for card, place in at.state.encounters.items():
            self.lying.setdefault(place, []).append(card)

    def choose(self) -> Action:
        free = self._free_gain()
        if free is not None:
            return free
        hero = self.hero
        if hero.chapter < FINALE and a.Regale() in self.options:
            return a.Regale()
        action = self._recover() or self._end_game() or self._best_goal()
        return self._sheltered(action)

    def _legal(self, *actions: Action) -> Action | None:
        return next((action for action in actions if action in self.options), None)

    def _free_gain(self) -> Action | None:
        hero = self.hero
        for option in self.options:
            if isinstance(option, a.Overcome):
                return option
            if isinstance(option, a.Use) and self._is_worth_using(option):
                return option
        return self._legal(a.Unhide()) if hero.hidden and hero.total_ap else None

    def _is_worth_using(self, use: a.Use) -> bool:
        hero, ability = self.hero, self.at.content.uses[use][1]
        costs, does = {cost.tag for cost in ability.costs}, tags(ability.do)
        if not ability.deed or costs - {"veil", "sacrifice"} or not does:
            return False
        if "sacrifice" in costs and use.card in hero.assets and use.card in self.needs.used:
            return False
        if does[0] == "heal":
            return "veil" in costs or hero.max_hp - hero.hp >= 2
        if isinstance(first := ability.do[0], GainAp):
            typed = first.action
            return (
                not hero.long_rested
                and hero.hp > 2
                and (typed in (None, "move") or "veil" in costs)
            )
        if does[0] == "become_hidden":
            return "veil" in costs and not hero.total_ap
        return does[0] in ("defeat", "lift_gloom", "remove_obstacle", "unveil")

    def _recover(self) -> Action | None:
        hero = self.hero
        missing = hero.max_hp - hero.hp
        if not missing or self.days_left == 1:
            return None
        if missing >= hero.hp - (hero.chapter == COMPLETE) and a.LongRest() in self.options:
            return a.LongRest()
        busy = (
            any(each.successes for each in hero.attempts)
            or hero.typed_ap == ("move",) * hero.total_ap
        )
        if not busy and (rest := self._legal(a.Rest())):
            return rest
        if hero.hp <= 2 and not busy and hero.location in self.lying:
            steps = self.routes.distances(hero.location)
            return self._step(CITY) if steps[CITY] <= hero.total_ap else None
        return None

    def _end_game(self) -> Action | None:
        at, hero = self.at, self.hero
        if hero.chapter < FINALE:
            return None
        if hero.chapter == FINALE:
            return self._finale()
        if not may_assault(at, hero):
            waiting = [h for h in at.state.clockwise(0) if h.chapter == FINALE]
            gather = waiting and at.options.gather_for_finale
            return self._go(finale_of(at, waiting[0]).location) if gather else None
        party = [hero] if at.options.competitive else at.state.clockwise(0)
        living = [each for each in at.state.ancients if each.location]
        ancient = min(
            living, key=lambda each: self.routes.distances(party[0].location)[each.location]
        )
        steps = max(self.routes.distances(each.location)[ancient.location] for each in party)
        hurried = self.days_left <= 1 + len(living) + steps // 3
        if len(party) == 1 and not hurried and ancient_margin(at, party, ancient.card) < 1.1:
            return self._best_goal()
        if hero.location != ancient.location:
            return self._go(ancient.location)
        team = [hero, *[h for h in companions(at, hero) if not at.options.competitive]]
        fit = len(team) == len(party) and all(h.hp >= h.max_hp - 1 for h in team)
        if (
            (fit and hero.hp == hero.max_hp)
            or ancient_margin(at, team, ancient.card) > 2
            or (self.days_left == 1 and not (hero.total_ap and a.Rest() in self.options))
        ):
            assault = self._legal(a.Assault(ancient.card))
            if assault:
                return assault
        blockers = [self._against(card) for card in self.lying.get(hero.location, ())]
        return self._legal(*blockers, a.Rest()) or a.Camp()

    def _finale(self) -> Action | None:
        at, hero = self.at, self.hero
        first = next(h for h in at.state.clockwise(0) if h.chapter == FINALE)
        if at.options.gather_for_finale:
            if any(each.chapter < FINALE for each in at.state.clockwise(0)):
                return None
            if waits_for_the_party(at, hero) or a.Regale() not in self.options:
                return self._go(finale_of(at, first).location)
        return self._legal(a.Regale()) or self._go(finale_of(at, hero).location)

    def _go(self, place: str) -> Action:
        return self._step(place) or self._legal(a.Rest()) or a.Camp()

    def _danger(self, place: str) -> float:
        """The HP that entering a location is likely to cost."""
        if place not in self.lying:
            return 0.0 if place == CITY else 0.5
        cards = self.lying[place]
        return sum(self.needs.wounds(c) for c in cards if is_enemy(self.at, self.hero, c))

    def _step(self, place: str) -> Action | None:
        hero, left = self.hero, self.routes.distances(place)
        moves = [option for option in self.options if isinstance(option, a.Move)]
        if place == hero.location or not moves:
            return None

        def cost(move: a.Move) -> float:
            danger = self._danger(move.to)
            return left[move.to] + danger * (2 if danger > hero.hp - 1.5 else 0.4)

        return min(moves, key=cost)

    def _against(self, card: str) -> Action:
        if self.hero.location in self.at.state.obstacles:
            return a.Clear()
        return a.Confront(card, self.needs.effort(card)[1] or "influence")

    def _goals(self) -> Iterator[Goal]:
        at, hero, needs = self.at, self.hero, self.needs
        state, content = at.state, at.content
        steps = self.routes.distances(hero.location)
        for card, place in state.encounters.items():
            if steps[place] > 3 or card in hero.evaded:
                continue
            effort, _ = needs.effort(card)
            if is_enemy(at, hero, card):
                if needs.wounds(card) < hero.hp - 1.2:
                    yield Goal(needs.prize(card), effort, place, None)
            elif effort <= max(hero.hp, hero.ap) + 0.7:
                effort += 0.5 * state.obstacles.get(place, 0)
                if place == hero.location and effort > hero.total_ap + 0.8:
                    effort += hero.total_ap  # successes do not last the Night
                yield Goal(
                    needs.prize(card),
                    effort,
                    place,
                    self._against(card) if not steps[place] else None,
                )
        promise: dict[str, float] = {terrain: self._promise(terrain) for terrain in TERRAINS}
        for place, distance in steps.items():
            if distance <= 3 and place not in self.lying and place != CITY:
                blocked = place in state.obstacles
                action = a.Clear() if blocked else a.Search()
                yield Goal(
                    promise[content.locations[place].terrain],
                    3.0 + blocked + (not distance),
                    place,
                    action,
                )
        for card in hero.hand:
            if (
                card in content.rewards
                and len(hero.assets) < content.numbers.asset_limit
                and (worth := needs.as_asset(card)) > 0
            ):
                yield Goal(worth * 1.3, 1, content.rewards[card].location, a.Discover(card))
        yield from self._plot_goals()
        spare = needs.spare_gold
        if spare >= 5:
            yield Goal(
                min(spare, 8), 1, hero.location if a.Market() in self.options else CITY, a.Market()
            )
        if hero.location in state.obstacles:
            yield Goal(1.5 * needs.gold_worth, 1, hero.location, a.Clear())

    def _plot_goals(self) -> Iterator[Goal]:
        at, hero, needs = self.at, self.hero, self.needs
        for plot, place in at.state.plots.items():
            wants = at.content.plots[plot].to_defeat
            if place == hero.location and a.Clear(plot) not in self.options:
                continue
            price = [cost.tag for cost in wants.costs]
            if "pay_asset" in price or ("pay_loot" in price and not hero.loot):
                continue
            if "pay_gold" in price and (needs.short > -3 or hero.gold < 3):
                continue
            if ("pay_rumour" in price and len(hero.hand) <= len(needs.used)) or (
                "pay_hp" in price and hero.hp < 3
            ):
                continue
            tries = (
                1.5 * wants.successes / max(0.3, needs.dice[wants.test] * needs.hit)
                if wants.test
                else 2
            )
            worth = needs.keyword_worth(at.content.keywords[plot]) + (2.5 if needs.on_saga else 4)
            yield Goal(worth, tries + at.state.obstacles.get(place, 0), place, a.Clear(plot))

    def _promise(self, terrain: str) -> float:
        """What a draw from a deck is likely to be worth, by a sample of its cards."""
        cards = self.at.content.encounter_cards
        pool = self.at.state.decks[terrain].pool[::2]
        prizes = [self.needs.prize(card) for card in pool if cards[card].kind in REWARD_ICONS]
        return sum(prizes) / max(1, len(pool))

    def _best_goal(self) -> Action:
        hero, gloom = self.hero, self.at.state.gloom
        if not hero.total_ap or hero.long_rested:
            return a.Camp()
        steps = self.routes.distances(hero.location)

        def rate(goal: Goal) -> float:
            return goal.worth / (
                0.5 + goal.actions + steps[goal.place] + 0.4 * (goal.place in gloom)
            )

        for goal in sorted(self._goals(), key=rate, reverse=True):
            if goal.place != hero.location:
                action = self._step(goal.place)
            else:
                action = self._legal(goal.action) if goal.action else None
            if action is not None:
                return action
        return self._legal(a.Rest(), a.Hide()) or a.Camp()

    def _sheltered(self, action: Action) -> Action:
        """Change the Day's last Action if it would leave a weak hero in gloom."""
        hero, gloom = self.hero, self.at.state.gloom
        if hero.total_ap != 1 or isinstance(action, (a.Assault, a.Regale, a.Rest, a.LongRest)):
            return action
        ends = action.to if isinstance(action, a.Move) else hero.location
        if ends not in gloom or hero.hp > self.at.content.locations[ends].gloom.loss + 1:
            return action
        if hero.location not in gloom:
            return self._legal(a.Rest(), a.Hide()) or a.Camp()
        moves = [o for o in self.options if isinstance(o, a.Move) and o.to not in gloom]
        return min(moves, key=lambda move: self._danger(move.to), default=action)
