"""What whole cards are worth, by what they do. It depends on the content alone, and is kept."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from tabletop_engine.core import Binding

from ..cards import KEY, Content, Mode
from ..tools.odds import chance_to_reach
from .kit import USUAL_TARGET, Cards, Holding, Kit, added_by, among, kit_of
from .prices import ORDINARY, Prices
from .weights import Weights


class Ground(NamedTuple):
    """A location's blights, as one hero meets them."""

    kit: Kit
    danger: float
    """What ending a turn there costs."""
    toll: float
    """What entering costs."""
    bars_grace: bool


class Worth:
    def __init__(self, content: Content, weights: Weights) -> None:
        self.content, self.weights, self.prices = content, weights, Prices(content, weights)
        self.held = cache(self._held)
        self.next_use = cache(self._next_use)
        self.while_active = cache(self.prices.while_active)
        self.harm = cache(self._harm)
        self.defense = cache(self._defense)
        self.toughness = cache(self._toughness)
        self.hero = cache(self._hero)
        self.best_find = cache(self._best_find)
        self.ground: Callable[[Kit, Cards], Ground] = lru_cache(2**14)(self._ground)
        self.search: Callable[[Kit, str, int, float], float] = lru_cache(2**14)(self._search)

    def _held(self, card: str) -> float:
        """A power or an item, but for its tactics."""
        content, prices, turns = self.content, self.prices, self.weights.turns
        held = content.power_cards.get(card) or content.items[card]
        modifiers = held.modifiers + getattr(held, "shared_modifiers", ())
        abilities = [prices.ability(a, Binding(0, card, a.target), turns) for a in held.abilities]
        return sum(abilities) + turns * sum(map(prices.modifier, modifiers))

    def power(self, card: str, beside: Cards = ()) -> float:
        """A tactic counts only as far as it betters those that the hero has `beside` it."""
        kit = kit_of(self.content, Holding(tuple(each for each in beside if each != card), ()))
        bare = Kit(kit.fight, kit.elude)
        best: dict[Mode, float] = {}
        for tactic in self.content.power_cards[card].tactics:
            worth = self.prices.tactic(card, tactic, bare.chance(tactic.mode, USUAL_TARGET))
            best[tactic.mode] = max(worth, best.get(tactic.mode, 0))
        return self.held(card) + sum(best.values())

    def _next_use(self, card: str) -> float:
        """What it is worth to have this card ready, or in hand."""
        if card in self.content.items:
            return self.weights.key if card == KEY else self.held(card)
        return self.power(card) / self.weights.refreshes

    def _hero(self, sheet: str) -> float:
        content, learned, worth = self.content, Cards(), 0.0
        starters = [*content.starters[sheet]]
        for _ in range(min(content.numbers.starting_powers, len(starters))):
            best = max(starters, key=lambda card: self.power(card, learned))
            worth += self.power(best, learned)
            learned += (best,)
            starters.remove(best)
        tracks, change = content.heroes[sheet], self.prices.change
        return worth + change("grace", tracks.grace) + change("secrecy", tracks.secrecy)

    def find(self, result: str, key: float) -> float:
        if result in self.content.finds:
            return self.prices.outcomes(self.content.finds[result].do, Binding(0, result))
        return key if result == KEY else self.held(result)

    def _best_find(self, location: str, cards: int, key: float) -> float:
        """The mean worth of the best of so many search results."""
        rows = [card.rows[location] for card in self.content.map_cards.values()]
        finds, size = sorted(self.find(row.search, key) for row in rows), len(rows)
        return sum(
            f * (((n + 1) / size) ** cards - (n / size) ** cards) for n, f in enumerate(finds)
        )

    def _search(self, kit: Kit, location: str, dice: int, key: float) -> float:
        difficulty = self.content.locations[location].search_difficulty
        if difficulty is None:
            return 0.0
        if not dice:
            return self.best_find(location, max(0, 1 + kit.search_cards), key)
        dice, target = (
            max(1, dice + kit.search_dice + kit.all_dice),
            difficulty + kit.search_difficulty,
        )
        chance = chance_to_reach(dice, target)
        hits = round(dice * chance_to_reach(1, target) / chance) if chance else 0
        return chance * self.best_find(location, max(0, hits + kit.search_cards), key)

    def _ground(self, kit: Kit, blights: Cards) -> Ground:
        content = self.content
        prices = Prices(content, self.weights, kit := among(content, kit, blights))
        danger = toll = 0.0
        for blight in blights:
            for ability in content.blights[blight].abilities:
                cost = -prices.outcomes(ability.do, Binding(0, blight))
                if ability.when in ("entered", "left"):
                    toll += cost
                else:
                    is_sure = ability.when in ("turn_start", "turn_end")
                    danger += cost * (1 if is_sure else self.weights.seldom)
        return Ground(kit, danger, toll, added_by(content, blights)["no_grace_gain"] > 0)

    def _harm(self, blight: str) -> float:
        """To an ordinary hero beside it, in a turn."""
        ground, modifiers = self.ground(ORDINARY, (blight,)), self.content.blights[blight].modifiers
        local = [each for each in modifiers if each.value != "extra_darkness"]
        toll = self.weights.seldom * ground.toll
        return ground.danger + toll - sum(map(self.prices.modifier, local))

    def darkening(self, blight: str) -> float:
        """What it costs in a round, wherever it stands."""
        return -self.weights.extra_darkness * added_by(self.content, (blight,))["extra_darkness"]

    def _toughness(self, blight: str) -> float:
        """The attacks that it takes, against those for an ordinary blight."""
        kit = among(self.content, ORDINARY, (blight,))
        chance = kit.chance("fight", min(6, self.content.blights[blight].might))
        return ORDINARY.chance("fight", USUAL_TARGET) / max(chance, 1 / 6)

    def menace(self, blight: str) -> float:
        """All in all, with how hard it is to destroy."""
        lasts = self.weights.blight * self.toughness(blight)
        return self.harm(blight) + self.darkening(blight) + lasts

    def _defense(self, blight: str) -> float:
        return -self.prices.outcomes(self.content.blights[blight].defense, Binding(0, blight))


@lru_cache(maxsize=16)
def worth_of(content: Content, weights: Weights) -> Worth:
    return Worth(content, weights)
