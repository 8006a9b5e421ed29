"""A view as numbers, for learners."""

from typing import Final, get_args

from tabletop_engine.core import Features, block

from ..aliases import View
from ..cards import ATTRIBUTES
from ..queries.shapes import RAISED
from ..queries.sheets import values
from ..queries.table import board, lit_tiles, settlement_of, squares_of
from ..state import WHEEL, Accursed, Stage

WINDOW: Final = 7
"""The map is encoded this many squares each way from the Accursed who is deciding."""
_COUNTS: Final = {
    "wounds": 30, "insanity": 14, "stamina": 8, "spent_stamina": 8, "source": 10, "faith": 12,
    "fire": 2, "poison": 6, "prone": 1, "souls": 200, "crowns": 1000, "round_loot": 10,
    "healed": 12, "level": 10, "bounty": 9, "severe_wounds": 10, "fatigued": 1, "illness": 4,
}  # fmt: skip
_VALUES: Final = (*ATTRIBUTES, "health", "sanity", "movement", "initiative", "armour", "evasion")


def encode(view: View, features: Features) -> None:
    state = view.state
    content = view.content
    dungeon, campaign, seats = state.dungeon, state.campaign, range(len(state.party))
    features.one_hot("place", state.place, ("quest", "journey", "settlement"))
    features.one_hot("quest", dungeon.quest, content.quests)
    features.one_hot("leader", state.leader, seats)
    features.one_hot("bearer", dungeon.bearer, seats)
    features.one_hot("turn", dungeon.turn and dungeon.turn.seat, seats)
    features.one_hot("stage", dungeon.turn and dungeon.turn.stage, get_args(Stage))
    features.one_hot("darkness", dungeon.darkness, range(1, 7))
    features.number("marker", dungeon.marker.value, WHEEL)
    features.number("heart", dungeon.heart, 6)
    features.number("round", dungeon.round, 100)
    features.number("cards_left", sum(map(len, dungeon.piles.values())), 16)
    features.number("revealed", dungeon.revealed is not None)
    features.counts("monsters", [each.kind for each in dungeon.monsters], content.monsters, 12)
    features.counts("acted", dungeon.acted, [*(a.id for a in state.party), *content.monsters])
    features.counts("fixtures", [each.what for each in dungeon.fixtures], content.fixtures, 4)
    features.counts("in_hand", state.in_hand, [*content.items, *content.events])
    features.number("quests", len(campaign.quests), view.options.campaign_length)
    features.number("days_left", campaign.days_left.value, 12)
    features.number("dread", campaign.dread.value, content.measures.dread_spaces)
    here = settlement_of(view) if state.place == "settlement" else None
    features.one_hot("settlement", here and here.kind, content.settlements)
    features.counts("specials", here.specials if here else (), content.locations)
    for each in state.party:
        features.number("reputation", here.reputation[each.seat] if here else 0, 10, -10)
        _encode_accursed(view, each, features)
    _encode_map(view, features)


def _encode_accursed(view: View, each: Accursed, features: Features) -> None:
    content = view.content
    features.one_hot("sheet", each.sheet, content.accursed)
    features.one_hot("status", each.status, ("alive", "dead", "escaped", "lost"))
    for name, most in _COUNTS.items():
        features.number(name, getattr(each, name), most)
    for name in _VALUES:
        features.number("values", values(view, each)[name] if each.sheet else 0, 30)
    features.counts("equipped", each.equipped, content.items)
    held = each.inventory + each.belt + each.spells + each.miracles + each.skills
    features.counts("held", held, content.powers, 2)
    features.number("injuries", len(each.injuries), 3)
    features.number("carrying", len(each.carrying), 4)


def _encode_map(view: View, features: Features) -> None:
    state, decision = view.state, view.decision
    seat = decision.seat if decision and 0 <= decision.seat < len(state.party) else state.leader
    x, y = state.party[seat].square
    window, ground = block((x - WINDOW, y - WINDOW), 2 * WINDOW + 1), board(view)
    dungeon = state.dungeon
    lit = lit_tiles(view) if dungeon.layout.tiles else set()
    loot = {each.tile for each in dungeon.chests + dungeon.fixtures}
    monsters = {square: each for each in dungeon.monsters for square in squares_of(each)}
    features.counts("floor", ground.walkable, window)
    features.counts("raised", ground.marked(RAISED), window)
    features.counts("lit", [s for s, on in ground.tiles_at.items() if lit.intersection(on)], window)
    features.counts("finds", [s for s, on in ground.tiles_at.items() if on[0] in loot], window)
    features.counts("doors", ground.handles, window)
    features.counts("accursed", [each.square for each in state.living], window)
    for square in window:
        monster = monsters.get(square)
        left = values(view, monster)["health"] - monster.wounds if monster else 0
        features.number("monster_health", left, 30)
