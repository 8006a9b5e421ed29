"""`record`: every decision of many games, for learning from."""

from pathlib import Path
from typing import Any

import click

from tabletop_engine import bots as library
from tabletop_engine.cli import arguments
from tabletop_engine.cli.result_tables import show_results
from tabletop_engine.cli.stopping import stopping_gently
from tabletop_engine.cli.terminal import progress, say
from tabletop_engine.core.play.spec import GameSpec


@click.command()
@arguments.game
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False))
@arguments.many_games
@arguments.game_options
@arguments.content_packs
def record(
    game: GameSpec,
    folder: Path,
    games: int,
    seed: int,
    bots: tuple[str, ...],
    workers: int | None,
    options: dict[str, Any],
    content: tuple[Path, ...],
) -> None:
    """Have bots play, and write each game's decisions into FOLDER, as NumPy arrays."""
    seated = [arguments.find_bot(game, name) for name in arguments.bots_or_usual(game, bots)]
    with stopping_gently(), progress("Playing", games) as reached:
        report = library.record(
            game,
            seated if seated[1:] else seated[0],
            games,
            seed,
            path=folder,
            workers=workers,
            on_game=lambda played: reached(played.seed - seed + 1),
            content=content,
            **options,
        )
    show_results({"": report}, by_trait=False, by_card=False)
    say(f"Wrote {report.games - report.errors} games to {folder}.")
    if report.errors or report.stopped:
        raise SystemExit(1)
