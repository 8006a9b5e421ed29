"""Rulebook 8, 10 and 13: Deeds, Fate, optional abilities and coming out of hiding cost no AP."""

from functools import partial
from typing import Final

from tabletop_engine.core import Action, Binding, Offers, Window

from ..actions import Assault, Exchange, Fate, Overcome, Team, Unhide, Use
from ..aliases import Ctx, Position
from ..queries.deeds import facing, may_make_deeds, open_deeds
from ..queries.occasions import FATE_MOMENTS, Occasion, both_sides, reactions
from . import confront, rolls, teams, trading, whereabouts
from .cards_in_play import use_ability

_OWN_KINDS: Final = ("after_action", "after_roll", "team_fate", "stay_hidden")
_REPEATABLE: Final = ("before_roll", "after_roll")
"""Where an ability with a cost can be used again: these are steps of a Test, not triggers."""


def kind_at(moment: str) -> str:
    return moment if moment in _OWN_KINDS else "window"


def is_secret(at: Position, window: Window) -> bool:
    return window.facts is not None and window.facts.is_secret


def offers(ctx: Ctx, window: Window) -> Offers:
    """All that the hero whose moment it is may do for free."""
    occasion: Occasion | None = window.facts
    if occasion is None or occasion.hero.seat != window.seat:
        return {}
    hero = occasion.hero
    moves = (
        reactions(ctx, occasion) if occasion.abilities or occasion.moment in FATE_MOMENTS else []
    )
    if not hero.hidden:
        moves += open_deeds(ctx, hero, occasion.moment, occasion.against, occasion.here)
    elif occasion.moment == "stay_hidden" or may_make_deeds(ctx, hero):
        moves.append(Unhide())
    return {move: partial(_make, ctx, occasion, move) for move in moves} if moves else {}


def _make(ctx: Ctx, occasion: Occasion, move: Action) -> None:
    hero = occasion.hero
    before = both_sides(ctx, hero, occasion.against)
    match move:
        case Assault(ancient):
            occasion.assaulted = ancient  # the turn goes on to the engagement
            return
        case Fate(paid_with) if occasion.moment == "team_fate":  # no move of the active hero's
            rolls.call_on_fate(ctx, hero, paid_with)
            return
        case Fate(paid_with):
            rolls.call_on_fate(ctx, hero, paid_with)
        case Use():
            _use(ctx, occasion, move)
        case Overcome(encounter):
            confront.overcome(ctx, hero, encounter)
        case Exchange(seat):
            trading.propose(ctx, hero, ctx.state.heroes[seat])
        case Team(seat):
            teams.invite(ctx, hero, ctx.state.heroes[seat], occasion.against)
        case Unhide():
            whereabouts.unhide(ctx, hero)
    if not isinstance(move, Exchange):
        trading.reset_idle_offers(ctx)
    rolls.update_successes_needed(ctx)
    occasion.check_broken_off(ctx, before)


def _use(ctx: Ctx, occasion: Occasion, use: Use) -> None:
    card, ability = ctx.content.uses[use]
    may_repeat = card in ctx.content.loot or (ability.costs and occasion.moment in _REPEATABLE)
    if not may_repeat:
        occasion.done += ((card, ability),)
    against = occasion.against or (facing(ctx) if ability.when == "any_time" else "")
    use_ability(ctx, ability, Binding(occasion.hero.seat, card, against))
