"""Rulebook, Exploration: laying a tile, its Exits, and what is found on it."""

from operator import itemgetter
from typing import Any

from attrs import evolve

from tabletop_engine.core import (
    EVERYONE,
    Binding,
    Drawn,
    Fired,
    RuleError,
    Square,
    pick_one,
    pick_or_pass,
    step,
    turned,
    with_at,
)

from ...actions import Concerning, Entrance, Explore
from ...aliases import Ctx
from ...cards import DungeonCard, Feature
from ...cards.words import steps
from ...events import Explored, Narrated
from ...queries.geometry import laid_out
from ...queries.shapes import Doorway
from ...queries.table import (
    bearer_of,
    board,
    nearest_free,
    occupied,
    quest_of,
    quest_room_round,
    referee,
    undealt,
)
from ...queries.tile_fitting import (
    archway_places,
    clear_places,
    fittings,
    lacks_room_beyond,
    squares_in_use,
)
from ...state import ANY_CARD, MASTERS_CHOICE, Archway, Dungeon, Layout, Mark, Placed
from ..figures import aim_light, pick_square
from ..moments import just_before, play_out
from ..monsters.spawning import Spawning, spawn_card
from ..rewards import check_fight_and_quest
from .darkness import advance_marker
from .decks import pick_from, place_chest, place_event
from .events_stage import resolve_fixture

TRIGGERS = ("door", "lever", "puzzle", "sight")
CONTENTS = ("encounter", "boss", "event", "chest")
MAX_CONTENTS = 10


def exploration_stage(ctx: Ctx) -> None:
    dungeon = ctx.state.dungeon
    if dungeon.monsters:
        return
    archways = dungeon.layout.archways
    ways = [Explore(number) for number in dungeon.piles if not archways[number].door]
    if ways:
        just_before(ctx, "explore")
        explore(ctx, ctx.ask(ctx.state.leader, "explore", ways).archway)
        check_fight_and_quest(ctx)


def explore(ctx: Ctx, number: int) -> None:
    dungeon, quest = ctx.state.dungeon, quest_of(ctx)
    tile, leads = len(dungeon.layout.tiles), dungeon.layout.archways[number].leads
    pile = dungeon.piles[number]
    if quest.drawing:
        card = ctx.content.room_cards[quest.rooms[leads]]
    else:
        name = dungeon.halves[pile[0]].draw(ctx)
        card = ctx.content.room_cards[_any_card(ctx) if name == ANY_CARD else name]
        dungeon.halves[pile[0]].discard(name)
    with ctx.event(Explored, card.id, number):
        del dungeon.piles[number]
        dungeon.set_aside += pile[1:]  # until the new Exits take them
        placed = (
            Placed(f"{quest.id} {leads}", card.id) if quest.drawing else _fit(ctx, card, number)
        )
        dungeon.layout = evolve(dungeon.layout, tiles=(*dungeon.layout.tiles, placed))
        change_archway(dungeon, number, beyond=tile)
        on_map = [each.card for each in dungeon.layout.tiles]
        wanted = [each for each in quest.set_cards if ctx.content.room_cards[each].must_be_found]
        last = card.must_be_found and all(on_map.count(c) >= wanted.count(c) for c in wanted)
        is_its_room = card.id == quest.room and not dungeon.uncorrected
        is_quest_room = (last or is_its_room) and quest_room_round(ctx) is None
        if last:
            dungeon.revealed = dungeon.round
        elif is_quest_room:
            dungeon.room_found = dungeon.round
        show_features(ctx, tile)
        if not quest.drawing and dungeon.revealed is None:
            _add_exits(ctx, card, number, pile[1:])
        _furnish(ctx, card, tile, is_quest_room)
        for each in ctx.state.living:
            if each.square in dungeon.layout.archways[number].squares:
                aim_light(ctx, each, Concerning("explore"))


def _any_card(ctx: Ctx) -> str:
    deck = ctx.state.dungeon.cards
    card = ctx.pick(deck.pool if ctx.state.dungeon.uncorrected else undealt(ctx), deck.name)
    deck.take(card)
    ctx.emit(Drawn, deck.name, card, EVERYONE)
    return card


