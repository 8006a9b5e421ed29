"""Rulebook, Item Card Reference: which Items can be used."""

from functools import partial
from typing import Final

from tabletop_engine.core import Binding

from ..actions import Use
from ..aliases import Position
from ..cards import ItemEffect
from ..state import PLAYER
from .table import room

FOR_THE_HERO: Final = Binding(PLAYER)


def usable(at: Position, moment: str) -> dict[Use, ItemEffect]:
    """Each way to use a held Item at this moment that would do something."""
    found = {}
    for held in at.state.hero.items:
        for option in at.content.items[held.card].options:
            if moment in option.moments and option.possible(at, FOR_THE_HERO):
                found[Use(held.card, option.word)] = option
                for word, part in option.parts(partial(room, at)).items():
                    found[Use(held.card, word)] = part
    return found
