"""Deeds inside Actions and engagements, and how many exchanges a turn can hold."""

import pytest

from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import table_with

from .table import (
    CITY,
    WOOD,
    ability,
    claim,
    daily_deed,
    does,
    gloom,
    hand,
    hero,
    lying,
    me,
    pack,
    pair,
    rule,
    score,
    start,
)

GOLD = '{ type = "gain", track = "gold" }'


@rule("deed.timing", "hide.drop-any-time")
@pytest.mark.parametrize(("approach", "dice"), [("surprise_attack", [3, 6]), ("unhide", [4, 5])])
def test_a_deed_hides_the_hero_from_an_enemy_just_drawn(approach, dice):
    game = (
        start("turn", hero("rolling_hills", loot=["smoke_bomb"])).choose("search").draw("hill_ogre")
    )
    assert score(game.choose("use smoke_bomb", approach), 0, 0) == dice


@rule("deed.timing")
def test_a_hero_hides_and_evades_as_the_turn_opens():
    game = start("turn", hero(loot=["smoke_bomb"]), lying("hill_ogre")).choose(
        "use smoke_bomb", "evade"
    )
    score(game, 1)
    assert me(game.expect("action")).evaded == ("hill_ogre",)


def test_nobody_hides_from_a_provoked_stranger_or_after_being_found():
    smoke = {"loot": ["smoke_bomb"]}
    start("turn", hero(**smoke), lying("cleric")).choose("provoke cleric").expect("roll")
    game = start("turn", hero(hidden=True, **smoke), lying("hill_ogre")).choose("evade")
    score(game, 0)
    game.expect("roll")


@rule("deed.timing")
def test_a_hero_heals_before_a_failed_event_takes_the_last_hp():
    game = (
        start("turn", hero("ashen_flats", hp=1, loot=["salve"])).choose("search").draw("sinkhole")
    )
    score(game.choose("pass"), 0)
    assert (me(game.choose("use salve")).hp, me(game).defeated) == (2, False)


@rule("deed.timing", "overcome.enemies")
def test_an_enemy_is_overcome_before_its_blows_land():
    game = start("turn", hero(hp=1), lying("crag_bandits")).choose("pass", "pass")
    score(game, 1)
    score(game.choose("pass"), 0)
    assert me(claim(game.choose("overcome crag_bandits"), "crag_bandits")).hp == 1


@rule("deed.timing")
def test_a_stranger_is_overcome_before_a_failed_test_angers_them():
    game = start("turn", hero(), lying("farmer")).choose("confront farmer influence", "pass")
    score(game, 0)
    game.choose("overcome farmer").expect("loot_step")


@rule("deed.timing")
def test_a_doomed_hero_hands_over_their_gold():
    game = start("turn", hero(hp=1, gold=1), hero(seat=1), lying("hill_ogre"), players=2)
    score(game.choose("pass", "pass"), 1)
    score(game.choose("pass"), 0)
    game.choose("exchange 1", "give gold", "agree", "pass")
    assert me(game).defeated and me(game, 1).gold == 1


@rule("deed.timing")
def test_a_hero_heals_before_escaping():
    game = start("turn", hero(loot=["salve"]), lying("hill_ogre"))
    score(game, 2, 0)
    game.expect("escape").choose("use salve", "escape", f"pick {CITY}")
    assert (me(game).hp, me(game).location) == (4, CITY)


@rule("deed.timing")
def test_any_deed_that_bears_on_a_battle_can_open_it():
    thorns = "thornbrake"
    game = start(
        "turn",
        hero(thorns, skills=("dawnbringer",), granted_skills=("dawnbringer",)),
        gloom(thorns),
        lying("hill_ogre", at=thorns),
    )
    assert score(game.choose("use dawnbringer"), 0) == [3]


@rule("deed.timing", "ap.typed")
def test_a_deed_that_only_gives_ap_stops_a_battle_only_when_ap_are_about_to_go():
    game = start("turn", hero(loot=["pony", "vendor"]), lying("hill_ogre"))
    score(game, 0, 0)
    score(game.expect("escape").choose("pass"), 1, 0)
    game.choose("use pony", "pass", "spend move")
    assert (me(game).hp, me(game).ap) == (3, 4)


