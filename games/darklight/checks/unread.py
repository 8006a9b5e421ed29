"""Fields that no rule would read on the card that has them, so that they would do nothing."""

from collections.abc import Iterator

from ..cards import Content, DungeonCard, Item, Miracle, MonsterCard, Power, Quest, Spell
from ..rules.combat import kinds_of
from .settings import NOT_FOR_MONSTERS


def check_unread_fields(content: Content) -> Iterator[str]:
    for section in ("items", "consumables", "spells", "miracles", "skills"):
        for power in getattr(content, section).values():
            yield from (f"{section}.{power.id}: {problem}" for problem in _of_a_power(power))
    for item in content.items.values():
        yield from (f"items.{item.id}: {problem}" for problem in _of_an_item(item))
    classes = {sheet.accursed_class for sheet in content.accursed.values()}
    innate = {skill for sheet in content.accursed.values() for skill in sheet.skills}
    for skill in content.skills.values():
        if skill.stamina and not skill.do:
            yield f"skills.{skill.id}: stamina is the cost of its do, and it has none"
        if not (skill.accursed_class or "" in classes or skill.id in innate):
            yield f"skills.{skill.id}: it needs an accursed_class, or a Dashboard that lists it"
    for injury in content.injuries.values():
        if injury.on_wound or injury.on_death:
            yield f"injuries.{injury.id}: only a Perk has on_wound or on_death"
    for monster in content.monsters.values():
        yield from (f"monsters.{monster.id}: {problem}" for problem in _of_a_monster(monster))
    for perk in content.perks.values():
        if perk.do:
            yield f"perks.{perk.id}: only an Injury has a do"
        if perk.roll:
            yield f"perks.{perk.id}: only an Injury has a roll. A Monster's card lists its Perks"
        for stat in sorted(NOT_FOR_MONSTERS.intersection(perk.bonus)):
            yield f"perks.{perk.id}: a Monster's {stat} takes no bonus"
    for hook in content.story_hooks.values():
        if hook.do:
            yield f"story_hooks.{hook.id}: a Story Hook is only read, so it takes no do"
    for name in content.hazards:
        if name not in ("journey", "settlement"):
            yield f"hazards.{name}: the only Hazard charts are journey and settlement"
    for section in ("dungeon", "rooms"):
        for room in getattr(content, section).values():
            yield from (f"{section}.{room.id}: {problem}" for problem in _of_a_room(room))
    dealt = {
        name for quest in content.quests.values() if not quest.drawing for name in quest.set_cards
    }
    drawn = {name for quest in content.quests.values() for name in quest.rooms} - dealt
    for room in content.rooms.values():
        if room.skull:
            yield f"rooms.{room.id}: a room is never dealt at random, so it takes no skull"
        if room.id in drawn and (room.tile or room.blank or room.exits != 1):
            yield f"rooms.{room.id}: its Quest's drawing gives its shape: no tile, blank or exits"
    for quest in content.quests.values():
        yield from (f"quests.{quest.id}: {problem}" for problem in _of_a_quest(content, quest))
    yield from _of_fixtures(content)


def _of_a_power(power: Power) -> Iterator[str]:
    shoots = isinstance(power, Item) and "ranged" in power.keywords
    needs_no_victim = isinstance(power, (Spell, Miracle)) and power.target in ("area", "direction")
    if not (power.do or power.target == "self" or needs_no_victim):
        yield "target says whom its do acts on, and it has none"
    if power.costs and not (power.do or isinstance(power, (Spell, Miracle))):
        yield "costs are the price of its do, and it has none"
    if power.range and power.target in ("self", "direction") and not shoots:
        yield "range needs the keyword ranged, or a target that is an ally, a monster or an area"
    if shoots and not power.range:
        yield "the keyword ranged needs a range"
    if power.area > 1 and power.target != "area":
        yield 'area needs target = "area"'
    if power.hits != "characters" and power.target not in ("monster", "area"):
        yield "hits needs a target that is a monster or an area"


def _of_an_item(item: Item) -> Iterator[str]:
    keywords = set(item.keywords)
    if item.slot != "hand" and (item.damage or "two_hands" in keywords):
        yield "only an item for the hand can deal damage or take two_hands"
    if not item.damage and (item.on_wound or item.to_hit or item.extra_attacks):
        yield "on_wound, to_hit and extra_attacks need damage"
    if not item.damage and keywords & {"melee", "ranged"}:
        yield "the keywords melee and ranged need damage"
    if "cleave" in keywords and not (item.damage and "melee" in kinds_of([item])):
        yield "only a melee weapon can cleave"
    if "unique" in keywords and item.deck not in ("loot", "rare_loot"):
        yield "only a card of a Loot deck can be unique"
    worn = keywords & {"catalyst", "light", "medium_armour", "heavy_armour"}
    if item.slot == "censer" and (worn - {"light"} or {"casting", "source"} & item.bonus.keys()):
        yield "a Censer cannot bear on Spells, since whoever can Equip one has no Source"
    acts = item.do or item.on_kill or item.each_round
    if item.slot == "none" and (acts or item.bonus or item.requires or worn):
        yield "do, on_kill, each_round, bonus, requires and those keywords need a slot"
    if item.reusable and not item.do:
        yield "reusable needs a do to use"


def _of_a_monster(monster: MonsterCard) -> Iterator[str]:
    for stat in sorted(NOT_FOR_MONSTERS.intersection(monster.bonus)):
        yield f"a Monster's {stat} takes no bonus"


def _of_a_room(room: DungeonCard) -> Iterator[str]:
    for feature in room.features:
        if feature.blocks and feature.hidden:
            yield f"{feature.id} is hidden, so it cannot block its square"


def _of_a_quest(content: Content, quest: Quest) -> Iterator[str]:
    dealt = content.dealt_at_random(quest) if any(quest.halves) else ()
    has_room = any(content.room_cards[name].must_be_found for name in (*quest.set_cards, *dealt))
    if (quest.on_reveal or quest.each_round) and not (has_room or quest.room):
        yield "on_reveal and each_round need a Quest Room"


def _of_fixtures(content: Content) -> Iterator[str]:
    for section in ("events", "environments", "sites"):
        for card in getattr(content, section).values():
            name = f"{section}.{card.id}"
            lasts = card.each_round or card.search or card.carried or card.light
            if section == "sites" and card.do:
                yield f"{name}: a site is placed and never resolved, so it takes no do"
            if section != "sites" and lasts and not card.stays:
                yield f"{name}: each_round, search, carried and light need stays = true"
            if card.carried and card.search:
                yield f"{name}: a Search picks up what is carried, so it takes no search"
