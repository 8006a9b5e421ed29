"""Rulebook 3: the cards and tokens, as read from `content/`."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Annotated, Final, Generic, Literal, TypeAlias, TypeVar, get_args

from attrs import Factory, define, frozen

from tabletop_engine.core import (
    Ability,
    Card,
    Condition,
    Cost,
    Described,
    Modifier,
    Outcome,
    Ref,
    card_of,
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

    @property
    def text(self) -> str:
        notes = (
            "Deed" if self.deed else "",
            f"as your {self.replaces} Action" if self.replaces else "",
            f"by {self.attribute}" if self.attribute else "",
            "Forced" if self.when == "trophy" and not self.optional else "",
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
    gold: int = 0
    bonus: Mapping[Attribute, int] = Factory(lambda: MappingProxyType({}))
    abilities: tuple[CardAbility, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    swaps: tuple[Swap, ...] = ()
    immune: tuple[CardType, ...] = ()


@frozen(kw_only=True)
class GloomSide:
    loss: int = 1
    abilities: tuple[CardAbility, ...] = ()
    modifiers: tuple[Modifier, ...] = ()


@frozen(kw_only=True)
class Location(RulesCard):
    """Its abilities and modifiers are those of the normal side, for the heroes who stand there."""

    terrain: Literal[Terrain, "city"]
    shortcut: str = ""
    gloom: GloomSide = GloomSide()


@frozen(kw_only=True)
class WithAttributes(RulesCard):
    """A value of 0 is not printed."""

    fight: int = 0
    study: int = 0
    sneak: int = 0
    influence: int = 0
    health: int = 0

    def value(self, attribute: str) -> int:
        printed: int = getattr(self, attribute)
        return printed


@frozen(kw_only=True)
class Race(WithAttributes):
    """Its `gold` is the starting gold."""


@frozen(kw_only=True)
class HeroClass(RulesCard):
    skill_type: SkillType
    saga: Annotated[str, Ref("sagas")]


@frozen(kw_only=True)
class Skill(RulesCard):
    skill_type: SkillType
    level: int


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
    value: int
    location: LocationId


@frozen(kw_only=True)
class Encounter(WithAttributes):
    kind: Literal["enemy", "place", "quest", "stranger", "event", "weather"]
    terrain: Terrain | None = None
    weakness: tuple[str, ...] = ()
    map_modifiers: tuple[Modifier, ...] = ()
    """For every hero while it is on the map. `modifiers` are for those who face this card."""

    @property
    def tests(self) -> tuple[Attribute, ...]:
        """The attributes with which it can be Confronted."""
        if self.kind in ("place", "quest"):
            return tuple([attribute for attribute in ATTRIBUTES if self.value(attribute)])
        return ("influence",) if self.kind == "stranger" else ()


@frozen(kw_only=True)
class NightCard(Encounter):
    location: LocationId


@frozen(kw_only=True)
class Reward(RulesCard):
    kind: RewardType
    unique: str
    location: LocationId
    study: int = 0
    """The least Study with which a Spell can be used."""


@frozen(kw_only=True)
class AncientCard(WithAttributes):
    location: LocationId
    plot_terrain: Terrain
    abilities_card: Annotated[str, Ref("ancient_abilities")]


@frozen(kw_only=True)
class ToDefeat(Described):
    costs: tuple[Cost, ...] = ()
    test: Attribute | None = None
    successes: int = 1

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
    copies: int

    @property
    def is_held(self) -> bool:
        return any(ability.deed for ability in self.abilities)


@define
class Index(Generic[T]):
    """The abilities of one moment, or the modifiers of one value, by the card that has them."""

    cards: dict[str, tuple[tuple[str, T], ...]] = Factory(dict)
    """Each item comes paired with its source."""
    map_wide: dict[str, tuple[tuple[str, T], ...]] = Factory(dict)
    """Those that reach every hero while their encounter is on the map."""
    on_heroes: bool = False
    """Whether a hero can have any of `cards` in play."""
    places: set[str] = Factory(set)
    """The locations of which either side is in `cards`."""
    faced: set[str] = Factory(set)
    """What a hero could face and meet one of `cards` on its side."""

    def add(self, content: "Content", source: str, item: T, map_wide: bool = False) -> None:
        table = self.map_wide if map_wide else self.cards
        table[source] = (*table.get(source, ()), (source, item))
        self.on_heroes |= source in content.card_types
        if card_of(source) in content.locations:
            self.places.add(card_of(source))
        self.faced.update((source,), content.ancients, content.ancient_abilities)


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

    @cached_property
    def cards(self) -> dict[str, RulesCard]:
        """Every card but the sagas, by id."""
        return {card.id: card for section in self.sections for card in section.values()}

    @cached_property
    def wilds(self) -> tuple[str, ...]:
        """Every location but the city."""
        return tuple(place for place in self.locations if place != CITY)

    @cached_property
    def shortcuts(self) -> dict[str, list[str]]:
        """The other ends of each location's shortcut."""
        marked = [place for place in self.locations.values() if place.shortcut]
        return {
            place.id: [
                end.id for end in marked if end.shortcut == place.shortcut and end is not place
            ]
            for place in self.locations.values()
        }

    @cached_property
    def encounter_cards(self) -> dict[str, Encounter]:
        """From the encounter decks and the Night deck."""
        return {**self.encounters, **self.nights}

    @cached_property
    def deck_of(self) -> dict[str, str]:
        """The name of the deck to which each card is discarded."""
        return {
            **{card.id: str(card.terrain) for card in self.encounters.values()},
            **{card.id: card.kind for card in self.rewards.values()},
            **{card.id: plot_deck(card.ancient) for card in self.plots.values()},
            **dict.fromkeys(self.nights, NIGHT),
            **dict.fromkeys(self.loot, LOOT),
        }

    @cached_property
    def decks(self) -> dict[str, list[str]]:
        """Each deck as it comes out of the box."""
        names = (*TERRAINS, *REWARD_TYPES, NIGHT, LOOT, *map(plot_deck, self.ancients))
        decks: dict[str, list[str]] = {name: [] for name in names}
        for card, deck in self.deck_of.items():
            decks[deck].append(card)
        return decks | {LOOT: [*copies_of(self.loot.values())]}

    @cached_property
    def card_types(self) -> dict[str, str]:
        """The type of each card that a hero can have in play."""
        named = {"race": self.races, "class": self.classes, "skill": self.skills}
        named |= {"totem": self.totems, "loot": self.loot}
        types = {card: name for name, section in named.items() for card in section}
        return types | {card.id: card.kind for card in self.rewards.values()}

    @cached_property
    def keywords(self) -> dict[str, frozenset[str]]:
        """Each card's keywords, among them its type, its terrain and its unique keyword."""
        implied = ("kind", "terrain", "unique", "skill_type")
        return {
            card.id: frozenset(
                [*card.keywords, *filter(None, (getattr(card, f, "") for f in implied))]
            )
            for card in self.cards.values()
        }

    @cached_property
    def with_keyword(self) -> dict[str, frozenset[str]]:
        """The cards that have each keyword."""
        cards: dict[str, list[str]] = {}
        for card, keywords in self.keywords.items():
            for keyword in keywords:
                cards.setdefault(keyword, []).append(card)
        return {keyword: frozenset(each) for keyword, each in cards.items()}

    @cached_property
    def enemies(self) -> frozenset[str]:
        """The encounters that are every hero's Enemy."""
        return frozenset(card.id for card in self.encounter_cards.values() if card.kind == "enemy")

    @cached_property
    def overcome_by(self) -> dict[str, frozenset[str]]:
        """For each encounter with a Weakness, the cards that have one of its keywords."""
        return {
            card.id: frozenset().union(*[self.with_keyword.get(word, ()) for word in card.weakness])
            for card in self.encounter_cards.values()
            if card.weakness
        }

    @cached_property
    def confronts(self) -> dict[str, tuple[Confront | Provoke, ...]]:
        """The ways to start Confronting each encounter."""
        return {
            card.id: tuple([Confront(card.id, attribute) for attribute in card.tests])
            + (Provoke(card.id),) * (card.kind == "stranger")
            for card in self.encounter_cards.values()
        }

    @cached_property
    def mind_hiding(self) -> frozenset[str]:
        """The Night cards that ask, when revealed, whether a hero is Hidden."""
        return frozenset(
            card.id
            for card in self.nights.values()
            for ability in card.abilities
            if ability.when == "revealed"
            and any(each.tag == "is_hidden" for each in find_all(Condition, ability))
        )

    @cached_property
    def unveilers(self) -> frozenset[str]:
        """The cards that can unveil a card."""
        return frozenset(
            card.id
            for card in self.cards.values()
            if any(each.tag == "unveil" for each in find_all(Outcome, card.abilities))
        )

    @cached_property
    def spell_minimums(self) -> dict[str, int]:
        return {card.id: card.study for card in self.rewards.values() if card.study}

    def faces(self) -> Iterator[tuple[str, RulesCard | GloomSide]]:
        yield from self.cards.items()
        yield from ((place.id + GLOOM_SIDE, place.gloom) for place in self.locations.values())

    @cached_property
    def abilities(self) -> dict[str, Index[CardAbility]]:
        indexes = {moment: Index[CardAbility]() for moment in get_args(Moment)}
        for source, face in self.faces():
            lies = isinstance(face, Encounter) and face.kind != "weather"
            for ability in face.abilities:
                wide = ability.when in (*_MAP_WIDE, "any_time", "action")
                indexes[ability.when].add(self, source, ability, lies and wide)
        return indexes

    @cached_property
    def modifiers(self) -> dict[str, Index[Modifier]]:
        indexes = {value: Index[Modifier]() for value in get_args(Value)}
        for source, face in self.faces():
            for modifier in face.modifiers:
                indexes[modifier.value].add(self, source, modifier)
        for card in self.cards.values():
            for attribute, bonus in card.bonus.items():
                indexes[attribute].add(self, card.id, Modifier(attribute, bonus))
        for encounter in self.encounter_cards.values():
            for modifier in encounter.map_modifiers:
                indexes[modifier.value].add(self, encounter.id, modifier, map_wide=True)
        return indexes

    @cached_property
    def swaps(self) -> Index[Swap]:
        index = Index[Swap]()
        for card in self.cards.values():
            for swap in card.swaps:
                index.add(self, card.id, swap)
        return index

    @cached_property
    def uses(self) -> dict[Use, tuple[str, CardAbility]]:
        """The source and the ability that each `Use` stands for."""
        return {
            Use(card_of(source), ability.label): (source, ability)
            for source, face in self.faces()
            for ability in face.abilities
            if ability.is_chosen
        }

    @cached_property
    def can_wait(self) -> frozenset[Use]:
        """The abilities that serve only a later Action, as their outcomes say with `can_wait`."""
        return frozenset(
            use
            for use, (_, ability) in self.uses.items()
            if all(getattr(outcome, "can_wait", False) for outcome in ability.do)
        )
