"""What happens in a game. Those that say so span the change that they name."""

from attrs import define, field

from tabletop_engine.core import Event


@define
class HeroCreated(Event):
    """A seat has its race, class and saga."""

    says = "seat {seat} is the {race} {hero_class}, on the saga {saga}"
    seat: int
    race: str
    hero_class: str
    saga: str


@define
class AncientDrawn(Event):
    """Set-up names an Ancient that the heroes will face."""

    says = "the heroes face the {ancient}"
    ancient: str


@define
class DayBegan(Event):
    """A Day begins. Spans Breaking Camp, but not the abilities that it sets off."""

    says = "Day {day} begins"
    day: int


@define
class TurnBegan(Event):
    """A hero's turn begins."""

    says = "seat {seat} takes a turn"
    seat: int


@define
class Acted(Event):
    """A hero performs an Action. Spans it and the payment of its AP.

    `kind` is one of the nine, or empty for an ability of no type.
    """

    says = "seat {seat} acts: {action}"
    seat: int
    kind: str
    action: str = field(converter=str)
    """Its label."""


@define
class Camped(Event):
    """A hero makes Camp, by choice or `forced`. Spans the loss of AP and taking the marker."""

    says = "seat {seat} makes Camp"
    seat: int
    forced: bool


@define
class Moved(Event):
    """A hero Moves. Spans the Move and the encounter that it draws."""

    says = "seat {seat} moves to {to}"
    seat: int
    left: str
    to: str


@define
class Relocated(Event):
    """A card puts a hero on another location, with no Move. Spans the relocation."""

    says = "seat {seat} relocates to {to}"
    seat: int
    to: str


@define
class Unhid(Event):
    """A hero stops being Hidden during the Day or the Night, other than by defeat or at Dawn."""

    says = "seat {seat} is no longer Hidden"
    seat: int


@define
class HpLost(Event):
    """A hero loses HP. Spans the loss, and that of the AP."""

    says = "seat {seat} loses {amount} HP"
    seat: int
    amount: int


@define
class Healed(Event):
    """A hurt hero heals `amount` HP, or up to their maximum. Spans the healing."""

    says = "seat {seat} heals up to {amount} HP"
    seat: int
    amount: int
    room: int = 0
    """How far the hero was below their maximum."""


@define
class GoldChanged(Event):
    """A hero gains or loses gold, other than by an exchange. Spans the change."""

    says = "the gold of seat {seat} changes by {amount}"
    seat: int
    amount: int


@define
class EncounterPlaced(Event):
    """An encounter is put on a location, or moves to another. Spans the placing."""

    says = "{encounter} is placed at {location}"
    encounter: str
    location: str


@define
class EventResolved(Event):
    """A revealed Event card takes effect. Spans the Event and its discard."""

    says = "the Event {card} is resolved"
    card: str


@define
class ObstaclesChanged(Event):
    """Obstacles are placed on a location or removed from it. Spans the change."""

    says = "the obstacles at {location} change by {amount}"
    location: str
    amount: int


@define
class PlotPlaced(Event):
    """An Ancient's Plot is put on a location. Spans the placing."""

    says = "the Plot {plot} is placed at {location}"
    plot: str
    location: str


@define
class PlotCleared(Event):
    """A hero Clears a Plot from the map. Spans taking it into hand."""

    says = "seat {seat} clears the Plot {plot}"
    seat: int
    plot: str


@define
class Tested(Event):
    """The result of a hero's Test, after re-rolls and Fate."""

    says = "seat {seat} Tests {attribute} against {against}: {successes} from {dice}"
    seat: int
    attribute: str
    purpose: str
    against: str
    dice: tuple[int, ...]
    successes: int


@define
class FoeTested(Event):
    """A foe has rolled its dice against one hero in a Skirmish."""

    says = "{foe} Tests against seat {seat}: {successes} from {dice}"
    foe: str
    seat: int
    dice: tuple[int, ...]
    successes: int


@define
class FateCalled(Event):
    """A hero calls on Fate with a token or a rumour. Spans the payment and the success."""

    says = "seat {seat} calls on Fate with a {paid_with}"
    seat: int
    paid_with: str


@define
class Angered(Event):
    """A Stranger becomes one hero's Enemy. Spans placing the token."""

    says = "{stranger} becomes an Enemy to seat {seat}"
    seat: int
    stranger: str


@define
class EncounterDefeated(Event):
    """A hero defeats an encounter, by any means. Spans the three Reward steps."""

    says = "seat {seat} defeats {encounter}"
    seat: int
    encounter: str
    attribute: str


@define
class LootDrawn(Event):
    """A hero draws a Loot token. Spans holding or resolving it."""

    says = "seat {seat} draws the Loot {token}"
    seat: int
    token: str


