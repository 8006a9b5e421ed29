"""Short ways to set up a Darklight table.

The seats are the Black Knight, the Outcast, the Exorcist and the Blood Witch, with their Starting
Equipment. The Heart is empty and the Darkness Roll is 3, unless a test says otherwise. The map is a
bare room (tile 1) from (0, 0) to (5, 7), with a closed Door north of (2, 0) and (3, 0), and an open
Archway on (2, 8) and (3, 8) to the stairs (tile 0), where the party waits on rows 11 and 12.
"""

import json
import re
from functools import cached_property

import pytest

import tabletop_engine as tt
from tabletop_engine.core import set_fields
from tabletop_engine.games import darklight as dl
from tabletop_engine.testing import play_phase

rule = pytest.mark.rule
CONTENT = tt.new_game("darklight").content
KNIGHT, OUTCAST, EXORCIST, WITCH = (f"accursed_{seat}" for seat in range(4))
FIRST = object()
"""For `answering`: the first option, whichever that is."""
IDLE_TURNS = {"next_turn": FIRST, "movement": "pass", "attack": "pass"}
"""For `answering`: every Accursed lets their turn go by."""


def room(shape="necrostream", blank=True):
    def arrange(state):
        dungeon = state.dungeon
        tiles = dl.Placed("stairway_down", "", (1, 8)), dl.Placed(shape, "", (-1, 0), 0, blank)
        south = dl.Archway(((2, 8), (3, 8)), (0, -1), 0, "", 1)
        north = dl.Archway(((2, -1), (3, -1)), (0, -1), 1, "regular_door")
        dungeon.layout = dl.Layout(tiles, (south, north))
        dungeon.piles, dungeon.heart = {1: next(iter(dungeon.piles.values()))}, 0
        for each, square in zip(state.party, [(2, 11), (3, 11), (2, 12), (3, 12)], strict=False):
            each.square = square

    return arrange


def door(kind=""):
    """Change the northern Door. By default it stands open."""

    def arrange(state):
        layout = state.dungeon.layout
        north = dl.Archway(((2, -1), (3, -1)), (0, -1), 1, kind)
        state.dungeon.layout = dl.Layout(layout.tiles, (layout.archways[0], north))

    return arrange


def beyond(state):
    """Add two Corridors to the north: tile 2 on rows -5 to -2, and tile 3 on rows -10 to -7."""
    tiles, (south, _) = state.dungeon.layout.tiles, state.dungeon.layout.archways
    more = dl.Placed("corridor", "", (1, -6)), dl.Placed("corridor", "", (1, -11))
    ways = [dl.Archway(((2, y), (3, y)), (0, -1), n, "", n + 1) for n, y in ((1, -1), (2, -6))]
    last = dl.Archway(((2, -11), (3, -11)), (0, -1), 3, "regular_door")
    state.dungeon.layout = dl.Layout(tiles + more, (south, *ways, last))
    state.dungeon.piles = {3: state.dungeon.piles[1]}


def accursed(seat, square=None, **fields):
    return dl.place_accursed(square, seat=seat, **fields)


def everyone(**fields):
    return lambda state: [
        dl.place_accursed(state, seat=each.seat, **fields) for each in state.party
    ]


def dead(seat, square=None, healed=0):
    health = (16, 13, 14, 12)[seat]
    fields = {"status": "dead", "injuries": ("scarred_face",), "healed": healed}
    return accursed(seat, square, wounds=health - healed, **fields)


def foe(kind, *squares, **fields):
    return lambda state: [dl.place_monster(state, kind, each, **fields) for each in squares]


def dungeon(**fields):
    return lambda state: set_fields(state.dungeon, **fields)


def campaign(**fields):
    return lambda state: set_fields(state.campaign, **fields)


def marker(space):
    return lambda state: setattr(state.dungeon.marker, "value", space)


def lying(where, *things, tile=1):
    return dungeon(**{where: tuple(dl.Lying(tile, each) for each in things)})


def start(at, *arrangements, **more):
    """Play from the phase `at`, and halt after `through`, which by default is that same phase."""
    return play_phase("darklight", at, room(), *arrangements, **more)


