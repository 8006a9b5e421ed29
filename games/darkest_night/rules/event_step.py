"""Rulebook 4.1, Event: drawing and resolving event cards."""

from tabletop_engine.core import Binding, Fired, apply_outcomes, without

from ..actions import Keep
from ..aliases import Ctx
from ..cards import MONASTERY, NECROMANCER
from ..events import EventResolved
from ..state import EventsDue, Hero
from .combat import encounter
from .modifiers import modified_value
from .timing import open_windows


def event_step(ctx: Ctx) -> None:
    state = ctx.state
    hero = state.hero
    open_windows(ctx, hero, "before_event")
    if _caught(ctx, hero):
        open_windows(ctx, hero, "caught")
        if _caught(ctx, hero):
            encounter(ctx, hero, ctx.content.monsters[NECROMANCER])
            return
    have_events(ctx, hero)


def _caught(ctx: Ctx, hero: Hero) -> bool:
    return hero.secrecy == 0 and hero.location == ctx.state.necromancer


def have_events(ctx: Ctx, hero: Hero, count: int = 1) -> None:
    """Events that an event calls for queue up behind it. None is drawn in the Monastery."""
    if (due := ctx.state.find(EventsDue)) is not None:
        due.count += count
    elif hero.location != MONASTERY:
        with ctx.scope(EventsDue(count)) as due:
            while due.count and hero.location != MONASTERY:
                due.count -= 1
                _have_event(ctx, hero)


def _have_event(ctx: Ctx, hero: Hero) -> None:
    state = ctx.state
    for _ in range(min(modified_value(ctx, hero, "event_cards", 1), ctx.content.drawable_events)):
        card = _draw(ctx)
        state.drawn_events += (card,)
    if len(state.drawn_events) > 1:
        card = ctx.ask(hero.seat, "event", [*map(Keep, dict.fromkeys(state.drawn_events))]).card
        state.event_deck.discard(*without(state.drawn_events, card))
        state.drawn_events = (card,)
    open_windows(ctx, hero, "event_drawn")
    for card in state.drawn_events:  # unless the hero has thrown it away
        with ctx.event(EventResolved, hero.seat, card):
            ctx.emit(Fired, card)
            apply_outcomes(ctx, ctx.content.events[card].do, Binding(hero.seat, card))
    discard_drawn_events(ctx)


def _draw(ctx: Ctx) -> str:
    """Renewal reshuffles at once, and never counts as a card drawn."""
    deck = ctx.state.event_deck
    while ctx.content.events[card := deck.draw(ctx)].renews:
        deck.discard(card)
        deck.reshuffle()
        ctx.emit(Fired, card)
    return card


def discard_drawn_events(ctx: Ctx) -> None:
    ctx.state.event_deck.discard(*ctx.state.drawn_events)
    ctx.state.drawn_events = ()
