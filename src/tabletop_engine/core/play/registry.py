"""Finding games by name, in the entry-point group `tabletop_engine.games`."""

import pickle
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points

from tabletop_engine.core.base.errors import SetupError, brief, choices
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.play.spec import GameSpec

GROUP = "tabletop_engine.games"
_MOST_PACKED = 32
_loaded: dict[str, GameSpec] = {}


@cache
def _installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=GROUP)}


def list_games() -> list[str]:
    """The names of the installed games. None of them is imported."""
    return sorted(_installed())


def find_game(game: str | GameSpec[S, C, O]) -> GameSpec[S, C, O]:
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


def installed_as(name: str) -> GameSpec | None:
    """The installed game of this name, if there is one."""
    return find_game(name) if name in _installed() else None


@lru_cache(maxsize=_MOST_PACKED)
def packed(spec: GameSpec) -> str | bytes:
    """`spec` for another process: its name if it is installed, and otherwise all of it."""
    if installed_as(spec.name) is spec:
        return spec.name
    import cloudpickle  # slow to import, and seldom needed

    data: bytes = cloudpickle.dumps(spec)
    return data


@lru_cache(maxsize=_MOST_PACKED)
def unpacked(spec: str | bytes) -> GameSpec:
    """The inverse of `packed`. It unpickles, so `spec` never comes from a user's file."""
    return find_game(spec if isinstance(spec, str) else pickle.loads(spec))
