"""The eleven kinds of Item."""

import pytest

from tabletop_engine.games import light_in_the_dark as lid

from .table import (
    HIT,
    LINE,
    MISS,
    boss,
    card,
    compared,
    enemies,
    enemy,
    enemy_health,
    fight,
    held,
    hero,
    move,
    rule,
    start,
    stats,
)

JUMP, PUSH = "use boots_of_speed jump", "use dragon_shield push"


def against_a_giant(*items, rolls=(), **fields):
    return fight(hero("a", *items, **fields), enemy("giant", "b"), rolls=rolls)


def with_boots(*arrangements, **more):
    return move(hero("a", "boots_of_speed"), *arrangements, **more)


@rule("combat.one-item", "item.single-use")
def test_one_item_in_each_combat_round():
    game = against_a_giant("warcharm", "basic_shield", rolls=MISS)
    assert game.labels == ["use warcharm charm", "use basic_shield block", "pass"]
    game.choose("use warcharm charm").expect("roll")
    assert (stats(game)[0], game.state.item_deck.discards) == (4, ["warcharm"])
    assert game.roll(*MISS).labels == ["use basic_shield block", "pass"]


@rule("combat.before-roll-items")
def test_poison_and_the_push_come_before_any_roll_and_are_its_one_item():
    game = against_a_giant("plantipore_poison", "dragon_shield")
    assert game.labels == ["use plantipore_poison poison", PUSH, "pass"]
    assert game.choose("pass").roll(*MISS).labels == ["use dragon_shield block", "pass"]
    game.choose("pass", "use plantipore_poison poison").roll(1, 2, 6).expect("before_roll")
    assert stats(game)[0] == 3


@rule("item.plantipore-poison")
def test_poison_takes_a_black_die_for_one_combat_round():
    game = against_a_giant("plantipore_poison").choose("use plantipore_poison poison")
    assert compared(game.roll(2, 3, 4, *MISS)) == [(7, 4 + 2), (5, 13)]


@rule("item.basic-shield", "item.dragon-shield-block")
@pytest.mark.parametrize("shield", ["basic_shield", "dragon_shield"])
def test_a_shield_cancels_one_damage_and_is_offered_only_then(shield):
    game = against_a_giant(shield)
    before_roll = ["pass"] * (shield == "dragon_shield")
    game.choose(*before_roll).roll(*HIT).choose(*before_roll).roll(*MISS).choose(
        f"use {shield} block"
    )
    assert (stats(game)[0], enemy_health(game)) == (5, 2)
    assert stats(game.choose(*before_roll).roll(*MISS).choose(*before_roll))[0] == 4


@rule("item.torch-wand", "item.greater-torch-wand")
@pytest.mark.parametrize("wand", ["torch_wand", "greater_torch_wand"])
def test_a_wand_rerolls_both_white_dice_once(wand):
    game = against_a_giant(wand, rolls=[3, 3, 4, 5]).choose(f"use {wand} reroll").roll(1, 2)
    assert compared(game.expect("roll")) == [(5, 11)]


@rule("item.warcharm", "example.warcharm")
def test_the_warcharm_counts_the_higher_die_twice():
    game = against_a_giant("warcharm", rolls=[2, 4, 1, 6]).choose("use warcharm charm")
    assert compared(game.roll(2, 4, 1, 6)) == [(8 + 2, 9), (6 + 2, 9)]


@rule("item.warcharm")
def test_a_rolled_double_keeps_its_bonus_and_needs_no_warcharm():
    assert compared(against_a_giant("warcharm", rolls=[4, 4, 1, 6])) == [(9 + 2, 9)]


@rule("item.greater-warcharm", "example.greater-warcharm")
def test_the_greater_warcharm_does_the_same():
    game = against_a_giant("greater_warcharm", rolls=[2, 4, 1, 6])
    assert compared(game.choose("use greater_warcharm charm")) == [(8 + 2, 9)]


