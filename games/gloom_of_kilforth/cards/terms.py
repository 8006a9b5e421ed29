"""Rulebook 3: the words that cards are written in, and what a clause declares about itself."""

from collections.abc import Iterable
from enum import Flag, auto
from functools import cache
from typing import TYPE_CHECKING, Annotated, ClassVar, Final, Literal, TypeAlias, get_args

from tabletop_engine.core import Ref, Tagged, find_all

Attribute: TypeAlias = Literal["fight", "study", "sneak", "influence"]
Terrain: TypeAlias = Literal["badlands", "forest", "mountain", "plains"]
RewardType: TypeAlias = Literal["ally", "item", "spell", "title"]
SkillType: TypeAlias = Literal["arcane", "martial", "pious", "shadow"]
CardType: TypeAlias = Literal[RewardType, "race", "class", "skill", "totem", "loot"]
"""What a card can be Immune to."""
ActionType: TypeAlias = Literal[
    "move", "clear", "search", "hide", "confront", "rest", "discover", "market", "regale"
]
Moment: TypeAlias = Literal[
    "any_time", "action", "revealed", "enters_play", "leaves_play", "trap", "trophy",
    "confront", "engagement", "battle_start", "round_start", "before_roll", "after_roll", "tested",
    "moved", "victory", "hp_lost", "hero_defeated", "chapter", "camp", "break_camp",
    "gloom_falls", "night",
]  # fmt: skip
"""When an ability works. "action" is As your Action, and "victory" follows a reward."""
Value: TypeAlias = Literal[
    Attribute, "dice", "battle_dice", "foe_dice", "foe_health", "foe_surprise", "target",
    "gloom_loss", "rest_healing", "market_anywhere", "foe_sneak",
]  # fmt: skip
"""What a modifier can change. "target" is the successes that a Confront needs."""

CITY: Final = "sprawl_city"
NIGHT: Final = "night"
LOOT: Final = "loot"
GLOOM_SIDE: Final = "#gloom"
"""Added to a location's id to name its other face as the source of an ability."""
ATTRIBUTES: Final[tuple[Attribute, ...]] = get_args(Attribute)
TERRAINS: Final[tuple[Terrain, ...]] = get_args(Terrain)
REWARD_TYPES: Final[tuple[RewardType, ...]] = get_args(RewardType)
ACTION_TYPES: Final[tuple[ActionType, ...]] = get_args(ActionType)
REWARD_ICONS: Final = {"enemy": "item", "place": "title", "quest": "spell", "stranger": "ally"}
UNIQUE_KEYWORDS: Final = {
    "ally": ("arcane", "martial", "pious", "shadow"),
    "item": ("armour", "jewellery", "potion", "weapon"),
    "spell": ("aid", "combat", "healing", "kinetic"),
    "title": ("order", "rank", "reputation", "steed"),
}
MAP_WIDE: Final = ("moved", "hero_defeated", "camp", "break_camp", "gloom_falls", "night")
"""The moments that are no interaction with one card, so that (Map) abilities reach everybody."""

LocationId: TypeAlias = Annotated[str, Ref("locations")]


def plot_deck(ancient: str) -> str:
    return f"{ancient}_plots"


def chapter_side(saga: str, chapter: int) -> str:
    """Names one chapter as the source of an ability."""
    return f"{saga}#chapter_{chapter}"


def card_with(source: str) -> str:
    """The card of which `source` is a side. A copy, such as "kobold#2", is a card of its own."""
    if "#" not in source:
        return source
    card, _, side = source.partition("#")
    return source if side.isdigit() else card


class Part(Flag):
    """What a clause can read or change. Two that share no part can come in either order."""

    NOTHING = 0
    HP = auto()
    AP = auto()
    """And whatever else serves only a later Action."""
    GOLD = auto()
    FATE = auto()
    OBSTACLES = auto()
    VALUES = auto()
    """Where a hero stands and the cards that reach them, and so their dice and abilities."""
    TABLE = HP | AP | GOLD | FATE | OBSTACLES | VALUES
    HIDING = auto()
    MOMENT = auto()
    """The Test or battle in progress, which will soon have moved on."""

    # `Flag` works these out in Python, and windows need them at every step.
    __hash__ = object.__hash__
    if not TYPE_CHECKING:
        __or__, __and__ = cache(Flag.__or__), cache(Flag.__and__)
        __contains__, __bool__ = cache(Flag.__contains__), cache(Flag.__bool__)


class Clause:
    """What an outcome, a condition or a cost declares about itself, for the rules and checks."""

    __slots__ = ()
    unveils: ClassVar[bool] = False
    reads_the_test: ClassVar[bool] = False
    needs_its_card: ClassVar[bool] = False
    """Whether it is a cost that is paid with the card on which it stands."""
    may_take_a_card: ClassVar[bool] = False
    """Whether it is a cost that can take a card out of play, if only by what it sets off."""

    @property
    def keyword(self) -> str:
        """The keyword that it names, if any."""
        return ""

    @property
    def touches(self) -> Part:
        """All that it can read or change, and all that it can set off."""
        return Part.TABLE | Part.MOMENT

    @property
    def successes_asked(self) -> int:
        """The successes by which it judges a Test."""
        return 0

    @property
    def ap_spent(self) -> int:
        return 0

    @property
    def is_free(self) -> bool:
        """Whether it is a cost of nothing."""
        return False


def clauses(parts: Iterable[object]) -> list[Clause]:
    """Those of an ability's outcomes, conditions or costs that declare anything."""
    return [part for part in parts if isinstance(part, Clause)]


def touched_by(records: object) -> Part:
    """By all the clauses inside `records`. One that declares nothing may touch anything."""
    touched = Part.NOTHING
    for part in find_all(Tagged, records):
        touched |= part.touches if isinstance(part, Clause) else ~Part.NOTHING
    return touched
