"""Which seat acts or chooses for a figure."""

from tabletop_engine.core import Binding

from ..aliases import Position
from ..state import Creature, Guardian, Turn


def actor(at: Position, on: Binding) -> Guardian:
    return at.state.guardians[on.actor]


def decider(guardian: Guardian) -> int:
    """The seat that chooses for a Guardian: the solo player does for a Bot."""
    return 0 if guardian.role == "bot" else guardian.seat


def is_acting(at: Position, guardian: Guardian) -> bool:
    """Whether it is this Guardian's turn, and no death has ended it."""
    turn = at.state.find(Turn)
    return turn is not None and turn.seat == guardian.seat and not turn.over


def first_player(at: Position) -> int:
    """The seat that settles the Darkness's ties. With no Guardian left, the absorbed player."""
    state = at.state
    if state.play_order:
        return decider(state.guardians[state.play_order[0]])
    return next(each.seat for each in state.guardians if each.role == "absorbed")


def controller(at: Position, creature: Creature) -> int:
    return first_player(at) if creature.seat is None else creature.seat
