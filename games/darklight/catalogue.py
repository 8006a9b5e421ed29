"""Every action that can be legal, and the checks on content."""

from collections import Counter
from collections.abc import Iterator

from attrs import fields

from tabletop_engine.core import ADD_ACTIONS, AROUND, Action, Grid, Outcome, block, find_all

from . import actions as act
from .cards import ATTRIBUTES, MAX_AREA, MAX_REACH, POSSESSED_CHEST, REGULAR_DOOR, Content, Quest
from .combat import BOTH, CLEAVES, UNARMED
from .conditions import Bring, Clear, Reach, Slay, Task
from .dark_master import INTERVENTIONS, MODES
from .days import HARDSHIPS
from .effects.flow import Choice, Later
from .effects.on_characters import Gain
from .effects.on_dungeon import PlaceSite, Spawn, Summon
from .exploration import CONTENTS, TRIGGERS
from .figures import MAX_PLACES
from .geometry import FAR, Board, laid_out
from .options import Options
from .powers import MAX_SOURCE
from .rewards import CLAIMS
from .search import CHEST, LOCKED_CHEST, ROOM
from .shapes import CHASM, EXIT, GOAL, drawn_rooms
from .state import MAX_SETTLEMENTS, Layout, Placed, accursed_id
from .trading import MONEY


def _sections(content: Content) -> list[object]:
    return [getattr(content, field.name) for field in fields(Content)]


def catalogue(content: Content, options: Options) -> Iterator[Action]:
    seats = range(options.players)
    party = [accursed_id(seat) for seat in seats]
    figures = party + [
        f"{card.id}_{number + 1}"
        for card in content.monsters.values()
        for number in range(card.miniatures * options.boxes)
    ]
    things = (*content.items, *content.consumables)
    tiles = 1 + max(sum(quest.halves) + len(quest.set_cards) for quest in content.quests.values())
    doorways = max(len(shape.doorways) for shape in content.shapes.values())
    archways = tiles * doorways
    weapons = [item.id for item in content.items.values() if item.damage]
    yield from (act.Move(*offset) for offset in block((-MAX_REACH, -MAX_REACH), 2 * MAX_REACH + 1))
    yield from (act.Tumble(*by) for by in AROUND)
    span = MAX_REACH + MAX_AREA
    yield from (act.Aim(*offset) for offset in block((-span, -span), 2 * span + 1))
    yield from (act.Attack(f, weapon) for f in figures for weapon in (*weapons, BOTH, UNARMED))
    yield from (act.Attack(each, kind) for each in party for kind in ("melee", "ranged"))
    yield from map(act.Target, figures)
    yield from map(act.GoNext, (*party, *content.monsters))
    yield from (kind(seat) for kind in (act.Name, act.Resurrect) for seat in seats)
    yield from map(act.Place, range(MAX_PLACES))
    yield from map(act.Room, range(tiles))
    yield from (kind(number) for kind in (act.Explore, act.Open) for number in range(archways))
    yield from map(act.Entrance, range(doorways))
    yield from (kind(i) for kind in (act.Equip, act.Unequip, act.Sell) for i in content.items)
    yield from (kind(thing) for kind in (act.Discard, act.Buy) for thing in things)
    yield from (kind(thing) for kind in (act.Give, act.Take) for thing in things + MONEY)
    yield from (act.Use(name) for name in content.powers if name in content.usable)
    yield from map(act.Spend, range(1, MAX_SOURCE + 1))
    yield from map(act.Search, (CHEST, LOCKED_CHEST, ROOM, *content.fixtures))
    yield from (act.Operate(f.id) for card in content.room_cards.values() for f in card.features)
    yield from map(act.Embark, ("quest", "journey", "settlement_quest"))
    yield from map(act.Return, range(MAX_SETTLEMENTS))
    yield from map(act.Lasts, range(1, len(content.journeys) + 1))
    yield from (kind(name) for kind in (act.GoTo, act.Seek) for name in content.locations)
    yield from (act.Perform(a.id) for each in content.locations.values() for a in each.activities)
    yield from map(act.Intervene, INTERVENTIONS)
    yield from (*CLEAVES, *CLAIMS, *ADD_ACTIONS, act.Trade(), act.Agree(), act.Refuse())
    yield from (act.Rest(), act.Stand(), act.Escape(), act.Reroll(), act.Evade(), act.Heal())
    yield from (act.Exchange(), act.Remain(), act.Leave())
    for names in (
        content.accursed, content.spells, content.consumables, content.skills, content.abilities,
        content.quests, content.chapters, content.settlements, content.locations, content.monsters,
        content.events, content.fights, content.stakes, content.box.prefixes, content.box.suffixes,
        ATTRIBUTES, HARDSHIPS, MODES, TRIGGERS, CONTENTS,
        [card.terrain for card in content.journeys.values()],
        [special.id for card in content.monsters.values() for special in card.specials],
        [option.id for each in find_all(Choice, _sections(content)) for option in each.options],
    ):  # fmt: skip
        yield from map(act.Pick, names)


