"""Confront, Tests, Fate, Strangers and rewards."""

import pytest

from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import table_with

from .table import (
    CALM,
    CITY,
    CONTENT,
    WOOD,
    claim,
    discards,
    hand,
    hero,
    lying,
    me,
    nearly_empty,
    pack,
    rule,
    score,
    start,
    value,
)

TOWN = "confront remote_town sneak"
CLERIC = "confront cleric influence"


def at_town(*more, **options):
    return start("turn", hero(), lying("remote_town"), *more, **options)


def beat(card, attribute, *more, **options):
    """Defeat an encounter with one roll, and stop at the Loot step."""
    game = start("turn", hero(), lying(card), *more, **options).choose(
        f"confront {card} {attribute}"
    )
    score(game, CONTENT.encounter_cards[card].value(attribute))
    return game.expect("loot_step")


@rule("confront.restriction", "confront.choose-attribute", "stranger.influence-only")
def test_what_can_be_confronted_and_with_what():
    game = at_town(lying("cleric"), lying("old_windmill", at="thornbrake"))
    assert game.offered("confront") == [
        "remote_town study",
        "remote_town sneak",
        "cleric influence",
    ]


@rule("example.remote-town", "confront.accumulate", "confront.defeat")
def test_the_remote_town():
    game = at_town(hero(hero_class="rogue")).choose(TOWN).roll(5, 1, 2, 3, 4)
    assert me(game).successes("remote_town") == 1 and game.offered("confront") == [
        "remote_town sneak"
    ]
    claim(game.choose(TOWN).roll(6, 5, 1, 2, 3), "remote_town")
    assert (me(game).ap, hand(game), game.state.encounters) == (2, ["remote_town"], {})


@rule("confront.attribute-locked", "confront.failure-harmless")
def test_a_blank_test_costs_nothing_but_fixes_the_attribute():
    game = at_town().choose(TOWN).roll(1, 1, 1)
    assert game.offered("confront") == ["remote_town sneak"] and (me(game).hp, me(game).ap) == (
        4,
        3,
    )


@rule("confront.lost-on-leaving", "confront.lost-on-camp")
@pytest.mark.parametrize("then", [[f"move {CITY}", f"move {WOOD}"], ["camp"]])
def test_successes_are_lost_on_leaving_and_at_camp(then):
    assert me(at_town().choose(TOWN).roll(6, 6, 1).choose(*then)).attempts == ()


@rule("confront.lost-on-defeat", "confront.accumulate")
def test_successes_never_pool_and_go_when_another_hero_wins():
    game = at_town(hero(seat=1, attempts=(gk.Attempt("remote_town", "study", 3),)), players=2)
    game.choose(TOWN, "pass").roll(6, 6, 1).choose("pass").expect("action", seat=1)
    game.choose("confront remote_town study", "pass").roll(6, 1, 1).choose("pass")
    game.expect("loot_step", seat=1)
    assert me(game).attempts == ()


@rule("confront.no-passive-defeat")
def test_a_lowered_value_still_needs_a_confront():
    game = start(
        "turn", hero(attempts=(gk.Attempt("poachers_camp", "sneak", 2),)), lying("poachers_camp")
    )
    game.choose("hide")
    assert (
        gk.successes_needed(game, me(game), "poachers_camp", "sneak") == 2 and game.state.encounters
    )
    game.choose("confront poachers_camp sneak", "pass").roll(1, 1, 1).choose("pass")
    game.expect("loot_step")


@rule("test.dice", "hero.attributes")
def test_a_die_for_each_point_of_the_attribute_and_its_bonuses():
    strong = hero(hero_class="rogue", chapter=2, skills=("light_foot",), assets=["the_unseen"])
    assert score(at_town(strong).choose(TOWN), 0) == [8]


@rule("test.dice", "hero.attributes")
def test_a_pool_can_be_empty():
    clumsy = pack("[rewards.knightly_plate]\nbonus = { sneak = -9 }")
    game = at_town(hero(assets=["knightly_plate"]), content=clumsy).choose(TOWN).expect("action")
    assert game.happened(gk.Tested)[0].dice == () and value(game, "sneak") == 0


