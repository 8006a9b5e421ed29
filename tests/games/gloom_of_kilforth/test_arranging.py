"""The helpers name what they do not know, and every card can be staged."""

from random import Random

import pytest

import tabletop_engine as tt
from tabletop_engine.core import Table
from tabletop_engine.core.play.arranging import arranged, checkpoint_at, quiet_state
from tabletop_engine.games import gloom_of_kilforth as gk

from .table import CONTENT, NAME, WOOD, hero, me, start


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (gk.place_hero("old_wod"), "'old_wod'.*old_wood"),
        (gk.place_hero(rumours=["kobolt"]), "'kobolt'.*kobold"),
        (gk.place_hero(assets=["kobold"]), "'kobold' is not in rewards or totems"),
        (gk.place_hero(loot=["poney"]), "'poney'.*pony"),
        (gk.place_hero(race="elv"), "'elv' is not in races.*elf"),
        (gk.place_hero(hero_class="wizzard"), "'wizzard' is not in classes.*wizard"),
        (gk.place_hero(saga="take_fort"), "'take_fort' is not in sagas.*take_fortress"),
        (gk.place_hero(skills=("brawlr",)), "'brawlr' is not in skills.*brawler"),
        (gk.place_hero(veiled=("mendd",)), "'mendd'.*mend"),
        (gk.place_hero(seat=1), "no seat 1"),
        (gk.place_encounters(WOOD, "farmer", "kobolt"), "'kobolt'.*kobold"),
        (gk.place_gloom("old_wod"), "'old_wod'.*old_wood"),
        (gk.place_locations(["", "old_wod"]), "'old_wod'.*old_wood"),
        (gk.place_locations(WOOD), "up to 5 lists"),
        (gk.place_locations([""] * 5 + [WOOD]), "up to 5 lists"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(tt.SetupError, match=message):
        start("turn", mistake)


def test_a_class_is_swapped_with_the_seat_that_has_it():
    game = start("turn", hero(hero_class="rogue"), players=2)
    assert (me(game).hero_class, me(game, 1).hero_class) == ("rogue", "warrior")


def test_an_arranged_camp_has_taken_the_marker():
    game = start("turn", hero(camped=True), players=3).choose("camp", seat=1)
    assert game.state.first_hero == 0


def scattered(rules, choose):
    table = Table(quiet_state(rules), rules.content, rules.options)
    gk.GAME.arranging.scatter(table, choose)
    return table


def test_every_card_can_be_staged_on_a_valid_table():
    rules, choose = tt.new_game(NAME, 0, players=2).rules, Random(0).choice
    for card in gk.GAME.cards(CONTENT):
        table = scattered(rules, choose)
        at = gk.GAME.arranging.stage(table, card, choose)
        assert at, card
        checkpoint_at(rules, table.state, at)


def test_the_placements_rebuild_the_heroes_and_the_map():
    rules = tt.new_game(NAME, 0, players=3).rules
    table = scattered(rules, Random(1).choice)
    gk.place_locations(table.state, [WOOD])
    state = checkpoint_at(rules, table.state).state
    rebuilt = arranged(rules, [*gk.GAME.arranging.placements(table)]).state
    assert rebuilt.heroes == state.heroes
    assert (rebuilt.layout, rebuilt.encounters) == (state.layout, state.encounters)
