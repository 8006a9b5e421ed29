"""Where a free move is worth a question, and that no choice is lost where it is not."""

from copy import deepcopy

import pytest
from attrs import evolve

import tabletop_engine as tt
from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import table_with

from .table import (
    CALM,
    CITY,
    WOOD,
    ability,
    champion,
    fallen,
    hero,
    lying,
    me,
    night,
    pack,
    pair,
    rule,
    score,
    start,
)

GOLD = '{ type = "gain", track = "gold" }'
UNSEEN = '[{ type = "is_hidden", hidden = false }]'
EXPOSED_PAY = f'{{ type = "each", conditions = {UNSEEN}, do = [{GOLD}] }}'


def stops(game, *choices):
    """Make these choices, and list the other stops. The hero's dice show 6, and a foe's 1."""
    waiting, seen = list(choices), []
    while waiting or game.decision.kind not in ("action", "after_action", "draw"):
        decision = game.decision
        if waiting and waiting[0] in game.labels:
            game.choose(waiting.pop(0))
        elif decision.kind == "roll":
            game.roll(1 if game.state.find(gk.Roll) is None else 6)
        else:
            seen.append(decision.about if decision.kind == "window" else decision.kind)
            game.choose("pass" if "pass" in game.labels else game.labels[0])
    return " ".join(seen).replace("loot_step rumour_step", "reward")


PONY, SALVE, MAP = {"loot": ["pony"]}, {"loot": ["salve"], "hp": 3}, {"loot": ["plains_map"]}
SMOKE, STEED = {"loot": ["smoke_bomb"]}, {"assets": ["destrier"]}
MEND, SWAP = {"assets": ["mend"], "hp": 3}, {**MAP, "assets": ["silver_tongue"]}
TOWN, NEST = "confront remote_town sneak", "confront spider_nest sneak"
CAMP, ROUND = "confront poachers_camp sneak", "round_start before_roll after_roll"


@rule("deed.timing")
@pytest.mark.parametrize(
    ("has", "card", "action", "asked"),
    [
        ({}, "bog_wight", "", "reward"),
        (PONY, "bog_wight", "", "reward"),
        (SALVE, "bog_wight", "", "engagement round_start reward"),
        (MAP, "bog_wight", "", f"engagement {ROUND} reward"),
        (STEED, "bog_wight", "", f"engagement {ROUND} reward"),
        ({"assets": ["quicksilver_tonic"]}, "bog_wight", "", f"engagement {ROUND} reward"),
        (SWAP, "bog_wight", "", "engagement round_start before_roll attribute after_roll reward"),
        (MEND, "gargoyle", "", "enemy reward"),
        (PONY, "rime_ghoul", "", "order reward"),
        (SALVE, "rime_ghoul", "", "engagement round_start reward"),
        (PONY, "kobold", "", "order reward"),
        (SALVE, "kobold", "", "engagement order round_start reward"),
        (STEED, "kobold", "", f"engagement order battle_start {ROUND} reward"),
        (PONY, "remote_town", TOWN, "reward"),
        (SALVE, "remote_town", TOWN, "reward"),
        (SMOKE, "remote_town", TOWN, "reward"),
        (MAP, "remote_town", TOWN, "before_roll after_roll reward"),
        (SALVE, "spider_nest", NEST, "order before_roll reward"),
        (SMOKE, "spider_nest", NEST, "order confront reward"),
        (SALVE, "remote_town", "confront remote_town study", "after_roll"),
        (PONY, "cleric", "provoke cleric", ""),
        (MAP, "cleric", "provoke cleric", f"provoke engagement {ROUND} reward"),
        (PONY, "topple_the_idol", "confront topple_the_idol fight", "reward trophy"),
        (SALVE, "topple_the_idol", "confront topple_the_idol study", "reward"),
        (PONY, "wayside_inn", "confront wayside_inn sneak", "reward"),
        ({"hidden": True}, "remote_town", TOWN, "reward"),
        ({"hidden": True, **MAP}, "remote_town", TOWN, "before_roll after_roll reward"),
        ({"hidden": True}, "poachers_camp", CAMP, "before_roll after_roll reward"),
    ],
)  # fmt: skip
def test_a_deed_stops_play_only_before_a_step_that_it_could_change(has, card, action, asked):
    game = start("turn", hero(**has), lying(card))
    assert stops(game, *filter(None, [action])) == asked


