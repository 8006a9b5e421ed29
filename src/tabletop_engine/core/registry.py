"""Finding games by name, in the entry-point group `tabletop_engine.games`."""

import sys
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points

from tabletop_engine.core.errors import SetupError, brief, choices
from tabletop_engine.core.spec import GameSpec

GROUP = "tabletop_engine.games"
_loaded: dict[str, GameSpec] = {}


@cache
def _installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=GROUP)}


def list_games() -> list[str]:
    """The names of the installed games. None of them is imported."""
    return sorted(_installed())


def find_game(game: str | GameSpec) -> GameSpec:
    """The declaration of a game. One that is passed in can be found by its name from then on."""
    if isinstance(game, GameSpec):
        if game.name not in _installed():
            _loaded[game.name] = game
        return game
    if not isinstance(game, str) or (game not in _loaded and game not in _installed()):
        raise SetupError(f"There is no game {brief(game)}. {choices(game, list_games())}")
    if game not in _loaded:
        _loaded[game] = _installed()[game].load()
    return _loaded[game]


def reference_to(spec: GameSpec) -> str:
    """How another process can find `spec`: its name, or failing that `module:attribute`."""
    if spec.name in _installed() and find_game(spec.name) is spec:
        return spec.name
    for module_name, module in list(sys.modules.items()):
        for name, value in list(getattr(module, "__dict__", {}).items()):
            if value is spec:
                return f"{module_name}:{name}"
    raise SetupError(f"{spec!r} cannot leave this process: make it a global of some module.")


def follow_reference(reference: str) -> GameSpec:
    """The inverse of `reference_to`. It imports, so a reference never comes from a user's file."""
    module, colon, name = reference.partition(":")
    return find_game(getattr(import_module(module), name) if colon else reference)
