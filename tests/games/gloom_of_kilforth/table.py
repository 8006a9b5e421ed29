"""Short ways to set up a Gloom of Kilforth table.

Seat 0 is a Human Warrior (Fight 5, the rest 3), seat 1 a Vampire Rogue (Sneak 5, the rest 3),
seat 2 an Orc Wizard and seat 3 a Dwarf Priest. Unless a test says otherwise they have 4 HP, 4 AP
and no gold, and have used the Day's Fate. The map is:

    dead_swamp        ashen_flats    bone_gulch   salt_barrens    sunken_causeway
    cinder_steps      blessed_grove  old_wood     shrouded_glade  thornbrake
    otters_bend       root_hollow    sprawl_city  rolling_hills   spire_tor
    spine_ridge_pass  deepdelve      hermit_crag  frost_stair     green_meadows
    drovers_cross     barley_reach   kings_mile   lark_heath      standing_stones
"""

import pytest

import tabletop_engine as tt
from tabletop_engine.core import Rolled
from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import scenario

rule = pytest.mark.rule
NAME = "gloom_of_kilforth"
CITY = gk.CITY
WOOD = "old_wood"
CALM = "howling_gale"
"""A Night card that does nothing outside the mountains. Lark Heath falls."""
CONTENT = tt.new_game(NAME, seed=0).content
_PLACED = ("chapter", "hp", "rumours", "assets", "loot")


def hero(at=WOOD, seat=0, **fields):
    def arrange(state):
        placed = gk.place_hero(
            state, at, seat=seat, **{k: fields[k] for k in _PLACED if k in fields}
        )
        placed.called_fate = "fate" not in fields
        for name, value in fields.items():
            if name not in _PLACED:
                setattr(placed, name, value)
        if placed.camped:
            placed.ap = 0

    return arrange


def lying(*cards, at=WOOD):
    return lambda state: gk.place_encounters(state, at, *cards)


def gloom(*locations):
    return lambda state: gk.place_gloom(state, *locations)


def table(**fields):
    return lambda state: [setattr(state, name, value) for name, value in fields.items()]


def ancient(index=0, **fields):
    return lambda state: [setattr(state.ancients[index], k, v) for k, v in fields.items()]


def nearly_empty(deck, *left):
    """Discard all of a deck but `left`."""
    return lambda state: state.decks[deck].discard(
        *[c for c in CONTENT.decks[deck] if c not in left]
    )


def together(*arrangements):
    def arrange(state):
        for each in state.heroes:
            each.called_fate = True
        for each in arrangements:
            each(state)

    return arrange


def start(*arrangements, at="turn", **more):
    """By default, at the first turn of Day 1."""
    return scenario(NAME, together(*arrangements), at, **more)


def rivals(*arrangements, players=2, **more):
    return start(*arrangements, mode="competitive", players=players, **more)


def night(card, *arrangements, **more):
    """Play a Night with this card, and stop before Dawn."""
    return start(*arrangements, at="gloom", through="darkness", draws=[card], **more)


def score(game, *successes):
    """Make the next rolls score these successes, and return how many dice each one had."""
    pools = []
    for wanted in successes:
        rolls, thrown = len(game.happened(Rolled)), 0
        while len(game.happened(Rolled)) == rolls:
            game.expect("roll").roll(6 if thrown < wanted else 1)
            thrown += 1
        assert thrown >= wanted
        pools.append(thrown)
    return pools


def claim(game, encounter):
    """Take the gold and keep the card."""
    return game.choose("take_gold", f"keep {encounter}")


def me(game, seat=0):
    return game.state.heroes[seat]


def hand(game, seat=0):
    return sorted(me(game, seat).hand)


def value(game, name, seat=0, against=""):
    return gk.attribute(game, me(game, seat), name, against)


def offered(game, verb):
    """What follows `verb` in each legal action's label."""
    return [label[len(verb) + 1 :] for label in game.labels if label.split()[0] == verb]


def discards(game, deck):
    return game.state.decks[deck].discards


def pack(folder, text):
    path = folder / "pack.toml"
    path.write_text(text)
    return path
