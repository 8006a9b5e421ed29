"""What things are worth, and how far there is to go. The evaluation uses these too."""

from collections.abc import Mapping
from typing import Final

from ..aliases import Position
from ..cards import Stat
from ..queries.table import cards_left, distances, distances_onward, rounds_left
from ..state import Held
from ..vocabulary.effects import Block, Charm, Gain, Poison, Push, Reroll

FAR: Final = 99
"""The steps to somewhere that cannot be reached."""
STEPS_PER_CARD: Final = 4.5
_WORTH_PER_USE: Final = {Gain: 2.0, Block: 1.0, Charm: 0.9, Reroll: 0.7, Poison: 0.5, Push: 1.0}


def item_worth(at: Position, held: Held) -> float:
    """Roughly, in points of Health."""
    card = at.content.items[held.card]
    best = max([_WORTH_PER_USE.get(type(option), 0.3) for option in card.options], default=0)
    return 3 * card.strength + held.uses * best


def need(at: Position, stat: Stat) -> float:
    """How much one more point of `stat` would matter."""
    weight = {"health": 6, "speed": 1 if at.state.boss else 4, "strength": 12}[stat]
    return weight / at.state.hero.stat(stat)


def way_on(at: Position, *, through_villages: bool = False) -> Mapping[str, int]:
    """The steps from each space to the Boss, or until it appears to an open edge."""
    for space, enemy in at.state.enemies.items() if at.state.boss else ():
        if enemy == at.state.boss:
            return distances(at, space, through_villages=through_villages)
    return distances_onward(at, through_villages=through_villages)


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
