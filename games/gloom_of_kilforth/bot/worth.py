"""What cards, fights and Tests are worth to a hero. A worth of 1 is about 1 gold."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from tabletop_engine.core import Outcome

from ..aliases import Position
from ..cards import ATTRIBUTES, Content
from ..queries.table import (
    best_dice,
    can_overcome,
    chapter_cost,
    chapter_keywords,
    foe_dice,
    foe_health,
    is_enemy,
    success_face,
)
from ..state import FINALE, Hero

KEYWORD_NOW = 9.0
KEYWORD_NEXT = 3.5
_MODIFIER_WORTH = {"fight": 3.0, "battle_dice": 2.5, "foe_dice": -3.5, "gloom_loss": -2.5}
_OUTCOME_WORTH = {"wound_foe": 3.0, "heal": 2.5, "gain_ap": 2.5, "grant": 2.0, "add_success": 3.0}


def tags(outcomes: Iterable[Outcome]) -> list[str]:
    return [outcome.tag for outcome in outcomes]


@lru_cache(maxsize=4096)
def power(content: Content, card: str) -> float:
    """What a card does for the hero who has it in play."""
    face = content.cards[card]
    worth = sum(_MODIFIER_WORTH.get(name, 1.5) * bonus for name, bonus in face.bonus.items())
    for modifier in face.modifiers:
        each = _MODIFIER_WORTH.get(modifier.value, 1.0 if modifier.add > 0 else -1.0)
        worth += each * modifier.add / (3 if modifier.conditions else 1)
    for ability in face.abilities:
        worth += max([_OUTCOME_WORTH.get(tag, 0.7) for tag in tags(ability.do)], default=0)
    return worth + sum(7.0 if swap.test == "fight" else 2.0 for swap in face.swaps)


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


class Needs:
    """One hero's wants in one position."""

    def __init__(self, at: Position, hero: Hero) -> None:
        self.at, self.hero, self.content = at, hero, at.content
        cards = (*hero.assets, *[card for card in hero.hand if card in at.content.cards])
        self.now, self.used = unmet(at.content, chapter_keywords(at, hero), cards)
        spare = tuple(card for card in cards if card in hero.assets or card not in self.used)
        following = chapter_keywords(at, hero, hero.chapter + 1)
        self.next, self.saved = unmet(at.content, following, spare)
        self.on_saga = hero.chapter < FINALE
        self.short = chapter_cost(at, hero) - hero.gold if self.on_saga else 0
        self.spare_gold = -self.short if self.on_saga else hero.gold
        self.gold_worth = 1.3 if self.short > 0 else 0.7 if hero.chapter < FINALE - 1 else 0.3
        self.hit = (7 - success_face(at)) / 6

    def keyword_worth(self, keywords: frozenset[str] | Sequence[str]) -> float:
        for wanted, worth in ((self.now, KEYWORD_NOW), (self.next, KEYWORD_NEXT)):
            for keyword in wanted:
                if keyword in keywords:
                    return worth
        return 0.0

    def holding(self, card: str) -> float:
        """What it would cost to lose a card or token that the hero has."""
        worth = KEYWORD_NOW if card in self.used else KEYWORD_NEXT if card in self.saved else 0.0
        if card in self.hero.assets or card in self.hero.loot:
            return worth + 1 + power(self.content, card)
        return worth + (self.as_asset(card) / 3 if card in self.content.rewards else 0)

    def as_asset(self, card: str) -> float:
        """What putting a reward into play would add."""
        content, reward = self.content, self.content.rewards[card]
        if reward.study > self.dice["study"]:
            return 0.0
        rivals = [a for a in self.hero.assets if reward.unique in content.keywords[a]]
        return power(content, card) - sum(power(content, rival) for rival in rivals)

    @cached_property
    def dice(self) -> dict[str, int]:
        return {name: best_dice(self.at, self.hero, name) for name in ATTRIBUTES}

    @cached_property
    def battle_dice(self) -> int:
        return best_dice(self.at, self.hero, "fight", purpose="battle")

    def prize(self, encounter: str) -> float:
        card = self.content.encounter_cards[encounter]
        keyword = max(
            self.keyword_worth(self.content.keywords[encounter]),
            self.keyword_worth((card.reward_icon,)),
        )
        return max(keyword, 1.0) + max(card.gold, 1.5) * self.gold_worth

    def wounds(self, foe: str) -> float:
        """The HP that beating a foe is likely to cost, by its printed figures."""
        card = self.content.encounter_cards[foe]
        if can_overcome(self.at, self.hero, foe):
            return 0.0
        return (card.health / max(0.3, self.battle_dice * self.hit) + 0.4) * card.fight / 3

    def effort(self, encounter: str) -> tuple[float, str]:
        """The Actions that an encounter is likely to take, and with which attribute."""
        hero, card = self.hero, self.content.encounter_cards[encounter]
        if can_overcome(self.at, hero, encounter):
            return 0.0, ""
        if is_enemy(self.at, hero, encounter):
            return 1.5 * self.wounds(encounter), "fight"
        attempt = hero.attempt(encounter)
        done = attempt.successes if attempt else 0
        return min(
            (max(1, (card.value(name) - done) / max(0.1, self.dice[name] * self.hit) + 0.2), name)
            for name in ((attempt.attribute,) if attempt else card.tests)
        )


def ancient_margin(at: Position, team: Sequence[Hero], foe: str) -> float:
    """The damage that a Team is likely to deal before it falls, over the Ancient's HP."""
    ancient, hit = at.state.ancient(foe), (7 - success_face(at)) / 6
    plots = sum(at.content.plots[plot].ancient == foe for plot in at.state.plots)
    health = foe_health(at, team[0], foe) + 1 + 0.7 * plots - (ancient.damage if ancient else 0)
    dealt = sum(
        (hero.hp / max(0.3, (foe_dice(at, hero, foe) + plots / 5) / 3) + 0.5)
        * best_dice(at, hero, "fight", foe, "battle")
        * hit
        for hero in team
    )
    return dealt / max(1, health)
