"""Rulebook 11: Gloom, Darkness and Dawn."""

from ..aliases import Ctx
from ..cards import CITY, NIGHT, plot_deck
from ..events import GloomFell, NightCardDrawn, PlotPlaced, Recovered, WeatherChanged
from ..queries.reach import modified_value
from ..state import Ancient
from . import endings, exploring, piles, timing, tracks
from .cards_in_play import let_come_out, resolve_card


def gloom_step(ctx: Ctx) -> None:
    state = ctx.state
    let_come_out(ctx)
    for hero in state.clockwise(state.first_hero):
        if hero.location in state.gloom:
            printed = ctx.content.locations[hero.location].gloom.loss
            tracks.lose_hp(ctx, hero, modified_value(ctx, hero, "gloom_loss", printed))


def darkness_step(ctx: Ctx) -> None:
    state = ctx.state
    deck = state.decks[NIGHT]
    card = ctx.content.nights[deck.draw(ctx)]
    state.revealed += (card.id,)
    first = state.heroes[state.first_hero]
    with ctx.event(NightCardDrawn, card.id):
        fell = fall_into_gloom(ctx, card.location)
        if card.kind == "weather":
            with ctx.event(WeatherChanged, card.id):
                piles.discard(ctx, state.weather)
                state.weather = piles.take(ctx, card.id)
            resolve_card(ctx, first, card.id, "revealed")
        elif card.kind != "event" and card.location == CITY:
            piles.discard(ctx, piles.take(ctx, card.id))
        else:
            exploring.assign(ctx, first, card.id, card.location)
        if fell:
            plot_step(ctx, card.location)
        timing.trigger_on_map(ctx, "night")
    days = ctx.content.numbers.days
    if not deck or (days is not None and state.day >= days):
        endings.run_out_of_time(ctx)


def fall_into_gloom(ctx: Ctx, location: str) -> bool:
    """Flip a location, and say whether it was not in gloom already."""
    if location in ctx.state.gloom:
        return False
    with ctx.event(GloomFell, location):
        ctx.state.gloom += (location,)
    return True


def plot_step(ctx: Ctx, location: str) -> None:
    fitting = ctx.content.plots_for[location]
    for ancient in ctx.state.ancients:
        if ancient.card in fitting:
            place_plot(ctx, ancient, location, fitting[ancient.card])
    timing.trigger_on_map(ctx, "gloom_falls", location)


def place_plot(ctx: Ctx, ancient: Ancient, location: str, among: frozenset[str]) -> None:
    """One of these Plots, if the Ancient has any left. A Plot deck is never reshuffled."""
    deck = ctx.state.decks.get(plot_deck(ancient.card))
    if deck is None or ancient.defeated or not (left := among.intersection(deck.cards)):
        return
    if len(left) < len(deck):
        deck.take(found := ctx.pick(sorted(left), deck.name))
        deck.put_on_top(found)
    plot = deck.draw(ctx)
    with ctx.event(PlotPlaced, plot, location):
        ctx.state.plots[plot] = location


def dawn_step(ctx: Ctx) -> None:
    for hero in ctx.state.heroes:
        hero.attempts = ()
        hero.evaded = hero.veiled = ()
        hero.hidden = hero.camped = False
        if hero.defeated:
            with ctx.event(Recovered, hero.seat):
                hero.hp = min(hero.max_hp, ctx.content.numbers.recovered_hp + hero.dawn_hp)
                hero.defeated, hero.dawn_hp = False, 0
    ctx.state.day += 1
