"""Gloom of Kilforth played from end to end."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

import tabletop_engine as tt
from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import (
    check,
    check_game,
    check_golden,
    check_ledger,
    check_windows,
    explore,
    positions,
    table_with,
)

from . import properties
from .table import CITY, CONTENT, NAME, ancient, fate_spent, hero, lying, me, rivals, start

HERE = Path(__file__).parent


def test_every_ledger_entry_is_proved():
    check_ledger(NAME, HERE)


def test_the_contract():
    """A game of each variant. From seed 0 one has 8,000 decisions, so that is for the sweep."""
    assert not check_game(NAME, seed=14, every=400).skipped


def test_the_properties():
    assert len(properties.ALL) >= 15
    check(NAME, *properties.ALL, games=14, seed=7, variants=True)


def test_no_skipped_window_loses_a_choice():
    tried = check_windows(NAME, steps=30, variants=True).moves_tried
    assert {"moved", "enemy", "trap", "before_roll", "tested", "victory"} <= set(tried)


@settings(max_examples=15, derandomize=True, deadline=None)
@given(positions(NAME, players=2))
def test_the_properties_from_any_position(game):
    explore(game, *properties.ALL, decisions=40)


ENDINGS = {
    "victory": ([hero(chapter=6, assets=["flaming_blade", "short_sword"]), ancient(damage=3)], {}),
    "eliminated": ([hero(chapter=6, hp=1), lying("cleric", "remote_town", at="thornbrake")], {}),
    "out_of_time": ([hero(gold=3)], {}),
    "pyrrhic": ([hero(gold=3)], {"mode": "competitive", "players": 2}),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_golden_playthrough_of_each_ending(ending):
    arranged, options = ENDINGS[ending]

    def arrange(state):
        for step in (fate_spent, table_with(day=25), *arranged):
            step(state)

    game = check_golden(HERE / "golden" / f"{ending}.txt", NAME, 1, arrange, **options)
    assert game.result.ending == ending


def test_the_heuristic_wins_and_random_play_does_not():
    assert tt.simulate(NAME, "heuristic", games=20).wins[0] >= 6
    assert tt.simulate(NAME, "random", games=20).wins[0] == 0


def test_the_heuristic_gathers_the_party_for_finales():
    party = [hero(CITY, seat, chapter=5) for seat in range(2)]
    game = start("turn", *party, players=2, gather_for_finale=True, seed=1).clone(seed=1)
    tt.play(game, "heuristic")
    assert me(game).chapter == me(game, 1).chapter == gk.COMPLETE


@pytest.mark.parametrize("scaled", [False, True])
def test_the_heuristic_heals_only_with_gold_that_its_chapter_can_spare(scaled):
    game = start("turn", hero(CITY, hp=3, gold=3), scaled_chapter_cost=scaled).choose("market")
    assert (gk.HeuristicBot().choose(game.view(0)) == gk.Heal(0)) == scaled  # it costs 5, or 2


def test_the_evaluation_rises_with_progress_when_time_is_short():
    armed = {"assets": ["gilded_sword", "doom_shield"]}
    steps = [hero(), hero(chapter=3), hero(chapter=5), hero(chapter=6, **armed)]
    values = [start("turn", step, table_with(day=20)).evaluate()[0] for step in steps]
    assert values == sorted(set(values)) and values[0] < 0.5 < values[-1]


def test_rivals_share_one_victory_and_the_one_who_is_ahead_has_most_of_it():
    ahead, behind = rivals(hero(chapter=3)).evaluate()
    assert ahead > 0.5 > behind and ahead + behind == pytest.approx(1)
    poor, rich = rivals(hero(), hero(seat=1, gold=12), table_with(day=25)).evaluate()
    assert rich > 0.5 > poor  # nobody can finish a saga in a Day, so the gold decides


def test_a_party_shares_one_chance_which_each_hero_raises():
    def chances(chapter):
        party = hero(chapter=5), hero(seat=1, chapter=chapter), table_with(day=20)
        return start("turn", *party, players=2).evaluate()

    assert chances(5)[0] == chances(5)[1] > chances(1)[0]


def test_the_table_as_text_and_as_a_picture():
    crowded = table_with(obstacles={"thornbrake": 2}, plots={"wreckers": "root_hollow"}, day=9)
    game = rivals(
        hero(chapter=6, rumours=["mend"]), hero(CITY, 1, chapter=5), lying("kobold"), crowded
    )
    text, svg = game.view(1).describe(), game.view(1).svg()
    assert max(map(len, text.splitlines())) <= 80 and ElementTree.fromstring(svg).tag.endswith(
        "svg"
    )
    for shown in (text, svg):
        assert "Kobold" in shown and "Prince of Ruin" in shown and "Mend" not in shown


@pytest.mark.tabletop_sweep
def test_the_contract_and_the_properties_in_longer_games():
    assert not check_game(NAME, games=14, every=100).skipped
    check(NAME, *properties.ALL, games=70, variants=True)


@pytest.mark.tabletop_sweep
def test_two_thousand_mixed_games():
    coverage = check(NAME, games=2000, variants=True)
    assert not (coverage.unseen_cards or coverage.unseen_endings or coverage.endings["truncated"])


@pytest.mark.tabletop_sweep
@pytest.mark.parametrize(("players", "games"), [(1, 200), (4, 20)])
def test_the_heuristic_completes_every_saga_and_beats_every_ancient(players, games):
    sagas, ancients = set(), set()
    for seed in range(games):
        game = tt.new_game(NAME, seed=seed, players=players)
        assert not tt.play(game, "heuristic").truncated
        sagas |= {each.saga for each in game.state.heroes if each.chapter == gk.COMPLETE}
        ancients |= {each.card for each in game.state.ancients if each.defeated}
    assert (sagas, ancients) == (set(CONTENT.sagas), set(CONTENT.ancients))
