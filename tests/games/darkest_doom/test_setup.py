"""Set-up, options and the sequence of a round."""

from collections import Counter

import pytest

import tabletop_engine as tt
from tabletop_engine.core import PhasePlayed
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.games.darkest_doom.cards import COLOURS, HEART
from tabletop_engine.testing import table_with

from .table import (
    IDLE_DAWN,
    SET_UP,
    allied,
    answer,
    guardian,
    me,
    next_cards,
    rival,
    rule,
    start,
    worn,
)

QUIET_NIGHT = next_cards("black_rain")


def idle(at, *arrangements):
    """Play a phase in which nobody does anything, and so no die or card matters."""
    return answer(start(at, QUIET_NIGHT, *arrangements, seed=0), coins="pass", **IDLE_DAWN)


def set_up(**options):
    return answer(
        tt.new_game("darkest_doom", seed=1, log=True, **options), "deck", coins="pass", **SET_UP
    )


@rule("setup.seats")
@pytest.mark.parametrize(
    ("options", "seats", "guardians"),
    [
        ({}, 4, 4),
        ({"players": 2}, 2, 2),
        ({"players": 3}, 3, 3),
        ({"players": 1}, 1, 4),
        ({"bot_guardians": 1}, 1, 2),
    ],
)
def test_each_party_has_its_seats_and_distinct_colours(options, seats, guardians):
    game = set_up(**options)
    assert game.seats == seats
    assert len({each.name for each in game.state.guardians} & set(COLOURS)) == guardians


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"players": 5}, "1, 2, 3 or 4"),
        ({"players": 1, "bot_guardians": 0}, "1, 2 or 3"),
        ({"players": 2, "bot_guardians": 1}, "need players=1"),
        ({"guardians": ["rona"]}, "roana"),
        ({"guardians": ["roana", "roana"]}, "guardians must name at most"),
        ({"colours": ["grey", "grey"]}, "colours must name at most"),
        ({"colours": ["red"]}, "green"),
        ({"players": 1, "colours": ["green"]}, "begin with grey"),
    ],
)
def test_a_wrong_option_says_what_is_right(options, advice):
    with pytest.raises(tt.SetupError, match=advice):
        tt.new_game("darkest_doom", **options)


@rule("setup.buildings", "setup.empty-map", "setup.acolytes")
def test_the_map_starts_clean_with_all_eight_buildings():
    state = set_up(players=2).state
    assert state.filaments == {f"{c}_{kind}": 0 for c in COLOURS for kind in ("citadel", "temple")}
    assert not (state.creatures or state.pools or state.alliances)
    assert [(each.fame, each.traps) for each in state.guardians] == [(0, ())] * 2
    assert sorted(state.waiting_acolytes) == sorted(f"{c}_citadel" for c in COLOURS)


@rule("setup.hearts", "setup.target-bag", "setup.doom-marker")
def test_the_tracks_and_the_bag_at_the_start():
    state = set_up().state
    assert (state.round, state.hearts, state.doom, len(state.bag)) == (1, 8, 0, 8)
    assert HEART not in state.bag.cards


@rule("setup.event-deck", "setup.separate-decks")
def test_the_decks_have_the_printed_counts():
    game = tt.new_game("darkest_doom", seed=1)
    state = game.state
    stock = Counter(game.content.deck_of[card] for card in state.stock.cards)
    assert {name: len(deck) + stock[name] for name, deck in state.decks.items()} == {
        **dict.fromkeys(("spells", "equipment", "traps", "encounters"), 40),
        **{"contamination": 40, "achievements": 40, "quests": 50, "creature_attacks": 60},
        **{"events": 8, "map_events": 9},
    }
    assert len(state.set_aside) == 5


@rule("setup.face-up-decks")
def test_seven_decks_show_their_top_card_and_no_more():
    seen = set_up().view(1)
    showing = {name for name in seen.state.decks if dd.top_card(seen, name)}
    assert showing == {
        "spells",
        "equipment",
        "traps",
        "encounters",
        "contamination",
        "quests",
        "achievements",
    }
    assert all(len(deck.top) <= 1 for deck in seen.state.decks.values())
    assert not any(deck.top for deck in set_up(face_up_decks=False).state.decks.values())


