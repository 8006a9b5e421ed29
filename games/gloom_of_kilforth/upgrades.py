"""How saves that were made under earlier rules are carried over."""

from typing import Final

from tabletop_engine.core import Upgrades

_KINDS_IN_FORMAT_1: Final = {
    "race", "class", "starting_deck", "starting_rumour", "action", "after_action", "ap", "window",
    "order", "enemy", "approach", "attribute", "after_roll", "team_fate", "escape", "destination",
    "loot_step", "rumour_step", "trophy", "new_asset", "share", "share_gold", "x", "discard",
    "limit", "unique", "market", "purchase", "keyword", "skill", "offer", "show_rumour", "exchange",
    "team", "choice", "card", "tie", "stay_hidden",
}  # fmt: skip

UPGRADES: Final = Upgrades(
    asked_in_format_1=lambda decision, table: decision.kind in _KINDS_IN_FORMAT_1
)
