"""What things are worth in points of Health, and how far there is to go."""

from typing import Final

from ..aliases import Position
from ..cards import ItemEffect, Stat
from ..queries.table import advantage, cards_left, room, rounds_left
from ..state import Combat, Held
from ..tools.odds import chance_to_defeat, chance_to_hit
from ..vocabulary.effects import Block, Charm, Gain, Jump, Poison, Push, Reroll
from .weights import Weights

FAR: Final = 99
"""The steps to somewhere that cannot be reached."""
STEPS_PER_CARD: Final = 4.5
_WEIGHT_OF_A_USE: Final[dict[type, str]] = {
    Gain: "gain", Block: "block", Charm: "charm", Reroll: "reroll", Poison: "poison", Push: "push",
    Jump: "push",
}  # fmt: skip


def use_worth(weights: Weights, option: ItemEffect) -> float:
    worth: float = getattr(weights, _WEIGHT_OF_A_USE.get(type(option), "other_use"))
    return worth


def _chance_of_a_use(at: Position, option: ItemEffect) -> float:
    """Only Health is often lost, so another track that is at its top seldom has room again."""
    is_idle = type(option) is Gain and option.track != "health" and not room(at, option.track)
    return 0.25 if is_idle else 1


def item_worth(at: Position, weights: Weights, held: Held) -> float:
    card = at.content.items[held.card]
    uses = [use_worth(weights, each) * _chance_of_a_use(at, each) for each in card.options]
    best = max(uses, default=0)
    return weights.weapon * card.strength + held.uses * best


def need(at: Position, weights: Weights, stat: Stat) -> float:
    """How much one more point of `stat` would matter."""
    worth: float = getattr(weights, "late_speed" if stat == "speed" and at.state.boss else stat)
    return worth / at.state.hero.stat(stat)


def wounds_from(at: Position, space: str) -> float:
    """The Health that defeating the Enemy on `space` would cost, on average."""
    state, combat = at.state, at.state.find(Combat)
    fresh = at.content.figures[state.enemies[space]].health
    health = combat.health if combat and combat.space == space else fresh
    return health * (1 / max(0.01, chance_to_hit(advantage(at, space))) - 1)


def fight_worth(at: Position, weights: Weights, space: str) -> float:
    """The reward of the Enemy on `space`, which is not the Boss, less the wounds."""
    reward = at.content.enemies[at.state.enemies[space]].reward
    best = max([need(at, weights, stat) for stat in reward if room(at, stat)], default=0)
    risk = weights.wound * wounds_from(at, space) + weights.death * (
        1 - chance_to_defeat(at, space)
    )
    return best / need(at, weights, "health") - risk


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
