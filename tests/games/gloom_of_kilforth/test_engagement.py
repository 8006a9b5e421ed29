"""Surprise, evasion, battle, escape and defeat."""

import pytest

from tabletop_engine.games import gloom_of_kilforth as gk

from .table import (
    CALM,
    CITY,
    WOOD,
    ability,
    claim,
    daily_deed,
    discards,
    does,
    hand,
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


def facing(foe, *more, **options):
    return start("turn", hero(), lying(foe), *more, **options)


def meet_the_kobold():
    game = start("turn", hero(race="elf", hero_class="priest", fate=4, veiled=("elf",)))
    game.choose("move bone_gulch").draw("kobold")
    assert (me(game).hp, me(game).ap) == (3, 2)
    return game.roll(2, 5, 6).roll(3, 5)


@rule("example.kobold-engagement", "battle.skirmish", "battle.foe-defeated")
def test_the_kobold():
    game = meet_the_kobold().choose("fate token", "take_gold", "draw_reward").draw("short_sword")
    assert (me(game).hp, me(game).ap, me(game).fate, hand(game)) == (1, 0, 3, ["short_sword"])


@rule("example.kobold-without-fate", "surprise.extra-die", "battle.rounds")
def test_the_kobold_without_fate():
    game = meet_the_kobold().choose("pass")
    fight = game.state.find(gk.Engagement)
    assert (fight.health - fight.damage, me(game).hp, game.labels) == (1, 1, ["escape", "pass"])
    assert score(game.choose("pass"), 0) == [2]


@rule("surprise.hidden-choice", "surprise.attack")
def test_a_surprise_attack_takes_the_surprise_from_a_fresh_enemy():
    game = start("turn", hero(hidden=True)).choose("search").draw("hollow_stag")
    assert game.labels == ["surprise_attack", "evade", "unhide"]
    assert score(game.choose("surprise_attack"), 0, 0) == [2, 6] and not me(game).hidden
    assert score(game.choose("pass"), 0, 0) == [2, 5]


@rule("surprise.fresh-enemy")
def test_a_hero_who_comes_out_of_hiding_first_is_surprised():
    game = start("turn", hero(hidden=True)).choose("search").draw("hollow_stag").choose("unhide")
    assert score(game, 0, 0) == [3, 5]


@rule("evade.success", "evade.ignored")
def test_an_evaded_foe_does_not_exist_until_the_hero_leaves():
    game = facing("kobold", hero(hidden=True, hp=3)).choose("evade").roll(5, 1, 1)
    assert (me(game).hidden, me(game).hp, game.state.encounters) == (True, 3, {"kobold": WOOD})
    assert {"rest", "search"} <= set(game.choose("unhide").labels) and not game.offered("confront")
    assert len(game.choose(f"move {CITY}", f"move {WOOD}").happened(gk.Engaged)) == 2


@rule("evade.test", "evade.failure", "engage.stages")
def test_a_failed_evasion_gives_an_old_foe_surprise():
    game = facing("dust_fiend", hero(hidden=True)).choose("evade")
    assert score(game, 1, 0, 0) == [3, 4, 5] and not me(game).hidden


@rule("evade.each-foe")
def test_each_enemy_is_evaded_by_itself():
    game = facing("kobold", hero(hidden=True), lying("bog_wight")).choose("engage kobold", "evade")
    score(game.roll(6, 1, 1).choose("evade"), 0, 0, 2)
    assert me(claim(game, "bog_wight").expect("action")).evaded == ("kobold",)


@rule("variant.auto-evade")
@pytest.mark.parametrize(("race", "then"), [("human", "action"), ("dwarf", "roll")])
def test_more_sneak_than_the_foe_evades_without_a_roll(race, then):
    facing("dust_fiend", hero(race=race, hidden=True), auto_evade=True).choose("evade").expect(then)


@rule("battle.simultaneous", "battle.reward-before-defeat", "battle.no-rescue-at-zero")
def test_a_mutual_kill_gives_the_reward_and_then_the_defeat():
    game = facing("bog_wight", hero(hp=1, loot=["salve"], rumours=["mend"])).choose("pass", "pass")
    score(game, 1, 2)
    game.choose("pass")
    assert (me(game).hp, game.labels) == (0, ["take_gold", "draw_loot"])
    claim(game, "bog_wight").choose("discard bog_wight")
    assert (me(game).defeated, me(game).gold, hand(game)) == (True, 0, ["mend"])


@rule("battle.no-rescue-at-zero", "deed.timing")
def test_healing_is_possible_until_the_damage_is_applied():
    game = facing("bog_wight", hero(hp=1, loot=["salve"])).choose("pass", "pass")
    score(game, 2, 0)
    assert me(game.choose("use salve").expect("escape")).hp == 1


@rule("battle.defeat-outside-battle", "term.defeat")
def test_an_ability_defeats_a_foe_for_its_reward_but_no_attribute():
    wizard = hero(hero_class="wizard", assets=["banishment", "unravel"])
    game = claim(facing("devil", wizard).choose("use banishment"), "devil")
    assert (me(game).gold, hand(game)) == (4, ["devil"])
    idol = claim(
        start("turn", wizard, lying("topple_the_idol")).choose("use unravel"), "topple_the_idol"
    )
    assert me(idol).ap == 2


@rule("battle.foe-heals", "escape.camps", "escape.when")
def test_a_foe_is_whole_again_after_an_escape():
    game = facing("hill_ogre").expect("roll")
    score(game, 0, 3)
    assert me(game.choose("escape", f"pick {CITY}")).camped
    score(game.draw(CALM).choose(f"move {WOOD}"), 0, 3)
    game.choose("pass").expect("escape")


@rule("battle.leave-by-effect")
def test_relocating_ends_a_battle_without_reward_or_camp():
    game = facing("hill_ogre", hero(loot=["plains_map"])).choose("pass", "pass")
    score(game, 3)
    score(game.choose("pass"), 4)
    game.choose("use plains_map", "pick lark_heath").expect("action")
    assert (me(game).hp, me(game).gold, game.state.encounters) == (4, 0, {"hill_ogre": WOOD})


@rule("battle.stalemate")
def test_a_battle_without_dice_ends_in_camp():
    harmless = pack("[encounters.hill_ogre]\nfight = 0\n[races.human]\nfight = 0")
    game = facing("hill_ogre", hero(hero_class="bard"), content=harmless).choose("pass")
    assert game.happened(gk.Stalemated) and (me(game).camped, me(game).location) == (True, WOOD)


@rule("escape.destination")
def test_an_escape_goes_to_the_nearest_enemy_free_location_without_shortcuts():
    corner, enemies = (
        "sunken_causeway",
        [lying("kobold", at="salt_barrens"), lying("devil", at="thornbrake")],
    )
    game = start("turn", hero(corner), lying("hill_ogre", at=corner), *enemies)
    score(game, 0, 0)
    assert sorted(game.choose("escape").offered("pick")) == [
        "bone_gulch",
        "shrouded_glade",
        "spire_tor",
    ]
    assert not game.choose("pick spire_tor").state.encounters_at("spire_tor")


@rule("defeat.any-cause", "defeat.camps", "defeat.to-city")
def test_a_trap_can_defeat_a_hero_before_any_roll():
    game = start("turn", hero(hp=1, hidden=True), lying("spider_nest"), players=2).choose(
        "confront spider_nest sneak"
    )
    fallen = me(game.expect("action", seat=1))
    assert (fallen.defeated, fallen.camped, fallen.location, fallen.hidden) == (
        True,
        True,
        CITY,
        False,
    )


@rule("defeat.lose-gold", "defeat.lose-card")
def test_defeat_costs_all_gold_and_one_card():
    game = facing("kobold", hero(hp=1, gold=9, rumours=["mend"], assets=["squire"], loot=["pony"]))
    assert game.choose("resolve kobold").labels == ["discard mend", "sacrifice squire"]
    game.choose("sacrifice squire")
    assert (me(game).gold, hand(game), me(game).loot, me(game).fate) == (0, ["mend"], ("pony",), 4)


@rule("example.werewolf-trap", "battle.start")
@pytest.mark.parametrize("assets", [["acolyte", "sergeant"], ["sergeant"]])
def test_the_werewolfs_trap(assets):
    assert me(facing("ravenous_werewolf", hero(assets=assets)).expect("roll")).assets == (
        "sergeant",
    )


@rule("example.map-ability", "ability.map-scope", "ability.map-partial")
@pytest.mark.parametrize(
    ("foe", "assets", "left"),
    [
        ("barrow_knight", ["short_sword"], ()),
        ("barrow_knight", [], ()),
        ("bog_wight", ["short_sword"], ("short_sword",)),
    ],
)
def test_a_map_ability_about_battle_is_for_its_own_card(foe, assets, left):
    game = start("turn", lying("barrow_knight", at="thornbrake"), hero(assets=assets), lying(foe))
    assert me(game.expect("roll")).assets == left


@rule("ability.map", "ability.map-scope", "card.in-play")
def test_other_map_abilities_reach_everybody_but_not_from_a_hand():
    assert score(facing("goblin_snarers", lying("orc_warchief", at="deepdelve")), 0) == [3]
    assert score(facing("goblin_snarers", hero(rumours=["orc_warchief"])), 0) == [2]


@rule("example.trigger-once", "ability.trigger-once")
def test_a_trigger_fires_once_for_each_battle():
    game = facing("bog_wight", hero(assets=["looter_charm"]), lying("hollow_stag")).choose(
        "engage bog_wight"
    )
    for _ in range(2):
        score(game, 0, 0)
        game.choose("pass")
    score(game, 0, 2)
    game.choose("draw_loot").draw("empty_purse").choose("keep bog_wight").expect("roll")
    assert me(game).gold == 2


@rule("ability.trigger-order")
@pytest.mark.parametrize(("first", "gold"), [("looter_charm", 1), ("barrow_knight", 0)])
def test_the_active_hero_orders_abilities_that_share_a_trigger(first, gold):
    game = facing("barrow_knight", hero(assets=["looter_charm"])).choose(f"resolve {first}")
    assert me(game).gold == gold


@rule("example.battle-elemental", "ability.sacrifice", "ability.sacrifice-or-veil-trigger")
def test_the_battle_elemental():
    caster = hero(assets=["battle_elemental"], veiled=("battle_elemental",))
    assert not start("turn", caster).offered("use")
    game = facing("hill_ogre", caster).choose("use battle_elemental")
    assert score(game, 0, 0) == [3, 13] and discards(game, "spell") == ["battle_elemental"]
    assert score(game.choose("pass"), 0, 0) == [3, 5]


@rule("example.fireball", "veil.cost", "ability.deed")
def test_the_fireball():
    game = facing("hill_ogre", hero(assets=["fireball", "apprentice"]))
    assert game.labels == ["use fireball", "pass"]
    assert score(game.choose("use fireball"), 0, 0) == [3, 9]
    assert score(game.choose("pass"), 0, 0) == [3, 5] and me(game).veiled == ("fireball",)


@rule("example.immune-to-skills", "term.immune")
def test_immunity_to_skills_can_switch_off_a_spell():
    bard = hero(
        race="orc", hero_class="bard", chapter=2, skills=("lorekeeper",), assets=["fireball"]
    )
    assert "use fireball" in facing("hill_ogre", bard).labels
    facing("dust_fiend", bard).expect("roll")
    assert score(facing("dust_fiend", hero(chapter=2, skills=("brawler",))), 0, 0) == [3, 5]


@rule("example.influence-for-fight", "term.use-attribute", "ability.hero-may")
@pytest.mark.parametrize(("used", "dice"), [("fight", 2), ("influence", 5)])
def test_influence_can_be_used_for_a_fight_test(used, dice):
    game = facing(
        "hill_ogre",
        hero(race="elf", hero_class="priest", veiled=("elf",), assets=["silver_tongue"]),
    )
    score(game, 0)
    assert score(game.choose(f"pick {used}"), 0) == [dice]
    assert game.happened(gk.Tested)[0].attribute == "fight"


@rule("evade.ignored")
def test_an_evaded_foes_modifiers_do_not_reach_the_hero():
    game = facing("goblin_snarers", hero(evaded=("orc_warchief",)), lying("orc_warchief"))
    assert score(game, 0) == [2]


@rule("evade.ignored")
def test_an_evaded_foe_is_not_counted_on_the_map():
    angered = {"enemy_tokens": ("cleric",), "evaded": ("cleric",)}
    game = facing("restless_levy", hero(**angered), lying("cleric"), lying("druid", at="deepdelve"))
    assert game.state.find(gk.Engagement).health == 3 + 1
    villains = [lying("marsh_hag", "unmask_the_cult"), lying("horse_thief", at="deepdelve")]
    for evaded, needed in [(("marsh_hag",), 3), ((), 4)]:
        game = start("turn", hero(enemy_tokens=evaded, evaded=evaded), *villains)
        assert gk.successes_needed(game, me(game), "unmask_the_cult", "study") == needed


@rule("evade.ignored")
def test_an_evaded_foe_does_nothing_to_the_hero_that_night():
    bites = '{ type = "each", do = [{ type = "lose", track = "hp" }] }'
    content = pack(ability("encounters.kobold", "night", bites))
    game = night(CALM, hero(evaded=("kobold",)), lying("kobold"), players=2, content=content)
    assert (me(game).hp, me(game, 1).hp) == (4, 3)


@rule("evade.ignored")
def test_an_evaded_foe_still_counts_for_what_the_map_does_at_night():
    demons = [lying("devil"), lying("gloom_stalker", at="deepdelve")]
    night(CALM, hero(evaded=("devil",)), *demons).expect("destination")


@rule("stranger.immediate-engagement")
def test_no_card_gives_surprise_against_a_stranger_just_angered():
    ambusher = {"hero_class": "rogue", "chapter": 4, "skills": ("ambusher",)}
    game = start("turn", hero(**ambusher), lying("cleric")).choose("provoke cleric")
    assert score(game, 0, 0) == [2, 4]
    assert score(facing("cleric", hero(**ambusher, enemy_tokens=("cleric",))), 0, 0) == [2, 5]


@rule("variant.auto-evade")
def test_a_hero_who_may_evade_without_a_roll_may_still_roll():
    game = facing("dust_fiend", hero(hidden=True), auto_evade=True)
    assert score(game.choose("roll_to_evade"), 1, 0) == [3, 4]
    assert "roll_to_evade" not in facing("dust_fiend", hero(hidden=True)).labels


HURT, HOME = does("lose", 'track = "hp"'), does("relocate", 'to = "city"')


@rule("battle.stalemate", "battle.rounds")
def test_a_round_in_which_equal_pools_both_miss_is_no_stalemate():
    game = start("turn", hero(hero_class="bard"), lying("hill_ogre"))
    score(game, 0, 0)
    assert score(game.choose("pass"), 0, 0) == [3, 3]


@rule("battle.stalemate", "defeat.any-cause")
def test_a_foe_that_wounds_as_each_round_starts_wins_without_dice_and_at_once():
    text = "[races.human]\nfight = 0\n[encounters.bog_wight]\nfight = 0\n"
    text += ability("encounters.bog_wight", "round_start", HURT)
    game = pair(
        hero(hero_class="bard", hp=2), hero(CITY, 1), lying("bog_wight"), content=pack(text)
    )
    assert me(game.choose("pass")).defeated and len(game.happened(gk.Skirmished)) == 1


@rule("team.skirmish", "team.fate", "battle.leave-by-effect")
@pytest.mark.parametrize("when", ["after_roll", "tested"])
def test_a_teammate_who_is_carried_off_in_a_skirmish_neither_wounds_nor_is_wounded(when):
    content = pack(ability("races.vampire", when, HOME))
    game = pair(hero(seat=2, fate=1), lying("hill_ogre"), players=3, content=content)
    game.choose("team 1", "agree", "team 2", "agree")
    score(game.pass_until("roll"), 0, 2, 0)
    score(game.pass_until("roll"), 0, 3, 0)
    game.pass_until("team_fate").choose("pass").expect("after_roll", seat=2).choose("fate token")
    assert game.pass_until("roll").state.find(gk.Engagement).damage == 1
    assert (me(game, 1).location, me(game, 1).hp) == (CITY, 4)


@rule("team.skips-stages", "surprise.extra-die")
def test_the_surprise_of_a_hero_gives_no_die_to_those_who_join():
    game = pair(hero(hidden=True), lying("hill_ogre")).pass_until("approach")
    game.choose("surprise_attack", "team 1", "agree")
    score(game.pass_until("roll"), 0, 0)
    assert score(game.pass_until("roll"), 0, 0) == [5 + 1, 3]


def test_before_the_battle_no_foe_is_wounded_and_a_bonus_for_its_round_can_go_unused():
    bonus = does("grant", 'value = "fight", until = "battle_round"')
    text = ability("races.human", "engagement", bonus)
    text += daily_deed(does("wound_foe"))
    game = start("turn", hero(), lying("crag_bandits"), content=pack(text)).pass_until("order")
    assert not game.choose("resolve human").offered("use") and game.state.lasting
    game.choose("overcome crag_bandits", "take_gold", "keep crag_bandits")
    assert not game.pass_until("action").state.lasting