@rule("deed.timing", "limit.checked-after-process")
def test_a_seventh_loot_token_can_be_made_room_for_with_a_deed():
    game = start("turn", hero(loot=["salve"] * 6), lying("farmer")).choose(
        "overcome farmer", "draw_loot"
    )
    game.draw("rations").choose("keep farmer").expect("limit").choose("use rations")
    assert (me(game.expect("action")).loot, me(game).ap) == (("salve",) * 6, 5)


def test_a_partner_who_is_handed_a_seventh_token_discards_too():
    full = ["salve"] * 3 + ["whetstone"] * 3
    game = start("turn", hero(loot=["pony"] * 5 + ["shovel"]), hero(seat=1, loot=full), players=2)
    game.choose("exchange 1", "take salve", "pass", "agree").expect("limit", seat=0)
    game.choose("exchange 1", "give pony", "give pony", "pass", "agree").expect("limit", seat=1)


@rule("fate.add-success")
def test_fate_is_offered_when_a_deed_has_raised_the_target():
    game = start("turn", hero(hidden=True, fate=1), hero(seat=1), lying("poachers_camp"), players=2)
    score(game.choose("confront poachers_camp sneak", "unhide", "team 1", "agree"), 2)
    game.choose("fate token").expect("loot_step")


@rule("exchange.partners")
def test_any_number_of_agreed_exchanges():
    game = start("turn", hero(gold=6), hero(seat=1), players=2)
    game.choose(*["exchange 1", "give gold", "pass", "agree"] * 5)
    assert me(game, 1).gold == 5 and game.offered("exchange")


@pytest.mark.parametrize(
    "offers",
    [
        ["exchange 1", "pass"] * 30,
        ["exchange 1", "give gold", "refuse"] * 30,
        ["exchange 1", "give gold", "agree", "exchange 1", "take gold", "agree"] * 15
        + ["exchange 1", "give gold", "agree"],
    ],
)
def test_offers_that_lead_nowhere_stop_until_something_else_happens(offers):
    game = start("turn", hero(gold=1), hero(seat=1), lying("farmer"), players=2).choose(*offers)
    assert not game.offered("exchange")
    assert claim(game.choose("overcome farmer"), "farmer").offered("exchange")


@rule("stranger.enemy-lasts")
@pytest.mark.parametrize(("skill", "gold"), [("killer", 3), ("cutpurse", 2)])
def test_a_slain_stranger_counts_as_an_enemy_to_the_victors_cards(skill, gold):
    victor = hero(enemy_tokens=("cleric",), skills=(skill,), granted_skills=(skill,))
    game = start("turn", victor, lying("cleric"))
    score(game, 0, 2)
    assert (me(game).gold, hand(game)) == (gold, ["cleric"])


@rule("battle.stalemate")
def test_a_lone_hero_may_escape_from_a_stalemate():
    feeble = pack("[encounters.hill_ogre]\nfight = 0\n[races.human]\nfight = 0")
    game = start("turn", hero(hero_class="rogue"), lying("hill_ogre"), content=feeble)
    assert me(game.choose("escape", f"pick {CITY}")).location == CITY


@rule("deed.timing", "market.purchase-forced")
def test_a_hero_borrows_gold_after_seeing_the_cards_on_sale():
    game = start("turn", hero(CITY), hero(CITY, 1, gold=3), players=2).choose("market")
    game.choose("purchase item").draw("short_sword", "gilded_sword", "doom_shield")
    assert game.labels == ["exchange 1", "pass"]
    game.choose("exchange 1", *["take gold"] * 3, "agree")
    assert game.labels == ["buy short_sword", "exchange 1"]
    assert me(game.choose("buy short_sword")).assets == ("short_sword",)


@rule("deed.timing")
def test_a_hero_heals_between_the_skirmish_and_the_loot_draw():
    game = start("turn", hero(loot=["salve"]), lying("hill_ogre"))
    score(game, 3, 4)
    game.expect("loot_step").choose("use salve", "draw_loot").draw("poison_needle")
    assert me(game).hp == 4 - 3 + 2 - 1


@rule("deed.timing", "clear.obstacle")
def test_a_hero_heals_before_the_loot_of_a_clear():
    game = start("turn", hero(hp=1, loot=["salve"]), table_with(obstacles={WOOD: 1}))
    assert me(game.choose("clear", "use salve").draw("poison_needle")).hp == 2


