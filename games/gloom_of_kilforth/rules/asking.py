"""When a free move is worth a question. Nothing here is a rule.

The rulebook allows a Deed at any point of a hero's turn. The hero is asked about an ability at the
moment that it names, and about other Deeds only where they cannot as well come later.
"""

from collections.abc import Sequence
from typing import Final

from tabletop_engine.core import Action, Narrowing, Window

from ..actions import Exchange, Fate, Team, Unhide, Use
from ..aliases import Position
from ..queries.deeds import may_form_team, open_deeds
from ..queries.occasions import Facts, Occasion, card_faced, reactions
from ..queries.table import successes_of
from ..state import Engagement, Roll

_ALWAYS: Final = ("after_action", "escape", "limit")
"""Where every Deed is put to the hero, as it is before their Action."""
_STEPS: Final = ("engagement", "round_start", "before_roll", "after_roll")
"""The steps of an engagement or a Test at which play may stop for a Deed."""
_MAY_STOP: Final = frozenset((*_STEPS, "after_action", "team_fate", "stay_hidden"))
"""The moments at which play may stop although no ability names them."""


def _may_ask(at: Position, seat: int, moment: str, facts: Facts) -> bool:
    if type(facts) is Occasion:
        for _, ability in facts.abilities:
            if ability.is_chosen:
                return True
    if moment not in _MAY_STOP:
        return False
    if moment in _STEPS:
        may_team = at.options.players > 1 and may_form_team(moment, at.state.find(Roll))
        return may_team or _is_turning_point(at, moment)
    if moment == "after_action":  # with nobody else up, a Deed can as well open the next turn
        return at.options.players > 1 and _others_are_up(at, seat)
    return moment == "team_fate" or facts in at.content.asks_if_hidden


def _worth_offering(at: Position, window: Window, legal: Sequence[Action]) -> Sequence[Action]:
    hero, moment = at.state.heroes[window.seat], window.moment
    if moment in ("action", "stay_hidden", "approach") or (moment in _ALWAYS and not hero.hidden):
        return legal
    worth: list[Action] = []
    fate: list[Action] = []
    deeds: list[Action] = []
    for move in legal:
        if type(move) is Fate:
            fate.append(move)
        elif type(move) is Use and at.content.uses[move][1].when == moment:
            worth.append(move)
        else:
            deeds.append(move)
    if fate and _falls_short(at):
        worth += fate
    if not deeds:
        return worth
    if not hero.hidden:
        return worth + _deeds_worth_offering(at, moment, deeds, has_reaction=bool(worth))
    if _is_worth_unhiding(at, window, has_reaction=bool(worth)):
        worth.append(Unhide())
        worth.sort(key=legal.index)
    return worth


def _is_worth_unhiding(at: Position, window: Window, *, has_reaction: bool) -> bool:
    """A Hidden hero is asked to come out only for a Deed that would itself be worth offering."""
    moment, facts = window.moment, window.facts
    if isinstance(facts, Occasion) and Unhide() in reactions(at, facts):
        return True
    if moment == "engagement":  # Stage 1 is about to ask whether they stay Hidden
        return False
    deeds = open_deeds(at, at.state.heroes[window.seat], moment, card_faced(facts))
    return bool(_deeds_worth_offering(at, moment, deeds, has_reaction=has_reaction))


def _deeds_worth_offering(
    at: Position, moment: str, deeds: list[Action], *, has_reaction: bool
) -> list[Action]:
    """`has_reaction` says that the hero is being asked anyway, about an ability or Fate."""
    if moment in _ALWAYS:
        return deeds
    if moment == "purchase":  # a companion's gold can change what is affordable
        return [deed for deed in deeds if isinstance(deed, Exchange)]
    if moment not in _STEPS:
        return []
    if has_reaction or Team in map(type, deeds):
        return deeds
    can_wait = at.content.can_wait.issuperset(deeds)
    return deeds if not can_wait and _is_turning_point(at, moment) else []


def _is_turning_point(at: Position, moment: str) -> bool:
    """Whether a Deed at this step can do what it could not at the windows around it."""
    if moment in ("engagement", "round_start"):
        return True
    roll = at.state.current(Roll)
    if moment == "before_roll":  # only if an Event or a Trap has come since the hero was asked
        if roll.purpose == "confront":
            return roll.against in at.content.abilities["trap"].on_cards.cards
        return roll.purpose == "event"
    is_wounded = roll.purpose == "battle" and any(at.state.current(Engagement).wounds)
    return is_wounded or successes_of(at, roll) < roll.enough


def _falls_short(at: Position) -> bool:
    """Whether one more success in the Test could change anything."""
    roll = at.state.current(Roll)
    return successes_of(at, roll) < roll.enough


def _others_are_up(at: Position, seat: int) -> bool:
    """Whether another hero has a turn to come today."""
    for other in at.state.heroes:
        if not (other.seat == seat or other.camped or other.eliminated):
            return True
    return False


NARROWING: Final = Narrowing(may_ask=_may_ask, worth_offering=_worth_offering)
