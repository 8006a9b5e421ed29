"""Rulebook 7.0: carrying, trading and locking items, and holy relics."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from tabletop_engine.core import Action, Binding, all_hold, plus, without

from . import timing, tracks
from .actions import Give, Store, Take
from .cards import KEY, MONASTERY, RELIC, Moment
from .events import ItemMoved, RelicRetrieved
from .queries import can_carry, keys_needed
from .state import RITUAL_RELICS, At, Ctx, Hero

_WORTH_BORROWING_AT: Final = ("blight", "grace_loss")
"""When a companion's any-time item is reason for a question: before a blight acts, or a wound."""


def take_from_stock(ctx: Ctx, hero: Hero, item: str) -> None:
    ctx.state.stock[item] -= 1
    hero.items = plus(hero.items, item)


def discard(ctx: Ctx, hero: Hero, item: str) -> None:
    hero.items = without(hero.items, item)
    ctx.state.stock[item] += 1


def lock(ctx: Ctx, hero: Hero, card: str) -> None:
    """Rulebook 7.1: using an item locks it. A basic item is used up instead."""
    if card in hero.items and card not in hero.locked and card not in ctx.state.stock:
        hero.locked = plus(hero.locked, card)


def _unlocked(hero: Hero) -> list[str]:
    return [item for item in dict.fromkeys(hero.items) if item not in hero.locked]


def trades(at: At, hero: Hero) -> list[Action]:
    """Every way for one item to pass to or from `hero`."""
    state, location = at.state, hero.location
    found: list[Action] = []
    if hero.newcomer:
        return found
    for other in state.heroes:
        if other.location == location and other is not hero and not other.newcomer:
            if hero.items:
                found += [Give(i, other.sheet) for i in _unlocked(hero) if can_carry(other, i)]
            if other.items:
                found += [Take(i, other.sheet) for i in _unlocked(other) if can_carry(hero, i)]
    if location == MONASTERY and (hero.items or state.stored):
        found += map(Store, _unlocked(hero))
        found += [Take(item) for item in dict.fromkeys(state.stored) if can_carry(hero, item)]
    return found


def worth_trading(
    at: At, hero: Hero, actions: Sequence[Action], moments: Sequence[Moment], any_trade: bool
) -> bool:
    """Whether a trade alone is reason to ask: to borrow something that works at this moment."""
    if any_trade:
        return any(isinstance(action, (Give, Take, Store)) for action in actions)
    return any(
        isinstance(action, Take) and _works_if_borrowed(at, hero, action.item, moments)
        for action in actions
    )


def _works_if_borrowed(at: At, hero: Hero, item: str, moments: Sequence[Moment]) -> bool:
    card = at.content.items.get(item) or at.content.artifacts[item]
    urgent = [moment for moment in moments if moment in _WORTH_BORROWING_AT]
    return item not in at.state.exhausted and any(
        (ability.when in moments or any(moment in ability.asks_at for moment in urgent))
        and not ability.shared
        and all_hold(ability.conditions, at, Binding(hero.seat, item))
        for ability in card.abilities
    )


def trade(ctx: Ctx, hero: Hero, action: Action) -> list[Action]:
    """Make a trade, and return the trades that are now closed: those that would go round again."""
    state = ctx.state
    assert isinstance(action, (Give, Store, Take))
    takes = [Take(action.item), *[Take(action.item, other.sheet) for other in state.heroes]]
    match action:
        case Give(item, to):
            receiver = state.named(to)
            if item == RELIC and not timing.agrees(ctx, receiver, hero, action):
                return [action]
            hand_over(ctx, hero, receiver, item)
            return [*takes]
        case Store(item):
            with ctx.event(ItemMoved, item, hero.sheet, MONASTERY):
                hero.items, state.stored = without(hero.items, item), plus(state.stored, item)
            return [*takes]
        case Take(item, ""):
            with ctx.event(ItemMoved, item, MONASTERY, hero.sheet):
                hero.items, state.stored = plus(hero.items, item), without(state.stored, item)
            return [Store(item)]
    assert isinstance(action, Take)
    giver = state.named(action.giver)
    if not timing.agrees(ctx, giver, hero, action):
        return [action]
    hand_over(ctx, giver, hero, action.item)
    return [Give(action.item, action.giver)]


def hand_over(ctx: Ctx, giver: Hero, receiver: Hero, item: str) -> None:
    with ctx.event(ItemMoved, item, giver.sheet, receiver.sheet):
        giver.items, receiver.items = without(giver.items, item), plus(receiver.items, item)
    collect_lying(ctx, giver)
    if item == RELIC:
        tracks.lose(ctx, receiver, "secrecy")


def collect_lying(ctx: Ctx, hero: Hero) -> None:
    """Rulebook 7.1: what a dead hero left goes to the next hero there."""
    lying = ctx.state.lying
    for item in lying.get(hero.location, ()):
        if can_carry(hero, item):
            with ctx.event(ItemMoved, item, hero.location, hero.sheet):
                hero.items = plus(hero.items, item)
                lying[hero.location] = without(lying[hero.location], item)
                if not lying[hero.location]:
                    del lying[hero.location]


def can_retrieve(at: At, hero: Hero) -> bool:
    return (
        KEY in hero.items
        and hero.location in at.state.undiscovered
        and RELIC not in hero.items
        and hero.items.count(KEY) >= keys_needed(at)
    )


def retrieve(ctx: Ctx, hero: Hero) -> None:
    with ctx.event(RelicRetrieved, hero.seat):
        for _ in range(keys_needed(ctx)):
            discard(ctx, hero, KEY)
        ctx.state.undiscovered = without(ctx.state.undiscovered, hero.location)
        hero.items = plus(hero.items, RELIC)


def check_ritual(ctx: Ctx) -> None:
    """Rulebook 11.2."""
    if ctx.state.relics_in_monastery >= RITUAL_RELICS:
        ctx.end("ritual", range(ctx.options.hero_seats))
