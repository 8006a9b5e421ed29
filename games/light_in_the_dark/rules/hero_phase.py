"""Rulebook, Player Hero Phase: three Move actions, each with an optional action."""

from attrs import frozen

from tabletop_engine.core import (
    Action,
    Effect,
    Successors,
    decide_once,
    offer,
    one_for_each,
    without,
    without_any,
)

from ..actions import EndMove, EndPhase, Escape, Explore, Heal, Step, TakeHerb, TakeItem
from ..aliases import Ctx
from ..cards import CURED
from ..events import HerbTaken, ItemTaken, Stepped, VillageHealed
from ..queries.table import adjacent_enemies, board, cards_left, neighbours
from ..state import PLAYER, MoveAction
from .combat import FIGHT_ALL_ADJACENT
from .escape import escape, is_stuck
from .items import draw_item
from .quests import check_quest, record_deed
from .terrain import explore

# Equal actions are one object, so `is` compares them.


def begin_hero_phase(ctx: Ctx) -> None:
    ctx.state.moves_left = ctx.content.numbers.move_actions


def begin_move_action(ctx: Ctx) -> MoveAction:
    ctx.state.moves_left -= 1
    return MoveAction()


@frozen
class Moving(Effect):
    """One choice of a Move action. It returns itself until the Move action is over."""

    def resolve(self, ctx: Ctx) -> Successors:
        state = ctx.state
        move = state.current(MoveAction)
        adjacent = adjacent_enemies(ctx)
        if adjacent and without_any(adjacent, *move.jumped):
            jumps = len(adjacent) == 1 and offer(ctx, PLAYER, "contact")
            return (self,) if jumps else (FIGHT_ALL_ADJACENT,)

        ways_on, ways_to_stop = _ways_on(ctx, move), _ways_to_stop(ctx, move, bool(adjacent))
        choice = decide_once(ctx, PLAYER, "move", ways_on, moment="move", last=ways_to_stop)
        if type(choice) is Step:
            with ctx.event(Stepped, choice.to):
                move.spent += 1
                state.hero.space = choice.to
        elif choice is Explore():
            move.spent += 1
            explore(ctx, board(ctx).open_edges[state.hero.space])
        elif choice is not None:
            if choice is not EndMove():
                _end_with(ctx, choice)
            return (FIGHT_ALL_ADJACENT,) if adjacent or choice is Escape() else None
        return (self,)


def _ways_on(ctx: Ctx, move: MoveAction) -> list[Action]:
    state, now = ctx.state, board(ctx)
    hero, here = state.hero, state.hero.space
    options: list[Action] = []
    if move.spent < hero.speed:
        for step in one_for_each(Step, now.roads[here]):
            if step.to not in state.villages and step.to not in state.enemies:
                options.append(step)
        if here in now.open_edges and cards_left(ctx):
            options.append(Explore())
    return options


def _ways_to_stop(ctx: Ctx, move: MoveAction, beside_an_enemy: bool) -> list[Action]:
    state = ctx.state
    hero, here = state.hero, state.hero.space
    options: list[Action] = []
    if not beside_an_enemy:  # one that was jumped over: to stop here is to fight it
        if here in state.herbs:
            options.append(TakeHerb())
        if here in state.items:
            options.append(TakeItem())
        if hero.herbs:
            options += [Heal(space) for space in neighbours(ctx, here) if space in state.villages]
        if is_stuck(ctx) and cards_left(ctx):
            options.append(Escape())
    if move.spent or state.moves_left:  # otherwise it would be the same as ending the phase
        options.append(EndMove())
    if not move.spent:
        options.append(EndPhase())
    return options


def _end_with(ctx: Ctx, choice: Action) -> None:
    match choice:
        case EndPhase():
            ctx.state.moves_left = 0
        case TakeHerb():
            _take_herb(ctx)
        case TakeItem():
            _take_item(ctx)
        case Heal():
            _heal(ctx, choice.space)
        case Escape():
            escape(ctx)


def _take_herb(ctx: Ctx) -> None:
    state = ctx.state
    with ctx.event(HerbTaken, state.hero.space):
        state.herbs = without(state.herbs, state.hero.space)
        state.hero.herbs += 1
    check_quest(ctx)


def _take_item(ctx: Ctx) -> None:
    state = ctx.state
    with ctx.event(ItemTaken, state.hero.space):
        state.items = without(state.items, state.hero.space)
        state.supply["item"] += 1
        draw_item(ctx)


def _heal(ctx: Ctx, village: str) -> None:
    state = ctx.state
    with ctx.event(VillageHealed, village):
        state.hero.herbs -= 1
        state.villages = without(state.villages, village)
        state.supply["herb"] += 1
        state.supply["village"] += 1
    record_deed(ctx, CURED)
