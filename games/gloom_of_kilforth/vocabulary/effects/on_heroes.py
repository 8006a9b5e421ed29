"""Outcomes that change a hero."""

from typing import Final, Literal

from attrs import frozen

from tabletop_engine.core import (
    Binding,
    Count,
    Lasting,
    Modifier,
    Signed,
    describe,
    pick_one,
)

from ...aliases import Ctx, Position
from ...cards import ActionType, Part, Terrain, Value
from ...cards.wording import bonus_text, term
from ...queries.geometry import adjacent
from ...queries.table import battles_ancient
from ...rules import tracks, whereabouts
from ...rules.gold import change_gold
from ...state import Engagement, Hero, Roll
from ..base import OnHero

_TRACKS: Final = {"gold": "gold", "fate": "Fate", "hp": "HP", "ap": "AP"}


@frozen
class Gain(OnHero):
    touches = Part.GOLD | Part.FATE
    track: Literal["gold", "fate"]
    amount: Count = 1

    @property
    def text(self) -> str:
        return f"gain {self.amount} {_TRACKS[self.track]}"

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        if self.track == "gold":
            change_gold(ctx, hero, self.amount)
        else:
            hero.fate += self.amount


@frozen
class Lose(OnHero):
    track: Literal["gold", "fate", "hp", "ap"]
    amount: Count = 1

    @property
    def touches(self) -> Part:
        return Part.TABLE if self.track == "hp" else Part.GOLD | Part.FATE | Part.AP

    @property
    def text(self) -> str:
        return f"lose {self.amount} {_TRACKS[self.track]}"

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return bool(hero.total_ap if self.track == "ap" else getattr(hero, self.track))

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        match self.track:
            case "gold":
                change_gold(ctx, hero, -self.amount)
            case "hp":
                tracks.lose_hp(ctx, hero, self.amount)
            case "ap":
                tracks.lose_ap(ctx, hero, self.amount)
            case _:
                hero.fate = max(0, hero.fate - self.amount)


@frozen
class Heal(OnHero):
    says = "heal {amount} HP"
    touches = Part.HP
    amount: Count = 1

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return 0 < hero.hp < hero.max_hp

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        tracks.heal(ctx, hero, self.amount)


@frozen
class GainAp(OnHero):
    touches = Part.AP
    action: ActionType | None = None
    amount: Count = 1

    @property
    def text(self) -> str:
        return f"gain {self.amount} {f'{self.action.title()} ' if self.action else ''}AP"

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return not hero.camped

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        tracks.gain_ap(hero, self.amount, self.action)


@frozen
class ChangeMaxHealth(OnHero):
    touches = Part.TABLE
    amount: Signed

    @property
    def text(self) -> str:
        change = "lower" if self.amount < 0 else "raise"
        return f"{change} your maximum health by {abs(self.amount)}"

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        tracks.change_max_hp(ctx, hero, self.amount)


@frozen
class BecomeHidden(OnHero):
    says = "become Hidden (not in a Test, a Team or a battle, nor with a Stranger)"
    touches = Part.TABLE | Part.HIDING

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        turn, engagement = at.state.turn, at.state.find(Engagement)
        if hero.hidden or at.state.find(Roll) or (turn and turn.team):
            return False
        if engagement is None:
            is_confronted = on.target in at.state.encounters
            return not (is_confronted and "stranger" in at.content.keywords[on.target])
        return engagement.may_hide

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        hero.hidden = True


@frozen
class Expose(OnHero):
    says = "stop being Hidden"
    touches = Part.TABLE

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return hero.hidden

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        whereabouts.unhide(ctx, hero)


@frozen
class Relocate(OnHero):
    touches = Part.TABLE
    to: Literal[Terrain, "city", "adjacent"]

    @property
    def text(self) -> str:
        if self.to == "city":
            return "relocate to Sprawl City"
        return f"relocate to any {self.to if self.to == 'adjacent' else term(self.to)} location"

    def destinations(self, at: Position, hero: Hero) -> list[str]:
        if self.to == "adjacent":
            return adjacent(at.state.layout, hero.location)
        places = at.content.locations.values()
        return [each.id for each in places if each.terrain == self.to and each.id != hero.location]

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return bool(hero.hp and not battles_ancient(at, hero) and self.destinations(at, hero))

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        to = pick_one(ctx, hero.seat, "destination", self.destinations(ctx, hero), "relocate")
        whereabouts.relocate(ctx, hero, to)


@frozen
class Grant(OnHero):
    """A modifier that outlasts the veiling or the sacrifice of its card."""

    value: Value
    add: Signed = 1
    until: Literal["roll", "battle_round", "engagement", "day"] = "day"

    @property
    def touches(self) -> Part:
        touched = Part.AP if self.value in ("market_anywhere", "rest_healing") else Part.VALUES
        return touched if self.until == "day" else touched | Part.MOMENT

    @property
    def text(self) -> str:
        period = {"roll": "Test", "day": "Day"}.get(self.until) or describe(self.until)
        return f"{bonus_text(self.value, self.add)} until the end of the {period}"

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        if self.until == "day":
            return True
        return bool(at.state.find(Roll) if self.until == "roll" else at.state.find(Engagement))

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        ctx.state.lasting += (Lasting(Modifier(self.value, self.add), on, self.until),)
