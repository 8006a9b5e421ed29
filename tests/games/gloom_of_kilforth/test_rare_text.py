"""Clauses in places where play seldom reaches them. `card_fields.py` leaves them to these tests."""

import pytest

from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import table_with

from .table import (
    CALM,
    WOOD,
    ability,
    champion,
    does,
    gloom,
    hero,
    lying,
    me,
    night,
    pack,
    score,
    start,
)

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


SNEAK = does("make_test", 'attribute = "sneak"')


@pytest.mark.parametrize(
    ("host", "when"),
    [
        ("encounters.farmer", "leaves_play"),
        ("encounters.farmer", "trophy"),
        ("races.human", "victory"),
        ("loot.two_gold", "revealed"),
    ],
)
def test_a_card_that_is_overcome_in_a_battle_can_wound_the_foe(host, when):
    content = pack(ability(host, when, does("wound_foe")))
    game = start("turn", hero(), lying("hill_ogre", "farmer"), content=content, windows="every")
    game.choose("pass", "pass", "pass", "pass", "overcome farmer").pass_until("loot_step")
    game.choose("draw_loot").draw("two_gold").pass_until("rumour_step").choose("keep farmer")
    assert game.pass_until("roll").state.find(gk.Engagement).damage == 1


def test_the_defeat_of_a_teammate_can_bolster_the_foe():
    content = pack(
        ability("encounters.hill_ogre", "hero_defeated", does("bolster", 'per = "enemy"'))
    )
    table = hero(), hero(seat=1, hp=1), lying("hill_ogre")
    game = start("turn", *table, players=2, content=content).pass_until("window")
    game.choose("team 1", "agree").pass_until("roll")
    health = game.state.find(gk.Engagement).health
    score(game, 0, 1)
    score(game.pass_until("roll"), 0, 0)
    assert game.pass_until("roll").state.find(gk.Engagement).health == health + 1


def test_a_test_as_a_battle_starts_can_win_surprise():
    text = ability("encounters.hill_ogre", "battle_start", SNEAK)
    text += ability("encounters.hill_ogre", "tested", does("seize_surprise"))
    game = start("turn", hero(), lying("hill_ogre"), content=pack(text))
    assert score(game, 0, 0, 0)[-1] == 5 + 1


def test_a_bonus_for_the_engagement_lasts_into_the_camp_after_an_escape():
    bonus = does("grant", 'value = "sneak", until = "engagement"')
    content = pack(ability("races.human", "camp", f"{bonus}, {SNEAK}"))
    game = start("turn", hero(), lying("hill_ogre"), content=content)
    score(game, 0, 0)
    assert score(game.choose("escape", "pick blessed_grove"), 0) == [3 + 1]


def test_weather_spreads_gloom_where_the_first_hero_stands():
    content = pack(ability("nights.howling_gale", "revealed", does("spread_gloom")))
    assert WOOD in night(CALM, hero(), content=content, first_game=True).state.gloom


def test_a_location_can_lift_the_gloom_where_another_hero_stands():
    lifts = does("each", f"do = [{does('lift_gloom')}]")
    content = pack(ability("locations.old_wood", "camp", lifts))
    game = start("turn", hero(), hero(KEEP, 1), gloom(KEEP), players=2, content=content)
    assert not game.choose("camp").state.gloom


@pytest.mark.parametrize(("terrain", "ap"), [("forest", 3 + 1), ("plains", 3)])
def test_gloom_that_falls_by_day_is_against_its_location_and_can_give_ap(terrain, ap):
    against = f'[{{ type = "against", keyword = "{terrain}" }}]'
    text = ability("races.human", "action", does("spread_gloom"))
    text += ability("ancient_abilities.ruin", "gloom_falls", does("gain_ap"), conditions=against)
    game = start("turn", hero(), content=pack(text)).choose("use human").draw("wreckers")
    assert me(game).ap == ap


def test_a_hero_who_hides_on_breaking_camp_is_hidden_for_the_next_ability():
    text = ability("races.human", "break_camp", does("become_hidden"))
    hidden, pays = '[{ type = "is_hidden" }]', f"{GOLD}, {does('expose')}"
    text += ability("classes.warrior", "break_camp", pays, conditions=hidden)
    game = start("daylight", hero(), content=pack(text)).choose("resolve warrior")
    assert me(game.pass_until("action")).gold == 1 and not me(game).hidden


def test_an_ancient_can_defeat_what_it_has_hunted():
    hunts = [does(each, 'keyword = "quest"') for each in ("hunt", "defeat")]
    content = pack(ability("ancients.prince_of_ruin", "trap", ", ".join(hunts)))
    game = start("turn", champion(), content=content).choose(PRINCE).draw("find_the_foundling")
    game.expect("loot_step")


def test_a_test_that_an_ancient_calls_for_at_night_is_no_battle():
    text = ability("ancient_abilities.ruin", "night", SNEAK)
    text += ability("ancient_abilities.ruin", "tested", does("relocate", 'to = "city"'))
    game = start("gloom", hero(), content=pack(text)).draw(CALM)
    score(game, 0)
    assert me(game).location == gk.CITY


@pytest.mark.parametrize(
    ("host", "when", "line", "dice"),
    [
        ("loot.two_gold", "revealed", "bonus = { fight = 2 }", 5 + 2),
        ("loot.two_gold", "revealed", 'immune = ["class"]', 3),
        ("races.human", "victory", 'immune = ["class"]', 3),
        ("locations.old_wood", "victory", 'immune = ["class"]', 3),
    ],
)
def test_any_card_that_calls_for_a_test_is_faced_in_it(host, when, line, dice):
    text = f"[{host}]\n{line}\n" + ability(host, when, does("make_test", 'attribute = "fight"'))
    game = start("turn", hero(), lying("farmer"), content=pack(text))
    game.choose("overcome farmer", "draw_loot").draw("two_gold")
    assert score(game if when == "revealed" else game.choose("keep farmer"), 0) == [dice]


@pytest.mark.parametrize("card", ["encounters.cleric", "nights.slaver_prince"])
@pytest.mark.parametrize(
    ("line", "successes"),
    [
        ("sneak = 1", 1),
        ("sneak = 2", 2),
        ('sneak = 1\nmodifiers = [{ value = "foe_sneak", add = 1 }]', 2),
    ],
)
def test_a_stranger_who_is_an_enemy_is_evaded_by_their_sneak(card, line, successes):
    foe = card.partition(".")[2]
    for scored in (successes - 1, successes):
        table = hero(hidden=True, enemy_tokens=(foe,)), lying(foe)
        game = start("turn", *table, content=pack(f"[{card}]\n{line}")).choose("evade")
        score(game, scored)
        assert (me(game).evaded == (foe,)) == (scored == successes)


def test_a_trophy_can_defeat_a_quest():
    content = pack(ability("encounters.bog_wight", "trophy", does("defeat", 'keyword = "quest"')))
    game = start("turn", hero(), lying("bog_wight", "lost_caravan"), content=content)
    score(game, 0, 2)
    game.choose("take_gold", "keep bog_wight")
    assert game.expect("loot_step").decision.about == "lost_caravan"


@pytest.mark.parametrize(("answer", "gold"), [("use castellan_standard", 1), ("pass", 0)])
def test_a_totem_can_offer_something_as_it_enters_play(answer, gold):
    content = pack(ability("totems.castellan_standard", "enters_play", GOLD, optional="true"))
    game = start("turn", hero(KEEP, chapter=gk.FINALE), content=content)
    for _ in range(2):
        score(game.choose("regale"), 3)
    assert me(game.choose("keep castellan_standard", answer)).gold == gold