@rule("deed.timing")
@pytest.mark.parametrize(
    ("card", "action", "asked"),
    [
        ("bog_wight", "", f"enemy engagement trap battle_start {ROUND} tested reward victory"),
        ("remote_town", TOWN, "trap confront before_roll after_roll tested reward victory"),
    ],
)  # fmt: skip
def test_every_step_has_its_window(card, action, asked):
    game = start("turn", hero(**PONY), lying(card), windows="every")
    assert stops(game, *filter(None, [action])) == asked
    game.expect("after_action" if action else "action")


def test_a_deed_on_arriving_is_kept_for_the_next_turn():
    table = [hero("blessed_grove"), lying("farmer")]  # the Farmer is weak to a Warrior
    usual, wide = (start("daylight", *table, windows=each) for each in ("default", "every"))
    assert "overcome farmer" in usual.choose(gk.Move(WOOD)).expect("action").labels
    assert wide.choose(gk.Move(WOOD)).decision.about == "moved" and wide.offered("overcome")


@rule("assault.is-a-deed")
def test_an_assault_is_offered_before_another_hero_has_a_turn():
    game = start("turn", champion(hp=7), champion(1, CITY), players=2).choose("rest")
    assert game.expect("after_action").labels == ["assault prince_of_ruin", "pass"]


@rule("deed.timing", "surprise.fresh-enemy")
def test_a_deed_is_offered_while_an_enemy_that_was_left_behind_is_still_fresh():
    game = start("turn", hero(loot=["plains_map", "forest_map"])).choose("search")
    game.draw("hollow_stag").choose("use plains_map", "pick lark_heath").expect("after_action")


@rule("deed.timing")
def test_a_deed_that_is_limited_to_a_turn_is_offered_at_its_end():
    daily = ability("races.human", "any_time", GOLD, deed="true", limit='{ per = "turn" }')
    assert stops(start("turn", hero(), content=pack(daily)), "use human", "hide") == ""
    game = start("turn", hero(hp=3), content=pack(daily)).choose("rest")
    assert game.expect("after_action").labels == ["use human", "pass"]


@rule("deed.timing")
def test_a_deed_that_pays_for_another_is_offered_with_it():
    wizard = hero(hero_class="wizard", assets=["unravel"], loot=["rations"], ap=2)
    game = start("turn", wizard, lying("lost_caravan")).choose("confront lost_caravan study")
    game.choose("use rations", "use unravel").expect("loot_step")


@rule("deed.timing")
def test_a_bow_can_be_borrowed_as_the_battle_starts():
    game = pair(hero(seat=1, assets=["hunting_bow"]), lying("hill_ogre")).choose("pass")
    assert game.decision.about == "battle_start"
    game.choose("exchange 1", "take hunting_bow", "agree", "resolve hunting_bow")
    assert game.state.find(gk.Engagement).damage == 1


@rule("hide.drop-any-time")
@pytest.mark.parametrize(
    ("host", "when", "more", "cause"),
    [
        ("races.human", "any_time", {"deed": "true", "limit": '{ per = "day" }'}, ["use human"]),
        ("races.human", "action", {}, ["use human"]),
        ("races.human", "moved", {}, [f"move {CITY}"]),
        ("encounters.farmer", "trophy", {}, ["overcome farmer", "take_gold", "keep farmer"]),
    ],
)
def test_a_hero_may_come_out_of_hiding_in_anothers_turn(host, when, more, cause):
    content, away = pack(ability(host, when, EXPOSED_PAY, **more)), hero(CITY, 1, hidden=True)
    game = pair(away, lying("farmer"), content=content)
    game.choose(*cause).expect("stay_hidden", seat=1)
    assert me(game.choose("unhide"), 1).gold == 1


