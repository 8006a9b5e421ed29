"""Darkest Night played from end to end."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_engine as tt
from tabletop_engine.core import Fired
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import (
    check,
    check_game,
    check_golden,
    check_ledger,
    check_windows,
    explore,
    positions,
    scenario,
    table_with,
)

from . import properties
from .table import blights, hero

HERE = Path(__file__).parent
NAME = "darkest_night"


def test_every_ledger_entry_is_proved():
    check_ledger(NAME, HERE)


def test_the_contract():
    assert not check_game(NAME, every=25).skipped


def test_no_window_that_is_skipped_loses_a_choice():
    assert check_windows(NAME, steps=2, seed=1, variants=True).moves_tried.total() > 100


def test_the_properties():
    assert len(properties.ALL) >= 25
    check(NAME, *properties.ALL, games=40, variants=True)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(positions(NAME, darkness=st.integers(22, 30)))
def test_the_properties_late_in_the_game(game):
    explore(game, *properties.ALL, decisions=60)


ENDINGS = {
    "slain": [hero("knight", "ruins", "reckless_abandon", items=["relic", "bottled_magic"])],
    "ritual": [hero(items=["key"] * 3), table_with(stored=("relic", "relic"))],
    "overrun": [table_with(darkness=29), blights("monastery", "vampire", "vampire", "shroud")],
}


@pytest.mark.parametrize(("ending", "seed"), [("slain", 1), ("ritual", 0), ("overrun", 0)])
def test_a_golden_playthrough_of_each_ending(ending, seed):
    game = check_golden(HERE / "golden" / f"{ending}.txt", NAME, seed, ENDINGS[ending])
    assert game.result.ending == ending


def test_the_heuristic_wins_and_random_play_does_not():
    assert tt.simulate(NAME, "heuristic", games=20).wins[0] >= 6
    assert tt.simulate(NAME, "random", games=20).wins[0] == 0


def test_every_card_fires_when_heroes_have_all_their_powers():
    content = tt.new_game(NAME).content
    unfired, sheets = set(dn.GAME.cards(content)), list(content.heroes)
    items = [*content.artifacts, *content.items]

    def arrange(state):
        for seat in range(4):
            sheet = sheets[(seed + seat) % 9]
            powers = [card for card in content.power_decks[sheet] if card != last_to_learn(sheet)]
            dn.place_hero(
                state,
                sheet,
                "village",
                seat=seat,
                grace=9,
                powers=powers,
                items=items[seed % 2 :][seat::4],
            )
            for power in powers:
                if content.powers[power].kind == "site":
                    dn.make_active(state, power, "village")
        state.darkness, state.necromancer = 10, "village"

    def last_to_learn(sheet):
        return content.power_decks[sheet][seed % 10]

    for seed in range(300):
        game = scenario(NAME, arrange, seed=seed).clone(seed)
        tt.play(game, "swarm")
        unfired -= {event.card for event in game.events if isinstance(event, Fired)}
        if not unfired:
            break
    assert not unfired


@pytest.mark.tabletop_sweep
def test_two_thousand_mixed_games():
    coverage = check(NAME, *properties.ALL, games=2000, variants=True)
    print(coverage)
    assert not coverage.endings["truncated"]
    assert not coverage.unseen_events


def test_a_stale_index_is_noticed(monkeypatch):
    table = scenario(NAME).table()
    dn.GAME.check_caches(table)
    monkeypatch.setitem(vars(table.content), "riders", frozenset())
    with pytest.raises(tt.InvariantError, match="stale riders"):
        dn.GAME.check_caches(table)