def change_archway(dungeon: Dungeon, number: int, **changes: Any) -> None:
    archways = dungeon.layout.archways
    changed = with_at(archways, number, evolve(archways[number], **changes))
    dungeon.layout = evolve(dungeon.layout, archways=changed)


def _fit(ctx: Ctx, card: DungeonCard, number: int) -> Placed:
    content, layout = ctx.content, ctx.state.dungeon.layout
    busy = squares_in_use(content, layout, but_archway=number)
    ways = fittings(content, card, layout.archways[number], busy)
    if not ways:
        _move_exit(ctx, card, number, busy)
        ways = fittings(content, card, ctx.state.dungeon.layout.archways[number], busy)
    return ways[
        ctx.ask(referee(ctx), "entrance", [*map(Entrance, ways)], Concerning(card.id)).doorway
    ]


def _move_exit(ctx: Ctx, card: DungeonCard, number: int, busy: set[Square]) -> None:
    """Move an Archway, with whoever stands in it, to the nearest wall beyond which a tile fits."""
    state, content = ctx.state, ctx.content
    old = state.dungeon.layout.archways[number]
    for tile, places in archway_places(content, state.dungeon.layout, old.tile, number):
        if places := [place for place in places if fittings(content, card, place, busy)]:
            new = _pick_place(ctx, places)
            change_archway(state.dungeon, number, squares=new.squares, facing=new.facing, tile=tile)
            for each in state.party:
                if each.square in old.squares:
                    each.square, each.room = new.squares[old.squares.index(each.square)], tile
            for other in state.dungeon.bystanders:
                if not board(ctx).fits(other.square, other.size):
                    spots = nearest_free(ctx, new.squares[0], occupied(ctx, other), other.size)
                    other.square = spots[0]
            return
    raise RuleError(f"no wall of the dungeon has room for {card.name}")


def _pick_place(ctx: Ctx, places: list[Doorway]) -> Doorway:
    by_square = {place.squares[0]: place for place in places}
    return by_square[pick_square(ctx, referee(ctx), "exit", "archway", list(by_square))]


def _add_exits(ctx: Ctx, card: DungeonCard, entrance: int, pile: tuple[int, ...]) -> None:
    dungeon, content = ctx.state.dungeon, ctx.content
    tile, first = len(dungeon.layout.tiles) - 1, len(dungeon.layout.archways)
    count = min(card.exits, len(pile))
    field = board(ctx).distances(dungeon.layout.archways[entrance].squares, level=True)
    busy = squares_in_use(content, Layout(dungeon.layout.tiles), but_tile=tile)

    def depth(place: Doorway) -> int:
        return sum(field.get(step(each, turned(place.facing, 2)), 0) for each in place.squares)

    for added in range(count):
        layout, host = dungeon.layout, tile
        places = clear_places(
            content, layout, tile, [*laid_out(content, layout.tiles[tile]).doorways]
        )
        if not places:
            host, places = next(
                filter(itemgetter(1), archway_places(content, layout, tile)), (tile, [])
            )
            if not places:  # every wall is full, so the Exits so far share the cards
                count = added
                break
        elif len(places) <= count - added:
            places = places[:1]  # all of them are needed
        else:
            farthest = [each for each in places if depth(each) == max(map(depth, places))]
            if not any(lacks_room_beyond(each, busy) for each in farthest):
                places = farthest[:1] if len(farthest) <= count - added else farthest
        add_archway(ctx, host, _pick_place(ctx, places), card.door)
    exits = list(range(first, first + count))
    if any(pile[::-1][n::count] != pile[::-1][::count] for n in range(count)):
        start = ctx.ask(referee(ctx), "first_pile", [*map(Explore, exits)]).archway - first
        exits = exits[start:] + exits[:start]
    for offset, number in enumerate(exits):
        dungeon.piles[number] = pile[::-1][offset::count][::-1]
    if exits:
        dungeon.set_aside = dungeon.set_aside[: -len(pile)]


def add_archway(ctx: Ctx, tile: int, place: Doorway, door: str) -> int:
    dungeon = ctx.state.dungeon
    archway = Archway(place.squares, place.facing, tile, door, leads=place.leads)
    if ctx.options.dm_exploration:
        master = ctx.options.players
        trigger: Any = pick_one(ctx, master, "dm_trigger", TRIGGERS)
        lever = None
        if trigger == "lever":
            lever = pick_square(ctx, master, "dm_square", "lever", board(ctx).floors[tile])
        archway = evolve(archway, trigger=trigger, lever=lever)
    dungeon.layout = evolve(dungeon.layout, archways=(*dungeon.layout.archways, archway))
    return len(dungeon.layout.archways) - 1


