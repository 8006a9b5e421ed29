"""Which cards and blights bear on a hero now. Every modifier and ability is found from here."""

from collections.abc import Sequence
from typing import TypeAlias, TypeVar

from tabletop_engine.core import Binding, Fired, Modifier, all_hold, modified, without

from ..aliases import Ctx, Position
from ..cards import Value
from ..state import Hero
from .index import Index

T = TypeVar("T")
Found: TypeAlias = list[tuple[str, Modifier]]
"""Modifiers, each with its card."""
_STOPPED_BY: dict[str, Value] = {"bonus": "no_bonuses", "tactic": "no_tactics"}


def in_force(at: Position, location: str) -> Sequence[str]:
    """The blights in a location whose effects are not cancelled."""
    state = at.state
    blights: Sequence[str] = state.blights[location]
    for card, active in state.active.items():
        cancels = active.blight in blights and card in at.content.modifiers["cancels_blight"].active
        if cancels and card not in state.exhausted:
            if not active.target:
                blights = [blight for blight in blights if blight != active.blight]
            elif active.target == location:
                blights = without(blights, active.blight)
    return blights


def felt(at: Position, hero: Hero, location: str = "") -> Sequence[str]:
    """The blights that affect `hero`, where the hero stands or in another `location`."""
    state, location = at.state, location or hero.location
    if not (state.active or state.lasting or state.marks):
        return state.blights[location]
    blights = in_force(at, location)
    if blights and total(at, hero, "ignores_blights"):
        return ()
    for mark in state.marks:
        ignored = mark.effect == "ignored" and mark.seat == hero.seat
        if ignored and mark.location == location and mark.blight in blights:
            blights = without(blights, mark.blight)
    return blights


def hinders(at: Position, hero: Hero, value: Value, location: str = "") -> bool:
    """Whether a blight that changes `value` affects `hero`."""
    blights = at.content.modifiers[value].blight_types
    return not (
        blights.isdisjoint(at.state.blights[location or hero.location])
        or blights.isdisjoint(felt(at, hero, location))
    )


def works(at: Position, owner: Hero, card: str) -> bool:
    """Whether a card gives anything now: rulebook 6.2, Confusion and Corruption."""
    if card in at.state.exhausted or owner.newcomer:
        return False
    power = at.content.power_cards.get(card)
    if power is None or power.kind not in _STOPPED_BY or not at.state.blights[owner.location]:
        return True
    return not hinders(at, owner, _STOPPED_BY[power.kind])


def reaching(at: Position, hero: Hero, index: Index[T], location: str = "") -> list[tuple[str, T]]:
    """The entries of `index` that apply to `hero`, each with its card."""
    state, location = at.state, location or hero.location
    found: list[tuple[str, T]] = []
    if entries := index.own:
        for card in hero.powers + hero.items:
            if card in entries and works(at, hero, card):
                found += entries[card]
    if state.active and (entries := index.active):
        for card, active in state.active.items():
            covered = card in entries and active.target in (hero.sheet, location)
            if covered and works(at, state.heroes[active.seat], card):
                found += entries[card]
    if entries := index.shared:
        for other in state.heroes:
            if other.location == location:
                for card in other.powers + other.items:
                    if card in entries and works(at, other, card):
                        found += entries[card]
    if state.exhausted and (entries := index.exhausted):
        for card in state.exhausted:
            if card in entries and holds(hero, card):
                found += entries[card]
    if (entries := index.blights) and not index.blight_types.isdisjoint(state.blights[location]):
        for blight in felt(at, hero, location):
            found += entries.get(blight, ())
    return found


def holds(hero: Hero, card: str) -> bool:
    return card in hero.powers or card in hero.items


def holder(at: Position, card: str) -> Hero:
    """The hero who has a power or an artifact."""
    return next(hero for hero in at.state.heroes if holds(hero, card))


def modifiers_on(at: Position, hero: Hero, value: Value, location: str = "") -> Found:
    """The modifiers of `value` that apply to `hero`, each with its card."""
    state, index = at.state, at.content.modifiers[value]
    if index.only_active and not state.lasting and index.only_active.isdisjoint(state.active):
        return []
    found = reaching(at, hero, index, location)
    for lasting in state.lasting:
        if lasting.on.actor == hero.seat and lasting.modifier.value in index.names:
            found.append((lasting.on.source, lasting.modifier))
    return found and _those_that_hold(at, hero, found)


def _those_that_hold(at: Position, hero: Hero, found: Found) -> Found:
    return [
        (card, modifier)
        for card, modifier in found
        if not modifier.conditions or all_hold(modifier.conditions, at, Binding(hero.seat, card))
    ]


def modifiers_in(at: Position, location: str, value: Value) -> Found:
    """The modifiers of `value` from powers that are active on a location."""
    state, entries = at.state, at.content.modifiers[value].active
    found: Found = []
    for card, active in state.active.items():
        if card in entries and active.target == location and card not in state.exhausted:
            found += entries[card]
    return found


def summed(found: Sequence[tuple[str, Modifier]], base: int = 0) -> int:
    return modified(base, [modifier for _, modifier in found]) if found else base


def total(at: Position, hero: Hero, value: Value, base: int = 0, location: str = "") -> int:
    """`value` for `hero`, after every modifier. A permission or a ban is on when it is above 0."""
    found = modifiers_on(at, hero, value, location)
    return summed(found, base) if found else base


def applied(ctx: Ctx, hero: Hero, value: Value, base: int = 0, location: str = "") -> int:
    """Like `total`, for a rule that acts on the value: it announces the cards that changed it."""
    found = modifiers_on(ctx, hero, value, location)
    return announced(ctx, found, base) if found else base


def announced(ctx: Ctx, found: Sequence[tuple[str, Modifier]], base: int = 0) -> int:
    if ctx.is_logged:
        for card, _ in found:
            ctx.emit(Fired, card)
    return summed(found, base)
