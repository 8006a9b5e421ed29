"""What most outcomes share."""

from attrs import frozen

from tabletop_engine.core import Binding, Outcome

from ..conditions import place_of
from ..state import At, Ctx, Hero


@frozen
class HeroOutcome(Outcome):
    """An outcome that falls on one hero, as far as it can, and never on a defeated one."""

    def possible(self, at: At, on: Binding) -> bool:
        hero = at.state.heroes[on.actor]
        return not hero.is_out and self.can(at, hero, on)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        hero = ctx.state.heroes[on.actor]
        if not hero.is_out and self.can(ctx, hero, on):
            self.do(ctx, hero, on)

    def can(self, at: At, hero: Hero, on: Binding) -> bool:
        return True

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        raise NotImplementedError


@frozen
class MapOutcome(Outcome):
    """An outcome at one location. An Ancient that is not on the map has none."""

    def possible(self, at: At, on: Binding) -> bool:
        here = place_of(at, on)
        return bool(here) and self.can(at, here, on)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        here = place_of(ctx, on)
        if here and self.can(ctx, here, on):
            self.do(ctx, here, on)

    def can(self, at: At, here: str, on: Binding) -> bool:
        return True

    def do(self, ctx: Ctx, here: str, on: Binding) -> None:
        raise NotImplementedError
