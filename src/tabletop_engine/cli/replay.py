"""`replay`: a saved game from the start, as text or as a page to step through."""

import gzip
import json
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any

import click

from tabletop_engine.cli import arguments
from tabletop_engine.cli.outputs import check_outputs
from tabletop_engine.cli.screen import worth_telling
from tabletop_engine.cli.stopping import stopping_gently
from tabletop_engine.cli.terminal import output_file, progress, say
from tabletop_engine.core.base.records import describe
from tabletop_engine.core.model.events import HIDDEN, Chose, Event
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.core.storage.saves import load


@click.command()
@click.argument("save", type=click.Path(path_type=Path))
@click.option("--html", type=arguments.OUTPUT, help="Write one self-contained page.")
@click.option("--seat", type=int, help="Show only what this seat saw. By default, everything.")
@arguments.game_of_a_save
def replay(save: Path, html: Path | None, seat: int | None, game: GameSpec | None) -> None:
    """Show a saved game from set-up."""
    check_outputs({"--html": html}, [save])
    played = load(save, game=arguments.as_given(game))
    played.view(seat or 0)
    if html is None:
        for _, news in _moments(played, seat):
            for event in filter(worth_telling, news):
                say(str(event))
        return
    with (
        stopping_gently(),
        output_file(html) as file,
        progress("Replaying decisions", played.decisions) as reached,
    ):
        file.write(replay_page(played, seat, reached))
    say(f"Wrote {html}.")


def _moments(game: Game[Any], seat: int | None) -> Iterator[tuple[Game[Any], Sequence[Event]]]:
    """The game at each decision and at the end, with the events that led there."""
    told = 0
    for now in game.replay():
        events = now.events if seat is None else now.view(seat).events
        news, told = events[told:], len(events)
        yield now, news


def replay_page(game: Game[Any], seat: int | None, reached: Callable[[int], None]) -> str:
    """Each picture is a list of shapes from one shared table, and the whole is compressed."""
    shapes: dict[str, int] = {}
    frames: list[dict[str, Any]] = []
    for now, news in _moments(game, seat):
        if frames:
            frames[-1]["taken"] = next((e.label for e in news if isinstance(e, Chose)), None)
        frames.append(
            {**_frame(now, seat, shapes), "events": [str(e) for e in news if worth_telling(e)]}
        )
        reached(now.decisions)
    data = json.dumps({"shapes": list(shapes), "frames": frames}, separators=(",", ":"))
    title = f"{game.rules.spec.title}, " + (
        "with everything shown" if seat is None else f"as seat {seat} saw it"
    )
    page = (Path(__file__).parent / "replay.html").read_text(encoding="utf-8")
    packed = b64encode(gzip.compress(data.encode(), compresslevel=6, mtime=0)).decode()
    return page.replace("$DATA", packed).replace("$TITLE", escape(title))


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