@rule("item.multi-use", "example.two-use-item")
def test_an_item_marked_two_is_used_twice():
    game = move(hero("b"), enemy("giant", "d"), roads="a-b:item-c-d", draws=["greater_warcharm"])
    assert held(game.choose("take_item")) == [("greater_warcharm", 2)]
    game.choose("step 00.c").roll(*HIT).choose("use greater_warcharm charm")
    assert held(game) == [("greater_warcharm", 1)]
    assert held(game.roll(*HIT).choose("use greater_warcharm charm")) == []


@rule("item.multi-use")
def test_the_two_options_of_an_item_share_its_uses():
    game = against_a_giant("dragon_shield").choose("pass").roll(*MISS)
    assert held(game.choose("use dragon_shield block", PUSH)) == []


@rule("item.firesword", "item.ongoing")
def test_the_firesword_always_adds_two_and_leaves_room_for_an_item():
    game = against_a_giant("firesword", "warcharm", strength=8, rolls=HIT)
    game.choose("use warcharm charm").roll(*HIT * 2).done()
    assert [total for total, _ in compared(game)] == [12 + 10, 11 + 10, 11 + 10]
    assert held(game) == [("firesword", 0)]


@rule("item.adrenaline-shot")
def test_adrenaline_counts_at_once_and_for_good():
    game = against_a_giant("adrenaline_shot", rolls=[2, 3, 1, 5]).choose(
        "use adrenaline_shot strength"
    )
    assert (compared(game), enemy_health(game), stats(game)) == ([(8, 8)], 2, (5, 3, 3))
    assert (
        "use adrenaline_shot strength" not in move(hero("a", "adrenaline_shot", strength=8)).labels
    )


@rule("item.herb-mix-heal", "hero.stat-cap")
@pytest.mark.parametrize(("before", "after"), [(5, 7), (7, 8)])
def test_herb_mix_heals_up_to_two(before, after):
    assert (
        stats(move(hero("a", "herb_mix", health=before)).choose("use herb_mix health"))[0] == after
    )


@rule("item.herb-mix-heal")
def test_herb_mix_heals_before_the_damage():
    game = against_a_giant("herb_mix", health=1, rolls=MISS).choose("use herb_mix health")
    assert stats(game)[0] == 2


@rule("item.herb-mix-herb")
def test_herb_mix_gives_a_herb_if_the_supply_has_one():
    state = move(hero("a", "herb_mix")).choose("use herb_mix herb").state
    assert (state.hero.herbs, state.supply["herb"]) == (1, 7)
    assert "use herb_mix herb" not in move(hero("a", "herb_mix", herbs=8)).labels


@rule("item.outside-combat")
def test_items_on_the_road_are_free_and_unlimited():
    game = move(hero("a", "herb_mix", "adrenaline_shot")).choose("step 00.b")
    game.choose("use herb_mix health", "use adrenaline_shot strength")
    assert (stats(game), lid.points_left(game), game.state.moves_left) == ((7, 3, 3), 2, 2)
    assert not lid.usable(move(hero("a", "warcharm", "dragon_shield")), "move")
    move(hero("a", "herb_mix"), enemy("wolf", "c")).choose("step 00.b").expect("roll")


@rule("item.dragon-shield-push", "item.dragon-shield-ends-combat")
def test_a_push_goes_three_spaces_by_the_players_route_and_ends_the_combat():
    arrangements = hero("a", "dragon_shield"), enemy("giant", "b"), card("01", 1, 0)
    game = fight(*arrangements, roads="a-b-c-d-e c-east a-f-g").choose(PUSH)
    assert game.labels == ["to 00.e", "to 01.a"]
    assert (enemies(game.choose("to 01.a").done()), stats(game)) == ({"01.a": "giant"}, (5, 3, 2))


@rule("example.push-no-loop")
def test_a_push_cannot_loop_or_go_sideways():
    game = fight(hero("h", "dragon_shield"), enemy("giant", "a"), roads="h-a-b-c-a c-d-e")
    assert enemies(game.choose(PUSH).done()) == {"e": "giant"}


