"""`simulate`: many games, as a table, JSON, CSV or a page of charts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

import click

from tabletop_engine.bots import GameRecord
from tabletop_engine.bots.runs import ContentRun, PairedRun, PlainRun, Run, Stop
from tabletop_engine.cli import arguments
from tabletop_engine.cli.interruptions import Interruptions, held_interruptions
from tabletop_engine.cli.outputs import check_outputs, is_stream
from tabletop_engine.cli.result_files import ResultFiles, cards_beside
from tabletop_engine.cli.result_tables import show_differences, show_results
from tabletop_engine.cli.rows import Part, as_written
from tabletop_engine.cli.terminal import progress, say
from tabletop_engine.core.content.packs import name_of_content
from tabletop_engine.core.pieces.chance import checked_seed
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.spec import GameSpec


@click.command()
@arguments.game
@arguments.many_games
@click.option("--compare", "rival", metavar="BOT", help="Play each seed with this bot too.")
@click.option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    help="For each decision of a bot. A slower one fails that game. By default there is none.",
)
@arguments.game_options
@arguments.content_packs
@click.option(
    "--vary",
    metavar="NAME=A,B",
    help="A run for each value of this option. With content=a.toml,b.toml, a run for each pack, "
    "and their difference. An empty name is the built-in content.",
)
@click.option("--by-card", is_flag=True, help="Count each card, and the wins with it and without.")
@click.option("--by-trait", is_flag=True, help="Break the wins down by hero or card.")
@click.option("--json", "json_path", type=arguments.OUTPUT, help="Write each game and the totals.")
@click.option("--csv", "csv_path", type=arguments.OUTPUT, help="Write a row for each game.")
@click.option("--html", "html_path", type=arguments.OUTPUT, help="Write a page of charts.")
@click.option(
    "--failures",
    type=click.Path(path_type=Path, file_okay=False, exists=True),
    help="A folder for a save of each game that fails.",
)
@click.option("--resume", is_flag=True, help="Go on from the rows that the --csv file has.")
def simulate(
    game: GameSpec,
    games: int,
    seed: int,
    bots: tuple[str, ...],
    rival: str | None,
    workers: int | None,
    time_limit: float | None,
    options: dict[str, Any],
    content: tuple[Path, ...],
    vary: str | None,
    by_card: bool,
    by_trait: bool,
    json_path: Path | None,
    csv_path: Path | None,
    html_path: Path | None,
    failures: Path | None,
    resume: bool,
) -> None:
    """Have bots play many games, and report wins, endings and lengths."""
    seed = checked_seed(seed)
    names = arguments.bots_or_usual(game, bots)
    if rival and len(names) > 1:
        raise click.UsageError("--compare takes one bot in --bots, to set against it.")
    if resume and (csv_path is None or is_stream(csv_path)):
        raise click.UsageError("--resume needs --csv, with the file of the run to go on with.")
    every_name = [*names, rival] if rival else names
    seated = [arguments.find_bot(game, name) for name in every_name]
    sources = [path for name in every_name for path in arguments.bot_files(name)]
    ways = _varied(options, vary)
    packs = [way.pack for way in ways.values() if way.pack]
    if rival and (by_card or packs):
        raise click.UsageError("--compare goes with neither --by-card nor --vary content.")
    cards_path = cards_beside(csv_path) if by_card else None
    outputs = {"--json": json_path, "--csv": csv_path, "--html": html_path, "--by-card": cards_path}
    check_outputs(outputs, [*content, *packs, *sources])
    code = [blake2b(path.read_bytes()).hexdigest() for path in sources]
    parts = []
    lineup = seated if seated[1:] else seated[0]
    for label, way in ways.items():
        rules = find_rules(game, [*content, *filter(None, [way.pack])], **way.options)
        run: Run
        if rival:
            run = PairedRun(rules, (seated[0], seated[1]), seated[1], games, seed, time_limit)
        elif packs:
            run = ContentRun(rules, lineup, games, seed, time_limit, name_of_content(way.pack))
        else:
            run = PlainRun(rules, lineup, games, seed, time_limit, "cards" if by_card else "result")
        parts.append(Part.of(label, run, [names, rival, code]))
    with (
        held_interruptions() as held,
        ResultFiles(csv_path, json_path, html_path, failures, cards_path) as files,
    ):
        if resume:
            held.allowing(partial(files.resume, parts))
        elif kept := files.spare_other_rows(parts):
            say(f"{csv_path} holds the games of another run. They are kept in {kept}.")
        try:
            _play(parts, workers, files, held)
        finally:
            parts = [part for part in parts if part.run.played or part.run.reports[0].stopped]
            runs = [part.run for part in parts if isinstance(part.run, ContentRun)]
            differences = [runs[0].against(run) for run in runs[1:]]
            if parts:
                files.finish(parts, differences)
        show_results({part.label: part.run.result for part in parts}, by_trait, by_card)
        show_differences(differences)
    reports = [report for part in parts for report in part.run.reports]
    if csv_path and not is_stream(csv_path) and any(report.stopped for report in reports):
        say("To go on, give the same command with --resume.")
    if files.problems:
        raise click.ClickException(" ".join(files.problems))
    if any(report.errors or report.stopped for report in reports):
        raise SystemExit(1)


def _play(
    parts: Sequence[Part], workers: int | None, files: ResultFiles, held: Interruptions
) -> None:
    def fetch(played: Iterator[GameRecord]) -> GameRecord:
        return as_written(held.allowing(partial(next, played)))

    def write(part: Part, reached: Callable[[int], None], record: GameRecord) -> None:
        files.add(part, record)
        if files.problems:
            raise Stop("A file could not be written.")
        with suppress(OSError):  # nobody may be watching any more
            reached(sum(each.run.played for each in parts))

    display = ExitStack()
    reached = display.enter_context(progress("Playing", sum(part.run.total for part in parts)))
    try:
        for part in parts:
            part.run.play(workers, on_game=partial(write, part, reached), fetch=fetch)
            if part.run.reports[0].stopped:
                break
    finally:
        with suppress(OSError):
            display.close()


class _Way(NamedTuple):
    options: dict[str, Any]
    pack: Path | None = None


def _varied(options: dict[str, Any], vary: str | None) -> dict[str, _Way]:
    """By the label of each run."""
    if vary is None:
        return {"": _Way(options)}
    typed, _, values = vary.partition("=")
    if typed.strip() == "content":
        names = [name.strip() for name in (values if "," in values else f"{values},").split(",")]
        if len(set(names)) < len(names):
            raise click.UsageError("--vary content takes different packs, such as a.toml,b.toml.")
        return {
            f"content={name_of_content(name)}": _Way(options, Path(name) if name else None)
            for name in names
        }
    name = arguments.option_name(typed)
    return {
        f"{name}={value}": _Way({**options, name: arguments.option_value(value)})
        for value in (values or "false,true").split(",")
    }
