"""Exact lines, with figures worked out from the map and the cards."""

import re
from random import Random

import pytest

import tabletop_engine as tt
from tabletop_engine.cli.sittings.menu import Menu
from tabletop_engine.core.play.telling import since_last_choice, told
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.testing import table_with

from .table import (
    FAILS,
    NIGHT,
    SHIELD,
    SWORD,
    absorbed,
    allied,
    creature,
    filaments,
    guardian,
    hunt,
    rival,
    start,
    turn,
    wade,
    worn,
)


def lines(game):
    view = game.view(game.decision.seat)
    return {str(option): view.explain(option) for option in view.legal_actions()}


def test_a_step_gives_its_bearing_its_cost_what_is_there_and_the_way_to_the_quest():
    """From the Lake, the Forest is the way to the Mountain, and the Citadel lies beside that."""
    table = (creature("green_forest", "leader"), filaments(green_citadel=3), rival("green_meadow"))
    found = lines(turn(guardian("green_lake", "signal_fire_green"), *table))
    assert found["step green_forest"] == (
        "Step south to Green Forest: Creature 1 (Leader), Quest 1 away [0%]"
    )
    assert (
        found["step green_citadel"] == "Step south-west, for 2 AP, to Green Citadel: Quest 2 away"
    )
    assert found["step green_meadow"] == "Step north-east to Green Meadow: purple, Quest 3 away"
    assert found["end_turn"] == "End your turn, and lose 5 AP"


def test_a_card_gives_its_price_and_an_alliance_its_points():
    hand = guardian("green_citadel", "pedlar#1", "warhammer#1", coins=2, fame=9)
    found = lines(turn(hand, allied(1, green=4)))
    assert found["play pedlar#1"] == "Play Pedlar for 1 AP: gain 2 Coins"
    assert (
        found["play warhammer#1"]
        == "Wear Warhammer for 2 Coins (2 uses): once per battle, gain 2 Swords"
    )
    assert found["ally"] == "Ally for 6 points with this Citadel, which has 4 for purple"


def test_passing_says_what_the_dice_would_do():
    game = hunt(guardian(equipment=worn("notched_sword#1")), level="hunter")
    game.roll(SWORD, SHIELD).choose("pass")
    assert game.view(0).prompt == (
        "You battle Creature 1 (Hunter). Sword, Priestess and Dawn hit. Use a card?"
    )
    assert lines(game)["pass"] == "Keep the dice: as they lie you deal 1 Harm and suffer 2"
    game = wade(guardian("", "reaper#1"), rolls=FAILS)
    assert game.view(0).prompt == "The check for the Dark Pool lacks Dawn. Change a die?"
    assert lines(game)["pass"] == "Keep the dice, and fail for Dawn"


def test_coins_say_whether_they_find_the_relic():
    quest = guardian("green_mountain", "signal_fire_green", coins=2)
    game = turn(quest, rolls=[3]).choose("complete_quest")
    asked = "Your Fate Die shows 3, and the Sigil's Stone needs at least 5. Pay?"
    assert game.view(0).prompt == asked
    assert lines(game)["spend_coins 1"] == "Pay 1 Coin to make it 4: no Relic"
    assert lines(game)["spend_coins 2"] == "Pay 2 Coins to make it 5: the Relic is found"


def test_many_changes_of_a_die_are_typed_by_face_and_card():
    hand = guardian("", "pedlar#1", "ferryman#1", "envoy#1")
    menu = Menu(wade(hand, rolls=(SWORD, SHIELD, NIGHT, "dawn")).view(0))
    assert "     Discard Envoy to get a Nightfall from: sword1 shield1 dawn1" in menu.entries()
    assert menu.find("dawn1") is dd.Crimsonfate("envoy#1", "dawn")


def test_a_turn_that_a_seat_sat_through_is_one_sentence_but_a_bystander_hears_it_all():
    errand = guardian("green_lake", "lost_pilgrim_green")
    game = start("dawn_turns", errand, rolls=[5], seed=0)
    game.choose("step green_forest", "complete_quest", "step green_citadel", "ally", "end_turn")
    assert told(game.view(1), since_last_choice(game.view(1))) == [
        "green does a Quest, gains a Stone, allies with Green Citadel, gains 1 Fame, "
        "ends in Green Citadel"
    ]
    assert {"green enters Green Forest", "green gains 1 Coin", "the Fate Die shows 5"} <= set(
        told(game.view(2), game.view(2).events)
    )