@rule("test.success", "variant.easy-tests", "test.foe")
@pytest.mark.parametrize(("easy", "successes"), [(False, 2), (True, 3)])
def test_which_faces_succeed(easy, successes):
    game = start("turn", hero(), lying("hill_ogre"), easy_tests=easy).roll(4, 4, 5, 2, 3, 4, 5, 6)
    assert game.happened(gk.Tested)[0].successes == successes and me(game).hp == 3


@rule("test.order")
def test_re_rolls_come_before_fate():
    game = at_town(hero(fate=4, gold=5, assets=["lucky_coin"])).choose(TOWN).roll(2, 1, 3)
    game.choose("use lucky_coin").roll(6).choose("fate token").expect("action")
    assert (game.happened(gk.Tested)[0].dice, me(game).successes("remote_town")) == ((2, 6, 3), 2)


@rule("fate.add-success")
def test_a_rumour_can_pay_for_fate_even_when_hidden():
    game = at_town(hero(fate=0, hidden=True, rumours=["kobold", "mend"])).choose(TOWN).roll(6, 6, 1)
    game.choose("fate rumour", "discard mend").expect("loot_step")
    assert (hand(game), discards(game, "spell")) == (["kobold"], ["mend"])


@rule("fate.once-per-day", "fate.not-replenished")
def test_fate_comes_once_a_day_and_its_tokens_never_return():
    game = at_town(hero(fate=4, rumours=["mend"])).choose(TOWN).roll(1, 1, 1).choose("fate token")
    game.choose(TOWN).roll(1, 1, 1).choose("camp").draw(CALM).choose(TOWN).roll(1, 1, 1)
    assert game.offered("fate") == ["token", "rumour"] and me(game).fate == 3


@rule("stranger.turns-hostile", "stranger.immediate-engagement")
def test_a_blank_first_test_starts_a_battle_without_surprise():
    game = start("turn", hero(), lying("cleric"), table_with(weather="creeping_fog")).choose(CLERIC)
    assert score(game, 0, 0, 0) == [3, 2, 5] and me(game).enemy_tokens == ("cleric",)


@rule("stranger.later-blank-is-safe", "stranger.turns-hostile")
def test_one_success_even_by_fate_keeps_the_peace():
    game = (
        start("turn", hero(fate=1), lying("cleric"))
        .choose(CLERIC)
        .roll(1, 1, 1)
        .choose("fate token")
    )
    assert not me(game.choose(CLERIC).roll(1, 1, 1).expect("action")).enemy_tokens


@rule("stranger.provoke", "reward.enemy-stranger", "stranger.enemy-lasts")
def test_a_provoked_stranger_gives_gold_and_its_own_card():
    game = start("turn", hero(attempts=(gk.Attempt("cleric", "influence", 2),)), lying("cleric"))
    assert (me(game.choose("provoke cleric")).ap, me(game).attempts) == (3, ())
    score(game, 0, 2)
    game.expect("action")
    assert (me(game).gold, hand(game), me(game).enemy_tokens) == (2, ["cleric"], ())


@rule("stranger.enemy-per-hero", "engage.what-is-an-enemy")
def test_a_stranger_is_an_enemy_to_the_owner_of_the_token_alone():
    game = start("turn", hero(), hero(seat=1, enemy_tokens=("cleric",)), lying("cleric"), players=2)
    assert CLERIC in game.labels
    assert game.choose("camp").happened(gk.Engaged)[0].seat == 1


@rule("stranger.enemy-lasts", "stranger.evade-later")
def test_an_angered_stranger_can_be_evaded_another_day():
    game = start("turn", hero(), lying("masked_courier")).choose("provoke masked_courier")
    score(game, 0, 0)
    game.choose("escape", f"pick {CITY}").draw(CALM).choose("hide", f"move {WOOD}", "evade")
    assert me(game.roll(6, 6, 6)).evaded == ("masked_courier",)
    assert not game.choose("unhide").offered("confront")


