"""The outcomes that cards are written with."""

from typing import Final

from tabletop_engine.core import Outcome, defined_in

from . import flow, on_cards, on_dice, on_heroes, on_world

OUTCOMES: Final = defined_in(Outcome, on_heroes, on_cards, on_dice, on_world, flow)
