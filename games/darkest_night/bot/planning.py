"""Choosing a hero's action: what it yields now, and what the place where it ends is worth."""

from functools import lru_cache
from typing import Final

from tabletop_engine.core import PASS, Action

from ..actions import Attack, Hide, Move, Pray, Retrieve, Search, Travel, Use
from ..aliases import Position
from ..cards import KEY, MONASTERY, NECROMANCER, RELIC, Content
from ..queries.reach import felt, total
from ..queries.table import (
    can_destroy,
    default_grace,
    dice_for,
    distance,
    keys_needed,
    might,
    search_difficulty,
)
from ..state import Hero
from ..tools.odds import chance_to_beat, chance_to_reach
from . import worth

_PER_STEP: Final = 0.66
"""What is left of a place's worth for each turn spent getting there."""
_WINNING: Final = 50.0
_MOVES: Final = ("teleport", "secret_passage", "hard_ride", "celerity")
_SETUPS: Final = {
    "raven_form": 0.6, "oath_of_purging": 0.1, "blessing_of_wisdom": 0.25, "hope": 0.15,
    "sabotage": 0.3, "scouts": 0.5, "rune_of_interference": 0.35, "blessing_of_strength": 0.15,
}  # fmt: skip


@lru_cache(maxsize=256)
def _best_of(content: Content, location: str, cards: int) -> float:
    """The mean worth of the best of some search results."""
    finds = sorted(
        worth.FINDS.get(card.rows[location].search, 0.2) for card in content.map_cards.values()
    )
    size = len(finds)
    return sum(
        find * (((n + 1) / size) ** cards - (n / size) ** cards) for n, find in enumerate(finds)
    )


class Plan:
    def __init__(self, at: Position, hero: Hero) -> None:
        self.at, self.hero, self.state = at, hero, at.state
        self.content = at.content
        self.keys, self.needed = hero.items.count(KEY), keys_needed(at)
        self._places: dict[str, float] = {}
        tactics = [
            t for card in hero.powers for t in self.content.powers[card].tactics if not t.costs
        ]
        self.dice = {
            mode: max([1, *[t.dice for t in tactics if t.mode == mode]])
            for mode in ("fight", "elude")
        }
        self.missing_grace = max(0, default_grace(at, hero) - hero.grace)

    def value(self, action: Action) -> float:
        hero, here = self.hero, self.hero.location
        match action:
            case Retrieve():
                return _WINNING
            case Travel(to) | Move(to):
                return self._going(to) + worth.SECRECY * (hero.secrecy < 5)
            case Use("waystone", to):
                far = distance(self.at, here, to) > 1 or RELIC in hero.items
                return self._place(to) - 0.15 if far and self._place(to) > 0.6 else -1
            case Use(card, to) if card in _MOVES:
                return self._going(to) - 0.01
            case Search():
                gain = self._search(here)
            case Use("eavesdrop"):
                gain = self._search(here, 2) - worth.SECRECY * (1 if hero.secrecy > 3 else 5)
            case Use("divination", where):
                gain = self._search(where, 2)
            case Use("dowse"):
                gain = _best_of(self.content, here, 1)
            case Attack(target) if target == NECROMANCER:
                slays = RELIC in hero.items and not self.state.blights[here]
                gain = chance_to_beat(self.at, hero, target) * _WINNING * slays - 1
            case Attack(blight):
                gain = self._attack(here, blight, chance_to_beat(self.at, hero, blight))
            case Pray():
                gain = self._prayer(here) + self._refreshing()
            case Hide():
                gain = self._refreshing() + worth.SECRECY * max(0, 4 - hero.secrecy)
            case Use(card, detail) if (
                card in _SETUPS and card not in self.state.active and detail != "end"
            ):
                gain = _SETUPS[card] * (hero.grace > 2)
            case Use("raven_form", "end"):
                gain = 1.0 if here == MONASTERY and self.missing_grace > 1 else -1.0
            case _:
                gain = 0 if action is PASS else -1
        return gain - self._danger(here)

    def _going(self, step: str) -> float:
        steps = self.content.board.distances(step)
        best = max(
            self._place(goal) * _PER_STEP ** (far + 1) for goal, far in steps.items() if far < 2
        )
        curses = (
            self.state.blights[step].count("curse") * worth.grace(self.hero) * bool(self.hero.grace)
        )
        return best - curses - self._danger(step) * 0.6

    def _place(self, location: str) -> float:
        """The best that a turn there would yield."""
        if location not in self._places:
            self._places[location] = self._best_turn(location)
        return self._places[location]

    def _best_turn(self, location: str) -> float:
        at, hero, state = self.at, self.hero, self.state
        if RELIC in hero.items:
            return 3.0 * (location == MONASTERY)
        if self.keys >= self.needed and location in state.undiscovered:
            return 3.0 - self._danger(location)
        yields = [self._prayer(location) * 1.3 if location == MONASTERY else self._search(location)]
        for blight in state.blights[location]:
            chance = chance_to_reach(self.dice["fight"], might(at, location, blight))
            yields.append(self._attack(location, blight, chance))
        held = [
            h.items.count(KEY) for h in state.heroes if h.location == location and h is not hero
        ]
        there = sum(held) + state.stored.count(KEY) * (location == MONASTERY)
        if (
            self.keys < self.needed <= self.keys + there
            and max(held, default=0) < self.needed
            and location != hero.location
        ):
            yields.append(0.8)
        return max(yields) - self._danger(location) * 0.5

    def _search(self, location: str, base: int = 1) -> float:
        at, hero = self.at, self.hero
        if self.content.locations[location].search_difficulty is None:
            return 0.0
        dice = dice_for(at, hero, "search", base, location)
        chance = chance_to_reach(dice, search_difficulty(at, hero, location))
        cards = max(0, total(at, hero, "search_cards", 1))
        return chance * _best_of(self.content, location, cards)

    def _attack(self, location: str, blight: str, chance: float) -> float:
        if not can_destroy(self.at, self.hero, location, blight):
            return -1.0
        gain = worth.removal(self.at, location, blight)
        if blight == "shroud":
            gain += 0.6 * max(
                worth.removal(self.at, location, each) for each in self.state.blights[location]
            )
        defense = self.content.blights[blight].defense
        risk = worth.grace(self.hero) if defense and blight != "spies" else 0.02
        return chance * gain - (1 - chance) * risk - worth.SECRECY

    def _prayer(self, location: str) -> float:
        if "taint" in self.state.blights[location]:
            return 0.0
        return min(self.missing_grace, 1.3) / 1.3 * worth.grace(self.hero) * 1.6

    def _refreshing(self) -> float:
        spent = [card for card in self.state.exhausted if card in self.hero.powers]
        return 0.022 * sum(worth.POWERS.get(card, 1) for card in spent)

    def _danger(self, location: str) -> float:
        """What ending the turn there is likely to cost."""
        hero, content = self.hero, self.content
        blights = felt(self.at, hero, location)
        wounds = 0.0 if location == MONASTERY else 0.12
        for blight in blights:
            monster = content.monsters.get(blight) or content.monsters.get(blight[:-1])
            if monster is not None:
                fight, elude = (1, 1) if "confusion" in blights else self.dice.values()
                chances = (
                    chance_to_reach(fight, monster.strength or 9),
                    chance_to_reach(elude, monster.awareness or 9),
                )
                wounds += 1 - max(chances)
        if location == self.state.necromancer:
            wounds += 0.8 if hero.secrecy < 2 else 0.15
        return wounds * worth.grace(hero) + blights.count("spies") * worth.SECRECY
