"""Rulebook 6.1, 6.2 and 10.0: which cards and blights bear on a hero now.

Every modifier and ability is found from here.
"""

from collections.abc import Sequence
from typing import TypeVar

from tabletop_engine.core import (
    Binding,
    Found,
    Modifier,
    all_hold,
    modified_by,
    modifiers_in_force,
    without,
)

from ..aliases import Position
from ..cards import Reaches, Value
from ..state import TEAM, Hero

T = TypeVar("T")
_STOPPED_BY: dict[str, Value] = {"bonus": "no_bonuses", "tactic": "no_tactics"}


def in_force(at: Position, location: str) -> Sequence[str]:
    """The blights in a location whose effects are not cancelled."""
    state = at.state
    blights: Sequence[str] = state.blights[location]
    for card, active in state.active.items():
        if active.blight in blights and _working(at, card, at.content.modifiers["cancels_blight"]):
            if not active.target:
                blights = [blight for blight in blights if blight != active.blight]
            elif active.target == location:
                blights = without(blights, active.blight)
    return blights


def _working(at: Position, card: str, index: Reaches[Modifier]) -> Found[Modifier]:
    """The entries of an active power that is not suppressed. Its conditions are about its owner."""
    if card not in index.active.cards or card in at.state.exhausted:
        return ()
    return _that_hold(at, at.state.active[card].seat, index.active.by_card[card])


def _that_hold(at: Position, seat: int, found: Found[Modifier]) -> Found[Modifier]:
    return [each for each in found if all_hold(each[1].conditions, at, Binding(seat, each[0]))]


def felt(at: Position, hero: Hero, location: str = "") -> Sequence[str]:
    """The blights that affect `hero`, where the hero stands or in another `location`."""
    state, location = at.state, location or hero.location
    if not (state.blights[location] and (state.active or state.lasting or state.marks)):
        return state.blights[location]
    blights = in_force(at, location)
    if is_on(at, hero, "ignores_blights"):
        return ()
    for mark in state.marks:
        ignored = mark.effect == "ignored" and mark.seat == hero.seat
        if ignored and mark.location == location and mark.blight in blights:
            blights = without(blights, mark.blight)
    return blights


def hinders(at: Position, hero: Hero, value: Value, location: str = "") -> bool:
    """Whether a blight that changes `value` affects `hero`."""
    index = at.content.modifiers[value].blights
    return bool(_that_hold(at, hero.seat, index.among(felt(at, hero, location))))


def works(at: Position, owner: Hero, card: str) -> bool:
    """Whether a card gives anything now: rulebook 6.2, Confusion and Corruption."""
    state = at.state
    if card in state.exhausted or owner.newcomer:
        return False
    if at.content.stoppers.isdisjoint(state.blights[owner.location]):
        return True
    power = at.content.power_cards.get(card)
    if power is None or power.kind not in _STOPPED_BY:
        return True
    return not hinders(at, owner, _STOPPED_BY[power.kind])


def reaching(
    at: Position, hero: Hero, index: Reaches[T], location: str = ""
) -> list[tuple[str, T]]:
    """The entries of `index` that apply to `hero`, each with its card."""
    state, location = at.state, location or hero.location
    found: list[tuple[str, T]] = []
    if (cards := index.own.cards) and not cards.isdisjoint(held := hero.powers + hero.items):
        for card in held:
            if card in cards and works(at, hero, card):
                found += index.own.by_card[card]
    if state.active and (cards := index.active.cards):
        for card, active in state.active.items():
            covered = card in cards and active.target in (hero.sheet, location)
            if covered and works(at, state.heroes[active.seat], card):
                found += index.active.by_card[card]
    if cards := index.shared.cards:
        for other in state.heroes:
            if other.location == location:
                for card in other.powers + other.items:
                    if card in cards and works(at, other, card):
                        found += index.shared.by_card[card]
    if state.exhausted and (cards := index.exhausted.cards):
        for card in state.exhausted:
            if card in cards and holds(hero, card):
                found += index.exhausted.by_card[card]
    if (cards := index.blights.cards) and not cards.isdisjoint(state.blights[location]):
        found += index.blights.among(felt(at, hero, location))
    return found


def exhausted_powers(at: Position, hero: Hero) -> list[str]:
    return [card for card in at.state.exhausted if holds(hero, card)]


def holds(hero: Hero, card: str) -> bool:
    return card in hero.powers or card in hero.items


def lender(at: Position, hero: Hero, card: str) -> Hero:
    """Whose shared card `hero` would use. Several heroes can hold one type of basic item."""
    heroes = (hero, *at.state.heroes_at(hero.location), *at.state.heroes)
    return next(each for each in heroes if holds(each, card))


def modifiers_on(at: Position, hero: Hero, value: Value, location: str = "") -> Found[Modifier]:
    """The modifiers of `value` that apply to `hero`, each with its card."""
    state, index = at.state, at.content.modifiers[value]
    if (  # the usual case, and worth telling quickly: none of the cards is in play for this hero
        index.only_held_or_active
        and not state.lasting
        and index.cards.isdisjoint(state.active)
        and (index.only_active or index.cards.isdisjoint(hero.powers + hero.items))
    ):
        return ()
    found = reaching(at, hero, index, location)
    return modifiers_in_force(at, hero.seat, found, index.names) if found or state.lasting else ()


def modifiers_in(at: Position, location: str, value: Value) -> Found[Modifier]:
    """The modifiers of `value` from powers that are active on a location."""
    found: list[tuple[str, Modifier]] = []
    for card, active in at.state.active.items():
        if active.target == location:
            found += _working(at, card, at.content.modifiers[value])
    return found


def blight_modifiers(at: Position, value: Value) -> Found[Modifier]:
    """The modifiers of `value` from every blight on the board that is in force."""
    index = at.content.modifiers[value].blights
    found: list[tuple[str, Modifier]] = []
    for location, blights in at.state.blights.items():
        if not index.cards.isdisjoint(blights):
            found += _that_hold(at, TEAM, index.among(in_force(at, location)))
    return found


def total(at: Position, hero: Hero, value: Value, base: int = 0, location: str = "") -> int:
    """`value` for `hero`, after every modifier."""
    found = modifiers_on(at, hero, value, location)
    return modified_by(base, found) if found else base


def is_on(at: Position, hero: Hero, value: Value) -> bool:
    """A permission or a ban is on when it is above 0."""
    return total(at, hero, value) > 0
