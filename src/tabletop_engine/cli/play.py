"""`play`: people and bots at one terminal."""

from __future__ import annotations

from itertools import count
from pathlib import Path
from random import SystemRandom
from typing import Any, Final

import click

from tabletop_engine.bots.seating import make_bot, per_seat, seat_bots
from tabletop_engine.cli import arguments
from tabletop_engine.cli.terminal import say
from tabletop_engine.core.actions import Action, find_label
from tabletop_engine.core.chance import Source
from tabletop_engine.core.content import card_sections
from tabletop_engine.core.decision import CHANCE, Decision
from tabletop_engine.core.errors import SaveError, choices, suggestion
from tabletop_engine.core.events import Chose, Event, Fired, PhasePlayed
from tabletop_engine.core.game import Game
from tabletop_engine.core.launch import new_game
from tabletop_engine.core.packs import fold
from tabletop_engine.core.records import describe
from tabletop_engine.core.saves import load, save
from tabletop_engine.core.spec import Bot

HUMAN: Final = "human"
_HELP: Final = """Type an option's number or its label, or:
  hint        what a bot would do      card NAME   what a card does
  undo        back to your last move   board       show the table again
  save [FILE] save and play on         quit        save and stop"""
_EVENTS_SHOWN: Final = 40


@click.command()
@click.argument("game", required=False)
@click.option(
    "--seats",
    "--bots",
    multiple=True,
    metavar="WHO[,WHO...]",
    help="One for all seats, or one for each: human, or a bot as in simulate. "
    "By default people have every seat of a cooperative game, and otherwise seat 0.",
)
@click.option("--seed", type=int, help="Fixes the dice.")
@click.option("--real-dice", is_flag=True, help="Type in each roll and draw from a real table.")
@click.option("--resume", type=click.Path(path_type=Path), help="Go on from this save.")
@click.option("--save", "save_path", type=arguments.OUTPUT, help="Where to save.")
@arguments.game_options
@arguments.content_packs
def play(
    game: str | None,
    seats: tuple[str, ...],
    seed: int | None,
    real_dice: bool,
    resume: Path | None,
    save_path: Path | None,
    options: dict[str, Any],
    content: tuple[Path, ...],
) -> None:
    """Play a game. Ctrl-C or the end of input saves it."""
    if resume is not None:
        if options or content or seed is not None:
            raise click.UsageError("A save has its own options, content and seed.")
        started = load(resume, log=True)
        if game not in (None, started.name):
            raise click.UsageError(f"{resume} is a game of {started.name}.")
        if real_dice:
            started.settle_chance(Source())
    elif game is not None:
        started = new_game(
            game,
            seed,
            chance="explicit" if real_dice else "seeded",
            content=content,
            log=True,
            **options,
        )
    else:
        raise click.UsageError("Name a game, or give --resume.")
    Sitting(started, _players(started, arguments.bot_names(seats)), save_path or resume).run()


def _players(game: Game[Any], names: list[str]) -> list[Bot | None]:
    rules = game.rules
    if not names:
        others = HUMAN if rules.spec.cooperative(rules.options) else _adviser(game)
        names = [HUMAN, *[others] * (rules.seats - 1)]
    names = list(map(str, per_seat(rules, names if names[1:] else names[0])))
    standing_in = [arguments.find_bot("random" if name == HUMAN else name) for name in names]
    bots = seat_bots(rules, standing_in, getattr(game.source, "seed", 0))
    return [None if name == HUMAN else bot for name, bot in zip(names, bots, strict=True)]


def _adviser(game: Game[Any]) -> str:
    return "heuristic" if game.rules.spec.heuristic else "search"


def worth_telling(event: Event) -> bool:
    passed = isinstance(event, Chose) and event.label == "pass"
    return not (passed or isinstance(event, (PhasePlayed, Fired)))


