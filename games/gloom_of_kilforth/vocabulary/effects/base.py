"""What most outcomes share."""

from attrs import frozen

from tabletop_engine.core import Binding, Outcome

from ...aliases import Ctx, Position
from ...queries.table import place_of
from ...state import Hero


@frozen
class OnHero(Outcome):
    """An outcome that falls on one hero, as far as it can, and never on a defeated one."""

    def possible(self, at: Position, on: Binding) -> bool:
        hero = at.state.heroes[on.actor]
        return not hero.is_out and self.matters(at, hero, on)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        hero = ctx.state.heroes[on.actor]
        if not hero.is_out and self.matters(ctx, hero, on):
            self.act(ctx, hero, on)

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return True

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        raise NotImplementedError


@frozen
class OnLocation(Outcome):
    """An outcome at one location. An Ancient that is not on the map has none."""

    def possible(self, at: Position, on: Binding) -> bool:
        here = place_of(at, on)
        return bool(here) and self.matters(at, here, on)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        here = place_of(ctx, on)
        if here and self.matters(ctx, here, on):
            self.act(ctx, here, on)

    def matters(self, at: Position, here: str, on: Binding) -> bool:
        return True

    def act(self, ctx: Ctx, here: str, on: Binding) -> None:
        raise NotImplementedError
