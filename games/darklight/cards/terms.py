"""What all cards are written in: Attributes, Keywords, Slots and kinds of outcome."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Annotated, Final, Literal, TypeAlias, get_args

from tabletop_engine.core import Dice, Outcome, Range, Ref, Signed

if TYPE_CHECKING:
    from .box import Content


Attribute: TypeAlias = Literal["strength", "endurance", "agility", "perception", "mind", "charisma"]
Stat: TypeAlias = Literal[
    Attribute,
    "health", "sanity", "movement", "initiative", "belt",
    "melee_attacks", "melee_hit", "melee_damage", "ranged_attacks", "ranged_hit", "ranged_damage",
    "armour", "evasion", "fire_resistance", "poison_resistance", "casting", "source", "rerolls",
    "light", "cleave", "ignores_threat", "immune_ignited", "immune_poisoned", "immune_prone",
]  # fmt: skip
Keyword: TypeAlias = Literal[
    "melee", "ranged", "two_hands", "cleave", "catalyst", "light", "medium_armour", "heavy_armour",
    "unique", "food", "bedding", "shelter",
]  # fmt: skip
Slot: TypeAlias = Literal[
    "hand", "head", "body", "feet", "belt", "trinket", "heirloom", "censer", "none"
]
MonsterKeyword: TypeAlias = Literal["large", "demon", "rare_boss"]
Reward: TypeAlias = Literal["loot", "rare_loot"]
Stake: TypeAlias = Literal["harm", "healing", "madness", "heart", "money"]
Do: TypeAlias = tuple[Outcome, ...]
Bonus: TypeAlias = Mapping[Stat, Signed]
Amount: TypeAlias = Annotated[Dice, Range(-1_000_000, 1_000_000)]
HeartSize: TypeAlias = Annotated[int, Range(0, 6)]
ItemId: TypeAlias = Annotated[str, Ref("items")]
MonsterId: TypeAlias = Annotated[str, Ref("monsters")]
RoomId: TypeAlias = Annotated[str, Ref("dungeon", "rooms")]
ChapterId: TypeAlias = Annotated[str, Ref("chapters")]

ATTRIBUTES: Final[tuple[Attribute, ...]] = get_args(Attribute)
STATS: Final[tuple[Stat, ...]] = get_args(Stat)
LOCKPICKS: Final = "lockpicks"
REGULAR_DOOR: Final = "regular_door"
POSSESSED_CHEST: Final = "possessed_chest"
MAX_AREA: Final = 5
MAX_REACH: Final = 12
"""No move goes farther, which keeps the catalogue of actions finite."""
MAX_RANGE: Final = 50
"""The same for a weapon or a Power."""
MAX_POOL: Final = 1000
"""The most dice in a Test, and the most Dread Rolls in a day, that a pack's figures add up to."""
MAX_ATTACKS: Final = 100
"""The same for a Monster's attacks in a turn."""


def no_bonus() -> Bonus:
    return MappingProxyType({})


class Touching:
    """Marks an outcome to which it may matter whether a free move comes before it or after."""

    __slots__ = ()

    def touches(self) -> tuple[Stake, ...]:
        raise NotImplementedError


class Harmful(Touching):
    """Marks an outcome that deals Damage or Wounds."""

    __slots__ = ()

    def touches(self) -> tuple[Stake, ...]:
        return ("harm",)

    def most(self, content: "Content", user: Mapping[str, int]) -> int:
        """The most that it deals to one character, given its user's values."""
        raise NotImplementedError


class Refill(Touching):
    """Marks an outcome that may change the Uses of the Cursed Heart."""

    __slots__ = ()

    def touches(self) -> tuple[Stake, ...]:
        return ("heart",)


def touched_by(outcomes: Iterable[Outcome]) -> tuple[Stake, ...]:
    return tuple(s for each in outcomes if isinstance(each, Touching) for s in each.touches())


class Aid:
    """Marks an outcome that does the same for its target wherever anybody stands."""

    __slots__ = ()
