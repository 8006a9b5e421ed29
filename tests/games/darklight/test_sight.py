"""Line of Sight and light, and the geometry against an independent calculation."""

from fractions import Fraction

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop_engine.games import darklight as dl
from tabletop_engine.testing import positions

from .table import (
    accursed,
    beyond,
    door,
    foe,
    room,
    rule,
    start,
    turn,
)


def crosses(a, b, square):
    """Whether the line between two centres passes through the inside of a square."""
    low, high = Fraction(0), Fraction(1)
    for start_, end, centre in zip(a, b, square, strict=True):
        if start_ == end:
            if start_ != centre:
                return False
        else:
            ends = sorted(
                Fraction(2 * (centre - start_) + side, 2 * (end - start_)) for side in (-1, 1)
            )
            low, high = max(low, ends[0]), min(high, ends[1])
    return low < high


def clear(ground, a, b):
    xs, ys = (range(min(p, q), max(p, q) + 1) for p, q in zip(a, b, strict=True))
    rock = {(x, y) for x in xs for y in ys} - set(ground)
    slope = 1 if (b[0] - a[0]) * (b[1] - a[1]) > 0 else -1
    pinched = any(
        (x + 1, y - slope) in rock
        and (2 * (x - a[0]) + 1) * (b[1] - a[1]) == (2 * (y - a[1]) - slope) * (b[0] - a[0])
        for x, y in rock
    )
    return not (pinched or any(crosses(a, b, each) for each in rock))


@rule("los.centre-to-centre")
@settings(max_examples=15, deadline=None, derandomize=True)
@given(positions("darklight"), st.data())
def test_sight_and_walking_match_an_independent_calculation(game, data):
    board = dl.board(game)
    a = data.draw(st.sampled_from(sorted(board.walkable)))
    assert all(board.sees(a, b) == clear(board.ground, a, b) for b in board.ground)
    walks = nx.DiGraph(
        (p, q)
        for p in board.walkable
        for q in board.walkable
        if max(abs(p[0] - q[0]), abs(p[1] - q[1])) == 1
        and clear(board.ground, p, q)
        and (board.ground[q] != "^" or board.ground[p] in "^=")
    )
    assert board.reach(a, 6) == nx.single_source_shortest_path_length(walks, a, 6)
    assert board.distances((a,)) == dict(nx.shortest_path_length(walks, target=a))


@rule("los.corners", "los.characters-do-not-block")
def test_a_line_may_graze_a_corner_and_pass_characters():
    game = start(
        "channelling", room("hall"), accursed(0, (0, 0)), accursed(1, (0, 1)), foe("lurker", (0, 3))
    )
    board = dl.board(game)  # with a pillar on (1, 2)
    assert (
        board.sees((0, 2), (2, 0))
        and not board.sees((0, 2), (2, 2))
        and not board.sees((0, 1), (2, 3))
    )
    assert dl.sees(game, game.state.party[0], game.state.dungeon.monsters[0])


@rule("light.heart", "light.item")
def test_the_heart_lights_its_neighbours_and_a_lamp_its_own_tile():
    assert dl.lit_tiles(start("channelling", beyond)) == {0, 1}
    assert dl.lit_tiles(start("channelling", beyond, accursed(2, (2, -9)))) == {0, 1, 3}


@rule("los.accursed-need-light", "los.needed-to-interact")
def test_nothing_can_be_done_to_what_stands_in_the_dark():
    gloom = beyond, accursed(3, (2, -3), spells=("spark",), source=1), foe("lurker", (2, -4))
    game = turn(3, *gloom)
    assert not game.offered("use") and not game.offered("attack")
    assert turn(3, *gloom, accursed(0, (0, 0))).offered("use")


@rule("archway.choose-room", "light.item")
def test_one_on_an_archway_may_turn_their_light_on_the_tile_that_is_explored():
    game = start("exploration", door(), accursed(2, (2, -1)), draws=["any_card", "corridor"])
    assert dl.lit_tiles(game.choose("room 2", seat=2).done()) == {0, 1, 2}
    start("exploration", door(), accursed(2, (2, 8)), draws=["any_card", "corridor"]).done()


@rule("archway.choose-room", "los.accursed-need-light")
@pytest.mark.parametrize(
    ("square", "windows", "asked"),
    [((2, -3), "default", 1), ((0, 0), "default", 0), ((0, 0), "every", 1)],
)
def test_a_light_on_an_archway_can_be_turned_for_each_turn(square, windows, asked):
    table = beyond, accursed(2, (2, -1)), accursed(1, (3, 2)), foe("lurker", square)
    game = turn(1, *table, windows=windows).choose(*["room 2"] * asked, seat=2)
    assert "attack lurker_1 shortbow" in game.labels
