"""The log, which records events while somebody listens. No copy of it costs more as it grows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Final, NamedTuple, Protocol, overload

from attrs import fields

from tabletop_engine.core.base.tuples import with_at
from tabletop_engine.core.model.events import HIDDEN, Event

_PAGE: Final = 128


class Observer(Protocol):
    """Told of each event as it begins and ends, with the live kernel, which it must not change."""

    def began(self, event: Event, kernel: Any) -> None: ...

    def ended(self, event: Event, kernel: Any) -> None: ...


class _Entry(NamedTuple):
    event: Event
    cause: int | None
    end: int | None = None
    """The place of the first event that is not inside this one; `None` while it goes on."""
    cut_short: bool = False


class _Pages:
    """Entries in the order in which they began. Full pages are never changed, and are shared."""

    __slots__ = ("_copies", "_full", "_last", "_seat")

    def __init__(
        self, full: tuple[tuple[_Entry, ...], ...], last: Iterable[_Entry], seat: int | None
    ) -> None:
        self._full, self._last, self._seat = full, list(last), seat
        self._copies: dict[int, Event] = {}

    def _length(self) -> int:
        return len(self._full) * _PAGE + len(self._last)

    def _entry(self, place: int) -> _Entry:
        page, line = divmod(place, _PAGE)
        return (self._full[page] if page < len(self._full) else self._last)[line]

    def _event(self, place: int) -> Event:
        """The event, linked to the others of these pages alone."""
        event = self._entry(place).event
        if event._links is self:
            return event
        if place not in self._copies:
            self._copies[place] = copy = self._unlinked(event)
            copy._links, copy._place = self, place
        return self._copies[place]

    def _unlinked(self, event: Event) -> Event:
        copy = object.__new__(type(event))
        for field in fields(type(event)):
            setattr(copy, field.name, getattr(event, field.name))
        copy._links = None
        if self._seat is not None and event.private and not event.seen_by >> self._seat & 1:  # type: ignore[attr-defined]
            for name in event.private:
                setattr(copy, name, HIDDEN)
        return copy

    def cause_of(self, place: int) -> Event | None:
        cause = self._entry(place).cause
        return None if cause is None else self._event(cause)

    def children_of(self, place: int) -> Iterator[Event]:
        child, end = place + 1, self._entry(place).end or self._length()
        while child < end:
            yield self._event(child)
            child = self._entry(child).end or end

    def was_cut_short(self, place: int) -> bool:
        return self._entry(place).cut_short

    def _unlinked_pages(self) -> tuple[tuple[tuple[_Entry, ...], ...], tuple[_Entry, ...]]:
        """For pickling, which must take along neither secrets nor another game's log."""
        *full, last = [
            tuple(entry._replace(event=self._unlinked(entry.event)) for entry in page)
            for page in (*self._full, self._last)
        ]
        return tuple(full), last


class Events(_Pages, Sequence[Event]):
    """The events up to one moment, read like a list. Each is copied when it is first read."""

    __slots__ = ()

    def __len__(self) -> int:
        return self._length()

    @overload
    def __getitem__(self, place: int) -> Event: ...

    @overload
    def __getitem__(self, place: slice) -> list[Event]: ...

    def __getitem__(self, place: int | slice) -> Event | list[Event]:
        places = range(len(self))[place]
        return self._event(places) if isinstance(places, int) else [*map(self._event, places)]

    def __iter__(self) -> Iterator[Event]:
        return map(self._event, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (list, Events)) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Events, (*self._unlinked_pages(), None)


NO_EVENTS: Final = Events((), (), None)


class Log(_Pages):
    """The events so far, and those that are still going on."""

    __slots__ = ("observers", "open")

    def __init__(
        self,
        observers: Sequence[Observer] = (),
        full: tuple[tuple[_Entry, ...], ...] = (),
        last: Iterable[_Entry] = (),
        still_open: Iterable[int] = (),
    ) -> None:
        super().__init__(full, last, None)
        self.open = list(still_open)
        self.observers = tuple(observers)

    def events(self, seat: int | None = None) -> Events:
        """The events so far: all of each, or what `seat` saw of it."""
        return Events(self._full, self._last, seat)

    def begin(self, event: Event, kernel: Any) -> None:
        if len(self._last) == _PAGE:
            self._full, self._last = (*self._full, tuple(self._last)), []
        event._links, event._place = self, self._length()
        self._last.append(_Entry(event, self.open[-1] if self.open else None))
        self.open.append(event._place)
        for observer in self.observers:
            observer.began(event, kernel)

    def end(self, kernel: Any, cut_short: bool = False) -> None:
        if not self.open:  # it began before this log did
            return
        place, full = self.open.pop(), self._full
        event, cause, _, _ = self._entry(place)
        ended, (page, line) = _Entry(event, cause, self._length(), cut_short), divmod(place, _PAGE)
        if page == len(full):
            self._last[line] = ended
        else:
            self._full = with_at(full, page, with_at(full[page], line, ended))
        for observer in self.observers:
            observer.ended(self._event(place), kernel)

    def mark(self) -> Callable[[], None]:
        """A function that takes the log back to where it is now."""
        length, before = self._length(), (self._full, self._last.copy(), self.open.copy())

        def restore() -> None:
            undone = self.events()  # an observer may have kept some of them
            for place in range(length, len(undone)):
                self._entry(place).event._links = undone
            self._full, self._last, self.open = before

        return restore

    def copy(self) -> Log:
        """An independent log, without the observers."""
        return Log((), self._full, self._last, self.open)

    def __reduce__(self) -> tuple[Any, ...]:
        return Log, ((), *self._unlinked_pages(), self.open)
