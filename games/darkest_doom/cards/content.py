"""The whole box, and the look-ups that are worked out from it."""

from collections.abc import Mapping
from itertools import combinations
from typing import get_args

from attrs import frozen

from tabletop_engine.core import (
    Graph,
    content_index,
    copy_id,
    find_all,
)

from .abilities import CardAbility, CardPart
from .board import GuardianSheet, MapZone, Numbers, PlayerBoard, Tracks
from .darkness import (
    BotCard,
    CreatureAttack,
    DoomEvent,
    LeaderPower,
    MapEvent,
    PoolToken,
    TargetToken,
    WantedCard,
)
from .held import (
    Contamination,
    Equipment,
    OrderAchievement,
    Quest,
    SpectreCard,
    Spell,
    Supply,
    Trap,
)
from .terms import PATH, SUPPLIES, WINTER_MOUNTAIN, Deed, Face, Moment, Terrain, Trigger


@frozen(slots=False, eq=False)
class Content:
    tracks: Tracks
    numbers: Numbers
    player_board: PlayerBoard
    leader_power: LeaderPower
    zones: Mapping[str, MapZone]
    guardians: Mapping[str, GuardianSheet]
    equipment: Mapping[str, Equipment]
    traps: Mapping[str, Trap]
    encounters: Mapping[str, Supply]
    spells: Mapping[str, Spell]
    quests: Mapping[str, Quest]
    contamination: Mapping[str, Contamination]
    achievements: Mapping[str, OrderAchievement]
    creature_attacks: Mapping[str, CreatureAttack]
    events: Mapping[str, DoomEvent]
    map_events: Mapping[str, MapEvent]
    targets: Mapping[str, TargetToken]
    bot_cards: Mapping[str, BotCard]
    wanted: Mapping[str, WantedCard]
    spectre: Mapping[str, SpectreCard]
    pool_tokens: Mapping[str, PoolToken]

    @content_index
    def board(self) -> Graph[str]:
        return Graph({zone.id: zone.neighbours for zone in self.zones.values()})

    @content_index
    def open_board(self) -> Graph[str]:
        """Where a figure can stay: all but the Winter Mountain, on which the Priestess stands."""
        return self.board.without(WINTER_MOUNTAIN)

    @content_index
    def lodge_board(self) -> Graph[str]:
        """The open board, with a step between any two Entries to the Black Lodge."""
        return self.open_board.grown(combinations(self.lodges, 2))

    @content_index
    def lodges(self) -> tuple[str, ...]:
        return self.zones_of("lodge")

    @content_index
    def citadels(self) -> tuple[str, ...]:
        return self.zones_of("citadel")

    @content_index
    def buildings(self) -> tuple[str, ...]:
        return (*self.citadels, *self.zones_of("temple"))

    @content_index
    def building(self) -> Mapping[tuple[str, str | None], str]:
        """The Zone of each building, by its kind and colour."""
        return {(self.zones[z].terrain, self.zones[z].colour): z for z in self.buildings}

    @content_index
    def trap_zones(self) -> tuple[str, ...]:
        return tuple(zone for zone in self.board if zone != PATH)

    @content_index
    def supplies(self) -> Mapping[str, Supply]:
        """By the id of each copy, such as "reaper#2"."""
        return {
            copy_id(card.id, copy + 1): card
            for deck in SUPPLIES
            for card in getattr(self, deck).values()
            for copy in range(len(card.faces))
        }

    @content_index
    def standing_abilities(self) -> Mapping[str, CardAbility]:
        """Those of Zones, Guardian sheets and the Lake Spectre, by their ids."""
        found = {zone.id: zone.ability for zone in self.zones.values()}
        found |= {sheet.id: sheet.power for sheet in self.guardians.values() if sheet.power}
        found |= {card.id: card.ability for card in self.spectre.values() if card.ability}
        return {source: ability for source, ability in found.items() if ability}

    @content_index
    def abilities(self) -> Mapping[str, CardAbility]:
        """Of all that can be played or used."""
        of_supplies = {copy: card.ability for copy, card in self.supplies.items()}
        return {**of_supplies, **self.standing_abilities}

    @content_index
    def spectre_card(self) -> SpectreCard:
        return next(iter(self.spectre.values()))

    @content_index
    def other_triggers(self) -> tuple[Trigger, ...]:
        """Those besides entering that some Trap card has."""
        found = {card.trigger for card in self.traps.values()}
        return tuple(each for each in get_args(Trigger)[1:] if each in found)

    @content_index
    def faces(self) -> Mapping[str, Face]:
        """The Crimsonfate face of each copy of a Supplies card."""
        return {
            copy: card.faces[int(copy.rpartition("#")[2]) - 1]
            for copy, card in self.supplies.items()
        }

    @content_index
    def decks(self) -> Mapping[str, tuple[str, ...]]:
        """All the cards of each deck."""
        decks: dict[str, tuple[str, ...]] = {
            deck: tuple(c for c, card in self.supplies.items() if card.id in getattr(self, deck))
            for deck in SUPPLIES
        }
        for deck in ("contamination", "quests", "achievements", "creature_attacks", "events"):
            decks[deck] = tuple(getattr(self, deck))
        for deck in ("map_events", "bot_cards", "wanted"):
            decks[deck] = tuple(getattr(self, deck))
        return decks

    @content_index
    def starting_decks(self) -> Mapping[str, tuple[str, ...]]:
        """Without the Echo Events, which are set aside, or the Supplies, which are in the stock."""
        elsewhere = {*self.echo_events, *self.supplies}
        return {
            name: tuple(card for card in cards if card not in elsewhere)
            for name, cards in self.decks.items()
        }

    @content_index
    def deck_of(self) -> Mapping[str, str]:
        return {card: deck for deck, cards in self.decks.items() for card in cards}

    @content_index
    def members(self) -> Mapping[str, frozenset[str]]:
        """The cards of each Supplies deck, for looking up."""
        return {deck: frozenset(self.decks[deck]) for deck in SUPPLIES}

    @content_index
    def stocked_decks(self) -> tuple[str, ...]:
        """The Supplies decks that a pack has not emptied."""
        return tuple(deck for deck in SUPPLIES if self.decks[deck])

    @content_index
    def played_at(self) -> Mapping[str, Mapping[str, Supply]]:
        """The copies that can leave a hand at each moment."""
        return {
            moment: {
                copy: card for copy, card in self.supplies.items() if card.is_played_at(moment)
            }
            for moment in get_args(Moment)
        }

    @content_index
    def echo_events(self) -> tuple[str, ...]:
        return tuple(event.id for event in self.events.values() if event.echo)

    @content_index
    def leader_card(self) -> str:
        return next(card.id for card in self.contamination.values() if card.leader)

    @content_index
    def requirements(self) -> Mapping[str, tuple[tuple[int, str, int, bool], ...]]:
        """Of each Order Achievement: the number, need and count of a line, and if it is a deed."""
        return {
            card.id: tuple(
                (number, line.needs, line.count, line.needs in get_args(Deed))
                for number, line in enumerate(card.lines, 1)
            )
            for card in self.achievements.values()
        }

    @content_index
    def holdings_asked(self) -> Mapping[str, tuple[tuple[int, str, int, bool], ...]]:
        """Those `requirements` that can be met although no deed has been counted."""
        return {
            card: tuple(line for line in lines if not line[3] or line[2] < 1)
            for card, lines in self.requirements.items()
        }

    @content_index
    def parts(self) -> Mapping[str, tuple[CardPart, ...]]:
        """The outcomes of each card that has any, with those inside them."""
        written: dict[str, object] = {source: each.do for source, each in self.abilities.items()}
        written |= {
            zone.id: (zone.on_entry, written.get(zone.id, ()))
            for zone in self.zones.values()
            if zone.on_entry
        }
        written |= {card.id: card.do for card in self.events.values()}
        written |= {**self.achievements, **self.creature_attacks}
        for token in self.pool_tokens.values():  # a card may have its id
            written[token.id] = token, written.get(token.id, ())
        return {card: tuple(find_all(CardPart, text)) for card, text in written.items()}

    @content_index
    def equipment_takers(self) -> tuple[str, ...]:
        parts = self.parts
        return tuple(card for card in parts if any(each.takes_equipment for each in parts[card]))

    def zones_of(self, terrain: Terrain) -> tuple[str, ...]:
        return tuple(zone.id for zone in self.zones.values() if zone.terrain == terrain)
