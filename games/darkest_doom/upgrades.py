"""How saves that were made under earlier rules are carried over."""

from typing import Any, Final

from attrs import frozen

from tabletop_engine.core import PASS, Action, Decision, Effect, Successors, Upgrades

from .actions import CHORES, Claim, GiveUp, Onward, Use
from .aliases import Ctx, Table
from .cards import AROUND_DICE
from .queries.hands import holds_supplies
from .state import Battle, Check, State, Wound

_KINDS_IN_FORMAT_1: Final = {
    "guardian", "colour", "mark_stat", "mark_relic", "deck", "discard", "purge",
    "swap_contamination", "swap_achievements", "action", "target", "destination", "trap_zone",
    "trap", "before_roll", "amplify", "after_roll", "ambush", "magic_defence", "turn_die", "reroll",
    "harm", "push", "retreat", "coins", "give_up_relic", "claim", "equipment", "citadel", "evolve",
    "generate", "lure", "quarry", "route", "absorb", "shrug_off",
}  # fmt: skip


def _asked_in_format_1(decision: Decision, table: Table) -> bool:
    state = table.state
    kind, options, about = decision.kind, decision.options, decision.about
    if kind in AROUND_DICE and holds_supplies(state.guardians[decision.seat]):
        return True
    if kind in (*AROUND_DICE, "harm", "coins"):
        return any(_offered_in_format_1(option, state) for option in options)
    match kind:
        case "claim":
            return bool(about != ())
        case "give_up_relic":
            return sum(isinstance(option, GiveUp) for option in options) > 1
        case "absorb":
            return state.find(Battle) is not None
        case "shrug_off":
            return isinstance(about, int) and state.current(Wound).harm >= about
    return kind in _KINDS_IN_FORMAT_1


def _offered_in_format_1(option: Action, state: State) -> bool:
    """In the middle of an action, where Equipment worked once."""
    if not isinstance(option, Use):
        return option is not PASS and not isinstance(option, (Claim, *CHORES))
    match state.scopes[-1]:
        case Battle(attacker, defender):
            return option.card not in attacker.used + defender.used
        case Check(side):
            return option.card not in side.used
    return option.card not in state.current(Wound).used


def _only_relic_to_give_up(table: Any) -> Action:
    first: Action = table.decision.options[0]
    return first


@frozen
class Uncorrected(Effect):
    """An older save's effect, whose tape leads to its table only by the rules of its day."""

    effect: Effect

    def resolve(self, ctx: Ctx) -> Successors:
        ctx.state.uncorrected = True
        successors = self.effect.resolve(ctx)
        ctx.state.uncorrected = False
        return successors


def _finish_uncorrected(data: dict[str, Any]) -> None:
    """Draws, retreats, Traps and Harm were corrected. The rules read `uncorrected` at each."""
    for creature in data["state"]["creatures"]:
        creature["struck"] = creature["done"]
    stack = data["stack"]
    if stack and (data["tape"] or stack[-1]["type"] != "take_action"):
        stack[-1] = {"type": "uncorrected", "effect": stack[-1]}


UPGRADES: Final = Upgrades(
    asked_in_format_1=_asked_in_format_1,
    taken_for_granted={"onward": lambda table: Onward(), "give_up_relic": _only_relic_to_give_up},
    migrations=(_finish_uncorrected,),
)
