"""Telling declarations of one game apart, so that a save opens under its own."""

from collections.abc import Iterator
from functools import lru_cache, partial
from hashlib import blake2b
from types import FunctionType
from typing import Any, Final

from attrs import astuple

from tabletop_engine.core.base.errors import SaveError, SetupError
from tabletop_engine.core.flow.scheduler import Phase
from tabletop_engine.core.play.registry import find_game, installed_as
from tabletop_engine.core.play.spec import GameSpec

INSTALLED: Final = "installed"
CHANGED: Final = "changed"
_PLAY: Final = ("seats", "new_state", "phases", "subroutines", "options", "content", "vocabulary")
_DEEPEST: Final = 20


def declaration_of(spec: GameSpec) -> str:
    """What a save records. A game that is not installed is known by its outline."""
    installed = installed_as(spec.name)
    if installed is None:
        return _outline(spec)
    same = all(getattr(spec, name) == getattr(installed, name) for name in (*_PLAY, "folder"))
    return INSTALLED if same else CHANGED


def find_declaration(name: str, declaration: str, given: str | GameSpec | None) -> GameSpec:
    """The declaration under which a save opens. One that is `given` is taken on trust."""
    if given is not None:
        spec = find_game(given)
        if spec.name != name:
            raise SaveError(f"it is a game of {name}, not of {spec.name}.")
        if isinstance(given, GameSpec):
            return spec
    advice = "Give that declaration as game=, or on the command line as module:GAME."
    try:
        spec = find_game(name)
    except SetupError as error:
        raise SaveError(f"{error} If it is your own and not installed: {advice}") from None
    if declaration != INSTALLED and declaration != _outline(spec):
        raise SaveError(f"it was played under another declaration of {name}. {advice}")
    return spec


@lru_cache(maxsize=32)
def _outline(spec: GameSpec) -> str:
    words = _words([getattr(spec, name) for name in _PLAY], _DEEPEST, set())
    return blake2b("\n".join(words).encode(errors="replace"), digest_size=8).hexdigest()


def _words(part: Any, depth: int, seen: set[int]) -> Iterator[str]:
    """The names of the rules and the values bound into them. Their code may be mended."""
    inside: Any = ()
    if isinstance(part, (str, int, float)):
        yield repr(part)
    elif isinstance(part, (list, tuple)):
        inside = part
    elif isinstance(part, Phase):
        inside = astuple(part, recurse=False)
    elif isinstance(part, partial):
        inside = (part.func, part.args, *part.keywords.items())
    elif isinstance(part, FunctionType) and id(part) not in seen:
        seen.add(id(part))
        code = part.__code__
        yield code.co_name
        inside = [part.__defaults__, *(cell.cell_contents for cell in part.__closure__ or ())]
        if code.co_name == "<lambda>":  # it has no name to be known by
            inside += [code.co_names, code.co_consts]
    else:
        yield getattr(part, "__name__", type(part).__name__)
    for each in inside if depth else ():
        yield from _words(each, depth - 1, seen)
