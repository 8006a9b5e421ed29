"""Light in the Dark played from end to end."""

from collections import Counter
from pathlib import Path
from statistics import fmean
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

import tabletop_engine as tt
from tabletop_engine.games import light_in_the_dark as lid
from tabletop_engine.testing import (
    check,
    check_game,
    check_golden,
    check_ledger,
    explore,
    positions,
    table_with,
)

from . import properties
from .table import HIT, MISS, NAME, boss, card, enemy, fight, hero, move

HERE = Path(__file__).parent
HEROES = ["warden", "woodcutter", "huntress", "apothecary"]
DIFFICULTIES = {
    "easy": ["into_the_woods", "stock_the_satchel", "steel_yourself"],
    "moderate": ["first_remedy", "crimson_debt", "thin_the_horde"],
    "hard": ["clear_the_roads", "spreading_sickness", "last_light"],
}


def played(seed, **options):
    game = tt.new_game(NAME, seed=seed, **options)
    tt.play(game, "heuristic")
    return game.state.records[0]


def test_every_ledger_entry_is_proved():
    check_ledger(NAME, HERE)


def test_the_contract():
    assert not check_game(NAME, games=8, every=12).skipped


def test_the_contract_with_a_pack_that_adds_and_removes_cards(tmp_path):
    pack = tmp_path / "pack.toml"
    pack.write_text(
        "[terrain.16]\nremove = true\n[heroes.warden]\nremove = true\n"
        '[enemies.rat]\nname = "Rat"\norder = 5\ncopies = 3\ntokens = 2\nhealth = 1\nspeed = 2\n'
        "strength = 0\nreward = []\n"
        '[items.stilts]\nname = "Stilts"\ncopies = 9\nuses = 3\noptions = [{ type = "jump" }]'
    )
    assert check_game(NAME, every=30, content=pack).games == 4


def test_the_properties():
    assert len(properties.ALL) >= 15
    check(NAME, *properties.ALL, games=60, variants=True)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(positions(NAME))
def test_the_properties_from_arranged_tables(game):
    assert 0 <= game.evaluate()[0] <= 1
    explore(game, *properties.ALL, decisions=40)


LAST_CARDS = [card(f"{number:02}", number, 0) for number in range(1, 17)]
ENDINGS = {
    "victory": [
        *LAST_CARDS,
        hero("16.east", "firesword", health=6, strength=5),
        table_with(round=15),
    ],
    "defeated": [hero(health=1, strength=1), enemy("cultist", "f")],
    "out_of_time": [table_with(round=19)],
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_golden_playthrough_of_each_ending(ending):
    def arrange(state):
        for each in ENDINGS[ending]:
            each(state)

    assert check_golden(HERE / "golden" / f"{ending}.txt", NAME, 0, arrange).result.ending == ending


def test_the_heuristic_wins_and_random_play_does_not():
    """About 68 in 100, give or take three standard errors."""
    assert 54 <= tt.simulate(NAME, "heuristic", games=100).wins[0] <= 82
    assert tt.simulate(NAME, "random", games=100).wins[0] < 10


@pytest.mark.parametrize("sheet", HEROES)
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_every_hero_can_win_at_every_difficulty(sheet, difficulty):
    records = (played(seed, hero=sheet, quests=DIFFICULTIES[difficulty]) for seed in range(60))
    assert next(each for each in records if each.ending == "victory").difficulty == difficulty


def test_all_five_ratings_occur():
    unseen = {"try_again", "not_bad", "ok", "getting_good", "plague_doctor"}
    for seed in range(1000):
        unseen.discard(played(seed).rating)
        if not unseen:
            break
    assert not unseen


def test_the_evaluation_predicts_the_heuristics_results():
    bot, forecasts = lid.HeuristicBot(), []
    for seed in range(100):
        game, values = tt.new_game(NAME, seed=seed, hero=HEROES[seed % 4]), []
        while not game.is_over:
            values.append(game.evaluate()[0])
            game.rollout(lambda decision: bot.choose(game.view(0)), 10)  # noqa: B023
        forecasts += [(value, len(game.result.winners)) for value in values]
    rate = fmean(won for _, won in forecasts)
    assert fmean(value for value, _ in forecasts) == pytest.approx(rate, abs=0.08)
    assert fmean((value - won) ** 2 for value, won in forecasts) < 0.85 * rate * (1 - rate)


def test_the_evaluation_prefers_what_is_plainly_better():
    def value(*arrangements, rolls=None):
        game = move(*arrangements) if rolls is None else fight(*arrangements, rolls=rolls)
        return game.evaluate()[0]

    assert value(hero(health=2)) < value(hero(health=3)) < value(hero(health=3, strength=3))
    assert value(table_with(round=20)) < value(table_with(round=10))
    duel = hero("a", "torch_wand", health=2), boss("red_captain", "b")
    assert value(*duel, rolls=MISS) < value(*duel, rolls=()) < value(*duel, rolls=HIT)


def test_the_table_is_shown_as_text_and_as_a_picture():
    game = fight(
        hero("a", "greater_warcharm"), boss("red_captain", "b"), table_with(round=8), rolls=MISS
    )
    text = game.view(0).describe()
    assert max(map(len, text.splitlines())) <= 80
    for fact in ("Round 8 of 20", "[failed]", "[0/9]", "Fighting Red Captain, Health 5", "makes 6"):
        assert fact in text
    labels = [each.text for each in ElementTree.fromstring(game.view(0).svg())]
    assert {"@", "B!", "00", "17", "Greater Warcharm (2 uses)"} <= set(labels)


@pytest.mark.tabletop_sweep
def test_more_crowns_mean_fewer_wins():
    wins = Counter(s for s in HEROES for seed in range(1000) if played(seed, hero=s).score)
    two_crowns = wins["woodcutter"], wins["huntress"]
    assert wins["warden"] > max(two_crowns) and min(two_crowns) > wins["apothecary"]


@pytest.mark.tabletop_sweep
def test_two_thousand_mixed_games():
    coverage = check(NAME, *properties.ALL, games=2000, variants=True)
    print(coverage)
    assert not coverage.endings["truncated"]
    assert (coverage.unseen_cards, coverage.unseen_endings, coverage.unseen_events) == ([], [], [])
