"""`games` and `rules`: looking things up."""

import json

import attrs
import click

from tabletop_engine.cli.terminal import say, show_table
from tabletop_engine.core.base.errors import SetupError, brief, suggestion
from tabletop_engine.core.content.codec import plain
from tabletop_engine.core.play.ledger import read_ledger
from tabletop_engine.core.play.registry import find_game, list_games


@click.command()
@click.argument("game", required=False)
def games(game: str | None) -> None:
    """List the games, or show one game's options and endings."""
    if game is None:
        show_table(
            "Games", ("Name", "Title"), [(name, find_game(name).title) for name in list_games()]
        )
        return
    spec = find_game(game)
    defaults = attrs.asdict(spec.options(), recurse=False).items()
    show_table(spec.title, ("Option", "Default"), [(k, json.dumps(plain(v))) for k, v in defaults])
    show_table("Endings", ("Ending", "Meaning"), spec.endings.items())


@click.command()
@click.argument("game")
@click.argument("words", nargs=-1)
@click.option("--rulings", is_flag=True, help="Only where the rulebook is silent or unclear.")
def rules(game: str, words: tuple[str, ...], rulings: bool) -> None:
    """Show a game's rules and rulings: all, one by its id, or those with all these WORDS."""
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
        raise SetupError(f"No rule of {game} matches {brief(asked)}. {hint}")
    for entry in found:
        say(entry.id + (f"  ({entry.section})" if entry.section else ""), bold=True)
        say(f"  {entry.text}", indent=2)
        if entry.ruling:
            say(f"  Ruling: {entry.ruling}", indent=2)
