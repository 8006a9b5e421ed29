"""Rulebook, Quests for Betel."""

from tabletop_engine.core import Fired

from ..actions import MarkRelic, MarkStat
from ..aliases import Ctx
from ..cards import FATE_DIE, RELICS, STATS
from ..events import QuestCompleted, QuestDeclared, QuestMarked
from ..state import FateRoll, Guardian
from .achievements import record_deed
from .hands import deal
from .holdings import gain_relic
from .remembering import note_given_up
from .tracks import change_track, raise_stat, spend_coins


def draw_quest(ctx: Ctx, guardian: Guardian) -> None:
    if guardian.quest or not ctx.state.decks["quests"].can_draw():
        return
    deal(ctx, "quests", guardian)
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
    for card in guardian.quest:
        ctx.state.decks["quests"].discard(card)
        note_given_up(ctx.state, guardian, card)
    guardian.quest.items.clear()
    guardian.quest_token = ""


def complete_quest(ctx: Ctx, guardian: Guardian) -> None:
    quest, declared = ctx.content.quests[guardian.quest.cards[0]], bool(guardian.quest_token)
    with ctx.event(QuestCompleted, guardian.name, quest.id):
        ctx.emit(Fired, quest.id)
        guardian.quest.reveal()
        numbers = ctx.content.numbers
        fame = numbers.declared_quest_fame if declared else numbers.quest_fame
        change_track(ctx, guardian, "fame", fame)
        if stat := guardian.marked_stat:
            raise_stat(ctx, guardian, stat)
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
