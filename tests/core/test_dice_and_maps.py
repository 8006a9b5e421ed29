"""Odds against icepool, and paths against networkx."""

from collections import Counter
from fractions import Fraction
from hashlib import shake_128
from itertools import pairwise

import icepool
import networkx as nx
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import tabletop_engine as tt
from tabletop_engine.core import (
    Dice,
    Die,
    Graph,
    Grid,
    Pool,
    add_to_highest,
    block,
    pool_odds,
    squares_crossed,
)
from tabletop_engine.core.pieces.chance import Seeded
from tabletop_engine.testing import dice, dice_pools, graphs, grids
from tests.toys import toy


def exact(die):
    return {outcome: die.probability(outcome) for outcome, weight in die.items() if weight}


def enumerated(game):
    """The exact distribution of a toy's final count, over every explicit roll."""
    if game.is_over:
        return Counter({game.state.count: Fraction(1)})
    total = Counter()
    for option, odds in zip(game.decision.options, game.decision.odds, strict=True):
        branch = game.clone()
        branch.apply(option)
        total.update(
            {k: p * Fraction(odds).limit_denominator(99) for k, p in enumerated(branch).items()}
        )
    return total


@given(dice())
def test_the_odds_of_a_total(amount):
    oracle = amount.count @ icepool.d(amount.sides) + amount.plus
    assert amount.odds() == exact(oracle)
    assert amount.mean == pytest.approx(oracle.mean())
    assert Dice.parse(str(amount)) == amount


@given(dice_pools())
def test_the_odds_of_successes(pool):
    die = icepool.Die(pool.die.faces)
    hit = die + pool.bonus >= pool.target
    again = hit
    for _ in range(pool.rerolls):
        again = hit.if_else(True, again)
    oracle = pool.count @ again.if_else(1, 0)
    assert {k: p for k, p in pool.odds().items() if p} == exact(oracle)
    assert pool.chance(2) == oracle.probability(">=", 2)


@given(dice_pools(max_count=4))
def test_the_odds_of_the_highest_die(pool):
    assume(pool.count)
    assert pool_odds(pool.count, pool.die, 0, max) == exact(
        icepool.Die(pool.die.faces).highest(pool.count)
    )


def test_rolling_follows_the_odds():
    pool = Pool(2, 4, Die("odd", (1, 1, 3)), bonus=1, rerolls=1)

    def roll(ctx):
        ctx.state.count = sum(value >= 4 for value in pool.roll(ctx))

    hit = 1 - Fraction(2, 3) ** 2
    assert enumerated(toy(roll, chance="explicit")) == {
        0: (1 - hit) ** 2,
        1: 2 * hit * (1 - hit),
        2: hit**2,
    }
    total = toy(
        lambda ctx: setattr(ctx.state, "count", Dice.parse("2d3+2").roll(ctx)), chance="explicit"
    )
    assert enumerated(total) == exact(2 @ icepool.d(3) + 2)


@pytest.mark.parametrize(
    ("text", "parts"),
    [("2d6+2", (2, 6, 2)), ("d3", (1, 3, 0)), (" 3D8 - 1", (3, 8, -1)), ("4", (0, 6, 4))],
)
def test_notation(text, parts):
    assert Dice.parse(text) == Dice(*parts)


@given(
    st.text("0123456789d+- x", max_size=12) | st.sampled_from(["0d6", "1001d6", "d0", "9" * 5000])
)
def test_any_notation_is_read_within_the_limits_or_refused(text):
    try:
        amount = Dice.parse(text)
    except tt.ContentError as error:
        assert "dice" in str(error)
    else:
        assert amount.count <= 1000 and 1 <= amount.sides <= 1000


def test_a_bonus_goes_to_one_highest_die():
    assert (add_to_highest((6, 2, 6), 1), add_to_highest((), 1)) == ((7, 2, 6), ())


def test_seeded_chance_is_shake_128():
    word = int.from_bytes(shake_128(b"7:1").digest(8)[4:], "little")
    assert Seeded(7, cursor=65).pick("roll", range(1000)) == word * 1000 >> 32