@define
class AssetGained(Event):
    """A hero puts a reward or a Totem into play. Spans its arrival."""

    says = "seat {seat} puts {card} into play"
    seat: int
    card: str


@define
class Discarded(Event):
    """A hero gives up a rumour, an asset or a Loot token. Spans the loss."""

    says = "seat {seat} discards {card}"
    seat: int
    card: str


@define
class Bought(Event):
    """A hero buys a reward at the Market. Spans the payment and the card's arrival."""

    says = "seat {seat} buys {card}"
    seat: int
    card: str


@define
class Sold(Event):
    """A hero sells a rumour or an asset at the Market. Spans the gold and the discard."""

    says = "seat {seat} sells {card}"
    seat: int
    card: str


@define
class SkillLearned(Event):
    """A hero gains a skill, from a chapter or a card. Spans gaining it."""

    says = "seat {seat} learns {skill}"
    seat: int
    skill: str


@define
class ChapterCompleted(Event):
    """A hero completes a chapter, by Regale or by pressure. Spans its health and its skill."""

    says = "seat {seat} completes chapter {chapter}"
    seat: int
    chapter: int
    by_pressure: bool


@define
class FinaleCompleted(Event):
    """A hero completes their Finale. Spans the Totem and the Ancients' arrival."""

    says = "seat {seat} completes the Finale {finale}"
    seat: int
    finale: str


@define
class AncientArrived(Event):
    """An Ancient is put on the map, as the first Finale is completed."""

    says = "the {ancient} appears at {location}"
    ancient: str
    location: str


@define
class Engaged(Event):
    """An engagement with an Enemy or an Ancient begins."""

    says = "seat {seat} engages {foe}"
    seat: int
    foe: str


@define
class Evaded(Event):
    """A Hidden hero evades an Enemy. Spans noting the evasion."""

    says = "seat {seat} evades {foe}"
    seat: int
    foe: str


@define
class Skirmished(Event):
    """A battle round's successes are applied. Spans the losses of both sides."""

    says = "{foe} loses {hits} HP, and deals {wounds}"
    foe: str
    hits: int
    wounds: tuple[int, ...]


@define
class Escaped(Event):
    """A hero escapes from a battle. Spans the flight and the Camp."""

    says = "seat {seat} escapes to {to}"
    seat: int
    to: str


@define
class Stalemated(Event):
    """A battle ends because nobody rolls a die, or at the engine's limit on its length."""

    says = "nobody can be hurt, so the battle with {foe} ends"
    foe: str


@define
class HeroDefeated(Event):
    """A hero has lost their last HP. Spans the Camp, the losses and the return to the city."""

    says = "seat {seat} is defeated"
    seat: int


@define
class Eliminated(Event):
    """A hero falls to an Ancient, for good. Spans the return of their cards and tokens."""

    says = "seat {seat} is eliminated"
    seat: int


@define
class Recovered(Event):
    """A defeated hero comes back at Dawn. Spans the return of their HP."""

    says = "seat {seat} recovers"
    seat: int


@define
class Assaulted(Event):
    """A hero begins an Assault on an Ancient. Spans attaching its Plots."""

    says = "seat {seat} Assaults the {ancient}"
    seat: int
    ancient: str


@define
class AncientDefeated(Event):
    """An Ancient is defeated and leaves the map. Spans taking its gold."""

    says = "seat {seat} defeats the {ancient}"
    seat: int
    ancient: str


@define
class Overcame(Event):
    """A hero defeats an encounter by its Weakness. Spans the reward."""

    says = "seat {seat} Overcomes {encounter}"
    seat: int
    encounter: str


@define
class Exchanged(Event):
    """Two heroes carry out an exchange that they have agreed. Spans both directions."""

    says = "seat {seat} exchanges with seat {partner}"
    seat: int
    partner: int


@define
class TeamJoined(Event):
    """A hero joins the active hero's Team. Spans joining, and coming out of hiding."""

    says = "seat {seat} joins the Team of seat {leader}"
    seat: int
    leader: int


@define
class NightCardDrawn(Event):
    """A Night card is revealed. Spans the Darkness step."""

    says = "Night falls: {card}"
    card: str


@define
class GloomFell(Event):
    """A location falls into gloom. Spans the flip."""

    says = "{location} falls into gloom"
    location: str


@define
class GloomLifted(Event):
    """A card turns a gloom location back to its normal side. Spans the flip."""

    says = "the gloom lifts from {location}"
    location: str


@define
class WeatherChanged(Event):
    """A Weather card comes into play, in place of any other. Spans the change."""

    says = "the Weather is now {card}"
    card: str
