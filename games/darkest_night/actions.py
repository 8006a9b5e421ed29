"""What a seat can choose, and the questions that it is asked."""

from typing import Final

from attrs import frozen

from tabletop_engine.core import Action, Reused

from .cards import Track

DECISIONS: Final = {
    "hero": "Choose a hero.",
    "starting_power": "Choose a power to start with.",
    "next_turn": "Who takes the next turn?",
    "action": "Choose an action.",
    "window": "Use something now, or pass.",
    "order": "These happen together. Which comes first?",
    "combat": "Fight, elude or concede?",
    "before_roll": "Use something on this roll, or pass to roll.",
    "after_roll": "Change this roll, or pass to accept it.",
    "split": "Which blight gets this die?",
    "wound": "You are wounded.",
    "loss": "Avoid this loss or payment, or pass to take it.",
    "consent": "Another hero asks for your agreement.",
    "event": "Keep one event.",
    "choice": "A card gives you a choice.",
    "search_result": "Take one search result.",
    "power": "Learn one power.",
    "exhaust": "Exhaust one power.",
    "activate": "You may activate a power.",
    "destination": "Where do you move?",
    "target": "Choose a blight to attack.",
    "destroy": "Destroy a blight.",
    "shift": "Move a blight, or pass to stop.",
    "peek": "Bury the top card, or pass to leave it.",
    "heir": "Who gets this item?",
    "keep_die": "Which die is the Necromancer's roll?",
    "blight": "Which blight appears?",
    "pursue": "Which hero does the Necromancer pursue?",
    "necromancer_move": "Where does the Necromancer move?",
    "play_card": "Play a map card for this blight.",
    "relic": "Which relic do you fetch, to hand it over?",
}


@frozen
class Loss(metaclass=Reused):
    """What "loss" and "wound" are about."""

    track: Track
    amount: int
    spent: bool = False
    exposure: bool = False
    """For attacking a blight, or for starting a turn with the Necromancer."""


@frozen
class Request:
    """What "consent" is about: `seat` wants to take `action`."""

    seat: int
    action: str


@frozen
class Split:
    """What "split" is about: one die's value, and each blight's share so far."""

    die: int
    shares: tuple[tuple[int, ...], ...]


@frozen(eq=False)
class ChooseHero(Action):
    verb = "hero"
    says = "play the {hero}"
    hero: str


@frozen(eq=False)
class Learn(Action):
    power: str


@frozen(eq=False)
class GoNext(Action):
    verb = "next"
    says = "seat {seat} goes next"
    seat: int


@frozen(eq=False)
class Travel(Action):
    says = "travel to the {to}"
    to: str


@frozen(eq=False)
class Hide(Action):
    pass


@frozen(eq=False)
class Attack(Action):
    target: str


@frozen(eq=False)
class Search(Action):
    pass


@frozen(eq=False)
class Pray(Action):
    pass


@frozen(eq=False)
class Retrieve(Action):
    says = "retrieve the holy relic"


@frozen(eq=False)
class Use(Action):
    """Use a power or an item. `detail` is its target, or says which of its abilities."""

    card: str
    detail: str = ""


@frozen(eq=False)
class Fight(Action):
    """`dice` is given only for a tactic that offers a choice of them."""

    tactic: str = ""
    dice: int | None = None


@frozen(eq=False)
class Elude(Action):
    tactic: str = ""
    dice: int | None = None


@frozen(eq=False)
class Concede(Action):
    """`mode` is given only against a monster whose two failures differ."""

    mode: str = ""


@frozen(eq=False)
class Forgo(Action):
    says = "do without {card} in this combat"
    card: str


@frozen(eq=False)
class Assign(Action):
    says = "give the die to blight {share}"
    share: int


@frozen(eq=False)
class Resolve(Action):
    """Resolve this one of several simultaneous effects next."""

    effect: str
    of: str = ""


@frozen(eq=False)
class SpendGrace(Action):
    verb = "spend grace"


@frozen(eq=False)
class Perish(Action):
    verb = "die"


@frozen(eq=False)
class Give(Action):
    says = "give {item} to the {to}"
    item: str
    to: str


@frozen(eq=False)
class Take(Action):
    """From a hero, or with no `giver` from the Monastery's store."""

    item: str
    giver: str = ""


@frozen(eq=False)
class Store(Action):
    item: str


@frozen(eq=False)
class Keep(Action):
    """One of several events, search results or blights."""

    card: str


@frozen(eq=False)
class KeepDie(Action):
    verb = "keep"
    face: int


@frozen(eq=False)
class Move(Action):
    says = "move to the {to}"
    to: str


@frozen(eq=False)
class Destroy(Action):
    says = "destroy the {blight} in the {location}"
    blight: str
    location: str


@frozen(eq=False)
class Shift(Action):
    blight: str


@frozen(eq=False)
class Activate(Action):
    power: str


@frozen(eq=False)
class Exhaust(Action):
    power: str


@frozen(eq=False)
class Bury(Action):
    pass


@frozen(eq=False)
class Pursue(Action):
    hero: str


@frozen(eq=False)
class PlayCard(Action):
    verb = "play"
    card: str


@frozen(eq=False)
class NoLegalCard(Action):
    pass
