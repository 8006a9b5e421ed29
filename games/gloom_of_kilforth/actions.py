"""What a seat can choose, and the questions that it is asked."""

from typing import Final

from attrs import frozen

from tabletop_engine.core import Action

DECISIONS: Final = {
    "race": "Choose a race.",
    "class": "Choose a class.",
    "starting_deck": "Choose the deck of your starting rumour.",
    "starting_rumour": "Keep one of these as a rumour.",
    "action": "Perform an Action or a Deed, or make Camp.",
    "after_action": "Perform a Deed, or pass to end your turn.",
    "ap": "Which Action Point goes?",
    "window": "Use something now, or pass.",
    "order": "These happen together. Which comes first?",
    "enemy": "Which Enemy do you engage first?",
    "approach": "Make a Surprise Attack, try to evade, or come out of hiding.",
    "attribute": "Which attribute do you use?",
    "after_roll": "Change this roll or call on Fate, or pass to accept it.",
    "team_fate": "Call on Fate for the active hero's Test, or pass.",
    "escape": "Escape, perform a Deed, or pass to fight on.",
    "destination": "Choose a location.",
    "loot_step": "Take the gold, or draw a Loot token.",
    "rumour_step": "Keep the encounter as a rumour, or draw a reward.",
    "trophy": "Take this Trophy, or pass.",
    "new_asset": "Put this card into play, or take its gold value.",
    "share": "Who gets this part of the reward?",
    "share_gold": "How much of the gold goes to this member of the Team?",
    "x": "Choose X.",
    "discard": "Give up a card or token.",
    "limit": "You are over a limit. Discard one, or perform a Deed.",
    "unique": "Two assets share a unique keyword. Discard one.",
    "market": "Heal, Purchase or Sell, or pass to leave the Market.",
    "purchase": "You must buy one of these, if you can afford any.",
    "keyword": "Meet this keyword with a rumour or an asset.",
    "skill": "Choose a skill.",
    "offer": "Add to the exchange, or pass to stop adding.",
    "show_rumour": "Which rumour do you offer?",
    "exchange": "Do you agree to this exchange?",
    "team": "Do you join the Team?",
    "choice": "The card gives you a choice.",
    "card": "Choose a card.",
    "tie": "These heroes tie. Choose one.",
    "stay_hidden": "Come out of hiding before the Night card resolves, or pass.",
}


@frozen(eq=False)
class Move(Action):
    to: str


@frozen(eq=False)
class Clear(Action):
    plot: str = ""
    """With none, an obstacle."""


@frozen(eq=False)
class Search(Action):
    pass


@frozen(eq=False)
class Hide(Action):
    pass


@frozen(eq=False)
class Confront(Action):
    encounter: str
    attribute: str


@frozen(eq=False)
class Provoke(Action):
    """The Confront Action that makes a Stranger an Enemy without a roll."""

    stranger: str


@frozen(eq=False)
class Rest(Action):
    pass


@frozen(eq=False)
class LongRest(Action):
    pass


@frozen(eq=False)
class Discover(Action):
    reward: str


@frozen(eq=False)
class Market(Action):
    pass


@frozen(eq=False)
class Regale(Action):
    pass


@frozen(eq=False)
class Camp(Action):
    pass


@frozen(eq=False)
class Unhide(Action):
    pass


@frozen(eq=False)
class Use(Action):
    """The Resolve Deed, or any other optional ability."""

    card: str
    detail: str = ""
    """The label of the ability, if the card has several."""


@frozen(eq=False)
class Assault(Action):
    ancient: str


@frozen(eq=False)
class Exchange(Action):
    seat: int


@frozen(eq=False)
class Overcome(Action):
    encounter: str


@frozen(eq=False)
class Team(Action):
    """Invite a hero to join the Team."""

    seat: int


@frozen(eq=False)
class Resolve(Action):
    """Let this card's compulsory ability come next."""

    card: str


@frozen(eq=False)
class Engage(Action):
    enemy: str


@frozen(eq=False)
class SurpriseAttack(Action):
    pass


@frozen(eq=False)
class Evade(Action):
    pass


@frozen(eq=False)
class RollToEvade(Action):
    """Make the Sneak Test although the variant would allow evading without it."""


@frozen(eq=False)
class Escape(Action):
    pass


@frozen(eq=False)
class Fate(Action):
    paid_with: str
    """Either "token" or "rumour"."""


@frozen(eq=False)
class Spend(Action):
    ap: str
    """A type of Action, or "any" for an ordinary Action Point."""


@frozen(eq=False)
class PickSeat(Action):
    verb = "seat"
    seat: int


@frozen(eq=False)
class Learn(Action):
    skill: str


@frozen(eq=False)
class Keep(Action):
    card: str


@frozen(eq=False)
class Discard(Action):
    """A rumour or a Loot token."""

    card: str


@frozen(eq=False)
class Sacrifice(Action):
    asset: str


@frozen(eq=False)
class TakeGold(Action):
    pass


@frozen(eq=False)
class DrawLoot(Action):
    pass


@frozen(eq=False)
class DrawReward(Action):
    pass


@frozen(eq=False)
class Heal(Action):
    """Buy 1 HP for this seat's hero."""

    seat: int


@frozen(eq=False)
class Purchase(Action):
    deck: str


@frozen(eq=False)
class Buy(Action):
    reward: str


@frozen(eq=False)
class Sell(Action):
    card: str


@frozen(eq=False)
class Give(Action):
    what: str
    """A card, a Loot token, "gold" for 1 gold, or "rumour" for one that the table has not seen."""


@frozen(eq=False)
class Take(Action):
    what: str
