"""When a hero's defeat comes, and what can still reach them until Dawn."""

import pytest

from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import table_with

from .table import (
    CALM,
    CITY,
    WOOD,
    ability,
    champion,
    claim,
    daily_deed,
    discards,
    does,
    fallen,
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
)

HURT = does("lose", 'track = "hp"')


@rule("battle.reward-before-defeat", "defeat.any-cause")
def test_harmful_loot_leaves_the_rest_of_a_battles_reward():
    game = start("turn", hero(hp=1, rumours=["mend"]), lying("hill_ogre"))
    score(game, 0, 4)
    game.choose("draw_loot").draw("poison_needle").choose("keep hill_ogre", "use hill_ogre")
    game.draw("short_sword").choose("keep short_sword", "discard mend")
    assert (me(game).defeated, hand(game), me(game).assets) == (
        True,
        ["hill_ogre"],
        ("short_sword",),
    )


@rule("reward.steps", "defeat.any-cause")
def test_harmful_loot_leaves_the_rest_of_any_other_reward():
    game = start("turn", hero(hp=1, rumours=["mend"]), lying("farmer"))
    game.choose("overcome farmer", "draw_loot").draw("poison_needle")
    game.choose("keep farmer", "discard mend")
    assert (me(game).defeated, me(game).location, hand(game)) == (True, CITY, ["farmer"])


@rule("team.reward", "defeat.any-cause")
def test_a_teammate_who_is_handed_harmful_loot_falls_after_the_reward():
    game = pair(hero(seat=1, hp=1, rumours=["mend"]), lying("remote_town"))
    score(game.choose("confront remote_town sneak", "team 1", "agree", "pass"), 3)
    game.pass_until("loot_step").choose("draw_loot").draw("poison_needle").choose("seat 1")
    game.choose("keep remote_town", "seat 1").pass_until("discard")
    game.choose("discard mend", seat=1)
    assert (me(game, 1).defeated, hand(game, 1)) == (True, ["remote_town"])


@rule("battle.no-rescue-at-zero")
def test_a_healing_trophy_does_not_bring_back_a_hero_who_has_lost_their_last_hp():
    game = start("turn", hero(hp=1, enemy_tokens=("druid",)), lying("druid"))
    score(game, 1, 2)
    assert (me(game).defeated, me(game).hp) == (True, 0)


@rule("defeat.untouchable", "exchange.partners")
def test_a_defeated_hero_can_exchange():
    game = start("turn", hero(CITY, gold=3), fallen(assets=["short_sword"]), players=2)
    game.choose("exchange 1", "give gold", "take short_sword", "pass", "agree")
    assert (me(game).assets, me(game, 1).gold) == (("short_sword",), 1)
    game.check_invariants()


@rule("defeat.untouchable", "market.heal", "dawn.recover")
@pytest.mark.parametrize(("bought", "hp"), [(1, 3), (2, 4), (4, 4)])
def test_hp_can_be_bought_for_a_defeated_hero_who_has_them_at_dawn(bought, hp):
    game = start("turn", hero(CITY, gold=9), fallen(), players=2)
    game.choose("market", *["heal 1"] * bought)
    assert bool(game.offered("heal")) == (bought < 4) and me(game, 1).defeated
    game.choose("pass", "camp").draw(CALM)
    assert (me(game).gold, me(game, 1).hp) == (9 - bought, hp)


@rule("defeat.untouchable", "hero.strongest-weakest")
def test_what_is_meant_for_a_defeated_strongest_or_weakest_hero_falls_on_nobody():
    skilled = {"chapter": 2, "skills": ("light_foot",)}
    knives = night("hired_knives", fallen(**skilled), players=2).done()
    assert not knives.happened(gk.Tested)
    dream = night("a_kindly_dream", hero(chapter=2, skills=("brawler",)), fallen(), players=2)
    assert [each.fate for each in dream.draw("wreckers").done().state.heroes] == [4, 4]


@rule("hero.strongest-weakest")
@pytest.mark.parametrize(("named", "fate"), [(0, [5, 4]), (1, [4, 4])])
def test_a_defeated_hero_can_tie(named, fate):
    dream = night("a_kindly_dream", fallen(), players=2).choose(f"seat {named}").draw("wreckers")
    assert [each.fate for each in dream.state.heroes] == fate


