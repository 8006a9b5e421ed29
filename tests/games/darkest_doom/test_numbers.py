"""House rules that change the rulebook's numbers."""

import pytest
from attrs import asdict

import tabletop_engine as tt
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.testing import check, table_with

from .table import creature, filaments, guardian, me, next_cards, start, turn, worn

NUMBERS = asdict(tt.new_game("darkest_doom").content.numbers)
del NUMBERS["origin"]


def house(section="numbers", **numbers):
    lines = [f"{name} = {value}" for name, value in numbers.items()]
    return tt.Pack("house.toml", "\n".join([f"[{section}]", *lines]))


def test_a_game_lasts_as_many_rounds_as_the_content_says():
    assert start("play_order", table_with(round=3), content=house(rounds=3)).result
    game = turn(table_with(round=10), content=house(rounds=10))
    assert (game.state.hearts, dd.difficulty(game)) == (1, 5)
    assert "Round 10 of 10" in game.view(0).describe()


def test_the_echo_may_come_sooner():
    early = house(echo_round=2)
    assert [turn(table_with(round=n), content=early).state.echo for n in (2, 3)] == [False, True]
    game = start("event", table_with(round=2), next_cards("black_rain", "map_1"), content=early)
    assert game.state.echo and not game.state.set_aside


def test_a_third_slot_takes_a_third_equipment_card():
    kit = guardian("", "notched_sword#1", equipment=worn("longbow#1", "longbow#2"))
    assert "play notched_sword#1" in turn(kit, content=house(equipment_slots=3)).labels


def test_a_larger_hand_keeps_more_cards():
    held = guardian("", "reaper#1", "reaper#2", "mending#1", "mending#2", wisdom=2)
    game = start("supplies", held, content=house("player_board", extra_hand=3), seed=0)
    assert game.choose("draw traps", "draw traps").expect("discard").decision.about == 6 - 5


def test_the_caps_of_coins_and_filaments_follow_the_content():
    rich = turn(guardian("", "pedlar#1", coins=5), content=house(coin_limit=6))
    assert me(rich.choose("play pedlar#1")).coins == 6
    game = turn(filaments(3), creature("path"), content=house(filament_limit=4))
    assert dd.step_cost(game, "green_citadel") == 1


@pytest.mark.parametrize(("end", "stats", "hand"), [(1, 4, 0), (12, 20, 6)])
def test_the_invariants_follow_the_numbers(end, stats, hand):
    numbers = house(**dict.fromkeys(NUMBERS, end) | {"alliance_limit": min(end, 4), "rounds": 2})
    board = house("player_board", stat_limit=stats, extra_hand=hand)
    assert check("darkest_doom", games=2, content=[numbers, board]).games == 2
