"""The whole box, as read from `content/`, and the look-ups that the rules make in it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Generic, TypeVar, get_args

from attrs import evolve, frozen

from tabletop_engine.core import (
    CardIndex,
    Count,
    Found,
    Limit,
    Modifier,
    Origin,
    Positive,
    Range,
    content_index,
    copies_of,
    copy_id,
    find_all,
)

from ..actions import Confront, Provoke, Use
from .faces import (
    AncientCard,
    CardAbility,
    Encounter,
    Finale,
    HeroClass,
    Location,
    Loot,
    NightCard,
    Plot,
    Race,
    Reward,
    RulesCard,
    Saga,
    Side,
    Skill,
    Swap,
    TerrainEncounter,
)
from .terms import (
    CITY,
    GLOOM_SIDE,
    LOOT,
    MAP_WIDE,
    NIGHT,
    REWARD_TYPES,
    TERRAINS,
    Clause,
    Moment,
    Part,
    Value,
    card_with,
    chapter_side,
    clauses,
    plot_deck,
    touched_by,
)

T = TypeVar("T")


@frozen(kw_only=True)
class Numbers:
    """Those of the rulebook that a table may want to change."""

    origin: Origin
    hand_limit: Annotated[int, Range(2, 100)]
    asset_limit: Annotated[int, Range(1, 100)]
    loot_limit: Annotated[int, Range(0, 100)]
    starting_hp: Annotated[int, Range(1, 100)]
    """Never more than the race's maximum."""
    starting_fate: Count
    extra_ap: Annotated[int, Range(0, 20)]
    """At Breaking Camp, beyond one for each HP."""
    recovered_hp: Positive
    """With which a defeated hero wakes."""
    chapter_gold: Count
    scaled_chapter_gold: Count
    """Times the chapter's number, with `scaled_chapter_cost`."""
    cards_on_sale: Annotated[int, Range(1, 20)]
    early_gloom_cards: Count
    days: Positive | None = None
    """Ends the game before the Night deck runs out."""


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
    chapters: frozenset[str]
    """Those of `on_cards` that are a saga's chapters."""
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
    places = frozenset(map(card_with, sources)).intersection(content.locations)
    spent = (token.id for token in content.loot.values() if not token.is_held)
    held = sources.intersection(content.card_types).difference(spent)
    chapters = sources.intersection(content.chapters)
    return Index(
        on_cards,
        map_wide,
        held=held,
        weather=weather,
        places=places,
        chapters=chapters,
        # The others reach a hero anyway, and must not count twice in a Test that they call for.
        faced=(sources - held - weather - places).union(
            content.ancients, content.ancient_abilities
        ),
    )


@frozen(kw_only=True, slots=False, eq=False)
class Content:
    locations: Mapping[str, Location]
    races: Mapping[str, Race]
    classes: Mapping[str, HeroClass]
    skills: Mapping[str, Skill]
    sagas: Mapping[str, Saga]
    finales: Mapping[str, Finale]
    totems: Mapping[str, RulesCard]
    encounters: Mapping[str, TerrainEncounter]
    rewards: Mapping[str, Reward]
    nights: Mapping[str, NightCard]
    ancients: Mapping[str, AncientCard]
    ancient_abilities: Mapping[str, RulesCard]
    plots: Mapping[str, Plot]
    loot: Mapping[str, Loot]
    numbers: Numbers

    @property
    def sections(self) -> tuple[Mapping[str, RulesCard], ...]:
        return (
            self.locations, self.races, self.classes, self.skills, self.finales, self.totems,
            self.terrain_encounters, self.rewards, self.nights, self.ancients,
            self.ancient_abilities, self.plots, self.loot,
        )  # fmt: skip

    @content_index
    def cards(self) -> Mapping[str, RulesCard]:
        """Every card by id. A saga is there, as a blank, only if one of its chapters has text."""
        sagas = [self.sagas[card_with(side)] for side in self.chapters]
        blanks = {saga.id: RulesCard(id=saga.id, name=saga.name) for saga in sagas}
        return {card.id: card for section in self.sections for card in section.values()} | blanks

    @content_index
    def terrain_encounters(self) -> Mapping[str, Encounter]:
        """The cards of the four encounter decks, with each copy apart."""
        found = {}
        for card in self.encounters.values():
            found[card.id] = card
            for copy in (copy_id(card.id, number) for number in range(2, card.copies + 1)):
                found[copy] = evolve(card, id=copy)
        return found

    @content_index
    def chapters(self) -> Mapping[str, Side]:
        """Those that have text. Their abilities are told apart by the chapter's number."""
        return {
            chapter_side(saga.id, number): Side(
                modifiers=chapter.modifiers,
                abilities=tuple(
                    evolve(each, label=f"chapter_{number}_{each.label}".rstrip("_"))
                    for each in chapter.abilities
                ),
            )
            for saga in self.sagas.values()
            for number, chapter in enumerate(saga.chapters, 1)
            if chapter.abilities or chapter.modifiers
        }

    @content_index
    def plots_for(self) -> Mapping[str, Mapping[str, frozenset[str]]]:
        """For each location, the Plots that can appear there, by Ancient."""
        found: dict[str, dict[str, frozenset[str]]] = {place: {} for place in self.locations}
        for plot in self.plots.values():
            terrain = plot.terrain or self.ancients[plot.ancient].plot_terrain
            for place in self.locations.values():
                if place.terrain == terrain:
                    there = found[place.id]
                    there[plot.ancient] = there.get(plot.ancient, frozenset()) | {plot.id}
        return found

    @content_index
    def may_be_immune(self) -> frozenset[str]:
        """The cards that have an immunity, or can be given one by the cards that go with them."""
        immune = (card.id for card in self.cards.values() if card.immune)
        return frozenset((*immune, *self.ancients, *self.ancient_abilities))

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
        return {**self.terrain_encounters, **self.nights}

    @content_index
    def deck_of(self) -> Mapping[str, str]:
        """The name of the deck to which each card is discarded."""
        return {
            **{card.id: str(card.terrain) for card in self.terrain_encounters.values()},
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
            card_with(source)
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

    def faces(self) -> Iterator[tuple[str, RulesCard | Side]]:
        yield from self.cards.items()
        yield from ((place.id + GLOOM_SIDE, place.gloom) for place in self.locations.values())
        yield from self.chapters.items()

    @content_index
    def abilities(self) -> Mapping[str, Index[CardAbility]]:
        found: dict[str, list[tuple[str, CardAbility, bool]]] = {m: [] for m in get_args(Moment)}
        for source, face in self.faces():
            lies = isinstance(face, Encounter) and face.kind != "weather"
            for ability in face.abilities:
                wide = ability.when in (*MAP_WIDE, "any_time", "action")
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
            Use(card_with(source), ability.label): (source, ability)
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
        return any(limit.per == "turn" for limit in find_all(Limit, [*self.faces()]))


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
    is_the_heros = card.id in content.card_types or card.id in content.sagas
    is_only_faced = not (is_the_heros or isinstance(card, Location | Encounter))
    if is_only_faced or (deed.limit and deed.limit.per not in ("game", "day", "daylight")):
        touched |= Part.MOMENT
    return touched
