"""Testing properties from a given position, with moves that Hypothesis can shrink."""

from __future__ import annotations

import sys
from typing import Any, Final
from weakref import WeakKeyDictionary

from tabletop_engine.core.base.errors import SetupError, brief, require_count
from tabletop_engine.core.flow.tape import Policy
from tabletop_engine.core.model.actions import PASS
from tabletop_engine.core.model.decision import Decision
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.pieces.chance import Seeded
from tabletop_engine.core.play.game import Game
from tabletop_engine.testing.coverage import Coverage
from tabletop_engine.testing.properties import Check, Property, as_properties
from tabletop_engine.testing.styles import mixed_policy
from tabletop_engine.testing.watched_play import fail, play_on
from tabletop_engine.testing.watching import Watcher

drawn_with: WeakKeyDictionary[Game, tuple[Any, Any]] = WeakKeyDictionary()
"""For a game that a strategy drew: Hypothesis's context then, and its `data` to draw more from."""
_MOST_MOVES_DRAWN: Final = 200
"""Hypothesis limits the size of an example. The bot makes any further moves."""


def explore(
    game: Game[S, C, O],
    /,
    *properties: Property[S, C, O] | Check[S, C, O],
    decisions: int = 60,
    seed: int | None = None,
) -> Coverage:
    """Test properties and invariants for some `decisions` from a position, which is not changed.

    A property need not come up. `seed` picks the style of play; by default the game's own does.
    From a position that Hypothesis drew, it shrinks the moves of a failure as well as the table.
    """
    __tracebackhide__ = True
    require_count("decisions", decisions)
    if not isinstance(game, Game):
        raise SetupError(f"explore needs a game in progress, not {brief(game)}. For a name: check.")
    seed = (game.source.seed or 0) if seed is None else seed
    watcher = Watcher(game.rules, as_properties(properties))
    twin = game.clone(None if isinstance(game.source, Seeded) else seed)
    twin.observe(watcher)
    policy, example = mixed_policy(twin, seed), hypothesis_context()
    if example is not None and drawn_with.get(game, [None])[0] is example:
        policy = _shrinkable(policy, drawn_with[game][1])
    try:
        play_on(twin, watcher, policy, decisions)
    except Exception as error:
        # Shrinking each of Hypothesis's hundreds of failing examples would take minutes.
        fail(watcher, error, f"from {game!r}", seed, shrink=getattr(example, "is_final", True))
    watcher.coverage.games += 1
    return watcher.coverage


def hypothesis_context() -> Any:
    """That of the example in progress, if there is one."""
    control = sys.modules.get("hypothesis.control")
    if control is None or not control.currently_in_test_context():
        return None
    return control.current_build_context()


def _shrinkable(bot: Policy, data: Any) -> Policy:
    """Draws a number for each move. Most stand for the bot's move, and the lowest for a pass."""
    from hypothesis import strategies as st

    moves_left = _MOST_MOVES_DRAWN

    def policy(decision: Decision) -> Any:
        nonlocal moves_left
        usual, moves_left = bot(decision), moves_left - 1
        if moves_left < 0:
            return usual
        plainest_first = sorted(decision.options, key=lambda option: option is not PASS)
        labels = [*map(str, plainest_first), str(usual)]
        moves = st.integers(0, 255).map(lambda number: labels[min(number, len(labels) - 1)])
        return data.draw(moves, label=f"seat {decision.seat}, {decision.kind}")

    return policy
