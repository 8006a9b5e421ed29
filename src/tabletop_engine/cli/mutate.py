"""`mutate`: how many faults in a game's rules a pytest suite notices."""

from importlib.util import find_spec
from pathlib import Path
from typing import Final

import click

from tabletop_engine.cli import arguments
from tabletop_engine.cli.terminal import say
from tabletop_engine.core.base.files import read_text
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.spec import GameSpec

_MOST_REPORT_BYTES: Final = 2**24


def _text_of(report: Path) -> str:
    try:
        return read_text(report, _MOST_REPORT_BYTES)
    except (OSError, ValueError) as error:
        raise click.ClickException(f"{report}: {error}") from None


@click.command(context_settings={"ignore_unknown_options": True})
@arguments.game
@click.argument("pytest_arguments", nargs=-1, type=click.UNPROCESSED)
@click.option(
    "--within",
    multiple=True,
    metavar="NAME",
    help="A module or a function, such as combat or harm.die. May be repeated.",
)
@click.option("--faults", type=click.IntRange(1), default=50, show_default=True, help="How many.")
@click.option("--all", "every_fault", is_flag=True, help="Try every fault.")
@click.option(
    "--again",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="An earlier report. Only the faults that it lists are tried.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Picks the faults.")
@click.option("--workers", type=click.IntRange(1), help="Processes. By default one per core.")
def mutate(
    game: GameSpec,
    pytest_arguments: tuple[str, ...],
    within: tuple[str, ...],
    faults: int,
    every_fault: bool,
    again: Path | None,
    seed: int,
    workers: int | None,
) -> None:
    """Plant faults in GAME's rules one at a time, and list those that the tests miss.

    Each fault is given only the tests that reach its line. No file is changed.
    """
    if not find_spec("pytest"):
        raise click.ClickException("mutate needs pytest: install the extra `testing`.")
    from tabletop_engine.testing.mutating.mutation import try_faults
    from tabletop_engine.testing.mutating.pytest_suite import PytestSuite

    suite = PytestSuite(find_rules(game), pytest_arguments)
    listed = _text_of(again) if again else None
    count = None if every_fault or again else faults
    found = suite.while_collected(
        lambda: try_faults(suite, within, count, seed, workers, progress=True, listed_in=listed)
    )
    for line in str(found).split("\n"):
        say(line)
    if found.stopped:
        raise SystemExit(1)