@rule("hide.drop-any-time")
def test_a_hero_may_come_out_of_hiding_before_any_part_of_the_night_that_would_tell():
    shy = f'[[races.human.modifiers]]\nvalue = "gloom_loss"\nadd = -1\nconditions = {UNSEEN}'
    table = [hero(hidden=True), gk.place_gloom(WOOD), table_with(day=1)]
    assert me(start("night", *table, content=pack(shy)).choose("unhide")).hp == 4
    assert me(night(CALM, *table).done()).hp == 3
    nightly = pack(ability("ancient_abilities.ruin", "night", EXPOSED_PAY))
    assert me(night(CALM, *table, content=nightly).choose("unhide")).gold == 1


@rule("hide.drop-any-time")
def test_with_every_window_a_hidden_hero_is_asked_in_each_turn():
    game = pair(hero(seat=1, hidden=True), windows="every").expect("stay_hidden", seat=1)
    assert game.decision.about is None
    assert not me(game.choose("unhide").expect("action", seat=0), 1).hidden


@rule("evade.test")
def test_a_hero_who_tries_to_evade_stays_hidden_for_the_test():
    game = start("turn", hero(hidden=True, fate=1, **PONY), lying("kobold"), windows="every")
    score(game.pass_until("approach").choose("evade"), 0)
    assert game.labels == ["fate token", "pass"]


def with_deed(do, host="races.human", costs="", **more):
    fields = {"deed": "true", "limit": '{ per = "day" }', "costs": f"[{costs}]", **more}
    return ability(host, "any_time", do, **fields)


AP, VEIL = '{ type = "gain_ap" }', '{ type = "veil" }'
FREE = '{ type = "pay_gold", amount = 0 }'
STEALTHY = '[[races.human.modifiers]]\nvalue = "sneak"\nadd = 1'
SWAPS = '[[races.human.swaps]]\nuse = "study"\ntest = "sneak"'
CHAPTER = '[[sagas.take_fortress.chapters]]\nkeywords = ["plains"]\nsmall_party = "enemy"\n'
EVERYWHERE = f"enemy engagement trap battle_start {ROUND} tested reward victory"
FOR_A_POOL = f"engagement {ROUND} reward"


@rule("deed.timing")
@pytest.mark.parametrize(
    ("text", "asked"),
    [
        (with_deed(AP, costs=VEIL), "reward"),
        (with_deed('{ type = "grant", value = "rest_healing" }'), "reward"),
        (with_deed('{ type = "grant", value = "fight" }'), FOR_A_POOL),
        (with_deed("", costs=VEIL), FOR_A_POOL),
        (with_deed(GOLD), "engagement round_start after_roll reward"),
        (with_deed(AP, "classes.warrior", VEIL), FOR_A_POOL),
        (with_deed(AP, "classes.warrior"), "reward"),
        (with_deed(AP, costs=VEIL) + ability("races.human", "chapter", GOLD), FOR_A_POOL),
        (with_deed(AP, costs=FREE) + ability("races.human", "chapter", GOLD), "reward"),
        (with_deed(AP, costs=VEIL) + STEALTHY, FOR_A_POOL),
        (with_deed(AP, costs=VEIL) + SWAPS, FOR_A_POOL),
        (with_deed(AP, "classes.warrior", FREE), "reward"),
        (CHAPTER + with_deed(AP, "sagas.take_fortress.chapters") + 3 * CHAPTER, "reward"),
        (with_deed(AP, "locations.old_wood"), "reward"),
        (with_deed(AP, "encounters.bog_wight"), f"engagement {ROUND} reward"),
        (with_deed(AP, limit='{ per = "roll" }'), EVERYWHERE),
        (with_deed(AP, conditions='[{ type = "skill_level", least = 0 }]'), EVERYWHERE),
    ],
    ids=range(17),
)  # fmt: skip
def test_where_a_packs_deed_is_offered_follows_from_what_it_touches(text, asked):
    assert stops(start("turn", hero(), lying("bog_wight"), content=pack(text))) == asked


@rule("deed.timing")
def test_a_deed_on_a_finale_is_offered_while_it_is_faced():
    content = pack(with_deed(AP, "finales.storm_the_keep"))
    game = start("turn", hero("spire_tor", chapter=5), content=content)
    assert stops(game, "regale") == "before_roll after_roll tested"


