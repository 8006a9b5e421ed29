"""Who plays each seat, and the note beside a save that remembers it."""

from __future__ import annotations

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

import click

from tabletop_engine.bots.seating import BOT_NAMES, per_seat, seat_bots
from tabletop_engine.cli import arguments
from tabletop_engine.cli.terminal import say
from tabletop_engine.core.base.files import read_text, replacing
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.spec import Bot

HUMAN: Final = "human"
_MAX_NOTE_BYTES: Final = 2**20


class Seats:
    """`names` is as `--seats` takes it: one for all seats, or one for each."""

    def __init__(self, game: Game[Any], names: list[str]) -> None:
        rules = game.rules
        self.names = list(map(str, per_seat(rules, names if names[1:] else names[0])))
        standing_in = [
            arguments.find_bot(rules.spec, "random" if n == HUMAN else n) for n in self.names
        ]
        bots = seat_bots(rules, standing_in, game.source.seed or 0)
        self.bots: dict[int, Bot] = {s: b for s, b in enumerate(bots) if self.names[s] != HUMAN}
        self.people = [seat for seat, name in enumerate(self.names) if name == HUMAN]
        self.cooperative = rules.spec.cooperative(rules.options)
        self.shared = len(self.people) > 1
        """Whether several people use the terminal."""
        self.rivals = self.shared and not self.cooperative
        """Whether they must not see each other's view."""

    def __str__(self) -> str:
        return ",".join(self.names) if len(set(self.names)) > 1 else self.names[0]

    def source_files(self) -> list[Path]:
        modules = [sys.modules.get(type(bot).__module__) for bot in self.bots.values()]
        return [Path(file) for each in modules if (file := getattr(each, "__file__", None))]

    def leave_note(self, game: Game[Any], save: Path) -> None:
        """With no note people get every seat, so one that cannot be written costs nobody a move."""
        note = _note_beside(save)
        with suppress(OSError):
            if note.exists() and not _read_note(note):
                return
            if self.bots and not game.is_over:
                with replacing(note) as file:
                    json.dump({"game": _signature(game), "seats": self.names}, file)
            else:
                note.unlink(missing_ok=True)


def usual_seats(game: Game[Any]) -> list[str]:
    spec = game.rules.spec
    others = (
        HUMAN if spec.cooperative(game.options) else "heuristic" if spec.heuristic else "search"
    )
    return [HUMAN, *[others] * (game.seats - 1)]


def remembered_seats(game: Game[Any], save: Path) -> list[str]:
    """The seats of the last sitting. If those are unknown, any of them may be a person's."""
    note = _read_note(_note_beside(save))
    if note.get("game") != _signature(game) or len(note["seats"]) != game.seats:
        if game.seats > 1 and not game.is_over:
            say("People have every seat. To seat bots, quit and give --seats.")
        return [HUMAN]
    names = [str(name) for name in note["seats"]]
    if not {*names} <= {HUMAN, *BOT_NAMES}:  # a file must not choose what code is run
        raise click.UsageError(
            f"This game was played with a bot of your own. Give --seats {','.join(names)}"
        )
    say(f"The seats are as they were: {', '.join(names)}.")
    return names


def _note_beside(save: Path) -> Path:
    return Path(f"{save}.seats")


def _signature(game: Game[Any]) -> str:
    """Tells this game from another that was later saved under the same name."""
    return f"{game.name} {game.source.seed}"


def _read_note(path: Path) -> dict[str, Any]:
    try:
        note = json.loads(read_text(path, _MAX_NOTE_BYTES)) if path.is_file() else None
    except (OSError, ValueError, RecursionError):
        return {}
    return note if isinstance(note, dict) and isinstance(note.get("seats"), list) else {}
