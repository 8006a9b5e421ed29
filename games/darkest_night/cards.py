"""The board, the cards and the counters, as read from `content/`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Final, Generic, Literal, TypeAlias, TypeVar, get_args

from attrs import frozen

from tabletop_engine.core import (
    MAX_DICE,
    MAX_NUMBER,
    Ability,
    Card,
    CardIndex,
    Condition,
    Cost,
    Count,
    Described,
    Graph,
    Likely,
    Magnitude,
    Modifier,
    Origin,
    Outcome,
    Positive,
    Range,
    Ref,
    Signed,
    content_index,
    copies_of,
    describe,
    find_all,
    listed,
    paragraph,
    sentence,
)

from .words import TARGETS, TIMINGS, dice, effect_of, in_order, name_of, names_of

MONASTERY: Final = "monastery"
NECROMANCER: Final = "necromancer"
RELIC: Final = "relic"
KEY: Final = "key"

Track: TypeAlias = Literal["grace", "secrecy"]
Mode: TypeAlias = Literal["fight", "elude"]
Purpose: TypeAlias = Literal["fight", "elude", "search", "pray", "event", "prediction", "power"]

Moment: TypeAlias = Literal[
    "", "action", "any_time", "between_steps", "learned",
    "before_turn", "any_turn_start", "turn_start", "before_event", "caught", "event_drawn",
    "before_end", "turn_end", "hide", "search", "pray", "left", "entered",
    "before_roll", "after_roll", "tactic_used", "elude_attempted", "fight_won", "combat_failed",
    "attack_failed", "grace_loss", "secrecy_loss", "grace_gain", "exhaustion", "cost",
    "companion_wounded",
    "no_bonuses", "no_grace_gain",
    "blight", "blight_created", "blight_destroyed", "location_clear",
    "necromancer_turn", "necromancer_roll", "necromancer_turn_ends",
]  # fmt: skip
"""When an ability works. At "blight", a blight is about to affect the hero. At "no_bonuses"
and "no_grace_gain", one with that effect is about to appear where the hero stands."""

_UNNAMED_MOMENTS: Final = (
    "between_turns", "look_up", "map_drawn", "secrecy_gain", "nothing_to_lose", "refresh",
    "turn_over", "before_move", "before_blight", "blight_drawn", "blights_change",
    "nearby", "nearby_grace_loss", "meanwhile",
)  # fmt: skip

CARD_MOMENTS: Final[Mapping[str, tuple[Moment, ...]]] = {
    **{moment: (moment,) for moment in get_args(Moment)},
    "": (),
    "before_start": ("between_steps",),
    "before_event": ("before_event", "between_steps"),
    "before_end": ("before_end", "between_steps"),
    "after_roll_before_blight": ("after_roll", "blight"),
    "limited_grace_gain": ("grace_gain",),
    **dict.fromkeys(_UNNAMED_MOMENTS, ()),
}
"""For each moment that a rule names, what cards call it: by one name, by two, or by none."""

QUESTION_MOMENTS: Final = (
    "any_time", "between_steps", "turn_start", "grace_loss", "secrecy_loss", "cost",
)  # fmt: skip
"""Those at which a rule puts a question of its own. The others have only windows."""

TRIGGER_MOMENTS: Final = (
    "learned", "turn_start", "turn_end", "hide", "search", "pray", "left", "entered",
    "tactic_used", "elude_attempted", "fight_won", "combat_failed",
    "blight_created", "blight_destroyed", "location_clear", "necromancer_turn_ends",
)  # fmt: skip
"""When abilities take effect by themselves. Those that are chosen have the other moments, and
"turn_start"."""

Value: TypeAlias = Literal[
    "all_dice", "fight_dice", "attack_dice", "elude_dice", "search_dice", "pray_dice",
    "event_dice", "prediction_dice", "highest_fight_die", "each_prayer_die",
    "default_grace", "no_grace_gain", "waive_grace", "waive_secrecy", "waive_exposure",
    "grace_for_secrecy", "intercession", "may_pray", "rooted", "monastery_closed", "travel_steps",
    "search_difficulty", "search_cards", "event_cards", "blight_cards", "necromancer_rolls",
    "might", "no_tactics", "no_bonuses", "shields_others", "extra_darkness",
    "ignores_blights", "cancels_blight",
]  # fmt: skip
"""What a modifier can change. "attack_dice" is for attacks on blights."""

Target: TypeAlias = Literal[
    "", "hero_here", "neighbour", "neighbour_with_room", "elsewhere", "searchable",
    "blight_here", "blight_felt", "blight_type", "deck",
]  # fmt: skip

Outcomes: TypeAlias = tuple[Outcome, ...]
LocationId: TypeAlias = Annotated[str, Ref("locations")]
DICE: Final = Range(-MAX_NUMBER, MAX_DICE)
DiceCount: TypeAlias = Annotated[int, DICE, Likely(0)]
"""It may be below 1, because modifiers are added to it and a roll always has a die."""
ExtraDice: TypeAlias = Annotated[int, DICE]


@frozen(kw_only=True)
class CardAbility(Ability):
    when: Moment = ""
    label: str = ""
    """Tells it from the card's other abilities, in the action's label."""
    target: Target = ""
    shared: bool = False
    """Whether every hero in its holder's location may use it, if the holder agrees."""
    asks_at: tuple[Moment, ...] = ()
    """Moments at which an any-time ability gets a question even if it could as well wait."""

    @property
    def is_chosen(self) -> bool:
        return self.optional or self.when in ("action", "any_time", "between_steps")

    @property
    def timing(self) -> str:
        return TIMINGS.get(self.when, "")

    @property
    def text(self) -> str:
        target = self.target and f"the target is {TARGETS[self.target]}"
        return paragraph(super().text, target, "any hero in your location may do so" * self.shared)