@rule("token.unlimited", "gold.no-cap")
def test_tokens_never_run_out():
    four = ("farmer", "druid", "tax_collector", "hedge_wizard")
    game = start(
        "turn", hero(enemy_tokens=four, gold=60), lying(*four, at="thornbrake"), lying("cleric")
    )
    assert len(me(game.choose("provoke cleric")).enemy_tokens) == 5
    score(game, 0, 2)
    assert me(game).gold == 62


@rule("reward.steps", "reward.loot-step", "trophy.optional")
def test_loot_then_rumour_then_trophy():
    game = beat("sacred_shrine", "sneak", hero(hp=3))
    assert game.labels == ["take_gold", "draw_loot"]
    game.choose("take_gold").expect("rumour_step").choose("keep sacred_shrine")
    assert game.labels == ["use sacred_shrine", "pass"]
    assert (me(game.choose("pass")).gold, me(game).hp) == (1, 3)


@rule("reward.rumour-step", "reward.deck-by-type")
@pytest.mark.parametrize(
    ("card", "by", "reward"),
    [
        ("remote_town", "sneak", "sergeant"),
        ("lost_caravan", "study", "mend"),
        ("cleric", "influence", "squire"),
    ],
)
def test_the_reward_deck_follows_the_type(card, by, reward):
    game = beat(card, by).choose("take_gold", "draw_reward").draw(reward)
    assert hand(game) == [reward] and discards(game, CONTENT.encounters[card].terrain) == [card]


@rule("loot.gold-immediate", "loot.one-use")
@pytest.mark.parametrize(
    ("token", "gold", "hp"), [("three_gold", 3, 4), ("poison_needle", 0, 3), ("empty_purse", 0, 4)]
)
def test_gold_blank_and_harmful_loot_is_never_held(token, gold, hp):
    game = beat("remote_town", "sneak", hero(hidden=True)).choose("draw_loot").draw(token)
    assert (me(game).gold, me(game).hp, me(game).loot, discards(game, "loot")) == (
        gold,
        hp,
        (),
        [token],
    )


@rule("loot.one-use", "resolve.deed-ability")
def test_held_loot_is_spent_once():
    game = start("turn", hero(loot=["rations"])).choose("use rations")
    assert (me(game).ap, me(game).loot, discards(game, "loot")) == (5, (), ["rations"])


@rule("loot.refill")
def test_the_bag_is_refilled_only_when_it_is_empty():
    bag = nearly_empty("loot", "forest_map", "plains_map")
    game = (
        start("turn", hero(), table_with(obstacles={WOOD: 2}), bag)
        .choose("clear")
        .draw("forest_map")
    )
    assert len(game.state.decks["loot"]) == 1
    assert len(game.choose("clear", "pass").draw("plains_map").state.decks["loot"]) == 80


@rule("trophy.left-to-right", "term.heal", "health.cap")
def test_a_trophys_benefits_come_in_order_and_healing_stops_at_the_maximum():
    game = claim(beat("hot_springs", "sneak", hero(hp=3)), "hot_springs").choose("use hot_springs")
    assert (me(game).hp, me(game).ap) == (4, 3)
    altar = claim(
        beat("climb_the_sky_altar", "study", hero(hero_class="wizard")), "climb_the_sky_altar"
    )
    assert (me(altar).hp, me(altar).max_hp) == (3, 5)


@rule("trophy.card-into-play", "veil.enters-unveiled")
@pytest.mark.parametrize(
    ("choice", "assets", "gold"), [("keep mend", ("mend",), 4), ("take_gold", (), 7)]
)
def test_a_trophy_card_goes_into_play_or_for_its_gold(choice, assets, gold):
    game = claim(beat("witch_house", "sneak", hero(hero_class="rogue")), "witch_house")
    game.choose("use witch_house").draw("mend").choose(choice)
    assert (me(game).assets, me(game).gold, me(game).veiled) == (assets, gold, ())


@rule("trophy.gain-is-rumour", "term.gain-reward")
def test_a_gained_reward_is_a_rumour():
    game = (
        claim(beat("dying_herald", "influence"), "dying_herald")
        .choose("use dying_herald")
        .draw("sergeant")
    )
    assert hand(game.expect("action")) == ["dying_herald", "sergeant"]


