"""Rulebook, Using the Cursed Heart: the points of a Round that interrupt no dice roll.

A rule calls `just_before` with the name of what comes next, and the plain facts about it.
"""

from typing import Final, Literal, NamedTuple, TypeAlias

from tabletop_engine.core import open_window

from ..actions import Aim, Concerning, Target
from ..aliases import Ctx
from ..cards import Do, Power
from ..state import Accursed, Monster

Moment: TypeAlias = Literal[
    "explore", "new_room", "events", "preparation", "turn", "fire", "poison", "action",
    "door", "feature", "search", "attack", "power", "monster_attack", "special_attack", "volley",
    "test", "darkness_roll",
]  # fmt: skip
OWN_TURN: Final = "own_turn"
"""The moment of each choice in an Accursed's turn. Its facts are the turn's options."""
_TOLD_AS: Final = {
    "new_room": "explore",
    "fire": "conditions",
    "poison": "conditions",
    "monster_attack": "attack",
    "special_attack": "attack",
}
"""What the decision's `about` calls a moment, where that is not its name."""


class CardSetOff(NamedTuple):
    """The facts of a "door", a "feature" or a "search"."""

    by: Accursed
    do: Do


class PowerUse(NamedTuple):
    user: Accursed
    power: Power
    aim: Target | Aim
    source_dice: int


class MonsterAttack(NamedTuple):
    monster: Monster
    target: Accursed
    kind: str


def just_before(ctx: Ctx, moment: Moment, facts: object = None, figure: str = "") -> None:
    """The Group Leader may act before something happens, which may concern a `figure`."""
    about = Concerning(_TOLD_AS.get(moment, moment), figure)
    open_window(ctx, ctx.state.leader, moment, about=about, facts=facts)
