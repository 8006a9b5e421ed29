"""How saves that were made under earlier rules are carried over."""

from typing import Final

from tabletop_engine.core import Upgrades

_KINDS_IN_FORMAT_1: Final = {
    "accursed", "spell", "consumable", "skill", "attribute", "ability_point", "leader",
    "start_square", "explore", "entrance", "exit", "first_pile", "which_room", "light",
    "event_tile", "choice", "prepare", "free_hand", "partner", "deal", "accept_deal", "amount",
    "discard", "next_turn", "stand", "movement", "attack", "end_of_turn", "target", "aim", "source",
    "reroll", "cleave", "defend", "lockpick", "loot", "need_or_greed", "copy", "heart", "bearer",
    "return_square", "plan", "chapter", "destination", "name", "location", "activity", "shop",
    "remain", "meal", "offered_quest", "ability_stamina", "dm_quest", "dm_second_quest",
    "dm_intervene", "dm_card", "dm_tile", "dm_mode", "dm_spawn", "dm_victim", "dm_square",
    "dm_monster", "dm_move", "dm_attack", "dm_trigger", "dm_contents", "dm_test", "dm_ability",
    "dm_secret", "dm_time", "dm_need", "dm_terrain", "dm_length", "dm_days", "dm_special",
}  # fmt: skip

UPGRADES: Final = Upgrades(
    asked_in_format_1=lambda decision, table: decision.kind in _KINDS_IN_FORMAT_1
)
