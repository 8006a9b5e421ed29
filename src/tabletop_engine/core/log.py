"""The log, which records events while somebody listens."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, Protocol

from tabletop_engine.core.events import HIDDEN, Event

if TYPE_CHECKING:
    from tabletop_engine.core.kernel import Kernel


class Observer(Protocol):
    """Told of each event as it begins and ends, with the live kernel, which it must not change."""

    def began(self, event: Event, kernel: Kernel) -> None: ...

    def ended(self, event: Event, kernel: Kernel) -> None: ...


class Log:
    """The events so far, in the order in which they began."""

    __slots__ = ("events", "observers", "open")

    def __init__(self, observers: Sequence[Observer] = ()) -> None:
        self.events: list[Event] = []
        self.open: list[Event] = []
        self.observers = tuple(observers)

    def begin(self, event: Event, kernel: Kernel) -> None:
        if self.open:
            event.cause = cause = self.open[-1]
            cause.children += (event,)
        self.events.append(event)
        self.open.append(event)
        for observer in self.observers:
            observer.began(event, kernel)

    def end(self, kernel: Kernel, cut_short: bool = False) -> None:
        if self.open:  # otherwise it began before this log did
            event = self.open.pop()
            event.cut_short = cut_short
            for observer in self.observers:
                observer.ended(event, kernel)

    def mark(self) -> Callable[[], None]:
        """A function that takes the log back to where it is now."""
        length, pending = len(self.events), [(event, event.children) for event in self.open]

        def restore() -> None:
            del self.events[length:]
            self.open = [event for event, _ in pending]
            for event, children in pending:
                event.children, event.cut_short = children, False

        return restore

    def copy(self) -> Log:
        """An independent log, without the observers. Finished events are shared."""
        twin = Log()
        twin.open = [copy(event) for event in self.open]
        copies = {id(old): new for old, new in zip(self.open, twin.open, strict=True)}
        for event in twin.open:
            event.cause = copies.get(id(event.cause))
            event.children = tuple(copies.get(id(child), child) for child in event.children)
        twin.events = [copies.get(id(event), event) for event in self.events]
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return Log, (), (None, {"events": self.events, "open": self.open})


def events_for_seat(events: Sequence[Event], still_open: Sequence[Event], seat: int) -> list[Event]:
    """Copies of `events`, linked to each other alone, without what `seat` may not see."""
    seen: list[Event] = []
    ancestors: list[Event] = []
    for event in events:
        twin = copy(event)
        if twin.cut_short and any(event is each for each in still_open):
            twin.cut_short = False  # that happened after the view was taken
        if event.private and not event.seen_by >> seat & 1:  # type: ignore[attr-defined]
            for name in event.private:
                setattr(twin, name, HIDDEN)
        depth, cause = 0, event.cause
        while cause is not None:
            depth, cause = depth + 1, cause.cause
        del ancestors[depth:]
        twin.cause, twin.children = ancestors[-1] if ancestors else None, ()
        if twin.cause is not None:
            twin.cause.children += (twin,)
        ancestors.append(twin)
        seen.append(twin)
    return seen
