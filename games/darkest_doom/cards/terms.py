"""The names that cards and rules share."""

from typing import Annotated, Final, Literal, TypeAlias, get_args

from tabletop_engine.core import (
    MAX_DICE,
    MAX_NUMBER,
    Die,
    Range,
    Ref,
    numbered_die,
)

Colour: TypeAlias = Literal["green", "purple", "orange", "grey"]
Face: TypeAlias = Literal["sword", "shield", "priestess", "dawn", "nightfall", "moon"]
Time: TypeAlias = Literal["dawn", "nightfall"]
Level: TypeAlias = Literal["beater", "hunter", "leader"]
Stat: TypeAlias = Literal["melee", "witchcraft", "wisdom", "health"]
Relic: TypeAlias = Literal["stone", "lantern", "urn"]
Track: TypeAlias = Literal["ap", "mana", "coins", "fame", "harm_supply"]
SuppliesDeck: TypeAlias = Literal["equipment", "traps", "encounters", "spells"]
Terrain: TypeAlias = Literal[
    "temple", "citadel", "forest", "lodge", "lake", "plain", "mountain",
    "path", "winter_mountain", "monolith",
]  # fmt: skip
DoomIcon: TypeAlias = Literal[
    "eclipse", "evolution", "priestess_moon", "nightfall_dawn", "sword_shield"
]
Moment: TypeAlias = Literal[
    "turn", "battle", "before_roll", "after_roll", "ambush", "magic_defence", "harm", "trap"
]
"""When a card works. "battle" is both before the roll and after it."""
Target: TypeAlias = Literal["", "figure", "guardian", "creature", "building", "pool", "trap"]
Value: TypeAlias = Literal["creature_attacks", "creature_harm_supply", "battle_dice", "ambush_dice"]
"""What an Event can change while it lies face up."""
Deed: TypeAlias = Literal[
    "quest", "declared_quest", "pool_removed", "ambush_passed", "battle_survived", "creature_kill",
    "guardian_kill", "spell", "encounter", "equip", "trap_set", "trap_played", "alliance",
    "filament_removed", "lodge", "forest", "citadel_travel", "crimsonfate", "lure",
]  # fmt: skip
Holding: TypeAlias = Literal[
    "coins", "fame", "relics", "alliances", "acolytes", "equipment", "contamination",
    "moths", "mana", "harm_supply", "melee", "witchcraft", "wisdom", "health",
]  # fmt: skip
Trigger: TypeAlias = Literal["enters", "leaves", "comes_beside", "ends_turn"]
"""What a figure does at a Trap token, to set a Trap card off."""
ZoneId: TypeAlias = Annotated[str, Ref("zones")]

PATTERN_LENGTH: Final = 5
"""The symbols on a Contamination card, and so the highest difficulty."""
MORE_DICE: Final = Range(-MAX_NUMBER, MAX_DICE)
MoreDice: TypeAlias = Annotated[int, MORE_DICE]
StatValue: TypeAlias = Annotated[int, Range(1, 100)]
Spaces: TypeAlias = Annotated[int, Range(1, 30)]

COLOURS: Final[tuple[Colour, ...]] = get_args(Colour)
FACES: Final[tuple[Face, ...]] = get_args(Face)
LEVELS: Final[tuple[Level, ...]] = get_args(Level)
STATS: Final[tuple[Stat, ...]] = get_args(Stat)
RELICS: Final[tuple[Relic, ...]] = get_args(Relic)
SUPPLIES: Final[tuple[SuppliesDeck, ...]] = get_args(SuppliesDeck)
STOCK: Final = "supplies"
"""The back of every Supplies card in a hand. `Content.deck_of` has its true deck."""
FACE_UP_DECKS: Final = (*SUPPLIES, "contamination", "quests", "achievements")
CRIMSONFATE: Final[Die[Face]] = Die("crimsonfate", FACES)
FATE_DIE: Final = numbered_die(10)

PATH: Final = "path"
WINTER_MOUNTAIN: Final = "winter_mountain"
MONOLITH: Final = "monolith"
GOAL_ZONES: Final = (WINTER_MOUNTAIN, MONOLITH)
PRIESTESS: Final = "priestess"
SPECTRE: Final = "spectre"
HEART: Final = "heart"
AROUND_THE_ROLL: Final = ("before_roll", "after_roll")
BATTLE_MOMENTS: Final = ("battle", *AROUND_THE_ROLL)
CHECK_MOMENTS: Final = ("ambush", "magic_defence")
AROUND_DICE: Final = (*AROUND_THE_ROLL, *CHECK_MOMENTS)
ANY_FIGURE: Final = ("figure", "guardian", "creature")
"""The kinds of `Target` that are figures."""
