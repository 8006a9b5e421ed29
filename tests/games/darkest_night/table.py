"""Short ways to set up a Darkest Night table. Unless a test says otherwise, a hero has Grace 3 and
Secrecy 5, the other three wait in the Monastery, and the Necromancer is in the Ruins."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import scenario

rule = pytest.mark.rule
PARTY = ("knight", "rogue", "scholar", "seer")
_TURN_STEPS = ("start", "event", "action", "end")


def hero(sheet="knight", at="forest", *powers, seat=0, **fields):
    return lambda state: dn.place_hero(state, sheet, at, seat=seat, powers=powers, **fields)


def blights(location, *types):
    return lambda state: dn.place_blights(state, location, *types)


def active(power, target="", blight=""):
    return lambda state: dn.make_active(state, power, target, blight)


def start(at, *arrangements, through=None, **more):
    """Play from the phase `at`, in seat 0's turn if it is a step of one. It halts after `through`,
    by default that same phase, or from "turn" the round."""
    turn = [dn.give_turn] if at in _TURN_STEPS else []
    halt = "round" if at == "turn" else at
    return scenario("darkest_night", [*arrangements, *turn], at, through=through or halt, **more)


def me(game):
    return game.state.heroes[0]


def tracks(game, seat=0):
    held = game.state.heroes[seat]
    return held.grace, held.secrecy


def last_roll(game):
    """What the last roll counted as."""
    return game.happened(dn.RollSettled)[-1].values


def after_setup(*map_cards, **options):
    """The real set-up, taking the first of each option, with these map cards and then any."""
    game = tt.new_game("darkest_night", chance="explicit", **{"heroes": PARTY, **options})
    cards = list(map_cards)
    while game.decision.kind != "next_turn":
        from_map = cards and game.decision.kind == "draw" and game.decision.about.name == "map"
        game.apply(cards.pop(0) if from_map else game.legal_actions()[0])
    return game


def event(card, *arrangements, draws=(), **more):
    """Seat 0 draws this event."""
    return start("event", *arrangements, draws=[card, *draws], **more)


def dice_rolled(game):
    return len(last_roll(game))


def dice_wanted(game):
    """Roll 6s for as long as the game asks for dice, and count them."""
    count = 0
    while game.decision.kind == "roll":
        game.roll(6)
        count += 1
    return count