def turn(whose, *arrangements, **more):
    """One turn of an Accursed, by seat, or of a Monster type."""
    name = f"accursed_{whose}" if isinstance(whose, int) else whose
    return start("turns", *arrangements, dl.leave_turns_to(name), **more)


def attacks(seat, *arrangements, **more):
    """The turn of an Accursed who stands on (2, 4)."""
    return turn(seat, accursed(seat, (2, 4)), *arrangements, **more)


def prepare(*arrangements, seat=0, **more):
    """The decision at which a seat can change equipment, once those before it have passed."""
    game = start("preparation", *arrangements, through="turns", **more)
    while game.decision.seat != seat:
        game.expect("prepare").choose("pass")
    return game


def assault(kind, *arrangements, **more):
    """A Monster type's turn against a party with no Stamina."""
    return turn(kind, everyone(stamina=0), *arrangements, **more)


def answering(game, until="halt", **answers):
    """Give each named kind of question its answer, for as long as they come, up to `until`."""
    while game.decision and game.decision.kind != until and game.decision.kind in answers:
        answer = answers[game.decision.kind]
        game.choose(game.labels[0] if answer is FIRST else answer)
    return game.expect(until)


def party(game, field):
    return [getattr(each, field) for each in game.state.party]


def foes(game, field="square"):
    return [getattr(each, field) for each in game.state.dungeon.monsters]


def seen(game, event, field):
    return [getattr(each, field) for each in game.happened(event)]


def value(game, seat, name):
    return dl.values(game, game.state.party[seat])[name]


def pack(text):
    return tt.Pack("pack.toml", text)


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(toml, value))}]"
    return json.dumps(value)


def line(kind, **fields):
    """An outcome or a condition, for `cards`."""
    return {"type": kind, **fields}


def cards(**changes):
    """A pack. Each keyword is a section and an id, with two underscores between them."""
    return pack(
        "".join(
            f"[{name.replace('__', '.')}]\n"
            + "".join(f"{k} = {toml(v)}\n" for k, v in card.items())
            for name, card in changes.items()
        )
    )


def refusals_missed(faults, more=""):
    """Load one pack with all `faults`, each a card's text and a pattern for why it is refused.
    Returns the cards for which that reason is not given."""
    text = "\n".join(f"[{card}]\n{fields}" for card, (fields, _) in faults.items())
    with pytest.raises(tt.ContentError) as error:
        tt.new_game("darklight", content=pack(f"{text}\n{more}"))
    said = str(error.value)
    return [card for card, (_, why) in faults.items() if not re.search(f"{card}.*{why}", said)]


class Box:
    """Cards that a test module makes up as it is imported. They share one pack, loaded once."""

    def __init__(self, **changes):
        self._cards = changes

    def add(self, section, **fields):
        name = f"{section}_{len(self._cards)}"
        self._cards[f"{section}__{name}"] = {"name": name, **fields}
        return name

    def event(self, *do, **fields):
        return self.add("events", do=do, **fields)

    def consumable(self, *do, **fields):
        return self.add("consumables", price=1, do=do, **fields)

    def item(self, slot, **fields):
        return self.add("items", **{"deck": "market", "weight": 0, "value": 0, **fields}, slot=slot)

    def monster(self, **fields):
        """Unless told otherwise it has 5 Health and no Armour, and its blow deals 5."""
        row = {"strength": 0, "endurance": 0, "perception": 0, "health": 5, "souls": 1}
        plain = {"initiative": 1, "movement": 4, "miniatures": 4, "levels": [row]}
        plain |= {"melee": {"attacks": 1, "to_hit": 4, "damage": 5}}
        return self.add("monsters", **plain | fields, perks=CONTENT.monsters["lurker"].perks)

    @cached_property
    def pack(self):
        return cards(**self._cards)


def stats(**adds):
    """Boons that last for the Quest."""
    return tuple(dl.Boon(stat, add, "quest") for stat, add in adds.items())


def fields_of(record, expected):
    return {name: getattr(record, name) for name in expected}
