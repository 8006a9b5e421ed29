"""What keywords, gold, cards and encounters are worth to one hero in one position."""

from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import Final, NamedTuple, TypeAlias

from ..aliases import Position
from ..cards import REWARD_ICONS, REWARD_TYPES, Content
from ..queries.table import chapter_cost, chapter_keywords
from ..state import FINALE, Hero
from .encounters import Bestiary, bestiary_of
from .kit import Kit, hit_chance, kit_of
from .weights import Weights

Wants: TypeAlias = tuple[tuple[str, float], ...]
"""Keywords and their worth, the best first."""

_RICH: Final = 40
"""From this much, more gold is worth nothing, so that a free source of it comes to rest."""


@lru_cache(maxsize=4096)
def unmet(
    content: Content, keywords: tuple[str, ...], cards: tuple[str, ...]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The keywords that the best matching leaves open, and the cards that it uses."""
    if not keywords:
        return (), ()
    left, used = unmet(content, keywords[1:], cards)
    best = (keywords[0], *left), used
    for card in reversed(cards):
        if keywords[0] in content.keywords[card]:
            left, used = unmet(content, keywords[1:], tuple(c for c in cards if c != card))
            if len(left) <= len(best[0]):
                best = left, (card, *used)
    return best


class Matching(NamedTuple):
    """Of a hero's cards to this chapter and the next two."""

    lacking: tuple[tuple[str, ...], ...]
    wants: Wants
    serves: dict[str, float]
    """The worth of the keywords that each card meets."""


@lru_cache(maxsize=1024)
def _matching(
    content: Content,
    weights: Weights,
    chapters: tuple[tuple[str, ...], ...],
    assets: tuple[str, ...],
    hand: tuple[str, ...],
) -> Matching:
    lacking, wants, serves = [], list[tuple[str, float]](), dict[str, float]()
    prices = weights.keyword_now, weights.keyword_next, weights.keyword_later
    for keywords, price in zip(chapters, prices, strict=True):
        left, used = unmet(content, keywords, (*assets, *[c for c in hand if c not in serves]))
        lacking.append(left)
        wants += [(keyword, price) for keyword in left]
        serves |= {card: serves.get(card, 0) + price for card in used}
    return Matching(tuple(lacking), tuple(wants), serves)


def keyword_worth(wants: Wants, keywords: Collection[str]) -> float:
    for keyword, worth in wants:
        if keyword in keywords:
            return worth
    return 0.0


class Prizes(dict[str, float]):
    """What defeating each encounter brings. It is worked out when it is first asked for."""

    def __init__(self, bestiary: Bestiary, wants: Wants, gold: float) -> None:
        self._bestiary, self._wants, self._gold = bestiary, wants, gold

    def __missing__(self, encounter: str) -> float:
        keywords, rest = _prize_of(self._bestiary, self._gold, encounter)
        prize = rest + max(keyword_worth(self._wants, keywords), self._bestiary.weights.rumour)
        self[encounter] = prize
        return prize

    def mean(self, terrain: str) -> float:
        """Of a full deck."""
        if terrain not in self:
            mean, having, size = _deck_of(self._bestiary, self._gold, terrain)
            counted = 0
            for keyword, worth in self._wants:
                cards = having.get(keyword, 0) & ~counted
                mean += cards.bit_count() * max(0, worth - self._bestiary.weights.rumour) / size
                counted |= cards
            self[terrain] = mean
        return self[terrain]


@lru_cache(maxsize=2048)
def _prize_of(bestiary: Bestiary, gold: float, encounter: str) -> tuple[frozenset[str], float]:
    """The keywords that it can give, and the worth of its Loot step and its Trophy."""
    card = bestiary.content.encounter_cards[encounter]
    keywords = bestiary.content.keywords[encounter] | {card.reward_icon}
    return keywords, max(card.gold * gold, bestiary.weights.loot) + bestiary.trophies[encounter]


@lru_cache(maxsize=128)
def _deck_of(bestiary: Bestiary, gold: float, terrain: str) -> tuple[float, dict[str, int], int]:
    """Its mean prize with no keyword wanted, a bit for each card by keyword, and its size."""
    deck, total, having = bestiary.content.decks[terrain], 0.0, dict[str, int]()
    for place, card in enumerate(deck):
        if bestiary.content.encounter_cards[card].kind in REWARD_ICONS:
            keywords, rest = _prize_of(bestiary, gold, card)
            total += rest + bestiary.weights.rumour
            having |= {keyword: having.get(keyword, 0) | 1 << place for keyword in keywords}
    return total / max(1, len(deck)), having, max(1, len(deck))


_prizes: Final = lru_cache(maxsize=512)(Prizes)


class Purse(NamedTuple):
    gold: int
    spare: int
    """What the chapter does not need. It may be below 0."""
    price: float
    """Of a spare gold."""
    needed_price: float

    def price_of(self, gold: int) -> float:
        """Of paying so much."""
        needed = gold - self.spare if self.spare > 0 else gold
        return gold * self.price + (needed * (self.needed_price - self.price) if needed > 0 else 0)

    def change(self, amount: int) -> float:
        """The worth of gaining this much, or with less than 0 of losing it."""
        if amount < 0:
            return -self.price_of(min(self.gold, -amount))
        needed = min(amount, -self.spare) if self.spare < 0 else 0
        return needed * self.needed_price + (amount - needed) * self.price * (self.gold < _RICH)


def purchase_worth(kit: Kit, wants: Wants, purse: Purse, deck: str) -> float:
    """Of the best card that the hero can afford, among those that a Purchase turns up.

    It looks only at a sample of the deck.
    """
    content, keyword = kit.content, keyword_worth(wants, (deck,))
    wares = kit.wares(deck)
    bargains = [gain - purse.price_of(gold) for gold, gain in wares if gold <= purse.gold]
    worth, none_better, drawn = 0.0, 1.0, content.numbers.cards_on_sale
    for rank, bargain in enumerate(sorted(bargains, reverse=True), 1):
        none_yet = (1 - rank / len(wares)) ** drawn
        worth, none_better = worth + (none_better - none_yet) * (bargain + keyword), none_yet
    return worth


@lru_cache(maxsize=64)
def best_purchase(kit: Kit, wants: Wants, purse: Purse) -> float:
    decks = REWARD_TYPES if purse.spare > 0 else [deck for deck, _ in wants]
    return max(0.0, *[purchase_worth(kit, wants, purse, deck) for deck in decks])


class Needs:
    """One hero's wants in one position."""

    def __init__(self, at: Position, weights: Weights, hero: Hero) -> None:
        self.at, self.weights, self.hero, self.content = at, weights, hero, at.content

    @cached_property
    def kit(self) -> Kit:
        return kit_of(self.at, self.weights, self.hero)

    @property
    def hand(self) -> tuple[str, ...]:
        return tuple(
            [each.card for each in self.hero.hand.items if each.card in self.content.cards]
        )

    @cached_property
    def matching(self) -> Matching:
        at, hero = self.at, self.hero
        chapters = tuple([chapter_keywords(at, hero, hero.chapter + n) for n in (0, 1, 2)])
        return _matching(self.content, self.weights, chapters, hero.assets, self.hand)

    @cached_property
    def purse(self) -> Purse:
        weights, hero = self.weights, self.hero
        if hero.chapter >= FINALE:
            return Purse(hero.gold, hero.gold, weights.late_gold, weights.late_gold)
        spare = hero.gold - chapter_cost(self.at, hero)
        return Purse(hero.gold, spare, weights.gold, weights.needed_gold)

    @cached_property
    def prizes(self) -> Prizes:
        purse = self.purse
        gold = purse.needed_price if purse.spare < 0 else purse.price
        bestiary = bestiary_of(self.content, self.weights, hit_chance(self.at))
        return _prizes(bestiary, self.matching.wants, gold)

    @property
    def wanted_decks(self) -> Wants:
        return tuple([each for each in self.matching.wants if each[0] in REWARD_TYPES])

    @property
    def defeat(self) -> float:
        return self.weights.defeat + self.hero.gold * self.purse.price

    def keyword_worth(self, keywords: Collection[str]) -> float:
        return keyword_worth(self.matching.wants, keywords)

    def as_rumour(self, card: str) -> float:
        """What a card in hand is worth, beside its keywords."""
        worth = self.weights.spare_rumour
        if card in self.content.rewards:
            worth += max(0, self.weights.undiscovered * self.kit.gain(card))
        return worth

    def as_asset(self, card: str) -> float:
        """What putting a reward into play from outside the hand would add."""
        return self.kit.gain(card) + self.keyword_worth(self.content.keywords[card])

    def holding(self, card: str) -> float:
        """What it would cost to lose a card or token that the hero has."""
        in_play = card in self.hero.assets or card in self.hero.loot
        worth = self.kit.worth(card) if in_play else self.as_rumour(card)
        return worth + self.matching.serves.get(card, 0)

    def cheapest(self, cards: Collection[str]) -> float:
        return min(map(self.holding, cards), default=0.0)

    def sale(self, card: str) -> float:
        return self.purse.change(self.content.cards[card].gold // 2) - self.holding(card)
