"""What a hero's cards add up to, above all against an Ancient, and what each card is worth."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from math import log
from typing import Final, NamedTuple

from ..aliases import Position
from ..cards import ATTRIBUTES, LOOT, Content, Swap
from ..queries.table import finale_of, success_face
from ..state import COMPLETE, FINALE, Ancient, Hero
from ..vocabulary import conditions
from ..vocabulary.effects import on_cards, on_dice
from .goods import FOE_HIT, Traits, change_by, goods_of, traits_of
from .weights import Weights

_LAST_ROUND: Final = 0.4
"""A hero strikes in the round in which they fall, which adds about this much of a round."""
_LEAST_WOUNDS: Final = 0.4
_ROUGHLY: Final = 3
_SAMPLE: Final = 3


class Threat(NamedTuple):
    """An Ancient, with its Abilities card and its Plots."""

    dice: float = 6
    health: float = 12
    weakens: float = 0
    """The dice that it takes from a hero."""
    opening_wounds: float = 0
    round_wounds: float = 0
    immune: frozenset[str] = frozenset()
    takes: tuple[str, ...] = ()
    """The keyword of each asset that it takes or veils as the battle opens. Empty for any."""
    takes_each_round: bool = False
    feeds_on: tuple[tuple[str, int], ...] = ()
    """The keywords of the encounters that give it HP, and how many."""


_USUAL_THREAT: Final = Threat()


@lru_cache(maxsize=2048)
def _printed_threat(
    content: Content, weights: Weights, cards: tuple[str, ...], party: int
) -> Threat:
    ancient, faces = content.ancients[cards[0]], [content.cards[card] for card in cards if card]
    sums: dict[str, float] = defaultdict(float)
    takes, feeds_on, takes_each_round = [], [], False

    def share(terms: Iterable[object]) -> float:
        sizes = [each.least for each in terms if isinstance(each, conditions.Party)]
        return float(party >= max(sizes)) if sizes else weights.sometimes if terms else 1

    for face in faces:
        for modifier in face.modifiers:
            sums[modifier.value] += change_by(modifier) * share(modifier.conditions)
        for ability in face.abilities:
            each_round = ability.when in ("round_start", "before_roll", "after_roll", "tested")
            if not (each_round or ability.when in ("engagement", "trap", "battle_start")):
                continue
            for outcome in ability.do:
                if isinstance(outcome, on_dice.Bolster):
                    feeds_on.append((outcome.per, outcome.amount))
                elif isinstance(outcome, on_cards.SacrificeAsset | on_cards.VeilAsset):
                    takes_each_round |= each_round
                    takes += [getattr(outcome, "keyword", "")] * (not each_round)
            lost = -sum(n for good, n in goods_of(weights, ability.do) if good == "hp")
            sums["round" if each_round else "opening"] += lost * share(ability.conditions)
    return Threat(
        ancient.fight + sums["foe_dice"],
        ancient.health + sums["foe_health"],
        -(sums["fight"] + sums["dice"] + sums["battle_dice"]),
        sums["opening"],
        sums["round"],
        frozenset(kind for face in faces for kind in face.immune),
        tuple(takes),
        takes_each_round,
        tuple(feeds_on),
    )


def threat_of(at: Position, weights: Weights, ancient: Ancient, without: str = "") -> Threat:
    """If it were Assaulted now, or after Clearing the Plot `without`."""
    content, state = at.content, at.state
    plots = [p for p in state.plots if content.plots[p].ancient == ancient.card and p != without]
    party = 1 if at.options.competitive else at.options.players
    cards = (ancient.card, ancient.abilities, *ancient.plots, *plots)
    threat = _printed_threat(content, weights, cards, party)
    more = -ancient.damage
    for keyword, amount in threat.feeds_on:
        more += amount * len(state.encounters.keys() & content.with_keyword.get(keyword, ()))
    return Threat(threat.dice, threat.health + more, *threat[2:]) if more else threat


class Stage(NamedTuple):
    """What the worth of a hero's cards depends on, beside those cards."""

    hit: float
    chapter: int
    finale: str
    """Its attribute."""
    hp: int
    """At the Assault."""
    threat: Threat
    allies: int