@rule("fate.add-success")
def test_fate_can_pass_the_test_that_the_heros_own_card_asks_about():
    passed = '[{ type = "passed", successes = 3 }]'
    proud = ability("races.human", "tested", GOLD, conditions=passed)
    game = start("turn", hero(fate=1), lying("sacred_shrine"), content=pack(proud))
    score(game.choose("confront sacred_shrine sneak"), 2)
    assert game.state.find(gk.Roll).enough == 3 and me(game.choose("fate token")).gold == 1


@rule("fate.add-success", "test.order")
def test_a_test_that_is_already_passed_can_still_be_changed():
    me = hero(fate=1, assets=["star_reader"], rumours=["mend"])
    game = start("turn", me, lying("sacred_shrine"))
    score(game.choose("confront sacred_shrine sneak"), 2)
    assert game.labels == ["use star_reader", "fate rumour", "pass"]  # a token could do nothing
    game.choose("fate rumour").expect("loot_step")


@rule("team.skirmish", "team.fate")
def test_a_team_sees_all_its_dice_before_anybody_calls_on_fate():
    game = pair(hero(fate=1), lying("hill_ogre")).choose("team 1", "agree")
    assert score(game, 0, 0, 1, 2) == [3, 3, 5, 3]
    assert (game.state.find(gk.Roll).seat, game.state.find(gk.Roll).enough) == (0, 4 - 2)
    game.choose("fate token", seat=0).expect("loot_step")


@rule("team.skirmish", "team.fate")
def test_a_leader_who_has_passed_may_answer_a_teammates_re_roll():
    game = pair(hero(fate=1), hero(seat=1, gold=1, assets=["lucky_coin"]), lying("hill_ogre"))
    score(game.choose("team 1", "agree").pass_until("roll"), 0, 0)
    score(game.choose("pass"), 1, 1)
    game.choose("pass", seat=0).choose("use lucky_coin", seat=1).roll(6)
    game.choose("fate token", seat=0).pass_until("loot_step")


@rule("team.fate", "team.form")
def test_a_team_can_form_after_the_roll_for_its_fate():
    game = pair(hero(fate=1), hero(seat=1, fate=1), lying("remote_town"))
    assert score(game.choose("confront remote_town sneak", "pass"), 1) == [3]
    game.choose("team 1", "agree", "pass").choose("fate token", seat=1)
    game.choose("fate token", seat=0).expect("loot_step")


@rule("team.form", "team.no-escape")
def test_a_team_forms_between_skirmishes_and_not_in_one():
    game = pair(hero(gold=1), lying("hill_ogre")).choose("pass", "pass")
    score(game, 0)
    assert game.labels == ["exchange 1", "pass"]
    score(game.choose("pass"), 0)
    game.choose("pass").expect("escape").choose("team 1", "agree")
    assert game.decision.about == "round_start"


@rule("team.form")
def test_a_hero_who_joins_as_a_round_starts_brings_their_abilities_for_it():
    venomous = hero(seat=1, skills=("envenom",), granted_skills=("envenom",))
    game = pair(venomous, lying("hill_ogre")).choose("pass", "team 1", "agree")
    assert game.state.find(gk.Engagement).damage == 1


@rule("deed.timing", "battle.simultaneous")
def test_a_teammate_with_no_hp_hands_over_their_gold_before_the_check():
    game = pair(hero(seat=1, hp=1, gold=1), lying("hill_ogre")).choose("team 1", "agree")
    score(game.pass_until("roll"), 0, 1)
    score(game.choose("pass"), 0, 0)
    assert (game.choose("pass").decision.about, me(game, 1).hp) == ("skirmish", 0)
    assert me(game.choose("exchange 1", "take gold", "agree", "pass"), 1).defeated


@rule("deed.timing")
def test_a_hero_borrows_the_price_of_an_events_option():
    meadows = "green_meadows"
    game = start("turn", hero(meadows), hero(meadows, 1, gold=2), players=2).choose("search")
    game.draw("press_gang").choose("exchange 1", "take gold", "take gold", "agree", "pick bribe")
    assert (me(game).ap, me(game).gold, me(game, 1).gold) == (3, 0, 0)


@rule("deed.timing", "event.resolve-and-discard")
def test_relocating_does_not_get_a_hero_out_of_an_event():
    game = start("turn", hero("ashen_flats", loot=["plains_map"])).choose("search").draw("sinkhole")
    score(game.choose("use plains_map", "pick lark_heath"), 0)
    assert me(game).hp == 3


