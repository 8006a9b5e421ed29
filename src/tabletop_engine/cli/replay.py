"""`replay`: a saved game from the start, as text, as a digest, as a review or as a page."""

from pathlib import Path
from shutil import get_terminal_size
from textwrap import shorten
from typing import Any, Final

import click

from tabletop_engine.bots.review import Mistake, Review
from tabletop_engine.cli import arguments
from tabletop_engine.cli.outputs import check_outputs
from tabletop_engine.cli.replay_page import ReplayPage
from tabletop_engine.cli.stopping import stopping_gently
from tabletop_engine.cli.terminal import output_file, progress, say
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.core.play.telling import retold
from tabletop_engine.core.storage.saves import load

_MISTAKES: Final = 8
_SWINGS: Final = 5
_LEAST_SWING: Final = 0.03


@click.command()
@click.argument("save", type=click.Path(path_type=Path))
@click.option("--digest", is_flag=True, help="A line for each turn, with the chance to win.")
@click.option("--review", is_flag=True, help="Search for the decisions that cost the most.")
@click.option("--html", type=arguments.OUTPUT, help="Write one self-contained page.")
@click.option("--seat", type=int, help="Show only what this seat saw. By default, everything.")
@arguments.game_of_a_save
def replay(
    save: Path,
    digest: bool,
    review: bool,
    html: Path | None,
    seat: int | None,
    game: GameSpec | None,
) -> None:
    """Show a saved game from set-up."""
    check_outputs({"--html": html}, [save])
    played = load(save, game=arguments.as_given(game))
    played.view(seat or 0)
    if not (digest or review or html):
        _show_events(played, seat)
        return
    found, page = Review(played, seat, searches=review), ReplayPage(played, seat)
    with stopping_gently():
        with progress("Replaying decisions", played.decisions) as reached:
            for now in played.replay():
                found.follow(now)
                if html:
                    page.follow(now)
                reached(now.decisions)
        mistakes = found.mistakes(_MISTAKES)
        if html:
            with output_file(html) as file:
                file.write(page.html(found, mistakes))
    if digest:
        _show_digest(found, played)
    if review:
        _show_review(found, mistakes, played)
    if html:
        say(f"Wrote {html}.")


def _show_events(game: Game[Any], seat: int | None) -> None:
    seen = 0
    for now in game.replay():
        view = now.open_view(0) if seat is None else now.view(seat)
        events = now.events if seat is None else view.events
        for line in retold(view, events[seen:]):
            say(line)
        seen = len(events)


def _whose(review: Review, game: Game[Any]) -> str:
    return "the party" if game.rules.spec.cooperative(game.options) else f"seat {review.seat}"


def _show_digest(review: Review, game: Game[Any]) -> None:
    say(f"The chance that {_whose(review, game)} wins, after each turn:", bold=True)
    width = max((len(turn.name) for turn in review.turns), default=0)
    for turn in review.turns:
        change = round(100 * turn.after) - round(100 * turn.before)
        start = f"{turn.name:{width}} {turn.after:4.0%} {change:+3} "
        room = max(get_terminal_size().columns - 1 - len(start), 20)
        say(start + shorten(review.summary(turn, room), room, placeholder=" ..."))
    if game.is_over:
        say(game.view(review.seat).prompt)


def _show_review(review: Review, mistakes: list[Mistake], game: Game[Any]) -> None:
    whose = _whose(review, game)
    say(f"The decisions that cost {whose} the most, in points of the chance to win:", bold=True)
    for each in mistakes:
        place = f"{each.turn.name}, decision {each.decision}"
        say(f"{-100 * each.cost:+4.0f}  {place}. {each.prompt}", indent=6)
        say(f"      Chosen: {each.taken}", indent=14)
        say(f"      Better: {each.better}", indent=14)
    if not mistakes:
        say("Search found none that was clearly wrong.")
    others = "" if whose == "the party" else " or the other seats' play"
    say(f"The largest swings that search puts down to luck{others}:", bold=True)
    swings = sorted(review.turns, key=lambda turn: -abs(turn.luck))[:_SWINGS]
    for turn in (turn for turn in swings if abs(turn.luck) >= _LEAST_SWING):
        say(f"{100 * turn.luck:+4.0f}  {turn.name}: " + review.summary(turn, 130), indent=6)
