"""Rulebook 10: Deeds, and when they can be made."""

from tabletop_engine.core import Action, Binding, card_of, pick_one

from ..actions import Assault, Exchange, Fate, Overcome, Team, Unhide, Use
from ..aliases import Ctx, Position
from ..cards import ATTRIBUTES
from ..events import Overcame
from ..queries.reach import reaching
from ..queries.table import (
    can_overcome,
    companions,
    encounters_for,
    is_enemy,
    may_assault,
    successes_of,
)
from ..state import COMPLETE, Engagement, Hero, Roll
from . import rewards, rolls, teams, timing, trading, whereabouts


def are_allowed(at: Position, hero: Hero) -> bool:
    """Whether the hero may make Deeds now, or could by coming out of hiding."""
    turn = at.state.turn
    if turn is None or turn.seat != hero.seat or hero.camped or not hero.hp:
        return False
    roll = at.state.find(Roll) if hero.hidden else None
    return roll is None or roll.purpose != "evade"


def chosen_abilities(at: Position, hero: Hero, moment: str, against: str = "") -> list[Use]:
    """The hero's usable abilities that wait for no trigger: on their cards, Loot and location."""
    found = []
    for source, ability in reaching(at, hero, at.content.abilities[moment], against):
        lies = at.state.encounters.get(source)
        if lies and (lies != hero.location or source in hero.evaded):
            continue
        if ability.usable(at, Binding(hero.seat, source, against)):
            found.append(Use(card_of(source), ability.label))
    return found


def _at_any_time(at: Position, hero: Hero, here: list[str], against: str = "") -> list[Action]:
    found: list[Action] = [*chosen_abilities(at, hero, "any_time", against)]
    for card in here:
        if card in at.content.overcome_by and can_overcome(at, hero, card):
            found.append(Overcome(card))
    return found + exchanges(at, hero) if at.options.players > 1 else found


def exchanges(at: Position, hero: Hero) -> list[Action]:
    partners = companions(at, hero)
    return [Exchange(other.seat) for other in partners if trading.is_possible(at, hero, other)]


def between_actions(at: Position, hero: Hero, here: list[str]) -> list[Action]:
    """The Deeds open to the hero, were they not Hidden, given the encounters `here`."""
    found = _at_any_time(at, hero, here)
    if hero.chapter == COMPLETE and not here and may_assault(at, hero):
        found += [Assault(a.card) for a in at.state.ancients if a.location == hero.location]
    return found


def in_window(
    at: Position, hero: Hero, moment: str, against: str, asking: bool = False
) -> list[Action]:
    """The Deeds to offer inside an Action, an engagement or a Test.

    Unless the hero is being asked anyway, there are none if they could all as well wait.
    """
    if not are_allowed(at, hero) or (hero.hidden and moment == "engagement"):
        return []
    roll = at.state.find(Roll)
    may_team = at.options.players > 1 and teams.may_form(moment, roll)
    invitations = teams.invitations(at, hero, against) if may_team else []
    if not (asking or invitations or roll is None or _is_turning_point(at, moment, roll)):
        return []
    found = _at_any_time(at, hero, encounters_for(at, hero), against)
    if not (asking or invitations) and at.content.can_wait.issuperset(found):
        return []
    found += invitations
    return [Unhide()] if found and hero.hidden else found


def _is_turning_point(at: Position, moment: str, roll: Roll) -> bool:
    """Whether a Deed at this step of a Test can do what it could not at the windows around it."""
    if moment == "before_roll":  # an Event or a Trap has come since the hero was last asked
        trapped = roll.purpose == "confront" and roll.against in at.content.abilities["trap"].cards
        return trapped or roll.purpose == "event"
    wounded = roll.purpose == "battle" and any(at.state.current(Engagement).wounds)
    return wounded or successes_of(at, roll) < roll.enough


def perform(ctx: Ctx, hero: Hero, choice: Action, against: str = "") -> None:
    """Carry out anything free that a hero has chosen, other than an Assault."""
    match choice:
        case Use():
            source, ability = ctx.content.uses[choice]
            timing.use(ctx, ability, Binding(hero.seat, source, against))
        case Fate():
            rolls.call_on_fate(ctx, hero, choice.paid_with)
        case Overcome(encounter):
            _overcome(ctx, hero, encounter)
        case Exchange(seat):
            trading.propose(ctx, hero, ctx.state.heroes[seat])
        case Team(seat):
            teams.invite(ctx, hero, ctx.state.heroes[seat], against)
        case _:
            whereabouts.unhide(ctx, hero)
    if type(choice) is not Exchange:
        trading.reopen(ctx)
    rolls.reassess(ctx)


def _overcome(ctx: Ctx, hero: Hero, encounter: str) -> None:
    card = ctx.content.encounter_cards[encounter]
    usable: list[str] = ["fight"] if is_enemy(ctx, hero, encounter) else [*card.tests]
    if any(ability.attribute for ability in card.abilities):  # it matters to Trophies alone
        usable = [attribute for attribute in ATTRIBUTES if card.value(attribute)] or usable
    else:
        del usable[1:]
    attribute = pick_one(ctx, hero.seat, "attribute", usable, encounter)
    with ctx.event(Overcame, hero.seat, encounter):
        rewards.claim(ctx, hero, encounter, attribute)


def facing(at: Position) -> str:
    """The card that the active hero is engaging or Testing against, if any."""
    engagement, roll = at.state.find(Engagement), at.state.find(Roll)
    return engagement.foe if engagement else roll.against if roll else ""
