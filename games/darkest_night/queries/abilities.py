"""Rulebook 6.3: which abilities a hero could choose to use, and when."""

from typing import Final, TypeAlias

from tabletop_engine.core import Action, Found, usable_abilities

from ..actions import Use
from ..aliases import Position
from ..cards import CardAbility, Value
from ..state import Hero
from .reach import felt, reaching
from .table import targets

Uses: TypeAlias = dict[Action, tuple[str, CardAbility, str]]
"""For each action: its card, its ability and its target."""
_FELT_FROM_AFAR: Final[tuple[Value, ...]] = ("search_difficulty", "search_dice", "shields_others")


def uses_at(at: Position, hero: Hero, moment: str) -> Uses:
    """The abilities that `hero` could choose to use at this moment."""
    found = reaching(at, hero, at.content.offers[moment])
    return uses_of(at, hero, found) if found else {}


def uses_of(at: Position, hero: Hero, found: Found[CardAbility], afar: str = "") -> Uses:
    """Each way in which `hero` could use these abilities now.

    While the hero searches or destroys in a location `afar`, the blights that hinder that are felt.
    """
    uses: Uses = {}
    for card, ability in usable_abilities(at, hero.seat, found):
        if ability.target:
            for target in targets(at, hero, ability.target):
                uses[Use(card, target)] = card, ability, target
        else:
            uses[Use(card, ability.label)] = card, ability, ""
        if afar and ability.target == "blight_felt":
            for blight in _felt_from_afar(at, hero, afar):
                uses[Use(card, blight)] = card, ability, f"{afar} {blight}"
    return uses


def _felt_from_afar(at: Position, hero: Hero, location: str) -> list[str]:
    hindering = [at.content.modifiers[value].blights.cards for value in _FELT_FROM_AFAR]
    return [each for each in felt(at, hero, location) if any(each in of for of in hindering)]
