"""Setting up a table for a test. The helpers change the state that `arrange` is given."""

from collections.abc import Sequence
from typing import Any

from tabletop_engine.core import Arranging, Chooser, Concealed, Square, set_fields, without_any

from ..aliases import Table
from ..cards import REGULAR_DOOR
from ..options import RANDOM
from ..queries.geometry import laid_out
from ..queries.shapes import EXIT
from ..queries.sheets import values
from ..queries.table import adjacent_accursed, board, cards_out, miniatures_left, occupied, seats_of
from ..queries.tile_fitting import fittings, squares_in_use
from ..rules.monsters.spawning import free_of, new_monster
from ..rules.setup import boxes, decks, first_pile, lay_out
from ..state import ANY_CARD, Accursed, Archway, Dungeon, Layout, Monster, Settlement, State


def place_accursed(
    state: State, at: Square | None = None, *, seat: int = 0, **fields: Any
) -> Accursed:
    """Move an Accursed, and set any of their fields."""
    accursed = set_fields(state.party[seat], **fields)
    accursed.square = at or accursed.square
    return accursed


def place_monster(state: State, kind: str, at: Square, **fields: Any) -> Monster:
    """Add a Monster, numbered after those of its kind. Its size and Target are filled in."""
    number = 1 + sum(each.kind == kind for each in state.dungeon.monsters)
    monster = set_fields(Monster(id=f"{kind}_{number}", kind=kind, square=at), **fields)
    state.dungeon.monsters.append(monster)
    return monster


def leave_turns_to(state: State, *figures: str) -> None:
    """Let only these Accursed and Monster types still have a turn this Round."""
    everyone = [each.id for each in state.party] + [each.kind for each in state.dungeon.monsters]
    state.dungeon.acted = without_any(dict.fromkeys(everyone), *figures)


def leave_dungeon(state: State) -> None:
    """Put a campaign between two adventures, with one Quest won."""
    if state.place == "quest":
        state.campaign.quests, state.campaign.day = ((state.dungeon.quest, True),), 1
    state.dungeon, state.place = Dungeon(), "nowhere"


def start_journey(state: State, kind: str = "hamlet", days: int = 3) -> None:
    leave_dungeon(state)
    state.place, state.campaign.destination = "journey", kind
    state.campaign.days_left = Concealed(days, 0, len(state.campaign.journey_deck))


def enter_settlement(state: State, kind: str = "hamlet", specials: Sequence[str] = ()) -> None:
    leave_dungeon(state)
    campaign, state.place = state.campaign, "settlement"
    campaign.settlements += (Settlement("Old Creek", kind, (0,) * len(state.party), (*specials,)),)
    campaign.here, campaign.inside = len(campaign.settlements) - 1, tuple(seats_of(state.party))


def _quiet(table: Table) -> None:
    """The party on the stairs with their Starting Equipment alone, in Round 1, Darkness 3."""
    state, content, options = table.state, table.content, table.options
    named = options.accursed or tuple(each.sheet for each in options.veterans)
    sheets = [*named, *(each for each in content.accursed if each not in named)]
    for each, sheet in zip(state.party, sheets * len(state.party), strict=False):
        each.sheet, each.equipped = sheet, content.accursed[sheet].items
        each.stamina = values(table, each)["endurance"]
    quest = options.custom_dungeon or options.quest
    lay_out(table, content.quests[content.first_quest if quest in ("", RANDOM) else quest])
    dungeon = state.dungeon
    dungeon.round, dungeon.darkness = 1, 3
    first = dungeon.layout.tiles[0]
    ways = laid_out(content, first).doorways[: None if first.card else 1]
    archways = [Archway(way.squares, way.facing, 0, REGULAR_DOOR, leads=way.leads) for way in ways]
    dungeon.layout = Layout((first,), tuple(archways))
    dungeon.piles = dict.fromkeys(range(len(ways)), first_pile(dungeon))
    for each, square in zip(state.party, board(table).marked(EXIT), strict=False):
        each.square = square
    state.campaign.chapter = content.box.first_chapter if options.narrative else ""


def _tidy(table: Table) -> None:
    state, content = table.state, table.content
    dungeon = state.dungeon
    for deck in (state.loot, state.rare_loot):
        box = content.item_decks[deck.name]
        deck.restock([*box, *(c for c in state.copies if c in box)], cards_out(table))
    state.campaign.dread.seen_by = table.options.who_sees("dread")
    state.campaign.days_left.seen_by = table.options.who_sees("journey")
    if state.place != "quest":
        return
    lying = [each.what for each in dungeon.events + dungeon.fixtures + dungeon.chests]
    lying += [each.card for each in dungeon.layout.tiles]
    stock = boxes(table)
    for deck in decks(dungeon):
        deck.restock(stock[deck.name], [*lying, *dungeon.fought])
    for each in state.party:
        tiles = board(table).tiles_at.get(each.square, (0,))
        each.room = each.room if each.room in tiles else tiles[0]
    for monster in dungeon.monsters:
        monster.size = 1 + ("large" in content.monsters[monster.kind].keywords)
        near = seats_of(adjacent_accursed(table, monster))
        monster.target = monster.target if monster.target in near else next(iter(near), None)
    dungeon.fighting = dungeon.fighting or bool(dungeon.monsters)


def _scatter(table: Table, choose: Chooser) -> None:
    state, content = table.state, table.content
    dungeon = state.dungeon
    dungeon.marker.value, dungeon.heart = choose(range(1, 13)), choose(range(dungeon.heart + 1))
    pile = dungeon.piles[0]
    if len(pile) > 1 and dungeon.halves[pile[0]].pool[:1] == [ANY_CARD]:
        card, way = content.dungeon[choose(dungeon.cards.pool)], dungeon.layout.archways[0]
        ways = fittings(content, card, way, squares_in_use(content, dungeon.layout, but_archway=0))
        entrance, placed = next(iter(ways.items()))
        out = laid_out(content, placed).doorways[entrance - 1]
        if out.squares != way.squares:
            archways = (
                Archway(way.squares, way.facing, 0, "", 1),
                Archway(*out[:2], 1, REGULAR_DOOR),
            )
            dungeon.layout = Layout((*dungeon.layout.tiles, placed), archways)
            dungeon.piles = {1: pile[1:]}
            dungeon.halves[pile[0]].take(ANY_CARD)
            dungeon.halves[pile[0]].discard(ANY_CARD)
    floor = sorted(board(table).walkable)
    for each in state.party:
        have = values(table, each)
        each.square = choose([s for s in floor if s not in occupied(table, each)])
        each.wounds, each.insanity = choose(range(have["health"])), choose(range(have["sanity"]))
        each.belt = tuple(choose(list(content.consumables)) for _ in range(choose(range(2))))
    for _ in range(choose(range(4))):
        monster = new_monster(table, choose(list(content.monsters)))
        free = free_of(table, floor, monster.size, occupied(table))
        if free and miniatures_left(table, monster.kind):
            monster.square = choose(free)
            dungeon.monsters.append(monster)


ARRANGING = Arranging(quiet=_quiet, at="round", tidy=_tidy, scatter=_scatter)
