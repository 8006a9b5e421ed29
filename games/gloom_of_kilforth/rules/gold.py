"""Rulebook 8: a hero's gold, and how a Team shares it."""

from collections.abc import Sequence

from tabletop_engine.core import pick_amount

from ..aliases import Ctx
from ..events import GoldChanged
from ..queries.table import still_in
from ..state import Hero


def change_gold(ctx: Ctx, hero: Hero, amount: int) -> None:
    amount = max(amount, -hero.gold)
    if amount:
        with ctx.event(GoldChanged, hero.seat, amount):
            hero.gold += amount


def share_gold(ctx: Ctx, hero: Hero, mates: Sequence[int], gold: int) -> None:
    for seat in still_in(ctx, mates):
        share = pick_amount(ctx, hero.seat, "share_gold", 0, gold, f"seat {seat}")
        change_gold(ctx, ctx.state.heroes[seat], share)
        gold -= share
    change_gold(ctx, hero, gold)
