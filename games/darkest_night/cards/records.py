"""Each sort of card, sheet and counter."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Literal, TypeAlias

from attrs import frozen

from tabletop_engine.core import (
    Ability,
    Card,
    Condition,
    Cost,
    Count,
    Described,
    Magnitude,
    Modifier,
    Origin,
    Outcome,
    Positive,
    Range,
    Ref,
    Signed,
    describe,
    find_all,
    listed,
    paragraph,
    sentence,
)

from .terms import KEY, RELIC, DiceCount, LocationId, Mode, Moment, Outcomes, Target
from .words import TARGETS, TIMINGS, dice, effect_of, in_order, name_of, names_of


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
