"""A score for each option. Passing scores 0, and the rest what they are worth beside that."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import Any, Final

from tabletop_engine.core import PASS, Action, Add, Agree, Pick, Refuse

from .. import actions as a
from ..aliases import View
from ..cards import CITY, Content
from ..queries.table import chapter_keywords, dice_for, distance
from ..rules.action_step import type_of
from ..rules.tracks import ANY
from ..state import COMPLETE, FINALE, Offer, Turn
from ..tools.odds import chance_of
from ..vocabulary.effects.on_heroes import Heal
from ..vocabulary.reading import offered_choices, paid_for_by_x
from .planning import AT_ONCE, USELESS
from .using import UNSEEN, Moment, waits_for_an_action
from .weights import Weights
from .worth import Needs, purchase_worth

_NEVER: Final = -AT_ONCE
_FIRST: Final = frozenset((a.Use, a.Overcome, a.Team, a.Sell, a.Heal))


@lru_cache(maxsize=1024)
def routine_scores(
    content: Content, kind: str, options: tuple[Action, ...]
) -> Mapping[Action, float]:
    """For the questions that need no look at the table. For the others it is empty."""
    scores: dict[Action, float] = {}
    for option in options:
        if type(option) is a.Spend:
            scores[option] = float(option.ap != ANY)
        elif option is PASS or type(option) is a.Resolve:
            scores[option] = 0.0
        elif (
            type(option) is a.Use
            and kind != "action"
            and waits_for_an_action(content.uses[option][1])
        ):
            scores[option] = _NEVER
        else:
            return {}
    return MappingProxyType(scores)


class Answers:
    def __init__(self, view: View, weights: Weights, kind: str) -> None:
        self.view, self.weights, self.kind = view, weights, kind
        self.content, self.hero = view.content, view.state.heroes[view.seat]
        self.needs = Needs(view, weights, self.hero)
        self.now = Moment(self.needs, between_actions=kind == "action")

    def scores(self, options: Sequence[Action]) -> dict[Action, float]:
        """What is worth doing at once leaves the rest on offer, so those are not weighed yet."""
        found = dict.fromkeys(options, 0.0)
        for option in options:
            if type(option) in _FIRST:
                found[option] = score = self._score(option)
                if score > AT_ONCE / 2:
                    return found
        if self.kind == "action":
            rates = self._rates(options)
            return found | {o: rates.get(o, USELESS) for o in options if type(o) not in _FIRST}
        return found | {o: self._score(o) for o in options if type(o) not in _FIRST}

    def _score(self, option: Any) -> float:
        if option is PASS:
            return 0.0
        match option:
            case a.Use():
                return self._use(option)
            case a.Overcome():
                return 2 * AT_ONCE
            case a.Exchange():
                return _NEVER
            case a.Team(seat):
                return AT_ONCE if self._is_worth_inviting(seat) else _NEVER
            case a.Fate(paid_with):
                return self.now.fate(paid_with)
        return self._answer(option)

    def _use(self, use: a.Use) -> float:
        """A Deed that pays comes before the question's own answers."""
        worth, ability = self.now.use(use), self.content.uses[use][1]
        if ability.when == "action":
            rate = (
                worth / self.weights.healing * self.weights.rest
                if ability.replaces == "rest"
                else worth
            )
            return rate if worth > 0 else USELESS + worth
        if self.kind in ("after_roll", "trophy"):
            return worth
        return worth + (AT_ONCE if worth > 0 else _NEVER if self.kind != "window" else 0)

    def _rates(self, options: Sequence[Action]) -> dict[Action, float]:
        if obvious := self._obvious(options):
            return {obvious: AT_ONCE / 2}
        plan = self.now.plan
        if self.hero.hidden:
            has_use = self.hero.total_ap or not type_of(plan.wish)
            if has_use and type(plan.wish) not in UNSEEN:
                return plan.rates | {a.Unhide(): AT_ONCE}
        return plan.rates

    def _obvious(self, options: Sequence[Action]) -> Action | None:
        """The Action that needs no plan, if there is one."""
        hero, ap = self.hero, self.hero.total_ap
        if hero.chapter < FINALE and a.Regale() in options:
            return a.Regale()
        if hero.chapter < COMPLETE and not ap:
            return a.Camp()
        for begun in hero.attempts:
            going_on = a.Confront(begun.card, begun.attribute)
            if begun.successes and hero.hp > 2 and going_on in options:
                return going_on
        may_heal_otherwise = (
            a.Market() in options or a.LongRest() in options or a.Use in map(type, options)
        )
        return a.Rest() if ap > 1 and a.Rest() in options and not may_heal_otherwise else None

    def _is_worth_inviting(self, seat: int) -> bool:
        view = self.view
        is_late = self.now.roll and view.about != "before_roll"
        return not (view.options.competitive or is_late or seat in view.state.current(Turn).invited)

    def _answer(self, option: Any) -> float:
        view, needs, weights, content = self.view, self.needs, self.weights, self.content
        match option:
            case Pick(name):
                return self._pick(name)
            case a.TakeGold():
                return needs.purse.change(content.cards[view.about].gold)
            case a.DrawLoot():
                return needs.kit.loot - (self.hero.hp == 1) * weights.healing
            case a.DrawReward():
                icon = content.encounter_cards[view.about].reward_icon
                return needs.keyword_worth((icon,)) + weights.rumour
            case a.Keep(card):
                return self._keep(card)
            case a.Discard(card) | a.Sacrifice(card):
                return self._regale_with(card) if self.kind == "keyword" else -needs.holding(card)
            case a.Learn(skill):
                return needs.kit.worth(skill)
            case a.Buy(card):
                return needs.as_asset(card) + needs.purse.change(-content.cards[card].gold)
            case a.Sell() | a.Heal() | a.Purchase():
                return self._at_market(option)
            case a.Escape():
                return self._escape()
            case a.Engage(enemy):
                return -float(content.encounter_cards[enemy].fight)
            case a.Evade():
                loss = self.now.battle_cost(prize=needs.prizes[view.about])
                chance = chance_of(view, option) or 0
                return chance * loss - (1 - chance) * weights.hp
            case Agree() | Refuse():
                return float(self._agrees() == (option is Agree()))
            case Add(step) if self.kind == "x":
                return self._one_more() / step if step == 1 else USELESS
            case a.Resolve() | a.SurpriseAttack() | a.PickSeat():
                return 0.0
            case a.Give() if self.kind == "show_rumour":
                return -needs.holding(option.what)
        return _NEVER

    def _keep(self, card: str) -> float:
        needs, content = self.needs, self.content
        match self.kind:
            case "starting_rumour":
                far = distance(self.view, CITY, content.rewards[card].location)
                return needs.as_asset(card) - far * self.weights.action
            case "rumour_step":
                return needs.keyword_worth(content.keywords[card]) + needs.as_rumour(card)
            case "new_asset":
                return needs.as_asset(card)
        return 0.0

    def _regale_with(self, card: str) -> float:
        """Beside meeting the keyword with an asset that is kept."""
        needs, hero, keywords = self.needs, self.hero, self.content.keywords[card]
        is_wanted = keywords.intersection(chapter_keywords(self.view, hero, hero.chapter + 1))
        loss = self.weights.keyword_next * bool(is_wanted)
        if card not in hero.assets:
            return -loss - needs.as_rumour(card)
        return self.content.cards[card].gold * needs.purse.price - needs.kit.worth(card) - loss

    def _at_market(self, option: Any) -> float:
        """Selling comes first and a Purchase last, since each is over once the next begins."""
        needs = self.needs
        if isinstance(option, a.Purchase):
            return purchase_worth(needs.kit, needs.wanted_decks, needs.purse, option.deck)
        if isinstance(option, a.Sell):
            worth = needs.sale(option.card)
            return worth + AT_ONCE * (worth > 0)
        if any(
            needs.sale(each.card) > 0 for each in self.view.legal_actions() if type(each) is a.Sell
        ):
            return 0.0
        is_friend = option.seat == self.hero.seat or not self.view.options.competitive
        worth = self.weights.healing * is_friend + needs.purse.change(-1)
        is_spare = needs.purse.spare > 0 or self.hero.hp <= 2
        return worth + AT_ONCE / 2 if worth > 0 and is_spare else min(worth, -self.weights.other)

    def _escape(self) -> float:
        needs, weights = self.needs, self.weights
        ap_left = self.hero.total_ap * weights.action
        return self.now.battle_cost(prize=needs.prizes[self.view.about]) - ap_left

    def _agrees(self) -> bool:
        """Rivals accept gifts and nothing else."""
        view, now = self.view, self.now
        if self.kind == "team":
            is_frail = now.fight is not None and not now.is_final and self.hero.hp <= 2
            return not (view.options.competitive or is_frail)
        offer = view.state.current(Offer)
        mine = offer.given if offer.given.seat == view.seat else offer.taken
        return not (view.options.competitive and (mine.gold or mine.things or mine.rumours))

    def _one_more(self) -> float:
        """The worth of raising X by 1."""
        about, hero = self.view.about, self.hero
        each = paid_for_by_x(self.content, about.of)
        healed = about.amount * sum(o.amount for o in each if isinstance(o, Heal))
        if healed and healed >= hero.max_hp - hero.hp:
            return USELESS
        purse = self.needs.purse
        price = purse.change(-about.amount) - purse.change(-about.amount - 1)
        return self.now.worth(each, about.of) - price

    def _pick(self, name: str) -> float:
        view, needs = self.view, self.needs
        match self.kind, view.about:
            case "starting_deck", _:
                wares = needs.kit.wares(name)
                worth = sum(gain for _, gain in wares) / max(1, len(wares))
                return worth + needs.keyword_worth((name,))
            case "attribute", against:
                return dice_for(view, self.hero, name, against)
            case "choice", source if option := offered_choices(view).get(name):
                return self.now.worth((*option.costs, *option.do), source)
            case "destination", "relocate":
                return self.now.landing(name) - self.weights.veil * (name in view.state.gloom)
            case "destination", "escape":
                taken = name in view.state.encounters.values()
                return -self.weights.hp * (name in view.state.gloom) - taken
            case "destination", _:  # of a card that prowls
                return distance(view, name, self.hero.location or CITY)
            case "card", "veil":
                return -needs.kit.worth(name)
            case "card", "unveil":
                return needs.kit.worth(name)
            case "card", "defeat":
                return needs.prizes[name]
        return 0.0
