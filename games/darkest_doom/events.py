"""What happens in a game. Most events span the change that they name.

A `figure` is a Guardian's colour, a Creature's name or "priestess".
"""

from attrs import define

from tabletop_engine.core import Event


@define
class OrderSet(Event):
    says = "the Play Order is {colours}"
    colours: tuple[str, ...]


@define
class TurnBegan(Event):
    says = "{figure} takes a turn"
    figure: str


@define
class Acted(Event):
    """Spans an action of a player's turn."""

    says = "{figure} acts: {action}"
    figure: str
    action: str


@define
class TrackChanged(Event):
    """Spans a gain or a loss, of the amount before any cap."""

    says = "{figure}: {track} changes by {amount}"
    figure: str
    track: str
    amount: int


@define
class Discarded(Event):
    says = "{figure} discards {card}"
    figure: str
    card: str


@define
class CardPlayed(Event):
    """Spans the payment and the effect."""

    says = "{figure} plays {card}"
    figure: str
    card: str


@define
class EquipmentUsed(Event):
    says = "{figure} uses {card}"
    figure: str
    card: str


@define
class Entered(Event):
    """Spans a Guardian's arrival, and all that it sets off."""

    says = "{figure} enters {zone}"
    figure: str
    zone: str


@define
class Displaced(Event):
    """Spans a move that sets nothing off."""

    says = "{figure} is moved to {zone}"
    figure: str
    zone: str


@define
class DoomMoved(Event):
    says = "{figure} rolls {moons} Moon(s): the Doom marker reaches {icon}"
    figure: str
    moons: int
    icon: str


@define
class Eclipsed(Event):
    """Spans the Filaments and the removal of the Pools."""

    says = "Dawn Eclipse"


@define
class FilamentsChanged(Event):
    says = "{building}: Filaments change by {amount}"
    building: str
    amount: int


@define
class PoolsGenerated(Event):
    says = "Dark Pools appear in {zones}"
    zones: tuple[str, ...]


@define
class PoolEntered(Event):
    """Spans the check, and its reward or penalty."""

    says = "{figure} faces the Dark Pool in {zone}"
    figure: str
    zone: str


@define
class AmbushDecided(Event):
    says = "{figure} needs {pattern} and has {dice}: {missing} missing"
    figure: str
    purpose: str
    pattern: tuple[str, ...]
    dice: tuple[str, ...]
    missing: int


@define
class Battled(Event):
    """Spans a battle, with its deaths and its push or retreat."""

    says = "{attacker} attacks {defender}"
    attacker: str
    defender: str


@define
class Struck(Event):
    says = "{figure} strikes: hits {hits}, parries {parries}"
    figure: str
    hits: int
    parries: int


@define
class Harmed(Event):
    says = "{figure} suffers {harm} Harm"
    figure: str
    harm: int


@define
class Died(Event):
    says = "{figure} dies and is reborn"
    figure: str


@define
class CreatureGenerated(Event):
    says = "{figure} appears in {zone}"
    figure: str
    zone: str


@define
class Evolved(Event):
    says = "{figure} becomes a {level}"
    figure: str
    level: str


@define
class Pursued(Event):
    """Spans a Creature's move, with any Trap or battle that it meets."""

    says = "{figure} pursues {target}"
    figure: str
    target: str


@define
class CreatureStepped(Event):
    says = "{figure} moves to {zone}"
    figure: str
    zone: str


@define
class BuildingAttacked(Event):
    says = "{figure} attacks {building}"
    figure: str
    building: str


@define
class CreatureKilled(Event):
    says = "{figure}, a {level}, is killed"
    figure: str
    level: str


@define
class Absorbed(Event):
    says = "{figure} is absorbed by the Leader of the Hunt"
    figure: str


@define
class Eliminated(Event):
    says = "{figure} is out of the game"
    figure: str


@define
class QuestMarked(Event):
    says = "{figure} marks {stat} and the {relic}"
    figure: str
    stat: str
    relic: str


@define
class QuestDeclared(Event):
    says = "{figure} declares a Quest in {zone}"
    figure: str
    zone: str


@define
class QuestCompleted(Event):
    says = "{figure} completes {quest}"
    figure: str
    quest: str


@define
class RelicGained(Event):
    says = "{figure} gains a Relic: {relic}"
    figure: str
    relic: str


@define
class SpectreSummoned(Event):
    says = "{figure} summons the Lake Spectre with {lanterns} Lantern(s)"
    figure: str
    lanterns: int


@define
class Allied(Event):
    says = "{figure} allies with {citadel}"
    figure: str
    citadel: str


@define
class TrapSprung(Event):
    says = "{figure} springs the Trap of {owner} in {zone}"
    figure: str
    owner: str
    zone: str


@define
class AchievementClaimed(Event):
    says = "{figure} claims {card}"
    figure: str
    card: str


@define
class EventResolved(Event):
    says = "the Darkness brings {card}"
    card: str
