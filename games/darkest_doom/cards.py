"""The map, the tracks and the cards, as read from `content/`."""

from collections.abc import Mapping
from itertools import combinations
from typing import Annotated, ClassVar, Final, Literal, TypeAlias, get_args

from attrs import astuple, frozen

from tabletop_engine.core import (
    MAX_DICE,
    MAX_NUMBER,
    Ability,
    Card,
    Count,
    Described,
    Die,
    Graph,
    Modifier,
    Origin,
    Outcome,
    Positive,
    Range,
    Ref,
    Signed,
    content_index,
    copy_id,
    describe,
    find_all,
    numbered_die,
)

Colour: TypeAlias = Literal["green", "purple", "orange", "grey"]
Face: TypeAlias = Literal["sword", "shield", "priestess", "dawn", "nightfall", "moon"]
Time: TypeAlias = Literal["dawn", "nightfall"]
Level: TypeAlias = Literal["beater", "hunter", "leader"]
Stat: TypeAlias = Literal["melee", "witchcraft", "wisdom", "health"]
Relic: TypeAlias = Literal["stone", "lantern", "urn"]
Track: TypeAlias = Literal["ap", "mana", "coins", "fame", "harm_supply"]
SuppliesDeck: TypeAlias = Literal["equipment", "traps", "encounters", "spells"]
Terrain: TypeAlias = Literal[
    "temple", "citadel", "forest", "lodge", "lake", "plain", "mountain",
    "path", "winter_mountain", "monolith",
]  # fmt: skip
DoomIcon: TypeAlias = Literal[
    "eclipse", "evolution", "priestess_moon", "nightfall_dawn", "sword_shield"
]
Moment: TypeAlias = Literal[
    "turn", "battle", "before_roll", "after_roll", "ambush", "magic_defence", "harm", "trap"
]
"""When a card works. "battle" is both before the roll and after it."""
Target: TypeAlias = Literal["", "figure", "guardian", "creature", "building", "pool", "trap"]
Value: TypeAlias = Literal["creature_attacks", "creature_harm_supply", "battle_dice", "ambush_dice"]
"""What an Event can change while it lies face up."""
Deed: TypeAlias = Literal[
    "quest", "declared_quest", "pool_removed", "ambush_passed", "battle_survived", "creature_kill",
    "guardian_kill", "spell", "encounter", "equip", "trap_set", "trap_played", "alliance",
    "filament_removed", "lodge", "forest", "citadel_travel", "crimsonfate", "lure",
]  # fmt: skip
Holding: TypeAlias = Literal[
    "coins", "fame", "relics", "alliances", "acolytes", "equipment", "contamination"
]
ZoneId: TypeAlias = Annotated[str, Ref("zones")]

MAX_STAT: Final = 8
PATTERN_LENGTH: Final = 5
"""The symbols on a Contamination card, and so the highest difficulty."""
MORE_DICE: Final = Range(-MAX_NUMBER, MAX_DICE)
MoreDice: TypeAlias = Annotated[int, MORE_DICE]
StatValue: TypeAlias = Annotated[int, Range(1, MAX_STAT)]

COLOURS: Final[tuple[Colour, ...]] = get_args(Colour)
FACES: Final[tuple[Face, ...]] = get_args(Face)
LEVELS: Final[tuple[Level, ...]] = get_args(Level)
STATS: Final[tuple[Stat, ...]] = get_args(Stat)
RELICS: Final[tuple[Relic, ...]] = get_args(Relic)
SUPPLIES: Final[tuple[SuppliesDeck, ...]] = get_args(SuppliesDeck)
STOCK: Final = "supplies"
"""The back of every Supplies card in a hand. `Content.deck_of` has its true deck."""
FACE_UP_DECKS: Final = (*SUPPLIES, "contamination", "quests", "achievements")
CRIMSONFATE: Final[Die[Face]] = Die("crimsonfate", FACES)
FATE_DIE: Final = numbered_die(10)

PATH: Final = "path"
WINTER_MOUNTAIN: Final = "winter_mountain"
MONOLITH: Final = "monolith"
GOAL_ZONES: Final = (WINTER_MOUNTAIN, MONOLITH)
PRIESTESS: Final = "priestess"
SPECTRE: Final = "spectre"
HEART: Final = "heart"
_AROUND_THE_ROLL: Final = ("before_roll", "after_roll")
BATTLE_MOMENTS: Final = ("battle", *_AROUND_THE_ROLL)
CHECK_MOMENTS: Final = ("ambush", "magic_defence")
AROUND_DICE: Final = (*_AROUND_THE_ROLL, *CHECK_MOMENTS)
ANY_FIGURE: Final = ("figure", "guardian", "creature")
"""The kinds of `Target` that are figures."""


