"""What it takes to defeat an encounter, and what a draw from a deck is likely to bring."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tabletop_engine.core import Action

from .. import actions as a
from ..cards import ATTRIBUTES, Content
from .chances import battle, effort, spread
from .goods import goods_of, price_of, usual_worth
from .weights import Weights


class Way(NamedTuple):
    """To defeat an encounter."""

    actions: float
    harm: float
    action: Action | None


class Fighter(NamedTuple):
    dice: int
    foe_dice: int
    """Added to the foe's."""
    hp: int


class Bestiary:
    """One for each content, so that what it works out serves many games."""

    def __init__(self, content: Content, weights: Weights, hit: float) -> None:
        self.content, self.weights, self.hit = content, weights, hit
        cards = content.encounter_cards
        self.tests = {card: face.tests for card, face in cards.items()}
        self._traps = {card: self._trap(card) for card in cards}
        self.trophies = {card: self._trophy(card) for card in cards}
        self.fight = lru_cache(maxsize=8192)(self._fight)
        self.confront = lru_cache(maxsize=16384)(self._confront)
        self.enemies_of = lru_cache(maxsize=2048)(self._enemies_of)
        self.tests_of = lru_cache(maxsize=4096)(self._tests_of)

    def _trap(self, encounter: str) -> tuple[int, float]:
        """The HP lost in each battle or Confront, and the price of what else is."""
        moments = ("trap", "confront", "battle_start", "round_start")
        abilities = self.content.cards[encounter].abilities
        clauses = [o for e in abilities if e.when in moments and not e.is_chosen for o in e.do]
        goods = [*goods_of(self.weights, clauses)]
        wounds = -round(sum(amount for good, amount in goods if good == "hp"))
        return max(0, wounds), -price_of(self.weights, [each for each in goods if each[0] != "hp"])

    def _trophy(self, encounter: str) -> float:
        trophies = [e for e in self.content.cards[encounter].abilities if e.when == "trophy"]
        worths = [(each, usual_worth(self.weights, (*each.costs, *each.do))) for each in trophies]
        return sum(max(0, worth) if each.is_chosen else worth for each, worth in worths)

    def _fight(self, foe: str, hero: Fighter, surprised: bool = False) -> Way:
        card, (trapped, harm) = self.content.encounter_cards[foe], self._traps[foe]
        dice, hp, weights = max(0, card.fight + hero.foe_dice), hero.hp - trapped, self.weights
        wounds, defeat = battle(hero.dice, self.hit, hp, dice, card.health)
        if surprised:  # one more die, which wounds one time in three
            worse = battle(hero.dice, self.hit, hp - 1, dice, card.health)
            wounds, defeat = (2 * wounds + worse.wounds + 1) / 3, (2 * defeat + worse.defeat) / 3
        return Way((wounds + trapped) * weights.wound_actions, harm + defeat * weights.defeat, None)

    def _confront(self, encounter: str, tested: str, dice: int, done: int, ap: int, hp: int) -> Way:
        trapped, harm = self._traps[encounter]
        needed = self.content.encounter_cards[encounter].value(tested)
        today, daily = (-(-each // (1 + trapped)) for each in (ap, hp))
        tries = effort(dice, self.hit, needed, done, today, daily)
        risk = tries * harm + self.weights.defeat * (max(1, tries) * trapped >= hp)
        actions = tries * (1 + trapped * self.weights.wound_actions)
        return Way(actions, risk, a.Confront(encounter, tested))

    def with_a_stranger(self, stranger: str, talk: Way, dice: int, hero: Fighter) -> Iterator[Way]:
        """A first Test with no success angers them. One who is slain gives no reward card."""
        angers, brawl = spread(dice, self.hit)[0], self.fight(stranger, hero)
        actions = talk.actions + angers * (1 + brawl.actions - talk.actions)
        yield Way(actions, talk.harm + angers * brawl.harm, talk.action)
        harm = self._traps[stranger][1] + brawl.harm + self.weights.rumour / 2
        yield Way(1 + brawl.actions, harm, a.Provoke(stranger))

    def _enemies_of(self, terrain: str, hero: Fighter) -> tuple[float, float]:
        """The harm and the Actions that the Enemies of a deck add to a mean draw."""
        deck = self.content.decks[terrain]
        fights = [self.fight(card, hero, True) for card in deck if card in self.content.enemies]
        size = max(1, len(deck))
        return sum(way.harm for way in fights) / size, sum(way.actions for way in fights) / size

    def _tests_of(self, terrain: str, dice: tuple[int, ...]) -> float:
        """The Actions that its other encounters add, for a hero with these dice."""
        deck, rates = self.content.decks[terrain], dict(zip(ATTRIBUTES, dice, strict=True))
        cards = self.content.encounter_cards
        actions = [
            min([cards[card].value(test) / max(1, rates[test]) for test in self.tests[card]])
            for card in deck
            if self.tests[card]
        ]
        return sum(each / self.hit + 1 / 3 for each in actions) / max(1, len(deck))


bestiary_of = lru_cache(maxsize=8)(Bestiary)
