"""Everything on the table. It is plain data, so the core can copy, save and hide it."""

from typing import Final, TypeAlias

from attrs import Factory, define, frozen

from tabletop_engine.core import Deck, GameState, Scope

from .cards import Content, Stat
from .options import Options

PLAYER: Final = 0
"""The only seat."""

Layout: TypeAlias = tuple[tuple[str, int, int], ...]
"""Each Terrain card with its column and row, in the order placed. Rows grow southwards."""


@frozen
class Held:
    """An Item card in the Hero's hands."""

    card: str
    uses: int


@define
class Hero:
    sheet: str = ""
    """The id of the Hero card."""
    space: str = ""
    health: int = 1
    speed: int = 1
    strength: int = 1
    herbs: int = 0
    items: tuple[Held, ...] = ()

    def stat(self, stat: Stat) -> int:
        value: int = getattr(self, stat)
        return value


@frozen
class Record:
    """How one game went."""

    hero: str
    ending: str
    score: int
    difficulty: str
    rating: str
    """Empty for a lost game."""


@define
class MoveAction(Scope):
    spent: int = 0
    """Movement points."""
    jumped: tuple[str, ...] = ()
    """Where the Enemies stand that were jumped over, and so force no stop."""


@define
class EnemyPhase(Scope):
    waiting: tuple[str, ...]
    """Where the Enemies stand that have yet to move."""


@define
class Combat(Scope):
    """A fight with the Enemy on `space`. The fields after `health` last for one combat round."""

    space: str
    enemy: str
    health: int
    white: tuple[int, ...] = ()
    black: tuple[int, ...] = ()
    poisoned: bool = False
    charmed: bool = False
    shielded: bool = False


@define(kw_only=True)
class State(GameState):
    hero: Hero = Factory(Hero)

    layout: Layout = ()
    enemies: dict[str, str] = Factory(dict)
    """By space: an Enemy type, or the id of the Boss."""
    herbs: tuple[str, ...] = ()
    """The spaces that hold a Herb token."""
    items: tuple[str, ...] = ()
    """The spaces that hold an Item token."""
    villages: tuple[str, ...] = ()
    """The Sick Villages."""
    supply: dict[str, int]

    terrain_deck: Deck
    buried: tuple[str, ...]
    """The Boss Terrain card, until the Terrain deck is down to the packet that holds it."""
    enemy_deck: Deck
    item_deck: Deck
    boss_deck: Deck
    boss: str = ""
    """The Boss card, once it is revealed."""

    round: int = 1
    moves_left: int = 0
    """Move actions not yet begun."""
    modifier: int = 0
    """The Enemy Strength modifier."""
    quests: tuple[str, ...] = ()
    deeds: tuple[str, ...] = ()
    """What the Hero has done during the active Quest: "cure", "explore", or an Enemy type slain."""
    completed: tuple[str, ...] = ()
    renown: int = 0
    """From Quests. The final score is in `records`."""

    records: tuple[Record, ...] = ()
    """One for each finished game. Only a campaign has more than one."""


def new_state(content: Content, options: Options) -> State:
    """The box, before set-up."""
    boss_terrain = content.boss_terrain
    return State(
        supply=dict(content.supply),
        terrain_deck=Deck.of("terrain", [card for card in content.terrain if card != boss_terrain]),
        buried=(boss_terrain,),
        enemy_deck=Deck.of("enemies", content.enemy_deck),
        item_deck=Deck.of("items", content.item_deck),
        boss_deck=Deck.of("bosses", content.bosses),
    )
