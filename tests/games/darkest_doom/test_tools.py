"""Odds, the heuristic bot, evaluation, displays and the invariants themselves."""

from itertools import product
from xml.etree import ElementTree

import pytest

from tabletop_engine.core.errors import InvariantError
from tabletop_engine.games import darkest_doom as dd

from .table import (
    DAWN,
    FAILS,
    LEADER_CARD,
    MOON,
    NIGHT,
    PRIESTESS,
    SHIELD,
    SWORD,
    absorbed,
    activation,
    allied,
    creature,
    filaments,
    hunt,
    me,
    rival,
    table,
    turn,
    wade,
    worn,
)

FACES = (SWORD, SHIELD, PRIESTESS, DAWN, NIGHT, MOON)


def odds(game, action):
    return dd.chance_of(game.view(0), action)


def test_the_odds_of_a_check_match_a_count_of_all_rolls():
    passes = sum({SWORD, SHIELD, DAWN} <= set(roll) for roll in product(FACES, repeat=4))
    game = turn(table(pools=("green_lake",)))
    assert odds(game, dd.Step("green_lake")) == pytest.approx(passes / 6**4)
    assert dd.ambush_chance(game, (SWORD, SHIELD)) == pytest.approx(1 - (5 / 6) ** 4)
    assert [odds(game, each) for each in (dd.Step("green_grove"), dd.EndTurn(), dd.Ally())] == [
        None
    ] * 3


def test_the_odds_of_a_battle_match_a_count_of_all_rolls_and_cards():
    game = turn(me(melee=4, health=3), creature("green_lake", "hunter"))
    lines = [card.hunter for card in game.content.creature_attacks.values()]
    wins = sum(
        sum(face in (SWORD, PRIESTESS, DAWN) for face in roll) >= line.harm_supply
        and line.attacks - roll.count(SHIELD) < 3
        for roll in product(FACES, repeat=4)
        for line in lines
    )
    assert 0 < odds(game, dd.Step("green_lake")) == pytest.approx(wins / 6**4 / 60)
    assert odds(turn(me("path")), dd.Step("winter_mountain")) == 0


def test_the_odds_of_a_relic():
    up, down = (
        me("green_mountain", "signal_fire_green"),
        me("purple_mountain", "signal_fire_purple"),
    )
    assert [odds(turn(each), dd.CompleteQuest()) for each in (up, down)] == [0.6, 0.5]


def advice(game):
    return str(dd.HeuristicBot().choose(game.view(game.decision.seat)))


def test_the_bot_takes_the_wins_that_are_in_front_of_it():
    assert (
        advice(turn(me("path", "reaper#1", "reaper#2", relics=("stone",) * 3))) == "step monolith"
    )
    champion = me("path", melee=6, health=7, relics=("lantern",) * 3, spectre=3)
    assert advice(turn(champion, table(round=7))) == "step winter_mountain"
    assert advice(wade(me("", "black_feathers#2"), rolls=FAILS)).startswith(
        "crimsonfate black_feathers#2"
    )


def test_the_bot_joins_a_darkness_that_is_winning_and_then_attacks_buildings():
    hero = me("", LEADER_CARD, melee=5, health=6)
    assert [
        advice(hunt(hero, filaments(n), level="leader", rolls=[SWORD] * 5)) for n in (0, 2)
    ] == ["pass", "reveal"]
    assert (
        advice(activation(absorbed(1, "path"), filaments(3, grey_citadel=0)))
        == "choose grey_citadel"
    )


def test_the_evaluation_rises_with_alliances_and_falls_with_filaments():
    plain, ahead, doomed = (
        turn(*more).evaluate()[0] for more in ([], [allied(0, grey=5)], [filaments(2)])
    )
    assert doomed < plain < ahead
    assert (
        turn(filaments(2), absorbed(1, "path")).evaluate()[1]
        > turn(absorbed(1, "path")).evaluate()[1]
    )


def test_the_table_is_described_in_80_columns_and_drawn():
    busy = me(
        "",
        "reaper#1",
        "contamination_2",
        relics=("urn",),
        traps=("grey_lake",),
        equipment=worn("longbow#1"),
    )
    view = hunt(busy, allied(1, grey=4), table(pools=("path",))).view(0)
    text = view.describe()
    assert max(map(len, text.splitlines())) <= 80
    assert all(part in text for part in ("reaper#1 [sword]", "2 attacks", "allied to purple at 4"))
    labels = [node.text for node in ElementTree.fromstring(view.svg())]
    assert (labels.count("citadel"), labels.count("B1")) == (4, 1)


@pytest.mark.parametrize(
    ("name", "faults"),
    [
        ("filaments", [filaments(3)]),
        ("creatures", [creature("path", "leader"), creature("grey_lake", "leader")]),
        ("one-figure-per-zone", [creature("green_temple")]),
        ("pools", [table(pools=("path", "path"))]),
        (
            "target-tokens",
            [creature("path", token="target_1"), creature("grey_lake", token="target_1")],
        ),
        ("supplies-cards", [me("", "longbow#1", equipment=worn("longbow#1"))]),
        ("other-cards", [me("", "rare_herb_grey"), rival("", "rare_herb_grey")]),
        ("echo-events", [table(set_aside=())]),
        ("guardian-supplies", [me(harm_supply=5)]),
        ("coins-relics", [me(coins=6)]),
        ("hand", [me("", "reaper#1", "reaper#2", wisdom=1)]),
        ("quests-achievements", [me(quest_token="path")]),
        ("equipment", [me(equipment=worn("longbow#1", decay=0))]),
        ("spectre", [me(spectre=1)]),
        ("traps", [me(traps=("path",))]),
        ("alliances", [allied(0, green=1, purple=1, orange=1, grey=1)]),
        ("acolytes-moths", [me(acolytes=2, moths=2)]),
        ("doom-marker", [table(doom=6)]),
        ("absorbed", [absorbed(1, "path"), rival(fame=1)]),
        ("play-order", [table(play_order=(0, 1))]),
        (
            "hidden-information",
            [me("", "reaper#1"), lambda state: state.guardians[0].hand.reveal()],
        ),
    ],
)
def test_an_impossible_table_breaks_its_invariant(name, faults):
    with pytest.raises(InvariantError, match=f"invariant.{name}"):
        turn(*faults)


def test_arranging_an_unknown_card_says_how_copies_are_named():
    with pytest.raises(LookupError, match="reaper#1"):
        turn(me("", "reaper"))
