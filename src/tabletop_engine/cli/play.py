"""`play`: people and bots at one terminal."""

from __future__ import annotations

import warnings
from pathlib import Path
from typing import Any

import click

from tabletop_engine.cli import arguments
from tabletop_engine.cli.outputs import check_outputs, identity, is_stream
from tabletop_engine.cli.sittings.autosave import Autosave, digest_of
from tabletop_engine.cli.sittings.seats import Seats, remembered_seats, usual_seats
from tabletop_engine.cli.sittings.sitting import Sitting
from tabletop_engine.cli.terminal import say
from tabletop_engine.core.base.errors import SaveWarning
from tabletop_engine.core.pieces.chance import Source
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.launch import new_game
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.core.storage.saves import load


@click.command()
@arguments.optional_game
@click.option(
    "--seats",
    "--bots",
    multiple=True,
    metavar="WHO[,WHO...]",
    help="One for all seats, or one for each: human, or a bot as in simulate. "
    "By default people have every seat of a cooperative game, and otherwise seat 0. "
    "A resumed game keeps its seats.",
)
@click.option("--seed", type=int, help="Fixes the dice.")
@click.option("--real-dice", is_flag=True, help="Type in each roll and draw from a real table.")
@click.option("--resume", type=click.Path(path_type=Path), help="Go on from this save.")
@click.option(
    "--save", "save_path", type=arguments.OUTPUT, help="Where to save. By default, a new file."
)
@arguments.game_options
@arguments.content_packs
def play(
    game: GameSpec | None,
    seats: tuple[str, ...],
    seed: int | None,
    real_dice: bool,
    resume: Path | None,
    save_path: Path | None,
    options: dict[str, Any],
    content: tuple[Path, ...],
) -> None:
    """Play a game. It is saved after every move."""
    names, warned = arguments.bot_names(seats), False
    # Before reading or checking them, so that what another sitting writes meanwhile is safe.
    found = {path: digest_of(path) for path in (resume, save_path) if path is not None}
    if resume is not None:
        if options or content or seed is not None:
            raise click.UsageError("A save has its own options, content and seed.")
        started, warned = _open(resume, game)
        names = names or remembered_seats(started, resume)
        if real_dice:
            started.settle_chance(Source())
        if save_path is not None and identity(save_path) == identity(resume):
            save_path = None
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
    seated = Seats(started, names or usual_seats(started))
    saves = Autosave(seated)
    if save_path is not None:
        saves.adopt(save_path, found[save_path])
        check_outputs({"--save": save_path}, [*content, *seated.source_files()])
        if not is_stream(save_path):
            if save_path.is_file() and save_path.stat().st_size:
                raise click.UsageError(f"--save would overwrite {save_path}. Choose another name.")
            saves.save_as(started, save_path)
    elif resume is not None and not is_stream(resume):
        if warned:
            saves.folder = resume.parent
            say(f"{resume} is kept as it was. The game goes on in a new file.")
        else:
            saves.adopt(resume, found[resume])
    Sitting(started, seated, saves, resumed=resume is not None).run()


def _open(path: Path, named: GameSpec | None) -> tuple[Game[Any], bool]:
    """The game, and whether it opened with a warning."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", SaveWarning)
        game = load(path, game=arguments.as_given(named), log=True)
    for each in caught:
        warnings.showwarning(each.message, each.category, each.filename, each.lineno)
    return game, any(issubclass(each.category, SaveWarning) for each in caught)
