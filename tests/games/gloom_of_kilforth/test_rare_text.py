"""Clauses in places where play seldom reaches them. `card_fields.py` leaves them to these tests."""

import pytest

from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import table_with

from .table import WOOD, ability, champion, hero, lying, me, pack, score, start

GOLD = '{ type = "gain", track = "gold" }'
KEEP, PRINCE, TOWN = "spire_tor", "assault prince_of_ruin", "confront remote_town sneak"
REGALER = {"gold": 5, "rumours": ["farmer", "devil", "kobold"]}


@pytest.mark.parametrize(
    ("host", "when", "has", "choices"),
    [
        ("races.human", "action", {}, ["use human"]),
        ("races.human", "confront", {}, [TOWN]),
        ("races.human", "camp", {}, ["camp"]),
        ("races.human", "chapter", REGALER, ["regale", "learn brawler"]),
        ("rewards.mend", "enters_play", {"rumours": ["mend"]}, ["discover mend"]),
        ("finales.storm_the_keep", "before_roll", {"at": KEEP, "chapter": 5}, ["regale"]),
    ],
)
def test_a_card_defeats_a_quest(host, when, has, choices):
    content = pack(ability(host, when, '{ type = "defeat", keyword = "quest" }'))
    prey = lying("lost_caravan", "remote_town", at=has.get("at", WOOD))
    game = start("turn", hero(race="human", **has), prey, content=content).choose(*choices)
    assert game.expect("loot_step").decision.about == "lost_caravan"


def test_a_quest_defeats_itself_as_it_is_revealed():
    text = ability(
        "encounters.find_the_foundling", "revealed", '{ type = "defeat", keyword = "quest" }'
    )
    game = start("turn", hero(), content=pack(text)).choose("search").draw("find_the_foundling")
    game.expect("loot_step")


@pytest.mark.parametrize(("keyword", "gold"), [("demon", 1), ("undead", 0)])
@pytest.mark.parametrize(
    ("faced", "host", "table", "action"),
    [
        ("encounters.remote_town", "", [hero(), lying("remote_town")], TOWN),
        ("finales.storm_the_keep", "", [hero(KEEP, chapter=5)], "regale"),
        ("ancients.prince_of_ruin", "", [champion()], PRINCE),
        ("ancients.prince_of_ruin", "ancient_abilities.ruin", [champion()], PRINCE),
        (
            "ancients.prince_of_ruin",
            "plots.wreckers",
            [champion(), table_with(plots={"wreckers": WOOD})],
            PRINCE,
        ),
    ],
)
def test_against_reads_the_card_that_is_faced(faced, host, table, action, keyword, gold):
    against = f'[{{ type = "against", keyword = "{keyword}" }}]'
    text = f'[{faced}]\nkeywords = ["demon"]\n'
    text += ability(host or faced, "before_roll", GOLD, conditions=against)
    game = start("turn", *table, content=pack(text)).choose(action)
    if action == PRINCE:
        score(game, 0)
    assert me(game).gold == gold


def test_an_obstacle_that_a_trap_places_can_be_removed_before_the_test():
    text = ability("encounters.remote_town", "trap", '{ type = "place_obstacles", amount = 2 }')
    text += ability("races.human", "confront", '{ type = "remove_obstacle" }')
    game = start("turn", hero(), lying("remote_town"), content=pack(text)).choose(TOWN)
    assert game.state.obstacles == {WOOD: 1}


@pytest.mark.parametrize("successes", [0, 1])
def test_a_loss_of_hp_after_a_roll_can_ask_whether_it_passed(successes):
    text = ability("encounters.remote_town", "tested", '{ type = "lose", track = "hp" }')
    text += ability("races.human", "hp_lost", GOLD, conditions='[{ type = "passed" }]')
    game = start("turn", hero(), lying("remote_town"), content=pack(text)).choose(TOWN)
    score(game, successes)
    assert me(game).gold == successes


def test_a_night_encounter_leaves_play_where_it_lay_and_not_where_it_came():
    content = pack(ability("nights.troll_king", "leaves_play", '{ type = "place_obstacles" }'))
    game = start("turn", hero(), lying("troll_king"), content=content)
    score(game, 0, 4)
    assert game.state.obstacles == {WOOD: 1} and game.happened(gk.EncounterDefeated)


def test_a_chapter_can_remove_an_obstacle():
    content = pack(ability("races.human", "chapter", '{ type = "remove_obstacle" }'))
    game = start("turn", hero(**REGALER), table_with(obstacles={WOOD: 2}), content=content)
    assert game.choose("regale", "learn brawler").state.obstacles == {WOOD: 1}


@pytest.mark.parametrize(("tested", "gold"), [("sneak", 1), ("study", 0)])
def test_weather_can_ask_which_attribute_is_tested(tested, gold):
    sneaking = '[{ type = "testing", attribute = "sneak" }]'
    content = pack(ability("nights.howling_gale", "before_roll", GOLD, conditions=sneaking))
    table = hero(), lying("remote_town"), table_with(weather="howling_gale")
    game = start("turn", *table, content=content).choose(f"confront remote_town {tested}")
    assert me(game).gold == gold