@rule("setup.guardian-and-colour", "setup.first-quest", "setup.supplies-full")
def test_a_player_picks_a_guardian_a_colour_and_the_marks_of_a_secret_quest():
    game = tt.new_game("darkest_doom", seed=1, face_up_decks=False)
    for label in ("guardian urian", "colour orange", "mark_stat wisdom", "mark_relic urn"):
        assert game.decision.seat == 0
        game.apply(label)
    urian, sheet = me(game), game.content.guardians["urian"]
    assert (urian.zone, urian.marked_stat, urian.marked_relic) == ("orange_temple", "wisdom", "urn")
    assert (urian.melee, urian.harm_supply, urian.mana) == (
        sheet.melee,
        sheet.health,
        sheet.witchcraft,
    )
    assert game.view(1).state.guardians[0].quest.cards == ["?"]
    assert [*map(str, game.legal_actions())] == [
        "guardian roana",
        "guardian tessaly",
        "guardian korvin",
        "at_random",
    ]


def test_options_fix_guardians_and_colours_in_advance():
    game = tt.new_game("darkest_doom", players=2, guardians=["korvin"], colours=["grey"])
    assert (game.decision.kind, me(game).sheet, me(game).name) == (
        "mark_stat",
        "korvin",
        "grey",
    )


@rule("setup.player-pieces", "setup.coins")
def test_players_begin_with_three_coins_and_nothing_else():
    for each in set_up().state.guardians:
        assert (each.coins, each.equipment, each.relics, each.acolytes, each.moths) == (
            3,
            (),
            (),
            0,
            0,
        )
        assert (each.traps, each.quest_token) == ((), "")


def phases(game, *names):
    return [event.name for event in game.happened(PhasePlayed) if event.name in names]


@rule("round.structure", "example.phase-sequence", "ap.per-phase")
def test_nightfall_follows_dawn_and_then_the_next_round():
    def clock():
        return game.state.round, game.state.time, {each.ap for each in game.state.guardians}

    events = tt.new_game("darkest_doom").content.events
    calm = tt.Pack(
        "calm.toml", "\n".join(f"[events.{card}]\nsymbols = []\ndo = []" for card in events)
    )
    game = answer(start("round", table_with(round=5), content=calm, seed=0), "action", **IDLE_DAWN)
    game.choose("step green_lake")
    assert clock() == (5, "dawn", {4, 5})
    game.choose(*["end_turn"] * 4).expect("action", 0)
    assert clock() == (5, "nightfall", {5})
    game.choose("step green_temple", *["end_turn"] * 4).expect("halt").choose("pass")
    assert clock() == (6, "dawn", {5})


@rule("dawn.steps", "nightfall.steps", "darkness.steps")
def test_the_steps_of_a_round_come_in_order():
    steps = [
        "first_order",
        "starting_coins",
        "supplies",
        "dawn_turns",
        "mana",
        "achievements",
        "darkness",
        "event",
        "creatures",
        "nightfall_turns",
        "play_order",
    ]
    assert phases(idle("round"), *steps) == steps
    assert phases(idle("round", table_with(round=2)), *steps) == steps[2:]


@rule("order.first-round")
def test_the_fate_die_sets_the_first_order_and_only_ties_roll_again():
    game = start("first_order", rolls=[4, 9, 4, 1, 2, 2, 3, 10]).done()
    assert game.state.play_order == (1, 2, 0, 3)


@rule("turn.one-per-phase")
def test_both_phases_give_one_turn_each_in_the_same_order():
    game = idle("round", table_with(round=2, play_order=(2, 0, 3, 1)))
    assert [e.figure for e in game.happened(dd.TurnBegan)] == [
        "orange",
        "green",
        "grey",
        "purple",
    ] * 2