@rule("item.dragon-shield-kill")
@pytest.mark.parametrize(
    ("roads", "wolves"), [("a-b-c-d", ""), ("a-b-c-d-e:village", ""), ("a-b-c-d-e", "d")]
)
def test_a_blocked_push_kills_without_dice(roads, wolves):
    game = fight(
        hero("a", "dragon_shield"), enemy("giant", "b"), enemy("wolf", *wolves), roads=roads
    )
    game.choose(PUSH).done()
    assert ("giant" in enemies(game).values(), stats(game), game.state.deeds) == (
        False,
        (5, 3, 3),
        ("giant",),
    )


@rule("item.dragon-shield-kill")
def test_a_blocked_branch_cannot_be_picked_over_an_open_one():
    game = fight(hero("a", "dragon_shield"), enemy("giant", "b"), roads="a-b-c-d-e b-f")
    assert enemies(game.choose(PUSH).done()) == {"e": "giant"}


@rule("item.dragon-shield-boss", "combat.starting-health")
def test_the_boss_is_pushed_only_the_full_way_and_comes_back_whole():
    arrangements = hero("a", "dragon_shield"), boss("pale_howler", "b")
    fight(*arrangements, roads="a-b-c").expect("roll")
    game = fight(*arrangements).choose("pass").roll(*HIT).choose(PUSH)
    assert enemies(game.done()) == {"e": "pale_howler"}
    assert enemy_health(game.choose("pass", "end_phase")) == 5


@rule("item.dragon-shield-ends-combat")
def test_after_a_push_the_other_enemies_are_fought_and_the_move_is_over():
    game = move(hero("a", "dragon_shield"), enemy("wolf", "c", "i"), roads=f"{LINE} b-i")
    game.choose("step 00.b", "fight 00.c", PUSH, "pass").roll(*HIT)
    assert (enemies(game), game.state.moves_left) == ({"f": "wolf"}, 1)


@rule("item.dragon-shield-ends-combat")
def test_an_enemy_pushed_in_its_own_phase_does_not_move_again():
    game = start("enemy", hero("a", "dragon_shield"), enemy("cultist", "c")).choose(PUSH)
    assert enemies(game.done()) == {"e": "cultist"}


@rule("item.boots-skip", "item.boots-skip-village")
def test_boots_jump_a_village_for_a_point_and_no_herb():
    roads = "west-a-b:village-c b-d b-e:village b-f-g"
    game = with_boots(hero(herbs=1), enemy("wolf", "f"), roads=roads).choose(JUMP)
    assert game.labels == ["to 00.c", "to 00.d"]
    state = game.choose("to 00.d").state
    assert (state.hero.space, lid.points_left(game), state.hero.herbs) == ("00.d", 2, 1)
    assert ("00.b" in state.villages, state.deeds, held(game)) == (True, (), [])


@rule("item.boots-skip")
def test_a_jump_needs_somewhere_to_land_and_the_player_picks_what_to_jump():
    assert JUMP not in with_boots(roads="west-a-b:village").labels
    game = with_boots(roads="c-b:village-a-d:village-e").choose(JUMP)
    assert game.labels == ["over 00.b", "over 00.d"]


@rule("item.boots-skip-window", "item.boots-skip-combat")
def test_boots_jump_an_enemy_instead_of_fighting():
    game = with_boots(enemy("giant", "c")).choose("step 00.b")
    assert game.labels == [JUMP, "pass"]
    game.choose(JUMP, "step 00.e").expect("move")
    assert (game.happened(lid.Engaged), game.state.moves_left) == ([], 1)


@rule("item.boots-skip-window")
def test_no_jump_without_a_point_or_beside_two_enemies_or_outside_a_move():
    with_boots(hero(speed=1), enemy("wolf", "c")).choose("step 00.b").expect("roll")
    with_boots(enemy("wolf", "c", "i"), roads=f"{LINE} b-i-j").choose("step 00.b").expect(
        "opponent"
    )
    start("enemy", hero("a", "boots_of_speed"), enemy("wolf", "c")).expect("roll")
    with_boots(enemy("wolf", "c"), roads="a-b-c b-d:village-e").choose("step 00.b").expect("roll")
    with_boots(enemy("wolf", "c")).choose("step 00.b", "pass").expect("roll")


