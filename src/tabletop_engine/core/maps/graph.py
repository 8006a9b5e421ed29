"""Maps of places joined by lines."""

from __future__ import annotations

from collections.abc import Collection, Container, Hashable, Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Generic, TypeVar

from tabletop_engine.core.base.ties import tied_for_least

N = TypeVar("N", bound=Hashable)


class Graph(Generic[N]):
    """An immutable map that remembers its distances. Every result is in a repeatable order.

    It belongs in the content, or in a cache keyed by the layout that the state records.
    `blocked` places cannot be entered, though a route may start in one.
    """

    __slots__ = ("_distances", "_neighbours", "_reverse")

    def __init__(self, neighbours: Mapping[N, Iterable[N]]) -> None:
        """`neighbours` gives the places one step from each. Steps may be one-way."""
        self._neighbours = {node: tuple(near) for node, near in neighbours.items()}
        self._distances: dict[N, Mapping[N, int]] = {}
        self._reverse: Graph[N] | None = None

    @classmethod
    def of(cls, edges: Iterable[tuple[N, N]], nodes: Iterable[N] = ()) -> Graph[N]:
        """A map of two-way lines."""
        empty: Graph[N] = Graph({})
        return empty.grown(edges, nodes)

    def grown(self, edges: Iterable[tuple[N, N]], nodes: Iterable[N] = ()) -> Graph[N]:
        """This map with more two-way lines and places."""
        near = {node: dict.fromkeys(others) for node, others in self._neighbours.items()}
        for node in nodes:
            near.setdefault(node, {})
        for a, b in edges:
            near.setdefault(a, {})[b] = None
            near.setdefault(b, {})[a] = None
        return Graph(near)

    def without(self, *nodes: N) -> Graph[N]:
        return Graph(
            {
                node: [other for other in near if other not in nodes]
                for node, near in self._neighbours.items()
                if node not in nodes
            }
        )

    def __contains__(self, node: object) -> bool:
        return node in self._neighbours

    def __iter__(self) -> Iterator[N]:
        return iter(self._neighbours)

    def __len__(self) -> int:
        return len(self._neighbours)

    def neighbours(self, node: N) -> tuple[N, ...]:
        return self._neighbours[node]

    def distances(
        self, start: N, blocked: Collection[N] = (), limit: int | None = None
    ) -> Mapping[N, int]:
        """The steps to each place that can be reached (within `limit`), nearest first."""
        if blocked or limit is not None:
            return self.spread([start], blocked, limit)
        known = self._distances.get(start)
        if known is None:
            known = self._distances[start] = MappingProxyType(self.spread([start]))
        return known

    def spread(
        self, starts: Iterable[N], blocked: Collection[N] = (), limit: int | None = None
    ) -> dict[N, int]:
        """Like `distances`, from the nearest of several places."""
        return flood(starts, self._neighbours, blocked, limit)

    def distance(self, start: N, goal: N, blocked: Collection[N] = ()) -> int | None:
        """The fewest steps, or `None` if there is no route."""
        return self.distances(start, blocked).get(goal)

    def nearest(self, start: N, goals: Iterable[N], blocked: Collection[N] = ()) -> list[N]:
        """Those of `goals` that tie for the fewest steps."""
        steps = self.distances(start, blocked)
        return tied_for_least([goal for goal in goals if goal in steps], steps.__getitem__)

    def first_steps(self, start: N, goal: N, blocked: Collection[N] = ()) -> list[N]:
        """The neighbours of `start` that begin a shortest route to `goal`."""
        if start == goal or goal in blocked:
            return []
        left = self.reversed().distances(goal, blocked)
        near = [node for node in self._neighbours[start] if node in left]
        return tied_for_least(near, left.__getitem__)

    def routes(self, start: N, goal: N, blocked: Collection[N] = ()) -> Iterator[tuple[N, ...]]:
        """Every shortest route, with both of its ends."""
        if start == goal:
            yield (start,)
        for step in self.first_steps(start, goal, blocked):
            for rest in self.routes(step, goal, blocked):
                yield (start, *rest)

    def reversed(self) -> Graph[N]:
        """The same map with every step turned round."""
        if self._reverse is None:
            back: dict[N, list[N]] = {node: [] for node in self._neighbours}
            for node, near in self._neighbours.items():
                for other in near:
                    back[other].append(node)
            self._reverse = Graph(back)
        return self._reverse

    def is_connected(self) -> bool:
        """Whether every place can be reached from every other."""
        first = list(self._neighbours)[:1]
        return len(self.spread(first)) == len(self.reversed().spread(first)) == len(self)

    def one_way(self) -> list[tuple[N, N]]:
        """The steps that cannot be taken back."""
        near = self._neighbours
        return [(a, b) for a in near for b in near[a] if a not in near.get(b, ())]


def flood(
    starts: Iterable[N],
    neighbours: Mapping[N, Iterable[N]],
    blocked: Container[N] = (),
    limit: int | None = None,
) -> dict[N, int]:
    """`Graph.spread`, for a map whose `neighbours` are worked out only when they are needed."""
    steps = dict.fromkeys(starts, 0)
    frontier, distance = list(steps), 0
    while frontier and distance != limit:
        distance += 1
        following = []
        for node in frontier:
            for other in neighbours[node]:
                if other not in steps and other not in blocked:
                    steps[other] = distance
                    following.append(other)
        frontier = following
    return steps
