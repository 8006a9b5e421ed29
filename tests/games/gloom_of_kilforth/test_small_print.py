"""Small consequences of the rules, which no larger scenario would miss."""

import pytest

from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import table_with

from .table import (
    CALM,
    CITY,
    CONTENT,
    WOOD,
    ability,
    ancient,
    champion,
    claim,
    daily_deed,
    does,
    hand,
    hero,
    lying,
    me,
    night,
    pack,
    pair,
    rivals,
    rule,
    score,
    start,
    value,
)

GOLD, HURT = '{ type = "gain", track = "gold" }', '{ type = "lose", track = "hp" }'
TOWN, PRINCE = "confront remote_town sneak", "assault prince_of_ruin"
SECRETS = ["mend", "haste", "glamour", "abbot", "fence", "marshal"]


@rule("stranger.provoke")
def test_provoking_a_stranger_wipes_the_successes_against_them_alone():
    attempts = (gk.Attempt("cleric", "influence", 1), gk.Attempt("remote_town", "sneak", 1))
    game = start("turn", hero(attempts=attempts), lying("cleric", "remote_town"))
    assert me(game.choose("provoke cleric")).attempts == attempts[1:]


def test_a_skirmish_without_a_wound_is_no_loss_of_hp():
    game = start(
        "turn", hero(), lying("hill_ogre"), content=pack(ability("races.human", "hp_lost", GOLD))
    )
    score(game, 0, 0)
    assert (me(game).gold, game.happened(gk.HpLost)) == (0, [])


def test_the_last_hp_takes_every_ap_unasked():
    spent = hero(hp=1, ap=2, typed_ap=("move",), gained_ap=True)
    game = start("turn", spent, lying("bog_wight"))
    score(game, 1, 2)
    assert me(game.expect("loot_step")).total_ap == 0


@rule("defeat.any-cause")
def test_a_hero_who_falls_as_a_later_round_starts_is_defeated_at_once():
    content = pack(ability("encounters.hill_ogre", "round_start", HURT))
    game = start("turn", hero(hp=2), lying("hill_ogre"), content=content)
    score(game, 0, 0)
    assert me(game.choose("pass")).defeated and len(game.dice_rolled) == 2


def test_a_revealed_ability_keeps_to_its_conditions():
    gloomy = '[{ type = "in_gloom" }]'
    content = pack(ability("encounters.druid", "revealed", GOLD, conditions=gloomy))
    assert me(start("turn", hero(), content=content).choose("search").draw("druid")).gold == 0


@pytest.mark.parametrize("when", ["revealed", "enters_play"])
def test_an_encounter_is_revealed_and_enters_play(when):
    content = pack(ability("encounters.druid", when, GOLD))
    assert me(start("turn", hero(), content=content).choose("search").draw("druid")).gold == 1


def test_only_a_choice_among_secret_rumours_is_private():
    allies = hero(rumours=["mend"], assets=["squire", "acolyte"])
    assert not rivals(allies, lying("ravenous_werewolf")).expect("discard").decision.private
    game = rivals(hero(rumours=SECRETS), lying("farmer")).choose("overcome farmer")
    assert claim(game, "farmer").expect("limit").decision.private
    full = hero(
        rumours=["mend"], loot=["whetstone"] * 3 + ["useful_tip"] * 2 + ["four_leaf_clover"]
    )
    game = rivals(full, table_with(obstacles={WOOD: 1})).choose("clear").draw("four_leaf_clover")
    assert not game.expect("limit").decision.private
    seen = ["kobold", "devil", "cleric", "druid", "gargoyle", "hill_ogre"]
    game = rivals(hero(rumours=seen), lying("farmer")).choose("overcome farmer")
    assert not claim(game, "farmer").expect("limit").decision.private


def test_a_hero_who_falls_in_the_citys_market_leaves_it():
    rash = daily_deed(HURT)
    game = start("turn", hero(CITY, hp=1), hero(seat=1), players=2, content=pack(rash))
    game.choose("market", "use human").expect("action", seat=1)


