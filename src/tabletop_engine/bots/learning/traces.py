"""Playing a game for its positions, as a value reads them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletop_engine.bots.playing import policy_of
from tabletop_engine.bots.search import best_options
from tabletop_engine.bots.seating import seat_bots
from tabletop_engine.bots.workers import Job, Setup
from tabletop_engine.core.base.errors import SetupError
from tabletop_engine.core.display.layout import Layout
from tabletop_engine.core.judging.inputs import declared_signs, names_of, observed, signs_of
from tabletop_engine.core.model.decision import Decision
from tabletop_engine.core.pieces.chance import Seeded, derive_seed
from tabletop_engine.core.play.game import Game

_IN_MID_TURN: Final = 0.04
"""The chance that a position is kept although no turn has just ended."""
_STRAYING: Final = 0.04
"""How often a bot takes another option that search would try, so that the value meets what
follows from those too."""


class Trace(NamedTuple):
    """The positions of one game for one side, in order, with an entry for each input but the 0s."""

    seed: int
    won: bool
    names: Sequence[str]
    is_sign: NDArray[np.bool_]
    """For each of `names`."""
    rows: NDArray[np.int32]
    columns: NDArray[np.int32]
    """Places in `names`."""
    values: NDArray[np.float32]
    strayed: NDArray[np.bool_]
    """For each position, whether a bot strayed between it and the next."""


def is_held_out(seed: int) -> bool:
    """Such a game has no straying, and is for measuring alone."""
    return seed % 8 == 0


@lru_cache(maxsize=32)
def _columns(layout: Layout, side: int | None) -> tuple[dict[str, int], NDArray[np.intp]]:
    known: dict[str, int] = {}
    return known, np.array([known.setdefault(n, len(known)) for n in names_of(layout, side)], int)


class _Tracer:
    def __init__(self, layout: Layout, side: int | None) -> None:
        known, self._by_place = _columns(layout, side)
        self._known, self._observed, self.side = dict(known), len(known), side
        self._rows: list[tuple[NDArray[Any], NDArray[Any]]] = []

    def add(self, places: NDArray[Any], values: NDArray[Any], signs: dict[str, float]) -> None:
        more = [self._known.setdefault(name, len(self._known)) for name in signs]
        columns = np.append(self._by_place[places], more)
        self._rows.append((columns, np.append(values, [*signs.values()])))

    def trace(self, seed: int, won: bool, strayed: Sequence[bool]) -> Trace:
        used, columns = np.unique(np.concatenate([c for c, _ in self._rows]), return_inverse=True)
        rows = np.repeat(range(len(self._rows)), [len(each) for each, _ in self._rows])
        cells, same = np.unique(rows * len(used) + columns, return_inverse=True)
        values = np.bincount(same, np.concatenate([each for _, each in self._rows]))
        if not np.isfinite(values).all():
            raise ValueError("one of the game's signs is not a finite number")
        all_names = [*self._known]
        return Trace(
            seed,
            won,
            [all_names[int(column)] for column in used],
            used >= self._observed,
            (cells // len(used)).astype(np.int32),
            (cells % len(used)).astype(np.int32),
            values.astype(np.float32),
            np.array(strayed),
        )


def traces_of(setup: Setup, job: Job) -> list[Trace]:
    """One for the party, or for each seat that can win. A game that is cut short gives none."""
    try:
        return _play(setup, job[0])
    except Exception as error:
        raise SetupError(f"The game of seed {job[0]} failed: {error!r}") from error


def _play(setup: Setup, seed: int) -> list[Trace]:
    rules, spec = setup.rules, setup.rules.spec
    game: Game[Any] = Game.start(rules, rules.start(), Seeded(seed), None)
    if game.is_over:
        return []
    bots, lots = seat_bots(rules, setup.lineups[0], seed), Random(derive_seed("trace", seed))
    usual, signs, planning = policy_of(game, bots, seed), declared_signs(spec), spec.planning
    players = [seat for seat in range(rules.seats) if seat not in spec.referees(rules.options)]
    layout = observed(spec.encode, game.table(), rules.seats).layout
    sides = [None] if spec.cooperative(rules.options) else players
    tracers, strayed, turn = [_Tracer(layout, side) for side in sides], list[bool](), object()

    straying = 0 if is_held_out(seed) else _STRAYING

    def policy(decision: Decision) -> Any:
        nonlocal turn
        if turn != (turn := game.turn) or not planning.turn or lots.random() < _IN_MID_TURN:
            table = game.table()
            places, values = observed(spec.encode, table, rules.seats).sparse()
            for tracer in tracers:
                tracer.add(places, values, signs_of(signs, table, tracer.side))
            strayed.append(False)
        matters, bot = decision.kind in (planning.matters or ()), bots[decision.seat]
        if matters and hasattr(bot, "scores") and lots.random() < straying:
            view = game.view(decision.seat)
            if others := best_options(bot, view, planning.close_call, planning.width)[1:]:
                strayed[-1] = True
                return lots.choice(others)
        return usual(decision)

    result = game.rollout(policy)
    if result is None or result.truncated:
        return []
    return [
        each.trace(
            seed, (players[0] if each.side is None else each.side) in result.winners, strayed
        )
        for each in tracers
    ]
