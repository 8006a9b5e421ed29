"""What a sitting shows, and to whom."""

from __future__ import annotations

from typing import Any, Final

from tabletop_engine.cli.seats import Seats
from tabletop_engine.cli.terminal import say, say_lines, wipe
from tabletop_engine.core.base.errors import suggestion
from tabletop_engine.core.base.records import describe
from tabletop_engine.core.content.packs import fold
from tabletop_engine.core.content.shape import card_sections
from tabletop_engine.core.model.decision import CHANCE, EVERYONE, Decision
from tabletop_engine.core.model.events import Chose, Event, Fired, PhasePlayed
from tabletop_engine.core.play.game import Game

_EVENTS_SHOWN: Final = 40


def worth_telling(event: Event) -> bool:
    passed = isinstance(event, Chose) and event.label == "pass"
    return not (passed or isinstance(event, (PhasePlayed, Fired)))


class Screen:
    def __init__(self, seats: Seats, resumed: bool) -> None:
        self.seats = seats
        self.looking = seats.people[0] if seats.people else 0
        """The seat whose view is on the screen."""
        self._anyone_may_look = resumed
        self._holds_secret = False
        self._told: dict[int, int] = {}

    def turn_to(self, decision: Decision) -> bool:
        """Take the view of whoever answers. Returns whether the terminal must be passed first."""
        seat = decision.seat
        if seat == CHANCE:
            may_see = [each for each in self.seats.people if decision.seen_by >> each & 1]
            seat = self.looking if self.looking in may_see or not may_see else may_see[0]
        secret = self.seats.shared and decision.seen_by != EVERYONE
        if self.seats.rivals:
            passing = seat != self.looking or self._anyone_may_look
        else:
            passing = secret and decision.seat != CHANCE
        self.looking, self._anyone_may_look, self._holds_secret = seat, False, secret
        if passing:
            wipe()
        return passing

    def answered(self) -> None:
        if self._holds_secret:
            wipe()
            self._holds_secret = False

    def leave(self) -> None:
        if self._holds_secret or self.seats.rivals:
            wipe()

    def rewind(self, game: Game[Any]) -> None:
        self._told = {seat: min(told, len(game.events)) for seat, told in self._told.items()}

    def show_table(self, game: Game[Any], board: bool = True) -> None:
        view, reader = game.view(self.looking), 0 if self.seats.cooperative else self.looking
        events = view.events
        news = [each for each in events[self._told.get(reader, 0) :] if self._tells(each)]
        self._told[reader] = len(events)
        say()
        for event in news[-_EVENTS_SHOWN:] if self.seats.people else news:
            say(f"  - {event}")
        if board:
            say("-" * 79)
            say_lines(view.describe())

    def _tells(self, event: Event) -> bool:
        """A secret answer that was wiped from a shared screen does not come back as news."""
        secret = isinstance(event, Chose) and event.seen_by != EVERYONE
        return worth_telling(event) and not (secret and self.seats.shared)

    def show_decision(self, game: Game[Any], decision: Decision) -> None:
        self.show_table(game, board=decision.seat != CHANCE)
        if decision.seat == CHANCE:
            say(
                f"{decision.prompt} Type what came up, or press Enter to leave it to me.", bold=True
            )
            return
        about = f" ({describe(decision.about)})" if decision.about else ""
        say()
        say(f"Seat {decision.seat}: {decision.prompt}{about}", bold=True)
        view = game.view(decision.seat)
        for number, option in enumerate(decision.options, 1):
            chance = view.odds(option)
            say(
                f"{number:3}. {option.text}" + ("" if chance is None else f"  [{chance:.0%}]"),
                indent=5,
            )

    def show_ending(self, game: Game[Any]) -> None:
        result = game.result
        assert result is not None
        self.show_table(game)
        say(game.rules.spec.endings.get(result.ending, "The game was cut short."), bold=True)
        say(
            f"Winning seats: {describe(result.winners)}"
            + (f". Scores: {describe(result.scores)}" if result.scores else "")
        )


def show_card(game: Game[Any], typed: str) -> None:
    name, sections = fold(typed), card_sections(game.rules.spec)
    cards = [card for section in sections for card in getattr(game.content, section).values()]
    found = [card for card in cards if name in (card.id, fold(card.name))]
    for card in found:
        say(f"{card.name}: {card.text}")
        if card.printed:
            say(f"Printed: {card.printed}")
    if not found:
        say(f"There is no such card. {suggestion(name, [card.id for card in cards])}")
