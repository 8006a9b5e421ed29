"""Which modules are a game's own rule code: those that its rules are in, and all that they use."""

import sys
from collections.abc import Iterator
from inspect import unwrap
from pathlib import Path
from types import ModuleType
from typing import Any, TypeGuard

from attrs import astuple

from tabletop_engine.core.play.spec import GameSpec

_CORE = "tabletop_engine.core"


def rule_modules(spec: GameSpec) -> list[ModuleType]:
    """A bot, a display or a script that merely lies beside the game is not among them."""
    first = [module for module in map(_module_of, _rules_of(spec)) if module]
    homes = {home_of(module) for module in first}
    found: dict[str, ModuleType] = {}
    while first:
        module = first.pop()
        if module.__name__ not in found and home_of(module) in homes:
            found[module.__name__] = module
            first += filter(None, map(_module_of, list(vars(module).values())))
    return [found[name] for name in sorted(found)]


def _rules_of(spec: GameSpec) -> Iterator[Any]:
    for root in (*spec.phases, *spec.subroutines):
        for phase in root.walk():
            yield from (phase.run, phase.when, phase.opens, phase.closes)
    yield from spec.vocabulary
    moves = spec.free_moves
    yield moves.offers
    yield from astuple(moves.narrowing, recurse=False) if moves.narrowing else ()


def _module_of(thing: Any) -> ModuleType | None:
    """Where it was written, if that is a Python file outside the core."""
    if not isinstance(thing, ModuleType):
        function = unwrap(getattr(thing, "func", thing)) if callable(thing) else None
        thing = sys.modules.get(getattr(function, "__module__", None) or "")
    return thing if is_source(thing) and not f"{thing.__name__}.".startswith(f"{_CORE}.") else None


def is_source(module: object) -> TypeGuard[ModuleType]:
    return type(module) is ModuleType and str(vars(module).get("__file__")).endswith(".py")


def home_of(module: ModuleType) -> str | Path:
    """A game's package, or for a module that is in none, its folder."""
    parts = (module.__package__ or "").split(".")
    if parts[0]:
        return ".".join(parts[: 3 if parts[0] == "tabletop_engine" else 1])
    return Path(module.__file__ or "").parent
