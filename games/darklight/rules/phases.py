"""Rulebook, The Round, Journeys and Settlements: the sequence of play."""

from typing import Final

from tabletop_engine.core import TRUNCATED, Successors

from ..aliases import Ctx, Phase
from ..queries.table import quest_of
from . import setup
from .accursed.movement import open_on_sight
from .accursed.powers import channel
from .accursed.preparation import open_trading, open_trading_in_dungeon
from .accursed.turn import anyone_waiting, take_turn
from .campaign import journeys, settlements
from .campaign.days import begin_day, dread_phase
from .dark_master import intervene, pass_time
from .dungeon import quest_end
from .dungeon.darkness import darkness_stage
from .dungeon.events_stage import activate_event, lasting_effects
from .dungeon.exploration import exploration_stage
from .endings import end_quest
from .harm import expire
from .moments import just_before
from .rewards import check_fight_and_quest


def begin_round(ctx: Ctx) -> None:
    dungeon = ctx.state.dungeon
    if dungeon.round >= ctx.options.max_rounds:
        ctx.end(TRUNCATED)
    dungeon.round += 1
    dungeon.saw_combat = bool(dungeon.monsters)
    check_fight_and_quest(ctx)


def exploration(ctx: Ctx) -> None:
    if ctx.options.dark_master:
        intervene(ctx)
        open_on_sight(ctx)
    exploration_stage(ctx)


def events(ctx: Ctx) -> Successors:
    if ctx.options.dark_master:
        intervene(ctx, between_turns=True)
    lasting_effects(ctx)
    return activate_event(ctx)


def preparation(ctx: Ctx) -> Successors:
    if ctx.options.dark_master:
        intervene(ctx, between_turns=True)
    just_before(ctx, "preparation")
    return open_trading_in_dungeon(ctx)


def end_round(ctx: Ctx) -> None:
    dungeon = ctx.state.dungeon
    dungeon.acting, dungeon.acted, dungeon.pivot, dungeon.interventions = "", (), None, ()
    just_before(ctx, "darkness_roll")
    dungeon.lull = False
    expire(ctx, "round")
    if ctx.options.passage_of_time:
        pass_time(ctx)
    check_fight_and_quest(ctx)
    if 0 < quest_of(ctx).round_limit <= dungeon.round:
        end_quest(ctx, "failed")


ROUND: Final = Phase(
    "round",
    begin_round,
    steps=(
        Phase("darkness", darkness_stage),
        Phase("exploration", exploration),
        Phase("events", events),
        Phase("preparation", preparation),
        Phase("channelling", channel),
        Phase("turns", steps=(Phase("turn", take_turn, when=anyone_waiting, repeats=True),)),
        Phase("round_end", end_round),
    ),
    repeats=True,
)

QUEST: Final = Phase(
    "quest",
    steps=(
        Phase("recruitment", setup.recruit),
        Phase("quest_choice", setup.choose_quest),
        Phase("quest_setup", setup.begin_quest),
        Phase("starting_squares", setup.take_places),
        Phase("delve", steps=(ROUND,)),
        Phase("quest_end", quest_end.finish_quest),
    ),
    when=lambda ctx: bool(ctx.state.campaign.next_quest),
)

JOURNEY_DAY: Final = Phase(
    "journey_day",
    begin_day,
    steps=(
        Phase("journey_trade", open_trading),
        Phase("journey_card", journeys.resolve_journey_card),
        Phase("journey_dread", dread_phase),
        Phase("journey_day_end", journeys.end_journey_day),
    ),
    when=lambda ctx: ctx.state.place == "journey",
    repeats=True,
)

SETTLEMENT_DAY: Final = Phase(
    "settlement_day",
    begin_day,
    steps=(
        Phase("settlement_trade", open_trading),
        Phase("locations", settlements.choose_locations),
        Phase("activities", settlements.take_activities),
        Phase("location_events", settlements.location_events),
        Phase("expenses", settlements.pay_expenses),
        Phase("settlement_dread", dread_phase),
        Phase("settlement_day_end", settlements.end_settlement_day),
    ),
    when=lambda ctx: ctx.state.place == "settlement",
    repeats=True,
)

PHASES: Final = (
    Phase("setup", setup.set_up),
    Phase(
        "adventure",
        steps=(
            Phase("plan", journeys.plan, when=lambda ctx: not ctx.state.campaign.next_quest),
            Phase(
                "set_out", journeys.set_out, when=lambda ctx: bool(ctx.state.campaign.destination)
            ),
            JOURNEY_DAY,
            SETTLEMENT_DAY,
            QUEST,
        ),
        repeats=True,
    ),
)
