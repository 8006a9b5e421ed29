"""Rulebook, Gameplay: eight rounds of Dawn and Nightfall."""

from functools import partial
from typing import Final, Literal

from attrs import frozen

from tabletop_engine.core import Effect, Reused, Successors

from ..aliases import Ctx, Phase
from ..cards import Time
from ..events import TurnBegan
from ..state import Turn
from .achievements import draw_achievements, pause
from .darkness.activation import activate_creatures, end_activation
from .darkness.event import event_step, heart_step
from .darkness.leader import draw_nightly_card
from .endings import name_high_priest
from .hands import draw_supplies, swap_contamination
from .play_order import order_by_fame, roll_first_order
from .quests import draw_quest
from .setup import set_up
from .solo import bot_turn, restock
from .tracks import change_track
from .turn import TakeAction

Chore = Literal["supplies", "contamination", "achievements"]


def begin_phase(time: Time, ctx: Ctx) -> None:
    pause(ctx)
    ctx.state.time = time
    for guardian in ctx.state.guardians:
        if guardian.role == "player":
            guardian.ap = ctx.content.tracks.action_points
            if time == "dawn":
                change_track(ctx, guardian, "fame", -guardian.moths)


def in_first_round(ctx: Ctx) -> bool:
    return ctx.state.round == 1


def hand_out_coins(ctx: Ctx) -> None:
    for player in ctx.state.players:
        change_track(ctx, player, "coins", ctx.content.numbers.starting_coins)


@frozen
class Upkeep(Effect, metaclass=Reused):
    """One Guardian's part in a step that goes round the table."""

    chore: Chore
    seat: int

    def resolve(self, ctx: Ctx) -> None:
        guardian = ctx.state.guardians[self.seat]
        if self.chore == "contamination":
            swap_contamination(ctx, guardian)
        elif guardian.role == "bot":
            if self.chore == "supplies":
                restock(ctx, guardian)
        elif self.chore == "achievements":
            draw_achievements(ctx, guardian)
        else:
            draw_supplies(ctx, guardian, guardian.wisdom)
            draw_quest(ctx, guardian)


def in_play_order(chore: Chore, ctx: Ctx) -> Successors:
    return [Upkeep(chore, seat) for seat in ctx.state.play_order]


def contamination_step(ctx: Ctx) -> Successors:
    for guardian in ctx.state.guardians:
        if guardian.role == "absorbed":
            draw_nightly_card(ctx, guardian)
    return in_play_order("contamination", ctx)


def restore_mana(ctx: Ctx) -> None:
    pause(ctx)
    for player in ctx.state.players:
        player.mana = player.witchcraft


def line_up(ctx: Ctx) -> None:
    ctx.state.waiting = ctx.state.play_order


def next_turn(ctx: Ctx) -> Turn:
    seat, ctx.state.waiting = ctx.state.waiting[0], ctx.state.waiting[1:]
    return Turn(seat)


def take_turn(ctx: Ctx) -> Successors:
    turn = ctx.state.current(Turn)
    guardian = ctx.state.guardians[turn.seat]
    ctx.emit(TurnBegan, guardian.name)
    pause(ctx)
    if turn.over:  # a reward has killed the Guardian
        return None
    if guardian.role == "player":
        return (TakeAction(),)
    bot_turn(ctx, guardian, turn)
    return None


def _turns(time: Time) -> Phase:
    turn = Phase(
        f"{time}_turn",
        take_turn,
        when=lambda c: bool(c.state.waiting),
        repeats=True,
        opens=next_turn,
    )
    return Phase(f"{time}_turns", line_up, steps=(turn,))


def end_round(ctx: Ctx) -> None:
    state = ctx.state
    pause(ctx)
    if state.round == ctx.content.numbers.rounds:
        name_high_priest(ctx)
    order_by_fame(ctx)
    state.round, state.time = state.round + 1, "dawn"


DAWN: Final = Phase(
    "dawn",
    partial(begin_phase, "dawn"),
    steps=(
        Phase("first_order", roll_first_order, when=in_first_round),
        Phase("starting_coins", hand_out_coins, when=in_first_round),
        Phase("supplies", partial(in_play_order, "supplies")),
        _turns("dawn"),
    ),
)

DARKEST_DOOM_TURN: Final = Phase(
    "darkness",
    heart_step,
    steps=(
        Phase("event", event_step, closes=end_activation),
        Phase("creatures", activate_creatures, closes=end_activation),
    ),
)

NIGHTFALL: Final = Phase(
    "nightfall",
    partial(begin_phase, "nightfall"),
    steps=(
        Phase("contamination", contamination_step),
        Phase("mana", restore_mana),
        Phase("achievements", partial(in_play_order, "achievements")),
        DARKEST_DOOM_TURN,
        Phase("night", steps=(_turns("nightfall"), Phase("play_order", end_round))),
    ),
)

PHASES: Final = (Phase("setup", set_up), Phase("round", steps=(DAWN, NIGHTFALL), repeats=True))
