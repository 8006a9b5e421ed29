"""Hypothesis strategies, for any registered game and for the core's parts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import attrs
from hypothesis import assume, note
from hypothesis import strategies as st

from tabletop_engine.bots.simple import SwarmBot
from tabletop_engine.core.base.errors import InvariantError, SetupError, choices
from tabletop_engine.core.content.packs import ContentSource
from tabletop_engine.core.maps.graph import Graph
from tabletop_engine.core.maps.grid import Grid, block
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.pieces.chance import Seeded
from tabletop_engine.core.pieces.decks import Deck
from tabletop_engine.core.pieces.dice import Dice, Die, Pool, numbered_die
from tabletop_engine.core.play.arranging import arranging_of, checkpoint_at, quiet_state
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.placing import arranging_with
from tabletop_engine.core.play.registry import find_game
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.core.play.tables import Table
from tabletop_engine.testing.exploring import drawn_with, hypothesis_context
from tabletop_engine.testing.facts import facts_of, statement

_SEEDS = st.integers(0, 2**16)
_BUSYNESS = (0.0, 0.2, 0.5, 0.8, 0.9, 1.0)
"""How often a part of the table is drawn, and not left at its plainest."""


def _drawn(draw: st.DrawFn, given: dict[str, Any]) -> dict[str, Any]:
    return {k: draw(v) if isinstance(v, st.SearchStrategy) else v for k, v in given.items()}


def _for_explore(draw: st.DrawFn, game: Game) -> Game:
    """Lets `explore` draw its moves from the same example, so that they shrink with it."""
    drawn_with[game] = hypothesis_context(), draw(st.data())
    return game


def game_options(game: str | GameSpec) -> st.SearchStrategy[dict[str, Any]]:
    """Valid keywords for `new_game`: one of the game's variants, or two of them combined."""
    spec = find_game(game)

    def valid_union(first: Any, second: Any) -> dict[str, Any]:
        try:
            find_rules(spec, **{**second, **first})
        except SetupError:
            return dict(first)
        return {**second, **first}

    variants = st.sampled_from(spec.variants)
    return st.builds(valid_union, variants, variants)


def positions(
    game: str | GameSpec[S, C, O],
    /,
    *,
    at: str | st.SearchStrategy[str] | None = None,
    arrange: Callable[[S], object] | None = None,
    content: ContentSource = None,
    **fields: Any,
) -> st.SearchStrategy[Game[S, C, O]]:
    """Valid games from arranged mid-game tables. They shrink towards the quiet table.

    Args:
        game: A name from `list_games`, or a declaration.
        at: The phase to start at. By default, the first one after set-up.
        arrange: Changes the drawn state further.
        content: Packs, as for `new_game`.
        fields: Options of the game and fields of its state, each a value or a strategy.
    """
    spec: GameSpec = find_game(game)
    options = {k: v for k, v in fields.items() if k in attrs.fields_dict(spec.options)}
    pinned = {k: v for k, v in fields.items() if k not in options}
    state_fields = attrs.fields_dict(find_rules(spec, content).state_class)
    for name in pinned.keys() - state_fields.keys():
        known = [*attrs.fields_dict(spec.options), *state_fields]
        raise SetupError(f"{spec.name} has no option or field {name!r}. {choices(name, known)}")

    @st.composite
    def position(draw: st.DrawFn) -> Game[Any]:
        rules = find_rules(spec, content, **_drawn(draw, options))
        state = quiet_state(rules)

        # Two draws, not one per choice: Hypothesis takes minutes to shrink a hundred of those.
        seed, busyness = draw(_SEEDS), draw(st.sampled_from(_BUSYNESS))
        lots = Random(seed)

        def choose(items: Sequence[Any]) -> Any:
            return lots.choice(items) if lots.random() < busyness else items[0]

        if scatter := arranging_of(rules).scatter:
            scatter(Table(state, rules.content, rules.options), choose)
        for name, value in _drawn(draw, pinned).items():
            setattr(state, name, value)
        if arrange is not None:
            with arranging_with(rules.content):
                arrange(state)
        for fact in facts_of(state, quiet_state(rules)):
            note(statement(fact, []))
        try:
            checkpoint = checkpoint_at(rules, state, _drawn(draw, {"at": at})["at"])
        except InvariantError:
            if not (pinned or arrange):
                raise
            assume(False)
        return _for_explore(draw, Game.start(rules, checkpoint, Seeded(seed), None))

    return position()


