"""What a seat can choose, and the questions that it is asked."""

from typing import Final

from attrs import frozen

from tabletop_engine.core import Action, Outcome

from .cards import Face, Relic

DECISIONS: Final = {
    "guardian": "Choose a Guardian.",
    "colour": "Choose a colour.",
    "mark_stat": "Which Stat will this Quest raise?",
    "mark_relic": "Which Relic will this Quest search for?",
    "deck": "Draw from which Supplies deck?",
    "discard": "Discard a Supplies card.",
    "purge": "Discard a Contamination card.",
    "swap_contamination": "Exchange all your Contamination cards, or pass.",
    "swap_achievements": "Exchange your Order Achievements, or pass to keep them.",
    "action": "Take an action, or end your turn.",
    "target": "Choose the card's target.",
    "destination": "Where do you move?",
    "trap_zone": "Where does the Trap token go?",
    "trap": "Your Trap has sprung. Play a Trap card, or pass.",
    "before_roll": "Play a Battle Spell or use Equipment before the roll, or pass.",
    "amplify": "Use Amplified Senses, or pass.",
    "after_roll": "Play a Battle Spell, use Equipment or change a die, or pass.",
    "ambush": "Change a die to match the Ambush symbols, or pass.",
    "magic_defence": "Change a die against the Spell, or pass.",
    "turn_die": "Turn a die, or pass.",
    "reroll": "Roll a die again, or pass.",
    "harm": "Prevent Harm, or pass to suffer it.",
    "push": "Where does this figure go?",
    "retreat": "Where does the Guardian retreat?",
    "coins": "Spend Coins on the Fate Die, or pass.",
    "give_up_relic": "Give up a Relic.",
    "claim": "Claim an Order Achievement or give up the Lake Spectre, or pass.",
    "equipment": "Choose an Equipment card.",
    "citadel": "Choose an allied Citadel.",
    "evolve": "Which Creature evolves?",
    "generate": "Where does the new Creature appear?",
    "lure": "Which Creature moves?",
    "quarry": "What does this figure go for?",
    "route": "Which way does the Creature go?",
    "absorb": "Reveal the Leader of the Hunt card, or pass.",
    "shrug_off": "Discard a Contamination card to cancel Harm, or pass.",
    "onward": "Move the Creature one Zone further, or pass to stop it here.",
    "either": "Choose one of the card's two effects.",
}


@frozen
class Route:
    """What "route" and "onward" are about. On another Creature, one goes on with no `steps`."""

    creature: str
    target: str
    steps: int


@frozen
class Fork:
    """What "either" is about: the card, and what `pick first` and `pick second` would do."""

    card: str
    first: tuple[Outcome, ...]
    second: tuple[Outcome, ...]


@frozen(eq=False)
class ChooseGuardian(Action):
    verb = "guardian"
    says = "play {sheet}"
    sheet: str


@frozen(eq=False)
class ChooseColour(Action):
    verb = "colour"
    says = "take the colour {colour}"
    colour: str


@frozen(eq=False)
class AtRandom(Action):
    says = "draw one at random"


@frozen(eq=False)
class MarkStat(Action):
    says = "mark {stat} to rise"
    stat: str


@frozen(eq=False)
class MarkRelic(Action):
    says = "search for the {relic}"
    relic: Relic


@frozen(eq=False)
class Draw(Action):
    says = "draw from the {deck} deck"
    deck: str


@frozen(eq=False)
class Discard(Action):
    card: str


@frozen(eq=False)
class Step(Action):
    says = "step to {to}"
    to: str


@frozen(eq=False)
class Lodge(Action):
    says = "cross the Black Lodge to {to}"
    to: str


@frozen(eq=False)
class Travel(Action):
    says = "pay 1 Coin to travel from this Citadel"


@frozen(eq=False)
class Forage(Action):
    says = "pay 2 Mana Petals to change 2 cards in this Forest"


@frozen(eq=False)
class Preach(Action):
    says = "gain 1 Daily Fame per Acolyte"


@frozen(eq=False)
class Confess(Action):
    says = "discard up to 1 Contamination per Acolyte"


@frozen(eq=False)
class SetTrap(Action):
    says = "pay 1 Coin to set a Trap token"


@frozen(eq=False)
class TakeBack(Action):
    says = "take back the Trap token in {zone}"
    zone: str


@frozen(eq=False)
class DeclareQuest(Action):
    pass


@frozen(eq=False)
class CompleteQuest(Action):
    pass


@frozen(eq=False)
class Ally(Action):
    says = "declare an Alliance with this Citadel"


@frozen(eq=False)
class Summon(Action):
    says = "summon the Lake Spectre with {lanterns} Lantern(s)"
    lanterns: int


@frozen(eq=False)
class Remove(Action):
    """Give up an Equipment card, or the "spectre"."""

    says = "remove {card} from its slot"
    card: str


@frozen(eq=False)
class Play(Action):
    card: str


@frozen(eq=False)
class Use(Action):
    """Use an Equipment card, or the ability of a Zone, a Guardian sheet or the Lake Spectre."""

    card: str


@frozen(eq=False)
class Lure(Action):
    says = "pay to move the closest Creature that has a Target token"


@frozen(eq=False)
class Onward(Action):
    says = "move the Creature one Zone further"


@frozen(eq=False)
class Claim(Action):
    says = "claim line {line} of {card}"
    card: str
    line: int


@frozen(eq=False)
class EndTurn(Action):
    pass


@frozen(eq=False)
class BlackFeathers(Action):
    says = "pay 2 Mana Petals to suffer 1 less Harm"


@frozen(eq=False)
class BloodStep(Action):
    says = "suffer 1 Harm to get back 1 AP"


@frozen(eq=False)
class MagicTrick(Action):
    says = "discard your Supplies cards to gain 2 Coins"


@frozen(eq=False)
class AmplifiedSenses(Action):
    says = "roll one die fewer and gain two Swords"


@frozen(eq=False)
class Crimsonfate(Action):
    says = "discard {card} to change a die that shows {face}"
    card: str
    face: Face


@frozen(eq=False)
class TurnDie(Action):
    says = "turn a {face} to a {to}"
    face: Face
    to: Face


@frozen(eq=False)
class Reroll(Action):
    says = "roll a {face} again"
    face: Face


@frozen(eq=False)
class SpendCoins(Action):
    says = "spend Coins to change the Fate Die by {change}"
    change: int


@frozen(eq=False)
class GiveUp(Action):
    says = "give up a Relic: {relic}"
    relic: Relic


@frozen(eq=False)
class Exchange(Action):
    says = "discard them all and draw new ones"


@frozen(eq=False)
class Reveal(Action):
    says = "reveal the Leader of the Hunt card and be absorbed"


CHORES: Final = (DeclareQuest, TakeBack, Remove)
"""The moves that may be made in the middle of an action, but seldom gain by it."""
