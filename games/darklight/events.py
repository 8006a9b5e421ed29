"""What happens in a game, for logs and properties."""

from attrs import define

from tabletop_engine.core import EVERYONE, Event, Square


@define
class AccursedCreated(Event):
    says = "seat {seat} plays the {sheet}"
    seat: int
    sheet: str


@define
class QuestBegan(Event):
    says = "the Quest {quest} begins: {prologue}"
    quest: str
    prologue: str


@define
class QuestEnded(Event):
    says = "the Quest {quest} is {outcome}"
    quest: str
    outcome: str


@define
class Narrated(Event):
    says = "{words}"
    words: str


@define
class DarknessRolled(Event):
    says = "the Darkness Roll is {roll}"
    roll: int


@define
class MarkerMoved(Event):
    says = "the Darkness Marker moves to {space}"
    private = ("space",)
    space: int
    seen_by: int = EVERYONE


@define
class DoorOpened(Event):
    says = "Archway {archway} opens"
    archway: int


@define
class Explored(Event):
    says = "{card} is Explored through Archway {archway}"
    card: str
    archway: int


@define
class EventActivated(Event):
    says = "seat {seat} activates {card}"
    seat: int
    card: str


@define
class Spawned(Event):
    says = "{figure} appears on {square}"
    figure: str
    square: Square


@define
class Channelled(Event):
    says = "seat {seat} Channels {source} Source"
    seat: int
    source: int


@define
class TurnBegan(Event):
    says = "{figure} takes a turn"
    figure: str


@define
class Moved(Event):
    says = "{figure} goes to {square} ({how})"
    figure: str
    square: Square
    how: str


@define
class Rested(Event):
    says = "seat {seat} refills 1 Stamina"
    seat: int


@define
class Attacked(Event):
    says = "{attacker} makes a {kind} attack on {target}"
    attacker: str
    target: str
    kind: str


@define
class ToHitRolled(Event):
    says = "{attacker} rolls {die} To Hit: {result}"
    attacker: str
    die: int
    result: str


@define
class Evaded(Event):
    says = "seat {seat} Evades"
    seat: int


@define
class Damaged(Event):
    says = "{figure} takes {damage} Damage against Armour {armour}"
    figure: str
    damage: int
    armour: int


@define
class Wounded(Event):
    says = "{figure} suffers {wounds} Wounds"
    figure: str
    wounds: int


@define
class Healed(Event):
    says = "{figure} is healed by {amount}"
    figure: str
    amount: int


@define
class Afflicted(Event):
    says = "{figure} suffers {condition}"
    figure: str
    condition: str


@define
class InsanityChanged(Event):
    says = "seat {seat}'s Insanity changes by {amount}"
    seat: int
    amount: int


@define
class Killed(Event):
    says = "{figure} is killed, a trophy for seat {seat}"
    figure: str
    seat: int


@define
class Died(Event):
    says = "seat {seat} dies"
    seat: int


@define
class Injured(Event):
    says = "seat {seat} has an Injury: {injury}"
    seat: int
    injury: str


@define
class LostForGood(Event):
    says = "seat {seat} is lost for good to {reason}"
    seat: int
    reason: str


@define
class Resurrected(Event):
    says = "seat {seat} returns to life"
    seat: int


@define
class HeartUsed(Event):
    says = "the Cursed Heart is used to {purpose}"
    purpose: str


@define
class Used(Event):
    says = "seat {seat} uses {power}"
    seat: int
    power: str


@define
class SpellRolled(Event):
    says = "seat {seat} casts {spell} with a total of {total}"
    seat: int
    spell: str
    total: int


@define
class Burned(Event):
    says = "seat {seat} suffers Source Burn {level}: {entry}"
    seat: int
    level: int
    entry: str


@define
class Tested(Event):
    says = "seat {seat} takes a {what} {level} Test: {sixes} sixes"
    private = ("sixes",)
    seat: int
    what: str
    level: int
    sixes: int
    seen_by: int = EVERYONE


@define
class Searched(Event):
    says = "seat {seat} Searches: {what}"
    seat: int
    what: str


@define
class ItemGained(Event):
    says = "seat {seat} gains {thing}"
    seat: int
    thing: str


@define
class Discarded(Event):
    says = "seat {seat} discards {thing}"
    seat: int
    thing: str


@define
class Traded(Event):
    says = "seat {seat} trades with seat {partner}"
    seat: int
    partner: int


@define
class FightEnded(Event):
    says = "the fight ends"


@define
class Escaped(Event):
    says = "seat {seat} escapes"
    seat: int


@define
class DayPassed(Event):
    says = "a day of the {place}"
    place: str


@define
class JourneyBegan(Event):
    says = "the party sets out for a {kind}"
    kind: str


@define
class DreadRolled(Event):
    says = "the Dread Roll is {dice}"
    private = ("dice",)
    dice: tuple[int, ...]
    seen_by: int = EVERYONE


@define
class HazardStruck(Event):
    says = "the Grim Warden comes: {entry}"
    entry: str


@define
class Arrived(Event):
    says = "the party arrives at {name}"
    name: str


@define
class Performed(Event):
    says = "seat {seat} takes the Activity {activity}"
    seat: int
    activity: str


@define
class LocationEventRolled(Event):
    says = "seat {seat} at the {location}: {entry}"
    seat: int
    location: str
    entry: str


@define
class ReputationChanged(Event):
    says = "seat {seat}'s Reputation changes by {amount}"
    seat: int
    amount: int


@define
class LevelGained(Event):
    says = "seat {seat} reaches Level {level}"
    seat: int
    level: int


@define
class StoryHookRolled(Event):
    says = "the Dark Master reads a Story Hook: {hook}"
    private = ("hook",)
    hook: str
    seen_by: int = EVERYONE
