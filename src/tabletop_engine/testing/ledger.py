"""Checking a game's ledger against its tests."""

import ast
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Final

from tabletop_engine.core.base.errors import suggestion
from tabletop_engine.core.play.ledger import read_ledger
from tabletop_engine.core.play.registry import find_game
from tabletop_engine.core.play.spec import GameSpec

MAX_IDS_PER_MARK: Final = 3


def check_ledger(game: str | GameSpec, tests: str | PathLike[str]) -> None:
    """Require a `rule` mark in the folder `tests` for each rule and example, a check for each
    invariant, and no id that the ledger lacks."""
    ledger = read_ledger(game)
    known = [entry.id for entry in ledger]
    proven = [each.id for each in find_game(game).invariants]
    problems = [f"{id_}: no such entry in the ledger" for id_ in proven if id_ not in known]
    for place, arguments in _marks(Path(tests)):
        ids = [str(each.value) for each in arguments if isinstance(each, ast.Constant)]
        if not 1 <= len(ids) == len(arguments) <= MAX_IDS_PER_MARK:
            problems.append(f"{place}: a rule mark takes one to three ids, written out")
        for id_ in ids:
            if id_ not in known:
                problems.append(f"{place}: no rule {id_!r}. {suggestion(id_, known)}")
        proven += ids
    problems += [f"{id_}: nothing proves it" for id_ in known if id_ not in proven]
    problems += [
        f"{id_}: in the ledger twice" for id_ in sorted(set(known)) if known.count(id_) > 1
    ]
    if problems or not ledger:
        raise AssertionError("\n".join(problems) or "The game has no ledger.")


def _marks(folder: Path) -> Iterator[tuple[str, list[ast.expr]]]:
    for path in sorted(folder.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes(), str(path))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "rule":
                yield f"{path.name}:{node.lineno}", node.args
