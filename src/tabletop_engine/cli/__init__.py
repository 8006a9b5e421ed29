"""The command `tabletop-engine`."""

import sys
import warnings
from io import TextIOWrapper
from typing import Any

import click

from tabletop_engine.cli.content import content
from tabletop_engine.cli.lookup import games, rules
from tabletop_engine.cli.play import play
from tabletop_engine.cli.replay import replay
from tabletop_engine.cli.simulate import simulate
from tabletop_engine.cli.terminal import printable
from tabletop_engine.core.errors import TabletopError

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
            raise click.ClickException(printable(str(error))) from None


def _show_warning(message: object, *details: object, **more: object) -> None:
    click.echo(f"Warning: {printable(str(message))}", err=True)


@click.group(cls=_Commands, commands=[games, simulate, play, replay, rules, content])
@click.version_option(package_name="tabletop-engine")
def main() -> None:
    """An unofficial rules engine for heavy adventure board games."""