@frozen(kw_only=True)
class Tactic(Described):
    mode: Mode
    dice: DiceCount
    conditions: tuple[Condition, ...] = ()
    costs: tuple[Cost, ...] = ()
    first_die: Signed = 0
    highest_die: Signed = 0
    on_use: Outcomes = ()
    after: tuple[CardAbility, ...] = ()
    """Side effects, which depend on the roll."""

    @property
    def text(self) -> str:
        costs, conditions = (listed(map(describe, of)) for of in (self.costs, self.conditions))
        roll = f"{costs and f'{costs} to '}{self.mode} with {dice(self.dice)}"
        return paragraph(
            sentence("as a tactic", conditions and f"if {conditions}", roll),
            f"one die, chosen before the roll, gets {self.first_die:+}" * bool(self.first_die),
            f"the highest die gets {self.highest_die:+}" * bool(self.highest_die),
            f"before the roll, {in_order(self.on_use)}" * bool(self.on_use),
            *map(describe, self.after),
        )


def _under(heading: str, lines: Iterable[str]) -> Iterator[str]:
    return (f"{heading}, {line[0].lower()}{line[1:]}" for line in lines)


def _copies(count: int) -> str:
    return f"the box has {count}" * (count != 1)


@frozen(kw_only=True)
class RulesCard(Card):
    """Anything with effects on a hero."""

    abilities: tuple[CardAbility, ...] = ()
    modifiers: tuple[Modifier, ...] = ()

    @property
    def effects(self) -> list[str]:
        limited = [each.when for each in self.abilities if each.limit]
        note = ["uses at the same moment share their limit"] * (len({*limited}) < len(limited))
        return [*map(effect_of, self.modifiers), *map(describe, self.abilities), *note]


@frozen(kw_only=True)
class PowerCard(RulesCard):
    """Rulebook 6.4: a power, or an artifact, which counts as one."""

    kind: Literal["action", "tactic", "bonus", "site"] = "bonus"
    family: str = ""
    tactics: tuple[Tactic, ...] = ()
    shared_modifiers: tuple[Modifier, ...] = ()
    """For every hero in the owner's location."""
    active_modifiers: tuple[Modifier, ...] = ()
    active_abilities: tuple[CardAbility, ...] = ()
    while_exhausted: tuple[Modifier, ...] = ()

    @property
    def is_more_than_a_tactic_or_action(self) -> bool:
        lasting = self.active_modifiers or self.active_abilities
        passive = self.modifiers or self.shared_modifiers
        return bool(lasting or passive) or any(each.when != "action" for each in self.abilities)

    @property
    def text(self) -> str:
        return self._text(f"{self.kind} artifact")

    def _text(self, what: str) -> str:
        active = *map(effect_of, self.active_modifiers), *map(describe, self.active_abilities)
        shared = map(effect_of, self.shared_modifiers)
        places = [getattr(each, "on", "") for each in find_all(Outcome, self)]
        return paragraph(
            sentence(what, self.family and f"of the {name_of(self.family)} family"),
            *map(describe, self.tactics),
            *self.effects,
            *(f'each hero in your location has the effect "{each}"' for each in shared),
            *_under("while it is active", active),
            'in its active effects, "you" are the target' * ("target" in places),
            'in its active effects, "you" are any hero there' * ("here" in places),
            *_under("while it is exhausted", map(effect_of, self.while_exhausted)),
        )


@frozen(kw_only=True)
class Artifact(PowerCard):
    pass


@frozen(kw_only=True)
class Power(PowerCard):
    hero: Annotated[str, Ref("heroes")]
    starter: bool = False

    @property
    def text(self) -> str:
        return self._text(f"{name_of(self.hero)}'s {'starting ' * self.starter}{self.kind} power")


@frozen(kw_only=True)
class Item(RulesCard):
    copies: Count = 0
    """In the Stock. Relics are not: they start on the board."""
    green_backed: bool = True
    """Whether a search may take it after three map cards that cannot be resolved."""

    @property
    def text(self) -> str:
        return paragraph(
            *self.effects,
            "keys are discarded to retrieve a holy relic" * (self.id == KEY),
            f"the Stock starts with {self.copies}" * (self.id != RELIC),
            "it is not green-backed" * (not self.green_backed),
        )


