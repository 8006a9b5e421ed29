"""Rulebook 6.3.2 and 7.1: what a hero may do for free.

At every moment a hero may use the abilities of that moment, use any-time abilities, and trade.
What cards call each moment that a rule names is in `cards.CARD_MOMENTS`.
"""

from collections.abc import Callable
from functools import partial

from tabletop_engine.core import Action, Offers, Window

from ..aliases import Ctx, Position
from ..cards import CARD_MOMENTS, MONASTERY, RELIC, CardAbility
from ..queries.abilities import uses_of
from ..queries.reach import reaching
from ..queries.trades import relayed_relics, trades
from ..state import Hero, Turn
from .abilities import use
from .tracks import HAND_OVER
from .trading import trade

_KINDS = {
    "before_roll": "before_roll",
    "after_roll": "after_roll",
    "after_roll_before_blight": "after_roll",
}


def kind_at(moment: str) -> str:
    return _KINDS.get(moment, "window")


def could_ride_along(at: Position, seat: int) -> bool:
    """Whether there is an item to use or trade, or a power that works along with a question."""
    state, riders = at.state, at.content.riders
    hero = state.heroes[seat]
    if not (riders.isdisjoint(hero.powers) and riders.isdisjoint(state.active)):
        return True
    for each in state.heroes:
        if each.items and each.location == hero.location:
            return True
    return (hero.location == MONASTERY and bool(state.stored)) or at.content.has_shared_powers


def offers(ctx: Ctx, window: Window) -> Offers:
    hero = ctx.state.heroes[window.seat]
    free: dict[Action, Callable[[], None]] = {}
    at_a_blight = "blight" in CARD_MOMENTS[window.moment] and window.facts != hero.location
    afar = window.facts if at_a_blight else ""
    for index in ctx.content.free_abilities[window.moment]:
        if found := reaching(ctx, hero, index):
            for action, how in uses_of(ctx, hero, found, afar).items():
                free[action] = partial(_use, ctx, window, hero, action, *how)
    legal = trades(ctx, hero)
    if legal and _is_on_the_move(ctx, window):  # which spares asking each companion at each step
        legal += relayed_relics(ctx, hero, legal)
    for action in legal:
        if window.facts != HAND_OVER or action.item != RELIC:
            free[action] = partial(_trade, ctx, window, hero, action)
    return free


def _is_on_the_move(at: Position, window: Window) -> bool:
    """From being picked to go next until the End step begins."""
    if window.moment == "between_turns":
        return bool(window.facts == window.seat)
    turn, goes_on = at.state.find(Turn), at.state.phase != "end" or window.moment == "before_end"
    return turn is not None and turn.seat == window.seat and goes_on


def _use(
    ctx: Ctx,
    window: Window,
    hero: Hero,
    action: Action,
    card: str,
    ability: CardAbility,
    target: str,
) -> None:
    if not use(ctx, hero, card, ability, target):
        window.close(action)


def _trade(ctx: Ctx, window: Window, hero: Hero, action: Action) -> None:
    window.close(*trade(ctx, hero, action))
