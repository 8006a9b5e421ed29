"""Tables in a dungeon: a fresh one, any valid one, and one where a card may soon take effect."""

from attrs import evolve

from tabletop_engine.core import Chooser, find_all, step, turned, with_at, without_any

from ..aliases import Table
from ..cards import (
    ATTRIBUTES,
    POSSESSED_CHEST,
    REGULAR_DOOR,
    DungeonCard,
    Item,
    Miracle,
    Power,
    Quest,
    Skill,
    Spell,
)
from ..options import RANDOM
from ..queries.geometry import laid_out
from ..queries.shapes import EXIT, GOAL
from ..queries.sheets import group_level, values, wounds_left
from ..queries.table import board, miniatures_left, nearest_free, occupied, quest_of, undealt
from ..queries.tile_fitting import clear_places, fittings, squares_in_use
from ..rules.accursed.items import can_equip, in_the_way
from ..rules.accursed.tracks import spend_stamina, within_limits
from ..rules.monsters.spawning import free_of, new_monster
from ..rules.setup import boxes, first_pile, lay_out
from ..state import ANY_CARD, FACE_DOWN, WHEEL, Accursed, Archway, Layout, Lying, Mark, Monster
from ..vocabulary import objectives
from ..vocabulary.effects.on_world import Spawn


def take_sheet(table: Table, accursed: Accursed, sheet: str) -> None:
    accursed.sheet, accursed.equipped = sheet, table.content.accursed[sheet].items
    accursed.stamina = values(table, accursed)["endurance"]


def enter_dungeon(table: Table, quest: Quest) -> None:
    lay_out(table, quest)
    dungeon = table.state.dungeon
    dungeon.round, dungeon.darkness = 1, 3
    first = dungeon.layout.tiles[0]
    ways = laid_out(table.content, first).doorways[: None if first.card else 1]
    archways = [Archway(way.squares, way.facing, 0, REGULAR_DOOR, leads=way.leads) for way in ways]
    dungeon.layout = Layout((first,), tuple(archways))
    dungeon.piles = dict.fromkeys(range(len(ways)), first_pile(dungeon))
    _mark_features(table, 0)
    for each, square in zip(table.state.party, board(table).marked(EXIT), strict=False):
        each.square = square


def _mark_features(table: Table, tile: int) -> None:
    """As in a room that has been Searched, since all its Archways are on the map."""
    dungeon = table.state.dungeon
    placed = dungeon.layout.tiles[tile]
    for feature in table.content.room_cards[placed.card].features if placed.card else ():
        square = step(turned(feature.square, placed.quarters), placed.shift)
        dungeon.marks += (Mark(tile, feature.id, square, used=not feature.do),)
        if feature.blocks and not feature.hidden:
            dungeon.layout = evolve(dungeon.layout, blocked=(*dungeon.layout.blocked, square))


def scatter(table: Table, choose: Chooser) -> None:
    state, content = table.state, table.content
    dungeon = state.dungeon
    dungeon.marker.value, dungeon.heart = choose(range(1, 13)), choose(range(dungeon.heart + 1))
    pile = dungeon.piles[0]
    if len(pile) > 1 and dungeon.halves[pile[0]].pool[:1] == [ANY_CARD]:
        _explore(table, ANY_CARD, content.dungeon[choose(undealt(table))])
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


def _explore(table: Table, name: str, card: DungeonCard) -> bool:
    """Lay `card`, which its half holds as `name`, beyond the newest Archway, if it fits there."""
    content, dungeon = table.content, table.state.dungeon
    layout = dungeon.layout
    tile, number = len(layout.tiles), len(layout.archways) - 1
    way, (half, *rest) = layout.archways[number], dungeon.piles[number]
    busy = squares_in_use(content, layout, but_archway=number)
    for placed in fittings(content, card, way, busy).values():
        archways = with_at(layout.archways, number, evolve(way, door="", beyond=tile))
        grown = Layout((*layout.tiles, placed), archways)
        exits = clear_places(content, grown, tile, [*laid_out(content, placed).doorways])
        if exits or not rest:
            ahead = [each for each in exits if each.facing == way.facing] or exits
            onward = [Archway(*each[:2], tile, card.door) for each in ahead[:1] if rest]
            dungeon.layout = Layout(grown.tiles, (*archways, *onward), layout.blocked)
            _mark_features(table, tile)
            dungeon.piles = {number + 1: tuple(rest)} if rest else {}
            dungeon.halves[half].take(name)
            dungeon.halves[half].discard(name)
            if name == ANY_CARD:
                dungeon.cards.take(card.id)
            return True
    return False


