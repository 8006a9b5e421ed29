"""Rulebook 10: who may make Deeds, and which."""

from functools import lru_cache
from typing import Final

from tabletop_engine.core import Action, Binding, Found, card_of

from ..actions import Assault, Exchange, Overcome, Team, Use
from ..aliases import Position
from ..cards import CardAbility, Content
from ..state import COMPLETE, Hero, Roll, Turn
from .reach import facing, reaching
from .table import can_overcome, companions, encounters_for, may_assault

MAX_IDLE_OFFERS: Final = 30
"""To one partner, until anything else happens. It is no rule, and only keeps turns finite.

An offer is idle if it is not agreed, or if it passes on what an exchange gave in this turn. As many
invitations to a Team may be refused for one Test or battle round.
"""
BETWEEN_ACTIONS: Final = ("action", "after_action")
"""The moments of a turn that are inside no Action and no engagement."""


def may_make_deeds(at: Position, hero: Hero) -> bool:
    """Whether the hero may make Deeds now, or could by coming out of hiding."""
    turn = at.state.turn
    if turn is None or turn.seat != hero.seat or hero.camped or not hero.hp:
        return False
    roll = at.state.find(Roll) if hero.hidden else None
    return roll is None or roll.purpose != "evade"


def usable_now(
    at: Position, hero: Hero, abilities: Found[CardAbility], against: str = ""
) -> list[Use]:
    """Of `abilities` that wait for no trigger, those that the hero can use where they stand."""
    found = []
    for source, ability in abilities:
        if source in at.state.encounters and source not in encounters_for(at, hero):
            continue
        if ability.usable(at, Binding(hero.seat, source, against)):
            found.append(Use(card_of(source), ability.label))
    return found


def open_deeds(at: Position, hero: Hero, moment: str, against: str = "") -> list[Action]:
    """The Deeds that wait for no trigger and that the hero could make, were they not Hidden."""
    if moment not in BETWEEN_ACTIONS:
        if not may_make_deeds(at, hero):
            return []
        against = against or facing(at, hero)
    found: list[Action] = []
    if abilities := reaching(at, hero, at.content.abilities["any_time"], against):
        found += usable_now(at, hero, abilities, against)
    encounters = at.state.encounters
    for card in _weak_to(at.content, hero.race, hero.hero_class, hero.skills, hero.assets):
        if card in encounters and encounters[card] == hero.location:
            found += _overcomings(at, hero)
            break
    if at.options.players > 1:
        found += _exchanges(at, hero)
        if may_form_team(moment, at.state.find(Roll)):
            found += _invitations(at, hero, against)
    if hero.chapter == COMPLETE and moment in BETWEEN_ACTIONS:
        found += _assaults(at, hero)
    return found


@lru_cache(maxsize=1024)
def _weak_to(
    content: Content, race: str, hero_class: str, skills: tuple[str, ...], assets: tuple[str, ...]
) -> tuple[str, ...]:
    """The encounters whose Weakness is on one of these cards: far fewer than lie on the map."""
    cards = (race, hero_class, *skills, *assets)
    weak = content.overcome_by
    return tuple(encounter for encounter in weak if not weak[encounter].isdisjoint(cards))


def _overcomings(at: Position, hero: Hero) -> list[Action]:
    return [Overcome(card) for card in encounters_for(at, hero) if can_overcome(at, hero, card)]


def _assaults(at: Position, hero: Hero) -> list[Action]:
    if encounters_for(at, hero) or not may_assault(at, hero):
        return []
    return [Assault(each.card) for each in at.state.ancients if each.location == hero.location]


def _exchanges(at: Position, hero: Hero) -> list[Action]:
    return [Exchange(each.seat) for each in companions(at, hero) if _can_exchange(at, hero, each)]


def tradable(at: Position, hero: Hero) -> tuple[str, ...]:
    """The hero's Items, Spells and Loot tokens."""
    types = at.content.card_types
    return (*[asset for asset in hero.assets if types[asset] in ("item", "spell")], *hero.loot)


def _can_exchange(at: Position, hero: Hero, partner: Hero) -> bool:
    if at.state.current(Turn).idle_offers.count(partner.seat) >= MAX_IDLE_OFFERS:
        return False
    return any(each.gold or each.hand or tradable(at, each) for each in (hero, partner))


def may_form_team(moment: str, roll: Roll | None) -> bool:
    if roll is None:
        return moment in ("engagement", "round_start")
    return moment == "before_roll" and roll.purpose in ("confront", "finale")


def _invitations(at: Position, hero: Hero, against: str) -> list[Action]:
    turn = at.state.current(Turn)
    return [
        Team(other.seat)
        for other in companions(at, hero)
        if not (other.defeated or other.seat in turn.team)
        and turn.invited.count(other.seat) < MAX_IDLE_OFFERS
        and (against not in at.content.ancients or other.chapter == COMPLETE)
    ]
