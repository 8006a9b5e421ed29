"""Every action that can be legal."""

from collections.abc import Iterator

from tabletop_engine.core import ADD_ACTIONS, AROUND, CONSENT_ACTIONS, Action, Pick, block, find_all

from .. import actions as a
from ..cards import ATTRIBUTES, MAX_AREA, MAX_REACH, Content
from ..options import Options
from ..queries.shapes import shapes_in
from ..rules.accursed.search import CHEST, LOCKED_CHEST, ROOM
from ..rules.accursed.tracks import MAX_SOURCE
from ..rules.accursed.trading import MONEY
from ..rules.campaign.days import HARDSHIPS
from ..rules.combat import BOTH, CLEAVES, UNARMED
from ..rules.dark_master import INTERVENTIONS, MODES
from ..rules.dungeon.exploration import CONTENTS, TRIGGERS
from ..rules.figures import MAX_PLACES
from ..rules.rewards import CLAIMS
from ..state import MAX_SETTLEMENTS, accursed_id
from ..vocabulary.effects.flow import Choose


def monster_ids(content: Content, boxes: int) -> list[str]:
    return [
        f"{card.id}_{number + 1}"
        for card in content.monsters.values()
        for number in range(card.miniatures * boxes)
    ]


def most_tiles(content: Content) -> int:
    return 1 + max(sum(quest.halves) + len(quest.set_cards) for quest in content.quests.values())


def _most_doorways(content: Content) -> int:
    return max(len(shape.doorways) for shape in shapes_in(content).values())


def most_archways(content: Content) -> int:
    return most_tiles(content) * _most_doorways(content)


def all_actions(content: Content, options: Options) -> Iterator[Action]:
    seats = range(options.players)
    party = [accursed_id(seat) for seat in seats]
    figures = party + monster_ids(content, options.boxes)
    things = (*content.items, *content.consumables)
    tiles, doorways, archways = most_tiles(content), _most_doorways(content), most_archways(content)
    weapons = [item.id for item in content.items.values() if item.damage]
    yield from (a.Move(*offset) for offset in block((-MAX_REACH, -MAX_REACH), 2 * MAX_REACH + 1))
    yield from (a.Tumble(*by) for by in AROUND)
    throws = [power.range for power in content.powers.values() if power.target == "area"]
    span = max([MAX_REACH, *throws]) + MAX_AREA
    yield from (a.Aim(*offset) for offset in block((-span, -span), 2 * span + 1))
    yield from (a.Attack(f, weapon) for f in figures for weapon in (*weapons, BOTH, UNARMED))
    yield from (a.Attack(each, kind) for each in party for kind in ("melee", "ranged"))
    yield from map(a.Target, figures)
    yield from map(a.GoNext, (*party, *content.monsters))
    yield from (kind(seat) for kind in (a.PickSeat, a.Resurrect) for seat in seats)
    yield from map(a.Place, range(MAX_PLACES))
    yield from map(a.Room, range(tiles))
    yield from (kind(number) for kind in (a.Explore, a.Open) for number in range(archways))
    yield from map(a.Entrance, range(doorways))
    yield from (kind(i) for kind in (a.Equip, a.Unequip, a.Sell) for i in content.items)
    yield from (kind(thing) for kind in (a.Discard, a.Buy) for thing in things)
    yield from (kind(thing) for kind in (a.Give, a.Take) for thing in things + MONEY)
    usable = content.usable.union(content.spells, content.miracles)
    yield from (a.Use(name) for name in content.powers if name in usable)
    yield from map(a.Spend, range(1, MAX_SOURCE + 1))
    yield from map(a.Search, (CHEST, LOCKED_CHEST, ROOM, *content.fixtures))
    yield from (a.Operate(f.id) for card in content.room_cards.values() for f in card.features)
    yield from map(a.Embark, ("quest", "journey", "settlement_quest"))
    yield from map(a.Return, range(MAX_SETTLEMENTS))
    yield from map(a.Lasts, range(1, len(content.journeys) + 1))
    yield from (kind(name) for kind in (a.GoTo, a.Seek) for name in content.locations)
    yield from (
        a.Perform(activity.id)
        for each in content.locations.values()
        for activity in each.activities
    )
    yield from map(a.Intervene, INTERVENTIONS)
    yield from (*CLEAVES, *CLAIMS, *ADD_ACTIONS, *CONSENT_ACTIONS, a.Trade())
    yield from (a.Rest(), a.Stand(), a.Escape(), a.Reroll(), a.Evade(), a.Heal())
    yield from (a.Exchange(), a.Remain(), a.Leave())
    for names in (
        content.accursed, content.spells, content.consumables, content.skills, content.abilities,
        content.quests, content.chapters, content.settlements, content.locations, content.monsters,
        content.events, content.fights, content.stakes, content.box.prefixes, content.box.suffixes,
        ATTRIBUTES, HARDSHIPS, MODES, TRIGGERS, CONTENTS,
        [card.terrain for card in content.journeys.values()],
        [special.id for card in content.monsters.values() for special in card.specials],
        [option.label for each in find_all(Choose, content) for option in each.options],
        content.injuries,
    ):  # fmt: skip
        yield from map(Pick, names)
