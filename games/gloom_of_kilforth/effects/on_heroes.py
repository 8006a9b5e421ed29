"""Outcomes that change a hero."""

from typing import Literal

from attrs import frozen

from tabletop_engine.core import Binding, Lasting, Modifier, describe

from .. import tracks
from ..actions import Pick
from ..board import adjacent
from ..cards import ActionType, Terrain, Value
from ..queries import battles_ancient
from ..state import At, Ctx, Engagement, Hero, Roll
from .base import HeroOutcome


@frozen
class Gain(HeroOutcome):
    says = "gain {amount} {what}"
    what: Literal["gold", "fate"]
    amount: int = 1

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        if self.what == "gold":
            tracks.change_gold(ctx, hero, self.amount)
        else:
            hero.fate += self.amount


@frozen
class Lose(HeroOutcome):
    what: Literal["gold", "fate", "hp", "ap"]
    amount: int = 1

    @property
    def text(self) -> str:
        return f"lose {self.amount} {self.what.upper() if len(self.what) == 2 else self.what}"

    def can(self, at: At, hero: Hero, on: Binding) -> bool:
        return bool(hero.total_ap if self.what == "ap" else getattr(hero, self.what))

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        match self.what:
            case "gold":
                tracks.change_gold(ctx, hero, -self.amount)
            case "hp":
                tracks.lose_hp(ctx, hero, self.amount)
            case "ap":
                tracks.lose_ap(ctx, hero, self.amount)
            case _:
                hero.fate = max(0, hero.fate - self.amount)


@frozen
class Heal(HeroOutcome):
    says = "heal {amount} HP"
    amount: int = 1

    def can(self, at: At, hero: Hero, on: Binding) -> bool:
        return 0 < hero.hp < hero.max_hp

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        tracks.heal(ctx, hero, self.amount)


@frozen
class GainAp(HeroOutcome):
    can_wait = True
    action: ActionType | None = None
    amount: int = 1

    @property
    def text(self) -> str:
        return f"gain {self.amount} {f'{self.action.title()} ' if self.action else ''}AP"

    def can(self, at: At, hero: Hero, on: Binding) -> bool:
        return not hero.camped

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        tracks.gain_ap(hero, self.amount, self.action)


@frozen
class ChangeMaxHealth(HeroOutcome):
    amount: int

    @property
    def text(self) -> str:
        return f"maximum health {self.amount:+}"

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        tracks.change_max_hp(ctx, hero, self.amount)


@frozen
class BecomeHidden(HeroOutcome):
    """Not in a Test or a Team, nor once Stage 1 of an engagement is settled or skipped."""

    says = "become Hidden"

    def can(self, at: At, hero: Hero, on: Binding) -> bool:
        turn, engagement = at.state.turn, at.state.find(Engagement)
        if hero.hidden or at.state.find(Roll) or (turn and turn.team):
            return False
        return engagement is None or engagement.may_hide

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        hero.hidden = True


@frozen
class Expose(HeroOutcome):
    says = "stop being Hidden"

    def can(self, at: At, hero: Hero, on: Binding) -> bool:
        return hero.hidden

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        tracks.unhide(ctx, hero)


@frozen
class Relocate(HeroOutcome):
    says = "relocate to any {to} location"
    to: Literal[Terrain, "city", "adjacent"]

    def destinations(self, at: At, hero: Hero) -> list[str]:
        if self.to == "adjacent":
            return adjacent(at.state.layout, hero.location)
        places = at.content.locations.values()
        return [each.id for each in places if each.terrain == self.to and each.id != hero.location]

    def can(self, at: At, hero: Hero, on: Binding) -> bool:
        return bool(hero.hp and not battles_ancient(at, hero) and self.destinations(at, hero))

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        options = [*map(Pick, self.destinations(ctx, hero))]
        tracks.relocate(ctx, hero, ctx.ask(hero.seat, "destination", options, "relocate").name)


@frozen
class Grant(HeroOutcome):
    """A modifier that outlasts the veiling or the sacrifice of its card."""

    value: Value
    add: int = 1
    until: Literal["roll", "battle_round", "engagement", "day"] = "day"

    @property
    def can_wait(self) -> bool:
        return self.value in ("market_anywhere", "rest_healing")

    @property
    def text(self) -> str:
        period = "Test" if self.until == "roll" else describe(self.until)
        return f"{describe(self.value)} {self.add:+} until the end of the {period}"

    def can(self, at: At, hero: Hero, on: Binding) -> bool:
        if self.until == "day":
            return True
        return bool(at.state.find(Roll) if self.until == "roll" else at.state.find(Engagement))

    def do(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        ctx.state.lasting += (Lasting(Modifier(self.value, self.add), on, self.until),)