class Kit:
    """A race and the cards that go with it. A card's worth is its traits times their prices."""

    def __init__(
        self, content: Content, weights: Weights, cards: tuple[str, ...], stage: Stage
    ) -> None:
        self.content, self.weights, self.cards, self.stage = content, weights, cards, stage
        self._race = content.races[cards[0]]
        self._worth: dict[str, float] = {}
        self._gain: dict[str, float] = {}
        self._wares: dict[str, list[tuple[int, float]]] = {}
        self.study = self._race.study
        for card in cards:
            if self.study >= content.spell_minimums.get(card, 0):
                self.study = max(0, self.study + content.cards[card].bonus.get("study", 0))
        self._usable = [c for c in cards if self.study >= content.spell_minimums.get(c, 0)]
        self._assets = [c for c in cards if c in content.rewards or c in content.totems]
        self._swaps = [swap for card in self._usable for swap in content.cards[card].swaps]
        self.sums = sums = self._summed((card, 1.0) for card in self._usable)
        self.dice: dict[str, int] = {
            t: max(0, round(_pool(sums, self._swaps, t))) for t in ATTRIBUTES
        }
        self.pools = tuple(self.dice.values())
        self.battle_dice = self.dice["fight"] + round(sums["battle_dice"])
        self.foe_dice = round(sums["foe_dice"])
        self.days = weights.chapter_days * (COMPLETE + 1 - stage.chapter)

    def _summed(self, shares: Iterable[tuple[str, float]]) -> dict[str, float]:
        sums: dict[str, float] = defaultdict(float, {n: self._race.value(n) for n in ATTRIBUTES})
        for card, share in shares:
            for trait, amount in traits_of(self.content, self.weights, card).lasting:
                sums[trait] += share * amount
        return sums

    def _share_at_the_end(self, card: str, threat: Threat) -> float:
        """How much of a card the Ancient leaves. The hero gives up the least useful first."""
        kind, keywords = self.content.card_types[card], self.content.keywords
        if kind in threat.immune:
            return 0.0
        if kind in ("race", "class", "skill", "loot"):
            return 1.0
        if not (threat.takes or threat.takes_each_round):
            return 1.0
        others = [keywords[each] for each in self._assets if each != card]
        taken = self.weights.asset_fodder * threat.takes_each_round
        share = 1 - taken / (len(others) + 1 + taken)
        for keyword in threat.takes:
            if not keyword or keyword in keywords[card]:
                alike = [each for each in others if keyword in each] if keyword else others
                share *= 1 - 1 / (1 + len(alike)) ** 2
        return share

    def _fight(self, threat: Threat, hp: int, veiled: Sequence[str]) -> tuple[float, ...]:
        """The damage dealt in all, the rounds, and the hits and the wounds of each round."""
        shares = [(c, self._share_at_the_end(c, threat)) for c in self._usable if c not in veiled]
        sums = self._summed(shares)
        swaps = [swap for c, share in shares if share for swap in self.content.cards[c].swaps]
        dice = _pool(sums, swaps, "fight") + sums["battle_dice"] - threat.weakens
        hits = max(0.1, dice * self.stage.hit + sums["round_hits"])
        wounds = (threat.dice + sums["foe_dice"]) * FOE_HIT + threat.round_wounds
        wounds = max(_LEAST_WOUNDS, wounds - sums["round_guard"])
        rounds = max(0, hp + sums["guard"] - threat.opening_wounds) / wounds + _LAST_ROUND
        return max(0.1, rounds * hits + sums["hits"] + 1), rounds, hits, wounds  # 1 is for Fate

    def margin_over(self, threat: Threat, hp: int, veiled: Sequence[str] = ()) -> float:
        """The damage that the hero is likely to deal before they fall, over the Ancient's HP."""
        return self._fight(threat, hp, veiled)[0] / max(1, threat.health)

    @cached_property
    def _usual_fight(self) -> tuple[float, ...]:
        return self._fight(self.stage.threat, self.stage.hp, ())

    @cached_property
    def margin(self) -> float:
        return self._usual_fight[0] / max(1, self.stage.threat.health)

    @cached_property
    def stake(self) -> float:
        """The worth of raising the logarithm of the margin by 1."""
        weights, stage = self.weights, self.stage
        share = weights.early_might + (1 - weights.early_might) * min(1, (stage.chapter - 1) / 4)
        plenty = (self.margin * (1 + stage.allies) / weights.enough_might) ** 2
        return weights.might * share / (1 + plenty)

    @cached_property
    def _test_prices(self) -> dict[str, float]:
        """Of a die in each kind of Test, until the Assault."""
        weights, stage = self.weights, self.stage
        prices: dict[str, float] = dict.fromkeys(ATTRIBUTES, weights.daily_test * self.days)
        prices["fight"] = weights.daily_fight * self.days
        if stage.chapter < COMPLETE:
            prices[stage.finale] += weights.finale_die * (4 / max(2, self.dice[stage.finale])) ** 2
        return prices

    @cached_property
    def _prices(self) -> dict[str, tuple[float, float]]:
        """Of each trait: until the Assault, and in it."""
        dealt, rounds, hits, wounds = self._usual_fight
        hit, tests = self.stake / dealt, self._test_prices
        die, guard = hit * rounds * self.stage.hit, hit * hits / wounds
        prices = {
            "dice": (sum(tests.values()), die),
            "battle_dice": (tests["fight"], die),
            "foe_dice": (-tests["fight"], -guard * rounds * FOE_HIT),
            "hits": (0.0, hit),
            "guard": (0.0, guard),
            "round_hits": (0.0, hit * rounds),
            "round_guard": (0.0, guard * rounds),
        }
        for name in ATTRIBUTES:
            serves = {name, *(swap.test for swap in self._swaps if swap.use == name)}
            best = [t for t in ATTRIBUTES if t in serves and self._is_best(name, t)]
            prices[name] = sum(tests[test] for test in best), die * ("fight" in best)
        return prices

    def _is_best(self, used: str, test: str) -> bool:
        return self.sums[used] + self.sums["dice"] >= self.dice[test]

    def worth(self, card: str) -> float:
        """Of having a card in play, whether or not it is already."""
        if card not in self._worth:
            self._worth[card] = self._appraise(card)
        return self._worth[card]

    def _appraise(self, card: str) -> float:
        if self.study < self.content.spell_minimums.get(card, 0):
            return 0.0
        traits = traits_of(self.content, self.weights, card)
        worth = traits.daily * self.days + traits.once
        lasting: Iterable[tuple[str, float]] = traits.lasting
        if not (lasting or self.content.cards[card].swaps):
            return worth
        share = self._share_at_the_end(card, self.stage.threat)
        for trait, amount in lasting:
            until_then, at_the_end = self._prices[trait]
            worth += amount * (until_then + share * at_the_end)
        for swap in self.content.cards[card].swaps:
            others = [*self._swaps]
            if card in self._usable:
                others.remove(swap)
            dice = self.sums[swap.use] + self.sums["dice"] - _pool(self.sums, others, swap.test)
            price = self._test_prices[swap.test]
            price += share * self._prices["dice"][1] * (swap.test == "fight")
            worth += max(0, dice + self.weights.growth * (self.stage.chapter < FINALE)) * price
        return worth

    def gain(self, card: str) -> float:
        """Of putting a reward into play, less the asset that would have to go."""
        if card not in self._gain:
            rewards, assets = self.content.rewards, self._assets
            unique = rewards[card].unique if card in rewards else None
            rivals = [each for each in assets if each in rewards and rewards[each].unique == unique]
            if not rivals and len(assets) >= self.content.numbers.asset_limit:
                rivals = assets
            worth = self.worth(card)
            self._gain[card] = max(0, worth - min(map(self.worth, rivals))) if rivals else worth
        return self._gain[card]

    def wares(self, deck: str) -> list[tuple[int, float]]:
        """The price and the gain of a sample of a reward deck."""
        if deck not in self._wares:
            cards = [card for card in self.content.decks[deck][::_SAMPLE] if card not in self.cards]
            self._wares[deck] = [(self.content.cards[c].gold, self.gain(c)) for c in cards]
        return self._wares[deck]

    @cached_property
    def overcomes(self) -> set[str]:
        weak = self.content.overcome_by
        return {card for card, fitting in weak.items() if not fitting.isdisjoint(self.cards)}

    @cached_property
    def loot(self) -> float:
        """Of a token from a full bag."""
        lasting, daily, once = _mean_token(self.content, self.weights)
        share = "loot" not in self.stage.threat.immune
        return daily * self.days + once + share * sum(n * self._prices[t][1] for t, n in lasting)

    def strength(self) -> float:
        """Of the whole, to compare races and classes."""
        traits = [traits_of(self.content, self.weights, card) for card in self.cards]
        daily = sum(each.daily for each in traits) + self._race.health * self.weights.action
        daily += self.weights.daily_test * sum(self.dice.values())
        once = sum(each.once for each in traits) + self._race.gold * self.weights.gold
        return (
            daily * self.days
            + once
            + self.weights.might * self.weights.early_might * log(self.margin)
        )


