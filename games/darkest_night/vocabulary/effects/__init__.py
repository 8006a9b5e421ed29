"""The outcomes that cards are written with, by what they act on."""

from tabletop_engine.core import Outcome, defined_in

from . import on_cards, on_dice, on_heroes, on_world

OUTCOMES = defined_in(Outcome, on_heroes, on_dice, on_cards, on_world)
