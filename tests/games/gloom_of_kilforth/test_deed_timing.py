"""Deeds inside Actions and engagements, and how many exchanges a turn can hold."""

import pytest

from .table import CITY, claim, gloom, hand, hero, lying, me, pack, rule, score, start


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
    score(game, 1, 0)
    assert me(claim(game.choose("overcome crag_bandits"), "crag_bandits")).hp == 1


@rule("deed.timing")
def test_a_stranger_is_overcome_before_a_failed_test_angers_them():
    game = start("turn", hero(), lying("farmer")).choose("confront farmer influence")
    score(game, 0)
    game.choose("overcome farmer").expect("loot_step")


@rule("deed.timing")
def test_a_doomed_hero_hands_over_their_gold():
    game = start("turn", hero(hp=1, gold=1), hero(seat=1), lying("hill_ogre"), players=2)
    score(game.choose("pass", "pass"), 1, 0)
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


def test_a_deed_that_only_gives_ap_stops_no_battle():
    game = start("turn", hero(loot=["pony", "vendor"]), lying("hill_ogre"))
    score(game, 1, 0)
    game.expect("escape")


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
