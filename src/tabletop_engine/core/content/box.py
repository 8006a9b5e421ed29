"""The part of a game's declaration that loading its content needs."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Protocol

from tabletop_engine.core.content.codec import Codec
from tabletop_engine.core.content.packs import Pack


class Box(Protocol):
    """A `GameSpec` is one, and explains each member."""

    @property
    def name(self) -> str: ...

    @property
    def based_on(self) -> Sequence[str]: ...

    @property
    def packs(self) -> Sequence[Pack]: ...

    @property
    def folder(self) -> Path | None: ...

    @property
    def content(self) -> type: ...

    @property
    def check_content(self) -> Callable[[Any], Iterable[str]] | None: ...

    @property
    def codec(self) -> Codec: ...

    def __hash__(self) -> int: ...
