"""What Items do. A card names one of these classes by `type`, in snake case."""

from collections.abc import Callable, Mapping
from typing import Annotated

from attrs import frozen

from tabletop_engine.core import D6, Binding, Positive, Range, reroll

from ..actions import JumpOver, MoveTo
from ..aliases import Ctx, Position
from ..cards import ItemEffect, Stat
from ..events import Jumped, Pushed
from ..queries.geometry import steps_from
from ..queries.table import board, neighbours, points_left, room, totals
from ..rules.quests import check_quest
from ..rules.tracks import gain
from ..state import PLAYER, Combat, MoveAction


@frozen
class Gain(ItemEffect):
    moments = ("move", "after_roll")
    track: Stat
    amount: Positive = 1

    @property
    def text(self) -> str:
        return f"gain {'up to ' * (self.amount > 1)}{self.amount} {self.track.title()}"

    @property
    def word(self) -> str:
        return self.track

    def parts(self, room: Callable[[Stat], int]) -> Mapping[str, ItemEffect]:
        less = range(1, min(self.amount, room(self.track)))
        return {f"{self.track}_{amount}": Gain(self.track, amount) for amount in less}

    def possible(self, at: Position, on: Binding) -> bool:
        return room(at, self.track) > 0

    def apply(self, ctx: Ctx, on: Binding) -> None:
        gain(ctx, self.track, self.amount)


@frozen
class Herb(ItemEffect):
    says = "take a Herb from the supply"
    gives_a_herb = True
    moments = ("move", "after_roll")

    def possible(self, at: Position, on: Binding) -> bool:
        return at.state.supply["herb"] > 0

    def apply(self, ctx: Ctx, on: Binding) -> None:
        ctx.state.supply["herb"] -= 1
        ctx.state.hero.herbs += 1
        check_quest(ctx)


@frozen
class Block(ItemEffect):
    says = "cancel 1 combat damage"
    moments = ("after_roll",)

    def possible(self, at: Position, on: Binding) -> bool:
        hero, enemy = totals(at)
        return hero < enemy

    def apply(self, ctx: Ctx, on: Binding) -> None:
        ctx.state.current(Combat).shielded = True


@frozen
class Reroll(ItemEffect):
    says = "roll the white dice again"
    moments = ("after_roll",)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        combat = ctx.state.current(Combat)
        combat.white = reroll(ctx, combat.white, (0, 1), D6)


@frozen
class Charm(ItemEffect):
    says = "count the higher white die twice, and the lower not at all"
    moments = ("after_roll",)

    def possible(self, at: Position, on: Binding) -> bool:
        first, second = at.state.current(Combat).white
        return first != second

    def apply(self, ctx: Ctx, on: Binding) -> None:
        ctx.state.current(Combat).charmed = True


@frozen
class Poison(ItemEffect):
    says = "make the Enemy roll one die in this combat round"
    moments = ("before_roll",)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        ctx.state.current(Combat).poisoned = True


@frozen
class Push(ItemEffect):
    says = "push the Enemy {spaces} spaces away, which kills any but the Boss that cannot go"
    moments = ("before_roll",)
    spaces: Annotated[int, Range(3)] = 3
    """Fewer might leave the Enemy adjacent."""

    def ends(self, at: Position) -> list[str]:
        """Where a full push can end: every step is free, and farther from the start."""
        state, roads = at.state, board(at).roads
        start = state.current(Combat).space
        away = steps_from(board(at), start, ())
        blocked = (state.hero.space, *state.enemies, *state.villages)
        reached = [start]
        for step in range(1, self.spaces + 1):
            near = dict.fromkeys([n for space in reached for n in roads[space]])
            reached = [space for space in near if away[space] == step and space not in blocked]
        return reached

    def possible(self, at: Position, on: Binding) -> bool:
        state = at.state
        return state.current(Combat).enemy != state.boss or bool(self.ends(at))

    def apply(self, ctx: Ctx, on: Binding) -> None:
        combat, enemies = ctx.state.current(Combat), ctx.state.enemies
        if ends := self.ends(ctx):
            end = ctx.ask(PLAYER, "push", [*map(MoveTo, ends)]).to
            with ctx.event(Pushed, combat.enemy, combat.space, end):
                enemies[end] = enemies.pop(combat.space)
        else:
            combat.health = 0


@frozen
class Jump(ItemEffect):
    says = "spend a Movement point to jump over an Enemy or a Sick Village"
    moments = ("move", "contact")

    def landings(self, at: Position) -> dict[str, list[str]]:
        """For each thing that can be jumped, the free spaces on its far side."""
        state = at.state
        here, jumped = state.hero.space, state.current(MoveAction).jumped
        obstacles = (*state.enemies, *state.villages)
        near = [space for space in neighbours(at, here) if space in obstacles]
        if forcing := [space for space in near if space in state.enemies and space not in jumped]:
            near = forcing  # only a jump over that very Enemy puts off the fight
        far = {
            over: [s for s in neighbours(at, over) if s != here and s not in obstacles]
            for over in near
        }
        return {over: spaces for over, spaces in far.items() if spaces}

    def possible(self, at: Position, on: Binding) -> bool:
        return points_left(at) > 0 and bool(self.landings(at))

    def apply(self, ctx: Ctx, on: Binding) -> None:
        state, landings = ctx.state, self.landings(ctx)
        move = state.current(MoveAction)
        over = ctx.ask(PLAYER, "jump", [*map(JumpOver, landings)]).space
        space = ctx.ask(PLAYER, "landing", [*map(MoveTo, landings[over])], about=over).to
        with ctx.event(Jumped, over, space):
            move.spent += 1
            state.hero.space = space
            if over in state.enemies:
                move.jumped += (over,)