@rule("defeat.untouchable")
def test_a_card_for_each_hero_passes_over_a_defeated_one():
    game = night("night_pedlars", fallen(), players=2).draw("pony").done()
    assert (me(game).loot, me(game, 1).loot) == (("pony",), ())


@rule("battle.reward-before-defeat")
def test_a_mutual_kill_loses_the_gold_just_gained():
    game = start("turn", hero(hp=1), lying("bog_wight"))
    score(game, 1, 2)
    assert (me(claim(game, "bog_wight")).gold, hand(game)) == (0, [])


@rule("defeat.lose-card")
def test_a_defeated_hero_is_not_defeated_again():
    game = pair(fallen(rumours=["mend"]), lying("farmer")).choose("overcome farmer")
    assert hand(claim(game, "farmer"), 1) == ["mend"] and not game.happened(gk.HeroDefeated)


@rule("team.test-bonus", "defeat.any-cause")
def test_a_teammate_who_falls_at_a_finale_in_the_city_gives_no_die():
    text = '[finales.storm_the_keep]\nlocation = "sprawl_city"\n'
    hurts = does("each", f"do = [{HURT}]")
    text += ability("finales.storm_the_keep", "before_roll", hurts, optional="true")
    game = pair(hero(CITY, chapter=5), hero(CITY, 1, hp=1), content=pack(text))
    game.choose("regale", "team 1", "agree", "use storm_the_keep")
    assert score(game.pass_until("roll"), 0) == [5]


@rule("ancient.elimination-cleanup")
def test_an_eliminated_teammate_leaves_no_successes_behind():
    leader = champion(evaded=("cleric",), enemy_tokens=("cleric",))
    mate = champion(1, hp=1, attempts=(gk.Attempt("cleric", "influence", 1),))
    game = pair(leader, mate, lying("cleric")).choose("assault prince_of_ruin", "team 1", "agree")
    score(game.pass_until("roll"), 0, 1)
    score(game.pass_until("roll"), 0, 0)
    assert me(game.pass_until("roll"), 1).eliminated and not me(game, 1).attempts


@rule("ancient.eliminates")
def test_the_first_hero_stays_when_another_is_eliminated():
    game = rivals(champion(hp=1), table_with(first_hero=2), players=3)
    score(game.choose("assault prince_of_ruin"), 1, 0)
    assert me(game).eliminated and game.state.first_hero == 2


@rule("ancient.eliminated-ignored")
def test_a_card_goes_on_without_the_hero_whom_it_has_eliminated():
    strongest = does("each", f'who = "strongest", do = [{does("heal")}]')
    content = pack(ability("ancients.prince_of_ruin", "trap", f"{HURT}, {strongest}"))
    game = start("turn", champion(hp=1, race="dwarf"), content=content)
    assert game.choose("assault prince_of_ruin").result.ending == "eliminated"
    assert gk.dice_for(game, me(game), "study") == 3  # a Dwarf, in no terrain


@rule("clear.plot-requirement", "defeat.any-cause")
def test_a_hero_who_falls_paying_for_a_plot_makes_no_test():
    text = '[plots.wreckers]\nto_defeat = { costs = [{ type = "pay_asset" }], test = "fight" }\n'
    text += ability("rewards.squire", "leaves_play", HURT)
    table = hero(hp=1, assets=["squire"]), table_with(plots={"wreckers": WOOD})
    game = pair(*table, content=pack(text)).choose("clear wreckers")
    assert me(game.expect("action", seat=1)).defeated and game.state.plots


@rule("defeat.untouchable")
def test_a_reward_is_discarded_if_its_hero_falls_before_choosing():
    text = ability("races.human", "action", does("play_reward", 'deck = "item"'), label='"draw"')
    text += daily_deed(HURT)
    game = pair(hero(hp=1), content=pack(text)).choose("use human draw").draw("short_sword")
    game.choose("use human", "keep short_sword")
    assert not me(game).assets and discards(game, "item") == ["short_sword"]


@rule("defeat.any-cause")
def test_a_hero_who_falls_before_an_events_roll_does_not_make_it():
    content = pack(ability("races.human", "before_roll", HURT))
    game = pair(hero(hp=1), content=content).choose("search").draw("whispering_leaves")
    assert me(game.expect("action", seat=1)).defeated and not game.dice_rolled
