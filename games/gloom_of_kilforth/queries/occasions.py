"""Rulebook 8 and 13: a moment as it comes to one hero, and what it sets off for them."""

from typing import Final, TypeAlias

from tabletop_engine.core import Action, Found, card_of, usable_abilities

from ..actions import Fate, Unhide, Use
from ..aliases import Position
from ..cards import CardAbility
from ..state import Hero
from .deeds import may_make_deeds
from .reach import is_teammate, opposing_cards

Due: TypeAlias = tuple[str, CardAbility]
"""An ability, and the card that has it."""
Sides: TypeAlias = tuple[str, bool, str | None]

FATE_MOMENTS: Final = ("after_roll", "team_fate")


class Occasion:
    """The `facts` of every window. It lasts from one free move to the next.

    Nearly three are made for each decision, so what is rarely set is left to the class's defaults.
    """

    here: list[str] | None = None
    """The encounters with the hero, if the rule has just listed them."""
    done: tuple[Due, ...] = ()
    """The abilities that have been resolved, and cannot be again."""
    is_secret: bool = False
    """Whether the question depends on rumours that a rival has not seen."""
    assaulted: str = ""
    """The Ancient on which the hero has declared an Assault."""
    is_broken_off: bool = False

    def __init__(
        self, hero: Hero, moment: str, against: str = "", abilities: Found[CardAbility] = ()
    ) -> None:
        self.hero = hero
        self.moment = moment
        self.against = against
        """The card that the hero faces."""
        self.abilities = abilities
        """Those of this moment that reach the hero."""

    def check_broken_off(self, at: Position, before: Sides) -> None:
        """The moment ends if the hero has fallen, or if they or the card they face have left."""
        after = both_sides(at, self.hero, self.against)
        self.is_broken_off = after != before if self.against else after[1] != before[1]


def both_sides(at: Position, hero: Hero, against: str) -> Sides:
    """Where the hero is, whether they are out, and where the card that they face lies.

    An interaction is broken off when any of these changes.
    """
    return hero.location, hero.defeated or hero.eliminated, at.state.encounters.get(against)


def abilities_due(at: Position, occasion: Occasion, *, chosen: bool) -> list[Due]:
    """The usable abilities still to come: those that the hero chooses, or the compulsory ones."""
    hero, against = occasion.hero, occasion.against
    waiting = []
    for due in occasion.abilities:
        ability = due[1]
        if ability.is_chosen != chosen or due in occasion.done:
            continue
        if not ability.deed or may_make_deeds(at, hero):
            waiting.append(due)
    if waiting and against and is_teammate(at, hero):
        spared = opposing_cards(at, against)
        waiting = [due for due in waiting if due[0] not in spared]
    return waiting and usable_abilities(at, hero.seat, waiting, against)


def reactions(at: Position, occasion: Occasion) -> list[Action]:
    """What the hero may do at this moment only: use an ability that names it, or call on Fate.

    For a Deed, a Hidden hero must first come out of hiding.
    """
    hero = occasion.hero
    found: list[Action] = []
    if occasion.abilities:
        for card, ability in abilities_due(at, occasion, chosen=True):
            found.append(
                Unhide() if ability.deed and hero.hidden else Use(card_of(card), ability.label)
            )
    if occasion.moment in FATE_MOMENTS and not hero.called_fate:
        if hero.fate:
            found.append(Fate("token"))
        if hero.hand.items:
            found.append(Fate("rumour"))
    return found
