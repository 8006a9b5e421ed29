"""What happens in a game. Most events span the change that they name."""

from attrs import define

from tabletop_engine.core import Event


@define
class HeroAppeared(Event):
    says = "the {sheet} appears in seat {seat}"
    seat: int
    sheet: str


@define
class TurnBegan(Event):
    says = "seat {seat} takes a turn"
    seat: int


@define
class Acted(Event):
    """Spans an action."""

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
    says = "seat {seat} hides"
    seat: int


@define
class Prayed(Event):
    says = "seat {seat} prays"
    seat: int


@define
class Searched(Event):
    says = "seat {seat} searches the {location}"
    seat: int
    location: str


@define
class Found(Event):
    says = "seat {seat} finds: {result}"
    seat: int
    result: str


@define
class RelicRetrieved(Event):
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
    says = "seat {seat} uses the tactic {tactic}"
    seat: int
    tactic: str


@define
class CombatDecided(Event):
    """`mode` is "fight", "elude" or "concede"."""

    says = "seat {seat} has {successes} successes ({mode})"
    seat: int
    mode: str
    successes: int


@define
class RollSettled(Event):
    says = "seat {seat}'s {purpose} roll counts as {values}"
    seat: int
    purpose: str
    dice: tuple[int, ...]
    values: tuple[int, ...]


@define
class Gained(Event):
    """`amount` is what was offered: `up_to` may cut it short."""

    says = "seat {seat} gains {amount} {track}"
    seat: int
    track: str
    amount: int
    up_to: int | None


@define
class Lost(Event):
    """`amount` is what was due: a loss stops at 0."""

    says = "seat {seat} is down {amount} {track}"
    seat: int
    track: str
    amount: int
    spent: bool


@define
class Wounded(Event):
    says = "seat {seat} is wounded"
    seat: int


@define
class Died(Event):
    says = "the {sheet} dies"
    seat: int
    sheet: str


@define
class TurnLost(Event):
    says = "seat {seat} loses its next turn"
    seat: int


@define
class EventResolved(Event):
    says = "seat {seat} has the event {card}"
    seat: int
    card: str


@define
class PowerLearned(Event):
    says = "seat {seat} learns {power}"
    seat: int
    power: str


@define
class Exhausted(Event):
    says = "{power} is exhausted"
    power: str


@define
class Refreshed(Event):
    says = "seat {seat} refreshes {powers}"
    seat: int
    powers: tuple[str, ...]


@define
class Activated(Event):
    says = "{power} is activated"
    power: str
    target: str


@define
class Deactivated(Event):
    says = "{power} is deactivated"
    power: str


@define
class ItemMoved(Event):
    """Each end is a hero, or a location where it is stored or lies."""

    says = "{item} goes from the {giver} to the {receiver}"
    item: str
    giver: str
    receiver: str


@define
class DarknessChanged(Event):
    """Spans the change, with any blights that it creates."""

    says = "Darkness changes by {by}"
    by: int


@define
class NecromancerMoved(Event):
    """`to` may be where he was. `roll` is 0 when an event moves him."""

    says = "the Necromancer goes to the {to}"
    to: str
    roll: int
    detected: tuple[int, ...]


@define
class BlightCreated(Event):
    says = "{blight} appears in the {location}"
    location: str
    blight: str


@define
class BlightDestroyed(Event):
    says = "{blight} in the {location} is destroyed"
    location: str
    blight: str


@define
class BlightMoved(Event):
    says = "{blight} moves from the {location} to the {to}"
    location: str
    blight: str
    to: str
