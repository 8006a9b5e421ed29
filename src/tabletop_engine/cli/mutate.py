"""`mutate`: how many faults in a game's rules a pytest suite notices."""

from importlib.util import find_spec

import click

from tabletop_engine.cli.terminal import say
from tabletop_engine.core.play.launch import find_rules


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("game")
@click.argument("pytest_arguments", nargs=-1, type=click.UNPROCESSED)
@click.option(
    "--within",
    multiple=True,
    metavar="NAME",
    help="A module or a function, such as combat or harm.die. May be repeated.",
)
@click.option("--faults", type=click.IntRange(1), default=50, show_default=True, help="How many.")
@click.option("--seed", type=int, default=0, show_default=True, help="Picks the faults.")
@click.option("--workers", type=click.IntRange(1), help="Processes. By default one per core.")
def mutate(
    game: str,
    pytest_arguments: tuple[str, ...],
    within: tuple[str, ...],
    faults: int,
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
    suite.collect()
    found = try_faults(suite, within, faults, seed, workers, progress=True)
    for line in str(found).split("\n"):
        say(line)
    if found.stopped:
        raise SystemExit(1)
