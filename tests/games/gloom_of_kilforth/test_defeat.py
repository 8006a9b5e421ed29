"""When a hero's defeat comes, and what can still reach them until Dawn."""

import pytest

from tabletop_engine.games import gloom_of_kilforth as gk

from .table import (
    CALM,
    CITY,
    claim,
    fallen,
    hand,
    hero,
    lying,
    me,
    night,
    pair,
    rule,
    score,
    start,
)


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
