"""`content`: exporting, checking and listing cards."""

import json
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from tabletop_engine.cli import arguments
from tabletop_engine.cli.export import export_folder, export_workbook
from tabletop_engine.cli.schema import pack_schema, vocabulary_page
from tabletop_engine.cli.terminal import say, show_table
from tabletop_engine.core.base.errors import (
    ContentError,
    ContentWarning,
    SetupError,
    brief,
    choices,
)
from tabletop_engine.core.content.loading import content_data, load_content
from tabletop_engine.core.content.shape import card_sections
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.testing import RuleFailure, check


@click.group()
def content() -> None:
    """Work with your own cards."""


@content.command()
@arguments.game
@click.argument("folder", type=click.Path(path_type=Path))
@arguments.content_packs
def export(game: GameSpec, folder: Path, content: tuple[Path, ...]) -> None:
    """Write every card as TOML files in FOLDER, or as a workbook if its name ends in .xlsx."""
    data = content_data(game, find_rules(game, content).packs)
    if not data:
        raise ContentError(f"{game.name} has no cards.")
    if folder.suffix.lower() == ".xlsx":
        export_workbook(game, data, folder)
        written = f"{len(data)} sheets"
    elif folder.suffix.lower() in (".csv", ".toml", ".xls", ".ods"):
        raise click.UsageError(f"An export is a folder or an .xlsx workbook, not {folder.suffix}.")
    else:
        written = f"{export_folder(game, data, folder)} files"
    say(f"Wrote {written} to {folder}. Each holds a whole deck: a card that you delete is gone.")


@content.command("check")
@arguments.game
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--games", default=4, type=click.IntRange(1), show_default=True)
@arguments.game_options
def check_packs(
    game: GameSpec, paths: tuple[Path, ...], games: int, options: dict[str, Any]
) -> None:
    """Report every problem in these packs, count the cards, and then play a few games."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ContentWarning)
        rules = find_rules(game, paths, **options)
    show_table(
        "", ("Deck", "Yours", "Ours", "Of those, invented", "In all", "The box"), _counts(rules)
    )
    if slips := [str(each.message) for each in caught if each.category is ContentWarning]:
        raise ContentError("The content loads, but these look like slips:", *slips)
    try:
        coverage = check(game, games=games, content=rules.packs, **options)
    except RuleFailure as failure:
        raise ContentError(f"The content loads, but does not play. {failure}") from None
    if coverage.endings["truncated"] == games:
        raise ContentError(f"The content loads, but none of {games} games ended.")
    endings = ", ".join(f"{name} {count}" for name, count in coverage.endings.items())
    say(f"No problems. Played {games} games: {endings}.")


def _counts(rules: Rules) -> Iterator[tuple[object, ...]]:
    """A card is ours while it is the built-in one, even if it comes from an export."""
    built_in = load_content(rules.spec).content
    for section in card_sections(rules.spec):
        cards, usual = getattr(rules.content, section).values(), getattr(built_in, section)
        ours = [card for card in cards if card == usual.get(card.id)]
        invented = [card for card in ours if card.origin == "original"]
        total, *counts = (sum(card.in_the_box for card in each) for each in (cards, ours, invented))
        yield section, total - counts[0], *counts, total, rules.spec.box.get(section, "not known")


@content.command("list")
@arguments.game
@click.argument("section", required=False)
@arguments.content_packs
def list_cards(game: GameSpec, section: str | None, content: tuple[Path, ...]) -> None:
    """Show each card's text and origin."""
    rules = find_rules(game, content)
    sections = card_sections(rules.spec)
    if section not in (None, *sections):
        raise SetupError(f"There is no section {brief(section)}. {choices(section, sections)}")
    for name in [section] if section else sections:
        say(f"[{name}]", bold=True)
        for card in getattr(rules.content, name).values():
            say(f"{card.id}: {card.name} ({card.origin}). {card.text}")
            if card.printed:
                say(f"  Printed: {card.printed}", indent=4)
        say()


@content.command()
@arguments.game
def schema(game: GameSpec) -> None:
    """Print a JSON Schema of packs, for editors."""
    click.echo(json.dumps(pack_schema(game), indent=1))


@content.command()
@arguments.game
def vocabulary(game: GameSpec) -> None:
    """Print the fields of each kind of card, and every effect that a card can name."""
    click.echo(vocabulary_page(game))
