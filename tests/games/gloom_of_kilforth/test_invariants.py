"""The invariants can fail, and the game follows a pack that takes cards away."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.games.gloom_of_kilforth.checks import invariants
from tabletop_engine.games.gloom_of_kilforth.queries.geometry import board_of
from tabletop_engine.testing import check, table_with

from .table import CITY, CONTENT, NAME, WOOD, ancient, hero, lying, pack, start


@pytest.mark.parametrize(
    ("broken", "invariant"),
    [
        ([lambda state: gk.place_locations(state, [CITY])], "map-shape"),
        ([lying("kobold", at=CITY)], "city-empty"),
        ([lying("kobold"), hero(rumours=["kobold"])], "encounter-conservation"),
        ([hero(rumours=["mend"], assets=["mend"])], "reward-conservation"),
        ([lying("troll_king"), hero(rumours=["troll_king"])], "night-conservation"),
        ([ancient(plots=("chain_gang",))], "plot-conservation"),
        ([hero(loot=["two_gold"])], "loot-conservation"),
        ([table_with(day=26)], "night-clock"),
        ([table_with(gloom=(WOOD,))], "gloom-follows-night"),
        ([lying("clear_skies")], "one-weather"),
        ([lying("sinkhole")], "no-event-on-map"),
        ([hero("nowhere")], "hero-position"),
        ([hero(hp=0)], "hp-range"),
        ([hero(max_hp=5)], "max-health"),
        ([hero(gold=-1)], "no-negatives"),
        ([hero(ap=5)], "ap-within-hp"),
        ([hero(camped=True, typed_ap=("move",))], "camped"),
        ([hero(hp=0, defeated=True, camped=True)], "defeated"),
        ([hero(loot=["salve"] * 7)], "limits-of-six"),
        ([hero(assets=["squire", "sellsword"])], "unique-keywords"),
        ([hero(assets=["widow_blade"])], "asset-kinds"),
        ([hero(skills=("brawler",))], "skills"),
        ([hero(attempts=(gk.Attempt("cleric", "influence", 1),))], "successes-local"),
        ([hero(enemy_tokens=("kobold",)), lying("kobold")], "enemy-tokens"),
        ([table_with(ancients=[])], "ancient-count"),
        ([table_with(first_hero=3)], "one-first-hero"),
    ],
)
def test_a_broken_table_is_refused(broken, invariant):
    with pytest.raises(tt.TabletopError, match=f"invariant.{invariant}:"):
        start("turn", *broken)


def removing(section, cards):
    return "".join(f"[{section}.{card}]\nremove = true\n" for card in cards)


def test_a_pack_can_take_cards_away():
    titles = [card for card in CONTENT.decks["title"] if card != "sergeant"]
    text = removing("rewards", titles) + removing("loot", CONTENT.loot)
    text += removing("nights", ["tremors", "troll_king"]) + removing("races", ["human"])
    coverage = check(NAME, games=4, content=pack(text))
    assert not coverage.events["LootDrawn"] and coverage.events["ChapterCompleted"]


@pytest.mark.parametrize(
    ("section", "message"), [("nights", "at least 4"), ("rewards", "at least 8")]
)
def test_a_pack_cannot_take_a_whole_deck_away(section, message):
    with pytest.raises(tt.ContentError, match=message):
        tt.new_game(NAME, content=pack(removing(section, getattr(CONTENT, section))))


def test_stale_moves_are_caught(monkeypatch):
    table = start("turn").table()
    gk.GAME.check_caches(table)
    monkeypatch.setattr(invariants, "moves", lambda *_: (gk.Move(CITY),))
    with pytest.raises(tt.TabletopError, match="cached Moves"):
        gk.GAME.check_caches(table)


def test_a_stale_map_is_caught(monkeypatch):
    table, other = (
        start("turn").table(),
        start("turn", lambda state: gk.place_locations(state, [WOOD])),
    )
    monkeypatch.setattr(invariants, "board_of", lambda _: board_of(other))
    with pytest.raises(tt.TabletopError, match="cached map"):
        gk.GAME.check_caches(table)
