"""What happens in a game. Most events span the change that they name.

A `figure` is a Guardian's colour, a Creature's name or "priestess".
"""

from attrs import define

from tabletop_engine.core import Event


@define
class OrderSet(Event):
    """Spans the setting of the Play Order, first to last."""

    says = "the Play Order is {colours}"
    colours: tuple[str, ...]


@define
class TurnBegan(Event):
    """A player or a Bot Guardian begins a turn."""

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
    """Spans a gain or a loss of AP, Mana, Coins, Fame or Harm supply, by the amount that fits."""

    says = "{figure}: {track} changes by {amount}"
    figure: str
    track: str
    amount: int


@define
class Discarded(Event):
    """A card goes from a hand to its discard pile without being played."""

    says = "{figure} discards {card}"
    figure: str
    card: str


@define
class CardPlayed(Event):
    """Spans the playing of a Supplies card, with its payment and its effect."""

    says = "{figure} plays {card}"
    figure: str
    card: str


@define
class EquipmentUsed(Event):
    """Spans a use of Equipment, with its Decay, or of a Zone's, sheet's or Spectre's ability."""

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
    """Spans the Doom marker's move for rolled Moons, and the icon that it stops on."""

    says = "{figure} rolls {moons} Moon(s): the Doom marker reaches {icon}"
    figure: str
    moons: int
    icon: str


@define
class Eclipsed(Event):
    """Spans a Dawn Eclipse: Pools beside buildings give them Filaments, and are removed."""

    says = "Dawn Eclipse"


@define
class FilamentsChanged(Event):
    """Spans the adding or removing of a building's Filaments, by the amount that fits."""

    says = "{building}: Filaments change by {amount}"
    building: str
    amount: int


@define
class PoolsGenerated(Event):
    """Spans the replacing of all Dark Pools by those of the Map Event."""

    says = "Dark Pools appear in {zones}"
    zones: tuple[str, ...]


@define
class PoolEntered(Event):
    """Spans the Ambush check at a Dark Pool, and its reward or penalty."""

    says = "{figure} faces the Dark Pool in {zone}"
    figure: str
    zone: str


@define
class AmbushDecided(Event):
    """An Ambush check ends, and is passed if no symbol is `missing`."""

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
    """One side's hits and parries in a battle are final."""

    says = "{figure} strikes: hits {hits}, parries {parries}"
    figure: str
    hits: int
    parries: int


@define
class Harmed(Event):
    """Spans a player's loss of Harm supply, after parries and prevention."""

    says = "{figure} suffers {harm} Harm"
    figure: str
    harm: int


@define
class Died(Event):
    """Spans a Guardian's death and its rebirth in its Blood Temple."""

    says = "{figure} dies and is reborn"
    figure: str


@define
class CreatureGenerated(Event):
    """Spans the placing of a new Beater."""

    says = "{figure} appears in {zone}"
    figure: str
    zone: str


@define
class Evolved(Event):
    """Spans a Creature's change of level, up or down."""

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
    """A Creature has moved one Zone along its route."""

    says = "{figure} moves to {zone}"
    figure: str
    zone: str


@define
class BuildingAttacked(Event):
    """Spans a Creature's attack on a building, with the Filaments that it adds."""

    says = "{figure} attacks {building}"
    figure: str
    building: str


@define
class CreatureKilled(Event):
    """Spans a Creature's removal, and the elimination of any player who controls it."""

    says = "{figure}, a {level}, is killed"
    figure: str
    level: str


@define
class Absorbed(Event):
    """Spans a player's becoming the Leader of the Hunt, and all that the player loses."""

    says = "{figure} is absorbed by the Leader of the Hunt"
    figure: str


@define
class Eliminated(Event):
    """Spans the absorbed player's leaving the game."""

    says = "{figure} is out of the game"
    figure: str


@define
class QuestMarked(Event):
    """Spans the marking of the Stat and the Relic that a new Quest is for."""

    says = "{figure} marks {stat} and the {relic}"
    figure: str
    stat: str
    relic: str


@define
class QuestDeclared(Event):
    """Spans the showing of a Quest and the placing of its token."""

    says = "{figure} declares a Quest in {zone}"
    figure: str
    zone: str


@define
class QuestCompleted(Event):
    """Spans a Quest's Fame, Stat, roll for the Relic and Coins."""

    says = "{figure} completes {quest}"
    figure: str
    quest: str


@define
class RelicGained(Event):
    """Spans the gain of a Relic, and the giving up of one too many."""

    says = "{figure} gains a Relic: {relic}"
    figure: str
    relic: str


@define
class SpectreSummoned(Event):
    """Spans the summoning of the Lake Spectre."""

    says = "{figure} summons the Lake Spectre with {lanterns} Lantern(s)"
    figure: str
    lanterns: int


@define
class Allied(Event):
    """Spans the making, raising or taking over of an Alliance, with any Acolyte."""

    says = "{figure} allies with {citadel}"
    figure: str
    citadel: str


@define
class TrapSprung(Event):
    """Spans a Trap: the victim's check, the owner's card and the token's return."""

    says = "{figure} springs the Trap of {owner} in {zone}"
    figure: str
    owner: str
    zone: str


@define
class AchievementClaimed(Event):
    """Spans the claim of an Order Achievement, with its rewards."""

    says = "{figure} claims {card}"
    figure: str
    card: str


@define
class EventResolved(Event):
    """Spans an Event's symbols and its effect."""

    says = "the Darkness brings {card}"
    card: str
