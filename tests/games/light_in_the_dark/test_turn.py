"""Move actions and their optional actions."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import light_in_the_dark as lid

from .table import (
    HIT,
    NAME,
    compared,
    enemies,
    enemy,
    held,
    hero,
    move,
    rule,
    stats,
)


def steps(*names):
    return [f"step 00.{name}" for name in names]


@rule("phase.three-moves")
def test_three_move_actions_and_no_more():
    game = move().choose("step 00.b", "end_move", "step 00.c", "end_move", "step 00.d", "end_move")
    assert game.done().state.hero.space == "00.d"


@rule("phase.three-moves")
def test_the_phase_may_end_after_fewer():
    move().choose("step 00.b", "end_move", "end_phase").done()


@rule("move.points", "move.step")
def test_a_move_action_has_as_many_steps_as_speed():
    game = move(hero(speed=2)).choose("step 00.b")
    assert lid.points_left(game) == 1
    game.choose("step 00.c")
    assert (game.state.hero.space, game.state.moves_left, lid.points_left(game)) == ("00.c", 1, 2)


@rule("move.stop-early")
def test_unspent_points_are_lost():
    assert lid.points_left(move().choose("step 00.b", "end_move")) == 3


@rule("map.adjacency", "move.spaces")
def test_steps_follow_roads_to_any_kind_of_space():
    game = move(roads="north-a-b:herb-d a-c:enemy a-e f-g")
    assert game.labels == [*steps("north", "b", "c", "e"), "end_move", "end_phase"]


@rule("move.sick-village-blocks", "action.heal-village", "village.healed-is-open")
def test_a_sick_village_blocks_until_a_herb_heals_it():
    roads = "west-a-b:village-c a-d:village"
    assert move(roads=roads).labels == ["step 00.west", "end_move", "end_phase"]
    game = move(hero(herbs=2), roads=roads)
    assert {"heal 00.b", "heal 00.d"} <= set(game.labels)
    game.choose("heal 00.b")
    assert (game.state.villages, game.state.hero.herbs, game.state.moves_left) == (("00.d",), 1, 1)
    assert game.choose(*steps("b", "c")).state.hero.space == "00.c"


@rule("components.tokens-return")
def test_spent_tokens_return_to_the_supply():
    game = move(hero("b", herbs=1), roads="west-a-b:item-c:village", draws=["warcharm"])
    assert [game.state.supply[token] for token in ("herb", "item", "village")] == [7, 15, 9]
    game.choose("heal 00.c", "take_item")
    assert [game.state.supply[token] for token in ("herb", "item", "village")] == [8, 16, 10]


@rule("move.passing-tokens")
def test_tokens_are_not_collected_in_passing():
    game = move(hero(speed=4), roads="west-a-b:herb-c:item-d").choose(*steps("b", "c", "d"))
    state = game.state
    assert (state.herbs, state.items, state.moves_left, state.hero.herbs) == (
        ("00.b",),
        ("00.c",),
        2,
        0,
    )


@rule("action.take-herb", "action.ends-move")
def test_taking_a_herb_ends_the_move_action():
    game = move(hero("a", "warcharm", "firesword"), roads="west-a-b:herb").choose(
        "step 00.b", "take_herb"
    )
    state = game.state
    assert (state.hero.herbs, state.herbs, state.moves_left, lid.points_left(game)) == (1, (), 1, 3)


@rule("action.take-herb", "action.ends-move")
def test_an_optional_action_needs_no_point_and_may_be_declined():
    game = move(hero(speed=1), roads="west-a-b:herb").choose("step 00.b")
    assert game.labels == ["take_herb", "end_move"]
    assert game.choose("end_move").state.herbs == ("00.b",)


@rule("move.zero-points", "phase.one-optional-action")
def test_each_optional_action_takes_a_move_action_even_without_a_step():
    game = move(hero("b"), roads="west-a-b:herb-c:village").choose("take_herb")
    assert game.state.moves_left == 1
    assert game.choose("heal 00.c").state.moves_left == 0


@rule("action.take-item")
def test_taking_an_item_draws_a_card():
    game = move(hero("b"), roads="west-a-b:item", draws=["firesword"]).choose("take_item")
    assert (held(game), game.state.items) == ([("firesword", 0)], ())


@rule("item.limit")
@pytest.mark.parametrize("dropped", ["herb_mix", "adrenaline_shot"])
def test_a_third_item_forces_a_discard(dropped):
    game = move(
        hero("b", "herb_mix", "firesword"), roads="west-a-b:item", draws=["adrenaline_shot"]
    )
    game.choose("take_item")
    assert game.labels == ["discard herb_mix", "discard firesword", "discard adrenaline_shot"]
    game.choose(f"discard {dropped}")
    assert (len(held(game)), game.state.item_deck.discards) == (2, [dropped])


@rule("item.deck-empty")
def test_an_empty_item_deck_is_reshuffled():
    def discard_all(state):
        state.item_deck.discard(*state.item_deck.cards)

    game = move(hero("b"), discard_all, roads="west-a-b:item", draws=["warcharm"]).choose(
        "take_item"
    )
    assert (len(game.state.item_deck), game.state.item_deck.discards) == (16, [])


def test_with_no_item_card_left_in_a_pack_the_token_gives_nothing():
    none = "\n".join(f"[items.{item}]\ncopies = 0" for item in tt.new_game(NAME).content.items)
    assert held(move(hero("b"), roads="west-a-b:item", changes=none).choose("take_item")) == []


@rule("engage.forced-stop", "engage.later-moves-remain")
def test_stepping_next_to_an_enemy_ends_the_move_in_a_fight():
    game = move(enemy("bandit", "c")).choose("step 00.b").expect("roll").roll(*HIT * 2)
    assert (enemies(game), game.state.moves_left, lid.points_left(game)) == ({}, 1, 3)


@rule("engage.uses-optional-action")
def test_a_token_under_a_fight_waits_for_the_next_move_action():
    game = move(enemy("wolf", "c"), roads="west-a-b:herb-c", rolls=HIT).choose("step 00.b")
    assert (game.state.hero.herbs, game.state.moves_left) == (0, 1)
    assert game.choose("take_herb").state.moves_left == 0


@rule("engage.all-adjacent")
def test_all_adjacent_enemies_are_fought_in_the_order_picked():
    game = move(enemy("wolf", "c"), enemy("giant", "d"), roads="west-a-b-c b-d").choose("step 00.b")
    assert game.labels == ["fight 00.c", "fight 00.d"]
    game.choose("fight 00.d").roll(*HIT * 4)
    assert compared(game) == [(13, 5)] * 3 + [(14, 3)]  # the Giant's reward counts at once
    assert (enemies(game), game.state.moves_left) == ({}, 1)


@rule("move.points-follow-speed", "item.boots-speed")
def test_more_speed_is_more_points_at_once():
    game = move(hero("a", "boots_of_speed", speed=1)).choose(
        "step 00.b", "use boots_of_speed speed"
    )
    assert (stats(game), lid.points_left(game)) == ((5, 2, 2), 1)
    assert lid.points_left(game.choose("step 00.c")) == 2


@rule("move.points-follow-speed")
def test_less_speed_never_leaves_fewer_than_no_points():
    game = move(hero("h", "herb_mix", speed=2), draws=["17", "pale_howler"])
    game.choose("step 00.east", "explore")
    assert (stats(game)[1], lid.points_left(game), game.state.moves_left) == (1, 0, 2)
    assert not [label for label in game.labels if label.startswith("step")]