def test_the_map_marks_what_is_near():
    table = (creature("green_forest"), table_with(pools=("green_meadow",)), rival("purple_plain"))
    view = turn(guardian("green_lake"), filaments(green_citadel=2), *table).view(0)
    rows = [line.partition("|")[0] for line in dd.GAME.words.essentials(view)[1:8]]
    row_of = {
        label: next(n for n, row in enumerate(rows) if label in row)
        for label in ("@Lake", "Mead*", "Fore!", "Cita2", "Plai&", "Temp")
    }
    assert row_of["Mead*"] < row_of["@Lake"] == row_of["Temp"] == 3 < row_of["Fore!"]
    assert rows[3].index("Temp") < rows[3].index("@Lake")


def test_each_roll_and_draw_says_what_it_is_for():
    assert hunt().view(0).prompt == (
        "Roll a Crimsonfate Die for green, in the battle with Creature 1 (Beater)."
    )
    assert wade().view(0).prompt == (
        "Roll a Crimsonfate Die for green, in the Ambush check for the Dark Pool."
    )
    first = tt.new_game("darkest_doom", chance="explicit")
    assert first.view(0).prompt == "Turn up the top card of the Equipment deck."


def test_declaring_says_what_it_costs_and_when_it_pays():
    found = lines(turn(guardian("", "rare_herb_orange")))
    assert found["declare_quest"] == (
        "Declare (announce) your Quest, free: completing it will give 3 Fame, not 1"
    )


def test_a_creature_has_one_name_while_it_lives_and_after():
    game = hunt()
    assert "Creature 1 (Beater) is in Green Plain" in game.view(0).describe()
    game.roll(SWORD, SWORD)
    news = told(game.view(1), game.view(1).events)
    assert {"green attacks Creature 1", "Creature 1 is killed"} <= set(news)


@pytest.mark.parametrize("options", [{}, {"players": 1}, {"face_up_decks": False}])
def test_the_board_shows_no_ids(options):
    game, luck = tt.new_game("darkest_doom", seed=2, **options), Random(0)
    while not game.is_over and game.decisions < 400:
        if game.decisions % 7 == 0:
            assert not re.findall(r"\w*[_#]\w*|lightless", game.view(0).describe())
        game.apply(luck.choice(game.legal_actions()))
    assert game.state.round > 1


def cards(game):
    return {card.id: card.text for card in dd.GAME.words.cards(game.view(0))}


def test_the_priestess_is_told_like_a_card():
    """The rulebook gives her 6 attacks and 2 Hearts at the seventh Dawn. Our cards add 1 to 3
    attacks and 2 to 4 Harm supply."""
    found = cards(turn(table_with(round=7), creature("path", "hunter")))
    assert "7 to 9 attacks and 4 to 6 Harm supply" in found["priestess"]
    assert "2 to 4 attacks and 3 to 4 Harm supply" in found["hunter"] and "beater" not in found


def test_the_leaders_power_is_shown_to_those_whom_it_concerns():
    power = "you may cancel 1 Harm with each Contamination card"
    assert "leader_power" not in cards(turn())
    assert power in cards(turn(guardian("", "leader_of_the_hunt")))["leader_power"]
    assert power in " ".join(turn(absorbed(1, "path")).view(0).describe().split())


def test_a_failure_at_a_pool_is_told_with_its_penalty():
    view = wade(rolls=FAILS).view(0)
    failure = "green fails the check for Sword Shield Dawn, and must gain 1 Contamination"
    assert failure in told(view, view.events)


def test_a_trap_token_is_called_a_bluff_only_without_a_trap_card():
    assert "a bluff" in lines(turn(guardian("", "reaper#1", coins=1)))["set_trap"]
    assert "a bluff" not in lines(turn(guardian("", "tar_pit#1", coins=1)))["set_trap"]
