"""Rulebook 6.3: which abilities a hero could choose to use, and when."""

from collections.abc import Sequence
from typing import TypeAlias

from tabletop_engine.core import Action, Found, usable_abilities

from ..actions import Use
from ..aliases import Position
from ..cards import CardAbility, Moment
from ..state import Hero
from .reach import reaching
from .table import targets

Uses: TypeAlias = dict[Action, tuple[str, CardAbility, str]]
"""For each action: its card, its ability and its target."""


def uses_at(at: Position, hero: Hero, moment: str) -> Uses:
    """The abilities that `hero` could choose to use at this moment."""
    found = reaching(at, hero, at.content.offers[moment])
    return uses_of(at, hero, found) if found else {}


def uses_of(at: Position, hero: Hero, found: Found[CardAbility]) -> Uses:
    """Each way in which `hero` could use these abilities now."""
    uses: Uses = {}
    for card, ability in usable_abilities(at, hero.seat, found):
        if ability.target:
            for target in targets(at, hero, ability.target):
                uses[Use(card, target)] = card, ability, target
        else:
            uses[Use(card, ability.label)] = card, ability, ""
    return uses


def who_might_react(at: Position, moment: Moment) -> Sequence[Hero]:
    """Every hero who has a free move at this moment, and perhaps others. It is for speed."""
    state, cards = at.state, at.content.free_cards[moment]
    if state.stored or not cards.isdisjoint(state.active) or at.content.has_shared_powers:
        return state.heroes
    found = []
    for hero in state.heroes:
        if hero.items:  # which anyone there might borrow
            return state.heroes
        if not cards.isdisjoint(hero.powers):
            found.append(hero)
    return found


def has_card_at_hand(at: Position, hero: Hero, moment: str) -> bool:
    """Whether a card for this moment is among the hero's powers, active, or there to borrow."""
    state, cards = at.state, at.content.askers[moment]
    if not cards.isdisjoint(hero.powers) or (state.active and not cards.isdisjoint(state.active)):
        return True
    for other in state.heroes:
        if other.items and other.location == hero.location and not cards.isdisjoint(other.items):
            return True
    return not cards.isdisjoint(state.stored) if state.stored else False
