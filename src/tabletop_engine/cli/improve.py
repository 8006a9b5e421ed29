"""`weights`, `tune` and `train`: making a bot stronger."""

from pathlib import Path
from typing import Any

import attrs
import click
import tomli_w

from tabletop_engine import bots as library
from tabletop_engine.bots.training import LEAST_GAMES, games_in_all
from tabletop_engine.bots.tuning import weights_of
from tabletop_engine.cli import arguments
from tabletop_engine.cli.outputs import check_outputs
from tabletop_engine.cli.stopping import stopping_gently
from tabletop_engine.cli.terminal import output_file, progress, say, show_table
from tabletop_engine.core.judging.heuristic import weights_in
from tabletop_engine.core.play.spec import GameSpec

_bot = click.option("--bot", default="heuristic", show_default=True, help="As in simulate.")
_seed = click.option("--seed", default=0, show_default=True, help="Of the first game.")


@click.command()
@arguments.game
@_bot
def weights(game: GameSpec, bot: str) -> None:
    """List the weights of a game's heuristic, or of a bot of your own."""
    record = weights_of(game, arguments.find_bot(game, bot))
    fields = attrs.fields_dict(type(record))
    rows = [(n, f"{v:g}", fields[n].metadata.get("is", "")) for n, v in weights_in(record).items()]
    show_table(f"The weights of {bot}", ("Name", "Value", "Is"), rows)


@click.command()
@arguments.game
@click.argument("file", type=arguments.OUTPUT, default="weights.toml")
@_bot
@click.option(
    "--games",
    default=2000,
    type=click.IntRange(2),
    show_default=True,
    help="For finding each step. As many fresh ones test it.",
)
@click.option("--rounds", default=3, type=click.IntRange(1), show_default=True)
@click.option("--spread", default=0.35, show_default=True, help="How far a weight is nudged.")
@click.option("--only", multiple=True, metavar="NAME[,NAME...]", help="The weights to fit.")
@_seed
@arguments.workers
@arguments.game_options
@arguments.content_packs
def tune(
    game: GameSpec,
    file: Path,
    bot: str,
    games: int,
    rounds: int,
    spread: float,
    only: tuple[str, ...],
    seed: int,
    workers: int | None,
    options: dict[str, Any],
    content: tuple[Path, ...],
) -> None:
    """Fit a bot's weights, and write them to FILE after each step that fresh games confirm."""
    check_outputs({"FILE": file}, content)
    if file.is_file() and file.stat().st_size:
        raise click.UsageError(f"{file} is there already. Give a new name for the weights.")
    if not file.parent.is_dir():
        raise click.UsageError(f"There is no folder {file.parent}.")

    def tell(found: library.Tuning) -> None:
        say(str(found.steps[-1]))
        if found.steps[-1].taken:
            with output_file(file) as written:
                written.write(tomli_w.dumps(weights_in(found.weights)))

    with stopping_gently(), progress("Playing", 2 * games * rounds) as reached:
        found = library.tune(
            game,
            arguments.find_bot(game, bot),
            games,
            seed,
            rounds=rounds,
            spread=spread,
            only=arguments.bot_names(only),
            workers=workers,
            on_game=reached,
            on_step=tell,
            content=content,
            **arguments.options_for(library.tune, options),
        )
    if any(step.taken for step in found.steps):
        say(f"Wrote {file}. To play with it: --bots {bot.partition('@')[0]}@{file}")
    else:
        say("No step was confirmed, so nothing is written. A smaller gain needs more --games.")
    if found.stopped:
        raise click.ClickException(found.stopped)


@click.command()
@arguments.game
@click.argument("file", type=arguments.OUTPUT, required=False)
@click.option("--bot", help="As in simulate. By default the heuristic.")
@click.option("--games", default=4000, type=click.IntRange(LEAST_GAMES), show_default=True)
@click.option(
    "--generations",
    default=2,
    type=click.IntRange(1),
    show_default=True,
    help="Each after the first adds a twentieth as many games, played by search.",
)
@click.option(
    "--also",
    multiple=True,
    metavar="NAME=VALUE[;...]",
    help="Play an equal share of the games with these options changed. May be repeated.",
)
@_seed
@arguments.workers
@arguments.game_options
@arguments.content_packs
def train(
    game: GameSpec,
    file: Path | None,
    bot: str | None,
    games: int,
    generations: int,
    also: tuple[str, ...],
    seed: int,
    workers: int | None,
    options: dict[str, Any],
    content: tuple[Path, ...],
) -> None:
    """Learn the chance to win by self-play, and write the model to FILE, or <game>-value.json.

    If it is stopped, the same command goes on from the games so far.
    """
    file = file or Path(f"{game.name}-value.json")
    with stopping_gently(), progress("Playing", games_in_all(games, generations)) as reached:
        library.train(
            game,
            arguments.find_bot(game, bot) if bot else None,
            games,
            seed,
            path=file,
            generations=generations,
            also=[dict(map(arguments.typed_option, each.split(";"))) for each in also],
            workers=workers,
            on_game=reached,
            on_generation=lambda found: say(str(found)),
            content=content,
            **arguments.options_for(library.train, options),
        )
    say(f"Wrote {file}. To play with it: --bots search@{file}")
