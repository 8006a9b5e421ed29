"""The shape of each kind of card. The cards themselves are in `content/`, a file per section."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Final, Literal, NamedTuple, TypeAlias, get_args

from attrs import frozen

from tabletop_engine.core import (
    ORTHOGONAL,
    Card,
    Count,
    Magnitude,
    Origin,
    Outcome,
    Positive,
    Range,
    Ref,
    Signed,
    Square,
    Tagged,
    content_index,
    copies_of,
    counted,
    describe,
    listed,
    paragraph,
)

Stat: TypeAlias = Literal["health", "speed", "strength"]
Side: TypeAlias = Literal["north", "east", "south", "west"]
Icon: TypeAlias = Literal["", "herb", "item", "village", "enemy", "start", "boss"]
Tier: TypeAlias = Literal["starting", "middle", "end"]
Moment: TypeAlias = Literal["move", "contact", "before_roll", "after_roll"]
EnemyType: TypeAlias = Annotated[str, Ref("enemies")]

STATS: Final[tuple[Stat, ...]] = ("health", "speed", "strength")
TIERS: Final[tuple[Tier, ...]] = ("starting", "middle", "end")
SIDES: Final[tuple[Side, ...]] = ("north", "east", "south", "west")
TOWARDS: Final[dict[Side, Square]] = dict(zip(SIDES, ORTHOGONAL, strict=True))
TOKENS: Final = ("herb", "item", "village")
_TOKEN_RULES: Final = {
    "herb": (
        "stand on it and end your Move action to take it",
        "spend it to heal a Sick Village next to you",
    ),
    "item": (
        "stand on it and end your Move action to draw an Item card",
        "if you then hold too many, discard one",
    ),
    "village": (
        "a Sick Village, which neither you nor an Enemy can enter",
        "from the next space, spend a Herb and end your Move action to heal it and open the road",
    ),
}
CURED: Final = "cure"
EXPLORED: Final = "explore"
"""Deeds that Quests count. Every other deed is the type of an Enemy slain."""
CARD_SIZE: Final = 8
"""Spaces are drawn at coordinates from 0 to this, counted from the top left of their card."""
Coordinate: TypeAlias = Annotated[int, Range(1, CARD_SIZE - 1)]


def _named(enemy: str) -> str:
    return describe(enemy).title()


def space_id(card: str, spot: str) -> str:
    """Such as "04.b" or "04.north"."""
    return f"{card}.{spot}"


@frozen
class Spot:
    """A full circle on a Terrain card. No rule reads `x` or `y`."""

    x: Coordinate
    y: Coordinate
    icon: Icon = ""


@frozen(kw_only=True)
class TerrainCard(Card):
    """Besides its `spaces`, each card has a half-circle named after each of its four sides."""

    spaces: Mapping[str, Spot]
    roads: tuple[tuple[str, ...], ...]
    """Each road lists the spaces that it runs through."""
    strength: Signed = 0

    @property
    def stretches(self) -> list[tuple[str, str]]:
        return [stretch for road in self.roads for stretch in pairwise(road)]

    def marked(self, icon: str) -> list[str]:
        """The ids of the spaces that show `icon`."""
        return [space_id(self.id, name) for name, spot in self.spaces.items() if spot.icon == icon]

    @property
    def text(self) -> str:
        roads = listed("-".join(road) for road in self.roads)
        icons = listed(f"{s.icon.title()} on {name}" for name, s in self.spaces.items() if s.icon)
        return paragraph(
            f"its roads run {roads}" if roads else "it has no roads",
            f"it shows {icons or 'no icon'}",
            f"its Terrain Strength is {self.strength}" if self.strength else "",
        )


@frozen(kw_only=True)
class HeroSheet(Card):
    crowns: Magnitude
    health: Positive
    speed: Positive
    strength: Positive
    top: Mapping[Stat, Positive]
    """The last space of each track."""
    specialty: EnemyType
    bonus: Signed = 1
    """Strength against the type of its specialty."""

    @property
    def text(self) -> str:
        tracks = (f"{getattr(self, s)} {s.title()} of {self.top.get(s)}" for s in STATS)
        return paragraph(
            f"a Hero of {counted(self.crowns, 'crown')}, who starts with {listed(tracks)}",
            f"they have {self.bonus:+} Strength against any {_named(self.specialty)}",
            "each crown adds 1 to a winning score",
        )


@frozen(kw_only=True)
class EnemyCard(Card):
    """A column of the Enemy Stats card, with the number of its cards and tokens."""

    order: Signed
    """Lower moves earlier, and counts as stronger when tokens run short."""
    copies: Count
    tokens: Count
    health: Positive
    speed: Count
    strength: Magnitude
    reward: tuple[Stat, ...]
    """The Hero gains 1 in one of these."""

    @property
    def text(self) -> str:
        reward = listed(map(str.title, self.reward), "or")
        return paragraph(
            f"an Enemy with {self.health} Health, {self.speed} Speed and {self.strength} Strength",
            f"it is number {self.order} in the order of moving",
            f"defeat it to gain 1 {reward}" if reward else "",
            f"the box has {counted(self.copies, 'card')} and {counted(self.tokens, 'token')}",
        )


@frozen(kw_only=True)
class BossCard(Card):
    enemy: EnemyType
    health: Positive
    speed: Count
    takes: Literal["health", "speed", "strength", "item"]
    """Its Spawn Effect."""

    @property
    def text(self) -> str:
        return paragraph(
            f"a {_named(self.enemy)} Boss with {self.health} Health and {self.speed} Speed",
            f"when it is revealed, lose 1 {self.takes.title()}",
        )


@frozen
class ItemEffect(Outcome):
    """One way to use an Item. The kinds are in `vocabulary/effects.py`."""

    moments: ClassVar[tuple[Moment, ...]] = ()
    gives_a_herb: ClassVar[bool] = False

    @property
    def word(self) -> str:
        """Its name in an action, as in "use dragon_shield push"."""
        return self.tag

    def parts(self, room: Callable[[Stat], int]) -> Mapping[str, "ItemEffect"]:
        """The ways to take less than all of it, by their words, given the room on each track."""
        return {}


@frozen(kw_only=True)
class ItemCard(Card):
    copies: Count
    uses: Count = 0
    """None at all for an ongoing Item."""
    options: tuple[ItemEffect, ...] = ()
    strength: Signed = 0
    """Added to the Hero's total for as long as it is held."""

    @property
    def text(self) -> str:
        options = ", or to ".join(option.text for option in self.options)
        times = "once" if self.uses == 1 else f"{self.uses} times"
        return paragraph(
            f"you have {self.strength:+} Strength in combat" if self.strength else "",
            f"use it {times} to {options}" if options else "",
            f"the deck has {counted(self.copies, 'copy', 'copies')}",
        )


