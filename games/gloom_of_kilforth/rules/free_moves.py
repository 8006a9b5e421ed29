"""Rulebook 8, 10 and 13: Deeds, Fate, optional abilities and coming out of hiding cost no AP."""

from functools import partial
from typing import Final

from tabletop_engine.core import Action, Binding, Offers, Window

from ..actions import Assault, Exchange, Fate, Overcome, Team, Unhide, Use
from ..aliases import Ctx
from ..queries.deeds import BETWEEN_ACTIONS, may_make_deeds, open_deeds
from ..queries.occasions import FATE_MOMENTS, Facts, Occasion, calls_on_fate, card_faced, reactions
from ..queries.reach import facing
from ..state import Hero, Turn
from . import confront, rolls, teams, trading, whereabouts
from .cards_in_play import use_ability

_OWN_KINDS: Final = ("after_action", "after_roll", "team_fate", "stay_hidden")
_REPEATABLE: Final = ("before_roll", "after_roll")
"""Where an ability with a cost can be used again: these are steps of a Test, not triggers."""


def kind_at(moment: str) -> str:
    return moment if moment in _OWN_KINDS else "window"


def offers(ctx: Ctx, window: Window) -> Offers:
    """All that the hero whose moment it is may do for free."""
    hero, moment = ctx.state.heroes[window.seat], window.moment
    if not moment:
        return {}
    facts: Facts = window.facts
    moves: list[Action] = []
    if isinstance(facts, Occasion):
        if facts.hero is not hero:  # this one only says in which order the abilities resolve
            return {}
        moves, facts = reactions(ctx, facts), facts.against
    if moment in FATE_MOMENTS:
        moves += calls_on_fate(hero)
    if not hero.hidden:
        moves += open_deeds(ctx, hero, moment, facts or "")
    elif moment == "stay_hidden" or may_make_deeds(ctx, hero):
        moves.append(Unhide())
    found = {}
    for move in moves:
        found[move] = partial(_make, ctx, window, move)
    return found


def _make(ctx: Ctx, window: Window, move: Action) -> None:
    hero = ctx.state.heroes[window.seat]
    match move:
        case Use():
            _use(ctx, hero, window, move)
        case Fate(paid_with):
            rolls.call_on_fate(ctx, hero, paid_with)
            if window.moment == "team_fate":  # no move of the active hero's
                return
        case Unhide():
            whereabouts.unhide(ctx, hero)
        case Overcome(encounter):
            confront.overcome(ctx, hero, encounter)
        case Exchange(seat):
            trading.propose(ctx, hero, ctx.state.heroes[seat])
        case Team(seat):
            teams.invite(ctx, hero, ctx.state.heroes[seat], card_faced(window.facts))
        case Assault(ancient):
            ctx.state.current(Turn).provoked = ancient  # the turn goes on to the engagement
            return
    if type(move) is not Exchange:
        trading.reset_idle_offers(ctx)
    if window.moment not in BETWEEN_ACTIONS:
        rolls.update_successes_needed(ctx)


def _use(ctx: Ctx, hero: Hero, window: Window, use: Use) -> None:
    card, ability = ctx.content.uses[use]
    against = card_faced(window.facts)
    if ability.when == "any_time":
        against = against or facing(ctx, hero)
    elif not (card in ctx.content.loot or (ability.costs and window.moment in _REPEATABLE)):
        window.facts.done.append((card, ability))
    use_ability(ctx, ability, Binding(hero.seat, card, against))
