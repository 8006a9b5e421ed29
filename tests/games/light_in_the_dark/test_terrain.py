"""Placing Terrain cards, spawning, and the Boss's arrival."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import light_in_the_dark as lid

from .table import (
    CROSSROADS,
    HIT,
    NAME,
    QUESTS,
    boss,
    box,
    card,
    enemies,
    enemy,
    held,
    hero,
    move,
    rule,
    stats,
)


def explore(*arrangements, draws, **more):
    return move(hero("east"), *arrangements, draws=draws, **more).choose("explore")


def reveal(name, *items, **fields):
    return explore(hero("east", *items, **fields), draws=["17", name])


@rule("explore.cost", "explore.halves-join")
def test_exploring_costs_a_point_and_joins_the_half_circles():
    game = explore(draws=["01"])
    assert (game.state.hero.space, lid.points_left(game)) == ("00.east", 2)
    assert game.labels == ["step 00.h", "step 01.a", "end_move"]
    assert "01.west" not in lid.board(game).roads


@rule("explore.placement")
@pytest.mark.parametrize(
    ("side", "square", "leads_to"),
    [
        ("north", (0, -1), "s"),
        ("east", (1, 0), "w"),
        ("south", (0, 1), "n"),
        ("west", (-1, 0), "e"),
    ],
)
def test_the_card_goes_upright_against_the_heros_edge(side, square, leads_to):
    cards = {"01": "north-n east-e south-s west-w"}
    game = explore(hero(side), roads=CROSSROADS, cards=cards, draws=["01"])
    assert game.state.layout[1] == ("01", *square)
    assert lid.neighbours(game, f"00.{side}") == ("00.a", f"01.{leads_to}")


@rule("explore.needs-open-edge")
def test_only_an_open_half_circle_can_be_explored_from():
    assert "explore" not in move(hero("h")).labels
    assert "explore" not in move(hero("east"), card("01", 1, 0)).labels
    game = move(hero("h", "herb_mix", speed=1)).choose("step 00.east")
    assert "explore" not in game.labels  # no point is left


@rule("explore.all-sides-join")
def test_a_card_joins_every_card_that_it_touches():
    corner = card("01", 0, 1), card("02", 1, 1), enemy("wolf", "02.north")
    game = explore(*corner, draws=["03"])
    assert set(lid.neighbours(game, "02.north")) == {"02.a", "03.a"}
    assert (enemies(game), lid.distances(game, "00.east")["02.north"]) == ({"02.north": "wolf"}, 2)


@rule("explore.stock-icons", "explore.later-starting-card")
def test_a_new_card_is_stocked():
    cards = {"01": "west-a:start-b:herb-c:item-d:village-e:enemy"}
    game = explore(cards=cards, draws=["01", "bandit"])
    state = game.state
    assert (state.herbs, state.items, state.villages) == (("01.b",), ("01.c",), ("01.d",))
    assert (state.enemies, state.hero.space) == ({"01.e": "bandit"}, "00.east")
    assert game.choose("step 01.a").labels == ["step 00.east", "step 01.b", "end_move"]


@rule("components.map-tokens")
def test_an_icon_whose_token_has_run_out_stays_empty():
    game = explore(hero("east", herbs=7), cards={"01": "west-a:herb-b:herb"}, draws=["01"])
    assert (game.state.herbs, game.state.supply["herb"]) == (("01.a",), 0)


@rule("explore.empty-deck", "stuck.empty-deck")
def test_with_no_terrain_left_there_is_no_exploring_and_no_escape():
    laid = boss("red_captain", "17.a"), *(card(f"0{n}", 0, n + 1) for n in range(1, 5))
    assert "explore" not in move(hero("east"), *laid).labels
    game = move(*laid, roads="a-b")
    assert lid.is_stuck(game)
    assert game.labels == ["step 00.b", "end_move", "end_phase"]


@rule("spawn.card-per-icon")
def test_each_enemy_icon_gets_its_own_card():
    game = explore(cards={"01": "west-a-b:enemy-c:enemy"}, draws=["01", "giant", "wolf"])
    assert game.state.enemies == {"01.b": "giant", "01.c": "wolf"}
    assert game.state.enemy_deck.discards == ["giant", "wolf"]


@rule("spawn.reshuffle")
def test_the_enemy_deck_is_reshuffled_between_two_icons():
    def one_left(state):
        state.enemy_deck.discard(*(each for each in state.enemy_deck.cards if each != "cultist"))

    game = explore(
        one_left, cards={"01": "west-a-b:enemy-c:enemy"}, draws=["01", "cultist", "cultist"]
    )
    assert list(game.state.enemies.values()) == ["cultist", "cultist"]
    assert len(game.state.enemy_deck) == 9


@rule("spawn.next-weaker", "spawn.none-left")
@pytest.mark.parametrize(
    ("gone", "drawn", "placed"),
    [
        (["cultist"], "cultist", "giant"),
        (["giant"], "giant", "bandit"),
        (["bandit"], "bandit", "wolf"),
        (["wolf"], "wolf", None),
        (["cultist", "giant"], "cultist", None),
    ],
)
def test_a_shortage_goes_one_step_weaker_and_no_further(gone, drawn, placed):
    changes = "\n".join(f"[enemies.{kind}]\ntokens = 0" for kind in gone)
    game = explore(cards={"01": "west-a-b:enemy"}, changes=changes, draws=["01", drawn])
    assert (game.state.enemies.get("01.b"), game.state.enemy_deck.discards) == (placed, [drawn])


@rule("spawn.next-weaker", "components.enemy-tokens")
def test_a_sixth_giant_is_a_bandit():
    game = explore(enemy("giant", *"abcde"), cards={"01": "west-a-b:enemy"}, draws=["01", "giant"])
    assert game.state.enemies["01.b"] == "bandit"


@rule("spawn.adjacent-engages")
def test_an_enemy_placed_adjacent_is_fought_once_all_is_placed():
    game = explore(cards={"01": "west-a:enemy-b:enemy"}, draws=["01", "wolf", "giant"]).expect(
        "roll"
    )
    assert len(enemies(game)) == 2
    assert (enemies(game.roll(*HIT)), game.state.moves_left) == ({"01.b": "giant"}, 1)


@rule("spawn.adjacent-engages")
def test_an_enemy_next_to_the_start_is_fought_before_the_first_round():
    game = tt.new_game(
        NAME, chance="explicit", hero="warden", quests=QUESTS, content=box("a-b:enemy")
    )
    game.apply("wolf")
    assert (game.decision.kind, game.state.phases) == ("roll", ["game", "opening_combat", "combat"])


@rule("boss.spawn")
def test_the_boss_comes_after_the_other_icons_and_before_any_fight():
    game = explore(cards={"17": "west-a:boss-b:enemy"}, draws=["17", "wolf"])
    assert game.labels == sorted(game.content.bosses)
    game.draw("red_captain").expect("roll")
    assert (game.state.enemies, stats(game)) == ({"17.b": "wolf", "17.a": "red_captain"}, (4, 3, 2))


@rule("boss.spawn-effect", "example.boss-costs-speed")
@pytest.mark.parametrize(
    ("name", "after"),
    [("pale_howler", (5, 2, 2)), ("red_captain", (4, 3, 2)), ("rotwood_colossus", (5, 3, 1))],
)
def test_the_spawn_effect_takes_a_stat_and_no_shield_helps(name, after):
    game = reveal(name, "basic_shield").expect("move")
    assert (stats(game), game.state.enemies, len(held(game))) == (after, {"17.a": name}, 1)


@rule("boss.spawn-effect")
def test_the_spawn_effect_takes_an_item_of_the_players_choice():
    game = reveal("plague_prophet", "herb_mix", "firesword")
    assert game.labels == ["discard herb_mix", "discard firesword"]
    assert (held(game.choose("discard firesword")), stats(game)) == ([("herb_mix", 1)], (5, 3, 2))


@rule("boss.spawn-effect-fallback", "hero.stat-floor")
def test_an_impossible_loss_becomes_any_stat_above_one():
    assert reveal("plague_prophet").labels == ["lower health", "lower speed", "lower strength"]
    assert reveal("red_captain", "firesword", health=1).labels == ["lower speed", "lower strength"]
    assert reveal("rotwood_colossus", strength=1).labels == ["lower health", "lower speed"]
    assert stats(reveal("pale_howler", speed=1).choose("lower strength")) == (5, 1, 1)


@rule("boss.spawn-effect-fatal")
def test_with_every_stat_at_one_the_spawn_effect_kills():
    game = reveal("pale_howler", "herb_mix", health=1, speed=1, strength=1)
    assert (game.result.ending, stats(game)) == ("defeated", (0, 1, 1))
