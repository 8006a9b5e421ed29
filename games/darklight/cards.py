"""The shapes of Darklight's cards, tiles and charts."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Annotated, Final, Literal, TypeAlias, get_args

from attrs import Factory, frozen

from tabletop_engine.core import (
    MAX_NUMBER,
    Card,
    Condition,
    Cost,
    Count,
    Dice,
    Magnitude,
    Origin,
    Outcome,
    Positive,
    Range,
    Ref,
    Signed,
    content_index,
    find_all,
)

Attribute: TypeAlias = Literal["strength", "endurance", "agility", "perception", "mind", "charisma"]
Stat: TypeAlias = Literal[
    Attribute,
    "health", "sanity", "movement", "initiative", "belt",
    "melee_attacks", "melee_hit", "melee_damage", "ranged_attacks", "ranged_hit", "ranged_damage",
    "armour", "evasion", "fire_resistance", "poison_resistance", "casting", "source", "rerolls",
    "light", "cleave", "ignores_threat", "immune_ignited", "immune_poisoned", "immune_prone",
]  # fmt: skip
Keyword: TypeAlias = Literal[
    "melee", "ranged", "two_hands", "cleave", "catalyst", "light", "medium_armour", "heavy_armour",
    "unique", "food", "bedding", "shelter",
]  # fmt: skip
Slot: TypeAlias = Literal[
    "hand", "head", "body", "feet", "belt", "trinket", "heirloom", "censer", "none"
]
MonsterKeyword: TypeAlias = Literal["large", "demon", "rare_boss"]
Reward: TypeAlias = Literal["loot", "rare_loot"]
Stake: TypeAlias = Literal["harm", "healing", "madness", "heart", "money"]
Do: TypeAlias = tuple[Outcome, ...]
Bonus: TypeAlias = Mapping[Stat, Signed]
Amount: TypeAlias = Annotated[Dice, Range(-1_000_000, 1_000_000)]
HeartSize: TypeAlias = Annotated[int, Range(0, 6)]
ItemId: TypeAlias = Annotated[str, Ref("items")]
MonsterId: TypeAlias = Annotated[str, Ref("monsters")]
RoomId: TypeAlias = Annotated[str, Ref("dungeon", "rooms")]
ChapterId: TypeAlias = Annotated[str, Ref("chapters")]

ATTRIBUTES: Final[tuple[Attribute, ...]] = get_args(Attribute)
STATS: Final[tuple[Stat, ...]] = get_args(Stat)
LOCKPICKS: Final = "lockpicks"
REGULAR_DOOR: Final = "regular_door"
POSSESSED_CHEST: Final = "possessed_chest"
MAX_AREA: Final = 5
MAX_REACH: Final = 12
"""No move goes farther, which keeps the catalogue of actions finite."""
MAX_RANGE: Final = 50
"""The same for a weapon or a Power."""
MAX_POOL: Final = 1000
"""The most dice in a Test, and the most Dread Rolls in a day, that a pack's figures add up to."""
MAX_ATTACKS: Final = 100
"""The same for a Monster's attacks in a turn."""


def _nothing() -> Bonus:
    return MappingProxyType({})


class Touching:
    """Marks an outcome to which it may matter whether a free move comes before it or after."""

    __slots__ = ()

    def touches(self) -> tuple[Stake, ...]:
        raise NotImplementedError


class Harmful(Touching):
    """Marks an outcome that deals Damage or Wounds."""

    __slots__ = ()

    def touches(self) -> tuple[Stake, ...]:
        return ("harm",)

    def most(self, content: "Content", user: Mapping[str, int]) -> int:
        """The most that it deals to one character, given its user's values."""
        raise NotImplementedError


class Refill(Touching):
    """Marks an outcome that may change the Uses of the Cursed Heart."""

    __slots__ = ()

    def touches(self) -> tuple[Stake, ...]:
        return ("heart",)


def touched_by(outcomes: Iterable[Outcome]) -> tuple[Stake, ...]:
    return tuple(s for each in outcomes if isinstance(each, Touching) for s in each.touches())


class Aid:
    """Marks an outcome that does the same for its target wherever anybody stands."""

    __slots__ = ()


@frozen(kw_only=True)
class Dashboard(Card):
    accursed_class: str
    values: Bonus
    melee_to_hit: Magnitude
    ranged_to_hit: Magnitude
    items: tuple[ItemId, ...]
    consumables: Annotated[int, Range(0, 500)]
    spells: Count = 0
    faithful: bool = False
    """Has Faith, Miracles and Censers, and never Source."""
    skills: tuple[Annotated[str, Ref("skills")], ...] = ()
    """Its own rules: Skills that it has from the start, in the Basic rules too."""