def stage_in_dungeon(table: Table, card: str, choose: Chooser) -> str | None:
    content, dungeon = table.content, table.state.dungeon
    if card in content.powers:
        return _power_in_hand(table, content.powers[card], choose)
    if card in content.quests:
        return _objective_met(table, content.quests[card], choose)
    if card in content.doors:
        return _at_a_door(table, card)
    stock = boxes(table)
    if card in stock["events"]:
        dungeon.events += (Lying(board(table).tiles_at[table.state.party[0].square][0], FACE_DOWN),)
        return "events"
    if card in stock["encounters"]:
        dungeon.marker.value = (choose(content.box.encounter_spaces) - 2) % WHEEL + 1
    if any(card in stock[deck] for deck in ("encounters", "environments", "dungeon")):
        return _about_to_explore(table)
    if card in content.bosses or card in content.dungeon:
        return _before_the_quest_room(table, card, choose)
    return _special_attack_due(table, card, choose)


def _power_in_hand(table: Table, power: Power, choose: Chooser) -> str | None:
    """Its user is ailing and beside a dying Monster, so that any Power has something to do."""
    state = table.state
    user = _user_of(table, power, choose)
    if user is None or not _hand_over(table, user, power, choose):
        return None
    state.dungeon.darkness = 6
    user.wounds, user.insanity, user.poison = 2, 1, choose((0, 1))
    spend_stamina(user, min(1, user.stamina))
    if (others := [each for each in state.party[1:] if each is not user]) and choose((False, True)):
        fallen = choose(others)
        fallen.status, fallen.injuries = "dead", (choose(list(table.content.injuries)),)
        fallen.square = nearest_free(table, user.square, occupied(table, fallen))[0]
        fallen.wounds = values(table, fallen)["health"]
    if monster := _beside(table, user, choose(list(table.content.monsters))):
        monster.wounds = wounds_left(table, monster) - 1
    return "channelling"


def _user_of(table: Table, power: Power, choose: Chooser) -> Accursed | None:
    """Someone whose Dashboard suits the Power. The last seat changes Accursed if need be."""
    party, sheets = table.state.party, list(table.content.accursed.values())
    if isinstance(power, Skill):
        sheets = [each for each in sheets if each.accursed_class == power.accursed_class]
    elif isinstance(power, Spell):
        sheets = [each for each in sheets if each.spells]
    elif isinstance(power, Miracle):
        sheets = [each for each in sheets if each.faithful]
    if not sheets:
        return None
    sheet = choose(sheets).id
    if seated := [each for each in party if each.sheet == sheet]:
        return seated[0]
    if len(table.options.accursed or table.options.veterans) == len(party):
        return None
    take_sheet(table, party[-1], sheet)
    return party[-1]


