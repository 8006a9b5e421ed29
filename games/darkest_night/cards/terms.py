"""The ids, moments, values and targets that cards and rules both name."""

from collections.abc import Mapping
from typing import Annotated, Final, Literal, TypeAlias, get_args

from tabletop_engine.core import (
    MAX_DICE,
    MAX_NUMBER,
    Likely,
    Outcome,
    Range,
    Ref,
)

MONASTERY: Final = "monastery"
NECROMANCER: Final = "necromancer"
RELIC: Final = "relic"
KEY: Final = "key"

Track: TypeAlias = Literal["grace", "secrecy"]
Mode: TypeAlias = Literal["fight", "elude"]
Purpose: TypeAlias = Literal["fight", "elude", "search", "pray", "event", "prediction", "power"]

Moment: TypeAlias = Literal[
    "", "action", "any_time", "between_steps", "learned",
    "before_turn", "any_turn_start", "turn_start", "before_event", "caught", "event_drawn",
    "before_end", "turn_end", "hide", "search", "pray", "left", "entered",
    "before_roll", "after_roll", "tactic_used", "elude_attempted", "fight_won", "combat_failed",
    "attack_failed", "grace_loss", "secrecy_loss", "grace_gain", "exhaustion", "cost",
    "companion_wounded",
    "no_bonuses", "no_grace_gain",
    "blight", "blight_created", "blight_destroyed", "location_clear",
    "necromancer_turn", "necromancer_roll", "necromancer_turn_ends",
]  # fmt: skip
"""When an ability works. At "blight", a blight is about to affect the hero. At "no_bonuses"
and "no_grace_gain", one with that effect is about to appear where the hero stands."""

_UNNAMED_MOMENTS: Final = (
    "between_turns", "look_up", "map_drawn", "secrecy_gain", "nothing_to_lose", "refresh",
    "turn_over", "before_move", "before_blight", "blight_drawn", "blights_change",
    "nearby", "nearby_grace_loss", "meanwhile",
)  # fmt: skip

CARD_MOMENTS: Final[Mapping[str, tuple[Moment, ...]]] = {
    **{moment: (moment,) for moment in get_args(Moment)},
    "": (),
    "before_start": ("between_steps",),
    "before_event": ("before_event", "between_steps"),
    "before_end": ("before_end", "between_steps"),
    "after_roll_before_blight": ("after_roll", "blight"),
    "limited_grace_gain": ("grace_gain",),
    **dict.fromkeys(_UNNAMED_MOMENTS, ()),
}
"""For each moment that a rule names, what cards call it: by one name, by two, or by none."""

QUESTION_MOMENTS: Final = (
    "any_time", "between_steps", "turn_start", "grace_loss", "secrecy_loss", "cost",
)  # fmt: skip
"""Those at which a rule puts a question of its own. The others have only windows."""

TRIGGER_MOMENTS: Final = (
    "learned", "turn_start", "turn_end", "hide", "search", "pray", "left", "entered",
    "tactic_used", "elude_attempted", "fight_won", "combat_failed",
    "blight_created", "blight_destroyed", "location_clear", "necromancer_turn_ends",
)  # fmt: skip
"""When abilities take effect by themselves. Those that are chosen have the other moments, and
"turn_start"."""

Value: TypeAlias = Literal[
    "all_dice", "fight_dice", "attack_dice", "elude_dice", "search_dice", "pray_dice",
    "event_dice", "prediction_dice", "highest_fight_die", "each_prayer_die",
    "default_grace", "no_grace_gain", "waive_grace", "waive_secrecy", "waive_exposure",
    "grace_for_secrecy", "intercession", "may_pray", "rooted", "monastery_closed", "travel_steps",
    "search_difficulty", "search_cards", "event_cards", "blight_cards", "necromancer_rolls",
    "might", "no_tactics", "no_bonuses", "shields_others", "extra_darkness",
    "ignores_blights", "cancels_blight",
]  # fmt: skip
"""What a modifier can change. "attack_dice" is for attacks on blights."""

Target: TypeAlias = Literal[
    "", "hero_here", "neighbour", "neighbour_with_room", "elsewhere", "searchable",
    "blight_here", "blight_felt", "blight_type", "deck",
]  # fmt: skip

Outcomes: TypeAlias = tuple[Outcome, ...]
LocationId: TypeAlias = Annotated[str, Ref("locations")]
DICE: Final = Range(-MAX_NUMBER, MAX_DICE)
DiceCount: TypeAlias = Annotated[int, DICE, Likely(0)]
"""It may be below 1, because modifiers are added to it and a roll always has a die."""
ExtraDice: TypeAlias = Annotated[int, DICE]
