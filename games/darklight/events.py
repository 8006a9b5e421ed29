"""What happens in a game, for logs and properties."""

from attrs import define

from tabletop_engine.core import EVERYONE, Event, Square

from .cards.words import named, square_name


@define
class AccursedCreated(Event):
    """A seat takes a new Accursed or a veteran, before their cards are dealt."""

    says = "seat {seat} plays the {sheet}"
    seat: int
    sheet: str


@define
class QuestBegan(Event):
    """A Quest starts with its prologue, before its dungeon is laid out."""

    says = "the Quest {quest} begins: {prologue}"
    quest: str
    prologue: str


@define
class QuestEnded(Event):
    """A Quest is "won" or "failed". It spans the recovery and the Reward."""

    says = "the Quest {quest} is {outcome}"
    quest: str
    outcome: str


@define
class Narrated(Event):
    """An objective, a Quest Room's rule or an epilogue is read out."""

    says = "{words}"
    words: str


@define
class DarknessRolled(Event):
    """The Round's Darkness Roll. It spans the Faith gained, and the Marker's move on a 1."""

    says = "the Darkness Roll is {roll}"
    roll: int


@define
class MarkerMoved(Event):
    """The Darkness Marker moves one space. It spans whatever that space brings."""

    says = "the Darkness Marker moves to {space}"
    private = ("space",)
    space: int
    seen_by: int = EVERYONE


@define
class DoorOpened(Event):
    """The Door of an Archway opens. It spans what the Door does to whoever opened it."""

    says = "Archway {archway} opens"
    archway: int


@define
class Explored(Event):
    """A Dungeon card is turned up. It spans laying its tile and Exits, and what is found there."""

    says = "{card} is Explored through Archway {archway}"
    card: str
    archway: int


@define
class EventActivated(Event):
    """An Accursed sets off an Event on their tile. It spans the card's effect."""

    says = "seat {seat} activates {card}"
    seat: int
    card: str


@define
class Spawned(Event):
    """A hostile Monster enters the map. It spans its choice of a Target."""

    figure: str
    square: Square

    @property
    def text(self) -> str:
        return f"{named(self.figure)} appears on {square_name(self.square)}"


@define
class Channelled(Event):
    """A caster's Source has been set from the Darkness Roll and their Mind."""

    says = "seat {seat} Channels {source} Source"
    seat: int
    source: int


@define
class TurnBegan(Event):
    """An Accursed, named by id, or a Monster type starts a turn."""

    says = "{figure} takes a turn"
    figure: str


@define
class Moved(Event):
    """A character goes to a square, in the way that `how` names. It spans any new Targets."""

    figure: str
    square: Square
    how: str

    @property
    def text(self) -> str:
        return f"{named(self.figure)} goes to {square_name(self.square)} ({self.how})"


@define
class Rested(Event):
    """An Accursed gives up the Movement Phase for Stamina. It spans the refill."""

    says = "seat {seat} refills 1 Stamina"
    seat: int


@define
class Attacked(Event):
    """One "melee" or "ranged" attack. It spans the defence and the Damage."""

    says = "{attacker} makes a {kind} attack on {target}"
    attacker: str
    target: str
    kind: str


@define
class ToHitRolled(Event):
    """A To Hit die, after any reroll, is a "miss", a "hit" or a "critical"."""

    says = "{attacker} rolls {die} To Hit: {result}"
    attacker: str
    die: int
    result: str


@define
class Evaded(Event):
    """An Accursed has spent 1 Stamina to Evade, which lessens the Damage of a hit."""

    says = "seat {seat} Evades"
    seat: int


@define
class Damaged(Event):
    """Damage meets Armour. It spans the Wounds that get through, and a death by them."""

    says = "{figure} takes {damage} Damage against Armour {armour}"
    figure: str
    damage: int
    armour: int


@define
class Wounded(Event):
    """A character suffers Wounds. It spans adding them, up to Health, but not a death."""

    says = "{figure} suffers {wounds} Wounds"
    figure: str
    wounds: int


@define
class Healed(Event):
    """A character is healed, perhaps by more than they need. It spans removing the Wounds."""

    says = "{figure} is healed by {amount}"
    figure: str
    amount: int


@define
class Afflicted(Event):
    """A character suffers a Condition or a hardship, such as Fatigue. It spans the change."""

    says = "{figure} suffers {condition}"
    figure: str
    condition: str


@define
class Altered(Event):
    """A card has made a change that no other event tells, such as a Boon, a cure or a new Chest.

    `figure` is empty where the change is to the table."""

    figure: str
    change: str

    @property
    def text(self) -> str:
        return f"{named(self.figure)} {self.change}".strip()


@define
class InsanityChanged(Event):
    """An Accursed gains or loses Insanity. It spans what follows, such as being lost for good."""

    says = "seat {seat}'s Insanity changes by {amount}"
    seat: int
    amount: int


@define
class Killed(Event):
    """A Monster dies. It spans its removal and the trophy, but not what its death sets off."""

    says = "{figure} is killed, a trophy for seat {seat}"
    figure: str
    seat: int


@define
class Died(Event):
    """An Accursed dies. It spans the lost Souls, the Injury and handing on the Heart."""

    says = "seat {seat} dies"
    seat: int