@frozen(kw_only=True)
class Blight(RulesCard):
    copies: Count
    might: Magnitude
    defense: Outcomes = ()

    @property
    def text(self) -> str:
        is_felt_everywhere = {each.value for each in self.modifiers} == {"extra_darkness"}
        is_local = self.abilities or not is_felt_everywhere
        return paragraph(
            f"its might is {self.might}",
            *_under("where it stands" if is_local else "wherever it stands", self.effects),
            f"if your attack on it fails, {in_order(self.defense)}" * bool(self.defense),
            _copies(self.copies),
        )


@frozen(kw_only=True)
class Find(Card):
    do: Outcomes

    @property
    def text(self) -> str:
        return sentence(in_order(self.do))


@frozen(kw_only=True)
class Monster(Card):
    strength: Magnitude | None = None
    awareness: Magnitude | None = None
    fight_win: Outcomes = ()
    elude_win: Outcomes = ()
    failure: Outcomes = ()
    elude_failure: Outcomes | None = None
    """Where failing to elude it differs from losing a fight."""

    @property
    def text(self) -> str:
        strength, awareness, failure = self.strength, self.awareness, self.elude_failure
        fails = "fail" if failure is None else "lose a fight"
        return paragraph(
            "it cannot be fought" if strength is None else f"its strength is {strength}",
            "it cannot be eluded" if awareness is None else f"its awareness is {awareness}",
            f"if you win a fight, {in_order(self.fight_win)}" * bool(self.fight_win),
            f"if you elude it, {in_order(self.elude_win)}" * bool(self.elude_win),
            f"if you {fails}, {in_order(self.failure)}" * bool(self.failure),
            "" if failure is None else f"if you fail to elude it, {in_order(failure)}",
        )


@frozen(kw_only=True)
class EventCard(Card):
    copies: Count = 1
    fate: Magnitude
    renews: bool = False
    do: Outcomes = ()

    @property
    def text(self) -> str:
        renewal = "reshuffle the Event Deck with this card and the discards, then draw again"
        effect = renewal if self.renews else in_order(self.do)
        return paragraph(effect, f"its fate is {self.fate}", _copies(self.copies))


@frozen
class MapRow:
    blight: Annotated[str, Ref("blights")]
    search: Annotated[str, Ref("items", "finds")] = ""


@frozen(kw_only=True)
class MapCard(Card):
    rows: Mapping[LocationId, MapRow]

    @property
    def text(self) -> str:
        return paragraph(
            *(
                f"in the {name_of(place)}, the blight is {name_of(row.blight)}"
                + f" and the search result is {name_of(row.search)}" * bool(row.search)
                for place, row in self.rows.items()
            )
        )


@frozen(kw_only=True)
class Location(Card):
    neighbours: tuple[LocationId, ...]
    search_difficulty: Magnitude | None = None
    arrows: tuple[LocationId, ...] = ()
    relic: bool = False
    position: tuple[Signed, Signed] = (0, 0)
    """Where it is drawn."""

    @property
    def text(self) -> str:
        search = self.search_difficulty
        return paragraph(
            f"it is adjacent to {names_of(self.neighbours)}",
            "it cannot be searched" if search is None else f"its search difficulty is {search}",
            "a holy relic is hidden here" * self.relic,
            f"the arrows 1 to 6 lead to {names_of(self.arrows)}" * bool(self.arrows),
        )


@frozen(kw_only=True)
class HeroSheet(Card):
    grace: Positive
    secrecy: Positive

    @property
    def text(self) -> str:
        return f"Default Grace is {self.grace}, and default Secrecy is {self.secrecy}."


_Few: TypeAlias = Annotated[int, Range(0, 100)]
_OneOrMore: TypeAlias = Annotated[int, Range(1, 100)]


@frozen(kw_only=True)
class Numbers:
    """Those of the rulebook that a table may want to change."""

    origin: Origin
    starting_powers: _Few
    replacement_powers: _Few
    starting_blights: _Few
    """In each location but the Monastery, as far as there is room. Expert Mode adds one."""
    starting_darkness: Count
    expert_darkness: Count
    necromancer_hand: _OneOrMore
    prayer_dice: _OneOrMore
    prayer_target: Annotated[int, Range(1, 6)]
    relic_keys: _Few
    first_relic_keys_with_five: _Few
    ritual_relics: _OneOrMore
    most_blights: _OneOrMore
    """In one location. One more in the Monastery overruns it."""
    most_darkness: Positive
    darkness_per_round: _Few
    darkness_per_death: _Few
    darkness_for_two_blights: Count
    """From here on, the Necromancer creates two in a location that has none."""
    darkness_for_low_rolls: Count
    """From here on, his movement roll of 1 or 2 adds a blight."""
    darkness_for_more_might: Count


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