def cards_that_fire(content: Content) -> Iterator[str]:
    """Cards with only a standing bonus are not here: they never do anything at one moment."""
    yield from (name for name in content.powers if name in content.usable)
    yield from (card.id for card in content.items.values() if card.on_kill)
    yield from (card.id for card in content.skills.values() if card.on_kill)
    yield from (special.id for card in content.monsters.values() for special in card.specials)
    yield from (*content.events, *content.environments, *content.fights, *content.dungeon)
    yield from (*content.doors, *content.quests, *content.journeys, *content.locations)


def check_content(content: Content) -> Iterator[str]:
    needed = {
        "tables": ["box"], "doors": [REGULAR_DOOR], "monsters": [POSSESSED_CHEST],
        "hazards": ["journey", "settlement"],
    }  # fmt: skip
    missing = [
        f"{s}.{id_}" for s, ids in needed.items() for id_ in ids if id_ not in getattr(content, s)
    ]
    missing += [s for s in ("accursed", "consumables", "settlements") if not getattr(content, s)]
    if missing:
        yield f"the game cannot do without {', '.join(missing)}"
        return
    yield from _check_charts(content)
    yield from _check_cards(content)
    yield from _check_outcomes(content)
    for tile in content.tiles:
        yield from _check_tile(content, tile)
    for quest in content.quests.values():
        yield from (f"quests.{quest.id}: {problem}" for problem in _check_quest(content, quest))


def _check_charts(content: Content) -> Iterator[str]:
    if sorted(each.roll for each in content.injuries.values()) != list(range(2, 13)):
        yield "injuries: each 2d6 result needs exactly one Injury"
    if any(len(chart.entries) != 6 for chart in content.hazards.values()):
        yield "hazards: each chart needs 6 entries"
    if not all(chart.entries for chart in content.burns.values()):
        yield "burns: each Branch needs an entry"
    if not len(content.box.prefixes) == len(content.box.suffixes) == 36:
        yield "tables.box: there must be 36 prefixes and 36 suffixes"
    if not all(0 <= uses <= 6 for uses in content.box.heart_uses):
        yield "tables.box: the Cursed Heart has 0 to 6 Uses"
    rooms = content.random_quests
    if not rooms or any(sorted(quests) != [1, 2, 3, 4, 5, 6] for quests in rooms.values()):
        yield "quests: each Quest Room needs Quests numbered 1 to 6"
    yield from (
        f"locations.{c.id}: events needs 11 entries"
        for c in content.locations.values()
        if len(c.events) != 11
    )
    for family in (
        (content.items, content.consumables, content.spells, content.miracles, content.skills),
        (content.events, content.environments, content.sites),
        (content.encounters, content.bosses),
        (content.dungeon, content.rooms),
    ):
        ids = Counter(id_ for section in family for id_ in section)
        yield from (f"two cards have the id {id_!r}" for id_, count in ids.items() if count > 1)


