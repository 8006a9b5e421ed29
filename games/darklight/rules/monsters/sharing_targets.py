"""Rulebook, Monster Turns: Monsters and their hits are spread evenly among the Accursed.

It is solved as a maximum flow from each Accursed to whatever can reach them.
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import Final, TypeAlias

from tabletop_engine.core import tied_for_least

from ...aliases import Ctx

Edges: TypeAlias = dict[Hashable, list[Hashable]]
END: Final = "end"


def spread(ctx: Ctx, edges: Edges, held: Sequence[int | None], seats: Sequence[int]) -> Edges:
    """Send as many paths as can be from `seats` to `END`, using each edge once.

    Each path starts from a seat that has the fewest so far, counting `held`. Where that leaves a
    choice of who goes without, it is made at random. Returns the edges that are used.
    """
    left, load, open_seats = _copied(edges), list(held), list(seats)
    while open_seats := [seat for seat in open_seats if _path(left, seat, set())]:
        due, trial = tied_for_least(open_seats, load.count), _copied(left)
        if all(_augment(trial, seat) for seat in due):
            left, load = trial, load + list(due)
        else:
            load.append(ctx.pick(due))
            _augment(left, load[-1])
    return {node: [n for n in ahead if n not in left[node]] for node, ahead in edges.items()}


def _copied(edges: Mapping[Hashable, list[Hashable]]) -> Edges:
    return {node: ahead.copy() for node, ahead in edges.items()}


def _path(edges: Edges, node: Hashable, seen: set[Hashable]) -> list[Hashable] | None:
    if node == END:
        return [node]
    seen.add(node)
    for following in edges.get(node, ()):
        if following not in seen and (rest := _path(edges, following, seen)):
            return [node, *rest]
    return None


def _augment(edges: Edges, seat: Hashable) -> bool:
    path = _path(edges, seat, set())
    for node, following in zip(path or (), (path or ())[1:], strict=False):
        edges[node].remove(following)
        edges.setdefault(following, []).append(node)
    return path is not None


def share(ctx: Ctx, reaches: Sequence[Sequence[int]]) -> list[int | None]:
    """A seat for each attack or hit, given the seats that it can reach."""
    seats = sorted({seat for reach in reaches for seat in reach})
    edges: Edges = {s: [(n,) for n, reach in enumerate(reaches) if s in reach] for s in seats}
    edges.update({(n,): [END] for n in range(len(reaches))})
    used = spread(ctx, edges, (), seats)
    return [next((s for s in seats if (n,) in used[s]), None) for n in range(len(reaches))]
