"""The helpers that arrange a table, and the tables that steering starts from."""

from random import Random

import pytest

import tabletop_engine as tt
from tabletop_engine.core import Table
from tabletop_engine.core.play.arranging import checkpoint_at, quiet_state
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import play_phase, scenario, table_with

from .table import hero, me, start

ARRANGING = dn.GAME.arranging


@pytest.mark.parametrize(
    ("arrangement", "words"),
    [
        (dn.place_hero("knigt"), "'knigt'.*knight"),
        (dn.place_hero("knight", at="forrest"), "'forrest'.*forest"),
        (dn.place_hero("knight", powers=["charg"]), "'charg'.*charge"),
        (dn.place_hero("knight", items=["blod_ring"]), "'blod_ring'.*blood_ring"),
        (dn.place_hero("knight", seat=4), "seat 4.*0 to 3"),
        (dn.place_blights("swmp", "curse"), "'swmp'.*swamp"),
        (dn.place_blights("swamp", "curse", "spys"), "'spys'.*spies"),
        (dn.make_active("scout"), "'scout'.*scouts"),
        (dn.make_active("scouts", "castel"), "'castel'.*castle"),
        (dn.make_active("diversion", "castle", "tant"), "'tant'.*taint"),
        (dn.make_active("scouts"), "no hero has 'scouts'"),
        (dn.give_turn(7), "seat 7"),
    ],
)
def test_a_slip_in_a_helper_is_named(arrangement, words):
    with pytest.raises(tt.SetupError, match=words):
        scenario("darkest_night", arrangement)


@pytest.mark.parametrize(
    "turn", [dn.give_turn, dn.give_turn(), table_with(scopes=[dn.Turn(0)])], ids=range(3)
)
def test_a_turn_is_given_in_any_of_these_ways(turn):
    game = play_phase("darkest_night", "action", dn.place_hero("knight", at="forest"), turn)
    assert game.expect("action", seat=0).state.scopes == [dn.Turn(0, left_monastery=True)]
    assert not me(game).waiting


def test_the_placements_of_a_table_make_it_again():
    rogue = hero("rogue", "swamp", "diversion", seat=2, grace=1, items=["key", "relic"])
    spies = dn.place_blights("swamp", "spies"), dn.make_active("diversion", "swamp", "spies")
    table = start("action", rogue, *spies).table()
    again = play_phase("darkest_night", "action", *ARRANGING.placements(table))
    assert again.state == table.state


def test_every_card_can_be_staged_on_a_valid_table():
    rules, lots = tt.new_game("darkest_night").rules, Random(0)
    content = rules.content
    for card in dn.GAME.cards(content):
        table = Table(quiet_state(rules), content, rules.options)
        ARRANGING.scatter(table, lots.choice)
        state = checkpoint_at(rules, table.state, ARRANGING.stage(table, card, lots.choice)).state
        at_hand = (*state.hero.powers, *state.hero.items, *state.blights[state.hero.location])
        assert card in at_hand or card in content.events or card in content.finds
