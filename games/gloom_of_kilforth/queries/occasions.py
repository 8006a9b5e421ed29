"""Rulebook 8 and 13: a moment as it comes to one hero, and what it sets off for them."""

from typing import Final, TypeAlias

from attrs import define

from tabletop_engine.core import Action, Binding, Found, card_of

from ..actions import Fate, Unhide, Use
from ..aliases import Position
from ..cards import CardAbility
from ..state import Hero
from .deeds import may_make_deeds
from .reach import is_teammate, opposing_cards

Due: TypeAlias = tuple[str, CardAbility]
"""An ability, and the card that has it."""

FATE_MOMENTS: Final = ("after_roll", "team_fate")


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
        if ability.deed and not may_make_deeds(at, hero):
            continue
        if against and is_teammate(at, hero) and card in opposing_cards(at, against):
            continue
        if ability.usable(at, Binding(hero.seat, card, against)):
            found.append(due)
    return found


def reactions(at: Position, occasion: Occasion) -> list[Action]:
    """The abilities that the hero may use at this moment only.

    For a Deed, a Hidden hero must first come out of hiding.
    """
    found: list[Action] = []
    for card, ability in abilities_due(at, occasion, chosen=True):
        must_unhide = ability.deed and occasion.hero.hidden
        found.append(Unhide() if must_unhide else Use(card_of(card), ability.label))
    return found


def calls_on_fate(hero: Hero) -> list[Action]:
    """The ways in which the hero may call on Fate, at one of the `FATE_MOMENTS`."""
    if hero.called_fate:
        return []
    found: list[Action] = [Fate("token")] if hero.fate else []
    if hero.hand.items:
        found.append(Fate("rumour"))
    return found