@frozen(kw_only=True)
class Tracks:
    """The numbers that are printed on the boards."""

    origin: Origin
    action_points: Positive
    difficulty: tuple[Annotated[int, Range(1, PATTERN_LENGTH)], ...]
    """Of Ambush checks, in each round."""
    doom: tuple[DoomIcon, ...]
    minis: Mapping[Level, Count]
    fame_for_coins: tuple[Signed, ...]
    """A round's Daily Fame pays a Coin for each of these that it reaches."""


@frozen(kw_only=True)
class MapZone(Card):
    terrain: Terrain
    colour: Colour | None = None
    """Of a Citadel or Blood Temple."""
    neighbours: tuple[ZoneId, ...]
    position: tuple[Signed, Signed]
    """Where it is drawn, with the middle of the map at 0, 0."""


@frozen(kw_only=True)
class GuardianSheet(Card):
    melee: StatValue
    witchcraft: StatValue
    wisdom: StatValue
    health: StatValue
    ability: Literal["black_feathers", "blood_step", "magic_trick", "amplified_senses"]


@frozen(kw_only=True)
class Price(Described):
    ap: Count = 0
    mana: Count = 0
    coins: Count = 0
    urns: Count = 0
    contamination: Count = 0
    """Paid by gaining it."""

    @property
    def text(self) -> str:
        names = ("AP", "Mana", "Coin(s)", "Urn(s)", "Contamination gained")
        parts = [f"{n} {name}" for n, name in zip(astuple(self), names, strict=True) if n]
        return " + ".join(parts) or "free"


@frozen(kw_only=True)
class CardAbility(Ability):
    optional: bool = True
    """Supplies are always played by choice."""
    when: Moment = "turn"
    target: Target = ""
    range: Count | None = None
    """How far away the target may be. By default, anywhere."""

    def works_at(self, moment: str) -> bool:
        return moment == self.when or (self.when == "battle" and moment in _AROUND_THE_ROLL)

    @property
    def text(self) -> str:
        within = "" if self.range is None else f" within {self.range}"
        return f"{super().text} (target: {self.target}{within})" if self.target else super().text


class CardPart:
    """What an outcome or a condition declares about itself, so that a card can be checked."""

    __slots__ = ()
    works_at: ClassVar[tuple[str, ...]] = ()
    """The moments, if it would do nothing at any other. Besides a `Moment`, there are "event",
    "echo" and an Order Achievement's "reward"."""
    aimed_at: ClassVar[tuple[str, ...]] = ()
    """The kinds of target, if it needs one."""
    may_start_battle: ClassVar[bool] = False
    takes_equipment: ClassVar[bool] = False
    breaks_in: ClassVar[bool] = False
    """Whether it could undo a check, some Harm or a Quest's roll, if it came in the middle."""

    def targets_needed(self, moment: str) -> tuple[str, ...]:
        """`aimed_at`, unless that depends on its fields or on the moment."""
        return self.aimed_at

    @property
    def ignores_target(self) -> bool:
        """Whether it names somebody other than its card's target."""
        return False


def is_aimed(outcome: Outcome) -> bool:
    """Whether it concerns its card's target."""
    return not (isinstance(outcome, CardPart) and outcome.ignores_target)


@frozen(kw_only=True)
class Supply(Card):
    """A Citadel Supplies card."""

    faces: tuple[Face, ...]
    """The Crimsonfate face of each copy."""
    cost: Price = Price()
    ability: CardAbility

    def is_played_at(self, moment: str) -> bool:
        return self.ability.works_at(moment)

    @property
    def effect(self) -> str:
        """Its cost and what it does, in words."""
        return f"{self.cost.text}; {self.ability.text}"

    @property
    def text(self) -> str:
        return f"{self.effect}; Crimsonfate: {describe(self.faces)}"


@frozen(kw_only=True)
class Spell(Supply):
    kind: Literal["battle", "basic", "ranged"]

    @property
    def effect(self) -> str:
        return f"{self.kind.title()} Spell; {super().effect}"


@frozen(kw_only=True)
class Equipment(Supply):
    decay: Positive

    def is_played_at(self, moment: str) -> bool:
        """It is put on in a turn, whenever its ability works."""
        return moment == "turn"

    @property
    def effect(self) -> str:
        return f"Decay {self.decay}; {super().effect}"


