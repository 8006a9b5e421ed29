"""Rulebook 8: Move, Search and Clear, and the encounters that they bring out."""

from tabletop_engine.core import Binding

from ..aliases import Ctx, Position
from ..events import EncounterPlaced, EventResolved, Moved, ObstaclesChanged, PlotCleared
from ..state import Hero, Process
from . import piles, rewards, rolls, timing, whereabouts
from .cards_in_play import enforce_limits, resolve_card


def deck_at(at: Position, location: str) -> str:
    """The encounter deck of a location, if it has one with a card to draw."""
    terrain = at.content.locations[location].terrain
    return terrain if terrain != "city" and at.state.decks[terrain].can_draw() else ""


def move(ctx: Ctx, hero: Hero, to: str) -> None:
    with ctx.event(Moved, hero.seat, hero.location, to):
        whereabouts.place(ctx, hero, to)
        if to not in ctx.state.encounters.values():
            search(ctx, hero)
    if hero.location == to:
        timing.trigger(ctx, hero, "moved")


def search(ctx: Ctx, hero: Hero) -> None:
    if deck := deck_at(ctx, hero.location):
        assign(ctx, hero, piles.reveal(ctx, deck), hero.location)


def assign(ctx: Ctx, hero: Hero, card: str, location: str) -> None:
    """Resolve a revealed Event, or put any other revealed encounter on a location."""
    state = ctx.state
    encounter = ctx.content.encounter_cards[card]
    if encounter.kind == "event":
        with ctx.event(EventResolved, card):
            resolve_card(ctx, hero, card, "revealed")
            if card in state.revealed:
                piles.discard(ctx, piles.take(ctx, card))
        return
    with ctx.event(EncounterPlaced, card, location):
        state.encounters[piles.take(ctx, card)] = location
    if turn := state.turn:
        turn.fresh += (card,)
    if encounter.abilities:
        resolve_card(ctx, hero, card, "revealed")
        resolve_card(ctx, hero, card, "enters_play")


def change_obstacles(ctx: Ctx, location: str, amount: int) -> None:
    obstacles = ctx.state.obstacles
    with ctx.event(ObstaclesChanged, location, amount):
        obstacles[location] = obstacles.get(location, 0) + amount
        if obstacles[location] <= 0:
            del obstacles[location]


def clear(ctx: Ctx, hero: Hero, plot: str) -> None:
    if not plot:
        change_obstacles(ctx, hero.location, -1)
    elif _meets_requirement(ctx, hero, plot) and plot in ctx.state.plots:  # an Assault takes it
        with ctx.event(PlotCleared, hero.seat, plot):
            del ctx.state.plots[plot]
            piles.keep_as_rumour(ctx, hero, plot)
    else:
        return
    with ctx.scope(Process("clear")):
        for _ in range(ctx.content.plots[plot].loot if plot else 1):
            timing.allow_deeds(ctx, hero, "clear")
            if not hero.is_out:
                rewards.draw_loot(ctx, hero)
    enforce_limits(ctx)


def _meets_requirement(ctx: Ctx, hero: Hero, plot: str) -> bool:
    needs = ctx.content.plots[plot].to_defeat
    for cost in needs.costs:
        cost.pay(ctx, Binding(hero.seat, plot))
    if needs.test is None or hero.is_out:
        return not hero.is_out
    scored = rolls.make_test(ctx, hero, needs.test, "plot", plot, needs.successes)
    return scored is not None and scored >= needs.successes
