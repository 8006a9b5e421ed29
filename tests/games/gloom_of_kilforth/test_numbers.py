"""The rules follow the `numbers` of a pack."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import check, table_with

from .table import CALM, CITY, NAME, WOOD, claim, fallen, hero, lying, me, night, pack, start

RUMOURS = ["kobold", "devil", "cleric", "druid", "gargoyle", "mend", "abbot", "hill_ogre"]
LEAST = {
    "hand_limit": 2, "asset_limit": 1, "loot_limit": 0, "starting_hp": 1, "starting_fate": 0,
    "extra_ap": 0, "recovered_hp": 1, "chapter_gold": 0, "scaled_chapter_gold": 0,
    "cards_on_sale": 1, "early_gloom_cards": 0, "days": 6,
}  # fmt: skip
MOST = {
    "hand_limit": 100, "asset_limit": 100, "loot_limit": 100, "starting_hp": 100,
    "starting_fate": 10_000, "extra_ap": 20, "recovered_hp": 10_000, "chapter_gold": 10_000,
    "scaled_chapter_gold": 10_000, "cards_on_sale": 20, "early_gloom_cards": 24, "days": 2,
}  # fmt: skip


def numbers(**changes):
    return pack("[numbers]\n" + "".join(f"{name} = {n}\n" for name, n in changes.items()))


@pytest.mark.parametrize("ends", [LEAST, MOST], ids=["least", "most"])
def test_either_end_of_each_range_can_be_played(ends):
    check(NAME, games=3, variants=True, content=numbers(**ends))
    game = tt.new_game(NAME, seed=0, content=numbers(**ends))
    tt.play(game, "heuristic")
    assert game.view(0).encode().flat() and game.view(0).svg() and game.evaluate()


@pytest.mark.parametrize(("held", "asked"), [(7, "action"), (8, "limit")])
def test_a_hand_of_eight(held, asked):
    game = start(
        "turn", hero(rumours=RUMOURS[:held]), lying("farmer"), content=numbers(hand_limit=8)
    )
    assert claim(game.choose("overcome farmer"), "farmer").decision.kind == asked


def test_each_limit_is_its_own():
    content = numbers(asset_limit=1, loot_limit=2, hand_limit=3)
    full = {"assets": ["squire"], "loot": ["salve", "salve"], "rumours": ["mend", "devil", "druid"]}
    game = start("turn", hero(**full), table_with(obstacles={WOOD: 1}), content=content)
    assert game.choose("clear").draw("whetstone").labels == ["discard salve", "discard whetstone"]
    game.choose("discard salve", "discover mend")
    assert game.labels == ["sacrifice squire", "sacrifice mend"]


@pytest.mark.parametrize(("starting_hp", "hp"), [(2, 2), (9, 4)])
def test_what_a_hero_starts_with(starting_hp, hp):
    content = numbers(starting_hp=starting_hp, starting_fate=7, extra_ap=2)
    game = tt.new_game(NAME, seed=0, content=content, races=["human"], classes=["warrior"])
    while game.decision.kind != "action":
        game.apply(game.legal_actions()[0])
    assert (me(game).hp, me(game).max_hp, me(game).fate, me(game).ap) == (hp, 4, 7, hp + 2)


def test_the_price_of_a_chapter():
    content = numbers(chapter_gold=1, scaled_chapter_gold=3)
    games = [
        start("turn", hero(chapter=2), content=content, scaled_chapter_cost=s)
        for s in (False, True)
    ]
    assert [gk.chapter_cost(game, me(game)) for game in games] == [1, 6]


def test_the_cards_on_sale():
    game = start("turn", hero(CITY, gold=20), content=numbers(cards_on_sale=2))
    game.choose("market", "purchase item").draw("short_sword", "gilded_sword")
    assert game.labels == ["buy short_sword", "buy gilded_sword"]


def test_the_hp_of_a_hero_who_wakes():
    assert me(start("dawn", fallen(0), content=numbers(recovered_hp=3))).hp == 3


def test_early_gloom():
    game = start("turn", early_gloom=True, content=numbers(early_gloom_cards=5))
    assert (len(game.state.gloom), gk.days_left(game)) == (5, 20)


@pytest.mark.parametrize(("day", "is_over"), [(9, False), (10, True)])
def test_a_game_of_ten_days(day, is_over):
    table, content = table_with(day=day), numbers(days=10)
    assert gk.days_left(start("turn", table, content=content)) == 11 - day
    assert night(CALM, table, content=content).is_over == is_over


def test_each_day_needs_a_night_card():
    with pytest.raises(tt.ContentError, match=r"pack.toml:2: numbers.days: each Day needs"):
        tt.new_game(NAME, content=numbers(days=26))