@rule("item.boots-skip-combat", "move.enemy-blocks", "stuck.when-offered")
def test_stopping_beside_the_jumped_enemy_is_a_fight_and_nothing_else():
    game = with_boots(enemy("giant", "c"), roads="a-b-c-d:herb-e").choose("step 00.b", JUMP)
    assert game.labels == ["step 00.e", "end_move"]
    game.choose("end_move").expect("roll")


@rule("item.boots-skip-combat")
def test_landing_beside_another_enemy_is_a_fight_with_both():
    way_out = f"{LINE} d-x-y"
    game = with_boots(enemy("wolf", "c", "e"), roads=way_out).choose("step 00.b", JUMP)
    assert game.labels == ["fight 00.c", "fight 00.e"]


TWO_PAIRS = "[items.boots_of_speed]\ncopies = 2"


@rule("item.boots-skip-combat")
def test_an_enemy_that_was_jumped_does_not_bar_the_next_jump():
    boots = hero("a", "boots_of_speed", "boots_of_speed")
    game = move(boots, enemy("wolf", "c"), roads="a-b-c-d-e:village-f", changes=TWO_PAIRS)
    assert game.choose("step 00.b", JUMP, JUMP).labels == ["over 00.c", "over 00.e"]


@rule("item.basic-shield")
def test_no_shield_is_offered_on_a_tie():
    assert enemy_health(against_a_giant("basic_shield", rolls=(1, 2, 1, 2)).expect("roll")) == 2


@rule("item.herb-mix-heal")
def test_herb_mix_may_heal_only_one():
    assert stats(move(hero("a", "herb_mix", health=5)).choose("use herb_mix health_1"))[0] == 6
    assert "use herb_mix health_1" not in move(hero("a", "herb_mix", health=7)).labels


@rule("hero.stat-cap")
def test_the_log_gives_what_was_really_gained():
    game = move(hero("a", "herb_mix", health=7)).choose("use herb_mix health")
    assert [event.amount for event in game.happened(lid.Gained)] == [1]


def with_a_worn_and_a_fresh_mix(**more):
    worn, fresh = lid.give_item("herb_mix", uses=1), lid.give_item("herb_mix", uses=3)
    return move(hero("b"), fresh, worn, changes="[items.herb_mix]\nuses = 3", **more)


@rule("item.multi-use")
@pytest.mark.parametrize(("copy", "left"), [(1, [3]), (3, [2, 1])])
def test_the_player_picks_which_copy_is_used(copy, left):
    game = with_a_worn_and_a_fresh_mix().choose("use herb_mix herb", f"copy {copy}")
    assert held(game) == [("herb_mix", uses) for uses in left]


@rule("item.multi-use", "item.limit")
@pytest.mark.parametrize(("copy", "left"), [(1, 3), (3, 1)])
def test_the_player_picks_which_copy_is_discarded(copy, left):
    game = with_a_worn_and_a_fresh_mix(roads="a-b:item", draws=["firesword"])
    game.choose("take_item", "discard herb_mix", f"copy {copy}")
    assert held(game) == [("herb_mix", left), ("firesword", 0)]


def test_an_older_game_used_the_more_worn_copy():
    table = with_a_worn_and_a_fresh_mix().table()
    assert lid.GAME.upgrades.taken_for_granted["copy"](table) == lid.Copy(1)


@rule("item.limit")
def test_a_second_item_is_kept():
    game = move(hero("b", "firesword"), roads="a-b:item", draws=["warcharm"]).choose("take_item")
    assert held(game.expect("move")) == [("firesword", 0), ("warcharm", 1)]


@rule("item.boots-skip-combat")
def test_the_jumped_enemy_is_fought_before_the_hero_phase_ends():
    game = with_boots(enemy("giant", "c"), roads="a-b-c-d-e").choose("step 00.b", JUMP, "end_move")
    assert game.expect("roll").state.moves_left == 2


@rule("combat.repeat")
def test_no_dice_lie_on_the_table_before_the_next_roll():
    game = against_a_giant("plantipore_poison").choose("pass").roll(*HIT).expect("before_roll")
    combat = game.state.current(lid.Combat)
    assert (combat.white, combat.black) == ((), ())
