"""Short ways to set up a table of Light in the Dark.

Rule tests play with a small box of their own, so that tuning the real cards cannot break them:
Terrain card 00 as the test draws it, four plain crossroads, the Boss Terrain card, and Quests of 7,
7 and 6 rounds with no icons. The Hero has Health 5, Speed 3, Strength 2, tracks that end at 8, and
+1 against Crimson Bandits. A space named without a card is on card 00.
"""

import json

import pytest

import tabletop_engine as tt
from tabletop_engine.games import light_in_the_dark as lid
from tabletop_engine.testing import play_phase

rule = pytest.mark.rule
NAME = "light_in_the_dark"

HIT = (6, 5, 1, 2)
"""White, white, black, black."""
MISS = (1, 2, 6, 5)
LINE = "west-a-b-c-d-e-f-g-h-east"
CROSSROADS = "north-a-south west-a-east"
KEEP = "north-n-a:boss-s-south west-w-a-e-east"
QUESTS = ("into_the_woods", "stock_the_satchel", "steel_yourself")
_SIDES = ("north", "east", "south", "west")
_HERO = """
[heroes.warden]
health = 5
speed = 3
strength = 2
specialty = "bandit"
top = { health = 8, speed = 8, strength = 8 }
"""


def _icons(roads):
    """From roads such as "west-a-b:herb b-c", each inner space with its icon."""
    icons = {}
    for name, _, icon in (each.partition(":") for each in roads.replace("-", " ").split()):
        if name not in _SIDES:
            icons[name] = icon or icons.get(name, "")
    return icons


def _terrain(card, roads):
    icons = _icons(roads) | ({"a": "start"} if card == "00" else {})
    paths = [[each.partition(":")[0] for each in road.split("-")] for road in roads.split()]
    lines = [f"[terrain.{card}]", "replace = true", 'name = "Test"', f"roads = {json.dumps(paths)}"]
    lines += [f'spaces.{name} = {{ x = 4, y = 4, icon = "{i}" }}' for name, i in icons.items()]
    return "\n".join(lines)


def box(roads=LINE, cards=None, changes=""):
    terrain = {f"0{n}": CROSSROADS for n in range(1, 5)} | {"00": roads, "17": KEEP} | (cards or {})
    parts = [
        _terrain(card, terrain[card]) if card in terrain else f"[terrain.{card}]\nremove = true"
        for card in (f"{number:02}" for number in range(18))
    ]
    parts += [
        f"[quests.{quest}]\nrounds = {rounds}\nrenown = {renown}\nstrength_icons = []\n"
        'respawn_icons = []\ngoals = [{ type = "cure", count = 9 }]'
        for quest, rounds, renown in zip(QUESTS, (7, 7, 6), (2, 3, 5), strict=True)
    ]
    packs = [tt.Pack("box.toml", "\n".join([*parts, _HERO])), tt.Pack("changes.toml", changes)]
    return [pack for pack in packs if pack.text]


def space(name):
    return name if "." in name else f"00.{name}"


def hero(at="a", *items, **fields):
    def arrange(state):
        lid.place_hero(state, space(at), **fields)
        for item in items:
            lid.give_item(state, item)

    return arrange


def enemy(kind, *spaces):
    return lambda state: [lid.place_enemy(state, kind, space(name)) for name in spaces]


def card(number, column, row):
    return lid.place_terrain(number, (column, row))


def boss(name, at):
    """Its Terrain card lies to the south of card 00."""
    return lambda state: [each(state) for each in (card("17", 0, 1), enemy(name, at))]


def start(at, *arrangements, roads=LINE, cards=None, changes="", **more):
    """Play from the phase `at`, and halt after `through`, which by default is that same phase.
    Card 00 has a token on each of its Herb, Item and Village icons."""

    def stock(state):
        for token in ("herb", "item", "village"):
            spaces = [space(name) for name, icon in _icons(roads).items() if icon == token]
            setattr(state, f"{token}s", tuple(spaces))

    content = box(roads, cards, changes)
    return play_phase(NAME, at, stock, *arrangements, content=content, **more)


def move(*arrangements, **more):
    return start("hero", *arrangements, **more)


def fight(*arrangements, **more):
    return start("opening_combat", *arrangements, **more)


def stats(game):
    me = game.state.hero
    return me.health, me.speed, me.strength


def held(game):
    return [(each.card, each.uses) for each in game.state.hero.items]


def enemies(game):
    return {where.removeprefix("00."): kind for where, kind in game.state.enemies.items()}


def compared(game):
    """The Hero's and the Enemy's total in each combat round so far."""
    return [(event.hero, event.enemy) for event in game.happened(lid.Compared)]


def enemy_health(game):
    return game.state.current(lid.Combat).health
