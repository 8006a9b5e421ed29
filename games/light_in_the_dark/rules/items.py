"""Rulebook, Item Card Reference: holding and spending Items. What they do is in `vocabulary`."""

from tabletop_engine.core import Fired, one_for_each, with_at

from ..actions import Copy, Discard, Use
from ..aliases import Ctx
from ..cards import ItemEffect
from ..events import ItemDiscarded, ItemUsed
from ..queries.items import FOR_THE_HERO
from ..state import PLAYER, Held


def draw_item(ctx: Ctx) -> None:
    state = ctx.state
    if state.item_deck.can_draw():
        card = state.item_deck.draw(ctx)
        state.hero.items += (Held(card, ctx.content.items[card].uses),)
        if len(state.hero.items) > ctx.content.numbers.item_limit:
            discard_any_item(ctx)


def discard_any_item(ctx: Ctx) -> None:
    cards = tuple(held.card for held in ctx.state.hero.items)
    card = ctx.ask(PLAYER, "discard", one_for_each(Discard, cards)).card
    _discard(ctx, _choose_copy(ctx, card))


def use_item(ctx: Ctx, use: Use, effect: ItemEffect) -> None:
    hero, place = ctx.state.hero, _choose_copy(ctx, use.card)
    with ctx.event(ItemUsed, use.card, use.detail):
        ctx.emit(Fired, use.card)
        if uses := hero.items[place].uses - 1:
            hero.items = with_at(hero.items, place, Held(use.card, uses))
        else:
            _discard(ctx, place)
        effect.apply(ctx, FOR_THE_HERO)


def _choose_copy(ctx: Ctx, card: str) -> int:
    """Its place among the Hero's Items. Copies differ only in the uses that they have left."""
    items = ctx.state.hero.items
    left = sorted({held.uses for held in items if held.card == card})
    return items.index(Held(card, ctx.ask(PLAYER, "copy", [*map(Copy, left)], card).uses))


def _discard(ctx: Ctx, place: int) -> None:
    hero = ctx.state.hero
    card = hero.items[place].card
    with ctx.event(ItemDiscarded, card):
        hero.items = hero.items[:place] + hero.items[place + 1 :]
        ctx.state.item_deck.discard(card)
