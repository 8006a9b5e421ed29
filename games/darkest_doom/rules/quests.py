"""Rulebook, Quests for Betel."""

from typing import Final

from tabletop_engine.core import Fired

from ..actions import MarkRelic, MarkStat
from ..aliases import Ctx
from ..cards import FATE_DIE, MAX_STAT, RELICS, STATS
from ..events import QuestCompleted, QuestDeclared, QuestMarked
from ..state import FateRoll, Guardian
from .achievements import record_deed
from .hands import deal
from .holdings import gain_relic
from .tracks import change_track, spend_coins

QUEST_FAME: Final = 1
DECLARED_QUEST_FAME: Final = 3


def draw_quest(ctx: Ctx, guardian: Guardian) -> None:
    if guardian.quest or not ctx.state.decks["quests"].can_draw():
        return
    deal(ctx, "quests", guardian.quest)
    stats = [MarkStat(stat) for stat in STATS if stat != guardian.marked_stat]
    stat = ctx.ask(guardian.seat, "mark_stat", stats).stat
    relics = [MarkRelic(relic) for relic in RELICS if relic != guardian.marked_relic]
    relic = ctx.ask(guardian.seat, "mark_relic", relics, stat).relic
    with ctx.event(QuestMarked, guardian.name, stat, relic):
        guardian.marked_stat, guardian.marked_relic = stat, relic


def declare_quest(ctx: Ctx, guardian: Guardian) -> None:
    zone = ctx.content.quests[guardian.quest.cards[0]].zone
    with ctx.event(QuestDeclared, guardian.name, zone):
        guardian.quest.reveal()
        guardian.quest_token = zone


def abandon_quest(ctx: Ctx, guardian: Guardian) -> None:
    ctx.state.decks["quests"].discard(*guardian.quest.cards)
    guardian.quest.items.clear()
    guardian.quest_token = ""


def complete_quest(ctx: Ctx, guardian: Guardian) -> None:
    quest, declared = ctx.content.quests[guardian.quest.cards[0]], bool(guardian.quest_token)
    with ctx.event(QuestCompleted, guardian.name, quest.id):
        ctx.emit(Fired, quest.id)
        guardian.quest.reveal()
        change_track(ctx, guardian, "fame", DECLARED_QUEST_FAME if declared else QUEST_FAME)
        if stat := guardian.marked_stat:
            setattr(guardian, stat, min(MAX_STAT, getattr(guardian, stat) + 1))
        with ctx.scope(FateRoll({}, quest.id)) as roll:
            (roll.results[guardian.seat],) = ctx.roll(1, FATE_DIE)
            spend_coins(ctx, guardian, roll)
        if guardian.marked_relic and quest.finds_relic(roll.results[guardian.seat]):
            gain_relic(ctx, guardian, guardian.marked_relic)
        change_track(ctx, guardian, "coins", quest.coins)
        abandon_quest(ctx, guardian)
        record_deed(ctx, guardian, "quest")
        if declared:
            record_deed(ctx, guardian, "declared_quest")