@lru_cache(maxsize=8)
def _mean_token(content: Content, weights: Weights) -> Traits:
    bag, daily, once = content.decks[LOOT], 0.0, 0.0
    lasting: dict[str, float] = defaultdict(float)
    for token in bag:
        traits = traits_of(content, weights, token)
        daily += traits.daily / len(bag)
        once += (traits.once + content.loot[token].gold * weights.gold) / len(bag)
        for trait, amount in traits.lasting:
            lasting[trait] += amount / len(bag)
    return Traits(tuple(lasting.items()), daily, once)


def _pool(sums: dict[str, float], swaps: Iterable[Swap], test: str) -> float:
    best = sums[test]
    for swap in swaps:
        if swap.test == test:
            best = max(best, sums[swap.use])
    return best + sums["dice"]


_kit_with: Final = lru_cache(maxsize=128)(Kit)


def hit_chance(at: Position) -> float:
    return (7 - success_face(at)) / 6


def kit_of(at: Position, weights: Weights, hero: Hero, *, with_loot: bool = False) -> Kit:
    """Against the first Ancient that lives, or before any is drawn against a usual one."""
    threat = _USUAL_THREAT
    for ancient in at.state.ancients:
        if not ancient.defeated:
            threat = threat_of(at, weights, ancient)
            if threat.feeds_on:  # roughly, so that not every draw calls for a new kit
                threat = Threat(
                    threat.dice, round(threat.health / _ROUGHLY) * _ROUGHLY, *threat[2:]
                )
            break
    stage = Stage(
        hit_chance(at),
        hero.chapter,
        finale_of(at, hero).attribute,
        hero.max_hp + max(0, FINALE - hero.chapter),
        threat,
        0 if at.options.competitive else at.options.players - 1,
    )
    return _kit_with(at.content, weights, hero.cards + hero.loot * with_loot, stage)