def played_positions(
    game: str | GameSpec[S, C, O],
    /,
    *,
    decisions: int = 200,
    content: ContentSource = None,
    **options: Any,
) -> st.SearchStrategy[Game[S, C, O]]:
    """Unfinished games, after up to `decisions` of swarm play. An option may be a strategy."""
    find_rules(game, content)

    @st.composite
    def played(draw: st.DrawFn) -> Game[Any]:
        rules = find_rules(game, content, **_drawn(draw, options))
        seed, length = draw(_SEEDS), draw(st.integers(0, decisions))
        start: Game[Any] = Game.start(rules, rules.start(), Seeded(seed), None)
        reached = start.clone()
        if reached.rollout(SwarmBot(seed).policy, length) and reached.decisions:
            start.rollout(SwarmBot(seed).policy, reached.decisions - 1)
            reached = start
        return _for_explore(draw, reached)

    return played()


def dice(max_count: int = 6, max_sides: int = 12) -> st.SearchStrategy[Dice]:
    """Amounts such as 2d6+2."""
    return st.builds(Dice, st.integers(1, max_count), st.integers(1, max_sides), st.integers(-5, 5))


def dice_pools(max_count: int = 8) -> st.SearchStrategy[Pool]:
    """Pools of plain or oddly numbered dice, with a target, a bonus and rerolls."""
    faces = st.lists(st.integers(0, 9), min_size=1, max_size=8).map(tuple)
    die = st.integers(2, 12).map(numbered_die) | st.builds(Die, st.just("die"), faces)
    count, target = st.integers(0, max_count), st.integers(1, 10)
    return st.builds(Pool, count, target, die, st.integers(-2, 2), st.integers(0, 2))


@st.composite
def decks(draw: st.DrawFn, cards: Sequence[str] = "abcdef", max_size: int = 12) -> Deck:
    """Decks with repeated cards, known top and bottom cards, and discards."""
    piles = st.lists(st.sampled_from(list(cards)), max_size=max_size // 4)
    deck = Deck.of("deck", draw(piles))
    for place in (deck.put_on_top, deck.put_on_bottom, deck.discard):
        for card in draw(piles):
            place(card)
    return deck


@st.composite
def graphs(draw: st.DrawFn, max_nodes: int = 9, connected: bool = False) -> Graph[int]:
    """Maps of two-way lines between places numbered from 0."""
    size = draw(st.integers(1, max_nodes))
    node = st.integers(0, size - 1)
    edges = [(a, b) for a, b in draw(st.lists(st.tuples(node, node), max_size=2 * size)) if a != b]
    if connected:
        edges += [(place, draw(st.integers(0, place - 1))) for place in range(1, size)]
    return Graph.of(edges, range(size))


@st.composite
def grids(draw: st.DrawFn, max_side: int = 6) -> Grid:
    """Grids with some solid squares and some walls, with 4 or 8 neighbours."""
    squares = block((0, 0), draw(st.integers(1, max_side)), draw(st.integers(1, max_side)))
    some = st.lists(st.sampled_from(squares), max_size=len(squares) // 4)
    solid = draw(some)
    walls = [((x, y), (x + 1, y)) for x, y in draw(some)] + [
        ((x, y), (x, y + 1)) for x, y in draw(some)
    ]
    return Grid([s for s in squares if s not in solid], walls, diagonals=draw(st.booleans()))
