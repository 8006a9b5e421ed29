"""Rulebook, Set Up a Quest and Journeys: recovery, the Reward, and what follows a Quest."""

from tabletop_engine.core import Binding, Fired

from ...aliases import Ctx
from ...events import Narrated, QuestEnded
from ...queries.table import quest_of
from ...state import Accursed, Dungeon
from ..accursed.tracks import refill_stamina
from ..campaign.days import end_day
from ..campaign.settlements import change_reputation
from ..endings import end_game
from ..harm import expire, resurrect
from ..moments import play_out


def finish_quest(ctx: Ctx) -> None:
    state, quest, options = ctx.state, quest_of(ctx), ctx.options
    dungeon, campaign = state.dungeon, state.campaign
    won, dungeon.turn = dungeon.outcome == "won", None
    dungeon.monsters, dungeon.bystanders = [], []
    with ctx.event(QuestEnded, quest.id, dungeon.outcome):
        stayed = state.present
        for each in state.party:
            if each.status == "escaped":
                each.status = "alive"
            elif each.status == "dead":
                resurrect(ctx, each)
            _recover(each)
        for period in ("turn", "round", "fight", "quest"):
            expire(ctx, period)
        if won:
            with ctx.event(Fired, quest.id):
                for each in stayed:
                    play_out(ctx, quest.reward, Binding(each.seat, quest.id, each.id))
            ctx.emit(Narrated, (not campaign.quests and options.epilogue) or quest.epilogue.strip())
        if not options.campaign:
            end_game(ctx, "quest_won" if won else "quest_failed")
        for each in state.living:
            each.bounty += 1
            if campaign.for_settlement and (each in stayed or not won):
                change_reputation(ctx, each.seat, 1 if won else -2)
    campaign.quests += ((quest.id, won),)
    campaign.for_settlement, state.place = False, "nowhere"
    state.dungeon, state.in_hand = Dungeon(), ()
    end_day(ctx)
    if options.narrative:
        if won and not ctx.content.chapters[campaign.chapter].won:
            end_game(ctx, "campaign_won")
    elif len(campaign.quests) >= options.campaign_length:
        end_game(ctx, "campaign_won")


def _recover(accursed: Accursed) -> None:
    accursed.wounds = accursed.fire = accursed.poison = accursed.source = accursed.faith = 0
    accursed.prone, accursed.trophies, accursed.carrying, accursed.stamina_due = False, (), (), ()
    refill_stamina(accursed, accursed.spent_stamina)
