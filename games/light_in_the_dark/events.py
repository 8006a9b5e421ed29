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
    says = "the Hero steps to {space}"
    space: str


@define
class Jumped(Event):
    says = "the Hero jumps over {over} to {space}"
    over: str
    space: str


@define
class Escaped(Event):
    """Spans the errata's escape, up to the landing."""

    says = "the Hero is stuck, and leaves the road"


@define
class HerbTaken(Event):
    says = "the Hero takes the Herb on {space}"
    space: str


@define
class ItemTaken(Event):
    says = "the Hero takes the Item on {space}"
    space: str


@define
class VillageHealed(Event):
    says = "the Village on {space} is healed"
    space: str


@define
class ItemUsed(Event):
    says = "{item} is used: {option}"
    item: str
    option: str


@define
class ItemDiscarded(Event):
    says = "{item} is discarded"
    item: str


@define
class Gained(Event):
    """The amount is before the top of the track cuts it short."""

    says = "the Hero gains {amount} {stat}"
    stat: Stat
    amount: int


@define
class Lost(Event):
    says = "the Hero loses 1 {stat}"
    stat: Stat


@define
class EnemyMoved(Event):
    says = "{enemy} moves from {start} to {space}"
    enemy: str
    start: str
    space: str


@define
class Engaged(Event):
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
    says = "Hero {hero}, Enemy {enemy}"
    hero: int
    enemy: int


@define
class Pushed(Event):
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
    says = "Enemies now have +{modifier} Strength"
    modifier: int


@define
class Respawned(Event):
    says = "Enemies respawn"


@define
class QuestCompleted(Event):
    says = "the Quest {quest} is completed for {renown} Renown"
    quest: str
    renown: int


@define
class Scored(Event):
    ending: str
    score: int
    rating: str

    @property
    def text(self) -> str:
        rating = self.rating.replace("_", " ") or "no rating"
        return f"the game scores {self.score} Renown: {rating}"
