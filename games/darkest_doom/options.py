"""The keywords of `new_game`."""

from typing import Final

from attrs import frozen

from tabletop_engine.core import GameOptions

from .cards import Colour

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
    """As the rulebook has it, so that all see what is drawn. Without it, hands are secret."""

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
