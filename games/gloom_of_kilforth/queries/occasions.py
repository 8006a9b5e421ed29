"""Rulebook 8 and 13: a moment as it comes to one hero, and what it sets off for them."""

from typing import Final, TypeAlias

from attrs import define

from tabletop_engine.core import Action, Binding, Found

from ..actions import Fate, Unhide, Use
from ..aliases import Position
from ..cards import CardAbility, card_with
from ..state import Hero, Roll
from .deeds import may_use, open_deeds
from .reach import facing, is_in_force, is_teammate, opposing_cards
from .table import successes_of

Due: TypeAlias = tuple[str, CardAbility]
"""An ability, and the card that has it."""

FATE_STEP: Final = ("after_roll", "team_fate")
"""The last step of a Test, for the hero who makes it and for their teammates."""


@define
class Occasion:
    """A moment that has abilities for a hero."""

    hero: Hero
    against: str
    """The card that the hero faces, if any."""
    abilities: Found[CardAbility]
    """Those of this moment that reach the hero, and are not `done`."""
    done: list[Due]
    """Those that have been resolved, and cannot be again."""


Facts: TypeAlias = Occasion | str | None
"""What a rule says about a moment. Most have no abilities, and then the card faced is enough."""


def card_faced(facts: Facts) -> str:
    return facts.against if isinstance(facts, Occasion) else facts or ""


def abilities_due(at: Position, occasion: Occasion, *, chosen: bool) -> list[Due]:
    """The usable abilities: those that the hero chooses, or the compulsory ones."""
    hero, against = occasion.hero, occasion.against
    found = []
    for due in occasion.abilities:
        card, ability = due
        if ability.is_chosen != chosen:
            continue
        if not may_use(at, hero, ability):
            continue
        if not is_in_force(at, hero, card, facing(at, hero)):  # whatever the moment is about
            continue
        if is_teammate(at, hero) and card in opposing_cards(at, against):
            continue
        if ability.usable(at, Binding(hero.seat, card, against)):
            found.append(due)
    return found


def calls_on_fate(at: Position, hero: Hero) -> list[Action]:
    """The ways in which the hero may call on Fate, at the `FATE_STEP`."""
    if hero.called_fate:
        return []
    roll = at.state.find(Roll)
    could_tell = hero.fate and (roll is None or successes_of(at, roll) < roll.enough)
    found: list[Action] = [Fate("token")] if could_tell else []
    if hero.hand.items:
        found.append(Fate("rumour"))
    return found


def free_moves(at: Position, hero: Hero, moment: str, facts: Facts) -> list[Action]:
    """All that the rulebook lets the hero do for free. The moment may be another hero's."""
    moves: list[Action] = []
    is_theirs = True
    if isinstance(facts, Occasion):
        is_theirs = facts.hero is hero
        chosen = abilities_due(at, facts, chosen=True) if is_theirs else ()
        moves = [Use(card_with(card), ability.label) for card, ability in chosen]
        facts = facts.against
    if is_theirs and moment in FATE_STEP:
        moves += calls_on_fate(at, hero)
    if not hero.hidden:
        return moves + open_deeds(at, hero, moment, facts or "")
    roll = at.state.find(Roll)
    is_evading = roll and roll.purpose == "evade" and roll.seat == hero.seat
    return moves if is_evading else [*moves, Unhide()]


def once_out_of_hiding(at: Position, hero: Hero, moment: str, facts: Facts) -> list[Action]:
    """The free moves that a Hidden hero would have, were they to come out."""
    hero.hidden = False
    try:
        return free_moves(at, hero, moment, facts)
    finally:
        hero.hidden = True
