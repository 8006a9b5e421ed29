"""Properties: what must be true across an event, or of every position."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, Protocol, TypeAlias, overload

from attrs import frozen
from typing_extensions import TypeVar

from tabletop_engine.core.base.errors import SetupError, brief
from tabletop_engine.core.model.events import Event, PhasePlayed
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.play.tables import Table, Transition

E = TypeVar("E", bound=Event, default=Any)
Cases: TypeAlias = Mapping[str, Callable[[Any], object]]
Check: TypeAlias = Callable[[Table[S, C, O]], object]


@frozen(eq=False)
class Property(Generic[S, C, O]):
    """A function that asserts. It is given a `Transition`, or with no `event` a `Table`."""

    check: Callable[[Any], object]
    event: type[Event] | None
    cases: Cases
    phases: tuple[str, ...] = ()
    of_stretches: bool = False
    """Whether it is given what was played between two questions, in place of a `Table`."""

    @property
    def name(self) -> str:
        return getattr(self.check, "__name__", "property")

    @property
    def identity(self) -> str:
        """Tells it from other properties, in every process."""
        function: Any = getattr(self.check, "func", self.check)
        code = getattr(function, "__code__", None)
        unnamed = code.co_firstlineno if code and self.name == "<lambda>" else ""
        name = getattr(function, "__qualname__", type(function).__name__)
        return f"{function.__module__}.{name}{unnamed} {self.event and self.event.__name__}"

    def __call__(self, subject: Table[S, C, O] | Transition[S, Any, C, O]) -> None:
        if self.check(subject) is False:
            raise AssertionError(f"{self.name} returned False")


class _Whenever(Protocol[E]):
    def __call__(
        self, check: Callable[[Transition[S, E, C, O]], object], /
    ) -> Property[S, C, O]: ...


class _Always(Protocol):
    def __call__(self, check: Check[S, C, O], /) -> Property[S, C, O]: ...


@overload
def whenever(
    event: type[E], cases: Mapping[str, Callable[[Transition[Any, E]], object]] | None = None
) -> _Whenever[E]: ...


@overload
def whenever(
    event: str, cases: Mapping[str, Callable[[Transition[Any, PhasePlayed]], object]] | None = None
) -> _Whenever[PhasePlayed]: ...


def whenever(event: type[Event] | str, cases: Cases | None = None) -> Any:
    """Make a property of each `event`. It reads `.event .before .after .cause .children`.

    A name in place of a class stands for each playing of that phase. `cases` names situations that
    `check` must meet at least once each.
    """
    if isinstance(event, str):
        return lambda check: Property(check, PhasePlayed, dict(cases or {}), (event,))
    if not (isinstance(event, type) and issubclass(event, Event)):
        raise SetupError(
            f"whenever needs a class of event or a phase, not {brief(event)}. For states: always."
        )
    return lambda check: Property(check, event, dict(cases or {}))


@overload
def always(check: Check[S, C, O], /) -> Property[S, C, O]: ...


@overload
def always(*, cases: Cases | None = None) -> _Always: ...


def always(check: Check | None = None, /, *, cases: Cases | None = None) -> Any:
    """Make a property of every position. It reads `.state .decision .content .options .result`."""
    if check is None:
        return lambda check: Property(check, None, dict(cases or {}))
    return Property(check, None, dict(cases or {}))


def between_questions(check: Callable[[Any], object]) -> Property:
    return Property(check, None, {}, of_stretches=True)


def as_properties(given: Iterable[Property | Check]) -> tuple[Property, ...]:
    """A plain function counts as a property of every position."""
    properties = []
    for each in given:
        if not callable(each):
            raise SetupError(f"{brief(each)} is not a property. Make one with whenever or always.")
        properties.append(each if isinstance(each, Property) else always(each))
    return tuple(properties)
