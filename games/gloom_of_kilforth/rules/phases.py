"""Rulebook 5 and 6: the sequence of play."""

from typing import Final

from tabletop_engine.core import Successors

from ..aliases import Ctx, Phase
from ..events import DayBegan, TurnBegan
from ..state import Turn
from . import setup, timing
from .action_step import proceed
from .cards_in_play import let_come_out
from .night import darkness_step, dawn_step, gloom_step


def break_camp(ctx: Ctx) -> None:
    state = ctx.state
    heroes = state.clockwise(state.first_hero)
    with ctx.event(DayBegan, state.day):
        state.next_seat, state.marker_taken = state.first_hero, False
        for hero in heroes:
            hero.ap = hero.hp + ctx.content.numbers.extra_ap
            hero.acted_today = hero.long_rested = hero.regaled_today = False
            hero.called_fate = hero.gained_ap = False
    for hero in heroes:
        timing.trigger(ctx, hero, "break_camp")


def anyone_up(ctx: Ctx) -> bool:
    for hero in ctx.state.heroes:
        if not (hero.camped or hero.eliminated):
            return True
    return False


def next_turn(ctx: Ctx) -> Turn:
    state = ctx.state
    heroes, seat = state.heroes, state.next_seat
    while heroes[seat].camped or heroes[seat].eliminated:
        seat = (seat + 1) % len(heroes)
    state.next_seat = (seat + 1) % len(heroes)
    return Turn(seat)


def take_turn(ctx: Ctx) -> Successors:
    turn = ctx.state.current(Turn)
    ctx.emit(TurnBegan, turn.seat)
    if ctx.options.players > 1:
        let_come_out(ctx, but=ctx.state.heroes[turn.seat])
    return proceed(ctx, turn)


SETUP: Final = Phase(
    "setup",
    steps=(
        Phase("map", setup.deal_map),
        Phase("races", setup.choose_races),
        Phase("classes", setup.choose_classes),
        Phase("sagas", setup.deal_sagas),
        Phase("early_gloom", setup.spread_early_gloom, when=lambda ctx: ctx.options.early_gloom),
        Phase("rumours", setup.deal_rumours_and_tokens),
        Phase("ancients", setup.draw_ancients),
        Phase("first_hero", setup.find_first_hero),
    ),
)

DAYLIGHT: Final = Phase(
    "daylight",
    break_camp,
    steps=(Phase("turn", take_turn, when=anyone_up, repeats=True, opens=next_turn),),
)

NIGHT: Final = Phase(
    "night",
    steps=(Phase("gloom", gloom_step), Phase("darkness", darkness_step), Phase("dawn", dawn_step)),
)

PHASES: Final = (SETUP, Phase("day", steps=(DAYLIGHT, NIGHT), repeats=True))
