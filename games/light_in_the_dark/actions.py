"""What the player can choose, and the questions that are asked.

A space is named after its card, as in "04.b". However the map grows, the names are the same few.
"""

from typing import Final

from attrs import frozen

from tabletop_engine.core import Action

from .cards import Side, Stat

DECISIONS: Final = {
    "hero": "Choose a Hero.",
    "quest": "Choose the next of the three Quests.",
    "move": "Spend a Movement point, use an Item, or end the Move action.",
    "contact": "Jump over the Enemy, or pass to fight it.",
    "jump": "What do you jump over?",
    "landing": "Where does the Hero land?",
    "discard": "Discard an Item.",
    "lose_stat": "Lower a stat by 1.",
    "side": "Where does the new Terrain card go?",
    "opponent": "Which Enemy do you fight next?",
    "before_roll": "Use an Item, or pass to roll.",
    "after_roll": "Use an Item, or pass to accept the dice.",
    "push": "Where is the Enemy pushed to?",
    "reward": "Raise a stat by 1.",
    "mover": "Which Enemy moves next?",
    "route": "The routes tie. Where does the Enemy stop?",
    "copy": "Which copy of the Item?",
}


@frozen(eq=False)
class ChooseHero(Action):
    verb = "hero"
    says = "play the {hero}"
    hero: str


@frozen(eq=False)
class ChooseQuest(Action):
    verb = "quest"
    says = "take the Quest {quest}"
    quest: str


@frozen(eq=False)
class Step(Action):
    says = "step to {to}"
    to: str


@frozen(eq=False)
class Explore(Action):
    says = "draw and place a Terrain card"


@frozen(eq=False)
class TakeHerb(Action):
    says = "end the Move action and take the Herb"


@frozen(eq=False)
class TakeItem(Action):
    says = "end the Move action and draw an Item"


@frozen(eq=False)
class Heal(Action):
    says = "end the Move action and heal the Village on {space}"
    space: str


@frozen(eq=False)
class EndMove(Action):
    says = "end the Move action"


@frozen(eq=False)
class EndPhase(Action):
    says = "end the Hero phase"


@frozen(eq=False)
class Escape(Action):
    says = "lower a stat to leave by a new Terrain card"


@frozen(eq=False)
class PlaceCard(Action):
    verb = "place"
    says = "place it {side} of card {beside}"
    side: Side
    beside: str


@frozen(eq=False)
class Use(Action):
    says = "use {card}: {detail}"
    card: str
    detail: str
    """Which of the Item's options."""


@frozen(eq=False)
class JumpOver(Action):
    verb = "over"
    says = "jump over {space}"
    space: str


@frozen(eq=False)
class MoveTo(Action):
    """Where a jump, a push, an escape or an Enemy's move ends."""

    verb = "to"
    to: str


@frozen(eq=False)
class Discard(Action):
    card: str


@frozen(eq=False)
class Copy(Action):
    says = "the copy with {uses} use(s) left"
    uses: int


@frozen(eq=False)
class Raise(Action):
    stat: Stat


@frozen(eq=False)
class Lower(Action):
    stat: Stat


@frozen(eq=False)
class Fight(Action):
    says = "fight the Enemy on {space}"
    space: str


@frozen(eq=False)
class Activate(Action):
    says = "move the Enemy on {space}"
    space: str
