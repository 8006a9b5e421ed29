"""Odds, the heuristic bot, evaluation and displays."""

from itertools import product
from xml.etree import ElementTree

import pytest

from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.testing import table_with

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
    guardian,
    hunt,
    turn,
    wade,
    worn,
)

FACES = (SWORD, SHIELD, PRIESTESS, DAWN, NIGHT, MOON)


def odds(game, action):
    return game.view(0).odds(action)


def test_the_odds_of_a_check_match_a_count_of_all_rolls():
    passes = sum({SWORD, SHIELD, DAWN} <= set(roll) for roll in product(FACES, repeat=4))
    game = turn(table_with(pools=("green_lake",)))
    assert odds(game, dd.Step("green_lake")) == pytest.approx(passes / 6**4)
    assert dd.chance_to_pass_ambush(game, (SWORD, SHIELD)) == pytest.approx(1 - (5 / 6) ** 4)
    assert [odds(game, each) for each in (dd.Step("green_grove"), dd.EndTurn(), dd.Ally())] == [
        None
    ] * 3


def test_the_odds_of_a_battle_match_a_count_of_all_rolls_and_cards():
    game = turn(guardian(melee=4, health=3), creature("green_lake", "hunter"))
    lines = [card.hunter for card in game.content.creature_attacks.values()]
    wins = sum(
        sum(face in (SWORD, PRIESTESS, DAWN) for face in roll) >= line.harm_supply
        and line.attacks - roll.count(SHIELD) < 3
        for roll in product(FACES, repeat=4)
        for line in lines
    )
    assert 0 < odds(game, dd.Step("green_lake")) == pytest.approx(wins / 6**4 / 60)
    assert odds(turn(guardian("path")), dd.Step("winter_mountain")) == 0


def test_the_odds_of_a_relic():
    up, down = (
        guardian("green_mountain", "signal_fire_green"),
        guardian("purple_mountain", "signal_fire_purple"),
    )
    assert [odds(turn(each), dd.CompleteQuest()) for each in (up, down)] == [0.6, 0.5]


def test_a_query_answers_alike_for_a_game_a_table_and_a_view():
    archer = guardian("green_lake", "ember_dart#1", "reaper#1", fame=2)
    game = turn(archer, creature("green_plain"), allied(0, grey=4), filaments(green_citadel=3))
    own, beater = game.state.guardians[0], game.state.creatures[0]
    for at in (game, game.table(), game.view(0)):
        assert (dd.allied_citadels(at, own), dd.total_fame(at, own)) == (["grey_citadel"], 6)
        assert dd.contaminated(at, "green_citadel") and dd.can_ally(at, own, "green_citadel")
        assert (dd.targets(at, own, "ember_dart#1"), dd.targets(at, own, "reaper#1")) == (
            ["lightless_1"],
            [],
        )
        assert at.state.figure_at("green_plain", besides=beater) is None


def test_the_log_has_no_wrong_article_or_plural():
    assert dd.RelicGained("green", "urn").text == "green gains a Relic: urn"
    assert dd.GiveUp("urn").text == "give up a Relic: urn"
    assert dd.Struck("green", 1, 1).text == "green strikes: hits 1, parries 1"


def advice(game):
    return str(dd.HeuristicBot().choose(game.view(game.decision.seat)))


def test_the_bot_takes_the_wins_that_are_in_front_of_it():
    faces = ("reaper#1", "reaper#2", "black_feathers#2")
    assert advice(turn(guardian("path", *faces, relics=("stone",) * 3))) == "step monolith"
    champion = guardian("path", melee=6, health=7, relics=("lantern",) * 3, spectre=3)
    assert advice(turn(champion, table_with(round=7))) == "step winter_mountain"
    assert advice(wade(guardian("", "black_feathers#2"), rolls=FAILS)).startswith(
        "crimsonfate black_feathers#2"
    )


def test_the_bot_joins_a_darkness_that_is_winning_and_then_attacks_buildings():
    hero = guardian("", LEADER_CARD, melee=5, health=6)
    assert [
        advice(hunt(hero, filaments(n), level="leader", rolls=[SWORD] * 5)) for n in (0, 2)
    ] == ["pass", "reveal"]
    assert (
        advice(activation(absorbed(1, "path"), filaments(3, grey_citadel=0))) == "pick grey_citadel"
    )


def test_the_evaluation_rises_with_alliances_and_falls_with_filaments():
    late = table_with(round=8)
    assert turn(late).evaluate()[0] < turn(late, allied(0, grey=5)).evaluate()[0]
    assert turn(filaments(2)).evaluate()[0] < turn().evaluate()[0]
    assert (
        turn(filaments(2), absorbed(1, "path")).evaluate()[1]
        > turn(absorbed(1, "path")).evaluate()[1]
    )


def test_fewer_players_share_the_chances_and_an_eliminated_one_has_none():
    of_two, of_four = turn(players=2).evaluate(), turn().evaluate()
    assert 0.9 < sum(of_two) <= 1 and sum(of_four) <= 1 and of_two[0] > of_four[0]
    assert turn(guardian(seat=1, role="eliminated", zone="")).evaluate()[1] == 0


def test_the_table_is_described_in_80_columns_and_drawn():
    busy = guardian(
        "",
        "reaper#1",
        "contamination_2",
        relics=("urn",),
        traps=("grey_lake",),
        equipment=worn("longbow#1"),
    )
    view = hunt(busy, allied(1, grey=4), table_with(pools=("path",))).view(0)
    text = view.describe()
    assert max(map(len, text.splitlines())) <= 80
    assert all(part in text for part in ("Reaper [Sword]", "2 attacks", "allied to purple at 4"))
    labels = [node.text for node in ElementTree.fromstring(view.svg())]
    assert (labels.count("citadel"), labels.count("B1")) == (4, 1)


def seen(game, part, seat=0):
    """The labels of a part that are not 0, with their values."""
    observation = game.view(seat).encode()
    labels = product(*observation.layout.parts[part].axes.values())
    values = zip(labels, observation.parts[part], strict=True)
    return {label: value for label, value in values if value}


def test_an_observation_names_what_is_on_the_table():
    held = dd.HeldAchievement("scholars_errand", ("spell",))
    busy = guardian("", "rare_herb_grey", traps=("grey_lake",), coins=1, achievements=(held,))
    game = hunt(busy, allied(1, grey=3), filaments(green_temple=3), level="hunter")
    assert seen(game, "alliances") == {(1, "grey_citadel"): 0.5}
    assert seen(game, "filaments") == {("green_temple",): 1}
    assert seen(game, "traps") == {(0, "grey_lake"): 0.5}
    assert seen(game, "deeds") == {(0, "scholars_errand 2"): 0.5}
    assert seen(game, "board")[0, "coins"] == 0.2
    assert seen(game, "creature_condition") == {("lightless_1", "hunter"): 1}
    assert seen(game, "strength")["defender", "attacks"] == 3 / 12
    assert (0, "rare_herb_grey") in seen(game, "board_cards")
    assert seen(game, "board_cards", seat=1) == {(0, "scholars_errand"): 1}
    assert not [
        part for part in game.view(0).encode().layout.parts.values() if "index" in part.axes
    ]


def test_an_observation_names_the_card_that_a_question_is_about():
    game = turn(guardian("", "wolf_pack#1"), creature("green_lake"), creature("green_grove"))
    assert seen(game.choose("play wolf_pack#1"), "about_card") == {("wolf_pack#1",): 1}
