"""Rulebook 10: who may make Deeds, and which."""

from functools import lru_cache
from typing import Final

from tabletop_engine.core import Action, Binding, Found

from ..actions import Assault, Exchange, Overcome, Team, Use
from ..aliases import Position
from ..cards import CardAbility, Content, card_with
from ..state import COMPLETE, Engagement, Hero, Roll, Turn
from .reach import facing, reaching, unless_defeated
from .table import battles_ancient, can_overcome, companions, encounters_for, may_assault

MAX_IDLE_OFFERS: Final = 30
"""To one partner, until anything else happens. It is no rule, and only keeps turns finite.

An offer is idle if it is not agreed, or if it passes on what an exchange gave in this turn. As many
invitations to a Team may be refused for one Test or battle round.
"""
BETWEEN_ACTIONS: Final = ("action", "after_action")
"""The moments of a turn that are inside no Action and no engagement."""


_INSIDE_A_STEP: Final = frozenset(("revealed", "enters_play", "leaves_play", "stay_hidden"))
"""The moments that come in the middle of something that a Deed cannot split."""
_BETWEEN_SKIRMISHES: Final = ("engagement", "trap", "battle_start", "round_start", "escape")


def may_make_deeds(at: Position, hero: Hero) -> bool:
    """Whether it is the turn of this hero, who is still up. They must not be Hidden either."""
    turn = at.state.turn
    return turn is not None and turn.seat == hero.seat and not hero.camped and hero.hp > 0


def may_use(at: Position, hero: Hero, ability: CardAbility) -> bool:
    """Whether it is no Deed, or the hero may make one."""
    return not ability.deed or (not hero.hidden and may_make_deeds(at, hero))


def _is_between_steps(at: Position, moment: str) -> bool:
    """A loss of HP ends a step only in a Skirmish, and a foe with no HP is defeated at once."""
    if moment not in ("hp_lost", "skirmish"):
        return moment not in _INSIDE_A_STEP
    battle = at.state.scopes[-1]
    return type(battle) is Engagement and battle.damage < battle.health


def card_at_hand(at: Position, hero: Hero, named: str) -> str:
    """What a Deed is made against: the card that its moment is about, or else the one faced."""
    return (named and unless_defeated(at, named)) or facing(at, hero)


def usable_now(
    at: Position, hero: Hero, abilities: Found[CardAbility], against: str = ""
) -> list[Use]:
    """Of `abilities` that wait for no trigger, those that the hero can use where they stand."""
    found = []
    for source, ability in abilities:
        if source in at.state.encounters and source not in encounters_for(at, hero):
            continue
        if ability.usable(at, Binding(hero.seat, source, against)):
            found.append(Use(card_with(source), ability.label))
    return found


def open_deeds(at: Position, hero: Hero, moment: str, against: str = "") -> list[Action]:
    """The Deeds that wait for no trigger and that a hero who is not Hidden may make.

    Mostly there is none, so it looks for them before it asks whether this is a time for Deeds.
    """
    content, encounters = at.content, at.state.encounters
    is_inside = moment not in BETWEEN_ACTIONS
    if is_inside and against not in encounters:
        against = card_at_hand(at, hero, against)
    found: list[Action] = []
    if abilities := reaching(at, hero, content.abilities["any_time"], against):
        found += usable_now(at, hero, abilities, against)
    for card in _weak_to(content, hero.race, hero.hero_class, hero.skills, hero.assets):
        if card in encounters and encounters[card] == hero.location:
            found += _overcomings(at, hero)
            break
    if at.options.players > 1 and (others := companions(at, hero)) and may_make_deeds(at, hero):
        found += [Exchange(each.seat) for each in others if _can_exchange(at, hero, each)]
        if _may_form_team(at, moment):
            found += _invitations(at, others, against)
    if hero.chapter == COMPLETE:
        found += _assaults(at, hero)
    if found and is_inside and not (may_make_deeds(at, hero) and _is_between_steps(at, moment)):
        return []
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
    if encounters_for(at, hero) or not may_assault(at, hero) or battles_ancient(at, hero):
        return []
    return [Assault(each.card) for each in at.state.ancients if each.location == hero.location]


def tradable(at: Position, hero: Hero) -> tuple[str, ...]:
    """The hero's Items, Spells and Loot tokens."""
    types = at.content.card_types
    return (*[asset for asset in hero.assets if types[asset] in ("item", "spell")], *hero.loot)


def _can_exchange(at: Position, hero: Hero, partner: Hero) -> bool:
    if at.state.current(Turn).idle_offers.count(partner.seat) >= MAX_IDLE_OFFERS:
        return False
    return any(each.gold or each.hand or tradable(at, each) for each in (hero, partner))


def _may_form_team(at: Position, moment: str) -> bool:
    """For the Test or the engagement in progress."""
    attempt = at.state.scopes[-1]
    if type(attempt) is Roll:
        return attempt.purpose in ("confront", "finale") and not attempt.settled
    return type(attempt) is Engagement and moment in _BETWEEN_SKIRMISHES


def _invitations(at: Position, others: list[Hero], against: str) -> list[Action]:
    turn = at.state.current(Turn)
    return [
        Team(other.seat)
        for other in others
        if not (other.defeated or other.seat in turn.team)
        and turn.invited.count(other.seat) < MAX_IDLE_OFFERS
        and (against not in at.content.ancients or other.chapter == COMPLETE)
    ]
