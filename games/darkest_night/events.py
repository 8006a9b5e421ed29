"""What happens in a game. Most events span the change that they name."""

from attrs import define

from tabletop_engine.core import Event


@define
class HeroAppeared(Event):
    """Spans a hero's arrival in a seat, at set-up or as a replacement, with its starters."""

    says = "the {sheet} appears in seat {seat}"
    seat: int
    sheet: str


@define
class TurnBegan(Event):
    """A seat's turn begins, even one that is lost or is spent on a replacement."""

    says = "seat {seat} takes a turn"
    seat: int


@define
class Acted(Event):
    """Spans an action. A `free` one is granted by a card, besides the turn's own."""

    says = "seat {seat} acts: {action}"
    seat: int
    action: str
    free: bool


@define
class Travelled(Event):
    """Spans Travel's step and its Secrecy. What the hero finds there follows, in `Entered`."""

    says = "seat {seat} travels to the {to}"
    seat: int
    to: str


@define
class Entered(Event):
    """Spans what happens on arriving, by any kind of move."""

    says = "seat {seat} enters the {location}"
    seat: int
    left: str
    location: str


@define
class Hid(Event):
    """Spans the Hide action: refreshing powers, gaining Secrecy and what that sets off."""

    says = "seat {seat} hides"
    seat: int


@define
class Prayed(Event):
    """Spans the Pray action: its roll, the Grace gained and refreshing powers."""

    says = "seat {seat} prays"
    seat: int


@define
class Searched(Event):
    """Spans a search, by the action or by a power, with its roll and what it finds."""

    says = "seat {seat} searches the {location}"
    seat: int
    location: str


@define
class Found(Event):
    """Spans taking a search result: an item, or a find with its effect."""

    says = "seat {seat} finds: {result}"
    seat: int
    result: str


@define
class RelicRetrieved(Event):
    """Spans discarding keys for the holy relic in the hero's location."""

    says = "seat {seat} retrieves a holy relic"
    seat: int


@define
class Attacked(Event):
    """Spans an attack on blights, with its consequences."""

    says = "seat {seat} attacks: {targets}"
    seat: int
    targets: tuple[str, ...]


@define
class Encountered(Event):
    """Spans a combat with a monster or the Necromancer, with its consequences."""

    says = "seat {seat} faces: {monster}"
    seat: int
    monster: str
    attacker: bool


@define
class TacticUsed(Event):
    """A hero has chosen a tactic and paid for it, and has yet to roll."""

    says = "seat {seat} uses the tactic {tactic}"
    seat: int
    tactic: str


@define
class CombatDecided(Event):
    """A combat's result is known, before its consequences.

    `mode` is "fight", "elude" or "concede".
    """

    says = "seat {seat} has {successes} successes ({mode})"
    seat: int
    mode: str
    successes: int


@define
class RollSettled(Event):
    """A hero's roll is final: `dice` are the natural faces, and `values` what they count as."""

    says = "seat {seat}'s {purpose} roll counts as {values}"
    seat: int
    purpose: str
    dice: tuple[int, ...]
    values: tuple[int, ...]


@define
class Gained(Event):
    """Spans a gain of Grace or Secrecy. `amount` was offered, and `up_to` may cut it short."""

    says = "seat {seat} gains {amount} {track}"
    seat: int
    track: str
    amount: int
    up_to: int | None
    before: int = 0
    """Where the track stood."""


@define
class Lost(Event):
    """Spans a loss or a payment of Grace or Secrecy. `amount` was due, but a loss stops at 0."""

    says = "seat {seat} is down {amount} {track}"
    seat: int
    track: str
    amount: int
    spent: bool
    before: int = 0
    """Where the track stood."""


@define
class Wounded(Event):
    """Spans a wound: spending Grace, finding a way out of it, or dying."""

    says = "seat {seat} is wounded"
    seat: int


@define
class Died(Event):
    """Spans a hero's death: powers end, items are handed on and Darkness rises."""

    says = "the {sheet} dies"
    seat: int
    sheet: str


@define
class TurnLost(Event):
    """Spans marking a hero to lose the next turn."""

    says = "seat {seat} loses its next turn"
    seat: int


@define
class EventResolved(Event):
    """Spans the effect of an event card, with any combat that it brings."""

    says = "seat {seat} has the event {card}"
    seat: int
    card: str


@define
class PowerLearned(Event):
    """Spans adding a power to a hero's own. What learning it sets off follows."""

    says = "seat {seat} learns {power}"
    seat: int
    power: str


@define
class Exhausted(Event):
    """Spans exhausting a power or an artifact."""

    says = "{power} is exhausted"
    power: str


@define
class Refreshed(Event):
    """Spans making a hero's exhausted powers and artifacts ready again."""

    says = "seat {seat} refreshes {powers}"
    seat: int
    powers: tuple[str, ...]


@define
class Activated(Event):
    """Spans activating a power on its `target`: a hero, a location or a type of blight."""

    says = "{power} is activated"
    power: str
    target: str


@define
class Deactivated(Event):
    """Spans the end of an active power."""

    says = "{power} is deactivated"
    power: str


@define
class ItemMoved(Event):
    """Spans an item's move. Each end is a hero, or a location where it is stored or lies."""

    says = "{item} goes from the {giver} to the {receiver}"
    item: str
    giver: str
    receiver: str


@define
class DarknessChanged(Event):
    """Spans a change of Darkness, with the blights that it creates past the end of its track."""

    says = "Darkness changes by {by}"
    by: int
    before: int = 0
    """Where the track stood."""


@define
class NecromancerMoved(Event):
    """Spans the Necromancer's move, with the seats that he `detected`.

    `to` may be where he was. `roll` is 0 when an event moves him.
    """

    says = "the Necromancer goes to the {to}"
    to: str
    roll: int
    detected: tuple[int, ...]


@define
class BlightCreated(Event):
    """Spans putting a blight from the Stock in a location."""

    says = "{blight} appears in the {location}"
    location: str
    blight: str


@define
class BlightDestroyed(Event):
    """Spans returning a destroyed blight to the Stock. What that sets off follows."""

    says = "{blight} in the {location} is destroyed"
    location: str
    blight: str


@define
class BlightMoved(Event):
    """Spans moving a blight to another location, which neither destroys nor creates it."""

    says = "{blight} moves from the {location} to the {to}"
    location: str
    blight: str
    to: str
