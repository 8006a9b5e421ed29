"""`replay`: a saved game from the start, as text or as a page to step through."""

import gzip
import json
from base64 import b64encode
from html import escape
from pathlib import Path
from typing import Any

import click

from tabletop_engine.cli import arguments
from tabletop_engine.cli.play import worth_telling
from tabletop_engine.cli.terminal import output_file, say
from tabletop_engine.core.errors import IllegalActionError, SaveError
from tabletop_engine.core.events import HIDDEN, Chose, Event
from tabletop_engine.core.game import Game
from tabletop_engine.core.log import events_for_seat
from tabletop_engine.core.records import describe
from tabletop_engine.core.saves import load


@click.command()
@click.argument("save", type=click.Path(path_type=Path))
@click.option("--html", type=arguments.OUTPUT, help="Write one self-contained page.")
@click.option("--seat", type=int, help="Show only what this seat saw. By default, everything.")
def replay(save: Path, html: Path | None, seat: int | None) -> None:
    """Show a saved game from set-up."""
    game = load(save)
    game.view(seat or 0)
    if html is not None and html.exists() and html.samefile(save):
        raise click.UsageError("--html would overwrite the save.")
    try:
        if html is None:
            *_, end = game.replay()
            for event in filter(
                worth_telling, end.events if seat is None else end.view(seat).events
            ):
                say(str(event))
        else:
            page = replay_page(game, seat)
            with output_file(html) as file:
                file.write(page)
            say(f"Wrote {html}.")
    except IllegalActionError as error:
        raise SaveError(
            f"The rules or cards have changed, so this game cannot be replayed: {error}"
        ) from None


def replay_page(game: Game[Any], seat: int | None = None) -> str:
    """Each picture is a list of shapes from one shared table, and the whole is compressed."""
    shapes: dict[str, int] = {}
    frames: list[dict[str, Any]] = []
    told = 0
    for now in game.replay():
        events = now.events
        news, told = _as_seen(events[told:], seat), len(events)
        if frames:
            frames[-1]["taken"] = next(e.label for e in news if isinstance(e, Chose))
        frames.append(
            {**_frame(now, seat, shapes), "events": [str(e) for e in news if worth_telling(e)]}
        )
    data = json.dumps({"shapes": list(shapes), "frames": frames}, separators=(",", ":"))
    title = f"{game.rules.spec.title}, " + (
        "with everything shown" if seat is None else f"as seat {seat} saw it"
    )
    page = (Path(__file__).parent / "replay.html").read_text(encoding="utf-8")
    packed = b64encode(gzip.compress(data.encode(), mtime=0)).decode()
    return page.replace("$DATA", packed).replace("$TITLE", escape(title))


def _as_seen(events: list[Event], seat: int | None) -> list[Event]:
    return events if seat is None else events_for_seat(events, (), seat)


def _frame(game: Game[Any], seat: int | None, shapes: dict[str, int]) -> dict[str, Any]:
    decision, result = game.decision, game.result
    view = (
        game.open_view(max(decision.seat, 0) if decision else 0)
        if seat is None
        else game.view(seat)
    )
    picture = view.svg() or f"<pre>{escape(view.describe())}</pre>"
    frame: dict[str, Any] = {
        "board": [shapes.setdefault(line, len(shapes)) for line in picture.split("\n")]
    }
    if (shown := view.decision) is not None:
        about = f" ({describe(shown.about)})" if shown.about else ""
        frame["prompt"] = f"Seat {shown.seat}: {shown.prompt}{about}"
        frame["options"] = [str(option) for option in shown.options] or [HIDDEN]
    elif result is not None:
        frame["prompt"] = game.rules.spec.endings.get(result.ending, "The game was cut short.")
    return frame
