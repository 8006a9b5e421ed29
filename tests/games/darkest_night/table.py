"""Short ways to set up a Darkest Night table. Unless a test says otherwise, a hero has Grace 3 and
Secrecy 5, the other three wait in the Monastery, and the Necromancer is in the Ruins."""

import pytest

from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import scenario

rule = pytest.mark.rule
_TURN_STEPS = ("start", "event", "action", "end")


def hero(sheet="knight", at="forest", *powers, seat=0, **fields):
    extra = {k: fields.pop(k) for k in list(fields) if k not in ("grace", "secrecy", "items")}

    def arrange(state):
        placed = dn.place_hero(state, sheet, at, seat=seat, powers=powers, **fields)
        for name, value in extra.items():
            setattr(placed, name, value)

    return arrange


def blights(location, *types):
    return lambda state: dn.place_blights(state, location, *types)


def active(power, target="", blight=""):
    return lambda state: dn.make_active(state, power, target, blight)


def table(**fields):
    return lambda state: [setattr(state, name, value) for name, value in fields.items()]


def start(at, *arrangements, through=None, **more):
    """Play from the phase `at`, in seat 0's turn if it is a step of one. It halts after `through`,
    which by default is that same phase."""

    def arrange(state):
        for each in arrangements:
            each(state)
        if at in _TURN_STEPS:
            dn.give_turn(state)

    return scenario("darkest_night", arrange, at, through=through or at, **more)


def me(game):
    return game.state.heroes[0]


def tracks(game, seat=0):
    held = game.state.heroes[seat]
    return held.grace, held.secrecy


def last_roll(game):
    """What the last roll counted as."""
    return game.happened(dn.RollSettled)[-1].values
