"""A game's helpers for arranging a table, such as `place_hero`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import update_wrapper
from inspect import signature
from typing import (
    Any,
    Generic,
    ParamSpec,
    Protocol,
    TypeVar,
    get_args,
    get_type_hints,
    overload,
)

import attrs
from attrs import frozen

from tabletop_engine.core.base.errors import SetupError, choices, suggestion
from tabletop_engine.core.cards.card import Ref, card_of
from tabletop_engine.core.model.state import GameState

S = TypeVar("S", bound=GameState)
R = TypeVar("R")
S_contra = TypeVar("S_contra", contravariant=True)
R_co = TypeVar("R_co", covariant=True)
P = ParamSpec("P")
_content: ContextVar[Any] = ContextVar("content", default=None)


@frozen
class Placement:
    """A call of a helper that waits for its state. It is an arrangement."""

    helper: placing[Any, ..., Any]
    args: tuple[Any, ...]
    keywords: Mapping[str, Any]

    def __call__(self, state: Any) -> Any:
        return self.helper(state, *self.args, **self.keywords)


class _Helper(Protocol[S_contra, P, R_co]):
    def __call__(self, state: S_contra, *args: P.args, **keywords: P.kwargs) -> R_co: ...


class placing(Generic[S, P, R]):
    """Marks a helper that changes the state it is given. Called without one, it is an arrangement.

    An argument that is declared as `Annotated[str, Ref("monsters")]`, or as a sequence of those,
    is checked against the content of the table that is being arranged.
    """

    __name__: str

    def __init__(self, place: _Helper[S, P, R]) -> None:
        self._place = place
        update_wrapper(self, place)

    @overload
    def __call__(  # type: ignore[overload-overlap]
        self, state: S, /, *args: P.args, **keywords: P.kwargs
    ) -> R: ...

    @overload
    def __call__(self, /, *args: P.args, **keywords: P.kwargs) -> Placement: ...

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        if not isinstance(args[0] if args else keywords.get("state"), GameState):
            signature(self._place).bind(None, *args, **keywords)
            return Placement(self, args, keywords)
        if (content := _content.get()) is not None:
            hints = get_type_hints(self._place, include_extras=True)
            for name, value in signature(self._place).bind(*args, **keywords).arguments.items():
                if ref := _ref_in(hints.get(name)):
                    self._check_ids(content, ref, value)
        return self._place(*args, **keywords)

    def _check_ids(self, content: Any, ref: Ref, given: str | Sequence[str] | None) -> None:
        known = [key for section in ref.sections for key in getattr(content, section)]
        for each in [given] if isinstance(given, str) else given or ():
            if each and card_of(str(each)) not in known:
                where = " or ".join(ref.sections)
                raise SetupError(
                    f"{self.__name__}: {each!r} is not in {where}. {choices(each, known)}"
                )

    def __reduce__(self) -> str:
        return self.__name__


def _ref_in(hint: Any) -> Ref | None:
    return hint if isinstance(hint, Ref) else next(filter(None, map(_ref_in, get_args(hint))), None)


@contextmanager
def arranging_with(content: Any) -> Iterator[None]:
    """Within this, helpers check their ids, and any other id that cannot be found is named."""
    token = _content.set(content)
    try:
        yield
    except KeyError as error:
        sections = attrs.astuple(content, recurse=False)
        known = [str(key) for each in sections if isinstance(each, Mapping) for key in each]
        hint = suggestion(error.args[0], known) if error.args else ""
        raise SetupError(f"The arranged table names {error}, which is unknown. {hint}") from error
    finally:
        _content.reset(token)