@rule("deed.timing")
def test_a_deed_is_offered_again_once_a_failed_test_has_had_its_effect():
    game = start("turn", hero(loot=["salve"]), lying("seal_the_rift"))
    score(game.choose("confront seal_the_rift study"), 0)
    assert (game.decision.about, me(game).hp) == ("tested", 3)


@rule("deed.timing")
def test_an_ability_that_is_ruled_out_stops_play_only_for_a_deed_that_could_bring_it_back():
    for has, asked in [(PONY, "reward"), (MAP, "before_roll after_roll tested reward")]:
        game = start("turn", hero(hero_class="wizard", **has), lying("seal_the_rift"))
        assert stops(game, "confront seal_the_rift study") == f"{asked} trophy"


@rule("deed.timing")
def test_a_deed_is_offered_before_the_rest_of_an_ability_that_has_defeated_a_card():
    wizard = hero(hero_class="wizard", assets=["unravel"], **PONY)
    assert stops(start("turn", wizard, lying("lost_caravan")), "use unravel") == "reward victory"


@rule("deed.timing")
def test_a_deed_is_offered_before_an_engagement_renews_what_is_limited_to_one():
    content = pack(ability("races.human", "moved", GOLD, limit='{ per = "engagement" }'))
    game = start("turn", hero(CITY, **PONY), lying("bog_wight"), content=content)
    assert stops(game, f"move {WOOD}") == "enemy reward"


@rule("deed.timing")
@pytest.mark.parametrize(
    ("mode", "asked"), [("cooperative", "skill"), ("competitive", "skill chapter")]
)
def test_a_deed_is_offered_before_rivals_feel_the_pressure(mode, asked):
    regaler = hero(race="dwarf", gold=5, rumours=["farmer", "devil"], **STEED)
    game = start("turn", regaler, players=3, mode=mode)
    assert stops(game, "regale").replace("keyword ", "") == asked


@rule("deed.timing")
def test_a_lone_survivor_is_not_asked_after_each_action():
    gone = {"location": "", "hp": 0, "ap": 0, "fate": 0, "eliminated": True}
    for other in (hero(CITY, 1, camped=True), hero(CITY, 1, chapter=6, **gone)):
        game = start("turn", hero(hp=3, **PONY), other, players=2, mode="competitive")
        game.choose("rest").expect("action", seat=0)


def test_tables_are_compared_without_their_order_or_the_engines_notes():
    def tidied(*choices, camped=True):
        held = hero(hp=3, loot=["vendor", "pony", "rations"], assets=["destrier", "raven_familiar"])
        game = pair(held, hero(seat=1, camped=camped), lying("cleric", at="thornbrake"))
        state = deepcopy(game.choose(*choices).state)
        gk.GAME.free_moves.narrowing.tidy(state)
        return state

    deeds = ["use vendor", "use pony", "use destrier", "use raven_familiar"]
    assert tidied(*deeds) == tidied(*deeds[::-1], "exchange 1", "pass") != tidied(*deeds[1:])
    assert tidied("rest", camped=False).turn.acted


def test_the_order_of_gloom_and_what_a_test_needs_are_no_part_of_a_table():
    def tidied(*places, enough):
        game = start("turn", hero(), gk.place_gloom(*places), lying("remote_town")).choose(TOWN)
        state = deepcopy(game.state)
        state.current(gk.Roll).enough = enough
        gk.GAME.free_moves.narrowing.tidy(state)
        return state

    assert tidied(WOOD, CITY, enough=1) == tidied(CITY, WOOD, enough=2)


def test_a_deed_that_only_gives_ap_is_offered_before_an_events_test_has_its_effect():
    game = start("turn", hero("ashen_flats", **PONY)).choose("search").draw("buried_cache")
    assert stops(game) == "after_roll"


def test_a_deed_can_follow_a_locations_ability_for_the_start_of_a_battle():
    content = pack(ability("locations.old_wood", "battle_start", GOLD))
    game = start("turn", hero(**MAP), lying("bog_wight"), content=content)
    assert stops(game) == f"engagement order battle_start {ROUND} reward"


def test_a_hero_who_is_already_defeated_holds_nothing_up():
    game = start("turn", hero(**STEED), fallen(), lying("bog_wight"), players=2)
    assert stops(game) == f"engagement {ROUND} reward"


