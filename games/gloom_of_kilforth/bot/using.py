"""What outcomes and costs are worth here and now, and so whether to use an ability."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Final

from tabletop_engine.core import Binding, all_hold

from .. import actions as a
from ..cards import ATTRIBUTES, CardAbility, clauses
from ..queries.table import best_dice, foe_dice, foe_health, successes_of
from ..rules.action_step import type_of
from ..state import COMPLETE, FINALE, Engagement, Roll
from ..vocabulary import costs
from ..vocabulary.effects import flow, on_cards, on_dice, on_heroes, on_world
from .chances import attempt, battle, effort, spread
from .errands import payment
from .goods import FOE_HIT, POOLS, goods_of, is_spent, traits_of
from .kit import hit_chance
from .planning import Plan
from .worth import Needs

_IN_BATTLE: Final = ("hp", "healing", "success", "die")
_COME_TO_AN_END: Final = (
    on_heroes.Heal, on_heroes.Gain, on_world.RemoveObstacle, on_world.LiftGloom, on_world.Defeat,
)  # fmt: skip
"""What the bot can repeat for free until it is worth nothing. It has no memory to count with."""
_PLENTY_OF_FATE: Final = 12
UNSEEN: Final = (a.Move, a.Search, a.Camp, a.Hide)
"""What is better done Hidden."""


class Moment:
    def __init__(self, needs: Needs, between_actions: bool = False) -> None:
        self.needs, self.at, self.hero, self.weights = needs, needs.at, needs.hero, needs.weights
        self.between_actions = between_actions
        self.roll, self.fight = self.at.state.find(Roll), self.at.state.find(Engagement)
        self.is_final = self.fight is not None and self.fight.foe in self.at.content.ancients

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.needs)

    def battle_cost(self, hits: int = 0, prize: float = 0) -> float:
        """Of the rest of this engagement, after the Skirmish in progress with so many hits."""
        left, hp = self.foe_hp - hits, self.hero.hp - self._wounds_due
        dice, theirs = self._pools
        wounds, defeat = battle(dice, hit_chance(self.at), hp, theirs, left)
        return wounds * self.weights.hp + defeat * self.needs.defeat - (1 - defeat) * prize

    @property
    def foe_hp(self) -> int:
        fight = self.fight
        assert fight is not None
        health = fight.health or foe_health(self.at, self.hero, fight.foe)
        return health - fight.damage - fight.hits

    @cached_property
    def _pools(self) -> tuple[int, int]:
        assert self.fight is not None
        at, hero, foe = self.at, self.hero, self.fight.foe
        return best_dice(at, hero, "fight", foe, "battle"), foe_dice(at, hero, foe)

    @property
    def _wounds_due(self) -> int:
        return max(self.fight.wounds, default=0) if self.fight else 0

    @cached_property
    def _stress(self) -> float:
        """How much more than usual HP, dice and successes count."""
        if self.is_final:
            return self.weights.final_battle
        if self.fight is None:
            return 1.0
        return 1.0 + self.weights.peril / max(1, self.hero.hp - 1) ** 2

    def successes(self, more: int) -> float:
        """The worth of adding them to the Test that has just been rolled."""
        roll, at, weights = self.roll, self.at, self.weights
        if roll is None or not roll.dice:
            return more * weights.success * self._stress
        scored = successes_of(at, roll)
        more = min(more, roll.enough - scored)
        if more <= 0:
            return 0.0
        if self.is_final:
            return more * weights.success * self._stress
        if roll.purpose == "battle":
            return self.battle_cost(scored) - self.battle_cost(scored + more)
        if roll.purpose not in ("confront", "finale"):
            return weights.passing * (scored + more >= roll.enough)
        tester = at.state.heroes[roll.seat]
        done = tester.successes(roll.against) + scored
        needed, hit = done + roll.enough - scored, hit_chance(at)
        before, after = (
            effort(len(roll.dice), hit, needed, done + added, tester.total_ap, tester.hp)
            for added in (0, more)
        )
        angers = not done and "stranger" in at.content.keywords[roll.against]
        return (before - after) * weights.action + angers * weights.hp

    @cached_property
    def _one_success(self) -> float:
        return self.successes(1)

    def fate(self, paid_with: str) -> float:
        weights, needs = self.weights, self.needs
        if not (worth := self._one_success):
            return -weights.fate
        is_dear = worth < weights.spare_rumour  # for any rumour, so there is no need to look
        price = weights.fate if paid_with == "token" or is_dear else needs.cheapest(needs.hand)
        is_the_last = self.hero.chapter == COMPLETE and self.hero.fate + len(needs.hand) == 1
        price += is_the_last * weights.passing
        return worth - price - weights.fate_call * bool(self.hero.total_ap)

    def use(self, use: a.Use) -> float:
        source, ability = self.at.content.uses[use]
        if _is_endless(ability):
            return -self.weights.other
        gain = self.worth(ability.do, source)
        if gain <= 0:
            return gain - self.weights.veil
        if is_spent(ability) and costs.Sacrifice() not in ability.costs:
            gain -= self.weights.once_a_game
        return gain + self.worth(ability.costs, source)

    def worth(self, parts: Iterable[object], source: str) -> float:
        return sum([self._worth(part, source) for part in parts])

    def _worth(self, part: object, source: str) -> float:
        at, hero, needs, weights = self.at, self.hero, self.needs, self.weights
        match part:
            case costs.Veil():
                return -self._veiling(source)
            case costs.Sacrifice():
                return -self._sacrificing(source)
            case on_heroes.Heal(amount):
                return self._healing(amount)
            case on_heroes.Gain("gold", amount):
                return needs.purse.change(amount)
            case on_heroes.Gain("fate") if hero.fate >= _PLENTY_OF_FATE:
                return 0.0
            case on_heroes.Lose("gold", amount):
                return needs.purse.change(-amount)
            case on_heroes.Lose("hp", amount) if amount >= hero.hp:
                return -needs.defeat * self._stress
            case on_heroes.Lose("ap", amount):
                return -min(amount, hero.total_ap) * weights.action
            case on_heroes.GainAp(kind, amount) if self._can_wait(source):
                return amount * weights.action * self._wants_ap(kind)
            case on_heroes.BecomeHidden() if self._can_wait(source):
                return weights.hiding * (self.between_actions and type(self.plan.wish) in UNSEEN)
            case on_heroes.Relocate():
                can_wait = self._can_wait(source) and not self.between_actions
                is_busy = self.between_actions and bool(hero.attempts)
                return 0.0 if can_wait or is_busy else self._relocation(part)
            case on_heroes.Grant(value, add) if value in POOLS and add > 0:
                return self._usual(part) * self._dice_added(value, add) / add
            case on_heroes.Grant("market_anywhere"):
                return weights.action * (self.between_actions and self._would_shop())
            case on_heroes.Grant(value) if value.startswith("foe_") and self.fight is None:
                return min(0, self._usual(part)) or self._usual(part) * self.between_actions
            case on_dice.AddSuccess(amount):
                return self.successes(amount)
            case on_dice.RaiseDie():
                return self._one_success
            case on_dice.Reroll(dice) if self.roll:
                misses = len(self.roll.dice) + self.roll.added - successes_of(at, self.roll)
                chances = spread(min(dice, misses), hit_chance(at))
                return sum(share * self.successes(n) for n, share in enumerate(chances) if n)
            case on_world.Defeat():
                return max(
                    (
                        needs.prizes[c]
                        for c in part.encounters(at, hero, Binding(hero.seat, source))
                    ),
                    default=0,
                )
            case on_world.RemoveObstacle():
                return weights.action * (hero.location in at.state.encounters.values())
            case on_cards.SacrificeAsset(keyword):
                return payment(needs, costs.PayAsset(keyword))
            case on_cards.DiscardRumour():
                return payment(needs, costs.PayRumour())
            case on_cards.DiscardLoot():
                return payment(needs, costs.PayLoot())
            case flow.Each(do, _, terms):
                return self.worth(do, source) * (
                    1 if all_hold(terms, at, Binding(hero.seat, source)) else weights.sometimes
                )
            case flow.Choose(options):
                return max(self.worth((*each.costs, *each.do), source) for each in options)
            case flow.MakeTest(tested, needed, passed, failed):
                chance, _ = attempt(needs.kit.dice[tested], hit_chance(at), needed, 1)
                return chance * self.worth(passed, source) + (1 - chance) * self.worth(
                    failed, source
                )
            case flow.PayX(each):
                return self.worth((costs.PayGold(), *each), source)
            case costs.PayHp() if self.fight:
                return self._usual(part)
            case (
                costs.PayGold()
                | costs.PayHp()
                | costs.PayRumour()
                | costs.PayLoot()
                | costs.PayAsset()
            ):
                return payment(needs, part)
        return self._usual(part)

    def _usual(self, part: object) -> float:
        return sum(
            getattr(self.weights, good) * amount * (self._stress if good in _IN_BATTLE else 1)
            for good, amount in goods_of(self.weights, [part])
        )

    def _can_wait(self, source: str) -> bool:
        """Whether the hero can as well use this card when they know their next Action."""
        return source in self.at.content.abilities["any_time"].on_cards.cards

    def _wants_ap(self, kind: str | None) -> bool:
        if not self.between_actions or self.hero.long_rested or kind in self.hero.typed_ap:
            return False
        hero, state = self.hero, self.at.state
        if hero.chapter < FINALE and (kind is None or (kind == "move" and hero.ap)):
            return True  # hardly a Day goes by without a Move
        if kind == "clear" and hero.location not in (*state.obstacles, *state.plots.values()):
            return False
        if kind == "search" and hero.location in state.encounters.values():
            return False
        if kind == "market" and self._would_shop():
            return True
        wished = type_of(self.plan.wish)
        return wished not in ("", "hide") and kind in (None, wished)

    def _would_shop(self) -> bool:
        """Whether the hero has much to gain at a Market, and is not at one."""
        if self.hero.gold < self.weights.shopping:
            return False
        plan = self.plan
        is_worth_it = plan.errands.market_worth() > self.weights.shopping
        return is_worth_it and type(plan.wish) is not a.Market and self.hero.total_ap > 0

    def _healing(self, amount: int) -> float:
        hero, weights = self.hero, self.weights
        if not (healed := min(amount, hero.max_hp - hero.hp)):
            return 0.0
        due = self._wounds_due
        if self.fight and hero.hp <= due < hero.hp + healed:
            return self.needs.defeat * self._stress
        is_urgent = hero.hp <= (3 if self.is_final else 1) or not (hero.total_ap or self.fight)
        waste = 0 if is_urgent else weights.wasted_healing * min(amount - healed, hero.hp - 1, 2)
        price = weights.healing + weights.hp * (hero.hp == 1)
        return max(0, healed - waste) * price * self._stress

    def _dice_added(self, value: str, add: int) -> float:
        """A bonus to one attribute is lost on a Test that is rolled with another."""
        tested = self.roll.attribute if self.roll else "fight" if self.fight else ""
        if not tested:
            return add * self.between_actions * bool(self.hero.total_ap)
        if value not in ATTRIBUTES:
            return add * (value == "dice" or self.fight is not None)
        kit = self.needs.kit
        if value != tested and kit.sums[value] + kit.sums["dice"] != kit.dice[tested]:
            return 0
        return max(0, min(add, kit.sums[value] + kit.sums["dice"] + add - kit.dice[tested]))

    def _relocation(self, part: on_heroes.Relocate) -> float:
        if self.roll or self.fight or not self.hero.location:
            return 0.0
        if not self.plan.aims.get(self.plan.wish):
            return 0.0
        return max(map(self.landing, part.destinations(self.at, self.hero)), default=0)

    def landing(self, place: str) -> float:
        """The Moves that being put on a location saves, less what waits there."""
        plan, errands = self.plan, self.plan.errands
        aim = plan.aims.get(plan.wish, "") or self.hero.location
        saved = errands.steps[aim] - errands.routes.distances(place)[aim]
        waits = errands.toll(place) if place in errands.lying else 0
        return saved * self.weights.action - waits

    def _veiling(self, card: str) -> float:
        """A veiled card gives no bonus, and cannot be used again today."""
        weights = self.weights
        lasting = traits_of(self.at.content, weights, card).lasting
        is_late = self.between_actions and self.hero.chapter == COMPLETE
        if lasting and is_late and self.plan.is_assault_due:
            return self.needs.kit.worth(card) + weights.action
        dice = sum(amount for trait, amount in lasting if trait in POOLS)
        if self.fight:
            dice = sum(self._dice_added(t, int(n)) for t, n in lasting if t in POOLS and n > 0)
            rounds = self.foe_hp * FOE_HIT / 2 if self.is_final else 0
            return weights.veil + dice * weights.die * self._stress * rounds
        return weights.veil + dice * weights.die * bool(self.hero.total_ap)

    def _sacrificing(self, card: str) -> float:
        if self.is_final and card in self.at.content.loot:
            return self.weights.veil
        return max(self.weights.veil, self.needs.holding(card))


def waits_for_an_action(ability: CardAbility) -> bool:
    """Whether it is a Deed that is best left until the hero knows their next Action."""
    later = on_heroes.GainAp | on_heroes.BecomeHidden | on_heroes.Relocate | on_world.RemoveObstacle
    return ability.when == "any_time" and all(isinstance(each, later) for each in ability.do)


@lru_cache(maxsize=1024)
def _is_endless(ability: CardAbility) -> bool:
    if (
        ability.limit
        or ability.when != "any_time"
        or any(not c.is_free for c in clauses(ability.costs))
    ):
        return False
    return not all(isinstance(outcome, _COME_TO_AN_END) for outcome in ability.do)
