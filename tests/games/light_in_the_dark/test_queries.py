"""Queries answer alike for a game, a view and a table, and change none of them."""

import pytest

import tabletop_engine as tt
from tabletop_engine.core import Table
from tabletop_engine.games import light_in_the_dark as lid

from .table import HIT, MISS, NAME, enemy, fight, hero, move


@pytest.mark.parametrize("position", [lambda g: g, lambda g: g.view(0), lambda g: g.table()])
def test_any_position_will_do(position):
    game = fight(hero("a", "basic_shield"), enemy("giant", "b"), enemy("wolf", "f"), rolls=MISS)
    at = position(game)
    assert lid.totals(at) == (1 + 2 + 2, 6 + 5 + 2)
    assert list(lid.usable(at, "after_roll")) == [lid.Use("basic_shield", "block")]
    assert (lid.adjacent_enemies(at), lid.destinations(at, "00.f")) == (["00.b"], ["00.e"])
    assert (lid.distance(at, "00.a", "00.f"), lid.room(at, "health")) == (5, 3)
    assert at.state == position(game.clone()).state


def test_a_sick_village_is_in_the_way():
    game = move(roads="west-a-b:village-c")
    assert lid.distance(game, "00.a", "00.c") is None
    assert lid.distance(game, "00.a", "00.c", through_villages=True) == 2


def test_the_dice_can_be_read_while_the_reward_is_chosen():
    game = fight(enemy("cultist", "b"), rolls=HIT * 3).expect("reward")
    assert lid.totals(game) == (6 + 5 + 2, 1 + 2 + 3)


def test_nobody_is_adjacent_before_there_is_a_map():
    assert lid.adjacent_enemies(tt.new_game(NAME)) == []


def test_a_misspelt_field_of_the_hero_is_explained():
    with pytest.raises(tt.SetupError, match="health"):
        move(hero(helth=2))


def test_the_map_that_games_share_cannot_be_changed():
    game = tt.new_game("light_in_the_dark", 1, hero="warden")
    here = game.state.hero.space
    for shared in (lid.board(game).roads, lid.distances(game, here), lid.distances_onward(game)):
        with pytest.raises(TypeError):
            shared[here] = None


def test_routes_that_part_and_meet_again_lead_to_one_space():
    game = move(
        hero("a"),
        enemy("bandit", "f"),
        roads="a-b-c-d-f c-e-f",
        changes="[enemies.bandit]\nspeed = 2",
    )
    assert lid.destinations(game, "00.f") == ["00.c"]


def test_two_boxes_with_one_layout_have_their_own_maps():
    line, short_cut = move(hero("a")), move(hero("a"), roads="a-b-c-d a-d")
    other = Table(line.state, short_cut.content, line.options)
    assert [lid.distance(at, "00.a", "00.d") for at in (line, other)] == [3, 1]
