"""What a sitting shows, and to whom."""

from __future__ import annotations

from shutil import get_terminal_size
from typing import Any, Final

from tabletop_engine.bots.search import SearchBot, best_options
from tabletop_engine.cli.sittings.menu import Menu, news_lines, page_of
from tabletop_engine.cli.sittings.seats import Seats
from tabletop_engine.cli.terminal import say, say_lines, wipe
from tabletop_engine.core.base.errors import suggestion
from tabletop_engine.core.base.records import describe
from tabletop_engine.core.cards.card import Card
from tabletop_engine.core.content.packs import fold
from tabletop_engine.core.content.shape import card_sections
from tabletop_engine.core.model.decision import CHANCE, EVERYONE, Decision
from tabletop_engine.core.model.events import Chose, Event
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.telling import told
from tabletop_engine.core.play.view import View

_MOST_NEWS: Final = 300
_MOST_CARDS: Final = 6
_HINTS: Final = 5
_TRIES_FOR_A_HINT: Final = 40


class Screen:
    def __init__(self, seats: Seats, resumed: bool) -> None:
        self.seats = seats
        self.looking = seats.people[0] if seats.people else 0
        """The seat whose view is on the screen."""
        self._anyone_may_look = resumed
        self._holds_secret = False
        self._told: dict[int, int] = {}
        self._news: list[str] = []
        """All that led to the decision on the screen, whether or not it fitted."""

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

    def _catch_up(self, game: Game[Any]) -> View[Any]:
        view, reader = game.view(self.looking), 0 if self.seats.cooperative else self.looking
        news = told(view, filter(self._tells, view.events[self._told.get(reader, 0) :]))
        self._news = news[-_MOST_NEWS:] if self.seats.people else news
        self._told[reader] = len(view.events)
        return view

    def _tells(self, event: Event) -> bool:
        """A secret answer that was wiped from a shared screen does not come back as news."""
        if not isinstance(event, Chose):
            return True
        secret = event.seen_by != EVERYONE and self.seats.shared
        return not secret and not (event.seat == self.looking and self.seats.people)

    def show_decision(self, game: Game[Any], decision: Decision) -> None:
        view, size = self._catch_up(game), get_terminal_size()
        if decision.seat == CHANCE:
            say_lines("\n".join(news_lines(self._news, size.columns - 1)))
            say(f"{view.prompt} Type what came up, or press Enter to leave it to me.", bold=True)
            return
        page = page_of(view, self._news, size.columns, size.lines)
        for line in page.news:
            say(line)
        say(f"-- Seat {decision.seat} ".ljust(min(size.columns - 1, 79), "-"))
        for line in (*page.essentials, *page.prompt, *page.options):
            say(line, bold=line in page.prompt)

    def show_log(self) -> None:
        for line in self._news or ["nothing has happened since the last decision"]:
            say(f"  - {line}")

    def show_ending(self, game: Game[Any]) -> None:
        result, view = game.result, self._catch_up(game)
        assert result is not None
        say_lines(view.describe())
        say()
        self.show_log()
        say(view.prompt, bold=True)
        say(
            (f"Winning seats: {describe(result.winners)}" if result.winners else "No seat wins")
            + (f". Scores: {describe(result.scores)}" if result.scores else "")
        )


def show_options(view: View[Any]) -> None:
    say(view.prompt, bold=True)
    for entry in Menu(view).entries(in_full=True):
        say(entry, indent=5)


def show_hint(view: View[Any]) -> None:
    make, menu = view.rules.spec.heuristic, Menu(view)
    options = best_options(make() if make else None, view, float("inf"), _HINTS)
    found = SearchBot(_TRIES_FOR_A_HINT * len(options)).analyse(view, options)
    say("Your chance to win after each of the best options, by search:")
    for each in found.options[:_HINTS]:
        line = f"{each.value:4.0%} {menu.key(each.action):>4}. {view.explain(each.action)}"
        say(line, indent=11)
    say(f"A bot would choose {menu.key(found.choice)}. {view.explain(found.choice)}", indent=4)


def all_cards(view: View[Any]) -> list[Card]:
    sections = card_sections(view.rules.spec)
    return [card for section in sections for card in getattr(view.content, section).values()]


def _begin_words_of(name: str, typed: str) -> bool:
    return all(f"_{word}" in f"_{fold(name)}" for word in fold(typed).split("_"))


def show_cards(view: View[Any], typed: str) -> None:
    """Those with this name or words that begin so, or else those that bear on the decision."""
    name, at_hand = fold(typed), {card.id: card for card in view.rules.spec.words.cards(view)}
    cards = all_cards(view)
    cards += [card for card in at_hand.values() if all(card.id != each.id for each in cards)]
    found = [card for card in cards if name in (card.id, fold(card.name))]
    found = found or [card for card in cards if _begin_words_of(card.name, typed)]
    for card in found[:_MOST_CARDS] if name else at_hand.values():
        say(f"{card.name}: {card.text}")
        if card.printed:
            say(f"Printed: {card.printed}")
    if name and found[_MOST_CARDS:]:
        say(f"There are {len(found) - _MOST_CARDS} more. Type more of the name.")
    if name and not found:
        say(f"There is no such card. {suggestion(name, [card.id for card in cards])}")
