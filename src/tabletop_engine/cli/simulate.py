"""`simulate`: many games, as a table, JSON, CSV or a page of charts."""

import csv
import json
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TextIO

import click
from rich.console import Console
from rich.progress import Progress

from tabletop_engine import bots as engine
from tabletop_engine.bots import Comparison, GameRecord, Report
from tabletop_engine.cli import arguments
from tabletop_engine.cli.charts import report_page
from tabletop_engine.cli.terminal import output_file, printable, say, show_table
from tabletop_engine.core.codec import plain
from tabletop_engine.core.launch import find_rules

_COLUMNS = ("run", "seed", "ending", "decisions", "bots", "winners", "scores", "traits", "error")


@click.command()
@click.argument("game")
@click.option("--games", default=100, type=click.IntRange(1), show_default=True)
@click.option("--seed", default=0, show_default=True, help="Of the first game.")
@click.option(
    "--bots",
    "--bot",
    multiple=True,
    metavar="BOT[,BOT...]",
    help="One for all seats, or one for each: "
    "random, heuristic (the default), search, swarm or module:Class.",
)
@click.option("--compare", "rival", metavar="BOT", help="Play each seed with this bot too.")
@click.option(
    "--workers",
    default="1",
    is_flag=False,
    flag_value="all",
    metavar="[N]",
    help="How many processes. Alone, one for each core.",
)
@arguments.game_options
@arguments.content_packs
@click.option("--vary", metavar="NAME=A,B", help="A run for each value of this option.")
@click.option("--by-trait", is_flag=True, help="Break the wins down by hero or card.")
@click.option("--json", "json_path", type=arguments.OUTPUT, help="Write each game and the totals.")
@click.option("--csv", "csv_path", type=arguments.OUTPUT, help="Write a row for each game.")
@click.option("--html", "html_path", type=arguments.OUTPUT, help="Write a page of charts.")
@click.option(
    "--failures",
    type=click.Path(path_type=Path, file_okay=False, exists=True),
    help="A folder for a save of each game that fails.",
)
def simulate(
    game: str,
    games: int,
    seed: int,
    bots: tuple[str, ...],
    rival: str | None,
    workers: str,
    options: dict[str, Any],
    content: tuple[Path, ...],
    vary: str | None,
    by_trait: bool,
    json_path: Path | None,
    csv_path: Path | None,
    html_path: Path | None,
    failures: Path | None,
) -> None:
    """Have bots play many games, and report wins, endings and lengths."""
    usual = "heuristic" if find_rules(game, content, **options).spec.heuristic else "random"
    seated = [arguments.find_bot(name) for name in arguments.bot_names(bots) or [usual]]
    if rival and len(seated) > 1:
        raise click.UsageError("--compare takes one bot in --bots, to set against it.")
    runs = _runs(options, vary)
    for each in runs.values():
        find_rules(game, content, **each)
    results: dict[str, Report | Comparison] = {}
    with ExitStack() as stack:
        as_json, as_csv, as_html = (
            stack.enter_context(output_file(path)) if path else None
            for path in (json_path, csv_path, html_path)
        )
        rows = _Rows(as_json, as_csv, failures)
        console = Console(stderr=True)
        bar = stack.enter_context(
            Progress(console=console, transient=True, disable=not console.is_terminal)
        )
        task = bar.add_task("Playing", total=games * len(runs) * (2 if rival else 1))
        for run, each in runs.items():
            more = {**each, "content": content, "workers": _workers(workers)}
            more["on_game"] = rows.writer(run, lambda: bar.advance(task))
            if rival:
                results[run] = engine.compare(
                    game, seated[0], arguments.find_bot(rival), games, seed, **more
                )
            else:
                results[run] = engine.simulate(
                    game, seated if seated[1:] else seated[0], games, seed, **more
                )
            if _reports(results)[-1][1].stopped:
                break
        rows.finish(results)
        if as_html:
            as_html.write(report_page(_reports(results), results))
    _show(results, by_trait)
    if any(report.errors or report.stopped for _, report in _reports(results)):
        raise SystemExit(1)


