"""The invariants refuse impossible tables, so a test that is shrunk within them is a true one."""

import pytest

from tabletop_engine.core import EVERYONE, Zone, set_fields
from tabletop_engine.core.base.errors import InvariantError
from tabletop_engine.core.play.invariants import check_invariants
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.testing import table_with

from .table import (
    FAILS,
    LEADER_CARD,
    absorbed,
    allied,
    creature,
    filaments,
    guardian,
    hunt,
    next_cards,
    orders,
    rival,
    turn,
    wade,
    worn,
)


def changed(number, /, **fields):
    """Sets fields of a Guardian without the care that `place_guardian` takes."""
    return lambda state: set_fields(state.guardians[number], **fields)


@pytest.mark.parametrize(
    ("name", "faults"),
    [
        ("seats", [changed(1, name="orange")]),
        ("seats", [changed(1, sheet="korvin")]),
        ("seats", [changed(1, seat=2)]),
        ("seats", [rival(role="bot")]),
        ("seats", [guardian(zone="")]),
        ("bots", [guardian(level="hunter")]),
        ("in-progress", [table_with(resolving=(LEADER_CARD,))]),
        ("in-progress", [dd.place_creature("beater", "path", target="green")]),
        ("clock", [table_with(victors=("green",))]),
        ("creatures", [dd.place_creature("beater", "path", target="nobody")]),
        ("creatures", [dd.place_creature("beater", "path", lapsed=True)]),
        ("one-figure-per-zone", [guardian(zone="nowhere")]),
        ("one-figure-per-zone", [guardian("winter_mountain")]),
        ("pools", [table_with(pools=("nowhere",))]),
        ("hearts", [table_with(round=2, hearts=6)]),
        ("other-cards", [table_with(event="map_1")]),
        ("echo-events", [next_cards("wild_hunt")]),
        ("guardian-supplies", [guardian(ap=6)]),
        ("guardian-supplies", [guardian(deaths=-1)]),
        ("guardian-supplies", [guardian(harm_supply=0)]),
        ("hand", [lambda state: state.guardians[0].hand.add("contamination", "reaper#1")]),
        ("quests-achievements", [changed(0, marked_stat="luck")]),
        ("quests-achievements", [guardian(achievements=orders("reaper#1"))]),
        (
            "quests-achievements",
            [guardian(achievements=(dd.HeldAchievement("misers_cull", ("lure",)),))],
        ),
        ("equipment", [guardian(equipment=worn("reaper#1"))]),
        ("acolytes-moths", [table_with(waiting_acolytes=("green_citadel",) * 2)]),
        ("acolytes-moths", [guardian(acolytes=3), rival(acolytes=2)]),
        ("doom-marker", [table_with(doom=4, moons=-1)]),
        ("absorbed", [absorbed(1, "path"), rival(traps=("grey_lake",))]),
        ("absorbed", [absorbed(1, "path"), rival("", "reaper#1")]),
        ("absorbed", [rival("", "contamination_2", role="eliminated", zone="")]),
        ("absorbed", [dd.place_creature("beater", "path", seat=1)]),
        ("play-order", [table_with(waiting=(0, 0))]),
        ("hidden-information", [changed(0, quest=Zone(EVERYONE))]),
        ("filaments", [filaments(3)]),
        ("creatures", [creature("path", "leader"), creature("grey_lake", "leader")]),
        ("one-figure-per-zone", [creature("green_temple")]),
        ("pools", [table_with(pools=("path", "path"))]),
        (
            "target-tokens",
            [creature("path", token="target_1"), creature("grey_lake", token="target_1")],
        ),
        ("supplies-cards", [guardian("", "longbow#1", equipment=worn("longbow#1"))]),
        ("other-cards", [guardian("", "rare_herb_grey"), rival("", "rare_herb_grey")]),
        ("echo-events", [table_with(set_aside=())]),
        ("guardian-supplies", [guardian(harm_supply=5)]),
        ("coins-relics", [guardian(coins=6)]),
        ("hand", [guardian("", "reaper#1", "reaper#2", wisdom=1)]),
        ("quests-achievements", [guardian(quest_token="path")]),
        ("equipment", [guardian(equipment=worn("longbow#1", decay=0))]),
        ("spectre", [guardian(spectre=1)]),
        ("traps", [guardian(traps=("path",))]),
        ("alliances", [allied(0, green=1, purple=1, orange=1, grey=1)]),
        ("acolytes-moths", [guardian(acolytes=2, moths=2)]),
        ("doom-marker", [table_with(doom=6)]),
        ("absorbed", [absorbed(1, "path"), rival(fame=1)]),
        ("play-order", [table_with(play_order=(0, 1))]),
        (
            "hidden-information",
            [guardian("", "reaper#1"), lambda state: state.guardians[0].hand.reveal(0b10)],
        ),
    ],
)
def test_an_impossible_table_breaks_its_invariant(name, faults):
    with pytest.raises(InvariantError, match=f"invariant.{name}"):
        turn(*faults)