@define
class Injured(Event):
    """An Accursed who has just died takes an Injury from the chart."""

    says = "seat {seat} has an Injury: {injury}"
    seat: int
    injury: str


@define
class LostForGood(Event):
    """An Accursed leaves the game for ever. It spans the loss of all that they own."""

    says = "seat {seat} is lost for good to {reason}"
    seat: int
    reason: str


@define
class Resurrected(Event):
    """A dead Accursed returns. It spans the choice of a square, and their Injury taking effect."""

    says = "seat {seat} returns to life"
    seat: int


@define
class HeartUsed(Event):
    """A Use of the Cursed Heart is spent to "heal" or "resurrect". It spans the effect."""

    says = "the Cursed Heart is used to {purpose}"
    purpose: str


@define
class Used(Event):
    """A Spell, Miracle, Skill, Consumable or item is used. It spans the cost and the effect."""

    says = "seat {seat} uses {power}"
    seat: int
    power: str


@define
class SpellRolled(Event):
    """A caster has rolled Source dice. The Spell works if the total reaches its cost."""

    says = "seat {seat} casts {spell} with a total of {total}"
    seat: int
    spell: str
    total: int


@define
class Burned(Event):
    """Matching Source dice cause a Source Burn. It spans the effect of the chart's entry."""

    says = "seat {seat} suffers Source Burn {level}: {entry}"
    seat: int
    level: int
    entry: str


@define
class Tested(Event):
    """An Attribute or Ability Test has been rolled. It passes with as many sixes as its level."""

    says = "seat {seat} takes a {what} {level} Test: {sixes} sixes"
    private = ("sixes",)
    seat: int
    what: str
    level: int
    sixes: int
    seen_by: int = EVERYONE


@define
class MonsterTested(Event):
    """A Monster's Attribute Test has been rolled. It passes with as many sixes as its level."""

    says = "{figure} takes a {what} {level} Test: {sixes} sixes"
    figure: str
    what: str
    level: int
    sixes: int


@define
class TrackChanged(Event):
    """An Accursed has gained or lost "souls", "crowns", "faith" or "source", within its limits."""

    says = "seat {seat}'s {track} changes by {amount}"
    seat: int
    track: str
    amount: int


@define
class Searched(Event):
    """An Accursed Searches a Chest, a room or a card on their tile. It spans what they find."""

    says = "seat {seat} Searches: {what}"
    seat: int
    what: str


@define
class ItemGained(Event):
    """An Accursed is about to receive an item or a Consumable, other than by a trade."""

    says = "seat {seat} gains {thing}"
    seat: int
    thing: str


@define
class Discarded(Event):
    """An Accursed is about to lose an item or a Consumable that is used, sold or dropped."""

    says = "seat {seat} discards {thing}"
    seat: int
    thing: str


@define
class Traded(Event):
    """Two Accursed have agreed on a deal. It spans the exchange."""

    says = "seat {seat} trades with seat {partner}"
    seat: int
    partner: int


@define
class FightEnded(Event):
    """No Monster is left, or the Quest is won. It spans the Souls for trophies, and the Loot."""

    says = "the fight ends"


@define
class Escaped(Event):
    """An Accursed leaves the dungeon by the stairs. It spans handing on the Heart."""

    says = "seat {seat} escapes"
    seat: int


@define
class DayPassed(Event):
    """A day of a "quest", "journey" or "settlement" begins. It spans the change of date."""

    says = "a day of the {place}"
    place: str


@define
class JourneyBegan(Event):
    """The party sets out for a kind of Settlement. It spans dealing the Journey's days."""

    says = "the party sets out for a {kind}"
    kind: str


@define
class DreadRolled(Event):
    """A Dread Roll. It spans the Dread Marker's move on a double, but not a Hazard."""

    says = "the Dread Roll is {dice}"
    private = ("dice",)
    dice: tuple[int, ...]
    seen_by: int = EVERYONE


@define
class HazardStruck(Event):
    """The Dread Marker has reached the Grim Warden, and this Hazard is about to happen."""

    says = "the Grim Warden comes: {entry}"
    entry: str


@define
class Arrived(Event):
    """The party enters a Settlement. It spans placing Special Locations and the price of Souls."""

    says = "the party arrives at {name}"
    name: str


@define
class Performed(Event):
    """An Accursed has paid for an Activity, which is about to take effect."""

    says = "seat {seat} takes the Activity {activity}"
    seat: int
    activity: str


@define
class LocationEventRolled(Event):
    """An entry of a Location's chart has been rolled, and is about to take effect."""

    says = "seat {seat} at the {location}: {entry}"
    seat: int
    location: str
    entry: str


@define
class ReputationChanged(Event):
    """An Accursed's Reputation in a Settlement changes. It spans the change, within its limits."""

    says = "seat {seat}'s Reputation changes by {amount}"
    seat: int
    amount: int


@define
class LevelGained(Event):
    """An Accursed gains a Level. It spans the Souls paid, and the choice of what is learnt."""

    says = "seat {seat} reaches Level {level}"
    seat: int
    level: int


@define
class StoryHookRolled(Event):
    """The Dark Master rolls a Story Hook in secret. It changes nothing on the table."""

    says = "the Dark Master reads a Story Hook: {hook}"
    private = ("hook",)
    hook: str
    seen_by: int = EVERYONE
