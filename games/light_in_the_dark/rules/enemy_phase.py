"""Rulebook, Enemy Phase: each Enemy in turn closes in on the Hero."""

from attrs import frozen

from tabletop_engine.core import Effect, Successors, tied_for_least, without

from ..actions import Activate, MoveTo
from ..aliases import Ctx, Position
from ..events import EnemyMoved
from ..queries.table import board, distances
from ..state import PLAYER, EnemyPhase
from .combat import FIGHT_ALL_ADJACENT


def begin_enemy_phase(ctx: Ctx) -> EnemyPhase:
    """An Enemy with no route to the Hero does not move, and nothing in this phase can open one."""
    to_hero = distances(ctx, ctx.state.hero.space)
    return EnemyPhase(tuple(space for space in ctx.state.enemies if space in to_hero))


def destinations(at: Position, start: str) -> list[str]:
    """Where the Enemy on `start` may stop: as far along a shortest route as there is room.

    It passes through other Enemies, and goes no farther than next to the Hero.
    """
    state, roads = at.state, board(at).roads
    to_hero = distances(at, state.hero.space)
    away = to_hero.get(start, 0)
    speed = at.content.figures[state.enemies[start]].speed
    reached, farthest = [start], [start]
    for left in range(away - 1, max(0, away - 1 - speed), -1):
        nearer, free = [], []
        for space in reached:
            for other in roads[space]:
                if to_hero.get(other) == left and other not in nearer:
                    nearer.append(other)
                    if other not in state.enemies:
                        free.append(other)
        reached, farthest = nearer, free or farthest
    return farthest


@frozen
class NextEnemy(Effect):
    """Move one Enemy of the first type that is waiting, and fight it if it arrives."""

    def resolve(self, ctx: Ctx) -> Successors:
        state, figures = ctx.state, ctx.content.figures
        phase, enemies = state.current(EnemyPhase), state.enemies
        if not phase.waiting:
            return None
        first = tied_for_least(phase.waiting, lambda space: figures[enemies[space]].order)
        start = ctx.ask(PLAYER, "mover", [*map(Activate, first)]).space
        end = ctx.ask(PLAYER, "route", [*map(MoveTo, destinations(ctx, start))], start).to
        phase.waiting = without(phase.waiting, start)
        if end != start:
            with ctx.event(EnemyMoved, enemies[start], start, end):
                enemies[end] = enemies.pop(start)
        arrived = end in board(ctx).roads[state.hero.space]
        return (FIGHT_ALL_ADJACENT, self) if arrived else (self,)
