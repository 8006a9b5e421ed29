"""Rulebook 8.1: wounds, and the death of a hero."""

from typing import NoReturn

from tabletop_engine.core import with_added, without, without_any

from ..actions import Give, Loss, Perish, SpendGrace
from ..aliases import Ctx
from ..cards import MONASTERY, RELIC
from ..events import Died, ItemMoved, Wounded
from ..queries.table import can_carry
from ..state import Estate, Hero
from .blights import change_darkness
from .out_of_turn import abandon
from .powers import deactivate
from .timing import open_windows_for_others
from .tracks import lose_secrecy_for_relic, settle


def wound(ctx: Ctx, hero: Hero) -> None:
    """Spend 1 Grace or die."""
    with ctx.event(Wounded, hero.seat):
        open_windows_for_others(ctx, hero, "companion_wounded")
        if not settle(ctx, hero, Loss("grace", 1, spent=True), "wound", SpendGrace(), Perish()):
            die(ctx, hero)


def die(ctx: Ctx, hero: Hero) -> NoReturn:
    """Rulebook 8.1.2. A hero who dies out of turn is replaced on that hero's next turn too."""
    state = ctx.state
    with ctx.event(Died, hero.seat, hero.sheet):
        for card, active in list(state.active.items()):
            if active.seat == hero.seat or active.target == hero.sheet:
                deactivate(ctx, card)
        state.exhausted = without_any(state.exhausted, *hero.powers)
        state.lasting = tuple(each for each in state.lasting if each.on.actor != hero.seat)
        state.marks = tuple(mark for mark in state.marks if mark.seat != hero.seat)
        hero.deck.shuffle()
        hero.deck.pool.clear()
        state.heroes[hero.seat] = Hero(hero.seat, hero.deck, waiting=hero.waiting, replacement=True)
        with ctx.scope(Estate(hero.items)) as estate:
            for item in hero.items:
                _bequeath(ctx, hero, estate, item)
        change_darkness(ctx, ctx.content.numbers.darkness_per_death)
    abandon(ctx, hero.seat)


def _bequeath(ctx: Ctx, dead: Hero, estate: Estate, item: str) -> None:
    """Rulebook 7.1: to a hero there, or failing that to the next who comes."""
    state, location = ctx.state, dead.location
    heirs = [Give(item, hero.sheet) for hero in state.heroes_at(location) if can_carry(hero, item)]
    heir = state.named(ctx.ask(dead.seat, "heir", heirs).to) if heirs else None
    with ctx.event(ItemMoved, item, dead.sheet, heir.sheet if heir else location):
        estate.items = without(estate.items, item)
        if heir is not None:
            heir.items = with_added(heir.items, item)
        elif location == MONASTERY:
            state.stored = with_added(state.stored, item)
        else:
            state.lying[location] = with_added(state.lying.get(location, ()), item)
    if heir is not None and item == RELIC:
        lose_secrecy_for_relic(ctx, heir)