def test_a_hidden_hero_is_not_asked_in_anothers_turn_for_the_sake_of_their_own_modifier():
    shy = f'[[races.vampire.modifiers]]\nvalue = "sneak"\nadd = 1\nconditions = {UNSEEN}'
    pair(hero(seat=1, hidden=True), content=pack(shy)).expect("action", seat=0)


@pytest.mark.parametrize(
    ("has", "mate", "asked"),
    [(MAP, 6, "moved"), (PONY, 6, ""), (MAP, 5, "")],
)
def test_a_deed_that_could_lead_to_an_assault_never_waits(has, mate, asked):
    party = champion(**has), hero("lark_heath", 1, chapter=mate, camped=True)
    game = start("turn", *party, players=2)
    assert stops(game, f"move {CITY}") == asked


def test_no_such_deed_is_offered_for_that_reason_in_the_assault_itself():
    game = start("turn", champion(**STEED), first_game=True).choose("assault prince_of_ruin")
    seen = []
    while game.decision.kind == "window":
        seen.append(game.decision.about)
        game.choose("pass")
    assert seen == ["engagement", "round_start"]


@rule("hide.drop-any-time")
def test_a_hero_may_come_out_of_hiding_while_another_tries_to_evade():
    party = hero(race="half_demon", hidden=True), hero(CITY, 1, hidden=True)
    game = pair(*party, lying("kobold"), windows="every").pass_until("approach").choose("evade")
    game.expect("stay_hidden", seat=1)


def test_a_modifier_that_heeds_hiding_stops_play_only_where_values_are_read():
    shy = pack(f"{STEALTHY}\nconditions = {UNSEEN}")
    game = pair(champion(hidden=True), hero("lark_heath", 1, camped=True), content=shy)
    assert stops(game, f"move {CITY}") == ""


@rule("deed.timing")
def test_any_deed_is_offered_before_the_end_of_a_turn_renews_a_limit():
    content = pack(ability("races.human", "moved", GOLD, limit='{ per = "turn" }'))
    start("turn", hero(hp=3, **PONY), content=content).choose("rest").expect("after_action")


def test_a_lone_heros_way_to_an_assault_waits_for_their_next_turn():
    start("turn", champion(at=CITY, hp=7, **MAP)).choose("rest").expect("action")


def test_a_test_that_set_nothing_off_is_not_asked_about_again():
    game = start("turn", hero(**SALVE), lying("map_the_mirage"))
    score(game.choose("confront map_the_mirage sneak"), 1)
    game.expect("after_roll").choose("pass").expect("action")


def test_the_order_of_bonuses_and_the_end_of_a_lone_heros_turn_are_no_part_of_a_table():
    def tidied(game):
        state = deepcopy(game.state)
        gk.GAME.free_moves.narrowing.tidy(state)
        return state

    armed, deeds = (
        hero(loot=["whetstone"], assets=["leather_jerkin"]),
        ["whetstone", "leather_jerkin"],
    )
    games = [
        start("turn", armed, lying("bog_wight")).choose(*[f"use {card}" for card in order])
        for order in (deeds, deeds[::-1])
    ]
    assert games[0].state != games[1].state and tidied(games[0]) == tidied(games[1])
    turn = tidied(start("turn", hero()).choose("search").draw("hollow_stag")).turn
    assert (turn.acted, turn.fresh) == (False, ())


def questions(spec, players):
    game, bot, asked = tt.new_game(spec, 1, players=players), gk.HeuristicBot(), []
    while (decision := game.decision) and len(asked) < 1500:
        asked.append((decision, game.state.heroes[decision.seat].chapter))
        game.apply(bot.choose(game.view(decision.seat)))
    return asked


@pytest.mark.parametrize("players", [1, 2])
def test_a_moment_that_is_passed_over_for_all_heroes_hides_no_question(players):
    moves = gk.GAME.free_moves
    narrowing = evolve(moves.narrowing, may_ask_anyone=lambda *_: True)
    asked = questions(gk.GAME, players)
    assert asked == questions(
        evolve(gk.GAME, free_moves=evolve(moves, narrowing=narrowing)), players
    )
    assert max(chapter for _, chapter in asked) == gk.COMPLETE
