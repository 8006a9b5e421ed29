"""Rulebook 8.1.2: wounds, death and replacement."""

import pytest

from tabletop_engine.games import darkest_night as dn
from tabletop_engine.games.darkest_night.queries.table import default_secrecy
from tabletop_engine.testing import table_with

from .table import active, blights, event, hero, me, rule, start, tracks


def death(*arrangements, **more):
    """Seat 0 concedes to a lich and chooses to die."""
    return event("lich", *arrangements, through="round", **more).choose("concede", "die")


def empty_seat(seat=0):
    return hero("", "", seat=seat, replacement=True)


@rule("wound.grace-or-death", "wound.may-choose-death", "tracks.zero-grace-survives")
def test_a_wound_takes_grace_or_the_hero():
    game = event("lich", hero(grace=1)).choose("concede")
    assert game.labels == ["spend grace", "die"]
    assert (me(game.choose("spend grace").done()).sheet, me(game).grace) == ("knight", 0)
    assert me(event("anathema", hero(grace=0)).done()).sheet == "knight"
    assert me(event("lich", hero(grace=0)).choose("concede")).sheet == ""
    assert me(death(hero(grace=5))).sheet == ""


@rule("death.ends-turn", "death.raises-darkness", "event.evil-day")
def test_death_inside_a_nested_event_drops_the_rest_of_the_turn():
    seer = hero("seer", "swamp", "prophecy_of_fortune", seat=3)
    game = start(
        "start",
        hero(),
        seer,
        blights("forest", "lich"),
        through="round",
        draws=["evil_day", "lich"],
    )
    state = game.choose("use prophecy_of_fortune", "concede", "die").expect("next_turn").state
    assert (state.darkness, state.scopes, state.lasting) == (1, [], ())
    assert state.event_deck.discards == ["evil_day", "lich"]
    assert [each.cut_short for each in game.happened(dn.EventResolved)] == [False, True]


@rule("death.raises-darkness")
def test_a_death_at_darkness_thirty_blights_the_monastery():
    game = death(hero(), table_with(darkness=30), draws=["map_1"])
    assert game.state.blights["monastery"] == ("corruption",)


@rule("death.removes-powers")
def test_the_dead_take_their_powers_with_them():
    prince = (
        hero("prince", "forest", "scouts", "inspire"),
        active("scouts", "swamp"),
        active("inspire", "rogue"),
    )
    priest = (
        hero("priest", "swamp", "blessing_of_piety", seat=2),
        active("blessing_of_piety", "prince"),
    )
    game = death(*prince, *priest, table_with(exhausted=("scouts",)))
    assert (game.state.active, game.state.exhausted, me(game).powers, me(game).location) == (
        {},
        (),
        (),
        "",
    )


@rule("death.not-defeat")
def test_the_game_goes_on_with_no_hero_on_the_board():
    game = death(hero(), *map(empty_seat, (1, 2, 3)))
    assert not game.expect("next_turn").is_over


@rule("death.replacement-timing", "death.replacement-powers", "death.replacement-defaults")
def test_a_replacement_spends_a_turn_appearing():
    game = start(
        "round",
        empty_seat(),
        hero("rogue", "monastery", seat=1, items=["key"]),
        rolls=[6],
        draws=["map_1"],
    )
    game.choose("next 0", "hero priest", "learn sanctuary", "learn benediction").expect("next_turn")
    assert (me(game).location, len(me(game).deck), tracks(game)) == ("monastery", 8, (5, 5))
    assert (dn.default_grace(game, me(game)), default_secrecy(game, me(game))) == (5, 5)
    assert "give key priest" not in game.choose("next 1").labels
    game.choose("pass", "pass", "next 2", "pass", "pass", "pass", "pass")
    game.expect("halt").choose("pass", "next 0")
    assert "take key rogue" in game.expect("action", seat=0).labels


@rule("death.replacement-timing")
def test_the_dead_seat_gets_no_second_turn_that_round():
    assert death(hero()).labels == ["next 1", "next 2", "next 3"]


@rule("death.replacement-unused-hero", "setup.reserve-heroes")
@pytest.mark.parametrize(
    ("seen", "offered"),
    [
        (("knight", "druid", "wizard"), ["acolyte", "priest", "prince"]),
        (
            ("knight", "druid", "wizard", "acolyte", "priest", "prince"),
            ["acolyte", "druid", "knight", "priest", "prince", "wizard"],
        ),
    ],
)
def test_a_replacement_is_new_to_the_game_if_possible(seen, offered):
    game = start("turn", empty_seat(), table_with(appeared=seen)).choose("next 0")
    assert game.labels == [f"hero {sheet}" for sheet in offered]


@rule("item.death-handover", "relic.receive-costs-secrecy")
def test_the_dead_heros_player_shares_out_the_items():
    knight = hero(items=["blood_ring", "relic"], locked=("blood_ring", "relic"))
    game = death(knight, hero("rogue", seat=1), hero("scholar", seat=2))
    heroes = game.choose("give blood_ring rogue", "give relic scholar", seat=0).state.heroes
    assert [(h.items, h.locked, h.secrecy) for h in heroes[1:3]] == [
        (("blood_ring",), (), 5),
        (("relic",), (), 4),
    ]


@rule("item.death-left-behind", "relic.pickup-free")
def test_items_left_behind_go_to_the_next_hero_to_arrive():
    game = death(hero(items=["key", "relic"]))
    assert game.state.lying == {"forest": ("key", "relic")}
    rogue = game.choose("next 1", "travel forest").state.heroes[1]
    assert (rogue.items, rogue.secrecy, game.state.lying) == (("key", "relic"), 7, {})


@rule("item.death-left-behind")
def test_items_left_in_an_empty_monastery_are_stored():
    away = [hero(sheet, "swamp", seat=n) for n, sheet in enumerate(("rogue", "scholar", "seer"), 1)]
    game = start(
        "action",
        hero(at="monastery", grace=0, items=["key"]),
        *away,
        blights("monastery", "shroud"),
    )
    assert game.choose("attack shroud", "concede").state.stored == ("key",)


@rule("relic.carry-one")
def test_a_relic_lies_until_somebody_has_room():
    game = death(hero(items=["relic"]), hero("rogue", seat=1, items=["relic"]))
    assert game.state.lying == {"forest": ("relic",)}
    assert (
        "give relic rogue"
        not in start("action", hero(items=["relic"]), hero("rogue", seat=1, items=["relic"])).labels
    )


def test_a_newcomer_neither_trades_nor_lends_a_power():
    priest = hero(
        "priest",
        "monastery",
        "intercession",
        seat=1,
        newcomer=True,
        replacement=True,
        waiting=False,
    )
    game = start(
        "action", hero(at="monastery", items=["key"]), priest, blights("monastery", "lich")
    )
    assert game.offered("give") == ["key scholar", "key seer"]
    assert [each.seat for each in game.state.heroes_at("monastery")] == [0, 2, 3]
    assert "use intercession" not in game.choose("attack lich", "concede").expect("wound").labels
