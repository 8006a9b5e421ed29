"""Rulebook 7.1: trading items."""

from tabletop_engine.core import Action, with_added, without

from ..actions import Give, Store, Take
from ..aliases import Ctx
from ..cards import MONASTERY, RELIC
from ..events import ItemMoved
from ..queries.trades import trades
from ..state import Hero
from .abilities import consents
from .tracks import lose_secrecy_for_relic


def trade(ctx: Ctx, hero: Hero, action: Action) -> list[Action]:
    """Make a trade. Returns those not to offer again: this one if refused, or any that undo it."""
    state = ctx.state
    assert isinstance(action, (Give, Store, Take))
    takes = [Take(action.item), *[Take(action.item, other.sheet) for other in state.heroes]]
    match action:
        case Give(item, to):
            receiver = state.named(to)
            if item == RELIC and not consents(ctx, receiver, hero, action):
                return [action]
            hand_over(ctx, hero, receiver, item)
            return [*takes]
        case Store(item):
            with ctx.event(ItemMoved, item, hero.sheet, MONASTERY):
                hero.items, state.stored = without(hero.items, item), with_added(state.stored, item)
            return [*takes]
        case Take(item, ""):
            with ctx.event(ItemMoved, item, MONASTERY, hero.sheet):
                hero.items, state.stored = with_added(hero.items, item), without(state.stored, item)
            return [Store(item)]
    assert isinstance(action, Take)
    giver = state.named(action.giver)
    if not consents(ctx, giver, hero, action):
        return [action]
    if action.item not in giver.items:  # the companion fetches it first
        trade(ctx, giver, _way_to_a_relic(ctx, giver))
    if action.item not in giver.items:
        return [action]
    hand_over(ctx, giver, hero, action.item)
    return [Give(action.item, action.giver)]


def _way_to_a_relic(ctx: Ctx, hero: Hero) -> Action:
    sources = ["", *[each.sheet for each in ctx.state.heroes if RELIC in each.items]]
    legal = trades(ctx, hero)
    ways = [way for source in sources if (way := Take(RELIC, source)) in legal]
    return ctx.ask(hero.seat, "relic", ways)


def hand_over(ctx: Ctx, giver: Hero, receiver: Hero, item: str) -> None:
    with ctx.event(ItemMoved, item, giver.sheet, receiver.sheet):
        giver.items, receiver.items = without(giver.items, item), with_added(receiver.items, item)
    if item == RELIC:
        lose_secrecy_for_relic(ctx, receiver)