@frozen
class Goal(Tagged):
    """Something that a Quest asks for. The kinds are in `vocabulary/goals.py`."""

    count: Positive

    def progress(self, state: Any) -> int:
        """How far the Hero has got towards `count`."""
        raise NotImplementedError


@frozen(kw_only=True)
class QuestCard(Card):
    tier: Tier
    renown: Magnitude
    goals: tuple[Goal, ...]
    rounds: Positive
    """How many spaces its time track has."""
    strength_icons: tuple[Positive, ...] = ()
    """The spaces that show one, counted from 1."""
    respawn_icons: tuple[Positive, ...] = ()

    @property
    def task(self) -> str:
        return " and ".join(goal.text for goal in self.goals)

    @property
    def text(self) -> str:
        icons = (
            ("a Strength icon, which makes Enemies stronger,", self.strength_icons),
            ("a Respawn icon, which brings new Enemies,", self.respawn_icons),
        )
        return paragraph(
            f"{self.task} within {counted(self.rounds, 'round')} for {self.renown} Renown",
            f"it is one of the {self.tier.title()} Quests",
            *(f"{icon} is on its round {listed(map(str, at))}" for icon, at in icons if at),
        )


@frozen(kw_only=True)
class Token(Card):
    copies: Count

    @property
    def text(self) -> str:
        return paragraph(
            *_TOKEN_RULES.get(self.id, ()), f"the box has {counted(self.copies, 'token')}"
        )


