"""Rulebook, Darkest Doom Turn: the Heart and the Event."""

from tabletop_engine.core import Binding, Fired, apply_outcomes

from ...aliases import Ctx
from ...cards import HEART, Symbol
from ...events import EventResolved, PoolsGenerated
from ...queries.seats import first_player
from ..achievements import pause
from .filaments import add_filaments, eclipse
from .lightless import generate_creatures


def heart_step(ctx: Ctx) -> None:
    state = ctx.state
    pause(ctx)
    if state.hearts > ctx.content.numbers.rounds - state.round:
        state.hearts -= 1
        state.bag.shuffle(HEART)


def event_step(ctx: Ctx) -> None:
    state = ctx.state
    events, maps = state.decks["events"], state.decks["map_events"]
    if state.round >= state.echo_round and state.set_aside:
        events.shuffle(*state.set_aside)
        state.set_aside = ()
    if state.event:
        events.discard(state.event)
    if state.map_event:
        maps.discard(state.map_event)
    state.event = state.map_event = ""
    state.event = events.draw(ctx)
    state.map_event = maps.draw(ctx)
    card = ctx.content.events[state.event]
    with ctx.event(EventResolved, card.id):
        ctx.emit(Fired, card.id)
        ctx.emit(Fired, state.map_event)
        for symbol in card.symbols:
            generate(ctx, symbol)
        apply_outcomes(ctx, card.do, Binding(first_player(ctx), card.id))
    pause(ctx)


def generate(ctx: Ctx, symbol: Symbol) -> None:
    places = ctx.content.map_events[ctx.state.map_event]
    if symbol.kind == "eclipse":
        eclipse(ctx)
    elif symbol.kind == "pools":
        with ctx.event(PoolsGenerated, places.pools):
            ctx.state.pools, ctx.state.flipped = places.pools, ()
    elif symbol.kind == "creatures":
        generate_creatures(ctx, places.creatures)
    else:
        add_filaments(ctx, ctx.content.building[symbol.kind, symbol.colour])
