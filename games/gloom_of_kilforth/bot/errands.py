"""What a hero could go and do, with its worth and the Actions that it takes."""

from collections.abc import Iterator
from functools import lru_cache
from math import log
from typing import Final, NamedTuple

from tabletop_engine.core import Action, Binding, all_payable

from .. import actions as a
from ..cards import CITY
from ..queries.geometry import board_of
from ..queries.table import assets_with, is_enemy
from ..rules.market import is_open
from ..state import FINALE
from ..vocabulary import costs
from .chances import attempt
from .encounters import Fighter, Way, bestiary_of
from .goods import usual_worth
from .kit import Kit, Threat, threat_of
from .worth import Needs, Purse, best_purchase

_REACH: Final = 2
"""The most Moves to an encounter that the bot looks at."""
_GOLD_FOR_A_MOVE: Final = 5
"""It looks at a Market that is one Move further off for each so much gold."""


class Errand(NamedTuple):
    worth: float
    actions: float
    """Those at the place."""
    place: str
    action: Action | None
    """What to do there. With none, arriving is enough."""


class Errands:
    def __init__(self, needs: Needs) -> None:
        self.needs, self.at, self.hero, self.weights = needs, needs.at, needs.hero, needs.weights
        self.content, self.routes = needs.content, board_of(needs.at).routes
        self.steps = self.routes.distances(self.hero.location)
        self.lying: dict[str, list[str]] = {}
        for card, place in self.at.state.encounters.items():
            if card not in self.hero.evaded:
                self.lying.setdefault(place, []).append(card)
        kit = needs.kit
        self.bestiary = bestiary_of(self.content, self.weights, kit.stage.hit)
        self.fighter = Fighter(kit.battle_dice, kit.foe_dice, self.hero.hp)
        self._ap = self.hero.total_ap
        self._promise: dict[str, tuple[float, float]] = {}

    def at_hand(self) -> Iterator[Errand]:
        """Those that take no Move."""
        here = self.hero.location
        for card in self.lying.get(here, ()):
            yield from self._defeating(card, here)
        if here in self.at.state.obstacles:
            yield Errand(self.needs.kit.loot, 1, here, a.Clear())
        elif here != CITY and here not in self.lying:
            worth, actions = self.draw_at(here)
            yield Errand(worth, actions + 1, here, a.Search())
        yield from self._discovering(0, 0)
        yield from self._clearing_plots(0, 0)
        if self.hero.gold + len(self.hero.hand) and is_open(self.at, self.hero):
            yield from self._shopping(here)

    def further_off(self) -> Iterator[Errand]:
        hero, prizes, drawn = self.hero, self.needs.prizes, set()
        for place, steps in self.steps.items():
            if steps > _REACH:
                break
            if not steps:
                continue
            if place in self.lying:
                for card in self.lying[place]:
                    if steps < _REACH or prizes[card] > self.weights.keyword_now:
                        yield from self._defeating(card, place)
            elif place != CITY:
                terrain = self.content.locations[place].terrain
                if steps == 1 or terrain not in drawn:  # no need to go far for a deck that is near
                    drawn.add(terrain)
                    yield Errand(*self.draw_at(place), place, None)
        yield from self._discovering(1, _REACH + 1)
        yield from self._clearing_plots(1, _REACH + 1 if hero.chapter >= FINALE else 1)
        if 0 < self.steps[CITY] <= 1 + hero.gold // _GOLD_FOR_A_MOVE:
            yield from self._shopping(CITY)
        if missing := hero.max_hp - hero.hp:
            yield Errand(missing * self.weights.hp, missing, CITY, a.Rest())

    def ap_on_arrival(self, place: str) -> int:
        left, daily = self._ap - self.steps[place], max(1, self.hero.hp)
        return left if left > 0 else daily - -left % daily

    def draw_at(self, place: str) -> tuple[float, float]:
        """The mean worth and Actions of the encounter that an empty location turns up."""
        terrain = self.content.locations[place].terrain
        if terrain not in self._promise:
            harm, wounds = self.bestiary.enemies_of(terrain, self.fighter)
            tests = self.bestiary.tests_of(terrain, self.needs.kit.pools)
            self._promise[terrain] = self.needs.prizes.mean(terrain) - harm, wounds + tests
        return self._promise[terrain]

    def toll(self, place: str) -> float:
        """What passing through a location costs. A good draw makes it less than 0."""
        weights = self.weights
        if place in self.lying:
            toll = 0.0
            for card in self.lying[place]:
                if is_enemy(self.at, self.hero, card):
                    way = self.ways(card, place)[0]
                    toll += max(
                        0, way.actions * weights.action + way.harm - self.needs.prizes[card]
                    )
            return toll
        worth, actions = self.draw_at(place) if place != CITY else (0, 0)
        net = worth - actions * weights.action
        return -net * (weights.on_the_way if net > 0 else 1)

    def ways(self, card: str, place: str) -> list[Way]:
        """To defeat an encounter."""
        hero, bestiary, dice = self.hero, self.bestiary, self.needs.kit.dice
        if card in self.needs.kit.overcomes:
            return [Way(0.0, 0.0, a.Overcome(card))]
        if card in self.content.enemies or card in hero.enemy_tokens:
            return [bestiary.fight(card, self.fighter)]
        ap = self.ap_on_arrival(place)
        if hero.attempts and (begun := hero.attempt(card)):
            tested = begun.attribute
            ways = [bestiary.confront(card, tested, dice[tested], begun.successes, ap, hero.hp)]
        else:
            ways = [
                bestiary.confront(card, t, dice[t], 0, ap, hero.hp) for t in bestiary.tests[card]
            ]
            if "stranger" in self.content.keywords[card]:
                ways = [*bestiary.with_a_stranger(card, ways[0], dice["influence"], self.fighter)]
        if obstacles := self.at.state.obstacles.get(place, 0):
            loot = obstacles * self.needs.kit.loot
            return [Way(way.actions + obstacles, way.harm - loot, a.Clear()) for way in ways]
        return ways

    def _defeating(self, card: str, place: str) -> Iterator[Errand]:
        kit, prize = self.needs.kit, self.needs.prizes[card]
        for keyword, amount in kit.stage.threat.feeds_on:
            if keyword in self.content.keywords[card]:
                prize += kit.stake * amount / max(1, kit.stage.threat.health)
        for way in self.ways(card, place):
            yield Errand(prize - way.harm, way.actions, place, way.action)

    def _discovering(self, nearest: int, furthest: int) -> Iterator[Errand]:
        needs, rewards = self.needs, self.content.rewards
        for card in needs.hand:
            is_near = card in rewards and nearest <= self.steps[rewards[card].location] <= furthest
            if is_near and (worth := needs.kit.gain(card)) > 0:
                yield Errand(worth, 1, rewards[card].location, a.Discover(card))

    def _clearing_plots(self, nearest: int, furthest: int) -> Iterator[Errand]:
        at, needs, weights, kit = self.at, self.needs, self.weights, self.needs.kit
        for plot, place in at.state.plots.items():
            if not nearest <= self.steps[place] <= furthest:
                continue
            card = self.content.plots[plot]
            wants = card.to_defeat
            if not all_payable(wants.costs, at, Binding(self.hero.seat, plot)):
                continue
            worth = max(needs.keyword_worth(self.content.keywords[plot]), weights.spare_rumour)
            worth += card.loot * kit.loot
            if (ancient := at.state.ancient(card.ancient)) and not ancient.defeated:
                worth += _relief(kit, *(threat_of(at, weights, ancient, p) for p in ("", plot)))
            chance = (
                attempt(kit.dice[wants.test], kit.stage.hit, wants.successes, 1)[0]
                if wants.test
                else 1
            )
            tries = 1 / max(0.02, chance)
            worth += tries * sum(payment(needs, cost) for cost in wants.costs)
            obstacles = at.state.obstacles.get(place, 0)
            yield Errand(worth, tries + obstacles, place, a.Clear("" if obstacles else plot))

    def market_worth(self) -> float:
        """Of selling, healing and then a Purchase."""
        needs, hero, purse = self.needs, self.hero, self.needs.purse
        worth, gold = 0.0, hero.gold
        for card in needs.hand:
            if card not in needs.matching.serves and (profit := needs.sale(card)) > 0:
                worth, gold = worth + profit, gold + self.content.cards[card].gold // 2
        purse = Purse(gold, purse.spare + gold - hero.gold, purse.price, purse.needed_price)
        healed = min(gold, hero.max_hp - hero.hp)
        worth += max(0, healed * self.weights.healing + purse.change(-healed))
        if purse.spare <= 0 and not needs.wanted_decks:
            return worth
        return worth + best_purchase(needs.kit, needs.wanted_decks, purse)

    def _shopping(self, place: str) -> Iterator[Errand]:
        if (worth := self.market_worth()) > self.weights.spare_rumour:
            yield Errand(worth, 1, place, a.Market())


@lru_cache(maxsize=512)
def _relief(kit: Kit, before: Threat, after: Threat) -> float:
    hp = kit.stage.hp
    return kit.stake * log(kit.margin_over(after, hp) / kit.margin_over(before, hp))


def payment(needs: Needs, cost: object) -> float:
    """The worth of paying a cost, which is below 0."""
    hero = needs.hero
    match cost:
        case costs.PayGold(amount):
            return needs.purse.change(-amount)
        case costs.PayRumour():
            return -needs.cheapest(needs.hand)
        case costs.PayLoot():
            return -needs.cheapest(hero.loot)
        case costs.PayAsset(keyword):
            return -needs.cheapest(assets_with(needs.at, hero, keyword))
        case costs.PayHp(amount) if hero.hp - amount < 2:
            return -amount * needs.weights.hp - needs.defeat * needs.weights.sometimes
    return usual_worth(needs.weights, [cost])
