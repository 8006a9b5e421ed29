"""Writing to a terminal or a file. Users' text stays text: no markup, no control codes."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from textwrap import fill
from typing import TextIO

import click
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tabletop_engine.core.files import replacing


def printable(text: str) -> str:
    return "".join(char if char.isprintable() or char == "\n" else " " for char in text)


def say(text: str = "", bold: bool = False, indent: int = 4) -> None:
    """Print `text`, folding long lines."""
    width = Console().width - 1
    for line in printable(text).split("\n"):
        folded = fill(line, width, subsequent_indent=" " * indent) if len(line) > width else line
        click.secho(folded, bold=bold or None)


def show_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(title=Text(printable(title), "bold"), title_justify="left", box=box.SIMPLE_HEAD)
    for column in columns:
        table.add_column(Text(printable(column)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    Console().print(table)


@contextmanager
def output_file(path: Path) -> Iterator[TextIO]:
    """The file is replaced only if the block ends well."""
    try:
        with replacing(path) as file:
            yield file
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from None