def _check_cards(content: Content) -> Iterator[str]:
    for card in content.monsters.values():
        if not card.levels or len(set(card.perks)) != 6 or any(r.perks > 6 for r in card.levels):
            yield f"monsters.{card.id}: needs levels, 6 different Perks and at most 6 a level"
        if card.behaviour == "ranged" and card.ranged is None:
            yield f"monsters.{card.id}: a Ranged Monster needs a ranged attack"
    for fight in content.fights.values():
        if len(fight.line_ups) != 4:
            yield f"{fight.id}: needs a line-up for each of the four party sizes"
    for power in content.powers.values():
        if power.range > MAX_REACH or not 1 <= power.area <= MAX_AREA:
            yield f"{power.id}: range is at most {MAX_REACH}, and area 1 to {MAX_AREA}"
    for miracle in content.miracles.values():
        regained = [gain for gain in find_all(Gain, miracle.do) if gain.what == "faith"]
        if miracle.cost < 1 or regained:
            yield f"miracles.{miracle.id}: it could be invoked for ever: it must use up Faith"
    for spell in content.spells.values():
        if any(gain.what == "source" for gain in find_all(Gain, spell.do)):
            yield f"spells.{spell.id}: it could be cast for ever: it must use up Source"
    for room in content.dungeon.values():
        if not room.tile or room.exits < 1:
            yield f"dungeon.{room.id}: needs a tile and at least 1 Exit"
    for door in content.doors.values():
        if door.opens_on > 6:
            yield f"doors.{door.id}: it could never be opened"


def _check_outcomes(content: Content) -> Iterator[str]:
    """A task asks about the Quest under way, so it cannot be tested where there may be none."""
    for field in fields(Content):
        on_the_road = field.name in ("journeys", "locations", "hazards")
        for card in getattr(content, field.name).values():
            outcomes, name = list(find_all(Outcome, card)), f"{field.name}.{card.id}"
            if any(
                isinstance(o, Choice) and (not o.options or o.options[-1].needs) for o in outcomes
            ):
                yield f"{name}: the last option of each choice must need nothing"
            questless = card if on_the_road else [o for o in outcomes if isinstance(o, Later)]
            for tag in dict.fromkeys(task.tag for task in find_all(Task, questless)):
                yield f"{name}: {tag} needs a Quest under way, and this happens between Quests"


def _check_tile(content: Content, tile: str) -> Iterator[str]:
    shape = laid_out(content, Placed(tile))
    floor = [square for square, mark in shape.ground.items() if mark != CHASM]
    if not (floor and shape.doorways):
        yield f"tiles.{tile}: needs a floor and a place for an Archway"
        return
    ground = Board(content, Layout((Placed(tile),)))
    if not len(ground.reach(floor[0], FAR)) == len(ground.distances((floor[0],))) == len(floor):
        yield f"tiles.{tile}: some square cannot be reached from some other"


def _check_quest(content: Content, quest: Quest) -> Iterator[str]:
    cards = [content.room_cards[name] for name in quest.set_cards]
    if quest.drawing:
        yield from _check_drawing(content, quest)
    else:
        free = [c for c in content.dungeon.values() if not c.skull and c not in cards]
        if not 0 <= min(quest.halves) <= sum(quest.halves) <= len(free):
            yield f"its halves must take 0 to {len(free)} random Dungeon cards"
        if not (sum(quest.halves) or cards) or not all(card.tile for card in cards) or quest.rooms:
            yield "its Dungeon deck needs cards, each with a tile, and no drawn rooms"
        if list(content.shapes[quest.entrance].ground.values()).count(EXIT) < 4:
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
    goals = any(GOAL in content.shapes[card.tile].ground.values() for card in cards if card.tile)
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
