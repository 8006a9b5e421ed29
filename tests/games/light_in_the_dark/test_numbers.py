"""House rules that change the rulebook's numbers."""

import pytest

import tabletop_engine as tt
from tabletop_engine.testing import check

from .table import NAME, held, hero, move


def test_a_higher_item_limit_keeps_a_third_item():
    two = hero("b", "herb_mix", "firesword")
    game = move(two, roads="a-b:item", draws=["warcharm"], changes="[numbers]\nitem_limit = 3")
    assert len(held(game.choose("take_item").expect("move"))) == 3


def test_a_hero_phase_has_as_many_move_actions_as_the_content_says():
    assert move(hero("a"), changes="[numbers]\nmove_actions = 5").state.moves_left == 4


@pytest.mark.parametrize(("moves", "items", "modifiers", "cards"), [(1, 0, 1, 0), (6, 5, 9, 30)])
def test_the_invariants_follow_the_numbers(moves, items, modifiers, cards):
    numbers = f"""[numbers]
    move_actions = {moves}
    item_limit = {items}
    strength_modifiers = {modifiers}
    cards_with_the_boss = {cards}"""
    assert check(NAME, games=12, content=tt.Pack("house.toml", numbers)).games == 12
