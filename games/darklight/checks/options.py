"""The checks that the keywords of `new_game` must pass."""

from collections.abc import Iterator
from typing import Final

from tabletop_engine.core import at_most_different, unknown_names

from ..cards import Content
from ..options import RANDOM, Options

_NEED_CAMPAIGN: Final = ("narrative", "random_special_locations", "variable_exchange", "mortality")
_NEED_DARK_MASTER: Final = (
    "screen", "prologue", "epilogue", "total_control", "dm_playing_order", "dm_darkness",
    "dm_exploration", "dm_events", "custom_dungeon", "passage_of_time", "mortality", "abilities",
    "ability_stamina", "common_items", "starting_budget",
)  # fmt: skip


def check_options(content: Content, options: Options) -> Iterator[str]:
    for name, least, most in (
        ("players", 1, 4), ("boxes", 1, 4), ("interventions", 0, 10), ("ability_points", 0, 30),
        ("campaign_length", 1, 1000), ("max_rounds", 1, 100_000), ("max_days", 1, 100_000),
    ):  # fmt: skip
        if not least <= getattr(options, name) <= most:
            yield f"{name} must be {least} to {most}, not {getattr(options, name)}."
    if options.leader is not None and not 0 <= options.leader < options.players:
        yield f"leader must be a seat from 0 to {options.players - 1}."
    for needed, names in (
        ("campaign", _NEED_CAMPAIGN),
        ("dark_master", _NEED_DARK_MASTER),
        ("total_control", ("only_events", "only_encounters")),
        ("abilities", ("ability_stamina",)),
        ("passage_of_time", ("ability_stamina",)),
    ):
        if not getattr(options, needed):
            yield from (f"{name} needs {needed}=True." for name in names if getattr(options, name))
    if options.boxes > 1 and not options.total_control:
        yield "boxes needs total_control=True."
    if options.narrative and (options.custom_dungeon or options.quest):
        yield "narrative sets the Quests, so it takes no quest or custom_dungeon."
    if wrong := list(_unknown_names(content, options)):
        yield from wrong
    else:
        yield from _check_party(content, options)


def _unknown_names(content: Content, options: Options) -> Iterator[str]:
    printed = [quest.id for quest in content.quests.values() if not quest.custom]
    custom = [quest.id for quest in content.quests.values() if quest.custom]
    yield from unknown_names("Quest", filter(None, [options.quest]), [*printed, RANDOM])
    yield from unknown_names("custom dungeon", filter(None, [options.custom_dungeon]), custom)
    named = (*options.accursed, *options.starting_consumables)
    yield from unknown_names("Accursed", named, content.accursed)
    yield from unknown_names("Spell", options.starting_spells, content.spells)
    yield from unknown_names("Event", options.only_events, content.events)
    yield from unknown_names("Encounter", options.only_encounters, content.encounters)
    for belt in options.starting_consumables.values():
        yield from unknown_names("Consumable", belt, content.consumables)
    for each in options.veterans:
        yield from unknown_names("Accursed", [each.sheet], content.accursed)
        yield from unknown_names("item", each.equipped + each.inventory, content.items)
        yield from unknown_names("Consumable", each.belt, content.consumables)
        yield from unknown_names("Spell", each.spells, content.spells)
        yield from unknown_names("Miracle", each.miracles, content.miracles)
        yield from unknown_names("Injury", each.injuries, content.injuries)


def _check_party(content: Content, options: Options) -> Iterator[str]:
    sheets = [*options.accursed, *(each.sheet for each in options.veterans)]
    if options.accursed and options.veterans:
        yield "Give accursed or veterans, not both."
    if len(sheets) > options.players:
        yield f"{len(sheets)} Accursed are named, but players is {options.players}."
    if not options.blank_cards:
        if len(set(sheets)) < len(sheets):
            yield "Two of the same Accursed need blank_cards=True."
        if len(content.accursed) < options.players:
            yield f"The content has too few Accursed for {options.players} players."
    most = max(sheet.spells for sheet in content.accursed.values())
    yield from at_most_different("starting_spells", options.starting_spells, most)
    for sheet, belt in options.starting_consumables.items():
        if len(belt) > (most := content.accursed[sheet].consumables):
            yield f"starting_consumables: {sheet} starts with {most}."
    owned = [item for each in options.veterans for item in each.equipped + each.inventory]
    for item in dict.fromkeys(owned):
        card = content.items[item]
        single = "unique" in card.keywords or not options.blank_cards
        if owned.count(item) > 1 and single and card.deck in ("loot", "rare_loot"):
            yield f"veterans: there is only one {item}."
    for each in options.veterans:
        most = content.numbers.fatal_injuries - 1
        if len(each.injuries) > most or min(each.insanity, each.souls, each.crowns) < 0:
            yield f"veterans: {each.sheet} has over {most} Injuries, or a negative amount."
        if each.miracles and not content.accursed[each.sheet].faithful:
            yield f"veterans: {each.sheet} cannot have Miracles."
        known = each.spells + each.miracles
        for name in dict.fromkeys(known):
            if known.count(name) > 1:
                yield f"veterans: {each.sheet} has learnt {name} twice."
