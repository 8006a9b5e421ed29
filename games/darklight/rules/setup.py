"""Rulebook, Set Up a Quest: setting up the game, and each Quest."""

from collections import Counter

from tabletop_engine.core import Concealed, Deck, Fired, Successors, pick_one, pick_or_pass

from ..actions import PickSeat
from ..aliases import Ctx, Position
from ..cards import REGULAR_DOOR, Quest
from ..cards.words import all_of
from ..events import Narrated, QuestBegan
from ..options import RANDOM
from ..queries.geometry import laid_out
from ..queries.shapes import EXIT
from ..queries.sheets import group_level, values
from ..queries.table import board, heart_size, quest_of, seats_of
from ..state import ANY_CARD, WHEEL, Boon, Dungeon, Layout, Placed, dread_marker
from .accursed.creation import Create
from .accursed.items import loot_decks
from .campaign.days import begin_day
from .dungeon.exploration import add_archway, show_features
from .figures import pick_square
from .harm import apply_new_values


def set_up(ctx: Ctx) -> Successors:
    campaign, options = ctx.state.campaign, ctx.options
    campaign.next_quest = options.custom_dungeon or options.quest or ctx.content.first_quest
    if options.narrative:
        campaign.chapter = ctx.content.box.first_chapter
        campaign.next_quest = ctx.content.chapters[campaign.chapter].quest
    return [Create(seat) for seat in range(options.players)]


def recruit(ctx: Ctx) -> Successors:
    return [Create(each.seat) for each in ctx.state.party if each.status == "lost"]


def choose_quest(ctx: Ctx) -> None:
    state, options = ctx.state, ctx.options
    if options.leader is None or state.party[state.leader].status == "lost":
        state.leader = ctx.ask(
            state.leader, "leader", [*map(PickSeat, seats_of(state.living))]
        ).seat
    if state.campaign.next_quest == RANDOM:
        state.campaign.next_quest = (options.dark_master and _hand_picked(ctx)) or _drawn(ctx)


def _drawn(ctx: Ctx) -> str:
    table = ctx.content.random_quests
    return table[ctx.pick(sorted(table), "quest rooms")][ctx.roll()[0]]


def _hand_picked(ctx: Ctx) -> str:
    master, options = ctx.options.players, ctx.options
    quests = [
        q.id for q in ctx.content.quests.values() if q.number or q.id == options.custom_dungeon
    ]
    if not (first := pick_or_pass(ctx, master, "dm_quest", quests)):
        return ""
    second = pick_or_pass(ctx, master, "dm_second_quest", [q for q in quests if q != first])
    return pick_one(ctx, ctx.state.leader, "offered_quest", [first, second]) if second else first


def boxes(at: Position) -> dict[str, list[str]]:
    """What each of a dungeon's decks holds when the Quest starts, by the deck's name."""
    content, options = at.content, at.options
    chests = Counter[str](dict(content.box.chests.items()))
    chests["possessed"] *= options.possessed_chests
    set_cards = content.quests[at.state.dungeon.quest].set_cards
    return {
        "dungeon": [
            c.id for c in content.dungeon.values() if not c.skull and c.id not in set_cards
        ],
        "events": [*dict.fromkeys(options.only_events or content.events)],
        "encounters": [*dict.fromkeys(options.only_encounters or content.encounters)],
        "bosses": [*content.bosses],
        "chests": [*chests.elements()],
        "environments": [*content.environments] * options.environment_cards,
    }


def decks(dungeon: Dungeon) -> tuple[Deck, ...]:
    return (
        dungeon.cards, dungeon.event_deck, dungeon.encounter_deck, dungeon.boss_deck,
        dungeon.chest_pool, dungeon.environment_deck,
    )  # fmt: skip


def halves_of(quest: Quest) -> tuple[list[str], list[str]]:
    second = [*quest.second_half, *filter(None, [quest.room])]
    return [*[ANY_CARD] * quest.halves[0], *quest.first_half], [
        *[ANY_CARD] * quest.halves[1],
        *second,
    ]


def lay_out(at: Position, quest: Quest) -> None:
    """Make a fresh dungeon of the Quest's decks and its first tile, without an Archway yet."""
    state = at.state
    first = Placed(f"{quest.id} 0", quest.rooms[0]) if quest.drawing else Placed(quest.entrance)
    dungeon = state.dungeon = Dungeon(
        quest=quest.id,
        level=group_level(at) if at.options.campaign else 1,
        party_size=len(state.living),
        marker=Concealed(1, 1, WHEEL, at.options.who_sees("darkness")),
        bearer=state.leader,
        layout=Layout((first,)),
    )
    dungeon.heart, state.place = heart_size(at), "quest"
    stock = boxes(at)
    for deck in decks(dungeon):
        deck.shuffle(*stock[deck.name])
    for deck, cards in zip(dungeon.halves, halves_of(quest), strict=True):
        deck.shuffle(*cards)


def first_pile(dungeon: Dungeon) -> tuple[int, ...]:
    return (0,) * len(dungeon.halves[0]) + (1,) * len(dungeon.halves[1])


def begin_quest(ctx: Ctx) -> None:
    state, campaign = ctx.state, ctx.state.campaign
    quest = ctx.content.quests[campaign.next_quest]
    retold = "" if campaign.quests else ctx.options.prologue
    ctx.emit(QuestBegan, quest.id, retold or quest.prologue.strip())
    ctx.emit(Narrated, f"The objective: {all_of(quest.objective)}")
    for card in filter(None, (campaign.chapter, quest.id)):
        ctx.emit(Fired, card)
    campaign.next_quest, campaign.just_left = "", False
    campaign.dread = dread_marker(ctx.content)
    lay_out(ctx, quest)
    dungeon = state.dungeon
    for deck in loot_decks(state).values():
        deck.reshuffle()
    free = list(board(ctx).marked(EXIT, 0))
    for number, each in enumerate(state.living):
        each.square, each.room, each.round_loot = free[number], 0, 0
        each.stamina, each.spent_stamina = values(ctx, each)["endurance"], 0
        each.stamina_due = ()
    if ctx.options.campaign:
        begin_day(ctx)
    if quest.drawing:
        show_features(ctx, 0)
    else:
        dungeon.set_aside = first_pile(dungeon)  # until there is an Archway for it
        add_archway(
            ctx, 0, laid_out(ctx.content, dungeon.layout.tiles[0]).doorways[0], REGULAR_DOOR
        )
        dungeon.piles[0], dungeon.set_aside = dungeon.set_aside, ()


def take_places(ctx: Ctx) -> None:
    state, quest = ctx.state, quest_of(ctx)
    free = list(board(ctx).marked(EXIT, 0))
    for each in state.living:
        square = pick_square(ctx, each.seat, "start_square", each.id, free)
        free.remove(square)
        for other in state.living:  # those yet to choose only wait on the stairs
            if other.square == square:
                other.square = each.square
        each.square = square
    for each in state.living if quest.bonus else ():
        each.boons += tuple(Boon(s, add, "quest", quest.id) for s, add in quest.bonus.items())
        apply_new_values(ctx, each)
