"""How saves that were made under earlier rules are carried over."""

from typing import Final

from tabletop_engine.core import Decision, Upgrades

_KINDS_IN_FORMAT_1: Final = {
    "hero", "starting_power", "next_turn", "action", "window", "order", "combat", "before_roll",
    "after_roll", "split", "wound", "loss", "consent", "event", "choice", "search_result", "power",
    "exhaust", "activate", "destination", "target", "destroy", "shift", "peek", "heir", "keep_die",
    "blight", "pursue", "necromancer_move", "play_card",
}  # fmt: skip
_WINDOWS_IN_FORMAT_1: Final = {
    "action", "between_steps", "before_turn", "any_turn_start", "turn_start", "before_event",
    "caught", "event_drawn", "before_end", "before_roll", "after_roll", "attack_failed",
    "grace_loss", "secrecy_loss", "grace_gain", "exhaustion", "cost", "companion_wounded",
    "no_bonuses", "no_grace_gain", "blight", "necromancer_turn", "necromancer_roll",
}  # fmt: skip


def _asked_in_format_1(decision: Decision, table: object) -> bool:
    if decision.kind == "window":
        return decision.about in _WINDOWS_IN_FORMAT_1
    return decision.kind in _KINDS_IN_FORMAT_1


UPGRADES: Final = Upgrades(asked_in_format_1=_asked_in_format_1)
