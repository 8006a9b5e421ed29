"""Rulebook 7.0: carrying and locking items, and holy relics."""

from tabletop_engine.core import with_added, without

from ..aliases import Ctx, Position
from ..cards import KEY, RELIC
from ..events import ItemMoved, RelicRetrieved
from ..queries.table import can_carry, keys_needed
from ..state import Hero
from .endings import check_ritual


def take_from_stock(ctx: Ctx, hero: Hero, item: str) -> None:
    ctx.state.stock[item] -= 1
    hero.items = with_added(hero.items, item)


def discard(ctx: Ctx, hero: Hero, item: str) -> None:
    hero.items = without(hero.items, item)
    ctx.state.stock[item] += 1


def lock(ctx: Ctx, hero: Hero, card: str) -> None:
    """Rulebook 7.1: using an item locks it. A basic item is used up instead."""
    if card in hero.items and card not in hero.locked and card not in ctx.state.stock:
        hero.locked = with_added(hero.locked, card)


def collect_lying(ctx: Ctx, hero: Hero) -> None:
    """Rulebook 7.1: what a dead hero left goes to the next hero there."""
    lying = ctx.state.lying
    for item in lying.get(hero.location, ()):
        if can_carry(hero, item):
            with ctx.event(ItemMoved, item, hero.location, hero.sheet):
                hero.items = with_added(hero.items, item)
                lying[hero.location] = without(lying[hero.location], item)
                if not lying[hero.location]:
                    del lying[hero.location]


def can_retrieve(at: Position, hero: Hero) -> bool:
    return (
        hero.location in at.state.undiscovered
        and RELIC not in hero.items
        and hero.items.count(KEY) >= keys_needed(at)
    )


def retrieve(ctx: Ctx, hero: Hero) -> None:
    with ctx.event(RelicRetrieved, hero.seat):
        for _ in range(keys_needed(ctx)):
            discard(ctx, hero, KEY)
        ctx.state.undiscovered = without(ctx.state.undiscovered, hero.location)
        hero.items = with_added(hero.items, RELIC)
    check_ritual(ctx)  # a pack may hide one in the Monastery