@rule("trophy.attribute", "trophy.forced")
@pytest.mark.parametrize(("by", "ap"), [("study", 4), ("fight", 3)])
def test_a_forced_trophy_follows_its_attribute_unasked(by, ap):
    assert me(claim(beat("topple_the_idol", by, players=2), "topple_the_idol"), 1).ap == ap


@rule("term.gain-skill")
def test_a_granted_skill_must_be_free():
    scholar = hero(assets=["the_wise"])
    other = hero(CITY, 1, hero_class="soldier", chapter=2, skills=("brawler",))
    game = claim(beat("overgrown_library", "study", scholar, other, players=2), "overgrown_library")
    assert me(game.choose("use overgrown_library")).skills == ("second_wind",)


@rule("trap.on-confront", "trap.pay-what-you-can")
def test_a_trap_is_paid_as_far_as_it_can_be_at_every_confront():
    game, confront = (
        start("turn", hero(gold=1), lying("tax_collector")),
        "confront tax_collector influence",
    )
    assert me(game.choose(confront)).gold == 0
    game.roll(6, 1, 1).choose(confront).expect("roll")
    nest = (
        start("turn", hero(chapter=2), lying("spider_nest"))
        .choose("confront spider_nest sneak")
        .roll(1, 1, 1)
    )
    assert me(nest.choose("confront spider_nest sneak")).hp == 3


@rule("trap.on-battle")
def test_a_provoked_stranger_charges_its_trap_twice_and_no_more():
    game = start("turn", hero(gold=5), lying("tax_collector")).choose("provoke tax_collector")
    score(game, 0, 0)
    assert me(game.choose("pass")).gold == 3


@rule("term.fail-test", "term.test-scope")
@pytest.mark.parametrize(
    ("card", "scored", "hp"),
    [("seal_the_rift", 0, 3), ("seal_the_rift", 1, 4), ("lost_caravan", 0, 4)],
)
def test_a_test_is_failed_on_its_own_roll_against_its_own_card(card, scored, hp):
    stored = (gk.Attempt(card, "study", 1),)
    game = start("turn", hero(attempts=stored), lying("seal_the_rift", "lost_caravan"))
    score(game.choose(f"confront {card} study"), scored)
    assert me(game).hp == hp


@rule("term.pass-test", "term.test-scope")
@pytest.mark.parametrize(
    ("by", "scored", "gold"), [("study", 1, 0), ("study", 2, 1), ("sneak", 2, 1)]
)
def test_a_pass_with_no_attribute_named_takes_any(by, scored, gold):
    game = start("turn", hero(), lying("map_the_mirage"))
    score(game.choose(f"confront map_the_mirage {by}"), scored)
    assert me(game).gold == gold


def test_a_deed_can_break_off_a_confront():
    game = at_town(hero(fate=1, loot=["plains_map"])).choose(TOWN, "pass").roll(6, 6, 1)
    game.choose("use plains_map", "pick lark_heath").expect("action")
    assert me(game).attempts == () and not game.happened(gk.Tested)


def test_the_odds_of_an_option():
    def odds(game, action):
        return game.view(0).odds(action)

    game = at_town(table_with(plots={"rotten_charter": WOOD}))
    assert odds(game, gk.Confront("remote_town", "sneak")) == pytest.approx(1 / 27)
    assert odds(game, gk.Clear("rotten_charter")) == pytest.approx(7 / 27)
    assert odds(game, gk.Hide()) is None
    assert odds(
        game.choose(TOWN).roll(6, 6, 1), gk.Confront("remote_town", "sneak")
    ) == pytest.approx(19 / 27)
    hidden = (hero(hidden=True), lying("bog_wight"))
    assert odds(start("turn", *hidden), gk.Evade()) == pytest.approx(19 / 27)
    assert odds(start("turn", *hidden, auto_evade=True), gk.Evade()) == 1
    finale = hero("spire_tor", chapter=5, assets=["short_sword"])
    assert odds(start("turn", finale), gk.Regale()) == pytest.approx(3**-6)
