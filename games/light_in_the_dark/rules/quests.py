"""Rulebook, Quests and Renown."""

from tabletop_engine.core import Fired

from ..aliases import Ctx
from ..events import QuestCompleted
from ..queries.table import time_marker


def record_deed(ctx: Ctx, deed: str) -> None:
    ctx.state.deeds += (deed,)
    check_quest(ctx)


def check_quest(ctx: Ctx) -> None:
    """Complete the active Quest, the moment that all of its goals are met."""
    state = ctx.state
    quest, _ = time_marker(ctx)
    for goal in quest.goals:
        if goal.progress(state) < goal.count:
            return
    if quest.id not in state.completed:
        with ctx.event(QuestCompleted, quest.id, quest.renown):
            ctx.emit(Fired, quest.id)
            state.completed += (quest.id,)
            state.renown += quest.renown
