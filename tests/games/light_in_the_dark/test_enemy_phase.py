"""How Enemies move."""

import pytest

from tabletop_engine.core import PhasePlayed
from tabletop_engine.games import light_in_the_dark as lid
from tabletop_engine.testing import table_with

from .table import (
    HIT,
    boss,
    card,
    enemies,
    enemy,
    hero,
    rule,
    start,
    stats,
)

DIAMOND = "a-b-c-e b-d-e"


def advance(*arrangements, **more):
    return start("enemy", *arrangements, **more)


@rule("enemy.phase-skipped", "round.order")
def test_a_round_has_an_enemy_phase_only_if_there_is_an_enemy():
    def phases(*arrangements):
        game = start("round", *arrangements).choose("end_phase").done()
        return [event.name for event in game.happened(PhasePlayed)]

    assert phases() == ["round", "hero", "move_action", "end_of_round"]
    assert phases(enemy("wolf", "h")) == ["round", "hero", "move_action", "enemy", "end_of_round"]


@rule("example.wolf-moves-one", "enemy.wolf-speed")
def test_a_wolf_moves_one_space():
    assert enemies(advance(enemy("wolf", "e")).done()) == {"d": "wolf"}


@rule("enemy.speed", "enemy.cultist-stats")
@pytest.mark.parametrize(("kind", "end"), [("bandit", "f"), ("giant", "e"), ("cultist", "d")])
def test_an_enemy_moves_its_full_speed(kind, end):
    assert enemies(advance(enemy(kind, "h")).done()) == {end: kind}


@rule("enemy.type-order", "enemy.all-move")
def test_each_enemy_moves_once_in_the_order_of_types():
    game = advance(
        enemy("wolf", "e"),
        enemy("bandit", "h"),
        enemy("giant", "g"),
        enemy("cultist", "east"),
        hero("west"),
    )
    moved = [event.enemy for event in game.done().happened(lid.EnemyMoved)]
    assert moved == ["cultist", "giant", "bandit"]  # the Wolf finds the Giant in its way
    game = advance(
        enemy("wolf", "east"),
        enemy("bandit", "h"),
        enemy("giant", "g"),
        enemy("cultist", "f"),
        hero("west"),
    )
    assert enemies(game.done()) == {"b": "cultist", "d": "giant", "f": "bandit", "h": "wolf"}


@rule("enemy.all-move")
def test_an_enemy_placed_this_round_moves_this_round():
    cards = {"01": "west-a-b-c:enemy"}
    game = start("round", hero("east"), cards=cards, draws=["01", "wolf"])
    assert enemies(game.choose("explore", "end_move", "end_phase")) == {"01.b": "wolf"}


@rule("enemy.order-within-type", "enemy.no-stacking")
@pytest.mark.parametrize(("first", "ends"), [("d", {"c", "d"}), ("e", {"c", "e"})])
def test_the_player_orders_enemies_of_a_type(first, ends):
    game = advance(enemy("wolf", "d", "e"))
    assert game.labels == ["activate 00.d", "activate 00.e"]
    assert set(enemies(game.choose(f"activate 00.{first}").done())) == ends


@rule("enemy.boss-order", "boss.acts-as-enemy", "boss.health-and-speed")
def test_the_boss_moves_five_among_its_type():
    game = advance(hero("west"), boss("pale_howler", "h"), enemy("wolf", "g"), enemy("bandit", "f"))
    assert [event.enemy for event in game.happened(lid.EnemyMoved)] == ["bandit"]
    assert game.labels == ["activate 00.h", "activate 00.g"]
    assert enemies(game.choose("activate 00.h").done())["c"] == "pale_howler"


@rule("enemy.shortest-path")
def test_enemies_take_the_shortest_route_across_cards():
    game = advance(card("01", 1, 0), enemy("giant", "01.a"), roads="a-b-c-d-east b-e-f-g-h-east")
    assert enemies(game.done()) == {"c": "giant"}


@rule("enemy.path-tie")
def test_the_player_settles_tied_routes():
    game = advance(enemy("wolf", "e"), roads=DIAMOND).expect("route")
    assert (game.labels, game.decision.about) == (["to 00.c", "to 00.d"], "00.e")
    assert enemies(game.choose("to 00.d").done()) == {"d": "wolf"}


@rule("enemy.path-tie", "enemy.no-stacking")
def test_a_tie_with_one_free_end_is_no_choice():
    game = advance(enemy("bandit", "g"), enemy("wolf", "c"), roads="a-h-b-c-e-g b-d-e")
    assert enemies(game.done()) == {"d": "bandit", "b": "wolf"}


@rule("enemy.pass-through")
def test_enemies_pass_through_each_other():
    game = advance(enemy("bandit", "g"), enemy("wolf", "f"))
    assert enemies(game.done()) == {"e": "bandit", "f": "wolf"}


@rule("enemy.no-stacking")
def test_an_enemy_stops_short_rather_than_stack_or_go_round():
    game = advance(enemy("bandit", "f"), enemy("wolf", "d"), roads="a-b-c-d-e-f e-g-h-c")
    assert enemies(game.done()) == {"e": "bandit", "c": "wolf"}


@rule("enemy.village-blocks", "village.healed-is-open")
def test_enemies_go_round_a_sick_village_and_through_a_healed_one():
    roads = "a-b-c:village-d b-e-f-g-d"
    assert enemies(advance(enemy("wolf", "d"), roads=roads)) == {"g": "wolf"}
    assert enemies(advance(enemy("wolf", "d"), table_with(villages=()), roads=roads)) == {
        "c": "wolf"
    }


@rule("enemy.ignores-tokens")
def test_enemies_leave_tokens_alone():
    state = advance(enemy("bandit", "e"), roads="a-b-c:herb-d:item-e").state
    assert (state.enemies, state.herbs, state.items) == ({"00.c": "bandit"}, ("00.c",), ("00.d",))


@rule("enemy.never-explores")
def test_a_half_circle_is_an_ordinary_space_to_an_enemy():
    game = advance(enemy("wolf", "c"), roads="a-b-north-c").done()
    assert (enemies(game), len(game.state.layout)) == ({"north": "wolf"}, 1)


@rule("enemy.stops-adjacent", "enemy.phase-resumes", "reward.every-defeat")
def test_each_enemy_that_arrives_is_fought_before_the_next_moves():
    game = advance(enemy("giant", "c"), enemy("bandit", "d")).expect("roll")
    assert enemies(game) == {"b": "giant", "d": "bandit"}
    assert enemies(game.roll(*HIT * 3)) == {"b": "bandit"}
    assert (stats(game.roll(*HIT * 2).done()), game.state.renown) == ((6, 3, 3), 0)


@rule("enemy.no-route")
def test_an_enemy_with_no_route_stays_and_is_not_asked_about():
    game = advance(enemy("wolf", "e", "g"), roads="a-b-c:village-d-e f-g").done()
    assert enemies(game) == {"e": "wolf", "g": "wolf"}
    assert lid.destinations(game, "00.e") == ["00.e"]
