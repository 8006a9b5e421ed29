"""One sitting: people and bots answer in turn, and the game is saved as it goes."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from random import SystemRandom
from typing import Any, Final

import click

from tabletop_engine.cli.arguments import own_game
from tabletop_engine.cli.outputs import is_stream
from tabletop_engine.cli.sittings.autosave import Autosave
from tabletop_engine.cli.sittings.menu import Menu
from tabletop_engine.cli.sittings.screen import (
    Screen,
    all_cards,
    show_cards,
    show_hint,
    show_options,
)
from tabletop_engine.cli.sittings.seats import Seats
from tabletop_engine.cli.sittings.undo import Undo
from tabletop_engine.cli.stopping import Stopped, stopping_gently
from tabletop_engine.cli.terminal import say, say_command, say_lines
from tabletop_engine.core.base.errors import SaveError, choices
from tabletop_engine.core.cards.card import card_of
from tabletop_engine.core.content.packs import fold
from tabletop_engine.core.model.actions import Action, find_label
from tabletop_engine.core.model.decision import CHANCE, Decision
from tabletop_engine.core.pieces.chance import Seeded
from tabletop_engine.core.play.game import Game

_HELP: Final = """Type an option's number or its label, or:
  hint         the best options, by search   board    the whole table
  card [NAME]  what a card does, or yours    options  every option, in full
  undo         back to your last move        log      all that just happened
  save [FILE]  save and play on              goal     how the game is won
  help         this list                     quit     save and stop"""
_QUIT: Final = ("quit", "exit")


class Sitting:
    def __init__(self, game: Game[Any], seats: Seats, saves: Autosave, resumed: bool) -> None:
        self.game, self.seats, self.saves = game, seats, saves
        self.screen, self.undo = Screen(seats, resumed), Undo(seats)
        self.on_disk = False
        """Whether the save holds every move so far."""
        self.warned = False
        self.trouble: SaveError | None = None
        """Why the last save of all is not where it was meant to be."""

    def run(self) -> None:
        """However it stops, save before saying a word, because nobody may be listening."""
        try:
            with stopping_gently() as begin_tidying:
                try:
                    self.play()
                finally:
                    begin_tidying()
                    self.on_disk = False
                    self.trouble = self.saves.save_somewhere(self.game)
                    self.on_disk = True
        except Stopped as stop:
            raise SystemExit(stop.status) from None
        except (KeyboardInterrupt, EOFError):
            pass
        finally:
            with suppress(OSError, ValueError):
                self.say_goodbye()

    def play(self) -> None:
        self.keep()
        if self.on_disk and not self.game.is_over:
            say("The game is saved as you play. To go on with it later:")
            self.say_how_to_open()
        if self.seats.people:
            say_lines(_HELP)
        while (decision := self.game.decision) is not None:
            if decision.seat in self.seats.bots:
                self.let_bot_move(decision.seat)
            else:
                self.ask(decision)
        self.keep()
        self.screen.show_ending(self.game)

    def let_bot_move(self, seat: int) -> None:
        try:
            action = self.seats.bots[seat].choose(self.game.view(seat))
        except SystemExit:
            raise click.ClickException(f"The bot in seat {seat} called sys.exit().") from None
        self.undo.note(self.game, None)
        self.game.apply(action)
        self.on_disk = False
        if self.saves.has_time():
            self.keep()

    def ask(self, decision: Decision) -> None:
        self.keep()
        if self.screen.turn_to(decision):
            passing = f"Pass the terminal to seat {self.screen.looking}, and press Enter. "
            while input(passing).strip().lower() in _QUIT:
                self.quit()
        self.screen.show_decision(self.game, decision)
        while True:
            typed = input("> ").strip()
            word, _, rest = typed.partition(" ")
            if (action := understand(typed, self.game)) is not None:
                self.undo.note(self.game, self.screen.looking)
                self.game.apply(action)
                break
            if word.lower() != "undo":
                self.command(word.lower(), rest.strip(), decision)
            elif refusal := self.undo.refusal(self.game, self.screen.looking):
                say(refusal)
            else:
                self.game = self.undo.take_back()
                self.screen.rewind(self.game)
                break
        self.on_disk = False
        try:
            self.screen.answered()
        finally:
            self.keep()

    def command(self, word: str, rest: str, decision: Decision) -> None:
        view = self.game.view(self.screen.looking)
        match word:
            case _ if word in _QUIT:
                self.quit()
            case "save":
                self.save(rest)
            case "hint" if decision.seat != CHANCE:
                show_hint(view)
            case "options" if decision.seat != CHANCE:
                show_options(view)
            case "hint" | "options":
                say("This is a roll or a draw: type what came up, or press Enter.")
            case "card" | "cards":
                show_cards(view, rest)
            case "board":
                say_lines(view.describe())
            case "log":
                self.screen.show_log()
            case "goal":
                say(view.rules.spec.words.goal(view) or "This game does not say.", indent=0)
            case "help" | "?":
                say_lines(_HELP)
            case _ if decision.seat != CHANCE:
                say(Menu(view).advice)
            case _ if decision.private and not self.seats.cooperative:
                # What is left in a deck tells what is in the hands.
                say("That cannot come up. Type a card's name or id, or press Enter.")
            case _:
                say(f"That cannot come up. {choices(f'{word} {rest}', decision.options)}")

    def keep(self) -> None:
        """Put the latest move on disk. If there is nowhere to, play goes on."""
        if self.on_disk or self.saves_to_stream():
            return
        try:
            trouble = self.saves.save_somewhere(self.game)
        except SaveError as error:
            if not self.warned:
                say(f"{error} Make room, or type: save FILE", bold=True)
            self.warned = True
            return
        self.on_disk, self.warned = True, False
        if trouble:
            say(f"{trouble} The game is now kept in {self.saves.path}.", bold=True)

    def saves_to_stream(self) -> bool:
        """A pipe takes one save, at the end."""
        return self.saves.path is not None and is_stream(self.saves.path)

    def save(self, typed: str) -> None:
        if len(typed) > 1 and typed[0] == typed[-1] in "'\"":
            typed = typed[1:-1]
        try:
            if typed:
                self.saves.save_as(self.game, Path(os.path.expanduser(typed)))
            elif trouble := self.saves.save_somewhere(self.game):
                say(str(trouble))
        except SaveError as error:
            say(str(error))
            return
        self.keep()
        say("Saved. To open it:")
        self.say_how_to_open()

    def quit(self) -> None:
        self.keep()
        if self.on_disk or self.saves_to_stream():
            raise EOFError
        say("The game is not saved. Make room, or type: save FILE. Ctrl-C stops without it.")

    def say_goodbye(self) -> None:
        if not self.game.is_over:
            self.screen.leave()
            say()
        if self.trouble:
            say(str(self.trouble))
        if self.on_disk:
            say("Saved. To open it:")
            self.say_how_to_open()

    def say_how_to_open(self) -> None:
        path = str(self.saves.path)
        if path.startswith("-"):
            path = os.path.join(os.curdir, path)
        game = [name] if (name := own_game()) else []
        replay = ["replay", path, *(game and ["--game", *game])]
        words = ["play", *game, "--resume", path, "--seats", str(self.seats)]
        if not isinstance(self.game.source, Seeded):
            words.append("--real-dice")
        say_command(["tabletop-engine", *(replay if self.game.is_over else words)])


def understand(typed: str, game: Game[Any]) -> Action | None:
    decision = game.decision
    assert decision is not None
    if decision.seat != CHANCE:
        return Menu(game.view(decision.seat)).find(typed)
    if not typed:
        return SystemRandom().choices(decision.options, decision.odds)[0]
    return find_label(typed, decision.options) or _by_name(typed, game, decision)


def _by_name(typed: str, game: Game[Any], decision: Decision) -> Action | None:
    """A drawn card, by the name that is printed on it."""
    ids = {card.id for card in all_cards(game.view(0)) if fold(card.name) == fold(typed)}
    return (
        next((each for each in decision.options if card_of(str(each)) in ids), None)
        if len(ids) == 1
        else None
    )
