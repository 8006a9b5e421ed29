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
from tabletop_engine.core import set_fields
from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import play_phase, scenario

rule = pytest.mark.rule
NAME = "gloom_of_kilforth"
CITY = gk.CITY
WOOD = "old_wood"
CALM = "howling_gale"
"""A Night card that does nothing outside the mountains. Lark Heath falls."""
CONTENT = tt.new_game(NAME, seed=0).content
gloom = gk.place_gloom


def hero(at=WOOD, seat=0, **fields):
    settings = {"called_fate": "fate" not in fields, **fields}
    if fields.get("camped"):
        settings["ap"] = 0
    return gk.place_hero(at, seat=seat, **settings)


def lying(*cards, at=WOOD):
    return gk.place_encounters(at, *cards)


def ancient(index=0, **fields):
    return lambda state: set_fields(state.ancients[index], **fields)


def nearly_empty(deck, *left):
    """Discard all of a deck but `left`."""
    return lambda state: state.decks[deck].discard(
        *[c for c in CONTENT.decks[deck] if c not in left]
    )


def fate_spent(state):
    for each in state.heroes:
        each.called_fate = True


def start(at, *arrangements, **more):
    """On Day 1, unless it is arranged otherwise."""
    return scenario(NAME, [fate_spent, *arrangements], at, **more)


def rivals(*arrangements, at="turn", players=2, **more):
    return start(at, *arrangements, mode="competitive", players=players, **more)


def night(card, *arrangements, **more):
    """Play a Night with this card, and stop before Dawn."""
    return play_phase(
        NAME, "gloom", fate_spent, *arrangements, through="darkness", draws=[card], **more
    )


def score(game, *successes):
    """Make the next rolls score these successes, and return how many dice each one had."""
    earlier = len(game.dice_rolled)
    for rolls, wanted in enumerate(successes, earlier):
        thrown = 0
        while len(game.dice_rolled) == rolls:
            game.expect("roll").roll(6 if thrown < wanted else 1)
            thrown += 1
        assert thrown >= wanted
    return game.dice_rolled[earlier:]


def claim(game, encounter):
    """Take the gold and keep the card."""
    return game.choose("take_gold", f"keep {encounter}")


def me(game, seat=0):
    return game.state.heroes[seat]


def hand(game, seat=0):
    return sorted(me(game, seat).hand)


def value(game, name, seat=0, against=""):
    return gk.attribute(game, me(game, seat), name, against)


def discards(game, deck):
    return game.state.decks[deck].discards


def pack(text):
    return tt.Pack("pack.toml", text)


def ability(card, when, do, **fields):
    """A pack's text that gives `card`, such as "races.human", an ability. All values are TOML."""
    lines = [f"{name} = {value}" for name, value in {"when": f'"{when}"', **fields}.items()]
    return "\n".join([f"[[{card}.abilities]]", *lines, f"do = [{do}]\n"])


def daily_deed(do, when="any_time"):
    """A pack's text that gives the Human this Deed, once a Day."""
    return ability("races.human", when, do, deed="true", limit='{ per = "day" }')


def does(outcome, more=""):
    """One clause, as TOML."""
    return f'{{ type = "{outcome}"{more and ", "}{more} }}'


def champion(seat=0, at=WOOD, **fields):
    return hero(at, seat, chapter=gk.COMPLETE, **fields)


def fallen(seat=1, **fields):
    return hero(CITY, seat, hp=0, defeated=True, camped=True, **fields)


def pair(*more, **options):
    """Two heroes at Old Wood."""
    return start("turn", hero(), hero(seat=1), *more, **{"players": 2, **options})
