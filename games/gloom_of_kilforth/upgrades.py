"""How saves that were made under earlier rules are carried over. See also `checks.format_1`."""

from typing import Any, Final

from tabletop_engine.core import PASS, Action, Table, Upgrades

from .actions import Buy, Resolve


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


UPGRADES: Final = Upgrades(
    taken_for_granted={"order": _the_only_answer, "purchase": _the_only_answer},
    migrations=(_note_the_team_in_its_engagement,),
)
