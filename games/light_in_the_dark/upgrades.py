"""How saves that were made under earlier rules are carried over."""

from typing import Final

from tabletop_engine.core import Upgrades

_KINDS_IN_FORMAT_1: Final = {
    "hero", "quest", "move", "contact", "jump", "landing", "discard", "lose_stat", "side",
    "opponent", "before_roll", "after_roll", "push", "reward", "mover", "route",
}  # fmt: skip

UPGRADES: Final = Upgrades(
    asked_in_format_1=lambda decision, table: decision.kind in _KINDS_IN_FORMAT_1
)