@rule("evade.ignored")
def test_an_evaded_foe_that_moves_away_is_evaded_no_longer():
    game = night(CALM, hero(evaded=("briar_imp",)), lying("briar_imp")).choose("pick bone_gulch")
    assert me(game).evaded == ()


@rule("finale.test")
def test_a_completed_finale_keeps_no_successes_and_is_not_regaled_again():
    almost = (gk.Attempt("storm_the_keep", "fight", 5),)
    game = start("turn", hero("spire_tor", chapter=5, attempts=almost)).choose("regale")
    score(game, 1)
    assert me(game.choose("take_gold")).attempts == ()
    assert "regale" not in start("turn", champion(at="spire_tor", gold=9)).labels


@rule("team.form")
def test_invitations_are_counted_for_one_battle_round():
    game = pair(lying("hill_ogre")).choose("pass", "team 1", "refuse", "pass")
    assert game.state.turn.invited == (1,)
    score(game, 0, 0)
    assert game.expect("escape").state.turn.invited == ()


def test_a_fresh_enemy_surprises_no_team_and_a_hidden_hero_can_join_one():
    game = pair(hero(seat=1, hidden=True)).choose("search").draw("hollow_stag")
    assert score(game.choose("team 1", "agree"), 0, 0) == [2, 2] and not me(game, 1).hidden


def test_no_team_forms_for_a_plot_or_to_evade():
    game = pair(table_with(plots={"wreckers": WOOD}), windows="every").choose("clear wreckers")
    game.expect("roll")


def test_a_first_game_has_no_plots_even_with_random_abilities():
    game = night("the_wild_hunt", first_game=True, random_ancient_abilities=True)
    assert not game.done().state.plots


def test_a_defeated_ancient_does_nothing_at_night():
    party = champion(at=CITY), champion(1, CITY)
    game = night("the_wild_hunt", *party, ancient(defeated=True, damage=7), players=2).done()
    assert (game.state.plots, game.state.ancients[0].damage) == ({}, 7)


def test_a_bonus_for_the_day_is_its_own_heros_and_changes_its_own_value():
    grant = '{ type = "grant", value = "sneak", add = 2 }'
    content = pack(ability("races.human", "moved", grant))
    game = pair(content=content).choose(f"move {CITY}")
    assert [value(game, "sneak"), value(game, "study"), value(game, "sneak", seat=1)] == [5, 3, 5]


def test_two_spells_cannot_lift_each_other_to_their_minimums():
    text = "[rewards.clarity]\nstudy = 4\n[rewards.mend]\nstudy = 4\nbonus = { study = 1 }"
    game = start("turn", hero(assets=["clarity", "mend"]), content=pack(text))
    assert value(game, "study") == 3


def test_a_skill_a_class_and_a_loot_token_each_reach_their_hero_alone():
    assert value(start("turn", hero(hero_class="wizard")), "study") == 5
    learned = {"skills": ("lorekeeper",), "granted_skills": ("lorekeeper",)}
    assert value(start("turn", hero(**learned)), "study") > 3
    lucky = pack("[loot.pony]\nbonus = { study = 1 }")
    assert value(start("turn", hero(loot=["pony", "pony"]), content=lucky), "study") == 4


def test_an_ancients_own_card_and_its_abilities_can_be_immune():
    for host in ("ancients.prince_of_ruin", "ancient_abilities.ruin"):
        game = start("turn", champion(), content=pack(f'[{host}]\nimmune = ["class"]'))
        assert value(game, "fight", against="prince_of_ruin") == 3


def test_a_hero_cannot_hide_by_a_card_in_the_middle_of_a_test():
    game = start("turn", hero(loot=["smoke_bomb"]), lying("remote_town"), windows="every")
    assert "use smoke_bomb" in game.choose(TOWN).labels
    game.choose("pass", "pass").expect("roll")


