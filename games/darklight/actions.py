"""What a seat can choose, and the decisions at which it does."""

from typing import Final

from attrs import frozen

from tabletop_engine.core import Action, Described, Square

from .cards.words import named, square_name

DECISIONS: Final = {
    "accursed": "Choose your Accursed.",
    "spell": "Choose a Spell to learn.",
    "consumable": "Choose a Consumable.",
    "skill": "Choose a Skill to learn.",
    "attribute": "Choose an Attribute to raise.",
    "ability_point": "Assign an Ability point.",
    "leader": "Name the Group Leader.",
    "start_square": "Choose your starting square.",
    "explore": "Choose the Archway to Explore.",
    "entrance": "Choose the new tile's Entrance.",
    "exit": "Choose a place for an Exit.",
    "first_pile": "Choose the Exit that is dealt to first.",
    "which_room": "You are on an Archway: choose the tile that counts.",
    "light": "You are on an Archway: choose the tile that you light.",
    "event_tile": "Choose the tile whose Event comes next.",
    "choice": "Choose what to do.",
    "prepare": "Trade or change equipment, or pass.",
    "free_hand": "Choose the item to put away.",
    "partner": "Choose whom to trade with.",
    "deal": "Add to the trade, or pass to propose it.",
    "accept_deal": "Accept the trade?",
    "amount": "Raise the amount, or pass to settle on it.",
    "discard": "Choose what to discard.",
    "next_turn": "Choose who takes the next turn.",
    "stand": "Stand up, or pass to lose the turn.",
    "movement": "Move, go on to the Attack Phase, or pass to end your turn.",
    "attack": "Take your Attack Phase, or pass to end your turn.",
    "end_of_turn": "Use something before your turn ends, or pass.",
    "target": "Choose a target.",
    "aim": "Choose where to aim.",
    "source": "Choose how much Source to spend.",
    "reroll": "Re-roll the To Hit die?",
    "cleave": "Cleave, or pass.",
    "defend": "You are hit: Evade, Tumble or pass.",
    "lockpick": "Spend a Lockpick on the Locked chest?",
    "loot": "Choose who receives the card.",
    "need_or_greed": "Declare Need, Greed or Pass.",
    "copy": "Copy the item onto a blank card, and put the original back?",
    "heart": "Use the Cursed Heart, or pass.",
    "bearer": "Choose who takes the Cursed Heart.",
    "return_square": "Choose the square on which you return to life.",
    "plan": "Choose what the party does next.",
    "chapter": "Choose how the story goes on.",
    "destination": "Choose where to travel.",
    "name": "Choose part of the Settlement's name, or pass to roll it.",
    "location": "Choose a Location for the day, or pass.",
    "activity": "Choose an Activity, or pass.",
    "shop": "Buy or sell, or pass.",
    "remain": "Remain in the Settlement, or Leave.",
    "meal": "Choose what to eat.",
    "offered_quest": "Choose one of the Quests on offer.",
    "ability_stamina": "Spend 1 Stamina for another die?",
    "dm_quest": "Choose a Quest, or pass to draw one.",
    "dm_second_quest": "Offer a second Quest, or pass.",
    "dm_intervene": "Intervene, or pass.",
    "dm_card": "Choose a card, or pass to draw one.",
    "dm_tile": "Choose a tile.",
    "dm_mode": "Choose how the Monsters spawn.",
    "dm_spawn": "Choose the kind of Monster to place next.",
    "dm_victim": "Choose the Accursed.",
    "dm_square": "Choose a square.",
    "dm_monster": "Choose a figure.",
    "dm_move": "Move the figure, or pass.",
    "dm_attack": "Choose the Monster's attack, or pass.",
    "dm_trigger": "Choose what opens this Archway.",
    "dm_contents": "Add something to the new tile, or pass.",
    "dm_test": "Set the terms of the Test.",
    "dm_ability": "Choose an Ability that applies, or pass.",
    "dm_secret": "Roll the Test in secret?",
    "dm_time": "Set this Round's length, in place of the usual one?",
    "dm_need": "Penalise the neglected need, or pass.",
    "dm_terrain": "Add a terrain to the Journey, or pass.",
    "dm_length": "Change the Journey's length?",
    "dm_days": "Choose how many Journey cards are dealt.",
    "dm_special": "Place a Special Location, or pass.",
    "exchange": "Sell Souls before the card takes effect, or pass.",
    "injury": "Choose the Injury to be rid of.",
}


