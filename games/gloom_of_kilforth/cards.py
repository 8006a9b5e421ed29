"""Rulebook 3: the cards and tokens, as read from `content/`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Flag, auto
from functools import cached_property
from types import MappingProxyType
from typing import Annotated, ClassVar, Final, Generic, Literal, TypeAlias, TypeVar, get_args

from attrs import Factory, evolve, frozen

from tabletop_engine.core import (
    Ability,
    Card,
    CardIndex,
    Cost,
    Count,
    Described,
    Found,
    Limit,
    Modifier,
    Positive,
    Ref,
    Signed,
    Tagged,
    card_of,
    content_index,
    copies_of,
    describe,
    find_all,
)

from .actions import Confront, Provoke, Use

T = TypeVar("T")

Attribute: TypeAlias = Literal["fight", "study", "sneak", "influence"]
Terrain: TypeAlias = Literal["badlands", "forest", "mountain", "plains"]
RewardType: TypeAlias = Literal["ally", "item", "spell", "title"]
SkillType: TypeAlias = Literal["arcane", "martial", "pious", "shadow"]
CardType: TypeAlias = Literal[RewardType, "race", "class", "skill", "totem", "loot"]
"""What a card can be Immune to."""
ActionType: TypeAlias = Literal[
    "move", "clear", "search", "hide", "confront", "rest", "discover", "market", "regale"
]
Moment: TypeAlias = Literal[
    "any_time", "action", "revealed", "enters_play", "leaves_play", "trap", "trophy",
    "confront", "engagement", "battle_start", "round_start", "before_roll", "after_roll", "tested",
    "moved", "victory", "hp_lost", "hero_defeated", "chapter", "camp", "break_camp",
    "gloom_falls", "night",
]  # fmt: skip
"""When an ability works. "action" is As your Action, and "victory" follows a reward."""
Value: TypeAlias = Literal[
    Attribute, "dice", "battle_dice", "foe_dice", "foe_health", "foe_surprise", "target",
    "gloom_loss", "rest_healing", "market_anywhere",
]  # fmt: skip
"""What a modifier can change. "target" is the successes that a Confront needs."""

CITY: Final = "sprawl_city"
NIGHT: Final = "night"
LOOT: Final = "loot"
GLOOM_SIDE: Final = "#gloom"
"""Added to a location's id to name its other face as the source of an ability."""
ATTRIBUTES: Final[tuple[Attribute, ...]] = get_args(Attribute)
TERRAINS: Final[tuple[Terrain, ...]] = get_args(Terrain)
REWARD_TYPES: Final[tuple[RewardType, ...]] = get_args(RewardType)
ACTION_TYPES: Final[tuple[ActionType, ...]] = get_args(ActionType)
REWARD_ICONS: Final = {"enemy": "item", "place": "title", "quest": "spell", "stranger": "ally"}
UNIQUE_KEYWORDS: Final = {
    "ally": ("arcane", "martial", "pious", "shadow"),
    "item": ("armour", "jewellery", "potion", "weapon"),
    "spell": ("aid", "combat", "healing", "kinetic"),
    "title": ("order", "rank", "reputation", "steed"),
}
_MAP_WIDE: Final = ("moved", "hero_defeated", "camp", "break_camp", "gloom_falls", "night")
"""The moments that are no interaction with one card, so that (Map) abilities reach everybody."""

LocationId: TypeAlias = Annotated[str, Ref("locations")]


class Part(Flag):
    """What a clause can read or change. Two that share no part can come in either order."""

    NOTHING = 0
    HP = auto()
    AP = auto()
    """And whatever else serves only a later Action."""
    GOLD = auto()
    FATE = auto()
    OBSTACLES = auto()
    VALUES = auto()
    """Where a hero stands and the cards that reach them, and so their dice and abilities."""
    TABLE = HP | AP | GOLD | FATE | OBSTACLES | VALUES
    HIDING = auto()
    MOMENT = auto()
    """The Test or battle in progress, which will soon have moved on."""


class Clause:
    """What an outcome, a condition or a cost declares about itself, for the rules and checks."""

    __slots__ = ()
    unveils: ClassVar[bool] = False
    reads_the_test: ClassVar[bool] = False
    needs_its_card: ClassVar[bool] = False
    """Whether it is a cost that is paid with the card on which it stands."""
    may_take_a_card: ClassVar[bool] = False
    """Whether it is a cost that can take a card out of play, if only by what it sets off."""

    @property
    def keyword(self) -> str:
        """The keyword that it names, if any."""
        return ""

    @property
    def touches(self) -> Part:
        """All that it can read or change, and all that it can set off."""
        return Part.TABLE | Part.MOMENT

    @property
    def successes_asked(self) -> int:
        """The successes by which it judges a Test."""
        return 0

    @property
    def ap_spent(self) -> int:
        return 0

    @property
    def is_free(self) -> bool:
        """Whether it is a cost of nothing."""
        return False


