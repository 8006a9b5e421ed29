"""Writing to a terminal or a file. Users' text stays text: no markup, no control codes."""

import os
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from shutil import get_terminal_size
from subprocess import list2cmdline
from textwrap import fill
from time import monotonic
from typing import Final, TextIO

import click
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from tabletop_engine.core.base.files import replacing
from tabletop_engine.core.base.text import one_line

SECONDS_BETWEEN_LINES: Final = 2


def say(text: str = "", bold: bool = False, indent: int = 4) -> None:
    """Print one line, folded if it is long. Nothing in `text` can begin another."""
    line, width = one_line(text), max(get_terminal_size().columns - 1, 20)
    folded = fill(line, width, subsequent_indent=" " * indent) if len(line) > width else line
    click.secho(folded, bold=bold or None)


def say_lines(text: str) -> None:
    """Print text whose line breaks are all our own."""
    for line in text.split("\n"):
        say(line)


def say_command(words: Sequence[str]) -> None:
    """Print a command to paste into a shell, so it is never folded."""
    if sys.platform == "win32":
        click.echo(one_line(list2cmdline(words)))
    else:
        click.echo(" ".join(map(_quoted, words)))


def _quoted(word: str) -> str:
    if word.isprintable():
        return shlex.quote(word)
    return "$'" + "".join(f"\\{byte:03o}" for byte in os.fsencode(word)) + "'"


def wipe() -> None:
    """Clear the screen, the scroll-back, and the lines that the up arrow would bring back."""
    click.clear()
    if sys.stdout.isatty():
        click.echo("\x1b[3J", nl=False)
    if readline := sys.modules.get("readline"):
        readline.clear_history()


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to tell how much is done: a bar on a terminal, or else a rare line."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task, told = bar.add_task(label, total=total), monotonic()

        def reached(done: int) -> None:
            nonlocal told
            bar.update(task, completed=done)
            if not console.is_terminal and monotonic() - told >= SECONDS_BETWEEN_LINES:
                click.echo(f"{label}: {min(done, total)} of {total}", err=True)
                told = monotonic()

        yield reached


def show_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(title=Text(one_line(title), "bold"), title_justify="left", box=box.SIMPLE_HEAD)
    for column in columns:
        table.add_column(Text(one_line(column)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(one_line(str(cell))) for cell in row))
    Console().print(table)


@contextmanager
def output_file(path: Path) -> Iterator[TextIO]:
    """The file is replaced only if the block ends well."""
    try:
        with replacing(path) as file:
            yield file
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from None
