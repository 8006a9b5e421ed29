"""Rulebook, Journeys: choosing what comes after a Quest, and the days on the road."""

from tabletop_engine.core import (
    EVERYONE,
    PASS,
    Action,
    Concealed,
    Disclosed,
    Fired,
    Pick,
    Successors,
    agrees,
    pick_one,
    pick_or_pass,
)

from ...actions import Embark, Lasts, Return
from ...aliases import Ctx
from ...events import JourneyBegan
from ...options import RANDOM
from ...queries.table import referee
from ...state import MAX_SETTLEMENTS, dread_marker
from ..moments import Lines
from .days import end_day, for_the_group
from .settlements import arrive


def plan(ctx: Ctx) -> None:
    """Settle what comes next: the story does, or else the party."""
    campaign, leader = ctx.state.campaign, ctx.state.leader
    if ctx.options.narrative:
        last = ctx.content.chapters[campaign.chapter]
        following = last.won if campaign.quests[-1][1] else last.failed or (last.id,)
        chapter = ctx.content.chapters[pick_one(ctx, leader, "chapter", following)]
        campaign.chapter, campaign.next_quest = chapter.id, chapter.quest
        campaign.destination = chapter.journey
        kinds = [each.kind for each in campaign.settlements]
        campaign.known = kinds.index(chapter.journey) if chapter.journey in kinds else None
        return
    plans = ["quest", "journey", *(["settlement_quest"] if campaign.here is not None else [])]
    choice = ctx.ask(leader, "plan", [*map(Embark, plans)]).plan
    if choice == "journey":
        _choose_destination(ctx)
    else:
        campaign.next_quest, campaign.for_settlement = RANDOM, choice == "settlement_quest"


def _choose_destination(ctx: Ctx) -> None:
    campaign = ctx.state.campaign
    known = range(len(campaign.settlements))
    places: list[Action] = [*map(Pick, ctx.content.settlements)] * (len(known) < MAX_SETTLEMENTS)
    places += [Return(n) for n in known if not (campaign.just_left and n == campaign.here)]
    choice = ctx.ask(referee(ctx), "destination", places + [PASS] * ctx.options.dark_master)
    if choice is PASS:
        choice = places[ctx.pick(range(len(places)))]
    if isinstance(choice, Return):
        campaign.known = choice.settlement
        campaign.destination = campaign.settlements[choice.settlement].kind
    elif isinstance(choice, Pick):
        campaign.known, campaign.destination = None, choice.name


def set_out(ctx: Ctx) -> None:
    state, options = ctx.state, ctx.options
    campaign = state.campaign
    deck = campaign.journey_deck
    with ctx.event(JourneyBegan, campaign.destination):
        state.place = "journey"
        campaign.dread = dread_marker(ctx.content, options.who_sees("dread"))
        deck.discards.clear()
        deck.restock(ctx.content.journeys)
        campaign.other_terrain = ()
        days = ctx.content.settlements[campaign.destination].days - (campaign.known is not None)
        if options.total_control:
            _limit_terrain(ctx)
            if agrees(ctx, options.players, "dm_length"):
                days = _secret_length(ctx, len(deck))
        days = max(1, min(days, len(deck)))
        campaign.days_left = Concealed(days, 1, len(deck), options.who_sees("journey"))


def _secret_length(ctx: Ctx, most: int) -> int:
    lengths = [Lasts(days) for days in range(1, most + 1)]
    hidden = "journey" in ctx.options.screen
    return ctx.ask_private(
        ctx.options.players, "dm_days", lambda: lengths, hidden_answer=hidden
    ).days


def _limit_terrain(ctx: Ctx) -> None:
    campaign, cards = ctx.state.campaign, ctx.content.journeys
    left, chosen = sorted({card.terrain for card in cards.values()}), []
    while terrain := pick_or_pass(ctx, ctx.options.players, "dm_terrain", left):
        left.remove(terrain)
        chosen.append(terrain)
    if chosen:
        campaign.other_terrain = tuple(id_ for id_ in cards if cards[id_].terrain not in chosen)
        campaign.journey_deck.restock(cards, campaign.other_terrain)


def change_days(ctx: Ctx, add: int) -> None:
    campaign = ctx.state.campaign
    days, cards = campaign.days_left, len(campaign.journey_deck)
    days.value, days.low, days.high = max(0, min(days.value + add, cards)), 0, cards


def resolve_journey_card(ctx: Ctx) -> Successors:
    deck = ctx.state.campaign.journey_deck
    if not len(deck):
        return None
    card = ctx.content.journeys[deck.draw(ctx)]
    deck.discard(card.id)
    change_days(ctx, -1)
    ctx.emit(Fired, card.id)
    return (Lines(card.do, for_the_group(ctx, card.id)),)


def end_journey_day(ctx: Ctx) -> None:
    end_day(ctx)
    days = ctx.state.campaign.days_left
    if days.seen_by != EVERYONE:
        ctx.emit(Disclosed, "whether the Journey is over")
    if days.value:
        days.low = 1
    else:
        days.high = 0
        arrive(ctx)