@pytest.mark.parametrize(
    ("name", "fault"), [("seats", guardian(name="orange")), ("bots", rival(coins=1))]
)
def test_an_impossible_solo_table_breaks_its_invariant(name, fault):
    with pytest.raises(InvariantError, match=f"invariant.{name}"):
        turn(fault, bot_guardians=1)


def in_battle():
    return hunt(guardian("", "reaper#1", "signal_fire_green")).expect("before_roll")


def in_check():
    return wade(guardian("", "reaper#1"), rolls=FAILS).expect("ambush")


def in_harm():
    return hunt(guardian(equipment=worn("chain_mail#1")), rolls=FAILS[:2]).expect("harm")


def in_roll():
    game = turn(guardian("green_mountain", "signal_fire_green", coins=1), rolls=[1])
    return game.choose("complete_quest").expect("coins")


PARTS = {
    "state": lambda state: state,
    "guardian": lambda state: state.guardians[0],
    "creature": lambda state: state.creatures[0],
    "turn": lambda state: state.current(dd.Turn),
    "player's side": lambda state: state.current(dd.Battle).attacker,
    "creature's side": lambda state: state.current(dd.Battle).defender,
    "innermost": lambda state: state.scopes[-1],
    "arrival": lambda state: state.current(dd.Arrival),
}


@pytest.mark.parametrize(
    ("name", "moment", "part", "field", "value"),
    [
        ("clock", in_battle, "state", "time", "nightfall"),
        ("quests-achievements", in_battle, "guardian", "marked_relic", None),
        ("play-order", in_battle, "state", "play_order", ()),
        ("creatures", in_battle, "creature", "level", "king"),
        ("one-figure-per-zone", in_battle, "creature", "zone", "grey_temple"),
        ("in-progress", in_check, "state", "scopes", [dd.Turn(0), dd.Turn(0)]),
        ("in-progress", in_battle, "turn", "seat", 1),
        ("in-progress", in_battle, "turn", "used", ("temple", "temple")),
        ("in-progress", in_battle, "turn", "volley", dd.Volley("lightless_1", 2, 2)),
        ("in-progress", in_check, "arrival", "figure", "pink"),
        ("in-progress", in_battle, "player's side", "figure", "lightless_1"),
        ("in-progress", in_battle, "player's side", "attacks", 1),
        ("in-progress", in_battle, "player's side", "symbols", ("axe",)),
        ("in-progress", in_battle, "player's side", "dice", ("sword",)),
        ("in-progress", in_battle, "creature's side", "card", "claws_of_dread"),
        ("in-progress", in_battle, "creature's side", "extra_dice", 1),
        ("in-progress", in_check, "innermost", "purpose", "magic_defence"),
        ("in-progress", in_check, "innermost", "side", dd.Side("green", extra_dice=1)),
        ("in-progress", in_harm, "innermost", "harm", -1),
        ("in-progress", in_roll, "innermost", "results", {0: 11}),
        ("in-progress", in_roll, "innermost", "quest", "reaper"),
    ],
)
def test_an_impossible_moment_breaks_its_invariant(name, moment, part, field, value):
    table = moment().table()
    setattr(PARTS[part](table.state), field, value)
    with pytest.raises(InvariantError, match=f"invariant.{name}"):
        check_invariants(dd.GAME.invariants, table)


def test_a_broken_invariant_names_the_piece_and_the_value():
    with pytest.raises(InvariantError, match=r"guardian = 'purple', mana = 4"):
        turn(rival(mana=4))


def test_a_stale_index_and_an_unsorted_hand_are_noticed(monkeypatch):
    table = turn(guardian("", "reaper#1", "contamination_2")).table()
    dd.GAME.check_caches(table)
    table.state.guardians[0].hand.items.reverse()
    with pytest.raises(InvariantError, match="not sorted"):
        dd.GAME.check_caches(table)
    monkeypatch.setitem(vars(table.content), "played_at", {**table.content.played_at, "trap": {}})
    with pytest.raises(InvariantError, match="played_at is stale"):
        dd.GAME.check_caches(table)
