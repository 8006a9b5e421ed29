"""The invariants can fail, and the game follows a pack that takes cards away."""

import pytest

import tabletop_engine as tt
from tabletop_engine.core import EVERYONE, Binding, Lasting, Modifier, Table, Zone, set_fields
from tabletop_engine.core.model.state import Usage
from tabletop_engine.core.pieces.decks import Secret
from tabletop_engine.core.play.invariants import check_invariants
from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.games.gloom_of_kilforth.checks import invariants
from tabletop_engine.games.gloom_of_kilforth.queries.geometry import board_of
from tabletop_engine.testing import check, play_phase, table_with

from .table import CALM, CITY, CONTENT, NAME, WOOD, ancient, hero, lying, pack, start


@pytest.mark.parametrize(
    ("broken", "invariant"),
    [
        ([gk.place_locations([CITY])], "map-shape"),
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
        ([hero(location="nowhere")], "hero-position"),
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
        ([table_with(obstacles={"nowhere": 1})], "map-marks"),
        ([table_with(flipped=(WOOD, WOOD))], "map-marks"),
        ([ancient(abilities="pain")], "ancient-cards"),
        ([ancient(damage=1)], "ancient-cards"),
        ([hero(chapter=6), ancient(damage=-1)], "ancient-cards"),
        ([hero(chapter=7)], "hero-progress"),
        ([hero(chapter=2, dawn_hp=1)], "hero-progress"),
        ([hero(granted_skills=("brawler",))], "skills"),
        ([hero(veiled=("mend",))], "hero-marks"),
        ([hero(ap=0, typed_ap=("fly",))], "hero-marks"),
        ([hero(evaded=("kobold",))], "hero-marks"),
        ([hero(attempts=(gk.Attempt("cleric", "fight", 1),)), lying("cleric")], "hero-marks"),
        ([table_with(next_seat=1)], "turn-shape"),
        ([table_with(uses=(Usage("0 elf any_time", "never"),))], "lasting-effects"),
        (
            [table_with(lasting=(Lasting(Modifier("luck", 1), Binding(0, "elf"), "day"),))],
            "lasting-effects",
        ),
    ],
)
def test_a_broken_table_is_refused(broken, invariant):
    with pytest.raises(tt.TabletopError, match=f"invariant.{invariant}:"):
        start("turn", *broken)


def offer(**given):
    return gk.Offer(gk.Bundle(0, Zone(), **given), gk.Bundle(1, Zone()))


@pytest.mark.parametrize(
    ("part", "fields", "message"),
    [
        ("rival", {"race": "human"}, "hero-identity:.*human"),
        ("rival", {"hero_class": "warrior"}, "hero-identity:.*warrior"),
        ("rival", {"saga": "take_fortress"}, "hero-identity:.*take_fortress"),
        ("rival", {"saga": ""}, "hero-identity:"),
        ("rival", {"hand": Zone(2)}, "rumour-backs:.*seen_by = 2"),
        (
            "rival",
            {"hand": Zone(EVERYONE, [Secret("item", "mend", EVERYONE)])},
            "rumour-backs:.*item",
        ),
        ("rival", {"hand": Zone(EVERYONE, [Secret("spell", "mend", 2)])}, "rumour-backs:.*mend"),
        ("rival", {"camped": True, "ap": 0}, "camped:.*marker"),
        ("state", {"scopes": [gk.Turn(0), gk.Turn(1)]}, "turn-shape:"),
        ("turn", {"invited": (2,)}, "turn-shape:.*seat = 2"),
        ("turn", {"fresh": ("mend",)}, "turn-shape:.*mend"),
        ("turn", {"provoked": "mend"}, "turn-shape:.*mend"),
        ("inner", gk.Engagement("mend"), "engagement-shape:.*mend"),
        ("inner", gk.Engagement("kobold", round=1), "engagement-shape:.*round=1"),
        ("inner", gk.Roll(2, "fight", "event", "kobold", 1), "test-shape:.*seat = 2"),
        ("inner", gk.Roll(0, "luck", "event", "kobold", 1), "test-shape:.*luck"),
        ("inner", gk.Roll(0, "fight", "event", "kobold", 1, dice=(7,)), "test-shape:.*7"),
        ("inner", offer(gold=1), "offer-shape:.*gold=1"),
        ("inner", offer(things=("pony",)), "offer-shape:.*pony"),
    ],
)
def test_what_no_helper_can_arrange_is_refused_too(part, fields, message):
    game = start("turn", hero(seat=1, rumours=["mend"]), players=2)
    state = game.table().state
    if part == "inner":
        state.scopes.append(fields)
    else:
        set_fields({"state": state, "turn": state.turn, "rival": state.heroes[1]}[part], **fields)
    name = f"invariant.{message.partition(':')[0]}"
    named = [each for each in gk.GAME.invariants if each.id == name]
    with pytest.raises(tt.TabletopError, match=message):
        check_invariants(named, Table(state, game.content, game.options))


def test_a_dawn_that_leaves_a_card_veiled_is_caught(monkeypatch):
    def stay_veiled(piece, name, value):
        stuck = name == "veiled" and getattr(piece, name, False)
        object.__setattr__(piece, name, stuck or value)

    monkeypatch.setattr(gk.Hero, "__setattr__", stay_veiled)
    with pytest.raises(tt.TabletopError, match=r"fresh-day:.*veiled.*human"):
        play_phase(NAME, "night", hero(veiled=("human",), camped=True), draws=[CALM])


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
        start("turn", gk.place_locations([WOOD])),
    )
    monkeypatch.setattr(invariants, "board_of", lambda _: board_of(other))
    with pytest.raises(tt.TabletopError, match="cached map"):
        gk.GAME.check_caches(table)
