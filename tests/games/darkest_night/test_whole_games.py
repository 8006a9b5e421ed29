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
    assert check_windows(NAME, games=6, steps=2, seed=2, variants=True).moves_tried.total() > 700


def test_the_properties():
    assert len(properties.ALL) >= 25
    check(NAME, *properties.ALL, games=18, variants=True)


@settings(max_examples=20, derandomize=True, deadline=None)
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
    assert tt.simulate(NAME, "heuristic", games=20).wins[0] >= 13
    assert tt.simulate(NAME, "random", games=20).wins[0] == 0


def test_every_card_fires():
    """Each short game has the heroes, powers, items and blights that have yet to fire."""
    content = tt.new_game(NAME).content
    unfired, decks = set(dn.GAME.cards(content)), content.power_decks
    items, places = [*content.artifacts, *content.items], [*content.necromancer_board]

    def arrange(state):
        place = places[seed % len(places)]
        party = sorted(decks, key=lambda sheet: -len(unfired.intersection(decks[sheet])))
        for seat, sheet in enumerate(party[:4]):
            powers = [card for card in decks[sheet] if card in unfired or seed % 5 == 0]
            held = [item for item in items if item in unfired][seed % 2 :][seat::4]
            dn.place_hero(state, sheet, place, seat=seat, grace=4, powers=powers, items=held)
            for power in powers:
                if content.powers[power].kind == "site":
                    dn.make_active(state, power, place)
        waiting = [blight for blight in content.blights if blight in unfired]
        dn.place_blights(state, place, *["spies", *waiting, "curse"][:3])
        state.darkness, state.necromancer = 10, place

    for seed in range(300):
        game = scenario(NAME, arrange, seed=seed, max_decisions=150).clone(seed)
        tt.play(game, "swarm" if seed % 2 else "random")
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
