"""Rulebook 4.1, Search, and 12.1. In the Forest, maps 3 and 4 show a key, and map 1 a chest."""

import pytest

from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from .table import active, blights, dice_wanted, fired, hero, me, rule, start


def search(*arrangements, **more):
    return start("action", *arrangements, **more).choose("search")


@rule("search.roll", "search.result", "find.item")
def test_a_search_needs_the_locations_difficulty():
    assert me(search(hero(), rolls=[3]).done()).items == ()
    game = search(hero(), rolls=[4], draws=["map_3"]).done()
    assert (me(game).items, game.state.stock["key"]) == (("key",), 14)
    assert me(search(hero(at="castle"), rolls=[2], draws=["map_7"])).items == ("waystone",)


@rule("search.multiple-successes", "rogue.eavesdrop", "action.power")
def test_two_successes_draw_two_cards_of_which_one_is_taken():
    game = start(
        "action", hero("rogue", "forest", "eavesdrop"), rolls=[4, 6], draws=["map_1", "map_3"]
    )
    assert game.choose("use eavesdrop").labels == ["keep treasure_chest", "keep key"]
    game.choose("keep key").done()
    assert (me(game).items, me(game).secrecy) == (("key",), 4)
    assert game.state.map_deck.discards == ["map_1", "map_3"]


@rule("example.eavesdrop-unaffordable", "tracks.spend")
@pytest.mark.parametrize("secrecy", [0, 1])
def test_eavesdrop_needs_secrecy_to_spend(secrecy):
    labels = start("action", hero("rogue", "forest", "eavesdrop", secrecy=secrecy)).labels
    assert ("use eavesdrop" in labels) == bool(secrecy)


@rule("find.artifact")
def test_an_artifact_is_drawn_at_once():
    assert me(search(hero(), rolls=[4], draws=["map_12", "magic_mask"]).done()).items == (
        "magic_mask",
    )


@rule("find.epiphany")
def test_an_epiphany_takes_any_power_and_shuffles():
    buried = lambda state: state.heroes[0].deck.put_on_bottom("sprint")  # noqa: E731
    game = search(hero(at="swamp"), buried, rolls=[4], draws=["map_3"])
    assert len(game.labels) == 10
    knight = me(game.choose("learn holy_mantle").done())
    assert (knight.powers, knight.deck.bottom, len(knight.deck)) == (("holy_mantle",), (), 9)


@rule("find.forgotten-shrine", "example.shrine-uncapped", "tracks.no-maximum")
def test_a_shrine_raises_grace_past_default():
    assert me(search(hero(at="mountains", grace=4), rolls=[4], draws=["map_10"]).done()).grace == 6


@rule("find.supply-cache", "power.drawn")
def test_a_supply_cache_keeps_one_power_and_buries_the_other():
    game = (
        search(hero(), rolls=[4], draws=["map_2", "charge", "sprint"]).choose("learn sprint").done()
    )
    assert (me(game).powers, [each.card for each in me(game).deck.bottom]) == (
        ("sprint",),
        ["charge"],
    )
    assert game.state.exhausted == ()


@rule("map.reshuffle")
def test_the_map_deck_is_reshuffled_only_when_a_card_is_needed():
    nearly_out = lambda state: state.map_deck.discard(*(f"map_{n}" for n in range(1, 21) if n != 3))  # noqa: E731
    assert len(search(hero(), nearly_out, rolls=[4], draws=["map_3"]).state.map_deck.discards) == 20
    game = search(hero("scholar", "forest", "thoroughness"), nearly_out, rolls=[4], draws=["map_3"])
    assert len(game.expect("draw").labels) == 19
    assert "map_3" not in game.labels


@rule("map.redraw")
def test_a_card_whose_counter_has_run_out_is_replaced():
    game = search(
        hero(), table_with(stored=("key",) * 15), rolls=[4], draws=["map_3", "map_4", "map_9"]
    )
    assert me(game.done()).items == ("waystone",)
    knight = hero("knight", "forest", *game.content.power_decks["knight"])
    assert me(search(knight, rolls=[4], draws=["map_2", "map_3"]).done()).items == ("key",)


