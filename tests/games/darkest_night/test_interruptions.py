"""Rulebook 6.3.2: a free move can change what a rule, or another card, was about to do."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from .table import active, blights, hero, me, start
from .witnesses import GRACE, ability, card, go, go_to


def any_time(name, outcome, more=""):
    return card(f"items.{name}", f"{more}\n{ability('any_time', outcome)}")


def twice(name, outcome):
    return any_time(name, f'{{ type = "{outcome}" }}').replace('"turn"', '"turn", times = 2')


AIMED = '\ntarget = "neighbour"'
SPEND_THIS = '{ label = "pay", costs = [{ type = "exhaust" }] }, { label = "not" }'
CARDS = [
    any_time("seed", '{ type = "create_blight" }'),
    any_time("torch", '{ type = "destroy_any_blight" }'),
    any_time("spade", '{ type = "take_search_result" }'),
    any_time("wings", '{ type = "move" }', AIMED),
    any_time("loaf", GRACE, 'shared = true\ncosts = [{ type = "discard" }]'),
    twice("shield", "skip_defense"),
    twice("smoke", "blind_necromancer"),
    card("items.luck", ability("after_roll", '{ type = "turn_to_success" }')),
    card("items.map", ability("action", f'{GRACE}, {{ type = "move" }}') + AIMED),
    card("items.broom", ability("action", f'{GRACE}, {{ type = "shift_blights" }}')),
    'target = "neighbour_with_room"',
    card("items.omen", 'when = "hide"\ndo = [{ type = "discard_event", redraw = true }]'),
    card("powers.bargain", ability("action", '{ type = "exhaust_this" }, { type = "choose", '
         f"options = [{SPEND_THIS}] }}")),
    card("powers.rune_of_nullification", ability("any_time", GRACE), "active_abilities").replace(
        'name = "Witness"\nhero = "knight"', ""),
    '[finds.forgotten_shrine]\ndo = [{ type = "wound" }]',
    '[finds.epiphany]\ndo = [{ type = "search", dice = 1 }]',
    '[blights.spies]\nmodifiers = [{ value = "necromancer_rolls", add = 1 }]',
]  # fmt: skip
PACK = tt.Pack("interruptions.toml", "\n".join(CARDS))
ORDERS = "acolyte", "forest", "false_orders"


def scene(at, *table, **more):
    return start(at, *table, content=PACK, seed=1, **more)


def test_a_blight_that_has_gone_is_neither_moved_nor_destroyed_again():
    game = scene("action", hero(*ORDERS, items=["torch"]), blights("forest", "spies"))
    go(game.choose("use false_orders village"), "use torch")
    assert not any(game.state.blights.values())
    game = scene("action", hero(items=["torch"]), blights("forest", "spies"), rolls=[6])
    go(go_to(game, "blights_change", "attack spies", "fight"), "use torch")
    assert len(game.happened(dn.BlightDestroyed)) == 1


def test_a_blight_is_not_moved_to_a_location_that_has_just_filled_up():
    table = hero(*ORDERS), hero("rogue", "village", seat=1, items=["seed"])
    game = scene("action", *table, blights("forest", "spies"), blights("village", *["curse"] * 3))
    go(game.pass_until("action").choose("use false_orders village"), "use seed")
    assert (game.state.blights["forest"], len(game.state.blights["village"])) == (("spies",), 4)


def test_another_card_is_drawn_if_the_last_counter_of_a_type_has_just_been_taken():
    maps = tt.new_game("darkest_night").content.map_cards.values()
    rows = [(each.id, place, row.blight) for each in maps for place, row in each.rows.items()]
    second, place = next(row[:2] for row in rows if row[2] == "corruption" and row[1] != "ruins")
    table = hero(at=place, items=["seed"]), blights("ruins", "corruption", "corruption")
    game = scene("blight", *table, draws=["map_3", second])  # the last Corruption, for the Ruins
    go(game.choose("pass"), "use seed")
    assert game.state.blights[place] == ("corruption",)
    assert [each == "corruption" for each in game.state.blights["ruins"]].count(False) == 1


def test_a_hero_who_has_reached_the_target_meanwhile_does_not_enter_it_again():
    game = scene("action", hero(items=["map", "wings"])).choose("use map village")
    assert len(go(game, "use wings village").happened(dn.Entered)) == 1


def test_a_rescued_attack_that_then_hits_one_blight_does_not_destroy_the_other():
    acolyte = hero("acolyte", "forest", "call_to_death", items=["luck", "bottled_magic"])
    game = scene("action", acolyte, blights("forest", "curse", "spies"), rolls=[1, 1, 6, 1, 1])
    go(game, "use call_to_death", "fight", "use luck", "use bottled_magic", "assign 2")
    assert game.state.blights["forest"] == ("curse",)


@pytest.mark.parametrize(
    ("item", "at", "about", "steps", "more"),
    [
        ("shield", "action", "attack_failed", ["attack spies", "concede"], {}),
        ("smoke", "movement", "necromancer_roll", [], {"rolls": [6, 6]}),
    ],
)
def test_a_defense_is_skipped_or_the_necromancer_blinded_only_then_and_once(
    item, at, about, steps, more
):
    table = hero(items=[item]), blights("forest", "spies")
    assert not scene("action", *table).offered("use")
    game = go_to(scene(at, *table, **more), about, *steps).choose(f"use {item}")
    assert f"use {item}" not in game.labels


def test_only_its_holder_can_discard_a_shared_item():
    game = scene("action", hero(), hero("rogue", seat=1, items=["loaf"])).pass_until("action")
    assert not game.offered("use")


def test_a_power_that_is_exhausted_cannot_be_exhausted_as_a_cost():
    scene("action", hero("knight", "forest", "bargain")).choose("use bargain").done()


def test_a_compulsory_ability_is_resolved_even_if_part_of_it_cannot_be():
    game = scene("action", hero(items=["omen"]), draws=["midnight"])
    assert go(game, "hide").state.darkness == 1


def test_no_blight_is_moved_where_there_is_none():
    assert me(scene("action", hero(items=["broom"])).choose("use broom village").done()).grace == 4


def test_a_search_result_may_be_another_search():
    game = scene("action", hero(at="swamp"), rolls=[6, 1], draws=["map_6"]).choose("search")
    assert len(game.done().happened(dn.Searched)) == 2


def test_a_search_result_can_wound_a_hero_on_the_necromancers_turn():
    pair = hero(at="village", items=["spade"]), hero("rogue", "village", seat=1, items=["relic"])
    assert me(go(scene("darkness", *pair, draws=["map_6"]), "use spade", "spend grace")).grace == 2


def test_an_empty_seat_neither_acts_nor_adds_to_the_necromancers_roll():
    wizard = hero("wizard", "swamp", "rune_of_nullification", seat=1)
    table = hero("", ""), wizard, active("rune_of_nullification", blight="lich")
    game = scene("movement", *table, table_with(necromancer="castle"), windows="every")
    assert game.done().dice_rolled == [1]