def _workers(given: str) -> int | None:
    if given != "all" and not (given.isdecimal() and int(given) > 0):
        raise click.UsageError(f"--workers takes a number from 1, or nothing, not {given!r}.")
    return None if given == "all" else int(given)


def _runs(options: dict[str, Any], vary: str | None) -> dict[str, dict[str, Any]]:
    if vary is None:
        return {"": options}
    typed, _, values = vary.partition("=")
    name = arguments.option_name(typed)
    return {
        f"{name}={value}": {**options, name: arguments.option_value(value)}
        for value in (values or "false,true").split(",")
    }


def _reports(results: dict[str, Report | Comparison]) -> list[tuple[str, Report]]:
    return [
        (run, report)
        for run, result in results.items()
        for report in ([result] if isinstance(result, Report) else [result.first, result.second])
    ]


class _Rows:
    """Writes each game as it finishes, so that none is held in memory."""

    def __init__(
        self, as_json: TextIO | None, as_csv: TextIO | None, failures: Path | None
    ) -> None:
        self._json, self._failures, self._separator = as_json, failures, "\n"
        self._csv = csv.writer(as_csv) if as_csv else None
        if self._csv:
            self._csv.writerow(_COLUMNS)
        if as_json:
            as_json.write('{"rows": [')

    def writer(self, run: str, then: Callable[[], None]) -> Callable[[GameRecord], None]:
        def write(record: GameRecord) -> None:
            failure = record.failure
            data = {**plain(record), "run": run, "error": failure.error if failure else ""}
            row = {name: data[name] for name in _COLUMNS}
            if self._json:
                self._json.write(self._separator + json.dumps(row))
                self._separator = ",\n"
            if self._csv:
                self._csv.writerow(map(_cell, row.values()))
            if failure and self._failures:
                with output_file(self._failures / f"seed-{record.seed}.json") as file:
                    file.write(failure.save)
            then()

        return write

    def finish(self, results: dict[str, Report | Comparison]) -> None:
        if self._json:
            totals = [{"run": run, **result.to_dict()} for run, result in results.items()]
            self._json.write(f'\n],\n"reports": {json.dumps(totals, indent=1)}}}\n')


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        value = " ".join(":".join(map(str, v)) if isinstance(v, list) else str(v) for v in value)
    if not isinstance(value, str):
        return value
    text = printable(value).strip()
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text  # not a formula


def _rate(wins: int, games: int) -> tuple[int, str, str]:
    low, high = engine.wilson(wins, games)
    return wins, f"{wins / max(games, 1):.1%}", f"{low:.1%} to {high:.1%}"


def _show(results: dict[str, Report | Comparison], by_trait: bool) -> None:
    rates = ("Wins", "Win rate", "95% interval")
    for run, result in results.items():
        if isinstance(result, Comparison):
            say(f"{run} {result}".strip(), bold=True)
        for _, report in _reports({run: result}):
            say(
                f"{report.game} {run}".strip()
                + f": {report.games} games, {report.mean_length:.0f} decisions each",
                bold=True,
            )
            if isinstance(result, Report):
                scores = [[f"{score:.1f}"] for score in report.mean_scores] or [[]] * len(
                    report.bots
                )
                seats = [
                    (n, bot, *_rate(report.wins[n], report.games), *scores[n])
                    for n, bot in enumerate(report.bots)
                ]
                show_table(
                    "", ("Seat", "Bot", *rates, *["Mean score"] * bool(report.mean_scores)), seats
                )
            show_table("", ("Ending", "Games"), sorted(report.endings.items()))
            if by_trait:
                traits = [
                    (trait, games, *_rate(wins, games))
                    for trait, (wins, games) in report.by_trait.items()
                ]
                show_table("", ("Hero or card", "Games", *rates), traits)
            for failure in report.failures:
                say(f"Seed {failure.seed} failed at seat {failure.seat}: {failure.error}")
            if report.stopped:
                say(f"{report.stopped} These are the games that had finished.")