@rule("deed.timing", "term.relocate")
def test_a_card_reached_after_its_trigger_has_missed_it():
    game = start("turn", hero(loot=["forest_map"]), windows="every").choose(f"move {CITY}")
    assert not me(game.choose("use forest_map", "pick shrouded_glade").expect("action")).hidden


@rule("deed.timing", "market.restriction")
def test_a_deed_can_come_between_the_options_of_a_market_and_leaving_ends_it():
    game = start("turn", hero(CITY, hp=2, gold=2, loot=["salve", "plains_map"]))
    game.choose("market", "heal 0", "use salve")
    assert me(game).hp == 4 and game.offered("purchase")
    game.choose("use plains_map", "pick lark_heath").expect("action")


@rule("deed.timing")
@pytest.mark.parametrize(
    ("more", "action"),
    [
        (lying("cleric"), "provoke cleric"),
        (lying("farmer"), "confront farmer influence"),
        (table_with(plots={"wreckers": WOOD}), "clear wreckers"),
    ],
)
def test_leaving_breaks_off_what_was_begun_at_a_location(more, action):
    game = start("turn", hero(loot=["plains_map"]), more).choose(action)
    if game.decision.kind == "roll":
        score(game, 3)
    game.choose("use plains_map", "pick lark_heath").expect("action")
    assert (me(game).enemy_tokens, hand(game), me(game).ap) == ((), [], 3)


@rule("deed.timing")
def test_no_deed_splits_a_payment_from_what_it_buys():
    bleeder = hero(race="half_demon", loot=["salve"])
    game = start("turn", bleeder, lying("remote_town"), windows="every")
    game.choose("confront remote_town sneak", "use half_demon")
    assert game.decision.about == "before_roll" and game.state.lasting


@rule("hide.no-strangers")
def test_nobody_becomes_hidden_in_the_middle_of_confronting_a_stranger():
    game = start("turn", hero(loot=["smoke_bomb"]), lying("cleric"), windows="every")
    game.choose("confront cleric influence").expect("roll")


def offered_at(game, label, *successes):
    """Pass until the next Action, and list where `label` could have been chosen."""
    rolls, seen = list(successes), []
    while game.decision.kind != "action":
        if game.decision.kind == "roll":
            score(game, rolls.pop(0))
            continue
        if label in game.labels:
            seen.append(
                game.decision.about if game.decision.kind == "window" else game.decision.kind
            )
        game.choose("pass" if "pass" in game.labels else game.labels[0])
    return seen


@rule("term.immune", "deed.timing")
def test_a_blank_card_has_no_deed_from_the_first_step_until_the_foe_is_defeated():
    game = start("turn", hero(assets=["mend"], hp=3), lying("gargoyle"), windows="every")
    after = ["loot_step", "rumour_step", "victory"]
    assert offered_at(game, "use mend", 1, 0, 0, 3) == ["enemy", *after]
    game = start("turn", hero(assets=["destrier"]), lying("false_prophet"), windows="every")
    game.choose("confront false_prophet influence")
    assert offered_at(game, "use destrier", 1) == ["after_action"]


@rule("term.immune", "overcome.defeat")
def test_a_card_that_is_overcome_in_its_own_test_is_immune_no_longer():
    content = pack('[encounters.farmer]\nimmune = ["title"]')
    game = start("turn", hero(assets=["destrier"]), lying("farmer"), content=content)
    game.choose("confront farmer influence", "overcome farmer").expect("loot_step")
    assert "use destrier" in game.labels


@rule("deed.timing")
def test_a_price_in_hp_is_no_step_of_a_battle():
    half_demon = hero(race="half_demon", loot=["pony"])
    game = start("turn", half_demon, lying("bog_wight"), windows="every")
    score(game.pass_until("roll"), 0)
    assert "hp_lost" not in offered_at(game.choose("use half_demon"), "use pony", 2)


@rule("team.form")
def test_a_team_is_not_formed_inside_a_skirmish_nor_for_a_trap_before_a_test():
    game = pair(lying("bog_wight"), windows="every")
    before = ["engagement", "trap", "battle_start", "round_start", "escape", "round_start"]
    inside = {"hp_lost", "skirmish", "tested"}
    seen = offered_at(game, "team 1", 1, 0, 0, 2)
    assert [each for each in seen if each in (*before, *inside)] == before
    game = pair(lying("remote_town"), windows="every").choose("confront remote_town sneak")
    assert offered_at(game, "team 1", 0) == ["before_roll", "after_roll"]


