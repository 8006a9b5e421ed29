"""The games as PettingZoo, Gymnasium and OpenSpiel environments. Each needs its extra."""

from collections.abc import Iterator
from contextlib import contextmanager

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
