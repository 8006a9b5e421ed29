"""Rulebook, Item Card Reference: holding and spending Items. What they do is in `vocabulary`."""

from tabletop_engine.core import Fired, one_for_each, with_at

from ..actions import Discard, Use
from ..aliases import Ctx
from ..events import ItemDiscarded, ItemUsed
from ..queries.items import FOR_THE_HERO
from ..state import ITEM_LIMIT, PLAYER, Held, Hero


def draw_item(ctx: Ctx) -> None:
    state = ctx.state
    if state.item_deck.can_draw():
        card = state.item_deck.draw(ctx)
        state.hero.items += (Held(card, ctx.content.items[card].uses),)
        if len(state.hero.items) > ITEM_LIMIT:
            discard_any_item(ctx)


def discard_any_item(ctx: Ctx) -> None:
    cards = tuple(held.card for held in ctx.state.hero.items)
    _discard(ctx, ctx.ask(PLAYER, "discard", one_for_each(Discard, cards)).card)


def use_item(ctx: Ctx, use: Use) -> None:
    hero, card = ctx.state.hero, ctx.content.items[use.card]
    option = next(option for option in card.options if option.word == use.detail)
    with ctx.event(ItemUsed, use.card, use.detail):
        ctx.emit(Fired, use.card)
        place = _most_worn(hero, use.card)
        if uses := hero.items[place].uses - 1:
            hero.items = with_at(hero.items, place, Held(use.card, uses))
        else:
            _discard(ctx, use.card)
        option.apply(ctx, FOR_THE_HERO)


def _discard(ctx: Ctx, card: str) -> None:
    hero = ctx.state.hero
    place = _most_worn(hero, card)
    with ctx.event(ItemDiscarded, card):
        hero.items = hero.items[:place] + hero.items[place + 1 :]
        ctx.state.item_deck.discard(card)


def _most_worn(hero: Hero, card: str) -> int:
    """Of two copies, the one with fewer uses left goes first."""
    return min((held.uses, i) for i, held in enumerate(hero.items) if held.card == card)[1]