@rule("deed.timing")
def test_an_action_renews_the_idle_offers():
    game = pair(hero(gold=1, hp=3)).choose(*["exchange 1", "pass"] * 30)
    assert not game.offered("exchange")
    assert game.choose("rest").expect("after_action").offered("exchange")


@rule("turn.forced-camp-ends-turn")
@pytest.mark.parametrize("at", [WOOD, CITY])
def test_a_hero_who_escapes_before_or_after_their_action_has_no_more_deeds(at):
    game = start("turn", hero(at, hp=3, loot=["salve"]), lying("hill_ogre"), players=2)
    score((game if at == WOOD else game.choose(f"move {WOOD}")).pass_until("roll"), 0, 0)
    game.pass_until("escape").choose("escape", "pick blessed_grove").expect("action", seat=1)


@rule("escape.when", "overcome.enemies")
def test_there_is_no_escape_from_a_foe_that_is_overcome_at_that_step():
    game = start("turn", hero(), lying("crag_bandits"))
    score(game.pass_until("roll"), 0)
    score(game.pass_until("roll"), 0)
    claim(game.pass_until("escape").choose("overcome crag_bandits"), "crag_bandits")
    game.expect("action")


@rule("team.disband", "overcome.enemies")
def test_a_battle_does_not_start_for_a_teammate_once_the_foe_is_overcome():
    mate = hero(seat=1, assets=["looter_charm"])
    game = pair(mate, lying("crag_bandits"), windows="every").choose("pass", "team 1", "agree")
    while game.decision.about != "battle_start":
        game.choose("pass")
    game.choose("overcome crag_bandits", "take_gold", "pass", "keep crag_bandits", "seat 0")
    assert me(game.pass_until("action"), 1).gold == 0


@rule("surprise.attack")
def test_a_hero_who_hides_as_an_engagement_opens_may_still_attack():
    game = start("turn", hero(loot=["smoke_bomb"]), lying("bog_wight"))
    assert score(game.choose("use smoke_bomb", "surprise_attack"), 0, 0) == [3, 5 + 1]
    assert len(game.happened(gk.Engaged)) == 1


@rule("deed.timing")
def test_a_deed_between_a_confront_and_its_test_is_against_that_encounter():
    against = does("against", 'keyword = "place"')
    content = pack(daily_deed(does("each", f"conditions = [{against}], do = [{GOLD}]")))
    game = start("turn", hero(), lying("remote_town"), content=content)
    assert me(game.choose("confront remote_town sneak", "use human")).gold == 1


@rule("deed.timing")
def test_a_deed_can_follow_a_skirmish_and_precede_a_trophy_that_would_do_nothing():
    game = start("turn", hero(loot=["pony"]), lying("bog_wight"), windows="every")
    assert offered_at(game, "use pony", 0, 0, 0, 2).count("skirmish") == 1
    game = start("turn", hero(loot=["pony"]), lying("wayside_inn"), windows="every")
    assert "trophy" in offered_at(game.choose("confront wayside_inn sneak"), "use pony", 2)


@rule("deed.timing")
def test_a_roll_or_a_deed_renews_the_idle_offers_and_a_teammates_fate_does_not():
    def idle(*choices):
        return len(game.choose(*choices).state.turn.idle_offers)

    game = pair(hero(gold=1, loot=["pony"]), hero(seat=1, fate=1), lying("remote_town"))
    assert idle("confront remote_town sneak", "team 1", "agree", "exchange 1", "pass") == 1
    assert (idle("use pony"), idle("exchange 1", "pass")) == (0, 1)
    score(game.pass_until("roll"), 0)
    assert (idle(), idle("exchange 1", "pass", "pass")) == (0, 1)
    assert game.expect("team_fate").decision.about is None and idle("fate token") == 1


@rule("market.purchase", "defeat.untouchable")
def test_a_hero_who_falls_through_a_deed_buys_nothing():
    hurts = does("lose", 'track = "hp"')
    text = "[rewards.short_sword]\ngold = 0\n"
    text += daily_deed(hurts)
    game = pair(hero(CITY, hp=1), content=pack(text)).choose("market", "purchase item")
    game.draw("short_sword", "gilded_sword", "doom_shield").choose("use human")
    assert not me(game.expect("action", seat=1)).assets