def test_a_card_that_has_left_the_map_does_not_prowl():
    text = ability(
        "encounters.druid",
        "revealed",
        '{ type = "defeat", keyword = "stranger" }, { type = "prowl" }',
    )
    game = start("turn", hero(), content=pack(text)).choose("search").draw("druid")
    assert hand(claim(game, "druid").expect("action")) == ["druid"]


def test_a_choice_is_the_heros_by_day_and_the_first_heros_at_night():
    options = f'[{{ label = "gold", do = [{GOLD}] }}, {{ label = "rest" }}]'
    each = f'{{ type = "each", do = [{{ type = "choose", options = {options} }}] }}'
    game = pair(content=pack(ability("races.human", "moved", each))).choose(f"move {CITY}")
    game.choose("pick gold", seat=0).choose("pick gold", seat=1)
    game = night(CALM, players=2, content=pack(ability("nights.howling_gale", "revealed", each)))
    assert me(game.choose("pick rest", seat=0).choose("pick gold", seat=0), 1).gold == 1


def test_a_card_that_heals_an_ancient_is_not_for_the_one_in_battle_unless_it_is_its_own():
    heal = '{ type = "heal_ancient" }'
    content = pack(
        ability("ancient_abilities.penance", "gloom_falls", heal)
        + ability("ancient_abilities.ruin", "trap", '{ type = "spread_gloom" }')
    )
    party = champion(), champion(1, CITY), ancient(damage=3), ancient(1, damage=3)
    game = start("turn", *party, players=2, content=content).choose(PRINCE).draw("wreckers")
    assert (game.state.current(gk.Engagement).damage, game.state.ancients[1].damage) == (3, 2)


def test_a_partner_who_adds_a_rumour_needs_the_proposers_consent_too():
    game = rivals(hero(gold=1), hero(seat=1, rumours=["mend"])).choose("exchange 1", "give gold")
    game.choose("give rumour", seat=1).choose("give mend").choose("agree", seat=1)
    assert hand(game.choose("refuse", seat=0), 1) == ["mend"] and me(game).gold == 1


@rule("stranger.enemy-per-hero")
def test_a_stranger_is_an_enemy_only_with_the_heros_token():
    against = does("against", 'keyword = "enemy"')
    content = pack(f'[[races.human.modifiers]]\nvalue = "dice"\nadd = 1\nconditions = [{against}]')
    game = start("turn", hero(enemy_tokens=("cleric",)), lying("cleric"), content=content)
    assert score(game, 0, 0) == [2, 5 + 1]
    cutpurse = hero(skills=("cutpurse",), granted_skills=("cutpurse",))
    game = start("turn", cutpurse, lying("farmer")).choose("overcome farmer")
    assert me(claim(game, "farmer")).gold == 1 + 1


@rule("chapter.keyword-count")
def test_the_keywords_of_a_later_chapter_can_be_read():
    game = start("turn", hero())
    assert gk.chapter_keywords(game, me(game), 2) == ("quest", "stranger", "item")


@rule("term.as-your-action", "limit.six-rumours")
def test_an_ability_is_an_action_of_no_type_and_the_limit_follows_it():
    game = start("turn", hero(assets=["spymaster"], gold=1, rumours=SECRETS))
    game.choose("use spymaster").draw("sergeant").expect("limit")
    assert [each.kind for each in game.happened(gk.Acted)] == [""]


@rule("limit.checked-after-process")
def test_a_seventh_rumour_can_be_sold_before_the_market_is_over():
    game = start("turn", hero(CITY, gold=4, rumours=SECRETS)).choose("market", "purchase title")
    game.draw("folk_hero", "landed_baron", "destrier").draw("squire").expect("market")
    assert len(hand(game.choose("sell squire", "pass").expect("action"))) == 6


@rule("market.options")
def test_a_market_ends_if_a_deed_has_left_it_no_option():
    kept = ["squire", "abbot", "short_sword", "doom_shield", "mend", "haste", "sergeant", "marshal"]
    gone = "".join(
        f"[rewards.{card}]\nremove = true\n" for card in CONTENT.rewards if card not in kept
    )
    others = hero(seat=1, rumours=kept[:4]), hero(seat=2, rumours=kept[4:])
    buyer = hero(CITY, hp=3, gold=1, loot=["salve"])
    game = start("turn", buyer, *others, players=3, content=pack(gone))
    game.choose("market", "use salve").expect("action", seat=1)