def features_of(ctx: Ctx, tile: int) -> list[tuple[Feature, Square]]:
    placed = ctx.state.dungeon.layout.tiles[tile]
    features = ctx.content.room_cards[placed.card].features if placed.card else ()
    return [(each, step(turned(each.square, placed.quarters), placed.shift)) for each in features]


def show_features(ctx: Ctx, tile: int, searched: bool = False) -> None:
    """Mark a room's features, the hidden ones too once it is Searched, and any drawn Archways."""
    dungeon, concealed = ctx.state.dungeon, []
    for feature, square in features_of(ctx, tile):
        if feature.hidden and not searched:
            concealed.append(square)
        elif not any((each.tile, each.feature) == (tile, feature.id) for each in dungeon.marks):
            dungeon.marks += (Mark(tile, feature.id, square, used=not feature.do),)
            if feature.blocks:
                dungeon.layout = evolve(dungeon.layout, blocked=(*dungeon.layout.blocked, square))
    if quest_of(ctx).drawing:
        placed = dungeon.layout.tiles[tile]
        for place in laid_out(ctx.content, placed).doorways:
            known = [each.squares for each in dungeon.layout.archways]
            if place.squares in known:  # a second way into this room
                if dungeon.layout.archways[number := known.index(place.squares)].tile != tile:
                    change_archway(dungeon, number, beyond=tile)
                    dungeon.piles.pop(number, None)
            elif not any(square in concealed for square in place.squares):
                number = add_archway(ctx, tile, place, ctx.content.room_cards[placed.card].door)
                shapes = [each.shape for each in dungeon.layout.tiles]
                if (beyond := f"{dungeon.quest} {place.leads}") in shapes:
                    change_archway(dungeon, number, beyond=shapes.index(beyond))
                else:
                    dungeon.piles[number] = ()


def _furnish(ctx: Ctx, card: DungeonCard, tile: int, is_quest_room: bool) -> None:
    dungeon, quest = ctx.state.dungeon, quest_of(ctx)
    dungeon.focus = tile
    leader = bearer_of(ctx)
    just_before(ctx, "new_room", card.do + (quest.on_reveal if is_quest_room else ()), number=tile)
    with ctx.event(Fired, card.id):
        if card.chest and not ctx.options.dm_exploration:
            place_chest(ctx, tile)
        play_out(ctx, card.do, Binding(leader.seat, card.id, leader.id))
    if is_quest_room and quest.on_reveal:
        ctx.emit(Narrated, f"The Quest Room: {steps(quest.on_reveal)}")
        play_out(ctx, quest.on_reveal, Binding(leader.seat, quest.id, leader.id))
    if ctx.options.dm_exploration:
        _furnish_by_hand(ctx, tile)
    moves_marker = not dungeon.uncorrected if card.objective else not card.quest_room
    if moves_marker:
        just_before(ctx, "marker")
        advance_marker(ctx, tile)
    squares = laid_out(ctx.content, dungeon.layout.tiles[tile]).ground
    spans = [len({square[axis] for square in squares}) for axis in (0, 1)]
    if len(squares) == 16 and spans == [4, 4] and dungeon.environment_deck.can_draw():
        drawn = dungeon.environment_deck.draw(ctx)
        resolve_fixture(ctx, dungeon.environment_deck, drawn, tile, None)


def _furnish_by_hand(ctx: Ctx, tile: int) -> None:
    master, dungeon = ctx.options.players, ctx.state.dungeon
    for placed in range(MAX_CONTENTS):
        what = pick_or_pass(ctx, master, "dm_contents", CONTENTS, Concerning("placed", "", placed))
        if not what:
            return
        if what == "chest":
            place_chest(ctx, tile)
        elif what == "event":
            place_event(ctx, tile, MASTERS_CHOICE)
        else:
            deck = dungeon.boss_deck if what == "boss" else dungeon.encounter_deck
            spawn_card(ctx, Spawning(tile), pick_from(ctx, deck), what == "boss")
