"""What can happen. Logs print these, and properties hang on them."""

from attrs import define

from tabletop_engine.core import Event

from .cards import Stat


@define
class CardPlaced(Event):
    """Spans the placing of a Terrain card, its tokens and any Boss."""

    says = "Terrain card {card} is placed at {column}, {row}"
    card: str
    column: int
    row: int


@define
class Spawned(Event):
    """An Enemy token is put on an Enemy icon."""

    says = "{enemy} appears on {space}"
    enemy: str
    space: str


@define
class BossRevealed(Event):
    """Spans the Spawn Effect."""

    says = "the Boss, {boss}, appears on {space}"
    boss: str
    space: str


@define
class Stepped(Event):
    """The Hero spends a Movement point on one stretch of road."""

    says = "the Hero steps to {space}"
    space: str


@define
class Jumped(Event):
    """The Hero jumps over an Enemy or a Sick Village."""

    says = "the Hero jumps over {over} to {space}"
    over: str
    space: str


@define
class Escaped(Event):
    """Spans the errata's escape, up to the landing."""

    says = "the Hero is stuck, and leaves the road"


@define
class HerbTaken(Event):
    """The Hero picks up a Herb token."""

    says = "the Hero takes the Herb on {space}"
    space: str


@define
class ItemTaken(Event):
    """Spans picking up an Item token and drawing its card."""

    says = "the Hero takes the Item on {space}"
    space: str


@define
class VillageHealed(Event):
    """The Hero spends a Herb on an adjacent Sick Village."""

    says = "the Village on {space} is healed"
    space: str


@define
class ItemUsed(Event):
    """Spans one use of an Item and its effect."""

    says = "{item} is used: {option}"
    item: str
    option: str


@define
class ItemDiscarded(Event):
    """An Item goes to the discard pile, used up or given up."""

    says = "{item} is discarded"
    item: str


@define
class Gained(Event):
    """The amount is what fits on the track, which may be 0."""

    says = "the Hero gains {amount} {stat}"
    stat: Stat
    amount: int


@define
class Lost(Event):
    """One of the Hero's tracks falls by 1."""

    says = "the Hero loses 1 {stat}"
    stat: Stat


@define
class EnemyMoved(Event):
    """An Enemy moves towards the Hero in the Enemy phase."""

    says = "{enemy} moves from {start} to {space}"
    enemy: str
    start: str
    space: str


@define
class Engaged(Event):
    """A combat begins."""

    says = "the Hero fights {enemy} on {space}"
    enemy: str
    space: str


@define
class CombatRoundFought(Event):
    """Spans the Item, the roll and the damage."""

    says = "a combat round against {enemy}"
    enemy: str


@define
class Compared(Event):
    """Spans comparing the totals of a combat round, and the damage."""

    says = "Hero {hero}, Enemy {enemy}"
    hero: int
    enemy: int


@define
class Pushed(Event):
    """An Item pushes the Enemy away, which ends the combat."""

    says = "{enemy} is pushed from {start} to {space}"
    enemy: str
    start: str
    space: str


@define
class EnemyDefeated(Event):
    """Spans the reward."""

    says = "{enemy} on {space} is defeated"
    enemy: str
    space: str


@define
class TimeAdvanced(Event):
    """Spans the icons of the new space."""

    says = "round {round} begins"
    round: int


@define
class EnemiesStrengthened(Event):
    """The Enemy Strength modifier rises at an icon of the time track."""

    says = "Enemies now have +{modifier} Strength"
    modifier: int


@define
class Respawned(Event):
    """Spans refilling the empty Enemy icons."""

    says = "Enemies respawn"


@define
class QuestCompleted(Event):
    """The active Quest's goals are met, and its Renown is earned."""

    says = "the Quest {quest} is completed for {renown} Renown"
    quest: str
    renown: int


@define
class Scored(Event):
    """A game ends, and gets its score and rating."""

    ending: str
    score: int
    rating: str

    @property
    def text(self) -> str:
        rating = self.rating.replace("_", " ") or "no rating"
        return f"the game scores {self.score} Renown: {rating}"
