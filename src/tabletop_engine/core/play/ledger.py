"""A game's ledger: every rule, worked example and invariant, with our rulings."""

import tomllib
from typing import Literal

from attrs import frozen

from tabletop_engine.core.play.registry import find_game
from tabletop_engine.core.play.spec import GameSpec


@frozen
class LedgerEntry:
    kind: Literal["rule", "example", "invariant"]
    id: str
    text: str
    section: str = ""
    ruling: str = ""
    """What we decided where the rulebook is silent or contradicts itself. Model-labelled."""
    option: str = ""
    part: str = ""


def read_ledger(game: str | GameSpec) -> list[LedgerEntry]:
    """The entries of the game's `rules.toml`; none if it has no ledger."""
    folder = find_game(game).folder
    if folder is None or not (folder / "rules.toml").exists():
        return []
    data = tomllib.loads((folder / "rules.toml").read_text(encoding="utf-8"))
    return [
        LedgerEntry(
            kind,
            entry["id"],
            entry.get("text") or "Given: {given} When: {when} Then: {then}".format(**entry),
            *(str(entry.get(key, "")) for key in ("section", "ruling", "option", "part")),
        )
        for kind in ("rule", "example", "invariant")
        for entry in data.get(kind, ())
    ]
