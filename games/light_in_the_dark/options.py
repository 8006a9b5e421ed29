"""The keywords of `new_game`: the variants, and set-up choices made in advance."""

from attrs import frozen

from tabletop_engine.core import GameOptions


@frozen(kw_only=True)
class Options(GameOptions):
    players: int = 1
    """It is a solo game."""
    hero: str = ""
    """By default the Hero is the first decision."""
    quests: tuple[str, ...] = ()
    """A Starting, a Middle and an End Quest: Choose your Destiny, settled in advance."""
    choose_your_destiny: bool = False
    """The player picks the three Quests."""
    campaign: bool = False
    """A game at each difficulty in turn. It replaces Choose your Destiny."""
