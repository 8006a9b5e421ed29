"""The outcomes that cards are written with, by what they act on."""

from tabletop_engine.core import Outcome, defined_in

from . import branching, on_dice, on_figures, on_guardians, on_world

OUTCOMES = defined_in(Outcome, on_guardians, on_figures, on_dice, on_world, branching)