@rule("chapter.asset-kept-or-sold")
def test_a_regale_goes_on_if_a_sacrifice_takes_a_card_that_it_needed():
    content = pack(ability("rewards.mend", "leaves_play", does("discard_rumour")))
    has = {"assets": ["mend", "sergeant"], "rumours": ["kobold"], "gold": 5}
    game = start("turn", hero(saga="steal_artefact", chapter=3, **has), content=content)
    assert me(game.choose("regale", "sacrifice mend", "keep sergeant")).chapter == 4


@rule("evade.test", "battle.leave-by-effect")
def test_an_evasion_that_is_broken_off_is_no_evasion():
    content = pack(ability("encounters.kobold", "tested", does("relocate", 'to = "city"')))
    game = start("turn", hero(hidden=True), lying("kobold"), content=content).choose("evade")
    score(game, 1)
    assert me(game.pass_until("action")).location == CITY and not game.happened(gk.Evaded)


@rule("battle.stalemate")
def test_a_battle_without_dice_goes_on_while_an_ability_wounds():
    content = pack("[races.human]\nfight = 0\n[encounters.bog_wight]\nfight = 0\nhealth = 7")
    poisoner = hero(hero_class="bard", skills=("envenom",), granted_skills=("envenom",))
    game = start("turn", poisoner, lying("bog_wight"), content=content)
    assert len(game.pass_until("loot_step").happened(gk.Skirmished)) == 7


@rule("battle.defeat-outside-battle")
def test_a_foe_that_an_ability_defeats_in_its_last_skirmish_gives_one_reward():
    content = pack(ability("races.human", "hp_lost", does("defeat", 'keyword = "enemy"')))
    game = start("turn", hero(), lying("bog_wight"), content=content)
    score(game, 1, 2)
    assert me(claim(game, "bog_wight").expect("action")).gold == 2


@rule("term.defeat")
def test_a_card_can_defeat_an_encounter_at_night():
    content = pack(ability("ancient_abilities.ruin", "night", does("defeat", 'keyword = "quest"')))
    game = night(CALM, hero(), lying("lost_caravan"), content=content)
    assert me(claim(game, "lost_caravan")).gold == 3


def test_here_is_where_the_hero_stands_for_a_token_that_is_drawn_at_night():
    content = pack(ability("loot.two_gold", "revealed", does("place_obstacles")))
    game = night("night_pedlars", hero(), content=content, first_game=True).draw("two_gold")
    assert game.state.obstacles == {WOOD: 1}


def test_only_the_hero_who_tests_can_add_a_success():
    content = pack(
        ability("races.human", "after_roll", does("each", f"do = [{does('add_success')}]"))
    )
    game = pair(hero(CITY, 1), lying("remote_town"), content=content).choose(TOWN)
    score(game, 0)
    assert me(game).successes("remote_town") == 1


def test_a_foe_is_bolstered_only_in_battle_and_an_ancient_heals_before_it_too():
    bolsters = does("bolster", 'per = "place"')
    text = daily_deed(bolsters)
    text += ability("ancient_abilities.ruin", "engagement", does("heal_ancient", "amount = 2"))
    table = champion(), ancient(damage=3), lying("remote_town", at="thornbrake")
    game = start("turn", *table, content=pack(text))
    assert not game.offered("use")
    assert game.choose(PRINCE).pass_until("roll").state.find(gk.Engagement).damage == 1


def test_an_ability_for_each_hero_is_not_offered_if_it_would_change_none():
    content = pack(ability("races.human", "action", does("each", f"do = [{does('heal')}]")))
    assert not pair(content=content).offered("use")
    assert pair(hero(seat=1, hp=3), content=content).offered("use")
