"""Every action that can be legal with some content, and the checks that content must pass."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from typing import Final, get_args

from tabletop_engine.core import Action, choices, find_all

from . import actions as a
from .cards import (
    COLOURS,
    FACES,
    GOAL_ZONES,
    HEART,
    LEVELS,
    PATH,
    RELICS,
    SPECTRE,
    STATS,
    SUPPLIES,
    Content,
    Spell,
    Supply,
    Value,
)
from .effects.on_figures import AdvanceCreatures, Attack, Harm, Move, Shove
from .effects.on_guardians import DrawCards
from .options import MAX_GUARDIANS, Options
from .state import CREATURE_NAMES, MAX_COINS, MAX_POOLS, MAX_RELICS, MAX_STAT, ROUNDS

_PATTERN_LENGTH: Final = 5
_BATTLE_MOMENTS: Final = ("battle", "before_roll", "after_roll")
_LEAST_CARDS: Final = {
    "guardians": MAX_GUARDIANS,
    "contamination": 2,
    "creature_attacks": 2,
    "map_events": 1,
    "bot_cards": 1,
}


def catalogue(content: Content, options: Options) -> Iterator[Action]:
    supplies, equipment = content.supplies, (*content.decks["equipment"], SPECTRE)
    yield from (a.EndTurn(), a.AtRandom(), a.Travel(), a.Forage(), a.Preach(), a.Confess())
    yield from (a.SetTrap(), a.DeclareQuest(), a.CompleteQuest(), a.Ally(), a.Lure())
    yield from (a.BlackFeathers(), a.BloodStep(), a.MagicTrick(), a.AmplifiedSenses())
    yield from (a.Exchange(), a.Reveal())
    yield from map(a.ChooseGuardian, content.guardians)
    yield from map(a.ChooseColour, COLOURS)
    yield from map(a.MarkStat, STATS)
    yield from map(a.MarkRelic, RELICS)
    yield from map(a.GiveUp, RELICS)
    yield from map(a.Draw, SUPPLIES)
    yield from map(a.Summon, range(1, MAX_RELICS + 1))
    yield from (a.SpendCoins(change) for change in range(-MAX_COINS, MAX_COINS + 1) if change)
    yield from map(a.Reroll, FACES)
    yield from (a.TurnDie(face, to) for face, to in permutations(FACES, 2))
    yield from map(a.Step, content.zones)
    yield from map(a.Lodge, content.lodges)
    yield from map(a.TakeBack, content.trap_zones)
    yield from map(a.Choose, (*content.open_board, *COLOURS, *CREATURE_NAMES, *equipment))
    yield from map(a.Use, content.decks["equipment"])
    yield from map(a.Remove, equipment)
    yield from map(a.Play, supplies)
    yield from map(a.Discard, (*supplies, *content.contamination))
    yield from (a.Claim(card, line) for card in content.achievements for line in (1, 2))
    for card, printed in content.faces.items():
        yield from (a.Crimsonfate(card, face) for face in FACES if face != printed)


def cards_that_fire(content: Content) -> list[str]:
    sections = (
        "guardians", *SUPPLIES, "quests", "achievements", "creature_attacks", "events",
        "map_events", "targets", "bot_cards", "wanted",
    )  # fmt: skip
    return [card for section in sections for card in getattr(content, section)]


def check_content(content: Content) -> Iterator[str]:
    yield from list(_check_map(content)) or _check_places(content)
    yield from _check_counts(content)
    for deck in SUPPLIES:
        for card in getattr(content, deck).values():
            yield from (f"{deck}.{card.id}: {fault}" for fault in _check_supply(deck, card))
    yield from _check_other_cards(content)


def _check_map(content: Content) -> Iterator[str]:
    zones = content.zones
    for zone in (PATH, *GOAL_ZONES):
        if [each.id for each in zones.values() if each.terrain == zone] != [zone]:
            yield f"zones.{zone}: the rules need this Zone, as the only one of its terrain"
        elif zone != PATH and zones[zone].neighbours != (PATH,):
            yield f"zones.{zone}.neighbours: it must touch the Path alone"
    for each in zones.values():
        if any(each.id not in zones[near].neighbours for near in each.neighbours):
            yield f"zones.{each.id}.neighbours: every border must be listed on both sides"
    built = Counter((zones[zone].terrain, zones[zone].colour) for zone in content.buildings)
    if built != Counter((kind, colour) for kind in ("citadel", "temple") for colour in COLOURS):
        yield "zones: each colour needs one Citadel and one Blood Temple"


def _check_places(content: Content) -> Iterator[str]:
    if not content.board.is_connected():
        yield "zones: the map must be connected"
    for event in content.map_events.values():
        if not len(event.pools) == len(set(event.pools)) <= MAX_POOLS:
            yield f"map_events.{event.id}.pools: give at most {MAX_POOLS} different Zones"
        if len(event.creatures) != len(set(event.creatures)):
            yield f"map_events.{event.id}.creatures: give different Zones"
    placed = [(e.id, zone) for e in content.map_events.values() for zone in e.pools + e.creatures]
    placed += [(card.id, card.zone) for card in content.quests.values()]
    placed += [(card.id, card.zone) for card in content.wanted.values()]
    yield from (f"{card}: nothing goes to {zone}" for card, zone in placed if zone in GOAL_ZONES)
    figures = MAX_GUARDIANS + len(CREATURE_NAMES)
    if len({card.zone for card in content.wanted.values()}) < figures:
        yield f"wanted: the cards must show at least {figures} different Zones"


def _check_counts(content: Content) -> Iterator[str]:
    tracks = content.tracks
    for section, least in _LEAST_CARDS.items():
        if len(getattr(content, section)) < least:
            yield f"{section}: there must be at least {least}"
    if len(content.events) == len(content.echo_events):
        yield "events: there must be one without the Echo mark"
    if sum(card.leader for card in content.contamination.values()) != 1:
        yield "contamination: exactly one card must be the Leader of the Hunt"
    levels = tracks.difficulty
    if len(levels) != ROUNDS or not all(1 <= level <= _PATTERN_LENGTH for level in levels):
        yield f"tracks.difficulty: give {ROUNDS} numbers from 1 to {_PATTERN_LENGTH}"
    if not tracks.doom or tracks.action_points < 1 or set(tracks.minis) != set(LEVELS):
        yield "tracks: give a Doom track, 1 or more action_points, and minis for each level"
    ids = Counter([*cards_that_fire(content), *content.contamination, HEART, SPECTRE])
    yield from (f"{card}: two kinds of record have this id" for card, n in ids.items() if n > 1)


def _check_supply(deck: str, card: Supply) -> Iterator[str]:
    ability, cost = card.ability, card.cost
    if min(cost.ap, cost.mana, cost.coins, cost.urns, cost.contamination) < 0:
        yield "a cost cannot be below 0"
    if (deck == "traps") != (ability.when == "trap"):
        yield 'Trap cards, and no others, have when = "trap"'
    if deck == "encounters" and (cost.ap < 1 or ability.when != "turn"):
        yield "an Encounter is played on a turn, and costs AP"
    if getattr(card, "decay", 1) < 1:
        yield "Equipment needs at least 1 Decay token"
    if isinstance(card, Spell):
        kind = (
            "battle" if ability.when in _BATTLE_MOMENTS else "ranged" if ability.range else "basic"
        )
        if card.kind != kind or ability.when not in ("turn", *_BATTLE_MOMENTS):
            yield f"its timing and Range are not those of a {card.kind} Spell"
    if ability.when == "turn" and any(find_all(DrawCards, ability)) and not cost.ap + cost.mana:
        yield "a card that draws cards could be played for ever. Have it cost AP or Mana"
    if ability.when != "turn" and _any_of(ability, Move, Attack, AdvanceCreatures):
        yield 'moving yourself or the Creatures, and attacking, need when = "turn"'
    if ability.when not in ("turn", "trap") and (ability.target or _any_of(ability, Shove)):
        yield "a card that works on a roll or on Harm has no target"
    if ability.when in ("ambush", "magic_defence", "harm") and _any_of(ability, Harm):
        yield "a card that works on a check or on Harm deals none"


def _any_of(value: object, *kinds: type) -> bool:
    return any(any(find_all(kind, value)) for kind in kinds)


def _check_other_cards(content: Content) -> Iterator[str]:
    for sheet in content.guardians.values():
        if not all(1 <= getattr(sheet, stat) <= MAX_STAT for stat in STATS):
            yield f"guardians.{sheet.id}: Stats must be 1 to {MAX_STAT}"
    for card in content.contamination.values():
        if len(card.symbols) != _PATTERN_LENGTH:
            yield f"contamination.{card.id}.symbols: give {_PATTERN_LENGTH}"
    for bot in content.bot_cards.values():
        rounds = [row.from_round for row in bot.rows]
        if rounds[:1] != [1] or rounds != sorted(rounds):
            yield f"bot_cards.{bot.id}.rows: begin at round 1, and go upwards"
    for event in content.events.values():
        if any((each.kind in ("citadel", "temple")) != bool(each.colour) for each in event.symbols):
            yield f"events.{event.id}.symbols: Filament symbols, and no others, have a colour"
        for value in (each.value for each in event.modifiers if each.value not in get_args(Value)):
            yield f"events.{event.id}: no value {value!r}. {choices(value, get_args(Value))}"
    for section in ("achievements", "creature_attacks"):
        for other in getattr(content, section).values():
            if _any_of(other, Move, Attack, AdvanceCreatures):
                yield f"{section}.{other.id}: it may resolve in mid-move, so it cannot move figures"
