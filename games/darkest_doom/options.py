"""The keywords of `new_game`."""

from collections.abc import Iterator
from typing import Final

from attrs import frozen

from tabletop_engine.core import GameOptions, at_most_different, unknown_names

from .cards import Colour, Content

MAX_GUARDIANS: Final = 4
SOLO_COLOUR: Final = "grey"


@frozen(kw_only=True)
class Options(GameOptions):
    players: int | None = None
    """1 to 4. By default 4, or 1 if there are Bot Guardians."""
    bot_guardians: int | None = None
    """1 to 3, in a solo game. By default it has 3."""
    guardians: tuple[str, ...] = ()
    """The Guardians of the first seats. The others are chosen in the game."""
    colours: tuple[Colour, ...] = ()
    """The colours of the first seats, and after the solo player's, of the Bot Guardians."""
    face_up_decks: bool = True
    """As the rulebook has it. Without it, not even a watcher can tell what is drawn."""

    @property
    def seats(self) -> int:
        if self.players is None:
            return 1 if self.bot_guardians else MAX_GUARDIANS
        return self.players

    @property
    def bot_count(self) -> int:
        """How many Bot Guardians there are."""
        if self.bot_guardians is None:
            return MAX_GUARDIANS - 1 if self.seats == 1 else 0
        return self.bot_guardians


def check_options(content: Content, options: Options) -> Iterator[str]:
    seats, bots, colours = options.seats, options.bot_count, options.colours
    if not 1 <= seats <= MAX_GUARDIANS:
        yield f"players must be 1, 2, 3 or 4, not {seats}."
        return
    if seats == 1 and not 1 <= bots < MAX_GUARDIANS:
        yield f"bot_guardians must be 1, 2 or 3 in a solo game, not {bots}."
    if seats > 1 and bots:
        yield "bot_guardians (1, 2 or 3) need players=1."
    yield from unknown_names("Guardian", options.guardians, content.guardians)
    yield from at_most_different("guardians", options.guardians, seats)
    yield from at_most_different("colours", colours, seats + bots)
    if seats == 1 and colours and colours[0] != SOLO_COLOUR:
        yield f"colours must begin with {SOLO_COLOUR}, which is the solo player's."
