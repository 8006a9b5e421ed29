"""The command `tabletop-engine`."""

import sys
import warnings
from io import TextIOWrapper
from typing import Any

import click

from tabletop_engine.cli.content import content
from tabletop_engine.cli.improve import train, tune, weights
from tabletop_engine.cli.lookup import games, rules
from tabletop_engine.cli.mutate import mutate
from tabletop_engine.cli.play import play
from tabletop_engine.cli.record import record
from tabletop_engine.cli.replay import replay
from tabletop_engine.cli.simulate import simulate
from tabletop_engine.core.base.errors import ContentError, TabletopError
from tabletop_engine.core.base.text import one_line, without_controls

__all__ = ["main"]


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a card's name may not fit the locale
        try:
            with warnings.catch_warnings():
                warnings.showwarning = _show_warning
                return super().invoke(ctx)
        except TabletopError as error:
            raise click.ClickException(_message(error)) from None
        except click.ClickException as error:
            message = error.format_message()  # it may name a file, and that may hold anything
            if message.isprintable() or isinstance(error, click.exceptions.NoArgsIsHelpError):
                raise
            if isinstance(error, click.UsageError):
                raise click.UsageError(one_line(message), error.ctx) from None
            raise click.ClickException(one_line(message)) from None


def _message(error: TabletopError) -> str:
    """A line break inside a problem may be a user's, so what follows it is indented."""
    problems = error.problems if isinstance(error, ContentError) else [str(error)]
    return "\n".join(without_controls(problem).replace("\n", "\n    ") for problem in problems)


def _show_warning(message: object, *details: object, **more: object) -> None:
    click.echo(f"Warning: {one_line(str(message))}", err=True)


@click.group(
    cls=_Commands,
    commands=[games, simulate, record, play, replay, rules, content, mutate, weights, tune, train],
)
@click.version_option(package_name="tabletop-engine")
def main() -> None:
    """An unofficial rules engine for heavy adventure board games."""
