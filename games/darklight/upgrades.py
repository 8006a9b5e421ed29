"""How saves that were made under earlier rules are carried over."""

from typing import Any, Final

from attrs import evolve, frozen

from tabletop_engine.core import PASS, Action, Decision, Effect, Successors, Upgrades, find_all

from .actions import Concerning, Room, Use
from .aliases import Ctx, Table
from .cards import Harmful
from .queries.aiming import aims
from .queries.sheets import values, wounds_left
from .queries.table import adjacent_monsters, quest_of, sees, someone_is_dead
from .rules.combat import most_wounds, strike_of
from .state import Accursed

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
_MOMENTS_IN_FORMAT_1: Final = {
    "explore", "events", "preparation", "turn", "conditions", "action", "door", "feature", "search",
    "attack", "power", "test", "darkness_roll",
}  # fmt: skip


def _asked_in_format_1(decision: Decision, table: Table) -> bool:
    if decision.kind == "heart":
        return _heart_was_offered(decision.about, table)
    if decision.kind == "end_of_turn":
        return not _second_move_ended_the_turn(decision, table)
    if decision.kind in ("stand", "cleave", "light"):
        return decision.about is None
    return decision.kind in _KINDS_IN_FORMAT_1


def _heart_was_offered(about: Concerning, table: Table) -> bool:
    """Where this errs a die is rolled next, and the save's tape shows that."""
    dungeon = table.state.dungeon
    if about.what == "action":
        return dungeon.turn is not None and dungeon.turn.stage != "before"
    if about.what == "explore" and about.number:
        card = table.content.room_cards[dungeon.layout.tiles[about.number].card]
        on_reveal = quest_of(table).on_reveal if card.quest_room else ()
        return any(find_all(Harmful, card.do + on_reveal))
    if about.what == "volley":
        return someone_is_dead(table) or any(_volley_may_kill(table, a) for a in table.state.living)
    return about.what in _MOMENTS_IN_FORMAT_1


def _volley_may_kill(table: Table, target: Accursed) -> bool:
    dungeon, most = table.state.dungeon, 0
    for each in dungeon.monsters if target.wounds else ():
        if each.kind == dungeon.acting and sees(table, each, target):
            if any(find_all(Harmful, strike_of(table, each, "ranged").on_wound)):
                return True
            shots = values(table, each)["ranged_attacks"]
            most += shots * most_wounds(table, each, target, "ranged")
    return most >= wounds_left(table, target)


def _second_move_ended_the_turn(decision: Decision, table: Table) -> bool:
    """It did if it changed no Target, and left only aid that was on offer before it."""
    turn, content = table.state.dungeon.turn, table.content
    if turn is None or turn.came_from is None:
        return False
    now = table.state.party[turn.seat]
    before = evolve(now, square=turn.came_from)
    met, left = adjacent_monsters(table, now), adjacent_monsters(table, before)
    if any(m.target == now.seat and m not in left for m in met) or any(m not in met for m in left):
        return False
    powers = [content.powers[use.card] for use in decision.options if isinstance(use, Use)]
    return all(
        power.id in content.aids and {*aims(table, now, power)} <= {*aims(table, before, power)}
        for power in powers
    )


def _cleave_goes_on(table: Table) -> Action:
    assert table.decision is not None
    return PASS if table.decision.about is None else table.decision.options[0]


def _light_stays(table: Table) -> Action | None:
    assert table.decision is not None
    return Room(table.state.party[table.decision.seat].room) if table.decision.about else None


def _learn_each_card_once(save: dict[str, Any]) -> None:
    """The option `veterans` once took a Spell or a Miracle twice."""
    sheets = [*save["options"].get("veterans", ()), *save["state"]["party"]]
    for sheet in (*sheets, *(save["table"] or {}).get("party", ())):
        for cards in ("spells", "miracles"):
            sheet[cards] = [*dict.fromkeys(sheet.get(cards, ()))]


@frozen
class Uncorrected(Effect):
    """An older save's effect, whose tape leads to its table only by the rules of its day."""

    effect: Effect

    def resolve(self, ctx: Ctx) -> Successors:
        ctx.state.dungeon.uncorrected = True
        successors = self.effect.resolve(ctx)
        ctx.state.dungeon.uncorrected = False
        return successors


def _finish_uncorrected(save: dict[str, Any]) -> None:
    """Objective cards, named Encounters, archers and Monsters' Tests were corrected after format 1.
    The rules read `uncorrected` at each."""
    stack = save["stack"]
    if save["table"] is None and save["state"]["place"] == "quest" and stack:
        effect = stack[-1]
        begun = save["tape"] or effect["type"] != "act"
        if begun and effect["type"] != "finish":
            stack[-1] = {"type": "uncorrected", "effect": effect}


UPGRADES: Final = Upgrades(
    asked_in_format_1=_asked_in_format_1,
    taken_for_granted={"cleave": _cleave_goes_on, "light": _light_stays},
    migrations=(_learn_each_card_once, _finish_uncorrected),
)