class Sitting:
    def __init__(self, game: Game[Any], players: list[Bot | None], path: Path | None) -> None:
        self.game, self.players, self.path = game, players, path
        self.people = [seat for seat, bot in enumerate(players) if bot is None]
        self.shared = game.rules.spec.cooperative(game.options)
        self.looking = self.people[0] if self.people else 0
        """The seat whose view is on the screen."""
        self.told: dict[int, int] = {}
        self.earlier: list[Game[Any]] = []

    def run(self) -> None:
        if self.people:
            say(_HELP)
        try:
            while (decision := self.game.decision) is not None:
                bot = self.players[decision.seat] if decision.seat != CHANCE else None
                if bot is not None:
                    self.game.apply(bot.choose(self.game.view(decision.seat)))
                else:
                    self.ask(decision)
        except (KeyboardInterrupt, EOFError):
            say()
            self.save_somewhere()
            return
        except Exception:
            self.save_somewhere()
            raise
        self.show_table()
        result = self.game.result
        assert result is not None
        say(self.game.rules.spec.endings.get(result.ending, "The game was cut short."), bold=True)
        say(
            f"Winning seats: {describe(result.winners)}"
            + (f". Scores: {describe(result.scores)}" if result.scores else "")
        )
        if self.path is not None:
            self.save_somewhere()

    def ask(self, decision: Decision) -> None:
        if decision.seat not in (CHANCE, self.looking):
            if not self.shared:
                click.clear()
                input(f"Pass the terminal to seat {decision.seat}, and press Enter. ")
            self.looking = decision.seat
        self.show(decision)
        while True:
            typed = input("> ").strip()
            word, _, rest = typed.partition(" ")
            action = self.understand(typed, decision)
            if action is not None:
                self.earlier.append(self.game.clone())
                self.game.apply(action)
                return
            if word.lower() == "undo" and self.earlier:
                self.game = self.earlier.pop()
                self.told = {seat: min(n, len(self.game.events)) for seat, n in self.told.items()}
                return
            self.command(word.lower(), rest.strip(), decision)

    def understand(self, typed: str, decision: Decision) -> Action | None:
        options = decision.options
        if decision.seat == CHANCE and not typed:
            return SystemRandom().choices(options, decision.odds)[0]
        numbered = decision.seat != CHANCE and typed.isdecimal() and len(typed) < 6
        if numbered and 1 <= int(typed) <= len(options):
            return options[int(typed) - 1]
        by_text = [option for option in options if fold(option.text) == fold(typed)]
        return find_label(typed, options) or (by_text[0] if len(by_text) == 1 else None)

    def command(self, word: str, rest: str, decision: Decision) -> None:
        match word:
            case "quit" | "exit":
                raise EOFError
            case "save":
                self.try_saving(
                    Path(rest).expanduser() if rest else self.path or self.unused_path()
                )
            case "hint" if decision.seat != CHANCE:
                bot = make_bot(self.game.rules.spec, _adviser(self.game))
                say(f"A bot would choose: {bot.choose(self.game.view(decision.seat))}")
            case "card":
                self.show_card(fold(rest))
            case "board":
                self.show(decision)
            case "undo":
                say("There is nothing to undo.")
            case "help" | "?":
                say(_HELP)
            case _ if decision.seat == CHANCE:
                say(f"That cannot come up. {choices(f'{word} {rest}', decision.options)}")
            case _:
                say(f"Type a number from 1 to {len(decision.options)}, or help.")

    def show_table(self, board: bool = True) -> None:
        view, reader = self.game.view(self.looking), 0 if self.shared else self.looking
        events = view.events
        news = [event for event in events[self.told.get(reader, 0) :] if worth_telling(event)]
        self.told[reader] = len(events)
        say()
        for event in news[-_EVENTS_SHOWN:] if self.people else news:
            say(f"  - {event}")
        if board:
            say("-" * 79 + "\n" + view.describe())

    def show(self, decision: Decision) -> None:
        self.show_table(board=decision.seat != CHANCE)
        if decision.seat == CHANCE:
            say(
                f"{decision.prompt} Type what came up, or press Enter to leave it to me.", bold=True
            )
            return
        about = f" ({describe(decision.about)})" if decision.about else ""
        say(f"\nSeat {decision.seat}: {decision.prompt}{about}", bold=True)
        view = self.game.view(decision.seat)
        for number, option in enumerate(decision.options, 1):
            chance = view.odds(option)
            say(
                f"{number:3}. {option.text}" + ("" if chance is None else f"  [{chance:.0%}]"),
                indent=5,
            )

    def show_card(self, name: str) -> None:
        content = self.game.content
        cards = [
            c
            for part in card_sections(self.game.rules.spec)
            for c in getattr(content, part).values()
        ]
        found = [card for card in cards if name in (card.id, fold(card.name))]
        for card in found:
            say(f"{card.name}: {card.text}")
        if not found:
            say(f"There is no such card. {suggestion(name, [c.id for c in cards])}")

    def unused_path(self, folder: Path = Path()) -> Path:
        paths = (folder / f"{self.game.name}-{number}.json" for number in count(1))
        return next(path for path in paths if not path.exists())

    def try_saving(self, path: Path) -> bool:
        try:
            save(self.game, path)
        except SaveError as error:
            say(str(error))
            return False
        self.path = path
        command = "replay" if self.game.is_over else "play --resume"
        say(f"Saved. To open it: tabletop-engine {command} {path}")
        return True

    def save_somewhere(self) -> None:
        paths = [*filter(None, [self.path]), self.unused_path(), self.unused_path(Path.home())]
        if not any(map(self.try_saving, paths)):
            raise SaveError("The game could not be saved anywhere.")