@rule("dawn.draw-supplies", "hand.limit", "hand.discard-down")
def test_the_dawn_draw_is_wisdom_cards_and_then_the_hand_is_cut_to_wisdom():
    held = guardian(
        "", "reaper#1", "contamination_2", "signal_fire_green", equipment=worn("longbow#1")
    )
    game = start("supplies", held, next_cards("pedlar#1", "mending#1", "mending#2"))
    game.choose("draw encounters", "draw spells", "draw spells", seat=0)
    assert set(game.offered("discard")) == {"reaper#1", "pedlar#1", "mending#1", "mending#2"}
    game.choose("discard reaper#1", "discard mending#2").expect("deck", 1)
    assert sorted(me(game).hand) == ["contamination_2", "mending#1", "pedlar#1"]


@rule("dawn.draw-quest", "quest.choose-marks", "quest.marks-must-differ")
def test_only_a_player_without_a_quest_draws_one_and_marks_it_differently():
    game = start(
        "supplies",
        guardian("", "signal_fire_green"),
        rival(marked_stat="melee", marked_relic="stone"),
        seed=0,
    )
    answer(game, "mark_stat", deck="draw spells").expect("mark_stat", 1)
    assert set(game.offered("mark_stat")) == {"witchcraft", "wisdom", "health"}
    assert set(game.choose("mark_stat health").offered("mark_relic")) == {"lantern", "urn"}
    seen = game.choose("mark_relic urn").view(0).state.guardians[1]
    assert (seen.marked_stat, seen.marked_relic, len(seen.quest)) == ("health", "urn", 1)
    assert not me(idle("nightfall")).quest


@rule("deck.reshuffle")
def test_an_empty_deck_is_rebuilt_from_its_discards():
    spells = tt.new_game("darkest_doom").content.decks["spells"]

    def discard_all(state):
        state.decks["spells"].discards = list(spells)

    state = (
        start("supplies", discard_all, draws=["reaper#1", "mending#1"]).choose("draw spells").state
    )
    left = [card for card in state.stock.cards + state.decks["spells"].cards if card in spells]
    assert (len(left), state.decks["spells"].discards) == (39, [])
    assert sorted(left + state.guardians[0].hand.cards) == sorted(spells)


@rule("mana.refill-times", "harm.persists", "nightfall.mana")
def test_mana_returns_at_nightfall_alone_and_harm_never_does():
    spent = guardian(mana=0, harm_supply=2)
    at_dawn = me(idle("dawn", spent, table_with(round=2)))
    at_night = me(idle("nightfall", spent))
    assert [(each.mana, each.harm_supply) for each in (at_dawn, at_night)] == [(0, 2), (3, 2)]


def fames(*amounts):
    return lambda state: [
        dd.place_guardian(state, seat=seat, fame=n) for seat, n in enumerate(amounts)
    ]


@rule("order.by-daily-fame", "fame.reset", "coin.from-fame")
def test_the_days_fame_sets_the_order_pays_coins_and_is_reset():
    state = start("play_order", fames(2, 6, 3, 5), allied(0, green=6)).done().state
    assert state.play_order == (1, 3, 2, 0)
    assert [(each.fame, each.coins) for each in state.guardians] == [(0, 0), (0, 2), (0, 1), (0, 1)]
    assert state.alliances["green_citadel"].points == 6
    assert me(start("nightfall", guardian(fame=4), QUIET_NIGHT, seed=0).expect("action")).fame == 4


@rule("order.tie-alliance", "order.tie-die")
def test_order_ties_go_to_alliances_and_then_to_the_die_which_coins_can_change():
    game = start(
        "play_order", fames(1, 1, 1, 0), allied(2, green=1), guardian(coins=2), rolls=[4, 5]
    )
    game.choose("spend_coins 2", seat=0).done()
    assert (game.state.play_order, me(game).coins) == ((2, 0, 1, 3), 0)


@rule("moth.dawn-penalty")
def test_each_moth_costs_a_fame_at_dawn_only():
    assert me(start("dawn", guardian(moths=2), table_with(round=2))).fame == -2
    assert me(start("nightfall", guardian(moths=2), QUIET_NIGHT, seed=0).expect("action")).fame == 0