@frozen(kw_only=True)
class Difficulty(Card):
    """A column of the score table."""

    quest_renown: Magnitude
    """The least Renown on the three Quests that makes a game this hard."""
    ratings: Mapping[str, Signed]
    """The least score for each."""

    @property
    def text(self) -> str:
        ratings = listed(f'{least} for "{describe(name)}"' for name, least in self.ratings.items())
        return paragraph(f"with Quests of {self.quest_renown} Renown or more, score {ratings}")


@frozen(kw_only=True)
class Numbers:
    """Those of the rulebook that a table may want to change."""

    origin: Origin
    move_actions: Annotated[int, Range(1, 100)]
    item_limit: Annotated[int, Range(0, 100)]
    strength_modifiers: Positive
    cards_with_the_boss: Count


class Figure(NamedTuple):
    """What the rules need to know about a token on the map, be it an Enemy or a Boss."""

    name: str
    type: str
    order: int
    health: int
    speed: int
    strength: int


@frozen(slots=False, eq=False)
class Content:
    """The box. The properties are indexes, each worked out once."""

    terrain: Mapping[str, TerrainCard]
    heroes: Mapping[str, HeroSheet]
    enemies: Mapping[str, EnemyCard]
    bosses: Mapping[str, BossCard]
    items: Mapping[str, ItemCard]
    quests: Mapping[str, QuestCard]
    tokens: Mapping[str, Token]
    difficulties: Mapping[str, Difficulty]
    numbers: Numbers

    @content_index
    def figures(self) -> Mapping[str, Figure]:
        figures = {
            e.id: Figure(e.name, e.id, e.order, e.health, e.speed, e.strength)
            for e in self.enemies.values()
        }
        for boss in self.bosses.values():
            basic = figures[boss.enemy]
            figures[boss.id] = basic._replace(name=boss.name, health=boss.health, speed=boss.speed)
        return figures

    @content_index
    def next_weaker(self) -> Mapping[str, str]:
        return dict(pairwise(sorted(self.enemies, key=lambda enemy: self.enemies[enemy].order)))

    @content_index
    def enemy_deck(self) -> tuple[str, ...]:
        return copies_of(self.enemies.values())

    @content_index
    def item_deck(self) -> tuple[str, ...]:
        return copies_of(self.items.values())

    @content_index
    def supply(self) -> Mapping[str, int]:
        """How many of each token the box holds."""
        enemies = {card.id: card.tokens for card in self.enemies.values()}
        return {token.id: token.copies for token in self.tokens.values()} | enemies

    @content_index
    def marked(self) -> Mapping[tuple[str, Icon], tuple[str, ...]]:
        """The spaces of each Terrain card that show each icon."""
        return {
            (card.id, icon): tuple(card.marked(icon))
            for card in self.terrain.values()
            for icon in get_args(Icon)
        }

    @content_index
    def starting_terrain(self) -> tuple[str, ...]:
        return tuple(card.id for card in self.terrain.values() if card.marked("start"))

    @content_index
    def boss_terrain(self) -> str:
        return next(card.id for card in self.terrain.values() if card.marked("boss"))

    @content_index
    def piles(self) -> Mapping[Tier, tuple[str, ...]]:
        return {t: tuple(q.id for q in self.quests.values() if q.tier == t) for t in TIERS}

    @content_index
    def ladder(self) -> tuple[Difficulty, ...]:
        """The difficulties, easiest first."""
        return tuple(sorted(self.difficulties.values(), key=lambda each: each.quest_renown))

    @content_index
    def icons(self) -> Mapping[str, Icon]:
        """Every space that there can be, with its icon."""
        icons: dict[str, Icon] = {}
        for card in self.terrain.values():
            icons |= {space_id(card.id, name): spot.icon for name, spot in card.spaces.items()}
            icons |= {space_id(card.id, side): "" for side in SIDES}
        return icons