def _hand_over(table: Table, user: Accursed, power: Power, choose: Chooser) -> bool:
    if isinstance(power, Skill):
        if not table.options.campaign:
            return False
        user.level, user.skills = max(1, power.level), (power.id,)
        user.training = tuple(choose(ATTRIBUTES) for _ in range(user.level // 2))
        user.stamina = values(table, user)["endurance"]
        table.state.dungeon.level = group_level(table)
    elif isinstance(power, Spell):
        user.spells = (power.id,)
    elif isinstance(power, Miracle):
        user.miracles = (power.id,)
        user.faith = within_limits(table, user, "faith", user.faith + power.cost)
    elif isinstance(power, Item):
        user.equipped = without_any(user.equipped, *in_the_way(table, user, power.id))
        sold = power.deck != "common" or table.options.common_items
        if not (sold and can_equip(table, user, power.id)):
            return False
        user.equipped += (power.id,)
    else:
        user.belt = (power.id,)
    return True


def _beside(table: Table, accursed: Accursed, kind: str) -> Monster | None:
    monster = new_monster(table, kind)
    free = nearest_free(table, accursed.square, occupied(table), monster.size)
    in_the_box = kind != POSSESSED_CHEST or table.options.possessed_chests
    if not (free and in_the_box and miniatures_left(table, kind)):
        return None
    monster.square = free[0]
    table.state.dungeon.monsters.append(monster)
    return monster


def _special_attack_due(table: Table, name: str, choose: Chooser) -> str | None:
    state = table.state
    for card in table.content.monsters.values():
        for special in card.specials:
            if special.id == name and _beside(table, choose(state.party), card.id):
                state.dungeon.darkness = choose(special.darkness)
                return "turns"
    return None


def _at_a_door(table: Table, door: str) -> str:
    dungeon, opener = table.state.dungeon, table.state.party[0]
    *others, way = dungeon.layout.archways
    dungeon.layout = evolve(dungeon.layout, archways=(*others, evolve(way, door=door)))
    dungeon.monsters.clear()
    (x, y), (dx, dy) = way.squares[0], way.facing
    opener.square = nearest_free(table, (x - dx, y - dy), occupied(table, opener))[0]
    dungeon.acted = tuple(each.id for each in table.state.party if each is not opener)
    return "turns"


def _about_to_explore(table: Table) -> str:
    dungeon = table.state.dungeon
    *others, way = dungeon.layout.archways
    dungeon.layout = evolve(dungeon.layout, archways=(*others, evolve(way, door="")))
    dungeon.monsters.clear()
    return "exploration"


def _before_the_quest_room(table: Table, card: str, choose: Chooser) -> str | None:
    """In a Quest that has this set card, or whose Quest Room may bring this Boss."""

    def brings(quest: Quest) -> bool:
        spawns = find_all(Spawn, quest.on_reveal)
        drawn = card in table.content.bosses
        return any(each.card == card if each.card else each.boss and drawn for each in spawns)

    quests = [q for q in table.content.quests.values() if card in q.set_cards or brings(q)]
    if quests and _delve(table, choose(quests), choose, stop_before=card):
        return _about_to_explore(table)
    return None


def _delve(table: Table, quest: Quest, choose: Chooser, stop_before: str = "") -> bool:
    """Start `quest` afresh, and lay its deck in one line, with its own room last.

    If a card is named, this stops short of it or of that room.
    """
    content = table.content
    if quest.drawing or not _embark(table, quest):
        return False
    dungeon = table.state.dungeon
    while dungeon.piles:
        (pile,) = dungeon.piles.values()
        name = min(dungeon.halves[pile[0]].pool, key=lambda c: (c != ANY_CARD, c == quest.room))
        if stop_before and (name == stop_before or len(pile) == 1):
            break
        plain = [each for each in undealt(table) if content.dungeon[each].exits == 1]
        if name == ANY_CARD and not plain:
            return False
        if not _explore(
            table, name, content.room_cards[choose(plain) if name == ANY_CARD else name]
        ):
            return False
        dungeon.round += 2
    return True


def _embark(table: Table, quest: Quest) -> bool:
    """Enter the Quest's dungeon, if a game with these options can have it."""
    options, campaign = table.options, table.state.campaign
    if options.narrative:
        chapters = [each.id for each in table.content.chapters.values() if each.quest == quest.id]
        if not chapters:
            return False
        campaign.chapter = chapters[0]
    elif not (quest.number if options.quest == RANDOM else quest is quest_of(table)):
        return False
    enter_dungeon(table, quest)
    return True


def _objective_met(table: Table, quest: Quest, choose: Chooser) -> str | None:
    """Every task has just been done, which the next Round notices."""
    if not _delve(table, quest, choose):
        return None
    state = table.state
    dungeon = state.dungeon
    dungeon.revealed = dungeon.round if objectives.has_quest_room(table) else None
    for task in quest.objective:
        if isinstance(task, objectives.Slay):
            dungeon.slain += (task.monster,) * task.count
        elif isinstance(task, objectives.Cull):
            kinds = list(table.content.monsters)
            dungeon.slain += tuple(choose(kinds) for _ in range(task.each * dungeon.party_size))
        elif isinstance(task, objectives.Clear):
            dungeon.cleared += (task.site,) * task.count
        elif isinstance(task, objectives.Bring):
            dungeon.cleared += (task.site,) * task.count
            state.party[0].carrying += (task.site,) * task.count
        elif isinstance(task, objectives.Hold):
            dungeon.round += task.rounds
        elif isinstance(task, objectives.Reach):
            goals = [square for square, ground in board(table).ground.items() if ground == GOAL]
            for each, square in zip(state.party, goals, strict=False):
                each.square = square
    return "round"
