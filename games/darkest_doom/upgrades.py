"""How saves that were made under earlier rules are carried over."""

from typing import Final

from tabletop_engine.core import Upgrades

_KINDS_IN_FORMAT_1: Final = {
    "guardian", "colour", "mark_stat", "mark_relic", "deck", "discard", "purge",
    "swap_contamination", "swap_achievements", "action", "target", "destination", "trap_zone",
    "trap", "before_roll", "amplify", "after_roll", "ambush", "magic_defence", "turn_die", "reroll",
    "harm", "push", "retreat", "coins", "give_up_relic", "claim", "equipment", "citadel", "evolve",
    "generate", "lure", "quarry", "route", "absorb", "shrug_off",
}  # fmt: skip

UPGRADES: Final = Upgrades(
    asked_in_format_1=lambda decision, table: decision.kind in _KINDS_IN_FORMAT_1
)
