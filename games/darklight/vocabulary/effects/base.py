"""Kinds of outcome, by what they need in order to do anything."""

from attrs import frozen

from tabletop_engine.core import Binding, Outcome, Successors

from ...aliases import Ctx, Position
from ...state import Accursed, Character


def credit(at: Position, on: Binding) -> int | None:
    """The seat that earns the trophy for a kill: a Power's user, but not an Event's activator."""
    return on.actor if on.source in at.content.powers else None


@frozen
class OnCharacter(Outcome):
    """Acts on a living character."""

    def possible(self, at: Position, on: Binding) -> bool:
        figure = at.state.figure(on.target)
        if figure is None or (isinstance(figure, Accursed) and figure.status != "alive"):
            return False
        return self.matters(at, figure)

    def matters(self, at: Position, figure: Character) -> bool:
        return True

    def apply(self, ctx: Ctx, on: Binding) -> None:
        figure = ctx.state.figure(on.target)
        if figure is not None and self.possible(ctx, on):
            self.act(ctx, on, figure)

    def act(self, ctx: Ctx, on: Binding, figure: Character) -> None:
        raise NotImplementedError


@frozen
class OnAccursed(Outcome):
    """Acts on a living Accursed."""

    def possible(self, at: Position, on: Binding) -> bool:
        figure = at.state.figure(on.target)
        return (
            isinstance(figure, Accursed) and figure.status == "alive" and self.matters(at, figure)
        )

    def matters(self, at: Position, accursed: Accursed) -> bool:
        return True

    def apply(self, ctx: Ctx, on: Binding) -> Successors:
        figure = ctx.state.figure(on.target)
        if isinstance(figure, Accursed) and self.possible(ctx, on):
            return self.act(ctx, on, figure)
        return None

    def act(self, ctx: Ctx, on: Binding, accursed: Accursed) -> Successors:
        raise NotImplementedError


@frozen
class OnDungeon(Outcome):
    """Acts on the dungeon, or on the tile that the card concerns, while a Quest is under way."""

    def possible(self, at: Position, on: Binding) -> bool:
        return at.state.place == "quest" and not at.state.dungeon.outcome

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if self.possible(ctx, on):
            self.act(ctx, on, ctx.state.dungeon.focus)

    def act(self, ctx: Ctx, on: Binding, tile: int) -> None:
        raise NotImplementedError


@frozen
class InSettlement(OnAccursed):
    def matters(self, at: Position, accursed: Accursed) -> bool:
        return at.state.place == "settlement"