def clauses(parts: Iterable[object]) -> list[Clause]:
    """Those of an ability's outcomes, conditions or costs that declare anything."""
    return [part for part in parts if isinstance(part, Clause)]


def touched_by(records: object) -> Part:
    """By all the clauses inside `records`. One that declares nothing may touch anything."""
    touched = Part.NOTHING
    for part in find_all(Tagged, records):
        touched |= part.touches if isinstance(part, Clause) else ~Part.NOTHING
    return touched


@frozen(kw_only=True)
class CardAbility(Ability):
    """Unless it is a Deed, it is a (Hero) ability on a hero's card and a (Map) one elsewhere."""

    when: Moment = "any_time"
    deed: bool = False
    label: str = ""
    """Tells it from the card's other optional abilities, in the action's label."""
    replaces: ActionType | None = None
    """The type in "As your [type] Action"."""
    attribute: Attribute | None = None
    """With which a Trophy must be earned."""

    @property
    def is_chosen(self) -> bool:
        return self.deed or self.optional or self.when in ("action", "any_time")

    @cached_property
    def touches(self) -> Part:
        return touched_by(self)

    @cached_property
    def costs_touch(self) -> Part:
        return touched_by(self.costs)

    @cached_property
    def terms(self) -> "CardAbility":
        """Only its conditions and its limit."""
        return evolve(self, costs=(), do=())

    @property
    def text(self) -> str:
        notes = (
            "Deed" if self.deed else "",
            f"as your {self.replaces} Action" if self.replaces else "",
            f"by {self.attribute}" if self.attribute else "",
            "Forced" if self.when == "trophy" and not self.is_chosen else "",
        )
        return "".join(f"({note}) " for note in notes if note) + super().text


@frozen
class Swap(Described):
    says = "you may use {use} for a {test} Test"
    use: Attribute
    test: Attribute


