"""The whole box, with indexes of what its cards say."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Generic, TypeVar, get_args

from attrs import frozen

from tabletop_engine.core import (
    CardIndex,
    Graph,
    Modifier,
    content_index,
    copies_of,
)

from .records import (
    Artifact,
    Blight,
    CardAbility,
    EventCard,
    Find,
    HeroSheet,
    Item,
    Location,
    MapCard,
    Monster,
    Numbers,
    Power,
    PowerCard,
    RulesCard,
)
from .terms import CARD_MOMENTS, MONASTERY, QUESTION_MOMENTS, RELIC, Moment, Value

T = TypeVar("T")


@frozen
class Reaches(Generic[T]):
    """The modifiers of one value, or the abilities of one moment, by whom they reach."""

    names: tuple[str, ...]
    """The values that count as this one, or the moment."""
    own: CardIndex[T]
    """The card's holder."""
    shared: CardIndex[T]
    """Every hero in the holder's location."""
    active: CardIndex[T]
    """The target of an active power."""
    exhausted: CardIndex[T]
    """The holder, while the card is exhausted."""
    blights: CardIndex[T]
    """Every hero whom the blight affects."""
    cards: frozenset[str]
    """All that have an entry."""
    only_active: bool
    """Whether every entry is on an active power. Most often none of those is in play."""
    only_held_or_active: bool
    """Whether no entry comes from a companion's card or from a blight."""

    @classmethod
    def of(cls, names: tuple[str, ...], entries: Sequence[tuple[str, str, T]]) -> "Reaches[T]":
        """Each of `entries` comes with its reach and its card."""
        indexes = {
            reach: CardIndex.of((card, entry) for of, card, entry in entries if of == reach)
            for reach in ("own", "shared", "active", "exhausted", "blights")
        }
        cards = frozenset(card for _, card, _ in entries)
        used = {reach for reach, _, _ in entries}
        return cls(
            names,
            **indexes,
            cards=cards,
            only_active=used <= {"active"},
            only_held_or_active=used.isdisjoint(("shared", "blights")),
        )


@frozen(slots=False, eq=False)
class Content:
    locations: Mapping[str, Location]
    heroes: Mapping[str, HeroSheet]
    powers: Mapping[str, Power]
    artifacts: Mapping[str, Artifact]
    items: Mapping[str, Item]
    finds: Mapping[str, Find]
    blights: Mapping[str, Blight]
    monsters: Mapping[str, Monster]
    events: Mapping[str, EventCard]
    map_cards: Mapping[str, MapCard]
    numbers: Numbers

    @content_index
    def board(self) -> Graph[str]:
        return Graph({name: location.neighbours for name, location in self.locations.items()})

    @content_index
    def necromancer_board(self) -> Graph[str]:
        return self.board.without(MONASTERY)

    @content_index
    def power_cards(self) -> Mapping[str, PowerCard]:
        return {**self.powers, **self.artifacts}

    @content_index
    def power_decks(self) -> Mapping[str, tuple[str, ...]]:
        powers = self.powers.values()
        return {hero: tuple(p.id for p in powers if p.hero == hero) for hero in self.heroes}

    @content_index
    def starters(self) -> Mapping[str, tuple[str, ...]]:
        """Of each hero's own deck."""
        decks = self.power_decks.items()
        return {hero: self.starters_among(deck) for hero, deck in decks}

    def starters_among(self, powers: Sequence[str]) -> tuple[str, ...]:
        return tuple(power for power in powers if self.powers[power].starter)

    @content_index
    def event_deck(self) -> tuple[str, ...]:
        return copies_of(self.events.values())

    @content_index
    def drawable_events(self) -> int:
        """How many cards the event deck has besides Renewal."""
        return sum(card.copies for card in self.events.values() if not card.renews)

    @content_index
    def counters(self) -> Mapping[str, int]:
        """The box's count of each blight and basic item."""
        items = {item.id: item.copies for item in self.items.values() if item.id != RELIC}
        return {blight.id: blight.copies for blight in self.blights.values()} | items

    @content_index
    def modifiers(self) -> Mapping[str, Reaches[Modifier]]:
        entries = list(self.all_modifiers())
        counted = {value: _counted_in(value) for value in get_args(Value)}
        return {
            value: Reaches.of(names, [entry for entry in entries if entry[2].value in names])
            for value, names in counted.items()
        }

    @content_index
    def stoppers(self) -> frozenset[str]:
        """The blights that stop bonuses or tactics."""
        return self.modifiers["no_bonuses"].cards | self.modifiers["no_tactics"].cards

    @content_index
    def combat_bonuses(self) -> frozenset[str]:
        """The cards that change their holder's dice in a combat."""
        return self.modifiers["attack_dice"].own.cards | self.modifiers["elude_dice"].own.cards

    @content_index
    def triggers(self) -> Mapping[str, Reaches[CardAbility]]:
        return self._abilities_by_moment(chosen=False)

    @content_index
    def offers(self) -> Mapping[str, Reaches[CardAbility]]:
        return self._abilities_by_moment(chosen=True)

    @content_index
    def free_abilities(self) -> Mapping[str, Sequence[Reaches[CardAbility]]]:
        """For each moment that a rule names, its own abilities and then the any-time ones."""
        return {
            moment: [self.offers[name] for name in (*names, "any_time") if self.offers[name].cards]
            for moment, names in CARD_MOMENTS.items()
        }

    @content_index
    def has_shared_powers(self) -> bool:
        """Whether some power has an ability that its holder's companions may use."""
        return any(a.shared and card in self.powers for _, card, a in self.all_abilities())

    @content_index
    def riders(self) -> frozenset[str]:
        """The cards with an ability that can be offered along with another question."""
        return frozenset().union(*(self.offers[moment].cards for moment in QUESTION_MOMENTS))

    def _abilities_by_moment(self, chosen: bool) -> dict[str, Reaches[CardAbility]]:
        entries = [
            ("shared" if ability.shared else reach, card, ability)
            for reach, card, ability in self.all_abilities()
            if ability.is_chosen == chosen
        ]
        return {
            moment: Reaches.of((moment,), [entry for entry in entries if entry[2].when == moment])
            for moment in get_args(Moment)
        }

    def all_modifiers(self) -> Iterator[tuple[str, str, Modifier]]:
        """Each with its reach and its card."""
        for reach, card in self._rules_cards():
            yield from ((reach, card.id, each) for each in card.modifiers)
        for power in self.power_cards.values():
            yield from (("shared", power.id, each) for each in power.shared_modifiers)
            yield from (("active", power.id, each) for each in power.active_modifiers)
            yield from (("exhausted", power.id, each) for each in power.while_exhausted)

    def all_abilities(self) -> Iterator[tuple[str, str, CardAbility]]:
        """Each with its reach and its card."""
        for reach, card in self._rules_cards():
            yield from ((reach, card.id, each) for each in card.abilities)
        for power in self.power_cards.values():
            yield from (("active", power.id, each) for each in power.active_abilities)

    def _rules_cards(self) -> Iterator[tuple[str, RulesCard]]:
        yield from (("own", card) for card in (*self.power_cards.values(), *self.items.values()))
        yield from (("blights", card) for card in self.blights.values())


def _counted_in(value: str) -> tuple[str, ...]:
    """The values that are looked up together with this one."""
    together = {
        "attack_dice": ("fight_dice", "all_dice"),
        "waive_grace": ("intercession",),
        "waive_secrecy": ("grace_for_secrecy", "waive_exposure"),
    }
    return value, *together.get(value, ("all_dice",) if value.endswith("_dice") else ())
