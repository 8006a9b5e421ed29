"""Rulebook, Creature Activation: targets, routes and attacks."""

from typing import Final

from attrs import frozen

from tabletop_engine.core import Effect, Fired, Reused, Successors, pick_one, wants

from ...actions import Onward, Route
from ...aliases import Ctx
from ...cards import HEART, Level
from ...events import BuildingAttacked, CreatureStepped, Pursued
from ...queries.creatures import closest, in_reach, likely_targets, zone_of_target
from ...queries.seats import controller
from ...queries.zones import without_figures
from ...state import Arrival, Creature, Guardian
from ..achievements import pause, record_deed
from ..battle import battle
from ..harm import displace, push
from ..payment import pay
from ..traps import spring_traps
from .filaments import add_filaments
from .lightless import evolve, spend_token

FILAMENTS_DEALT: Final[dict[Level, int]] = {"beater": 1, "hunter": 2, "leader": 3}


def _pursue(ctx: Ctx, creature: Creature, seat: int, *, may_stop: bool = False) -> None:
    if targets := likely_targets(ctx, creature):
        creature.target = pick_one(ctx, seat, "quarry", targets, creature.name)
        steps = ctx.content.numbers.creature_steps
        if creature.seat is not None:
            steps += ctx.content.leader_power.extra_steps
        walk(ctx, creature, creature.target, steps, seat, may_stop=may_stop)
    else:
        creature.done = creature.struck = True


def walk(
    ctx: Ctx, creature: Creature, target: str, steps: int, seat: int, *, may_stop: bool = False
) -> None:
    """Move along a shortest route, which `seat` picks, and battle a Guardian at its end."""
    with ctx.event(Pursued, creature.name, target), ctx.scope(Arrival(creature.name)):
        came_from = _follow_route(ctx, creature, target, steps, seat, may_stop)
        if (zone := creature.zone) and (met := ctx.state.figure_at(zone, creature)):
            _battle(ctx, creature, met.name)
            if came_from and creature.zone == zone:
                spring_traps(ctx, creature, came_from)


def _follow_route(
    ctx: Ctx, creature: Creature, target: str, steps: int, seat: int, may_stop: bool
) -> str:
    """If it ends on a Guardian, the Traps wait for the battle: then say where it stepped from."""
    state, board = ctx.state, ctx.content.lodge_board
    goal, route = zone_of_target(state, target), [creature.zone]

    def crowded(zone: str) -> bool:
        return isinstance(state.figure_at(zone, creature), Creature)

    def ahead() -> Route:
        return Route(creature.name, target, max(0, steps + 1 - len(route)))

    def goes_on() -> bool:
        if crowded(creature.zone):
            return True
        if len(route) > steps or in_reach(ctx, creature, target):
            return False
        return not may_stop or wants(ctx, seat, "onward", Onward(), ahead())

    is_moving = goes_on()
    while is_moving:
        ways = board.first_steps(creature.zone, goal)
        if not ways or (ways == [goal] and crowded(goal)):
            if state.figure_at(creature.zone, creature):
                _fall_back(ctx, creature, route, seat)
            return ""
        creature.zone = zone = pick_one(ctx, seat, "route", ways, ahead())
        route.append(zone)
        ctx.emit(CreatureStepped, creature.name, zone)
        meets = isinstance(state.figure_at(zone, creature), Guardian) and not state.uncorrected
        if meets and not goes_on():
            return route[-2]
        spring_traps(ctx, creature, route[-2])
        is_moving = creature.zone == zone and (meets or goes_on())  # unless killed or thrown aside
    return ""


def _fall_back(ctx: Ctx, creature: Creature, route: list[str], seat: int) -> None:
    if free := without_figures(ctx, route):
        displace(ctx, creature, free[-1])
    else:
        push(ctx, seat, creature)


def _battle(ctx: Ctx, creature: Creature, colour: str) -> None:
    creature.done = True
    creature.struck |= colour == creature.target
    battle(ctx, creature, ctx.state.guardian(colour))
    if colour == creature.target:
        spend_token(ctx.state, creature)


def _attack(ctx: Ctx, creature: Creature, seat: int) -> None:
    """Battle a Guardian beside it, its target if it can. Then attack the target that it reached."""
    state, target = ctx.state, creature.target

    def can_strike() -> bool:
        is_ready = creature.zone and not creature.struck and not creature.lapsed
        return bool(is_ready) and in_reach(ctx, creature, target)

    if creature.zone and not creature.done and (target in state.filaments or not can_strike()):
        near = ctx.content.board.neighbours(creature.zone)
        if others := [g.name for g in state.guardians if g.zone in near and g.name != target]:
            _battle(ctx, creature, pick_one(ctx, seat, "quarry", others, creature.name))
    if not can_strike():
        return
    if target in state.filaments:
        with ctx.event(BuildingAttacked, creature.name, target):
            spend_token(state, creature)
            add_filaments(ctx, target, FILAMENTS_DEALT[creature.level])
    else:
        _battle(ctx, creature, target)


def end_activation(ctx: Ctx) -> None:
    """Clear what each Creature pursued, and whether it attacked."""
    for creature in ctx.state.creatures:
        creature.target = ""
        creature.lapsed = creature.done = creature.struck = False


@frozen
class CreatureActs(Effect, metaclass=Reused):
    """One Creature's move, or its attack."""

    name: str
    attacks: bool

    def resolve(self, ctx: Ctx) -> None:
        creature = ctx.state.figure(self.name)
        if isinstance(creature, Creature):
            (_attack if self.attacks else _pursue)(ctx, creature, controller(ctx, creature))
            pause(ctx)


def activate_creatures(ctx: Ctx) -> Successors:
    state = ctx.state
    for creature in state.creatures:
        spend_token(state, creature)
    for creature in state.creatures:
        while creature.seat is None and not creature.token and len(state.bag):
            token = state.bag.draw(ctx)
            if token == HEART:
                state.spent_tokens += (HEART,)
                evolve(ctx, creature)
            else:
                creature.token = token
                ctx.emit(Fired, token)
    return [CreatureActs(c.name, attacks) for attacks in (False, True) for c in state.creatures]


def lure(ctx: Ctx, guardian: Guardian) -> None:
    """Rulebook, Game Actions: Creature Movement."""
    pay(ctx, guardian, ctx.content.player_board.creature_movement)
    record_deed(ctx, guardian, "lure")
    tied = closest(ctx, guardian.zone, [each for each in ctx.state.creatures if each.token])
    creature = tied[pick_one(ctx, guardian.seat, "lure", tied)]
    _pursue(ctx, creature, guardian.seat, may_stop=True)
    _attack(ctx, creature, guardian.seat)
    end_activation(ctx)
