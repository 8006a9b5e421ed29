"""The games as PettingZoo, Gymnasium and OpenSpiel environments. Each needs its extra."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tabletop_engine.core.play.registry import list_games

__all__: list[str] = []


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Around imports: turn a missing library into an error that names the install command."""
    try:
        yield
    except ImportError as error:
        raise ImportError(
            f"This adapter needs {error.name}. Run: pip install 'tabletop-engine[{extra}]'"
        ) from error


def register_installed(register: Callable[[str], object], library: str) -> None:
    for name in list_games():
        try:
            register(name)
        except Exception as error:  # one broken plug-in must not cost the other games
            warnings.warn(f"{name} is not registered with {library}: {error!r}", stacklevel=2)
