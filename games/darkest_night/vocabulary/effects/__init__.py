"""The outcomes that cards are written with, by what they act on.

One that sets `secrecy` says how it bears on Secrecy, which can spare a player the question of
which effect comes first: see `timing.Due`.
"""

from tabletop_engine.core import Outcome, defined_in

from . import on_cards, on_dice, on_heroes, on_world

OUTCOMES = defined_in(Outcome, on_heroes, on_dice, on_cards, on_world)