@frozen(kw_only=True)
class RulesCard(Card):
    """Anything that can have keywords and abilities."""

    keywords: tuple[str, ...] = ()
    gold: Count = 0
    bonus: Mapping[Attribute, Signed] = Factory(lambda: MappingProxyType({}))
    abilities: tuple[CardAbility, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    swaps: tuple[Swap, ...] = ()
    immune: tuple[CardType, ...] = ()

    @property
    def implied_keywords(self) -> tuple[str, ...]:
        """Its type, its terrain and its unique keyword, which count as keywords too."""
        return ()


@frozen(kw_only=True)
class GloomSide:
    loss: Signed = 1
    abilities: tuple[CardAbility, ...] = ()
    modifiers: tuple[Modifier, ...] = ()


@frozen(kw_only=True)
class Location(RulesCard):
    """Its abilities and modifiers are those of the normal side, for the heroes who stand there."""

    terrain: Literal[Terrain, "city"]
    shortcut: str = ""
    gloom: GloomSide = GloomSide()

    @property
    def implied_keywords(self) -> tuple[str, ...]:
        return (self.terrain,)


@frozen(kw_only=True)
class WithAttributes(RulesCard):
    """A value of 0 is not printed."""

    fight: Signed = 0
    study: Signed = 0
    sneak: Signed = 0
    influence: Signed = 0
    health: Signed = 0

    def value(self, attribute: str) -> int:
        printed: int = getattr(self, attribute)
        return printed


@frozen(kw_only=True)
class Race(WithAttributes):
    """Its `gold` is the starting gold."""

    health: Positive


@frozen(kw_only=True)
class HeroClass(RulesCard):
    skill_type: SkillType
    saga: Annotated[str, Ref("sagas")]

    @property
    def implied_keywords(self) -> tuple[str, ...]:
        return (self.skill_type,)


@frozen(kw_only=True)
class Skill(RulesCard):
    skill_type: SkillType
    level: Signed

    @property
    def implied_keywords(self) -> tuple[str, ...]:
        return (self.skill_type,)


@frozen(kw_only=True)
class Chapter:
    keywords: tuple[str, ...]
    small_party: str
    """The keyword that only 1 or 2 heroes need."""


@frozen(kw_only=True)
class Saga(Card):
    chapters: tuple[Chapter, Chapter, Chapter, Chapter]
    finale: Annotated[str, Ref("finales")]
    totem: Annotated[str, Ref("totems")]


@frozen(kw_only=True)
class Finale(RulesCard):
    attribute: Attribute
    value: Signed
    location: LocationId


@frozen(kw_only=True)
class Encounter(WithAttributes):
    kind: Literal["enemy", "place", "quest", "stranger", "event", "weather"]
    terrain: Terrain | None = None
    weakness: tuple[str, ...] = ()
    map_modifiers: tuple[Modifier, ...] = ()
    """For every hero while it is on the map. `modifiers` are for those who face this card."""

    @property
    def implied_keywords(self) -> tuple[str, ...]:
        return (self.kind, self.terrain) if self.terrain else (self.kind,)

    @property
    def tests(self) -> tuple[Attribute, ...]:
        """The attributes with which it can be Confronted."""
        if self.kind in ("place", "quest"):
            return tuple(attribute for attribute in ATTRIBUTES if self.value(attribute))
        return ("influence",) if self.kind == "stranger" else ()


@frozen(kw_only=True)
class NightCard(Encounter):
    location: LocationId


@frozen(kw_only=True)
class Reward(RulesCard):
    kind: RewardType
    unique: str
    location: LocationId
    study: Signed = 0
    """The least Study with which a Spell can be used."""

    @property
    def implied_keywords(self) -> tuple[str, ...]:
        return (self.kind, self.unique)


@frozen(kw_only=True)
class AncientCard(WithAttributes):
    health: Positive
    location: LocationId
    plot_terrain: Terrain
    abilities_card: Annotated[str, Ref("ancient_abilities")]


@frozen(kw_only=True)
class ToDefeat(Described):
    costs: tuple[Cost, ...] = ()
    test: Attribute | None = None
    successes: Signed = 1

    @property
    def text(self) -> str:
        test = [f"pass a {self.test} {self.successes} Test"] if self.test else []
        return describe([*self.costs, *test])


@frozen(kw_only=True)
class Plot(RulesCard):
    """Its abilities, modifiers and immunities are what it gives its Ancient."""

    ancient: Annotated[str, Ref("ancients")]
    to_defeat: ToDefeat


@frozen(kw_only=True)
class Loot(RulesCard):
    copies: Count

    @property
    def is_held(self) -> bool:
        return any(ability.deed for ability in self.abilities)


@frozen
class Index(Generic[T]):
    """The abilities of one moment, or the modifiers of one value, by how they reach a hero."""

    on_cards: CardIndex[T]
    """Those that reach whoever holds, faces or stands on their card, and those of Weather."""
    map_wide: Found[T]
    """Those that reach every hero while their encounter is on the map."""
    held: frozenset[str]
    """Those of `on_cards` that a hero can have in play."""
    weather: frozenset[str]
    """Those of `on_cards` that are Weather."""
    places: frozenset[str]
    """The locations of which either side is in `on_cards`."""
    on_map: bool
    """Whether there is any of `weather`, `places` or `map_wide`."""
    faced: frozenset[str]
    """What a hero could face and meet one of `on_cards` on its side."""


def _index(content: "Content", entries: Sequence[tuple[str, T, bool]]) -> Index[T]:
    """Each entry is a source, its item, and whether that is map-wide."""
    on_cards = CardIndex.of((source, item) for source, item, wide in entries if not wide)
    sources = on_cards.cards
    map_wide = tuple((source, item) for source, item, wide in entries if wide)
    weather = sources.intersection(
        card.id for card in content.encounter_cards.values() if card.kind == "weather"
    )
    places = frozenset(map(card_of, sources)).intersection(content.locations)
    return Index(
        on_cards,
        map_wide,
        held=sources.intersection(content.card_types),
        weather=weather,
        places=places,
        on_map=bool(weather or places or map_wide),
        faced=sources.union(content.ancients, content.ancient_abilities),
    )


def plot_deck(ancient: str) -> str:
    return f"{ancient}_plots"


@frozen(kw_only=True, slots=False, eq=False)
class Content:
    locations: Mapping[str, Location]
    races: Mapping[str, Race]
    classes: Mapping[str, HeroClass]
    skills: Mapping[str, Skill]
    sagas: Mapping[str, Saga]
    finales: Mapping[str, Finale]
    totems: Mapping[str, RulesCard]
    encounters: Mapping[str, Encounter]
    rewards: Mapping[str, Reward]
    nights: Mapping[str, NightCard]
    ancients: Mapping[str, AncientCard]
    ancient_abilities: Mapping[str, RulesCard]
    plots: Mapping[str, Plot]
    loot: Mapping[str, Loot]

    @property
    def sections(self) -> tuple[Mapping[str, RulesCard], ...]:
        return (
            self.locations, self.races, self.classes, self.skills, self.finales, self.totems,
            self.encounters, self.rewards, self.nights, self.ancients, self.ancient_abilities,
            self.plots, self.loot,
        )  # fmt: skip

    @content_index
    def cards(self) -> Mapping[str, RulesCard]:
        """Every card but the sagas, by id."""
        return {card.id: card for section in self.sections for card in section.values()}

    @content_index
    def wilds(self) -> tuple[str, ...]:
        """Every location but the city."""
        return tuple(place for place in self.locations if place != CITY)

    @content_index
    def shortcuts(self) -> Mapping[str, Sequence[str]]:
        """The other ends of each location's shortcut."""
        marked = [place for place in self.locations.values() if place.shortcut]
        return {
            place.id: [
                end.id for end in marked if end.shortcut == place.shortcut and end is not place
            ]
            for place in self.locations.values()
        }

    @content_index
    def encounter_cards(self) -> Mapping[str, Encounter]:
        """From the encounter decks and the Night deck."""
        return {**self.encounters, **self.nights}

    @content_index
    def deck_of(self) -> Mapping[str, str]:
        """The name of the deck to which each card is discarded."""
        return {
            **{card.id: str(card.terrain) for card in self.encounters.values()},
            **{card.id: card.kind for card in self.rewards.values()},
            **{card.id: plot_deck(card.ancient) for card in self.plots.values()},
            **dict.fromkeys(self.nights, NIGHT),
            **dict.fromkeys(self.loot, LOOT),
        }

    @content_index
    def decks(self) -> Mapping[str, Sequence[str]]:
        """Each deck as it comes out of the box."""
        names = (*TERRAINS, *REWARD_TYPES, NIGHT, LOOT, *map(plot_deck, self.ancients))
        decks: dict[str, list[str]] = {name: [] for name in names}
        for card, deck in self.deck_of.items():
            decks[deck].append(card)
        return decks | {LOOT: [*copies_of(self.loot.values())]}

    @content_index
    def pools(self) -> Mapping[str, Sequence[str]]:
        """The same decks, already in the order in which a `Deck` keeps its cards."""
        return {name: sorted(cards) for name, cards in self.decks.items()}

    @content_index
    def card_types(self) -> Mapping[str, str]:
        """The type of each card that a hero can have in play."""
        named = {"race": self.races, "class": self.classes, "skill": self.skills}
        named |= {"totem": self.totems, "loot": self.loot}
        types = {card: name for name, section in named.items() for card in section}
        return types | {card.id: card.kind for card in self.rewards.values()}

    @content_index
    def keywords(self) -> Mapping[str, frozenset[str]]:
        """Each card's keywords, among them its type, its terrain and its unique keyword."""
        cards = self.cards.values()
        return {card.id: frozenset((*card.keywords, *card.implied_keywords)) for card in cards}

    @content_index
    def with_keyword(self) -> Mapping[str, frozenset[str]]:
        """The cards that have each keyword."""
        cards: dict[str, list[str]] = {}
        for card, keywords in self.keywords.items():
            for keyword in keywords:
                cards.setdefault(keyword, []).append(card)
        return {keyword: frozenset(each) for keyword, each in cards.items()}

    @content_index
    def enemies(self) -> frozenset[str]:
        """The encounters that are every hero's Enemy."""
        return frozenset(card.id for card in self.encounter_cards.values() if card.kind == "enemy")

    @content_index
    def overcome_by(self) -> Mapping[str, frozenset[str]]:
        """For each encounter with a Weakness, the cards that have one of its keywords."""
        return {
            card.id: frozenset().union(*[self.with_keyword.get(word, ()) for word in card.weakness])
            for card in self.encounter_cards.values()
            if card.weakness
        }

    @content_index
    def confronts(self) -> Mapping[str, tuple[Confront | Provoke, ...]]:
        """The ways to start Confronting each encounter."""
        return {
            card.id: tuple(Confront(card.id, attribute) for attribute in card.tests)
            + (Provoke(card.id),) * (card.kind == "stranger")
            for card in self.encounter_cards.values()
        }

    @content_index
    def heed_hiding(self) -> frozenset[str]:
        """The cards with an ability that asks whether a hero is Hidden, or hides them."""
        return frozenset(
            card_of(source)
            for source, face in self.faces()
            if Part.HIDING in touched_by(face.abilities)
        )

    @content_index
    def modifiers_that_heed_hiding(self) -> Index[Modifier]:
        entries = [entry for entry in self._modifiers() if Part.HIDING in touched_by(entry[1])]
        return _index(self, entries)

    @content_index
    def unveilers(self) -> frozenset[str]:
        """The cards that can unveil a card."""
        return frozenset(
            card.id
            for card in self.cards.values()
            if any(each.unveils for each in find_all(Clause, card.abilities))
        )

    @content_index
    def rewards_at(self) -> Mapping[str, frozenset[str]]:
        """The rewards that can be Discovered at each location."""
        rewards = self.rewards.values()
        return {
            place: frozenset(card.id for card in rewards if card.location == place)
            for place in self.locations
        }

    @content_index
    def spell_minimums(self) -> Mapping[str, int]:
        return {card.id: card.study for card in self.rewards.values() if card.study}

    def faces(self) -> Iterator[tuple[str, RulesCard | GloomSide]]:
        yield from self.cards.items()
        yield from ((place.id + GLOOM_SIDE, place.gloom) for place in self.locations.values())

    @content_index
    def abilities(self) -> Mapping[str, Index[CardAbility]]:
        found: dict[str, list[tuple[str, CardAbility, bool]]] = {m: [] for m in get_args(Moment)}
        for source, face in self.faces():
            lies = isinstance(face, Encounter) and face.kind != "weather"
            for ability in face.abilities:
                wide = ability.when in (*_MAP_WIDE, "any_time", "action")
                found[ability.when].append((source, ability, lies and wide))
        return {moment: _index(self, entries) for moment, entries in found.items()}

    def _modifiers(self) -> Iterator[tuple[str, Modifier, bool]]:
        """Each with its source, and whether it is map-wide."""
        for source, face in self.faces():
            yield from ((source, modifier, False) for modifier in face.modifiers)
        for card in self.cards.values():
            yield from ((card.id, Modifier(*bonus), False) for bonus in card.bonus.items())
        for encounter in self.encounter_cards.values():
            yield from ((encounter.id, modifier, True) for modifier in encounter.map_modifiers)

    @content_index
    def modifiers(self) -> Mapping[str, Index[Modifier]]:
        entries = [*self._modifiers()]
        return {
            value: _index(self, [entry for entry in entries if entry[1].value == value])
            for value in get_args(Value)
        }

    @content_index
    def modifiers_read_the_test(self) -> bool:
        modifiers = [modifier for _, modifier, _ in self._modifiers()]
        return any(each.reads_the_test for each in find_all(Clause, modifiers))

    @content_index
    def swaps(self) -> Index[Swap]:
        cards = self.cards.values()
        return _index(self, [(card.id, swap, False) for card in cards for swap in card.swaps])

    @content_index
    def uses(self) -> Mapping[Use, tuple[str, CardAbility]]:
        """The source and the ability that each `Use` stands for."""
        return {
            Use(card_of(source), ability.label): (source, ability)
            for source, face in self.faces()
            for ability in face.abilities
            if ability.is_chosen
        }

    @content_index
    def deeds_touch(self) -> Mapping[Use, Part]:
        """What each Deed ability that waits for no trigger can read or change."""
        return {
            use: _touched_by_deed(self, self.cards[use.card], ability)
            for use, (_, ability) in self.uses.items()
            if ability.when == "any_time"
        }

    @content_index
    def has_fleeting_deeds(self) -> bool:
        return any(Part.MOMENT in touched for touched in self.deeds_touch.values())

    @content_index
    def has_limits_per_turn(self) -> bool:
        return any(limit.per == "turn" for limit in find_all(Limit, [*self.cards.values()]))


def _touched_by_deed(content: Content, card: RulesCard, deed: CardAbility) -> Part:
    """Its clauses, and what goes with the card that it stands on."""
    touched = deed.touches or Part.TABLE
    for cost in clauses(deed.costs):
        if cost.needs_its_card and card.abilities != (deed,):
            touched |= Part.TABLE
        loses_keywords = cost.may_take_a_card and not isinstance(card, Loot)
        if cost.needs_its_card and (card.bonus or card.modifiers or card.swaps or loses_keywords):
            touched |= Part.VALUES
    if isinstance(card, Encounter):  # it may be defeated
        touched |= Part.VALUES
    is_only_faced = not (card.id in content.card_types or isinstance(card, Location | Encounter))
    if is_only_faced or (deed.limit and deed.limit.per not in ("game", "day", "daylight")):
        touched |= Part.MOMENT
    return touched
