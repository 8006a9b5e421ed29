"""Monte Carlo tree search below one option, for a game that has no heuristic to play on with."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import log, sqrt
from typing import Final

from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.model.decision import Decision

_EXPLORATION: Final = 0.1


class Node:
    """What followed one sequence of choices, over all the deals and dice in which it was made."""

    __slots__ = ("children", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[tuple[int, str, Action], Node] = {}
        self.visits = 0
        self.total = 0.0
        """For the seat that made the last choice."""


class Descent:
    """One walk down a tree. It adds a node, and from there on leaves the choices to `guess`."""

    def __init__(self, root: Node, guess: Callable[[Decision], Action]) -> None:
        self._node: Node | None = root
        self._guess = guess
        self._path: list[tuple[int, Node]] = []

    def policy(self, decision: Decision) -> Action:
        action = self._guess(decision)
        if self._node is not None and len(decision.options) > 1:
            action, child = _step(self._node, decision, action)
            self._path.append((decision.seat, child))
            self._node = child if child.visits else None
        return action

    def learn(self, values: Sequence[float]) -> None:
        for seat, node in self._path:
            node.visits += 1
            node.total += values[seat]


def _step(node: Node, decision: Decision, guessed: Action) -> tuple[Action, Node]:
    """UCB1 over the options tried so far. The guessed one is first; others join as visits grow."""
    children = node.children
    keys = [(decision.seat, decision.kind, option) for option in (guessed, *decision.options)]
    tried = [key for key in keys[1:] if key in children]
    visits = sum(children[key].visits for key in tried)
    untried = [key for key in keys if key not in children]
    if keys[0] not in children or (untried and visits >= 16 * len(tried) ** 2):
        key = untried[0]
        children[key] = Node()
    else:
        key = max(tried, key=lambda each: _upper_bound(children[each], visits))
    return key[2], children[key]


def _upper_bound(node: Node, visits: int) -> float:
    return node.total / node.visits + _EXPLORATION * sqrt(log(visits) / node.visits)
