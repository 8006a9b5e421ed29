"""Short ways to set up a Darkest Night table. Unless a test says otherwise, a hero has Grace 3 and
Secrecy 5, the other three wait in the Monastery, and the Necromancer is in the Ruins."""

import pytest

import tabletop_engine as tt
from tabletop_engine.core import Fired
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import play_phase, table_with

rule = pytest.mark.rule
PARTY = ("knight", "rogue", "scholar", "seer")
_TURN_STEPS = ("start", "event", "action", "end")
blights, active = dn.place_blights, dn.make_active


def hero(sheet="knight", at="forest", *powers, seat=0, **fields):
    return dn.place_hero(sheet, at, seat=seat, powers=powers, **fields)


def start(at, *arrangements, through=None, **more):
    """Play from the phase `at`, in seat 0's turn if it is a step of one. It halts after `through`,
    by default that same phase, or from "turn" the round."""
    turn = [dn.give_turn()] if at in _TURN_STEPS else []
    halt = "round" if at == "turn" else at
    return play_phase("darkest_night", at, *arrangements, *turn, through=through or halt, **more)


def pack(card, *lines):
    return tt.Pack("pack.toml", "\n".join([f"[{card}]", *lines]))


def ability(card, *fields, key="abilities"):
    """A pack that gives a card these abilities, or other clauses, in place of its own."""
    return pack(card, f"{key} = [{', '.join('{' + each + '}' for each in fields)}]")


def spent(*cards):
    return table_with(exhausted=tuple(sorted(cards)))


def fired(game):
    return [each.card for each in game.happened(Fired)]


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
        assert game.decision.kind in ("hero", "starting_power", "draw")
        from_map = cards and game.decision.kind == "draw" and game.decision.about.name == "map"
        game.apply(cards.pop(0) if from_map else game.legal_actions()[0])
    return game


def event(card, *arrangements, draws=(), **more):
    """Seat 0 draws this event."""
    return start("event", *arrangements, draws=[card, *draws], **more)


def dice_wanted(game):
    """Roll 6s for the roll that the game is waiting for, and count them."""
    before = len(game.expect("roll").dice_rolled)
    while len(game.dice_rolled) == before:
        game.roll(6)
    return game.dice_rolled[before]
