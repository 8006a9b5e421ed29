"""Rulebook 4.1 and 12.1: searching, and what it finds."""

from tabletop_engine.core import Binding, Fired, apply_outcomes

from ..actions import Keep
from ..aliases import Ctx, Position
from ..events import Found, Searched
from ..queries.table import search_difficulty
from ..state import Hero, Roll
from .items import take_from_stock
from .map_deck import discard_drawn, draw_usable
from .modifiers import announce_modifiers, modified_value
from .rolls import roll_dice
from .timing import open_windows, trigger


def search(ctx: Ctx, hero: Hero, location: str, dice: int = 1) -> None:
    """One map card for each success. With no `dice`, it succeeds once without a roll."""
    with ctx.event(Searched, hero.seat, location):
        trigger(ctx, hero, "search")
        cards = 1
        if dice:
            roll = Roll(hero.seat, "search", search_difficulty(ctx, hero, location), dice)
            roll_dice(ctx, hero, roll, location)
            announce_modifiers(ctx, hero, "search_difficulty", location)
            cards = roll.successes(search_difficulty(ctx, hero, location))
        if cards:
            take_search_result(
                ctx, hero, location, modified_value(ctx, hero, "search_cards", cards)
            )


def is_available(at: Position, hero: Hero, result: str) -> bool:
    """Whether the counter or card that a search result needs is there to take."""
    find = at.content.finds.get(result)
    if find is None:
        return at.state.stock[result] > 0
    return all(outcome.possible(at, Binding(hero.seat, result)) for outcome in find.do)


def take_search_result(ctx: Ctx, hero: Hero, location: str, cards: int = 1) -> None:
    state, content = ctx.state, ctx.content

    def result_on(card: str) -> str:
        return content.map_cards[card].rows[location].search

    results: list[str] = []
    for _ in range(min(cards, len(state.map_deck) + len(state.map_deck.discards))):
        card = draw_usable(ctx, lambda card: is_available(ctx, hero, result_on(card)))
        if card is None:
            results += [
                item.id
                for item in content.items.values()
                if item.green_backed and state.stock.get(item.id)
            ]
        else:
            results.append(result_on(card))
    open_windows(ctx, hero, "map_drawn")
    options = [Keep(each) for each in dict.fromkeys(results) if state.stock.get(each, True)]
    result = ctx.ask(hero.seat, "search_result", options).card if options else ""
    discard_drawn(ctx)
    if result:
        with ctx.event(Found, hero.seat, result):
            if result in content.finds or not content.items[result].abilities:
                ctx.emit(Fired, result)  # any other takes effect when it is used
            if result in content.finds:
                apply_outcomes(ctx, content.finds[result].do, Binding(hero.seat, result))
            else:
                take_from_stock(ctx, hero, result)
