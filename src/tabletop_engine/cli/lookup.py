"""`games` and `rules`: looking things up."""

import json

import attrs
import click

from tabletop_engine.cli import arguments
from tabletop_engine.cli.reference import events_of, phases_of
from tabletop_engine.cli.terminal import say, show_table
from tabletop_engine.core.base.errors import SetupError, brief, suggestion
from tabletop_engine.core.content.codec import plain
from tabletop_engine.core.play.ledger import read_ledger
from tabletop_engine.core.play.registry import find_game, list_games
from tabletop_engine.core.play.spec import GameSpec


@click.command()
@arguments.optional_game
def games(game: GameSpec | None) -> None:
    """List the games, or show one game's options and endings."""
    if game is None:
        show_table(
            "Games", ("Name", "Title"), [(name, find_game(name).title) for name in list_games()]
        )
        return
    defaults = attrs.asdict(game.options(), recurse=False).items()
    show_table(game.title, ("Option", "Default"), [(k, json.dumps(plain(v))) for k, v in defaults])
    show_table("Endings", ("Ending", "Meaning"), game.endings.items())


@click.command()
@arguments.game
@click.argument("words", nargs=-1)
@click.option("--rulings", is_flag=True, help="Only where the rulebook is silent or unclear.")
@click.option("--events", is_flag=True, help="Show its events instead, with their fields.")
@click.option("--phases", is_flag=True, help="Show its tree of phases instead.")
def rules(
    game: GameSpec, words: tuple[str, ...], rulings: bool, events: bool, phases: bool
) -> None:
    """Show a game's rules and rulings: all, one by its id, or those with all these WORDS."""
    if not (events or phases):
        _show_ledger(game, words, rulings)
        return
    if rulings:
        raise click.UsageError("--rulings does not go with --events or --phases.")
    entries = [*(events_of(game) if events else ()), *(phases_of(game) if phases else ())]
    found = [e for e in entries if all(w.casefold() in " ".join(e[:3]).casefold() for w in words)]
    if not found:
        hint = suggestion(" ".join(words), [entry.name for entry in entries])
        raise SetupError(f"Nothing in {game.name} matches {brief(' '.join(words))}. {hint}")
    for name, details, meaning, depth in found:
        margin = "  " * depth
        say(f"{margin}{name}" + f"  ({details})" * bool(details), bold=True, indent=len(margin) + 6)
        if meaning:
            say(f"{margin}    {meaning}", indent=len(margin) + 4)


def _show_ledger(game: GameSpec, words: tuple[str, ...], rulings: bool) -> None:
    ledger = [entry for entry in read_ledger(game) if entry.ruling or not rulings]
    wanted = [word.casefold() for word in words]
    found = [entry for entry in ledger if [entry.id] == wanted] or [
        entry
        for entry in ledger
        if all(word in f"{entry.id} {entry.text} {entry.ruling}".casefold() for word in wanted)
    ]
    if not found:
        asked = " ".join(words)
        hint = suggestion(asked, [entry.id for entry in ledger])
        raise SetupError(f"No rule of {game.name} matches {brief(asked)}. {hint}")
    for entry in found:
        say(entry.id + (f"  ({entry.section})" if entry.section else ""), bold=True)
        say(f"  {entry.text}", indent=2)
        if entry.ruling:
            say(f"  Ruling: {entry.ruling}", indent=2)