@rule("map.three-misses-item")
def test_after_three_misses_any_basic_item_is_taken():
    game = search(
        hero(), table_with(stored=("key",) * 15), rolls=[4], draws=["map_3", "map_4", "map_5"]
    )
    assert game.labels == [
        "keep treasure_chest",
        "keep bottled_magic",
        "keep vanishing_dust",
        "keep waystone",
    ]


@rule("map.redraw", "map.three-misses-blight")
def test_after_three_misses_the_heroes_pick_the_blight():
    spies = blights("castle", *["spies"] * 4)
    assert start("blight", spies, draws=["map_5", "map_1"]).state.blights["ruins"] == ("zombies",)
    game = start("blight", spies, draws=["map_5", "map_13", "map_18"]).expect("blight", seat=0)
    assert len(game.labels) == 14
    assert game.choose("keep taint").state.blights["ruins"] == ("taint",)


@rule("blight.dark-fog", "blight.duplicates-stack")
def test_dark_fog_adds_two_to_the_difficulty():
    assert me(search(hero(), blights("forest", "dark_fog"), rolls=[5]).done()).items == ()
    assert me(search(hero(), blights("forest", "dark_fog"), rolls=[6], draws=["map_3"])).items == (
        "key",
    )
    assert (
        me(search(hero(), blights("forest", "dark_fog", "dark_fog"), rolls=[6]).done()).items == ()
    )


@rule("scholar.research-materials", "scholar.thoroughness")
def test_the_scholar_rolls_one_more_die_and_draws_one_more_card():
    scholar = hero("scholar", "forest", "research_materials", "thoroughness")
    search(scholar, rolls=[1, 3]).done()
    game = search(scholar, rolls=[1, 4], draws=["map_1", "map_3"]).choose("keep key").done()
    assert me(game).items == ("key",)


@rule("seer.dowse", "example.dowse", "power.exhausted-unusable")
def test_dowse_finds_without_a_roll_and_must_be_refreshed():
    seer = hero("seer", "forest", "dowse")
    game = start("action", seer, blights("forest", "dark_fog"), draws=["map_3"]).choose("use dowse")
    assert (me(game.done()).items, game.state.exhausted) == (("key",), ("dowse",))
    next_turn = start(
        "start", seer, table_with(exhausted=("dowse",)), through="action", draws=["midnight"]
    )
    assert "use dowse" not in next_turn.labels
    assert next_turn.choose("hide").state.exhausted == ()


def test_divination_searches_another_location_on_its_own_terms():
    scouts = hero("prince", "swamp", "scouts", seat=1), active("scouts", "castle")
    game = start("action", hero("wizard", "forest", "divination"), *scouts).choose(
        "use divination castle"
    )
    game.roll(1, 1, 2).draw("map_10").done()
    assert (me(game).items, me(game).location) == (("key",), "forest")
    assert game.happened(dn.Searched) == [dn.Searched(0, "castle")]


def test_a_crystal_ball_adds_a_die():
    assert dice_wanted(search(hero(items=["crystal_ball"])).choose("use crystal_ball")) == 2


@pytest.mark.parametrize(("at", "cards"), [("ruins", ["key"]), ("mountains", [])])
def test_a_key_takes_effect_when_it_is_found_and_a_waystone_does_not(at, cards):
    assert fired(search(hero(at=at), rolls=[6], draws=["map_6"])) == cards


def test_only_a_move_against_a_blight_can_name_a_distant_one():
    wizard = hero("wizard", "forest", "divination", "contacts", items=["vanishing_cowl"])
    game = start("action", wizard, blights("swamp", "dark_fog"), rolls=[1, 1])
    assert game.choose("use divination swamp").offered("use") == [
        "contacts",
        "vanishing_cowl dark_fog",
    ]