def as_networkx(graph, without=()):
    oracle = nx.DiGraph([(a, b) for a in graph for b in graph.neighbours(a) if b not in without])
    oracle.add_nodes_from(graph)
    return oracle


@given(graphs(), st.data())
def test_distances_and_all_shortest_routes(graph, data):
    places = st.sampled_from(list(graph))
    start, goal, blocked = data.draw(st.tuples(places, places, st.lists(places, max_size=2)))
    oracle = as_networkx(graph, blocked)
    steps = nx.single_source_shortest_path_length(oracle, start)
    assert graph.distances(start, blocked) == steps
    assert graph.distances(start, blocked, limit=1) == {k: n for k, n in steps.items() if n <= 1}
    routes = sorted(map(tuple, nx.all_shortest_paths(oracle, start, goal))) if goal in steps else []
    assert sorted(graph.routes(start, goal, blocked)) == routes
    assert graph.is_connected() == nx.is_strongly_connected(as_networkx(graph))


@given(graphs(connected=True))
def test_a_map_grows_and_shrinks_without_changing_the_old_one(graph):
    before = dict(graph.distances(0))
    grown = graph.grown([(0, "new")])
    assert grown.distances("new") == {"new": 0, **{k: n + 1 for k, n in before.items()}}
    assert grown.without("new").distances(0) == graph.distances(0) == before
    assert grown.nearest(0, ["new", 0]) == [0]


def test_one_way_steps():
    graph = Graph({"a": "b", "b": "c", "c": "a"})
    assert (graph.distance("a", "c"), graph.distance("c", "a"), graph.first_steps("a", "c")) == (
        2,
        1,
        ["b"],
    )


@given(st.integers(1, 6), st.integers(1, 6), st.data())
def test_grid_distances_round_walls(width, height, data):
    oracle = nx.grid_2d_graph(width, height)
    walls = data.draw(
        st.lists(st.sampled_from(sorted(oracle.edges) or [((8, 8), (8, 9))]), max_size=8)
    )
    oracle.remove_edges_from(walls)
    grid = Grid(block((0, 0), width, height), walls)
    assert grid.graph().distances((0, 0)) == nx.single_source_shortest_path_length(oracle, (0, 0))


@given(st.tuples(*[st.integers(-6, 6)] * 4))
def test_a_line_crosses_the_squares_that_its_points_lie_in(ends):
    a, b = ends[:2], ends[2:]
    parts = 4 * (abs(a[0] - b[0]) or 1) * (abs(a[1] - b[1]) or 1)
    along = [Fraction(2 * n + 1, 2 * parts) for n in range(parts)]
    inside = [tuple(round(p + t * (q - p)) for p, q in zip(a, b, strict=True)) for t in along]
    assert squares_crossed(a, b) == list(dict.fromkeys(inside))


@given(grids())
def test_sight_is_mutual_and_never_passes_a_solid_square(grid):
    for a, b in pairwise(grid.squares[::2]):
        assert grid.sees(a, b) == grid.sees(b, a)
        assert not grid.sees(a, b) or all(square in grid for square in squares_crossed(a, b))


def test_corners_and_large_figures():
    bend = [(0, 0), (1, 0), (1, 1)]
    assert Grid(bend, diagonals=True).sees((0, 0), (1, 1))
    assert not Grid(bend, diagonals=True, corners="both").sees((0, 0), (1, 1))
    assert not Grid([(0, 0), (1, 1)], diagonals=True).neighbours((0, 0))
    assert len(Grid(block((0, 0), 3), diagonals=True).neighbours((1, 1))) == 8
    rooms = Grid(block((0, 0), 2)).grown([(2, 0), *block((3, 0), 2)])
    assert (rooms.graph().distance((0, 0), (3, 0)), rooms.graph(2).distance((0, 0), (3, 0))) == (
        3,
        None,
    )
    assert not Grid(block((0, 0), 2), [((0, 0), (1, 0))]).fits((0, 0), 2)
