"""The checks that content must pass, and the cards that can be seen to fire."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Final

from tabletop_engine.core import (
    AROUND,
    Described,
    Grid,
    find_all,
    found_on_cards,
    hidden_twins,
    missing_cards,
    shared_ids,
    step,
    too_few,
    turned,
    unknown_names,
)

from ..cards import POSSESSED_CHEST, REGULAR_DOOR, Content, DungeonCard, Quest
from ..options import RANDOM
from ..queries.geometry import FAR, Board, laid_out
from ..queries.shapes import CHASM, EXIT, GOAL, drawn_rooms, shapes_in
from ..rules.accursed.search import CHEST, LOCKED_CHEST, ROOM
from ..rules.accursed.trading import MONEY
from ..rules.combat import BOTH, UNARMED
from ..state import ANY_CARD, FACE_DOWN, MASTERS_CHOICE, Layout, Placed
from ..vocabulary.conditions import Owns
from ..vocabulary.costs import HandOver
from ..vocabulary.effects.flow import Choose
from ..vocabulary.effects.on_campaign import Acquire, Forfeit
from ..vocabulary.effects.on_characters import Gain, Supply
from ..vocabulary.effects.on_world import PlaceSite, Spawn, Summon
from ..vocabulary.objectives import Bring, Clear, Reach, Slay, Task
from .settings import check_settings
from .unread import check_unread_fields

MAX_MINIATURES: Final = 25_000
"""The catalogue has an attack on each miniature with each weapon."""


def cards_that_fire(content: Content) -> Iterator[str]:
    """Those that a sweep should see. A standing bonus fires too, but only if its value comes up."""
    yield from (name for name in content.powers if name in content.usable)
    yield from (card.id for card in content.items.values() if card.on_kill or card.damage)
    yield from (card.id for card in content.skills.values() if card.on_kill)
    yield from (special.id for card in content.monsters.values() for special in card.specials)
    yield from (*content.events, *content.environments, *content.fights, *content.dungeon)
    yield from (*content.doors, *content.quests, *content.journeys, *content.locations)


def check_content(content: Content) -> Iterator[str]:
    missing = [
        *missing_cards(
            content,
            tables=["box"],
            doors=[REGULAR_DOOR],
            monsters=[POSSESSED_CHEST],
            hazards=["journey", "settlement"],
        ),
        *too_few(content, accursed=1, consumables=1, settlements=1),
    ]
    if missing:
        yield from missing
        return
    yield from _check_ids(content)
    yield from check_unread_fields(content)
    yield from check_settings(content)
    yield from _check_charts(content)
    yield from _check_cards(content)
    yield from _check_outcomes(content)
    for tile in content.tiles:
        yield from _check_tile(content, tile)
    for where, room in _cards_in(content, "dungeon", "rooms"):
        yield from hidden_twins(where, [each.id for each in room.features])
        yield from (f"{where}: {problem}" for problem in _check_obstacles(content, room))
    for quest in content.quests.values():
        yield from (f"quests.{quest.id}: {problem}" for problem in _check_quest(content, quest))


def _cards_in(content: Content, *sections: str) -> Iterator[tuple[str, Any]]:
    for section in sections:
        yield from ((f"{section}.{id_}", card) for id_, card in getattr(content, section).items())


def _check_charts(content: Content) -> Iterator[str]:
    if sorted(each.roll for each in content.injuries.values()) != list(range(2, 13)):
        yield "injuries: each 2d6 result needs exactly one Injury"
    if any(len(chart.entries) != 6 for chart in content.hazards.values()):
        yield "hazards: each chart needs 6 entries"
    if not all(chart.entries for chart in content.burns.values()):
        yield "burns: each Branch needs an entry"
    if not len(content.box.prefixes) == len(content.box.suffixes) == 36:
        yield "tables.box: there must be 36 prefixes and 36 suffixes"
    if content.numbers.warden_space > content.measures.dread_spaces:
        yield "numbers: warden_space is off the Dread Wheel, whose size is measures.dread_spaces"
    rooms = content.random_quests
    if not rooms or any(sorted(quests) != [1, 2, 3, 4, 5, 6] for quests in rooms.values()):
        yield "quests: each Quest Room needs Quests numbered 1 to 6"
    yield from (
        f"locations.{c.id}: events needs 11 entries"
        for c in content.locations.values()
        if len(c.events) != 11
    )
    if all(quest.custom for quest in content.quests.values()):
        yield "quests: there must be one that is not custom"


def _check_ids(content: Content) -> Iterator[str]:
    """Names that meet in the state or in a decision must differ."""
    powers = ("items", "consumables", "spells", "miracles", "skills")
    yield from shared_ids(content, *powers, reserved=(BOTH, UNARMED, *MONEY))
    on_tiles = (CHEST, LOCKED_CHEST, ROOM, FACE_DOWN, MASTERS_CHOICE)
    yield from shared_ids(content, "events", "environments", "sites", reserved=on_tiles)
    yield from shared_ids(content, "encounters", "bosses")
    yield from shared_ids(content, "dungeon", "rooms", reserved=[ANY_CARD])
    yield from shared_ids(content, "monsters", reserved=["accursed"])
    yield from shared_ids(content, "quests", reserved=[RANDOM])
    for place in content.locations.values():
        yield from hidden_twins(f"locations.{place.id}", [each.id for each in place.activities])
    for monster in content.monsters.values():
        yield from hidden_twins(f"monsters.{monster.id}", [each.id for each in monster.specials])


def _check_cards(content: Content) -> Iterator[str]:
    if sum(card.miniatures for card in content.monsters.values()) > MAX_MINIATURES:
        yield f"monsters: there can be at most {MAX_MINIATURES} miniatures in all"
    for card in content.monsters.values():
        if not card.levels or len(set(card.perks)) != 6:
            yield f"monsters.{card.id}: needs levels and 6 different Perks"
        if card.behaviour == "ranged" and card.ranged is None:
            yield f"monsters.{card.id}: a Ranged Monster needs a ranged attack"
    for where, fight in _cards_in(content, "encounters", "bosses"):
        if len(fight.line_ups) != 4:
            yield f"{where}: needs a line-up for each of the four party sizes"
    for miracle in content.miracles.values():
        if any(gain.track == "faith" for gain in find_all(Gain, miracle.do)):
            yield f"miracles.{miracle.id}: it could be invoked for ever: it must use up Faith"
    for spell in content.spells.values():
        if any(gain.track == "source" for gain in find_all(Gain, spell.do)):
            yield f"spells.{spell.id}: it could be cast for ever: it must use up Source"
    for room in content.dungeon.values():
        if not room.tile or room.exits < 1:
            yield f"dungeon.{room.id}: needs a tile and at least 1 Exit"


def _check_outcomes(content: Content) -> Iterator[str]:
    for where, part in found_on_cards(Described, content):
        yield from _check_part(content, where, part)


def _check_part(content: Content, name: str, part: Described) -> Iterator[str]:
    if isinstance(part, Choose):
        if not part.options or part.options[-1].conditions or part.options[-1].costs:
            yield f"{name}: the last option of each choice must need nothing"
        yield from hidden_twins(name, [each.label for each in part.options])
    elif isinstance(part, (Acquire, Forfeit, Owns)):
        known = [*content.box.upkeep] + ["home"] * (not isinstance(part, Forfeit))
        if not isinstance(part, Acquire):
            known += [*content.consumables, *content.items]
        yield from (f"{name}: {line}" for line in unknown_names("possession", [part.what], known))
    thing = part.what if isinstance(part, Forfeit) else ""
    thing = part.thing if isinstance(part, (Supply, HandOver)) else thing
    if thing in content.items and content.items[thing].slot == "heirloom":
        yield f"{name}: {thing} is an Heirloom, which is never gained or lost"


def _check_tile(content: Content, tile: str) -> Iterator[str]:
    shape = laid_out(content, Placed(tile))
    floor = [square for square, mark in shape.ground.items() if mark != CHASM]
    if not (floor and shape.doorways):
        yield f"tiles.{tile}: needs a floor and a place for an Archway"
        return
    ground = Board(content, Layout((Placed(tile),)))
    if not len(ground.reach(floor[0], FAR)) == len(ground.distances((floor[0],))) == len(floor):
        yield f"tiles.{tile}: some square cannot be reached from some other"


def _check_obstacles(content: Content, room: DungeonCard) -> Iterator[str]:
    blocked = tuple(each.square for each in room.features if each.blocks and not each.hidden)
    if not (room.tile and blocked):
        return
    placed = Placed(room.tile, blank=room.blank)
    ground = Board(content, Layout((placed,), blocked=blocked))
    floor = ground.floors[0]
    if any(square not in ground.ground for square in blocked):
        yield "a feature that blocks must stand on its tile"
    elif not floor or len(ground.reach(floor[0], FAR)) < len(floor):
        yield "its features cut off part of its tile"
    elif any(
        ground.walkable.isdisjoint(step(square, turned(way.facing, 2)) for square in way.squares)
        for way in laid_out(content, placed).doorways
    ):
        yield "its features block a place for an Archway"


def _check_quest(content: Content, quest: Quest) -> Iterator[str]:
    cards = [content.room_cards[name] for name in quest.set_cards]
    if quest.drawing:
        yield from _check_drawing(content, quest)
    else:
        free = [card for card in content.dungeon.values() if not (card.skull or card in cards)]
        if sum(quest.halves) > len(free):
            yield f"its halves must take 0 to {len(free)} random Dungeon cards"
        if not (sum(quest.halves) or cards) or not all(card.tile for card in cards) or quest.rooms:
            yield "its Dungeon deck needs cards, each with a tile, and no drawn rooms"
        if list(shapes_in(content)[quest.entrance].ground.values()).count(EXIT) < 4:
            yield "its entrance needs 4 starting squares"
    if not quest.objective or not all(isinstance(task, Task) for task in quest.objective):
        yield "its objective must be one or more tasks"
    sites = Counter[str]()
    for each in find_all(PlaceSite, [quest.on_reveal, cards]):
        sites[each.site] += each.count
    for site, count in list(sites.items()):  # a Search may uncover another site
        for each in find_all(PlaceSite, content.sites[site].search):
            sites[each.site] += each.count * count
    scripts = [quest.on_reveal, quest.each_round, cards]
    named = [content.fights[each.card] for each in find_all(Spawn, scripts) if each.card]
    foes = [kind for card in named for line_up in card.line_ups for kind in line_up]
    foes += [each.monster for each in find_all(Summon, scripts)]
    goals = any(
        GOAL in shapes_in(content)[card.tile].ground.values() for card in cards if card.tile
    )
    for task in quest.objective:
        if (
            (isinstance(task, (Clear, Bring)) and sites[task.site] < task.count)
            or (isinstance(task, Slay) and task.monster not in foes)
            or (isinstance(task, Reach) and not goals)
        ):
            yield f"nothing in it makes it possible to {task.text}"


def _check_drawing(content: Content, quest: Quest) -> Iterator[str]:
    shapes = drawn_rooms(quest.drawing)
    if len(shapes) != len(quest.rooms) or not shapes or any(quest.halves) or quest.room:
        yield "a drawn map needs a card for each of its rooms, and no Dungeon deck"
        return
    if list(shapes[0].ground.values()).count(EXIT) < 4:
        yield "room 0 needs 4 starting squares"
    floors = [square for shape in shapes for square in shape.ground]
    gaps = [square for shape in shapes for way in shape.doorways for square in way.squares]
    cards = [content.room_cards[name] for name in quest.rooms]
    blocked = [each.square for card in cards for each in card.features if each.blocks]
    floor = Grid([s for s in floors + gaps if s not in blocked], diagonals=True).graph()
    if any(way.leads < 0 for shape in shapes for way in shape.doorways):
        yield "an Archway leads nowhere"
    elif not all(shape.ground for shape in shapes) or not floor.is_connected():
        yield "some of it cannot be reached from the entrance"
    for number, shape in enumerate(shapes):
        others = set(floors).difference(shape.ground)
        if any((x + dx, y + dy) in others for x, y in shape.ground for dx, dy in AROUND):
            yield f"room {number} touches another room, with no wall between"
