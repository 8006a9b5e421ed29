"""Rulebook 4.0: the sequence of play, and the start and end of a hero's turn."""

from functools import partial
from typing import Final

from tabletop_engine.core import Due, resolve_together

from ..actions import GoNext, Resolve
from ..aliases import Ctx, Phase
from ..cards import MONASTERY, RELIC
from ..events import TurnBegan
from ..state import TEAM, NecromancerTurn, Turn
from .action_step import action_step
from .event_step import discard_drawn_events, event_step
from .necromancer import blight_step, darkness_step, movement_step
from .setup import replace, set_up
from .timing import open_windows, open_windows_between_turns, open_windows_for_all, triggered
from .tracks import lose, raise_track


def begin_round(ctx: Ctx) -> None:
    ctx.state.round += 1
    for hero in ctx.state.heroes:
        hero.waiting, hero.newcomer = True, False


def anyone_waiting(ctx: Ctx) -> bool:
    for hero in ctx.state.heroes:
        if hero.waiting:
            return True
    return False


def next_turn(ctx: Ctx) -> Turn:
    waiting = [GoNext(hero.seat) for hero in ctx.state.heroes if hero.waiting]
    hero = ctx.state.heroes[ctx.ask(TEAM, "next_turn", waiting).seat]
    open_windows(ctx, hero, "before_turn")
    open_windows_between_turns(ctx, hero)
    hero = ctx.state.heroes[hero.seat]  # who may just have died
    hero.waiting = False
    return Turn(hero.seat, left_monastery=hero.location != MONASTERY)


def begin_turn(ctx: Ctx) -> None:
    state = ctx.state
    hero = state.hero
    ctx.emit(TurnBegan, hero.seat)
    hero.locked = ()
    if state.lasting:
        state.expire(f"next_turn {hero.seat}")
    if state.marks:
        state.marks = tuple(m for m in state.marks if m.seat != hero.seat or m.effect == "ignored")
    if not hero.sheet:
        replace(ctx, hero)
        ctx.abort("turn")
    if hero.loses_turn:
        hero.loses_turn = False
        ctx.abort("turn")


def start_step(ctx: Ctx) -> None:
    state = ctx.state
    hero = state.hero
    due = []
    if hero.location == state.necromancer:
        exposed = partial(lose, ctx, hero, "secrecy", exposure=True)
        due.append(Due(Resolve("necromancer"), exposed, "lost"))
    if RELIC in hero.items:
        due.append(Due(Resolve(RELIC), partial(lose, ctx, hero, "secrecy"), "lost"))
    open_windows_for_all(ctx, "any_turn_start")
    open_windows(ctx, hero, "before_start", facts=bool(due))
    due += triggered(ctx, hero, "turn_start")
    if due:
        resolve_together(ctx, hero.seat, due, "turn_start")
    open_windows(ctx, hero, "turn_start")


def end_step(ctx: Ctx) -> None:
    turn = ctx.state.current(Turn)
    hero = ctx.state.heroes[turn.seat]
    open_windows(ctx, hero, "before_end")
    due = triggered(ctx, hero, "turn_end")
    resolve_together(ctx, hero.seat, due)
    open_windows(ctx, hero, "turn_over", facts=bool(due))
    if not turn.left_monastery:
        raise_track(ctx, hero, "secrecy", up_to="default")


def end_any_turn(ctx: Ctx) -> None:
    state = ctx.state
    if state.drawn_events:  # a death cut an event short
        discard_drawn_events(ctx)
    if state.marks:
        state.marks = tuple(mark for mark in state.marks if mark.effect != "ignored")
    state.expire("turn")


HERO_TURN: Final = Phase(
    "turn",
    begin_turn,
    steps=(
        Phase("start", start_step),
        Phase("event", event_step),
        Phase("action", action_step),
        Phase("end", end_step),
    ),
    when=anyone_waiting,
    repeats=True,
    opens=next_turn,
    closes=end_any_turn,
)

NECROMANCER_TURN: Final = Phase(
    "necromancer",
    steps=(
        Phase("darkness", darkness_step),
        Phase("movement", movement_step),
        Phase("blight", blight_step),
    ),
    opens=lambda ctx: NecromancerTurn(),
    closes=end_any_turn,
)

PHASES: Final = (
    Phase("setup", set_up),
    Phase("round", begin_round, steps=(HERO_TURN, NECROMANCER_TURN), repeats=True),
)
