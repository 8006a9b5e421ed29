"""`content`: exporting, checking and listing cards."""

import json
import os
import re
from pathlib import Path
from typing import Any

import click

from tabletop_engine.cli import arguments
from tabletop_engine.cli.schema import pack_schema, vocabulary_page
from tabletop_engine.cli.terminal import output_file, say
from tabletop_engine.core.base.errors import ContentError, SetupError, brief, choices
from tabletop_engine.core.content.loading import card_sections, content_files
from tabletop_engine.core.content.packs import PACK_FORMAT
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.registry import find_game
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.testing import RuleFailure, check

_SCHEMA = "pack.schema.json"
_HEADER = re.compile(
    r"""(?ms)("{3}.*?"{3}|'{3}.*?'{3})"""
    r"""|^(\[\[?)([A-Za-z_\d"][^\n\],]*)(\]\]?)([ \t]*(?:#[^\n]*)?)$"""
)


@click.group()
def content() -> None:
    """Work with your own cards."""


@content.command()
@click.argument("game")
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False))
def export(game: str, folder: Path) -> None:
    """Write the built-in content into FOLDER, as a pack to start from."""
    spec = find_game(game)
    files = {_SCHEMA: json.dumps(pack_schema(spec), indent=1)}
    for section, file in content_files(spec):
        name = file.name if file.stem == section else f"{section}-{file.name}"
        files[name] = as_pack(spec, section, file.read_text(encoding="utf-8"))
    if there := [name for name in files if os.path.lexists(folder / name)]:
        raise ContentError(f"{folder} already has {', '.join(there)}. Choose an empty folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ContentError(f"Cannot make {folder}: {error.strerror}.") from None
    for name, text in files.items():
        with output_file(folder / name) as pack:
            pack.write(text)
    say(f"Wrote {len(files)} files to {folder}. Keep only the cards that you change.")


def as_pack(spec: GameSpec, section: str, text: str) -> str:
    """The same file, comments and all, with each table moved under its section."""
    are_cards = section in card_sections(spec)

    def under_section(match: re.Match[str]) -> str:
        if match[1]:  # a string of several lines
            return match[1]
        whole_card = are_cards and match[2] == "[" and "." not in match[3]
        return (
            f"{match[2]}{section}.{match[3]}{match[4]}{match[5]}" + "\nreplace = true" * whole_card
        )

    head = f'#:schema ./{_SCHEMA}\nformat = {PACK_FORMAT}\ngame = "{spec.name}"\n\n[{section}]\n\n'
    return head + _HEADER.sub(under_section, text)


@content.command("check")
@click.argument("game")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--games", default=4, type=click.IntRange(1), show_default=True)
@arguments.game_options
def check_packs(game: str, paths: tuple[Path, ...], games: int, options: dict[str, Any]) -> None:
    """Report every problem in these packs, and then play a few games with them."""
    try:
        coverage = check(game, games=games, content=paths, **options)
    except RuleFailure as failure:
        raise ContentError(f"The content loads, but does not play. {failure}") from None
    if coverage.endings["truncated"] == games:
        raise ContentError(f"The content loads, but none of {games} games ended.")
    endings = ", ".join(f"{name} {count}" for name, count in coverage.endings.items())
    say(f"No problems. Played {games} games: {endings}.")


@content.command("list")
@click.argument("game")
@click.argument("section", required=False)
@arguments.content_packs
def list_cards(game: str, section: str | None, content: tuple[Path, ...]) -> None:
    """Show each card's text and origin."""
    rules = find_rules(game, content)
    sections = card_sections(rules.spec)
    if section not in (None, *sections):
        raise SetupError(f"There is no section {brief(section)}. {choices(section, sections)}")
    for name in [section] if section else sections:
        say(f"[{name}]", bold=True)
        for card in getattr(rules.content, name).values():
            say(f"{card.id}: {card.name} ({card.origin}). {card.text}")
        say()


@content.command()
@click.argument("game")
def schema(game: str) -> None:
    """Print a JSON Schema of packs, for editors."""
    click.echo(json.dumps(pack_schema(find_game(game)), indent=1))


@content.command()
@click.argument("game")
def vocabulary(game: str) -> None:
    """Print the fields of each kind of card, and every effect that a card can name."""
    click.echo(vocabulary_page(find_game(game)))