@frozen(kw_only=True)
class Quest(Card):
    zone: ZoneId
    needs: Literal["at_least", "at_most"]
    value: Signed = 5
    coins: Signed = 1

    @property
    def text(self) -> str:
        roll = f"{describe(self.needs)} {self.value}"
        return f"{describe(self.zone)}; the Relic needs {roll}; {self.coins} Coin(s)"

    def finds_relic(self, roll: int) -> bool:
        return roll >= self.value if self.needs == "at_least" else roll <= self.value


@frozen(kw_only=True)
class Contamination(Card):
    symbols: tuple[Face, ...]
    leader: bool = False


@frozen
class Mark(Described):
    """One entry of a Target token."""

    says = "{colour} {kind}"
    kind: Literal["temple", "citadel", "guardian"]
    colour: Colour


@frozen(kw_only=True)
class TargetToken(Card):
    targets: tuple[Mark, ...]


@frozen
class Symbol(Described):
    """A generation symbol. Those that place a Filament have a colour."""

    kind: Literal["eclipse", "pools", "creatures", "citadel", "temple"]
    colour: Colour | None = None

    @property
    def text(self) -> str:
        return f"{self.colour} {self.kind} Filament" if self.colour else self.kind


@frozen(kw_only=True)
class DoomEvent(Card):
    echo: bool = False
    symbols: tuple[Symbol, ...]
    do: tuple[Outcome, ...] = ()
    modifiers: tuple[Modifier, ...] = ()


@frozen(kw_only=True)
class MapEvent(Card):
    pools: tuple[ZoneId, ...]
    creatures: tuple[ZoneId, ...]


@frozen
class Line(Described):
    says = "{attacks} attack(s), Harm supply {harm_supply}"
    attacks: Signed
    harm_supply: Signed


@frozen(kw_only=True)
class CreatureAttack(Card):
    beater: Line
    hunter: Line
    leader: Line
    priestess: Line
    """Added to what the Round track gives her."""
    echo: tuple[Outcome, ...]
    """Resolved for the Guardian in the battle."""

    def line(self, level: Level) -> Line:
        line: Line = getattr(self, level)
        return line


@frozen(kw_only=True)
class Requirement(Described):
    """A line of an Order Achievement: a deed done `count` times, or `count` of a holding."""

    needs: Deed | Holding
    count: Signed = 1
    reward: tuple[Outcome, ...]

    @property
    def text(self) -> str:
        return f"[{self.count} x {describe(self.needs)}] {describe(self.reward)}"


@frozen(kw_only=True)
class OrderAchievement(Card):
    lines: tuple[Requirement, Requirement]


@frozen(kw_only=True)
class BotEntry:
    """What one Bot Guardian does, in this order."""

    fame: Signed = 0
    ally: Colour | None = None
    cleanse_citadel: Colour | None = None
    cleanse_temple: bool = False
    battle: Literal["player", "creature"] | None = None
    range: Signed = 1
    purify: Annotated[int, Range(0, PATTERN_LENGTH)] = 0
    """The difficulty of the player's check."""


@frozen(kw_only=True)
class BotRow(Described):
    says = "[round {from_round} on, {level}] green ({green}), purple ({purple}), orange ({orange})"
    from_round: Positive
    level: Level
    green: BotEntry
    purple: BotEntry
    orange: BotEntry


@frozen(kw_only=True)
class BotCard(Card):
    rows: tuple[BotRow, ...]

    def row(self, round: int) -> BotRow:
        return next(row for row in reversed(self.rows) if row.from_round <= round)


@frozen(kw_only=True)
class WantedCard(Card):
    zone: ZoneId


@frozen(slots=False, eq=False)
class Content:
    tracks: Tracks
    zones: Mapping[str, MapZone]
    guardians: Mapping[str, GuardianSheet]
    equipment: Mapping[str, Equipment]
    traps: Mapping[str, Supply]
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
        written: dict[str, object] = {copy: card.ability.do for copy, card in self.supplies.items()}
        written |= {card.id: card.do for card in self.events.values()}
        written |= {**self.achievements, **self.creature_attacks}
        return {card: tuple(find_all(CardPart, text)) for card, text in written.items()}

    @content_index
    def equipment_takers(self) -> tuple[str, ...]:
        parts = self.parts
        return tuple(card for card in parts if any(each.takes_equipment for each in parts[card]))

    def zones_of(self, terrain: Terrain) -> tuple[str, ...]:
        return tuple(zone.id for zone in self.zones.values() if zone.terrain == terrain)
