"""A pack with awkward figures or text is refused, or plays."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import gloom_of_kilforth as gk

from .table import NAME, hero, lying, me, pack, start

TESTS_ITSELF = """[[races.human.abilities]]
when = "before_roll"
do = [{ type = "make_test", attribute = "sneak" }]
"""


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("[races.human]\nhealth = 0", "human.health: must be from 1"),
        ('[races.ghost]\nname = "Ghost"', "ghost.*health"),
        ("[ancients.prince_of_ruin]\nhealth = 0", "ruin.health: must be from 1"),
        ("[loot.two_gold]\ncopies = -1", "copies: must be from 0"),
        (TESTS_ITSELF + 'costs = [{ type = "pay_gold", amount = 0 }]', "set itself off"),
        (TESTS_ITSELF + 'limit = { per = "day", times = 5000 }', "set itself off"),
    ],
    ids=range(6),
)
def test_a_figure_that_would_fail_in_play_is_refused(text, why):
    with pytest.raises(tt.ContentError, match=why):
        tt.new_game(NAME, content=pack(text))


def test_an_ability_may_set_itself_off_50_times():
    content = pack(TESTS_ITSELF + 'limit = { per = "day", times = 50 }')
    game = start("turn", hero(), lying("old_windmill"), content=content, seed=1)
    game.choose("confront old_windmill sneak")
    assert len([each for each in game.happened(gk.Tested) if each.purpose == "event"]) == 50


@pytest.mark.parametrize(("fight", "dice"), [(-20, 0), (10_000, 1000)])
@pytest.mark.filterwarnings("ignore:.*is below 0")
def test_a_pool_has_0_to_1000_dice(fight, dice):
    text = f"[races.human]\nfight = {fight}\n[encounters.kobold]\nfight = {fight}"
    game = start("turn", hero(hero_class="bard"), content=pack(text))
    assert gk.best_dice(game, me(game), "fight") == gk.foe_dice(game, me(game), "kobold") == dice


def test_a_battle_that_would_take_for_ever_is_a_stalemate():
    giants = pack(
        "[races.human]\nfight = 1\n[ancients.prince_of_ruin]\nfight = 0\nhealth = 10000\n"
    )
    there = tt.new_game(NAME, content=giants).content.ancients["prince_of_ruin"].location

    def arrived(state):
        state.ancients[0].location = there

    game = start(
        "turn",
        hero(there, hero_class="bard", chapter=gk.COMPLETE),
        arrived,
        content=giants,
        ancients=["prince_of_ruin"],
        first_game=True,
        through="turn",
        seed=1,
    )
    game.choose("assault prince_of_ruin")
    assert game.happened(gk.Stalemated) and len(game.happened(gk.Skirmished)) == 1000


def test_a_keyword_forges_no_line():
    word = '"odd\\nFORGED"'
    chapters = f'{{ keywords = [{word}], small_party = "item" }},' * 4
    text = f"""[sagas.take_fortress]\nchapters = [{chapters}]\n[rewards.mend]\nkeywords = [{word}]
    [[rewards.mend.abilities]]
    when = "camp"
    costs = [{{ type = "pay_asset", keyword = {word} }}]
    do = [{{ type = "sacrifice_asset", keyword = {word} }}]"""
    game = start("turn", hero(), content=pack(text))
    assert "odd_forged" in game.view(0).describe()
    assert game.content.rewards["mend"].text.count("Odd Forged") == 3  # keyword, cost, outcome
