"""The whole content, with its tables and numbers."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import frozen

from tabletop_engine.core import (
    Card,
    Count,
    Magnitude,
    Origin,
    Positive,
    Range,
    Ref,
    Signed,
    a_or_an,
    content_index,
    find_all,
    listed,
    paragraph,
)

from .accursed import Chart, Consumable, Dashboard, Item, Miracle, Power, Skill, Spell, Trait
from .campaign import AbilityCard, Chapter, JourneyCard, Location, Script, SettlementType
from .dungeon import Door, DungeonCard, Fixture, Quest, Tile
from .monsters import Encounter, MonsterCard
from .terms import Aid, Amount, Attribute, ChapterId, Harmful, HeartSize, Refill
from .words import all_of, named, names, provided


@frozen(kw_only=True)
class Tables(Card):
    heart_uses: tuple[HeartSize, HeartSize, HeartSize, HeartSize]
    encounter_spaces: tuple[Magnitude, ...]
    chests: Mapping[Literal["loot", "rare_loot", "locked", "possessed"], Count]
    souls_per_level: Magnitude
    """The next Level costs this many Souls for each Level held."""
    health_per_level: Count
    upkeep: Mapping[str, Signed]
    """What each possession adds to Living Expenses."""
    reputation_steps: tuple[Magnitude, ...]
    """Each one reached, above or below 0, moves Living Expenses and prices."""
    expenses_per_step: Signed
    percent_per_step: Signed
    market: tuple[Annotated[str, Ref("items", "consumables")], ...]
    """What every Marketplace sells."""
    prefixes: tuple[str, ...]
    suffixes: tuple[str, ...]
    first_chapter: ChapterId

    @property
    def text(self) -> str:
        chests = listed(f"{number} {named(kind)}" for kind, number in self.chests.items())
        upkeep = listed(f"{crowns} for {a_or_an(named(n))}" for n, crowns in self.upkeep.items())
        return paragraph(
            f"for one to four Accursed the Heart has {all_of(self.heart_uses)} Uses",
            f"the Encounter Spaces are {all_of(self.encounter_spaces) or 'none'}",
            f"the Chests are {chests or 'none'}",
            f"a Level costs {self.souls_per_level} Souls for each one held, "
            f"and gives {self.health_per_level} Health",
            provided(upkeep, f"Living Expenses rise by {upkeep}"),
            f"at a Reputation of {all_of(self.reputation_steps)} either way, Living Expenses "
            f"change by {self.expenses_per_step} and prices by {self.percent_per_step}%",
            f"every Marketplace sells {names(self.market) or 'nothing'}",
            f"a Settlement's name starts with {names(self.prefixes, 'or')}",
            f"it ends with {names(self.suffixes, 'or')}",
            f"the story starts with {named(self.first_chapter)}",
        )


@frozen(kw_only=True)
class Numbers:
    """Those of the rulebook that a table may want to change."""

    origin: Origin
    fatal_injuries: Annotated[int, Range(1, 100)]
    weight_limit: Count
    tumble_cost: Annotated[int, Range(1, 100)]
    poison_wounds: Annotated[int, Range(0, 100)]
    faith_roll: Annotated[int, Range(0, 6)]
    encounter_roll: Annotated[int, Range(0, 6)]
    soul_rate: Count
    most_reputation: Annotated[int, Range(1, 100)]
    bounty_per_level: Positive
    warden_space: Annotated[int, Range(1, 100)]
    boulder_size: Annotated[int, Range(1, 4)]


@frozen(kw_only=True)
class Measures:
    """Figures that the rules need, and that the rulebook does not give."""

    origin: Origin
    dread_spaces: Annotated[int, Range(1, 100)]
    boulder_speed: Annotated[int, Range(1, 100)]
    boulder_damage: Amount
    boulder_knocks_prone: bool
    top_level: Annotated[int, Range(1, 100)]
    levels_per_attribute: Positive
    puzzle_attribute: Attribute
    puzzle_level: Annotated[int, Range(0, 10)]
    quiet_round: Annotated[int, Range(10, 1800)]


@frozen(slots=False, eq=False)
class Content:
    accursed: Mapping[str, Dashboard]
    items: Mapping[str, Item]
    consumables: Mapping[str, Consumable]
    spells: Mapping[str, Spell]
    miracles: Mapping[str, Miracle]
    skills: Mapping[str, Skill]
    injuries: Mapping[str, Trait]
    perks: Mapping[str, Trait]
    burns: Mapping[str, Chart]
    hazards: Mapping[str, Chart]
    monsters: Mapping[str, MonsterCard]
    encounters: Mapping[str, Encounter]
    bosses: Mapping[str, Encounter]
    tiles: Mapping[str, Tile]
    dungeon: Mapping[str, DungeonCard]
    rooms: Mapping[str, DungeonCard]
    doors: Mapping[str, Door]
    events: Mapping[str, Fixture]
    environments: Mapping[str, Fixture]
    sites: Mapping[str, Fixture]
    quests: Mapping[str, Quest]
    journeys: Mapping[str, JourneyCard]
    locations: Mapping[str, Location]
    settlements: Mapping[str, SettlementType]
    chapters: Mapping[str, Chapter]
    abilities: Mapping[str, AbilityCard]
    story_hooks: Mapping[str, Script]
    stakes: Mapping[str, Script]
    tables: Mapping[str, Tables]
    numbers: Numbers
    measures: Measures

    @content_index
    def box(self) -> Tables:
        return self.tables["box"]

    @content_index
    def powers(self) -> Mapping[str, Power]:
        return {**self.items, **self.consumables, **self.spells, **self.miracles, **self.skills}

    @content_index
    def fixtures(self) -> Mapping[str, Fixture]:
        return {**self.events, **self.environments, **self.sites}

    @content_index
    def fights(self) -> Mapping[str, Encounter]:
        return {**self.encounters, **self.bosses}

    @content_index
    def room_cards(self) -> Mapping[str, DungeonCard]:
        return {**self.dungeon, **self.rooms}

    @content_index
    def first_quest(self) -> str:
        return next(quest.id for quest in self.quests.values() if not quest.custom)

    @content_index
    def random_quests(self) -> Mapping[str, Mapping[int, str]]:
        """For each Quest Room, its Quests by d6 result."""
        table: dict[str, dict[int, str]] = {}
        for quest in self.quests.values():
            if quest.number:
                table.setdefault(quest.room, {})[quest.number] = quest.id
        return table

    @content_index
    def item_decks(self) -> Mapping[str, tuple[str, ...]]:
        decks = ("starting", "heirloom", "loot", "rare_loot", "market", "common")
        return {d: tuple(sorted(i.id for i in self.items.values() if i.deck == d)) for d in decks}

    def dealt_at_random(self, quest: Quest) -> list[str]:
        """The Dungeon cards that a Quest may deal: none whose tile an Objective card has taken."""
        lent = [card.tile for name in quest.set_cards if (card := self.room_cards[name]).objective]
        return [
            card.id
            for card in self.dungeon.values()
            if not (card.skull or card.id in quest.set_cards or card.tile in lent)
        ]

    @content_index
    def usable(self) -> frozenset[str]:
        """The Powers that do something when used."""
        return frozenset(id_ for id_, power in self.powers.items() if power.do)

    @content_index
    def cards_act_each_round(self) -> bool:
        """Whether any card that a character holds does."""
        held = (self.items, self.skills, self.injuries, self.perks, self.monsters)
        return any(card.each_round for section in held for card in section.values())

    @content_index
    def harms(self) -> Mapping[str, tuple[Harmful, ...]]:
        """The Powers that can deal Damage or Wounds, with the outcomes that do."""
        found = {id_: tuple(find_all(Harmful, power.do)) for id_, power in self.powers.items()}
        return {id_: harms for id_, harms in found.items() if harms}

    @content_index
    def burn_harms(self) -> Mapping[str, tuple[tuple[Harmful, ...], ...]]:
        """The same for each level of each Branch's Source Burn."""
        return {
            id_: tuple(tuple(find_all(Harmful, entry.do)) for entry in chart.entries)
            for id_, chart in self.burns.items()
        }

    @content_index
    def aids(self) -> frozenset[str]:
        """The Powers that only aid their user or an ally."""
        return frozenset(
            id_
            for id_, power in self.powers.items()
            if power.target in ("self", "ally") and all(isinstance(do, Aid) for do in power.do)
        )

    @content_index
    def refills(self) -> frozenset[str]:
        """The Powers that may restore a Use of the Heart."""
        return frozenset(
            id_ for id_, power in self.powers.items() if any(find_all(Refill, power.do))
        )

    @content_index
    def initiative_items(self) -> frozenset[str]:
        return frozenset(id_ for id_, item in self.items.items() if "initiative" in item.bonus)

    @content_index
    def rooms_refill(self) -> bool:
        """Whether anything that comes with a new tile may restore a Use of the Heart."""
        on_arrival = [card.do for card in self.room_cards.values()]
        on_arrival += [card.do for card in self.environments.values()]
        on_arrival += [quest.on_reveal for quest in self.quests.values()]
        return any(find_all(Refill, on_arrival))

    @content_index
    def demanding_items(self) -> frozenset[str]:
        """The items with an Attribute Requirement."""
        return frozenset(id_ for id_, item in self.items.items() if item.requires)
