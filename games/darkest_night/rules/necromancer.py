"""Rulebook 4.2, 14.2.2 and 14.3.2: the Necromancer's turn."""

from collections.abc import Sequence
from typing import Final

from tabletop_engine.core import MAX_DICE, Binding, one_for_each, tied_for_least

from ..actions import KeepDie, Move, Pursue
from ..aliases import Ctx
from ..events import NecromancerMoved
from ..queries.reach import blight_modifiers
from ..queries.table import detected
from ..state import Hero, NecromancerTurn
from .blights import change_darkness, create_blight
from .modifiers import apply_modifiers, modified_value
from .timing import open_windows_for_all, set_off_alone

_EXTRA_BLIGHT_ROLL: Final = ((30, 3), (25, 4), (15, 5), (0, 6))
"""With five heroes: from each Darkness, the least roll that adds a blight."""


def darkness_step(ctx: Ctx) -> None:
    """Darkness rises, and each Desecration adds to that."""
    open_windows_for_all(ctx, "necromancer_turn")
    desecrations = blight_modifiers(ctx, "extra_darkness")
    change_darkness(ctx, apply_modifiers(ctx, ctx.content.numbers.darkness_per_round, desecrations))


def movement_step(ctx: Ctx) -> None:
    state = ctx.state
    turn = state.current(NecromancerTurn)
    turn.roll = _movement_roll(ctx)
    open_windows_for_all(ctx, "necromancer_roll")
    prey = [] if turn.blind else detected(ctx, turn.roll)
    if ctx.options.necromancer_player:
        to = _players_move(ctx, prey)
    elif prey:
        to = _pursuit(ctx, prey)
    else:
        to = ctx.content.locations[state.necromancer].arrows[turn.roll - 1]
    seats = [hero.seat for hero in prey]
    with ctx.event(NecromancerMoved, to, turn.roll, tuple(seats)):
        state.necromancer = to


def _movement_roll(ctx: Ctx) -> int:
    heroes = ctx.state.heroes
    foretold = [hero.foretold for hero in heroes if hero.foretold]
    dice = tuple(foretold) or ctx.roll()
    chooser = heroes[0]
    for hero in heroes:
        hero.foretold = 0
        if hero.sheet and (extra := modified_value(ctx, hero, "necromancer_rolls")):
            chooser = hero
            dice += ctx.roll(min(extra, MAX_DICE - len(dice)))
    return ctx.ask(chooser.seat, "keep_die", one_for_each(KeepDie, dice)).face


def _steps_towards(ctx: Ctx, hero: Hero) -> list[str]:
    here = ctx.state.necromancer
    return ctx.content.necromancer_board.first_steps(here, hero.location) or [here]


def _stand_together(heroes: Sequence[Hero]) -> bool:
    return all(hero.location == heroes[0].location for hero in heroes)


def _pursuit(ctx: Ctx, prey: Sequence[Hero]) -> str:
    """Chance settles a tie for the closest hero, and then a tie for the shortest route."""
    steps = ctx.content.necromancer_board.distances(ctx.state.necromancer)
    closest = tied_for_least(prey, lambda hero: steps[hero.location])
    if not _stand_together(closest):
        closest = [ctx.state.named(ctx.pick([hero.sheet for hero in closest], "quarry"))]
    return ctx.pick(_steps_towards(ctx, closest[0]))


def _players_move(ctx: Ctx, prey: Sequence[Hero]) -> str:
    state, seat = ctx.state, ctx.options.hero_seats
    if prey:
        if _stand_together(prey):
            prey = prey[:1]
        quarry = ctx.ask(seat, "pursue", [Pursue(hero.sheet) for hero in prey]).hero
        places = _steps_towards(ctx, state.named(quarry))
    else:
        near = ctx.content.necromancer_board.neighbours(state.necromancer)
        places = [place for place in near if not state.heroes_at(place)] or [state.necromancer]
    return ctx.ask(seat, "necromancer_move", [*map(Move, places)]).to


def blight_step(ctx: Ctx) -> None:
    """Rulebook 9.0: the Darkness abilities add up."""
    state, numbers = ctx.state, ctx.content.numbers
    count, is_low = 1, state.current(NecromancerTurn).roll in (1, 2)
    if state.darkness >= numbers.darkness_for_two_blights and not state.blights[state.necromancer]:
        count += 1
    if state.darkness >= numbers.darkness_for_low_rolls and is_low:
        count += 1
    for _ in range(count):
        create_blight(ctx, state.necromancer)
    if ctx.options.fifth_hero:
        least = next(roll for darkness, roll in _EXTRA_BLIGHT_ROLL if state.darkness >= darkness)
        if ctx.roll()[0] >= least:
            create_blight(ctx, state.necromancer)
    _set_off_powers_where_he_stands(ctx)


def _set_off_powers_where_he_stands(ctx: Ctx) -> None:
    state = ctx.state
    for card, abilities in ctx.content.triggers["necromancer_turn_ends"].active.by_card.items():
        active = state.active.get(card)
        if active is not None and active.target == state.necromancer:
            for _, ability in abilities:
                set_off_alone(ctx, ability, Binding(active.seat, card))