@frozen
class Places(Described):
    """The squares that `Place` numbers, and what is being placed."""

    what: str
    squares: tuple[Square, ...]

    @property
    def text(self) -> str:
        return f"{named(self.what)}: {' '.join(map(square_name, self.squares))}"


@frozen
class Concerning:
    """The card or figure that a decision concerns, and a number that bears on it."""

    what: str
    figure: str = ""
    number: int = 0


@frozen
class Blow:
    """A hit that is about to land."""

    attacker: str
    kind: str
    critical: bool
    least: int
    most: int


@frozen
class Deal:
    """A trade as proposed so far."""

    seat: int
    partner: int
    gives: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    souls: int = 0
    crowns: int = 0
    """Amounts that go to the partner; negative ones come from them."""


@frozen(eq=False)
class PickSeat(Action):
    """Name an Accursed."""

    verb = "seat"
    seat: int


@frozen(eq=False)
class GoNext(Action):
    """Give the next turn to an Accursed or a type of Monster."""

    verb = "next"
    says = "{figure} goes next"
    figure: str


@frozen(eq=False)
class Place(Action):
    """Pick one of the squares listed in the decision's `about`."""

    number: int


@frozen(eq=False)
class Room(Action):
    """Pick a tile, by its place in the layout."""

    tile: int


@frozen(eq=False)
class Explore(Action):
    archway: int


@frozen(eq=False)
class Entrance(Action):
    """Join the new tile by this Archway position of its card."""

    doorway: int


@frozen(eq=False)
class Equip(Action):
    item: str


@frozen(eq=False)
class Unequip(Action):
    item: str


@frozen(eq=False)
class Discard(Action):
    card: str


@frozen(eq=False)
class Trade(Action):
    """Propose a trade."""


@frozen(eq=False)
class Give(Action):
    what: str


@frozen(eq=False)
class Take(Action):
    what: str


@frozen(eq=False)
class Move(Action):
    """Move to the square at this offset, by a shortest way."""

    dx: int
    dy: int


@frozen(eq=False)
class Tumble(Action):
    dx: int
    dy: int


@frozen(eq=False)
class Aim(Action):
    """Pick the centre or top left square of an area, or a direction."""

    dx: int
    dy: int


@frozen(eq=False)
class Open(Action):
    archway: int


@frozen(eq=False)
class Operate(Action):
    feature: str


@frozen(eq=False)
class Rest(Action):
    """Give up the Movement Phase to refill 1 Stamina."""


@frozen(eq=False)
class Stand(Action):
    pass


@frozen(eq=False)
class Escape(Action):
    pass


@frozen(eq=False)
class Attack(Action):
    """The weapon is an item, "both" or "unarmed"; for a Monster, "melee" or "ranged"."""

    target: str
    weapon: str


@frozen(eq=False)
class Cleave(Action):
    direction: str


@frozen(eq=False)
class Reroll(Action):
    pass


@frozen(eq=False)
class Evade(Action):
    pass


@frozen(eq=False)
class Search(Action):
    """Search a "chest", a card on the tile, or the "room" for hidden features."""

    what: str


@frozen(eq=False)
class Use(Action):
    """Cast a Spell, invoke a Miracle, or use a Consumable, a Skill or an item."""

    card: str


@frozen(eq=False)
class Target(Action):
    figure: str


@frozen(eq=False)
class Spend(Action):
    source: int


@frozen(eq=False)
class Heal(Action):
    """Spend a Use of the Cursed Heart on the whole group."""


@frozen(eq=False)
class Resurrect(Action):
    """Spend a Use of the Cursed Heart on one dead Accursed."""

    seat: int


@frozen(eq=False)
class Declare(Action):
    claim: str


@frozen(eq=False)
class Embark(Action):
    """Choose a "quest", a "settlement_quest" or a "journey"."""

    plan: str


@frozen(eq=False)
class Return(Action):
    """Travel to a Known Settlement."""

    settlement: int


@frozen(eq=False)
class Lasts(Action):
    """Set the length of a Journey."""

    days: int


@frozen(eq=False)
class GoTo(Action):
    location: str


@frozen(eq=False)
class Seek(Action):
    """Look for a Special Location."""

    location: str


@frozen(eq=False)
class Perform(Action):
    activity: str


@frozen(eq=False)
class Buy(Action):
    card: str


@frozen(eq=False)
class Sell(Action):
    item: str


@frozen(eq=False)
class Exchange(Action):
    """Turn Souls into Crowns."""


@frozen(eq=False)
class Remain(Action):
    pass


@frozen(eq=False)
class Leave(Action):
    pass


@frozen(eq=False)
class Intervene(Action):
    how: str
