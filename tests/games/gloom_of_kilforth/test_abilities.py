"""The reference guide's ability types and terms, and what single cards do."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.games.gloom_of_kilforth.queries.reach import modified_value
from tabletop_engine.games.gloom_of_kilforth.queries.table import skill_level
from tabletop_engine.testing import table_with

from .table import (
    CALM,
    CITY,
    CONTENT,
    NAME,
    WOOD,
    ability,
    discards,
    gloom,
    hero,
    lying,
    me,
    night,
    pack,
    rule,
    score,
    start,
    value,
)

ATTRIBUTES = ("fight", "study", "sneak", "influence")


@rule("hero.race-class-abilities", "ability.hero")
def test_race_and_class_abilities_work_from_the_start_for_their_own_hero():
    assert me(start("turn", hero(hero_class="scout")).choose("use scout")).typed_ap == ("move",)
    game = night(CALM, hero(), hero(seat=1), gloom(WOOD), players=2)
    assert (me(game).hp, me(game, 1).hp) == (3, 4)


@rule("hero.max-health")
def test_a_lower_maximum_takes_the_excess_hp():
    game = night("wasting_fever", hero("dead_swamp"))
    assert (me(game).max_hp, me(game).hp, me(game).ap) == (3, 3, 3)
    least = night("wasting_fever", hero("dead_swamp", max_hp=1, max_hp_change=-3, hp=1))
    assert (me(least).max_hp, me(least).hp) == (1, 1)


@rule("keyword.no-innate-effect")
def test_a_keyword_does_nothing_until_a_card_asks_for_it():
    def dice(hero_class, foe):
        game = start("turn", hero(hero_class=hero_class))
        return gk.dice_for(game, me(game), "fight", foe, "battle")

    assert [dice("bard", "rime_ghoul"), dice("priest", "kobold"), dice("priest", "rime_ghoul")] == [
        3,
        3,
        4,
    ]


@rule("location.gloom-side")
def test_only_the_face_up_side_of_a_location_applies():
    assert value(start("turn", hero("cinder_steps")), "study") == 4
    assert value(start("turn", hero("cinder_steps"), gloom("cinder_steps")), "study") == 2


@rule("card.play-area")
def test_deeds_on_the_map_are_for_those_who_stand_there():
    crag, other = "hermit_crag", hero("hermit_crag", 1, assets=["swift_courser"])
    game = start("turn", hero(crag, gold=9), other, lying("bone_peddler", at=crag), players=2)
    assert game.offered("use") == [crag, "bone_peddler"]
    assert not start("turn", hero(gold=9), lying("bone_peddler", at=crag)).offered("use")


@rule("hero.skill-level", "hero.strongest-weakest")
def test_the_strongest_and_the_weakest():
    skilled = hero(chapter=4, skills=("brawler", "shield_wall"))
    game = night("a_kindly_dream", skilled, table_with(first_hero=2), players=3).expect(
        "tie", seat=2
    )
    assert game.labels == ["seat 2", "seat 1"]
    assert [skill_level(game, each) for each in game.state.heroes] == [3, 0, 0]
    knives = night("hired_knives", skilled, table_with(first_hero=2), players=3).roll(1, 1, 1)
    assert [each.hp for each in knives.state.heroes] == [5, 4, 4]


@rule("example.repeatable-cost", "ability.cost-repeatable")
def test_a_cost_can_be_paid_again_while_it_can_be_paid():
    game = start("turn", hero(gold=2, assets=["lucky_coin"]), lying("old_windmill"))
    game.choose("confront old_windmill sneak").roll(1, 1, 1)
    game.choose("use lucky_coin").roll(2).choose("use lucky_coin").roll(5).expect("action")
    assert (me(game).gold, me(game).successes("old_windmill")) == (0, 1)


@rule("ability.enters-play")
def test_enters_play_is_for_the_play_area_and_not_the_hand():
    game = start("turn", hero(CONTENT.rewards["abbot"].location, rumours=["abbot"]))
    assert me(game).fate == 4 and me(game.choose("discover abbot")).fate == 5


@rule("ability.leaves-play")
@pytest.mark.parametrize(("zone", "hp"), [("assets", 4), ("rumours", 1)])
def test_leaves_play_is_for_the_play_area_and_not_the_hand(zone, hp):
    assert (
        me(start("turn", hero(CITY, hp=1, **{zone: ["martyr"]})).choose("market", "sell martyr")).hp
        == hp
    )


@rule("ability.leaves-play")
def test_an_encounter_leaves_play_when_it_is_defeated():
    text = (
        '[[encounters.farmer.abilities]]\nwhen = "leaves_play"\ndo = [{ type = "place_obstacles" }]'
    )
    game = start("turn", hero(), lying("farmer"), content=pack(text))
    assert game.choose("overcome farmer").state.obstacles == {WOOD: 1}


@rule("veil.no-bonus", "veil.still-in-play", "dawn.unveil")
def test_a_veiled_card_keeps_its_keywords_but_not_its_bonus():
    game = start("turn", hero(assets=["destrier"]), lying("lost_caravan"))
    assert value(game, "fight") == 6 and value(game.choose("use destrier"), "fight") == 5
    assert "overcome lost_caravan" in game.labels
    assert value(game.choose("camp").draw(CALM), "fight") == 6


@rule("veil.race-keeps-attributes")
def test_a_veiled_race_keeps_its_attributes_and_a_veiled_class_does_not():
    game = start("turn", hero(race="elf", hero_class="scout"))
    assert value(game.choose("use elf"), "sneak") == 5
    assert value(game.choose("use scout"), "sneak") == 4


@rule("term.x")
def test_x_is_at_least_one_and_at_most_what_can_be_paid():
    game = start("turn", hero(hp=1, gold=2, assets=["field_surgeon"])).choose("use field_surgeon")
    assert (game.decision.about.amount, game.labels) == (1, ["add 1", "pass"])
    assert (me(game.choose("add 1")).hp, me(game).gold) == (3, 0)


@rule("location.city-safe", "ability.cards-beat-rules")
def test_nothing_is_put_on_the_city():
    prowl = night(CALM, lying("briar_imp"))
    assert sorted(prowl.offered("pick")) == ["blessed_grove", "bone_gulch", "shrouded_glade"]
    game = night("troll_king", content=pack(f'[nights.troll_king]\nlocation = "{CITY}"'))
    assert (game.state.encounters, discards(game, "night")) == ({}, ["troll_king"])
    assert night("riots_in_the_sprawl").state.obstacles == {CITY: 1}


def test_a_die_can_be_raised_and_a_card_unveiled():
    game = start("turn", hero(assets=["ring_of_nudging"]), lying("old_windmill"))
    game.choose("confront old_windmill sneak").roll(1, 2, 2).choose(
        "confront old_windmill sneak"
    ).roll(1, 3, 2)
    assert game.choose("use ring_of_nudging").happened(gk.Tested)[-1].dice == (1, 5, 2)
    smith = hero(hero_class="wizard", chapter=4, skills=("runesmith",), assets=["swift_courser"])
    assert me(start("turn", smith).choose("use swift_courser", "use runesmith")).veiled == (
        "runesmith",
    )


def test_an_ambusher_seizes_surprise_and_a_soldier_denies_it():
    def pools(**fields):
        return score(start("turn", hero(**fields)).choose("search").draw("hollow_stag"), 0, 0)

    assert pools(hero_class="rogue", chapter=4, skills=("ambusher",)) == [2, 5]
    assert pools(hero_class="soldier") == [2, 4]


def test_gloom_can_be_lifted():
    priest = hero(hero_class="priest", chapter=4, skills=("dawnbringer",))
    assert start("turn", priest, gloom(WOOD)).choose("use dawnbringer").state.gloom == ()


@pytest.mark.parametrize("card", [card.id for card in CONTENT.rewards.values() if card.bonus])
def test_each_rewards_bonus_counts(card):
    game = start("turn", hero(hero_class="wizard", assets=[card]))
    added = {name: value(game, name) - (5 if name == "study" else 3) for name in ATTRIBUTES}
    assert {name: n for name, n in added.items() if n} == dict(CONTENT.rewards[card].bonus)


@pytest.mark.parametrize(
    ("fields", "name", "against", "change"),
    [
        ({"race": "dark_elf", "at": "thornbrake"}, "dice", "", 1),
        ({"race": "dwarf", "at": "spire_tor"}, "dice", "", 1),
        ({"race": "dwarf"}, "dice", "", 0),
        ({"race": "half_elf", "chapter": 3, "skills": ("trekker",)}, "battle_dice", "", 1),
        ({"race": "half_elf"}, "battle_dice", "", 0),
        ({"race": "orc"}, "battle_dice", "kobold", 1),
        ({"at": "thornbrake"}, "foe_dice", "kobold", 1),
        ({"at": "blessed_grove"}, "rest_healing", "", 1),
        ({"assets": ["doom_shield"], "veiled": ("doom_shield",)}, "foe_dice", "kobold", -1),
        ({"assets": ["giant_slayer"]}, "battle_dice", "false_prophet", 0),
        ({"assets": ["magistrate"]}, "target", "marsh_hag", -1),
        ({"assets": ["mend"]}, "dice", "unpick_the_wards", 1),
        ({"at": "thornbrake"}, "target", "find_the_foundling", 1),
        ({}, "target", "unmask_the_cult", 0),
    ],
)
def test_a_modifier_and_its_conditions(fields, name, against, change):
    game = start("turn", hero(**fields), gloom("thornbrake"))
    assert modified_value(game, me(game), name, 5, against) == 5 + change


@rule("ability.hero-may")
@pytest.mark.parametrize(("answer", "fate"), [("use abbot", 5), ("pass", 4)])
def test_an_optional_enters_play_ability_can_be_declined(answer, fate):
    text = '[[rewards.abbot.abilities]]\nwhen = "enters_play"\noptional = true\n'
    text += 'do = [{ type = "gain", track = "fate" }]'
    holder = hero(CONTENT.rewards["abbot"].location, rumours=["abbot"])
    game = start("turn", holder, content=pack(text)).choose("discover abbot", answer)
    assert me(game).fate == fate


def test_a_plot_can_cost_an_asset_and_a_kill_can_cost_fate():
    plot = table_with(plots={"forged_lineage": WOOD})
    game = start("turn", hero(assets=["squire"]), plot, ancients=["deacon_of_betrayal"])
    assert me(game.choose("clear forged_lineage").draw("pony")).assets == ()
    prophet = start("turn", hero(), lying("false_prophet")).choose("provoke false_prophet")
    score(prophet, 0, 3)
    assert me(prophet).fate == 3


def test_two_cards_cannot_unveil_each_other_through_a_choice():
    text = """
        [[races.human.abilities]]
        when = "any_time"
        deed = true
        costs = [{ type = "veil" }]
        do = [{ type = "choose", options = [{ label = "a", do = [{ type = "unveil" }] }] }]
    """
    game = start("turn", hero(), content=pack(text)).choose("use human")
    assert me(game).veiled == ("human",) and not game.offered("use")


def discover(card, *more, **fields):
    holder = hero(CONTENT.rewards[card].location, rumours=[card], **fields)
    return start("turn", holder, content=pack("".join(more)) if more else None).choose(
        f"discover {card}"
    )


@rule("ability.enters-play", "ability.leaves-play", "limit.unique-keyword")
@pytest.mark.parametrize("goes", ["abbot", "acolyte"])
def test_a_duplicate_enters_play_whichever_is_discarded(goes):
    game = discover("abbot", assets=["acolyte"]).choose(f"sacrifice {goes}")
    assert me(game).fate == 5 and discards(game, "ally") == [goes]


@rule("ability.enters-play", "ability.leaves-play")
def test_a_discarded_duplicate_enters_play_before_it_leaves():
    gains = ability("rewards.abbot", "enters_play", '{ type = "gain", track = "gold", amount = 3 }')
    loses = ability("rewards.abbot", "leaves_play", '{ type = "lose", track = "gold" }')
    assert (
        me(discover("abbot", gains, loses, assets=["acolyte"]).choose("sacrifice abbot")).gold == 2
    )


@rule("spell.study-minimum", "ability.enters-play", "ability.leaves-play")
@pytest.mark.parametrize("when", ["enters_play", "leaves_play"])
@pytest.mark.parametrize(("hero_class", "fate"), [("warrior", 4), ("wizard", 5)])
def test_a_spell_beyond_the_hero_does_nothing_as_it_comes_or_goes(when, hero_class, fate):
    gains = ability("rewards.renewal", when, '{ type = "gain", track = "fate" }')
    game = discover("renewal", gains, hero_class=hero_class, assets=["mend"])
    assert me(game.choose("sacrifice renewal")).fate == fate


@rule("term.immune")
@pytest.mark.parametrize(
    ("immune", "hp", "dice"), [("spell", 3, 7), ("ally", 1, 7), ("item", 3, 5)]
)
def test_immunity_blanks_abilities_that_do_not_name_the_foe(immune, hp, dice):
    foe = pack(f'[encounters.ravenous_werewolf]\nimmune = ["{immune}"]')
    victim = hero(hp=2, assets=["martyr", "thorned_mail"])
    game = start("turn", victim, lying("ravenous_werewolf"), content=foe)
    score(game, 1, 0)
    assert me(game).hp == hp and score(game.choose("pass"), 0, 0)[1] == dice


@rule("setup.tokens", "setup.first-day-ap", "hero.max-health")
@pytest.mark.parametrize(("health", "hp"), [(5, 4), (3, 3)])
def test_a_hero_starts_with_4_hp_or_their_lower_maximum(health, hp):
    game = tt.new_game(NAME, 1, races=["elf"], content=pack(f"[races.elf]\nhealth = {health}"))
    while game.decision.kind != "action":
        game.apply(game.legal_actions()[0])
    assert (me(game).hp, me(game).ap, me(game).max_hp) == (hp, hp, health)


@rule("confront.defeat")
@pytest.mark.parametrize(
    ("tested", "scored", "then"), [("sneak", 2, "loot_step"), ("study", 3, "action")]
)
def test_a_target_can_depend_on_the_attribute_tested(tested, scored, then):
    easier = pack("""[[races.human.modifiers]]
    value = "target"
    add = -1
    conditions = [{ type = "testing", attribute = "sneak" }]""")
    game = start("turn", hero(), lying("remote_town"), content=easier)
    assert gk.successes_needed(game, me(game), "remote_town", tested) == scored + (
        tested == "study"
    )
    score(game.choose(f"confront remote_town {tested}"), scored)
    game.expect(then)
