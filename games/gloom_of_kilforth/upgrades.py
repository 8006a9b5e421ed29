"""How saves that were made under earlier rules are carried over. See also `checks.format_1`."""

import re
from functools import lru_cache
from typing import Any, Final

from attrs import evolve, frozen

from tabletop_engine.core import PASS, Action, Effect, Successors, Table, Upgrades

from .actions import Buy, Resolve
from .aliases import Ctx
from .cards import Content
from .checks.format_1 import asked_in_format_1
from .state import Correction

_CHANGED_AT_NIGHT: Final = ("dead_swamp", "frost_stair", "ruin")
"""The two locations cost 2 HP in gloom, and the Prince's Abilities card had no Night effect."""


def _the_only_answer(table: Table) -> Action | None:
    """Of a question that is now asked for the sake of the free moves among its options."""
    options = table.decision.options if table.decision else ()
    own = [each for each in options if each is PASS or isinstance(each, Buy | Resolve)]
    return own[0] if len(own) == 1 else None


def _note_the_team_in_its_engagement(save: dict[str, Any]) -> None:
    """A Team now outlasts its members. They used to finish their Fight Tests one by one."""
    state = save["state"]
    for scope in state["scopes"]:
        if scope["type"] == "engagement":
            scope["teamed"], scope["one_by_one"] = bool(state["scopes"][0]["team"]), True
            scope["provoked"] = any(each["card"] == scope["foe"] for each in state["ancients"])


@lru_cache(maxsize=4)
def _as_it_was(content: Content, cards: tuple[str, ...]) -> Content:
    locations, abilities = dict(content.locations), dict(content.ancient_abilities)
    for card in cards:
        if card in locations:
            locations[card] = evolve(locations[card], gloom=evolve(locations[card].gloom, loss=2))
        elif card in abilities:
            by_day = tuple(each for each in abilities[card].abilities if each.when != "night")
            abilities[card] = evolve(abilities[card], abilities=by_day)
    return evolve(content, locations=locations, ancient_abilities=abilities)


@frozen
class Uncorrected(Effect):
    """An older save's effect, whose tape leads to its table only by the rules of its day."""

    effect: Effect
    corrections: tuple[Correction, ...]
    cards: tuple[str, ...]

    def resolve(self, ctx: Ctx) -> Successors:
        content = ctx.content
        ctx.state.uncorrected = self.corrections
        ctx.content = _as_it_was(content, self.cards) if self.cards else content
        successors = self.effect.resolve(ctx)
        ctx.content, ctx.state.uncorrected = content, ()
        return successors


def _finish_uncorrected(save: dict[str, Any]) -> None:
    """Strongest and weakest, prowling, who knows a rumour and three cards were corrected."""
    stack, phases = save["stack"], save["state"]["phases"]
    is_night, labels = "night" in phases, [answer["label"] for answer in save["tape"]]
    if stack and (is_night or ("daylight" in phases and labels)):
        packs = " ".join(pack["text"] for pack in save["packs"])
        built_in = [card for card in _CHANGED_AT_NIGHT if not re.search(rf"\b{card}\b", packs)]
        stack[-1] = {
            "type": Uncorrected.tag,
            "effect": stack[-1],
            "corrections": ["effects", "exchange"] if "give rumour" in labels else ["effects"],
            "cards": built_in if is_night else [],
        }


def _from_before_the_corrections(save: dict[str, Any]) -> None:
    _note_the_team_in_its_engagement(save)
    _finish_uncorrected(save)


UPGRADES: Final = Upgrades(
    asked_in_format_1=asked_in_format_1,
    taken_for_granted={"order": _the_only_answer, "purchase": _the_only_answer},
    migrations=(_from_before_the_corrections,),
)
