"""Rulebook 7, 8 and 12: a hero's HP and AP."""

from typing import Final

from tabletop_engine.core import with_added, without

from ..actions import Spend
from ..aliases import Ctx
from ..events import Healed, HpLost
from ..state import Hero
from . import defeat, timing

ANY: Final = "any"


def heal(ctx: Ctx, hero: Hero, amount: int) -> None:
    with ctx.event(Healed, hero.seat, amount, hero.max_hp - hero.hp):
        hero.hp = min(hero.max_hp, hero.hp + amount)


def remove_hp(ctx: Ctx, hero: Hero, amount: int) -> bool:
    """Each HP takes an AP with it. Says whether any was lost, and sets nothing off."""
    amount = min(amount, hero.hp)
    if amount > 0:
        with ctx.event(HpLost, hero.seat, amount):
            lose_ap(ctx, hero, amount if amount < hero.hp else hero.total_ap)
            hero.hp -= amount
    return amount > 0


def react_to_loss(ctx: Ctx, hero: Hero) -> None:
    if hero.hp:
        timing.trigger(ctx, hero, "hp_lost")
    else:
        defeat.check_heroes(ctx)


def lose_hp(ctx: Ctx, hero: Hero, amount: int) -> None:
    if remove_hp(ctx, hero, amount):
        react_to_loss(ctx, hero)


def change_max_hp(ctx: Ctx, hero: Hero, amount: int) -> None:
    amount = max(amount, 1 - hero.max_hp)
    excess = hero.hp - hero.max_hp - amount
    lose_hp(ctx, hero, excess)
    hero.max_hp += amount
    hero.max_hp_change += amount
    hero.hp = min(hero.hp, hero.max_hp)  # in case losing HP made an ability heal


def gain_ap(hero: Hero, amount: int, action: str | None) -> None:
    if not hero.camped:
        hero.gained_ap = True
        if action:
            hero.typed_ap = with_added(hero.typed_ap, *[action] * amount)
        else:
            hero.ap += amount


def lose_ap(ctx: Ctx, hero: Hero, amount: int) -> None:
    """Lose or spend AP of any type."""
    if amount >= hero.total_ap:
        hero.ap, hero.typed_ap = 0, ()
    elif not hero.typed_ap:
        hero.ap -= amount
    else:
        for _ in range(amount):
            _remove_ap(ctx, hero, list(dict.fromkeys(hero.typed_ap)))


def pay_for_action(ctx: Ctx, hero: Hero, action: str) -> None:
    if action in hero.typed_ap:
        _remove_ap(ctx, hero, [action])
    else:
        hero.ap -= 1


def _remove_ap(ctx: Ctx, hero: Hero, types: list[str]) -> None:
    kind = ctx.ask(hero.seat, "ap", [*map(Spend, types + [ANY] * bool(hero.ap))]).ap
    if kind == ANY:
        hero.ap -= 1
    else:
        hero.typed_ap = without(hero.typed_ap, kind)
