"""The errata's escape for a stuck Hero."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import light_in_the_dark as lid
from tabletop_engine.testing import scenario

from .table import (
    CROSSROADS,
    HIT,
    NAME,
    card,
    enemies,
    enemy,
    hero,
    move,
    rule,
    start,
    stats,
)

WALLED_IN = "c:herb-a-b:village-d:village-east"
DEAD_END = "a-b north-south"
AROUND = card("01", 0, -1), card("02", 1, 0), card("03", 0, 1), card("04", -1, 0)


@rule("stuck.villages")
@pytest.mark.parametrize(
    ("me", "stuck"),
    [
        (hero(), True),
        (hero("a", "boots_of_speed"), True),
        (hero(herbs=1), False),
        (hero("a", "herb_mix"), False),
    ],
)
def test_villages_trap_a_hero_with_no_herb_and_no_herb_mix(me, stuck):
    assert ("escape" in move(me, roads=WALLED_IN).labels) == stuck


@rule("stuck.villages")
def test_a_herb_mix_needs_a_herb_in_the_supply_and_enemies_trap_nobody():
    changes = "[tokens.herb]\ncopies = 1"
    assert "escape" in move(hero("a", "herb_mix"), roads=WALLED_IN, changes=changes).labels
    assert "escape" not in move(enemy("wolf", "c"), roads="a-b-c-east").labels


@rule("stuck.no-roads")
def test_a_dead_end_traps_even_a_hero_with_herbs():
    assert "escape" in move(hero(herbs=2), roads=DEAD_END).labels


@rule("stuck.when-offered")
def test_the_escape_is_optional_and_needs_no_point():
    game = move(hero(speed=1), roads=DEAD_END).choose("step 00.b")
    assert game.labels == ["escape", "end_move"]


@rule("stuck.stat-cost")
def test_the_escape_costs_a_stat_above_one_or_the_game():
    game = move(hero(speed=1), roads=DEAD_END).choose("escape")
    assert game.labels == ["lower health", "lower strength"]
    assert stats(game.choose("lower strength")) == (5, 1, 1)
    game = move(hero(health=1, speed=1, strength=1), roads=DEAD_END).choose("escape")
    assert game.result.ending == "defeated"


@rule("stuck.place-card", "stuck.place-hero", "stuck.ends-hero-phase")
def test_the_player_picks_a_side_then_sees_the_card_then_picks_an_edge():
    cards = {"02": "west-a-b-c:enemy-d:herb"}
    game = start("round", card("01", 1, 0), roads=DEAD_END, cards=cards).choose(
        "escape", "lower speed"
    )
    assert game.labels == ["place north 00", "place south 00", "place west 00"]
    game.choose("place south 00").draw("02", "wolf")
    assert game.labels == ["to 00.south", "to 02.east", "to 02.south", "to 02.west"]
    state = game.choose("to 02.west").done().state
    assert (state.layout[-1], state.hero.space, state.herbs) == (("02", 0, 1), "02.west", ("02.d",))
    assert (state.enemies, state.round) == ({"02.b": "wolf"}, 2)


@rule("stuck.place-card")
def test_on_a_joined_edge_both_cards_count():
    game = move(card("01", 1, 0), hero("east"), roads="a-east", cards={"01": "west-a"})
    assert len(game.choose("escape", "lower speed").labels) == 6


@rule("stuck.place-hero")
def test_the_landing_is_free_and_adjacent_enemies_are_fought():
    game = move(enemy("giant", "south"), roads=DEAD_END, cards={"01": "west-a:enemy"})
    game.choose("escape", "lower speed", "place south 00").draw("01", "wolf")
    assert "to 00.south" not in game.labels
    assert enemies(game.choose("to 01.west").roll(*HIT).done()) == {"south": "giant"}


@rule("stuck.no-free-side")
def test_a_hemmed_in_card_gives_way_to_the_nearest_ones():
    game = move(*AROUND, card("05", 2, 0), roads=DEAD_END, cards={"05": CROSSROADS})
    game.choose("escape", "lower speed")
    assert len(game.labels) == 7  # the eight squares two steps away, less the one that is taken
    assert {label[-2:] for label in game.labels} == {"01", "02", "03", "04"}


@rule("stuck.no-free-side")
def test_a_side_with_nowhere_to_land_is_not_usable():
    ring = (
        card("01", 0, -1),
        card("02", 1, -1),
        card("03", 2, -1),
        card("04", 2, 0),
        card("05", 2, 1),
        card("06", 1, 1),
    )
    guards = enemy("wolf", "east", "02.south", "04.west", "06.north")
    game = move(*ring, guards, roads=DEAD_END, cards={"05": CROSSROADS, "06": CROSSROADS})
    assert game.choose("escape", "lower speed").labels == ["place south 00", "place west 00"]


@pytest.mark.parametrize(
    ("layout", "villages", "herbs"),
    [
        ((("01", 0, 0), ("14", -1, 0), ("12", 0, 1)), ("01.f", "14.f", "12.a"), 0),
        ((("03", 0, 0), ("08", -1, 0), ("10", 0, -1)), (), 1),
    ],
)
def test_either_condition_can_arise_with_the_real_cards(layout, villages, herbs):
    def arrange(state):
        state.layout, state.villages = layout, villages
        lid.place_hero(state, f"{layout[0][0]}.a", herbs=herbs)

    game = scenario(NAME, arrange, seed=1)
    assert "escape" in game.labels
    tt.play(game, "heuristic")
    assert game.happened(lid.Escaped) or game.happened(lid.VillageHealed)
