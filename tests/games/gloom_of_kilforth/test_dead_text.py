"""A card does what it says, or is refused."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import gloom_of_kilforth as gk

from .table import (
    NAME,
    WOOD,
    ability,
    ancient,
    champion,
    hero,
    lying,
    me,
    night,
    pack,
    score,
    start,
)

HUMAN, KOBOLD, TOWN = "races.human", "encounters.kobold", "encounters.remote_town"
GOLD = '{ type = "gain", track = "gold" }'


def does(host, when, outcome, more="", **fields):
    return ability(host, when, f'{{ type = "{outcome}"{more and ", "}{more} }}', **fields)


def modifier(host, value, condition=""):
    return f'[[{host}.modifiers]]\nvalue = "{value}"\nadd = 1\nconditions = [{condition}]'


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (does(HUMAN, "before_roll", "reroll"), "races.human: reroll needs dice that can still"),
        (does(HUMAN, "tested", "add_success"), "not yet settled"),
        (does(HUMAN, "engagement", "wound_foe"), "needs a battle"),
        (does(TOWN, "trap", "wound_foe"), "needs a battle"),
        (does(HUMAN, "camp", "gain_ap"), "who has not made Camp"),
        (does(HUMAN, "moved", "prowl"), "an encounter on the map"),
        (does(HUMAN, "moved", "heal_ancient"), "an Ancient's card"),
        (does(KOBOLD, "hero_defeated", "heal"), "who is not defeated"),
        (does(KOBOLD, "confront", "heal"), "confront never comes"),
        (does("plots.wreckers", "trap", "relocate", 'to = "city"'), "not battling an Ancient"),
        (does("nights.tremors", "revealed", "spread_gloom"), "not in gloom"),
        (
            does("nights.gloom_stalker", "night", "prowl")
            + does("nights.gloom_stalker", "enters_play", "spread_gloom"),
            "not in gloom",
        ),
        (does(HUMAN, "after_roll", "grant", 'value = "dice", until = "roll"'), "to be counted"),
        (does(HUMAN, "before_roll", "grant", 'value = "target", until = "roll"'), "is not read"),
        (does(KOBOLD, "trap", "heal", costs='[{ type = "veil" }]'), "veil needs a race"),
        (does(HUMAN, "moved", "heal", attribute='"fight"'), "only a trophy"),
        (does(HUMAN, "moved", "heal", replaces='"rest"'), "only an ability at action"),
        (does(TOWN, "trophy", "heal", attribute='"fight"'), "no fight with which"),
        (modifier(KOBOLD, "target"), "target is never read.*map_modifiers"),
        (modifier("locations.old_wood", "gloom_loss"), "gloom side only"),
        (modifier(HUMAN, "foe_dice", '{ type = "testing", attribute = "fight" }'), "needs a Test"),
        (f"[{TOWN}]\nhealth = 2", "no rule reads the health"),
        ("[loot.salve]\ngold = 2", "no rule reads the gold"),
        ("[encounters.goat_path]\nbonus = { fight = 1 }", "no rule reads the bonus"),
        ("[plots.rust_plague]\nto_defeat = { successes = 2 }", "and no test"),
    ],
    ids=lambda value: value[-24:],
)
def test_text_that_could_never_take_effect_is_refused(text, why):
    with pytest.raises(tt.ContentError, match=why):
        tt.new_game(NAME, content=pack(text))


def test_what_a_defeated_hero_cannot_take_can_still_fall_on_the_others():
    content = pack(does(KOBOLD, "hero_defeated", "each", f"do = [{GOLD}]"))
    game = start("turn", hero(hp=1), lying("kobold"), players=2, content=content)
    score(game, 1, 0)
    assert (me(game).gold, me(game, 1).gold) == (0, 1)


@pytest.mark.parametrize("host", ["ancient_abilities.ruin", "plots.wreckers"])
def test_an_ancient_can_heal_in_battle(host):
    content = pack(does(host, "round_start", "heal_ancient", "amount = 2"))
    hurt = ancient(damage=3, plots=("wreckers",))
    game = start("turn", champion(), hurt, content=content).choose("assault prince_of_ruin")
    assert game.state.find(gk.Engagement).damage == 1


def test_a_card_prowls_from_where_it_lies_whatever_sets_it_off():
    content = pack(does(KOBOLD, "gloom_falls", "prowl"))
    game = night("howling_gale", lying("kobold"), content=content)
    assert sorted(game.offered("pick")) == ["blessed_grove", "bone_gulch", "shrouded_glade"]


@pytest.mark.parametrize("hidden", [False, True])
def test_a_deed_that_a_card_offers_as_it_comes_or_is_defeated_is_not_for_a_hidden_hero(hidden):
    deeds = [
        ability(TOWN, "trophy", GOLD, deed="true"),
        ability("rewards.mend", "enters_play", GOLD, deed="true", label='"gift"'),
    ]
    table = [hero(hidden=hidden, rumours=["mend"]), lying("remote_town")]
    game = start("turn", *table, content=pack("".join(deeds))).choose("discover mend")
    assert ("use mend gift" in game.labels) != hidden
    score(game.pass_until("action").choose("confront remote_town sneak"), 3)
    assert ("use remote_town" in game.choose("take_gold", "keep remote_town").labels) != hidden


def test_a_loss_of_hp_is_against_the_foe_that_the_hero_faces():
    undead = '[{ type = "against", keyword = "undead" }]'
    content = pack(ability(HUMAN, "hp_lost", GOLD, conditions=undead))
    for foe, gold in [("bog_wight", 1), ("hill_ogre", 0)]:
        game = start("turn", hero(), lying(foe), content=content)
        score(game, 1, 0)
        assert me(game).gold == gold


def test_the_odds_allow_for_a_bonus_in_one_kind_of_test():
    content = pack(modifier(HUMAN, "dice", '{ type = "testing", attribute = "sneak" }'))
    game = start("turn", hero(WOOD), lying("remote_town"), content=content)
    assert [gk.best_dice(game, me(game), each) for each in ("sneak", "study")] == [4, 3]
    assert score(game.choose("confront remote_town sneak"), 0) == [4]


@pytest.mark.parametrize(("when", "cost"), [("hp_lost", "pay_hp"), ("leaves_play", "sacrifice")])
def test_a_price_that_is_paid_after_a_roll_can_set_off_a_change_of_dice(when, cost):
    pays = ability(
        "rewards.squire", "after_roll", "", deed="true", costs=f'[{{ type = "{cost}" }}]'
    )
    content = pack(pays + does("rewards.squire", when, "raise_die"))
    game = start("turn", hero(assets=["squire"]), lying("remote_town"), content=content)
    game.choose("confront remote_town sneak").roll(4, 1, 1).choose("use squire")
    assert me(game.pass_until("action")).successes("remote_town") == 1