@frozen(kw_only=True)
class Power(Card):
    """Something used around the Phases of a turn. `do` acts on each target."""

    target: Literal["self", "ally", "monster", "area", "direction"] = "self"
    range: Annotated[int, Range(0, MAX_RANGE)] = 0
    """With 1 the target must be adjacent."""
    area: Annotated[int, Range(1, MAX_AREA)] = 1
    hits: Literal["characters", "monsters", "demons"] = "characters"
    costs: tuple[Cost, ...] = ()
    """Paid by its user, after its usual cost."""
    do: Do = ()


@frozen(kw_only=True)
class Spell(Power):
    branch: Annotated[str, Ref("burns")]
    cost: Magnitude


@frozen(kw_only=True)
class Miracle(Power):
    deck: Literal["offensive", "defensive", "healing"]
    cost: Positive


@frozen(kw_only=True)
class Consumable(Power):
    price: Magnitude


@frozen(kw_only=True)
class Skill(Power):
    """With `do` it can be used once a turn, for its cost in Stamina."""

    accursed_class: str = ""
    """With none, only a Dashboard gives it."""
    level: Magnitude = 1
    stamina: Count = 0
    bonus: Bonus = Factory(_nothing)
    on_wound: Do = ()
    """Acts on a Monster that survives Wounds from any of its holder's attacks."""
    on_kill: Do = ()
    each_round: Do = ()
    """Acts on its holder, in the Events stage."""


@frozen(kw_only=True)
class Item(Power):
    """With `do` it can be used while Equipped, and is then discarded unless it is `reusable`."""

    deck: Literal["starting", "heirloom", "loot", "rare_loot", "market", "common"]
    slot: Slot
    weight: Magnitude
    value: Count
    price: Count = 0
    keywords: tuple[Keyword, ...] = ()
    requires: Bonus = Factory(_nothing)
    bonus: Bonus = Factory(_nothing)
    damage: Amount | None = None
    to_hit: Signed = 0
    extra_attacks: Signed = 0
    on_wound: Do = ()
    on_kill: Do = ()
    each_round: Do = ()
    """Acts on whoever has it Equipped, in the Events stage."""
    reusable: bool = False
    """It is kept, and can be used once a turn."""


@frozen(kw_only=True)
class Trait(Card):
    """An Injury or a Perk."""

    bonus: Bonus = Factory(_nothing)
    roll: Magnitude = 0
    """The result on the Injuries chart."""
    do: Do = ()
    """What an Injury does once, as its bearer returns to life."""
    each_round: Do = ()
    """Acts on its bearer, in the Events stage."""
    on_wound: Do = ()
    """A Perk's acts on an Accursed whom the Monster's attack Wounds."""
    on_death: Do = ()
    """A Perk's acts on each Accursed who is adjacent to the Monster."""


@frozen
class Entry:
    """A line of a chart."""

    name: str
    do: Do = ()


@frozen(kw_only=True)
class Chart(Card):
    entries: tuple[Entry, ...]


@frozen
class Strike:
    attacks: Magnitude
    to_hit: Magnitude
    damage: Amount
    on_wound: Do = ()


@frozen
class Special:
    """What a Monster does in place of attacking, under these Darkness Rolls."""

    id: str
    darkness: tuple[Magnitude, ...]
    reach: Literal["sight", "adjacent", "self"]
    do: Do


@frozen
class MonsterLevel:
    strength: Magnitude
    endurance: Magnitude
    perception: Magnitude
    health: Magnitude
    souls: Count
    perks: Annotated[int, Range(0, 6)] = 0


@frozen(kw_only=True)
class MonsterCard(Card):
    initiative: Magnitude
    movement: Magnitude
    miniatures: Count
    behaviour: Literal["melee", "ranged"] = "melee"
    keywords: tuple[MonsterKeyword, ...] = ()
    spawns: Literal["normally", "far_off", "at_the_heart"] = "normally"
    melee: Strike
    ranged: Strike | None = None
    specials: tuple[Special, ...] = ()
    bonus: Bonus = Factory(_nothing)
    on_death: Do = ()
    """Acts on each adjacent Accursed."""
    each_round: Do = ()
    """Acts on the Monster, in the Events stage."""
    rewards: tuple[Reward, ...] = ()
    perks: tuple[Annotated[str, Ref("perks")], ...]
    levels: tuple[MonsterLevel, ...]

    def at_level(self, level: int) -> MonsterLevel:
        """Its last row serves for every higher level."""
        return self.levels[min(level, len(self.levels)) - 1]


@frozen(kw_only=True)
class Encounter(Card):
    line_ups: tuple[Mapping[MonsterId, Amount], ...]
    """For one to four Accursed."""
    rewards: tuple[Reward, ...]


