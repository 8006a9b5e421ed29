"""Rulebook 7.1: trading items."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from tabletop_engine.core import Action, Binding, all_hold, with_added, without

from ..actions import Give, Store, Take
from ..aliases import Ctx, Position
from ..cards import MONASTERY, RELIC, Moment
from ..events import ItemMoved
from ..queries.table import can_carry
from ..state import Hero
from . import timing, tracks
from .items import collect_lying

_WORTH_BORROWING_AT: Final = ("blight", "grace_loss")
"""When a companion's any-time item is reason for a question: before a blight acts, or a wound."""


def _unlocked(hero: Hero) -> list[str]:
    return [item for item in dict.fromkeys(hero.items) if item not in hero.locked]


def trades(at: Position, hero: Hero) -> list[Action]:
    """Every way for one item to pass to or from `hero`."""
    state, location = at.state, hero.location
    found: list[Action] = []
    if hero.newcomer:
        return found
    for other in state.heroes:
        laden = (hero.items or other.items) and other is not hero
        if laden and other.location == location and not other.newcomer:
            found += _between(hero, other)
    if location == MONASTERY and (hero.items or state.stored):
        found += _with_the_store(at, hero)
    return found


def _between(hero: Hero, other: Hero) -> list[Action]:
    gifts = [Give(item, other.sheet) for item in _unlocked(hero) if can_carry(other, item)]
    return [*gifts, *[Take(i, other.sheet) for i in _unlocked(other) if can_carry(hero, i)]]


def _with_the_store(at: Position, hero: Hero) -> list[Action]:
    stored = [item for item in dict.fromkeys(at.state.stored) if can_carry(hero, item)]
    return [*map(Store, _unlocked(hero)), *map(Take, stored)]


def worth_trading(
    at: Position, hero: Hero, actions: Sequence[Action], moments: Sequence[Moment], any_trade: bool
) -> bool:
    """Whether a trade alone is reason to ask: to borrow something that works at this moment."""
    if any_trade:
        return any(isinstance(action, (Give, Take, Store)) for action in actions)
    return any(
        isinstance(action, Take) and _works_if_borrowed(at, hero, action.item, moments)
        for action in actions
    )


def _works_if_borrowed(at: Position, hero: Hero, item: str, moments: Sequence[Moment]) -> bool:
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
            if item == RELIC and not timing.consents(ctx, receiver, hero, action):
                return [action]
            hand_over(ctx, hero, receiver, item)
            return [*takes]
        case Store(item):
            with ctx.event(ItemMoved, item, hero.sheet, MONASTERY):
                hero.items, state.stored = without(hero.items, item), with_added(state.stored, item)
            return [*takes]
        case Take(item, ""):
            with ctx.event(ItemMoved, item, MONASTERY, hero.sheet):
                hero.items, state.stored = with_added(hero.items, item), without(state.stored, item)
            return [Store(item)]
    assert isinstance(action, Take)
    giver = state.named(action.giver)
    if not timing.consents(ctx, giver, hero, action):
        return [action]
    hand_over(ctx, giver, hero, action.item)
    return [Give(action.item, action.giver)]


def hand_over(ctx: Ctx, giver: Hero, receiver: Hero, item: str) -> None:
    with ctx.event(ItemMoved, item, giver.sheet, receiver.sheet):
        giver.items, receiver.items = without(giver.items, item), with_added(receiver.items, item)
    collect_lying(ctx, giver)
    if item == RELIC:
        tracks.lose(ctx, receiver, "secrecy")
