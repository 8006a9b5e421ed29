"""The helpers that arrange a table, and the staging of cards for steering."""

from random import Random

import pytest

import tabletop_engine as tt
from tabletop_engine.core import Table
from tabletop_engine.core.play.arranging import checkpoint_at, quiet_state
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.games.darkest_doom.cards import COLOURS
from tabletop_engine.testing import play_phase, scenario, table_with

from .table import LEADER_CARD, absorbed, creature, guardian, me, orders, rival, start, turn, worn


def test_arranging_an_unknown_card_says_how_copies_are_named():
    with pytest.raises(tt.SetupError, match="reaper#1"):
        turn(guardian("", "reaper"))


def test_arranging_refuses_an_unknown_field_and_a_fourth_creature():
    with pytest.raises(tt.SetupError, match="Did you mean 'coins'"):
        turn(guardian(coin=1))
    with pytest.raises(tt.SetupError, match="at most 3 Creatures"):
        turn(*[creature(f"{colour}_lake") for colour in COLOURS])


@pytest.mark.parametrize(
    ("arrangement", "advice"),
    [
        (dd.place_guardian("green_lak"), "'green_lak'.*mean 'green_lake'"),
        (dd.place_guardian(sheet="rona"), "'rona'.*mean 'roana'"),
        (dd.place_guardian(name="gray"), "'gray'.*mean 'grey'"),
        (dd.place_guardian(traps=["grey_lak"]), "'grey_lak'.*mean 'grey_lake'"),
        (dd.place_guardian(quest_token="pth"), "'pth'.*mean 'path'"),
        (dd.place_guardian(marked_stat="mele"), "'mele'.*mean 'melee'"),
        (dd.place_guardian(equipment=worn("longbw#1")), "'longbw#1'.*mean 'longbow#1'"),
        (dd.place_guardian(achievements=orders("miser_cull")), "'miser_cull'.*mean 'misers_cull'"),
        (dd.place_guardian(seat=4), "4 is not a seat.*0, 1, 2, 3"),
        (dd.give_cards("pedlr#1"), "'pedlr#1'.*mean 'pedlar'"),
        (dd.give_cards("black_rain"), "'black_rain' is not in equipment or"),
        (dd.stack_deck("black_ran"), "'black_ran'.*mean 'black_rain'"),
        (dd.place_creature("huntr", "path"), "'huntr'.*mean 'hunter'"),
        (dd.place_creature("hunter", "pth"), "'pth'.*mean 'path'"),
        (dd.place_creature("hunter", "path", token="target1"), "'target1'.*mean 'target_1'"),
        (dd.make_absorbed("pth"), "'pth'.*mean 'path'"),
    ],
)
def test_an_unknown_id_is_named_with_a_suggestion(arrangement, advice):
    with pytest.raises(tt.SetupError, match=advice):
        turn(arrangement)


def test_a_sheet_or_colour_that_another_seat_has_is_swapped():
    seats = turn(guardian(sheet="korvin", name="orange")).state.guardians
    assert [each.sheet for each in seats] == ["korvin", "urian", "roana", "tessaly"]
    assert [each.name for each in seats] == ["orange", "purple", "green", "grey"]


def test_an_arranged_quest_is_marked_and_its_token_declares_it():
    held = me(turn(guardian("", "signal_fire_green", quest_token="green_mountain")))
    assert (held.marked_stat, held.marked_relic) == ("melee", "stone")
    assert held.quest.items[0].seen_by < 0


def test_a_table_without_a_play_order_gets_that_of_the_seats():
    assert turn(table_with(play_order=())).state.play_order == (0, 1, 2, 3)


def test_an_echo_event_can_be_stacked_once_it_is_in_the_deck():
    game = start("event", table_with(round=6), dd.stack_deck("long_night", "map_1"))
    assert game.state.event == "long_night"


def test_the_placements_of_a_table_put_its_pieces_back():
    held = guardian("path", "reaper#1", LEADER_CARD, "signal_fire_green", coins=2, name="grey")
    table = turn(held, rival(mana=0), creature("grey_lake", "hunter", "target_1")).table()
    again = scenario("darkest_doom", [*dd.GAME.arranging.placements(table)], "dawn_turn").state
    assert (again.guardians, again.creatures) == (table.state.guardians, table.state.creatures)
    table = turn(absorbed(1, "path")).table()
    again = scenario("darkest_doom", [*dd.GAME.arranging.placements(table)], "dawn_turn").state
    assert (again.guardians, again.creatures) == (table.state.guardians, table.state.creatures)


@pytest.mark.parametrize("players", [1, 4])
def test_every_card_is_staged_on_a_valid_table(players):
    rules, lots = tt.new_game("darkest_doom", players=players).rules, Random(players)
    content, arranging, quiet, left_out = rules.content, dd.GAME.arranging, quiet_state(rules), []
    for card in dd.GAME.cards(content):
        table = Table(rules.clone_state(quiet), content, rules.options)
        arranging.scatter(table, lots.choice)
        if at := arranging.stage(table, card, lots.choice):
            checkpoint_at(rules, table.state, at)
        else:
            left_out.append(card)
    assert left_out == ([] if players == 1 else [*content.bot_cards, *content.wanted])


def test_a_phase_halts_although_it_has_eliminated_seat_0():
    pieces = dd.make_absorbed("green_lake"), dd.place_guardian("green_lodge", seat=1, melee=6)
    game = play_phase("darkest_doom", "creatures", *pieces, seed=4, rolls=["sword"] * 6)
    game.choose("pick purple")
    while game.decision.kind != "halt":
        game.choose("pass" if "pass" in game.labels else game.labels[0])
    assert game.state.guardians[0].role == "eliminated"
