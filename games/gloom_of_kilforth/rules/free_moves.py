"""Rulebook 8, 10 and 13: Deeds, Fate, optional abilities and coming out of hiding cost no AP."""

from functools import partial
from typing import Final

from tabletop_engine.core import Action, Binding, Offers, Window

from ..actions import Assault, Exchange, Fate, Overcome, Team, Unhide, Use
from ..aliases import Ctx
from ..queries.deeds import BETWEEN_ACTIONS, card_at_hand
from ..queries.occasions import card_faced, free_moves
from ..state import Hero, Turn
from . import confront, engagement, rolls, teams, trading, whereabouts
from .cards_in_play import let_come_out, use_ability

_OWN_KINDS: Final = ("after_action", "after_roll", "team_fate", "stay_hidden")
_REPEATABLE: Final = ("before_roll", "after_roll")
"""Where an ability with a cost can be used again: these are steps of a Test, not triggers."""


def kind_at(moment: str) -> str:
    return moment if moment in _OWN_KINDS else "window"


def offers(ctx: Ctx, window: Window) -> Offers:
    found = {}
    if window.moment:
        for move in free_moves(ctx, ctx.state.heroes[window.seat], window.moment, window.facts):
            found[move] = partial(_make, ctx, window, move)
    return found


def _make(ctx: Ctx, window: Window, move: Action) -> None:
    hero = ctx.state.heroes[window.seat]
    match move:
        case Use():
            _use(ctx, hero, window, move)
        case Fate(paid_with):
            rolls.call_on_fate(ctx, hero, paid_with)
        case Unhide():
            whereabouts.unhide(ctx, hero)
        case Overcome(encounter):
            confront.overcome(ctx, hero, encounter)
        case Exchange(seat):
            trading.propose(ctx, hero, ctx.state.heroes[seat])
        case Team(seat):
            teams.invite(ctx, hero, ctx.state.heroes[seat], card_faced(window.facts))
        case Assault(ancient) if window.moment not in BETWEEN_ACTIONS:
            engagement.assault_at_once(ctx, hero, ancient)
        case Assault(ancient):
            ctx.state.current(Turn).provoked = ancient  # the turn goes on to the engagement
            return
    # Saves of format 1 count on the idle offers outlasting another hero's move.
    if type(move) is not Exchange and window.moment not in ("team_fate", "stay_hidden"):
        trading.reset_idle_offers(ctx)
    if window.moment not in BETWEEN_ACTIONS:
        rolls.update_successes_needed(ctx)


def _use(ctx: Ctx, hero: Hero, window: Window, use: Use) -> None:
    card, ability = ctx.content.uses[use]
    against = card_faced(window.facts)
    if ability.when == "any_time":
        against = card_at_hand(ctx, hero, against)
        let_come_out(ctx, [card], but=hero)
    elif not (card in ctx.content.loot or (ability.costs and window.moment in _REPEATABLE)):
        window.facts.done.append((card, ability))
    use_ability(ctx, ability, Binding(hero.seat, card, against))