@frozen(kw_only=True)
class Tile(Card):
    drawing: str
    """See `queries.shapes.shape_of`."""


@frozen
class Feature:
    """A mark on one square of a custom room, such as a barrel, a lever or a secret door."""

    id: str
    square: tuple[Signed, Signed]
    blocks: bool = False
    hidden: bool = False
    """Found by Searching the room. On an Archway's square, it hides that Archway."""
    do: Do = ()
    """Happens once, to an adjacent Accursed who operates it."""


@frozen(kw_only=True)
class DungeonCard(Card):
    tile: Annotated[str, Ref("tiles")] = ""
    exits: Count = 1
    skull: bool = False
    quest_room: bool = False
    objective: bool = False
    """It must be found, like a Quest Room, but is Explored like any other card."""
    chest: bool = False
    blank: bool = False
    """The tile is laid blank side up."""
    door: Annotated[str, Ref("doors")] = REGULAR_DOOR
    features: tuple[Feature, ...] = ()
    do: Do = ()

    @property
    def must_be_found(self) -> bool:
        return self.quest_room or self.objective


@frozen(kw_only=True)
class Door(Card):
    opens_on: Annotated[int, Range(-MAX_NUMBER, 6)] = 1
    """The d6 result that opens it. A failure ends the move."""
    do: Do = ()


@frozen(kw_only=True)
class Fixture(Card):
    """An Event, an Environment card or a site. One that `stays` lies on its tile until cleared."""

    do: Do = ()
    stays: bool = False
    each_round: Do = ()
    """Acts on each Accursed on its tile, in the Events stage."""
    search: Do = ()
    carried: bool = False
    """A Search picks it up."""
    light: bool = False


@frozen(kw_only=True)
class Quest(Card):
    room: RoomId = ""
    number: Annotated[int, Range(0, 6)] = 0
    """Its d6 result among the Quests of its room, or 0 if it is never drawn at random."""
    prologue: str
    epilogue: str
    entrance: Annotated[str, Ref("tiles")] = "stairway_down"
    halves: tuple[Count, Count] = (0, 0)
    """How many random Dungeon cards each half holds."""
    first_half: tuple[RoomId, ...] = ()
    second_half: tuple[RoomId, ...] = ()
    """Set cards, besides `room`."""
    drawing: str = ""
    """A fixed map in place of the deck: see `queries.shapes.drawn_rooms`."""
    rooms: tuple[RoomId, ...] = ()
    """The card for each numbered room of the drawing."""
    objective: tuple[Condition, ...]
    escape: bool = True
    round_limit: Count = 0
    bonus: Bonus = Factory(_nothing)
    """A rule of the Quest, which changes every Accursed's values."""
    on_reveal: Do = ()
    each_round: Do = ()
    """Happens in each Events stage once the Quest Room is revealed."""
    reward: Do
    custom: bool = False

    @property
    def set_cards(self) -> tuple[str, ...]:
        return (*self.first_half, *self.second_half, *self.rooms, *filter(None, [self.room]))


@frozen(kw_only=True)
class Script(Card):
    """A card that only does something: a Story Hook, or what a Test has at stake."""

    do: Do = ()


@frozen(kw_only=True)
class JourneyCard(Script):
    terrain: str


@frozen
class Activity:
    id: str
    do: Do
    crowns: Magnitude = 0
    conditions: tuple[Condition, ...] = ()
    event: bool = True
    free: bool = False
    """It leaves the day's one Activity unspent, but is itself taken once a day."""
    costs: tuple[Cost, ...] = ()
    """Paid after its `crowns`."""


@frozen(kw_only=True)
class Location(Card):
    rarity: Magnitude = 0
    """0 for a common Location."""
    level: Magnitude = 1
    """The smallest Settlement that has this common Location."""
    activities: tuple[Activity, ...]
    events: tuple[Entry, ...]
    """For 2d6 results from 2 to 12."""


@frozen(kw_only=True)
class SettlementType(Card):
    level: Annotated[int, Range(0, 100)]
    days: Magnitude
    special_spaces: Count
    expenses: Magnitude


@frozen(kw_only=True)
class Chapter(Card):
    quest: Annotated[str, Ref("quests")]
    journey: Annotated[str, Ref("settlements")] = ""
    """The kind of Settlement visited before the Quest."""
    won: tuple[ChapterId, ...] = ()
    """With none, winning it wins the story."""
    failed: tuple[ChapterId, ...] = ()
    """With none, it is played again."""


@frozen(kw_only=True)
class AbilityCard(Card):
    formula: Mapping[Attribute, Annotated[float, Range(-MAX_NUMBER)]]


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
