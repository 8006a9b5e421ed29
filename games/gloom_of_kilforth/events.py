"""What happens in a game. Those that say so span the change that they name."""

from attrs import define, field

from tabletop_engine.core import Event


@define
class HeroCreated(Event):
    says = "seat {seat} is the {race} {hero_class}, on the saga {saga}"
    seat: int
    race: str
    hero_class: str
    saga: str


@define
class AncientDrawn(Event):
    says = "the heroes face the {ancient}"
    ancient: str


@define
class DayBegan(Event):
    """Spans Breaking Camp."""

    says = "Day {day} begins"
    day: int


@define
class TurnBegan(Event):
    says = "seat {seat} takes a turn"
    seat: int


@define
class Acted(Event):
    """Spans an Action and its AP. `kind` is one of the nine, or empty for an ability of no type."""

    says = "seat {seat} acts: {action}"
    seat: int
    kind: str
    action: str = field(converter=str)
    """Its label."""


@define
class Camped(Event):
    """Spans making Camp."""

    says = "seat {seat} makes Camp"
    seat: int
    forced: bool


@define
class Moved(Event):
    """Spans a Move and the encounter that it draws."""

    says = "seat {seat} moves to {to}"
    seat: int
    left: str
    to: str


@define
class Relocated(Event):
    """Spans the relocation."""

    says = "seat {seat} relocates to {to}"
    seat: int
    to: str


@define
class Unhid(Event):
    says = "seat {seat} is no longer Hidden"
    seat: int


@define
class HpLost(Event):
    """Spans the loss, and that of the AP."""

    says = "seat {seat} loses {amount} HP"
    seat: int
    amount: int


@define
class Healed(Event):
    """Spans the healing."""

    says = "seat {seat} heals up to {amount} HP"
    seat: int
    amount: int


@define
class GoldChanged(Event):
    """Spans the change."""

    says = "the gold of seat {seat} changes by {amount}"
    seat: int
    amount: int


@define
class EncounterPlaced(Event):
    """Spans the placing."""

    says = "{encounter} is placed at {location}"
    encounter: str
    location: str


@define
class EventResolved(Event):
    """Spans the Event and its discard."""

    says = "the Event {card} is resolved"
    card: str


@define
class ObstaclesChanged(Event):
    """Spans the change."""

    says = "the obstacles at {location} change by {amount}"
    location: str
    amount: int


@define
class PlotPlaced(Event):
    """Spans the placing."""

    says = "the Plot {plot} is placed at {location}"
    plot: str
    location: str


@define
class PlotCleared(Event):
    """Spans taking it into hand."""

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
    says = "{foe} Tests against seat {seat}: {successes} from {dice}"
    foe: str
    seat: int
    dice: tuple[int, ...]
    successes: int


@define
class FateCalled(Event):
    """Spans the payment and the success."""

    says = "seat {seat} calls on Fate with a {paid_with}"
    seat: int
    paid_with: str


@define
class Angered(Event):
    """Spans placing the token."""

    says = "{stranger} becomes an Enemy to seat {seat}"
    seat: int
    stranger: str


@define
class EncounterDefeated(Event):
    """Spans the three Reward steps."""

    says = "seat {seat} defeats {encounter}"
    seat: int
    encounter: str
    attribute: str


@define
class LootDrawn(Event):
    """Spans holding or resolving the token."""

    says = "seat {seat} draws the Loot {token}"
    seat: int
    token: str


@define
class AssetGained(Event):
    """Spans its arrival."""

    says = "seat {seat} puts {card} into play"
    seat: int
    card: str


@define
class Discarded(Event):
    """Spans the loss of a rumour, an asset or a Loot token."""

    says = "seat {seat} discards {card}"
    seat: int
    card: str


@define
class Bought(Event):
    """Spans the payment and the card's arrival."""

    says = "seat {seat} buys {card}"
    seat: int
    card: str


@define
class Sold(Event):
    """Spans the sale."""

    says = "seat {seat} sells {card}"
    seat: int
    card: str


@define
class SkillLearned(Event):
    """Spans gaining it."""

    says = "seat {seat} learns {skill}"
    seat: int
    skill: str


@define
class ChapterCompleted(Event):
    """Spans the health and the skill that it gives."""

    says = "seat {seat} completes chapter {chapter}"
    seat: int
    chapter: int
    by_pressure: bool


@define
class FinaleCompleted(Event):
    """Spans the Totem and the Ancients' arrival."""

    says = "seat {seat} completes the Finale {finale}"
    seat: int
    finale: str


@define
class AncientArrived(Event):
    says = "the {ancient} appears at {location}"
    ancient: str
    location: str


@define
class Engaged(Event):
    says = "seat {seat} engages {foe}"
    seat: int
    foe: str


@define
class Evaded(Event):
    """Spans noting the evasion."""

    says = "seat {seat} evades {foe}"
    seat: int
    foe: str


@define
class Skirmished(Event):
    """Spans the losses of both sides."""

    says = "{foe} loses {hits} HP, and deals {wounds}"
    foe: str
    hits: int
    wounds: tuple[int, ...]


@define
class Escaped(Event):
    """Spans the flight and the Camp."""

    says = "seat {seat} escapes to {to}"
    seat: int
    to: str


@define
class Stalemated(Event):
    says = "nobody can be hurt, so the battle with {foe} ends"
    foe: str


@define
class HeroDefeated(Event):
    """Spans the consequences."""

    says = "seat {seat} is defeated"
    seat: int


@define
class Eliminated(Event):
    """Spans the return of their cards and tokens."""

    says = "seat {seat} is eliminated"
    seat: int


@define
class Recovered(Event):
    """Spans a defeated hero's return at Dawn."""

    says = "seat {seat} recovers"
    seat: int


@define
class Assaulted(Event):
    """Spans attaching its Plots."""

    says = "seat {seat} Assaults the {ancient}"
    seat: int
    ancient: str


@define
class AncientDefeated(Event):
    """Spans taking its gold."""

    says = "seat {seat} defeats the {ancient}"
    seat: int
    ancient: str


@define
class Overcame(Event):
    """Spans the reward."""

    says = "seat {seat} Overcomes {encounter}"
    seat: int
    encounter: str


@define
class Exchanged(Event):
    """Spans both directions of an exchange."""

    says = "seat {seat} exchanges with seat {partner}"
    seat: int
    partner: int


@define
class TeamJoined(Event):
    """Spans joining."""

    says = "seat {seat} joins the Team of seat {leader}"
    seat: int
    leader: int


@define
class NightCardDrawn(Event):
    """Spans the Darkness step."""

    says = "Night falls: {card}"
    card: str


@define
class GloomFell(Event):
    """Spans the flip."""

    says = "{location} falls into gloom"
    location: str


@define
class GloomLifted(Event):
    """Spans the flip."""

    says = "the gloom lifts from {location}"
    location: str


@define
class WeatherChanged(Event):
    """Spans the change."""

    says = "the Weather is now {card}"
    card: str
