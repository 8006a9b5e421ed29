"""What a query reads, and the three types that every part of a game is generic in."""

from typing import Any, Protocol

from typing_extensions import TypeVar

S = TypeVar("S", default=Any)
"""A game's state."""
C = TypeVar("C", default=Any)
"""Its content."""
O = TypeVar("O", default=Any)  # noqa: E741
"""Its options."""

S_co = TypeVar("S_co", covariant=True, default=Any)
C_co = TypeVar("C_co", covariant=True, default=Any)
O_co = TypeVar("O_co", covariant=True, default=Any)


class Position(Protocol[S_co, C_co, O_co]):
    """What a query reads. A context, a view, a game and a table are all positions."""

    @property
    def state(self) -> S_co: ...

    @property
    def content(self) -> C_co: ...

    @property
    def options(self) -> O_co: ...
