"""A decision in words: the question, the news, and a briefing for a reader who is new to it all."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, Final

from tabletop_engine.core.base.records import describe
from tabletop_engine.core.base.text import one_line
from tabletop_engine.core.flow.log import NO_EVENTS
from tabletop_engine.core.model.decision import CHANCE
from tabletop_engine.core.model.events import Chose, Event, Fired, PhasePlayed

if TYPE_CHECKING:
    from tabletop_engine.core.play.view import View

BRIEFING_SIZE: Final = 6000
"""Old news and the less pressing cards are left out to keep a briefing under this."""
_LEAST_ROOM: Final = 900
"""For the news and for the cards, however long the rest is."""


def prompt_of(view: View[Any]) -> str:
    decision = view.decision
    if decision is None:
        assert view.result is not None
        return view.rules.endings.get(view.result.ending, "The game was cut short.")
    is_asked = decision.seat in (view.seat, CHANCE)
    if own := view.rules.spec.words.prompt(view) if is_asked else "":
        return one_line(own)
    about = decision.about and decision.seat != CHANCE
    return decision.prompt + (f" ({describe(decision.about)})" if about else "")


def told(view: View[Any], events: Iterable[Event]) -> list[str]:
    """A line for each of `events` that is news."""
    tell = view.rules.spec.words.tell
    lines = (tell(view, event) for event in events if _could_be_news(event))
    return [one_line(line) for line in lines if line]


def retold(view: View[Any], events: Iterable[Event]) -> list[str]:
    """For a replay, whose reader has nothing to decide."""
    onlooker = copy(view)
    onlooker.decision = None
    return told(onlooker, events)


def _could_be_news(event: Event) -> bool:
    passed = isinstance(event, Chose) and event.label == "pass"
    return not (passed or isinstance(event, (PhasePlayed, Fired)))


def since_last_choice(view: View[Any]) -> Sequence[Event]:
    events = view.events
    for place in reversed(range(len(events))):
        if isinstance(event := events[place], Chose) and event.seat == view.seat:
            return events[place + 1 :]
    return events


def briefing_of(view: View[Any]) -> str:
    spec, words = view.rules.spec, view.rules.spec.words
    options = [
        f"{number}. {option} = {view.explain(option)}"
        for number, option in enumerate(view.legal_actions(), 1)
    ]
    title = f"You play {spec.title}, in seat {view.seat}."
    start = [
        _section("Goal", [one_line(f"{title} {words.goal(view)}").strip()]),
        _section("The table", view.describe().split("\n")),
        _section("Ways out", map(one_line, words.ways_out(view))),
    ]
    end = [
        _section("The question" if view.decision else "The end", [view.prompt]),
        _section("Options (a percentage is the chance that its roll succeeds)", options),
    ]
    room = BRIEFING_SIZE - sum(len(part) + 2 for part in start + end) - 150
    news = told(view, since_last_choice(view))
    cards = [
        one_line(f"{card.name}: {card.text}")
        for card in {card.id: card for card in words.cards(view)}.values()
    ]
    room_for_news = max(_LEAST_ROOM, room // 2, room - _size(cards))
    latest = _within(room_for_news, news[::-1], "earlier events")[::-1]
    cards = _within(max(_LEAST_ROOM, room - _size(latest)), cards, "more cards")
    if view.events is NO_EVENTS:
        latest = ["This game keeps no log. Make it with log=True."]
    middle = [_section("Cards", cards), _section("Since your last choice", latest)]
    return "\n\n".join(filter(None, start + middle + end))


def _section(heading: str, lines: Iterable[str]) -> str:
    text = "\n".join(lines)
    return text and f"# {heading}\n{text}"


def _size(lines: Iterable[str]) -> int:
    return sum(len(line) + 1 for line in lines)


def _within(room: int, lines: list[str], what: str) -> list[str]:
    for count, line in enumerate(lines):
        room -= len(line) + 1
        if room < 0 and count:
            return [*lines[:count], f"({len(lines) - count} {what} are left out)"]
    return lines
