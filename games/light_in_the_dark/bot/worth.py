"""What things are worth in points of Health, and how far there is to go."""

from typing import Final

from ..aliases import Position
from ..cards import ItemEffect, Stat
from ..queries.table import (
    cards_left,
    room,
    rounds_left,
    strength_rounds,
    terrain_strength,
)
from ..state import Combat, Held
from ..tools.gauntlet import MOST_FIGHTS, chance_after, chance_to_survive, gauntlet_ahead
from ..vocabulary.effects import Block, Charm, Gain, Jump, Poison, Push, Reroll
from .weights import Weights

FAR: Final = 99
"""The steps to somewhere that cannot be reached."""
STEPS_PER_CARD: Final = 4.5
LARGE_GAIN: Final = 2
_ROUNDS_PER_CARD: Final = 0.6
WEIGHT_OF_A_USE: Final[dict[type, str]] = {
    Gain: "gain", Block: "block", Charm: "charm", Reroll: "reroll", Poison: "poison", Push: "push",
    Jump: "push",
}  # fmt: skip


def use_worth(weights: Weights, option: ItemEffect) -> float:
    worth: float = getattr(weights, WEIGHT_OF_A_USE.get(type(option), "other_use"))
    return worth


def _size_of_a_use(at: Position, option: ItemEffect) -> float:
    """Only Health is often lost, so another track that is at its top seldom has room again."""
    if type(option) is not Gain:
        return 1
    most = room(at, option.track) + (at.state.hero.health - 1) * (option.track == "health")
    return max(1, min(option.amount, most) / LARGE_GAIN) if most else 0.25


def item_worth(at: Position, weights: Weights, held: Held) -> float:
    card = at.content.items[held.card]
    uses = [use_worth(weights, each) * _size_of_a_use(at, each) for each in card.options]
    best = max(uses, default=0)
    return weights.weapon * card.strength + held.uses * best


def need(at: Position, weights: Weights, stat: Stat) -> float:
    """How much one more point of `stat` would matter."""
    worth: float = getattr(weights, "late_speed" if stat == "speed" and at.state.boss else stat)
    return worth / at.state.hero.stat(stat)


def fight_worth(at: Position, weights: Weights, space: str) -> float:
    """What a fight with the Enemy on `space`, which is not the Boss, does to the chance of
    surviving the fights that are to come."""
    state, content, combat = at.state, at.content, at.state.find(Combat)
    hero, enemy, cards = state.hero, content.enemies[state.enemies[space]], cards_to_boss(at)
    last_round = state.round + 1 + _ROUNDS_PER_CARD * cards
    icons = sum(state.round < due <= last_round for due in strength_rounds(at))
    run = gauntlet_ahead(at, min(content.numbers.strength_modifiers, state.modifier + icons))
    count = min(MOST_FIGHTS, round(weights.fights * cards))
    left = combat.health if combat and combat.space == space else enemy.health
    bonus = state.modifier + terrain_strength(at, space)
    before = chance_to_survive(run, count, hero.health, hero.strength)
    after = chance_after(run, count, hero.health, hero.strength, enemy.id, left, bonus)
    worth = weights.stakes * (after - before) / max(1e-9, before)
    if "speed" in enemy.reward and room(at, "speed"):
        worth += weights.swiftness * need(at, weights, "speed") / need(at, weights, "health")
    return worth


def cards_to_boss(at: Position) -> float:
    """How many more Terrain cards it takes, on average, to reveal the Boss."""
    left = cards_left(at)
    return 0 if at.state.boss else left - min(at.content.numbers.cards_with_the_boss, left - 1) / 2


def spare_moves(at: Position, steps_to_go: int) -> float:
    """About how many Move actions would be left over if the Hero made straight for the Boss."""
    state = at.state
    speed, cards = state.hero.speed, cards_to_boss(at)
    needed = (steps_to_go + STEPS_PER_CARD * cards) / (speed + min(2, cards / 6)) + 1.1 * cards + 2
    return at.content.numbers.move_actions * rounds_left(at) + state.moves_left - needed
