"""What the cards of a real box can say, though none of ours does."""

import pytest
from attrs import frozen

import tabletop_engine as tt
from tabletop_engine.core import Condition, Cost, Fired, Outcome
from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import check, scenario, table_with

from .table import (
    CONTENT,
    NAME,
    WOOD,
    ability,
    claim,
    discards,
    does,
    hand,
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

GOLD = '{ type = "gain", track = "gold" }'
SAGA = (
    f"""
[[sagas.take_fortress.chapters]]
keywords = ["plains"]
small_party = "enemy"
modifiers = [{{ value = "sneak", add = 2 }}]
abilities = [
    {{ deed = true, limit = {{ per = "day" }}, do = [{GOLD}] }},
    {{ when = "leaves_play", do = [{{ type = "gain", track = "fate", amount = 3 }}] }},
]
[[sagas.take_fortress.chapters]]
keywords = ["plains"]
small_party = "enemy"
abilities = [{{ deed = true, limit = {{ per = "day" }}, do = [{{ type = "gain_ap" }}] }}]
"""
    + 2 * '[[sagas.take_fortress.chapters]]\nkeywords = ["plains"]\nsmall_party = "enemy"\n'
)
TWO_TYPES = '[classes.warrior]\nother_skill_types = ["pious"]\n'
COPIES = "[encounters.kobold]\ncopies = 3\n[encounters.farmer]\ncopies = 2\n"
PLOTS = '[plots.wreckers]\nterrain = "plains"\nloot = 2\n[plots.rust_plague]\nterrain = "plains"\n'
SLIPPERY = '[races.human]\nmodifiers = [{ value = "foe_sneak", add = 2 }]\n'


def ready_to_regale(text, *rumours):
    return start(
        "turn", hero(gold=5, rumours=["farmer", "devil", *rumours], fate=0), content=pack(text)
    )


def test_a_chapters_text_is_for_the_hero_who_is_on_it():
    game = start("turn", hero(), players=2, content=pack(SAGA))
    assert (value(game, "sneak"), value(game, "sneak", seat=1)) == (3 + 2, 5)
    game.choose("use take_fortress chapter_1")
    assert me(game).gold == 1 and not game.offered("use")
    assert game.happened(Fired)[0].card.startswith("take_fortress")


def test_a_completed_chapter_leaves_play_for_the_next():
    game = ready_to_regale(SAGA).choose("regale", "learn brawler").pass_until("action")
    assert (me(game).fate, value(game, "sneak")) == (3, 3)
    assert game.offered("use") == ["take_fortress chapter_2"]


def test_a_defeated_hero_has_nothing_from_their_chapter():
    fallen = hero(gk.CITY, hp=0, defeated=True, camped=True)
    assert value(start("turn", fallen, players=2, content=pack(SAGA)), "sneak") == 3


@rule("chapter.skill-supply")
def test_a_class_with_two_skill_types_learns_from_both_and_has_both_keywords():
    game = ready_to_regale(TWO_TYPES, "kobold").choose("regale")
    offered = [CONTENT.skills[skill].skill_type for skill in game.offered("learn")]
    assert sorted(offered) == ["martial", "martial", "pious", "pious"]
    game = start("turn", hero(), lying("cleric", "farmer"), content=pack(TWO_TYPES))
    assert game.offered("overcome") == ["cleric", "farmer"]


@pytest.mark.parametrize(("successes", "evaded"), [(2, ()), (3, ("hill_ogre",))])
def test_a_card_changes_a_foes_sneak(successes, evaded):
    game = start("turn", hero(hidden=True), lying("hill_ogre"), content=pack(SLIPPERY))
    assert game.view(0).odds(gk.Evade()) == pytest.approx(1 / 27)  # Sneak 1 + 2, on three dice
    score(game.choose("evade"), successes)
    assert me(game).evaded == evaded


def test_evading_without_a_roll_goes_by_the_changed_sneak():
    table = hero(hidden=True), lying("hill_ogre")
    assert "roll_to_evade" in start("turn", *table, auto_evade=True).labels
    tied = start("turn", *table, auto_evade=True, content=pack(SLIPPERY))
    assert "roll_to_evade" not in tied.labels


@rule("night.plot")
def test_a_plot_appears_on_its_own_type_of_location():
    game = night("howling_gale", content=pack(PLOTS))  # Lark Heath, of the Plains
    assert sorted(game.labels) == ["rust_plague", "wreckers"]
    assert game.draw("wreckers").state.plots == {"wreckers": "lark_heath"}
    assert len(game.state.decks["prince_of_ruin_plots"]) == 5
    in_the_forest = night("the_wild_hunt", content=pack(PLOTS)).labels
    assert len(in_the_forest) == 4 and "wreckers" not in in_the_forest


def test_a_plot_gives_the_loot_that_it_shows():
    game = start("turn", hero(), table_with(plots={"wreckers": WOOD}), content=pack(PLOTS))
    score(game.choose("clear wreckers"), 2)
    assert me(game.draw("salve", "salve")).loot == ("salve", "salve")


def test_an_encounter_has_its_own_reward_icon():
    game = start(
        "turn", hero(), lying("farmer"), content=pack('encounters.farmer.reward = "spell"')
    )
    assert hand(game.choose("overcome farmer", "take_gold", "draw_reward").draw("mend")) == ["mend"]


def test_each_copy_of_an_encounter_is_a_card_of_its_own():
    table = hero("green_meadows"), lying("farmer", at="lark_heath")
    game = start("turn", *table, content=pack(COPIES))
    assert len(game.state.decks["badlands"]) == len(CONTENT.decks["badlands"]) + 2
    game.choose("search").draw("farmer#2").pass_until("action")
    claim(game.choose("overcome farmer#2"), "farmer#2")
    assert (hand(game), game.state.encounters) == (["farmer#2"], {"farmer": "lark_heath"})


def test_a_copy_has_the_abilities_of_its_card_and_goes_to_its_pile():
    game = start("turn", hero("ashen_flats"), content=pack(COPIES)).choose("search")
    score(game.draw("kobold#3"), 0, 2)
    game.choose("take_gold", "draw_reward").draw("short_sword")
    assert (me(game).hp, discards(game, "badlands")) == (3, ["kobold#3"])  # by its Trap


def test_all_of_these_keep_the_invariants():
    content = pack(SAGA + TWO_TYPES + COPIES + PLOTS + SLIPPERY)
    check(NAME, games=2, content=content, classes=["warrior"], ancients=["prince_of_ruin"])


def test_a_card_that_calls_for_a_test_gives_its_bonus_once():
    test = '{ type = "make_test", attribute = "fight" }'
    text = ability("rewards.squire", "any_time", test, deed="true", limit='{ per = "day" }')
    game = start("turn", hero(assets=["squire"]), content=pack(text)).choose("use squire")
    assert score(game, 0) == [5 + 1]


def test_a_negative_fight_is_a_slip():
    with pytest.warns(tt.ContentWarning, match="pack.toml:2: encounters.kobold.fight: -4 is below"):
        tt.new_game(NAME, content=pack("[encounters.kobold]\nfight = -4"))


def test_our_decks_are_as_large_as_those_of_the_box():
    counts = {
        section: sum(card.in_the_box for card in getattr(CONTENT, section).values())
        for section in gk.GAME.box
    }
    assert counts == gk.GAME.box


@frozen
class Windfall(Outcome):
    says = "double your gold"

    def apply(self, ctx, on):
        ctx.state.heroes[on.actor].gold *= 2


@frozen
class Wealthy(Condition):
    says = "you have gold"

    def holds(self, at, on):
        return at.state.heroes[on.actor].gold > 0


@frozen
class Tempt(Cost):
    says = "discard a Fate token"

    def payable(self, at, on):
        return at.state.heroes[on.actor].fate > 0

    def pay(self, ctx, on):
        ctx.state.heroes[on.actor].fate -= 1


def test_a_variants_own_clauses_work_on_our_cards():
    terms = {
        "deed": "true",
        "conditions": '[{ type = "wealthy" }]',
        "costs": '[{ type = "tempt" }]',
    }
    text = ability("races.human", "any_time", '{ type = "windfall" }', **terms)
    house = tt.variant(NAME, "windfalls", vocabulary=[Windfall, Wealthy, Tempt], content=pack(text))
    assert not scenario(house, [hero(gold=0, fate=1)], "turn").offered("use")
    game = scenario(house, [hero(gold=3, fate=1)], "turn").choose("use human")
    assert (me(game).gold, me(game).fate, game.offered("use")) == (6, 0, [])
    assert game.content.races["human"].text.endswith(
        "As a Deed, if you have gold, you may discard a Fate token to double your gold."
    )


def test_a_chapter_can_have_a_modifier_or_an_ability_alone():
    chapter = '[[sagas.take_fortress.chapters]]\nkeywords = ["plains"]\nsmall_party = "enemy"\n'
    text = chapter + 'modifiers = [{ value = "sneak", add = 2 }]\n' + chapter
    text += f'abilities = [{{ when = "action", do = [{GOLD}] }}]\n' + 2 * chapter
    assert start("turn", hero(chapter=2), content=pack(text)).offered("use")
    assert value(start("turn", hero(), content=pack(text)), "sneak") == 3 + 2


def test_unusual_lines_read_as_sentences():
    text = """[races.human]
    modifiers = [{ value = "dice" }, { value = "foe_dice", add = 1, maximum = 3 }]
    """
    text += ability("races.human", "camp", does("choose", 'options = [{ label = "wait" }]'))
    words = tt.new_game(NAME, content=pack(text)).content.races["human"].text
    assert "4 HP" in words and "either do nothing" in words
    assert "Your number of dice in a Test is unchanged." in words
    assert "The foe's Fight gets +1 and is at most 3." in words


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ("kobold", "Sneak 1 and 2 HP"),
        ("howling_gale", "A Weather card"),
        ("thornbrake", 'gloom side reads "The foe rolls 1 more die".'),
        ("wreckers", 'gives its Ancient "The foe rolls 1 more die".'),
        ("whispering_leaves", "a Study 2 Test"),
        ("sinkhole", "a Sneak Test"),
        ("fairy_ring", "you failed a Test"),
        ("press_gang", "either pay 2 gold, or lose 1 AP"),
        ("vampire", "Gloom costs you 1 less HP"),
        ("driving_rain", "Your Study gets -1"),
        ("doom_shield", "The foe rolls 1 fewer die"),
    ],
)
def test_a_cards_text_gives_its_figures(card, words):
    assert words in CONTENT.cards[card].text and "copies" not in CONTENT.cards[card].text
