"""Rulebook 3: what is printed on each kind of card and token."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Annotated, Literal, NamedTuple

from attrs import Factory, frozen

from tabletop_engine.core import (
    Ability,
    Card,
    Cost,
    Count,
    Described,
    Magnitude,
    Modifier,
    Positive,
    Range,
    Ref,
    Signed,
    a_or_an,
    counted,
    describe,
    listed,
    paragraph,
)

from .terms import (
    ATTRIBUTES,
    REWARD_ICONS,
    ActionType,
    Attribute,
    CardType,
    LocationId,
    Moment,
    Part,
    RewardType,
    SkillType,
    Terrain,
    touched_by,
)
from .wording import TIMINGS, a_test, modifier_text, term, terms


@frozen(kw_only=True, cache_hash=True)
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

    # A `cached_property` would bring a `__getattr__`, which slows the reading of every field.
    @property
    def touches(self) -> Part:
        return _worked_out(self).touches

    @property
    def costs_touch(self) -> Part:
        return _worked_out(self).costs_touch

    @property
    def terms(self) -> Ability:
        """Only its conditions and its limit."""
        return _worked_out(self).terms

    @property
    def terms_touch(self) -> Part:
        return _worked_out(self).terms_touch

    @property
    def timing(self) -> str:
        if self.when == "action":
            words = f"as your {term(self.replaces) + ' ' if self.replaces else ''}Action"
        elif self.when == "trophy":
            earned = f" for {term(self.attribute)}" if self.attribute else ""
            words = f"as a {'' if self.is_chosen else 'Forced '}Trophy{earned}"
        else:
            words = TIMINGS[self.when]
        return ", ".join(filter(None, ("as a Deed" * self.deed, words)))


class _WorkedOut(NamedTuple):
    touches: Part
    costs_touch: Part
    terms: Ability
    terms_touch: Part


@lru_cache(maxsize=4096)
def _worked_out(ability: CardAbility) -> _WorkedOut:
    bare = Ability(when=ability.when, conditions=ability.conditions, limit=ability.limit)
    return _WorkedOut(touched_by(ability), touched_by(ability.costs), bare, touched_by(bare))


@frozen
class Swap(Described):
    use: Attribute
    test: Attribute

    @property
    def text(self) -> str:
        return f"you may use {term(self.use)} for {a_test(self.test, 1)}"


@frozen(kw_only=True)
class Side:
    """A face that has text, and is no card of its own."""

    abilities: tuple[CardAbility, ...] = ()
    modifiers: tuple[Modifier, ...] = ()

    @property
    def text(self) -> str:
        return paragraph(*map(modifier_text, self.modifiers), *map(describe, self.abilities))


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

    @property
    def text(self) -> str:
        return paragraph(*self._figures(), *self._effects()) or "It does nothing."

    def _figures(self) -> Iterator[str]:
        if self.keywords:
            are = "keywords are" if self.keywords[1:] else "keyword is"
            yield f"its {are} {terms(self.keywords)}"
        if self.gold:
            yield self._worth

    @property
    def _worth(self) -> str:
        return f"it is worth {self.gold} gold"

    def _effects(self) -> Iterator[str]:
        if self.bonus:
            yield f"you have {listed(f'{term(name)} {add:+}' for name, add in self.bonus.items())}"
        if self.immune:
            yield f"it is Immune to {listed(term(kind) for kind in self.immune)} cards"
        yield from map(modifier_text, self.modifiers)
        yield from map(describe, (*self.swaps, *self.abilities))


@frozen(kw_only=True)
class GloomSide(Side):
    loss: Magnitude = 1


@frozen(kw_only=True)
class Location(RulesCard):
    """Its abilities and modifiers are those of the normal side, for the heroes who stand there."""

    terrain: Literal[Terrain, "city"]
    shortcut: str = ""
    gloom: GloomSide = GloomSide()

    @property
    def implied_keywords(self) -> tuple[str, ...]:
        return (self.terrain,)

    def _figures(self) -> Iterator[str]:
        shortcut = f" with the {term(self.shortcut)} shortcut" if self.shortcut else ""
        yield f"a {term(self.terrain)} location{shortcut}"
        yield from super()._figures()

    def _effects(self) -> Iterator[str]:
        yield from super()._effects()
        yield f"in gloom, it costs {self.gloom.loss} HP each Night"
        if self.gloom.text:
            yield f'its gloom side reads "{self.gloom.text[:-1]}"'


@frozen(kw_only=True)
class WithAttributes(RulesCard):
    """A value of 0 is not printed."""

    fight: Magnitude = 0
    study: Magnitude = 0
    sneak: Magnitude = 0
    influence: Magnitude = 0
    health: Magnitude = 0

    def value(self, attribute: str) -> int:
        printed: int = getattr(self, attribute)
        return printed

    def _headline(self, what: str) -> str:
        values = [f"{term(name)} {self.value(name)}" for name in ATTRIBUTES if self.value(name)]
        values += [f"{self.health} HP"] if self.health else []
        return a_or_an(f"{what} with {listed(values)}" if values else what)


@frozen(kw_only=True)
class Race(WithAttributes):
    """Its `gold` is the starting gold."""

    health: Positive

    def _figures(self) -> Iterator[str]:
        yield self._headline("race")
        yield from super()._figures()

    @property
    def _worth(self) -> str:
        return f"you start with {self.gold} gold"


@frozen(kw_only=True)
class HeroClass(RulesCard):
    skill_type: SkillType
    other_skill_types: tuple[SkillType, ...] = ()
    saga: Annotated[str, Ref("sagas")]

    @property
    def skill_types(self) -> tuple[str, ...]:
        return (self.skill_type, *self.other_skill_types)

    @property
    def implied_keywords(self) -> tuple[str, ...]:
        return self.skill_types

    def _figures(self) -> Iterator[str]:
        yield f"a class that learns {terms(self.skill_types)} skills"
        yield f"its saga is {term(self.saga)}"
        yield from super()._figures()


@frozen(kw_only=True)
class Skill(RulesCard):
    skill_type: SkillType
    level: Magnitude

    @property
    def implied_keywords(self) -> tuple[str, ...]:
        return (self.skill_type,)

    def _figures(self) -> Iterator[str]:
        yield f"a level {self.level} {term(self.skill_type)} skill"
        yield from super()._figures()


@frozen(kw_only=True)
class Chapter(Side):
    """Its text is for the hero whose current chapter it is. It leaves play when completed."""

    keywords: tuple[str, ...]
    small_party: str
    """The keyword that only 1 or 2 heroes need."""


@frozen(kw_only=True)
class Saga(Card):
    chapters: tuple[Chapter, Chapter, Chapter, Chapter]
    finale: Annotated[str, Ref("finales")]
    totem: Annotated[str, Ref("totems")]

    @property
    def text(self) -> str:
        lines = []
        for number, chapter in enumerate(self.chapters, 1):
            extra = f"with 1 or 2 heroes also {term(chapter.small_party)}"
            lines += [f"chapter {number} needs {terms(chapter.keywords)}, and {extra}"]
            lines += [f'it reads "{chapter.text[:-1]}"'] if chapter.text else []
        return paragraph(*lines, f"its Finale is {term(self.finale)}, for the {term(self.totem)}")


@frozen(kw_only=True)
class Finale(RulesCard):
    attribute: Attribute
    value: Magnitude
    location: LocationId

    def _figures(self) -> Iterator[str]:
        yield f"a Finale of {term(self.attribute)} {self.value} at {term(self.location)}"
        yield from super()._figures()


@frozen(kw_only=True)
class Encounter(WithAttributes):
    kind: Literal["enemy", "place", "quest", "stranger", "event", "weather"]
    terrain: Terrain | None = None
    weakness: tuple[str, ...] = ()
    map_modifiers: tuple[Modifier, ...] = ()
    """For every hero while it is on the map. `modifiers` are for those who face this card."""
    reward: RewardType | None = None
    """Its reward icon, if that is not the usual one of its kind."""

    @property
    def implied_keywords(self) -> tuple[str, ...]:
        return (self.kind, self.terrain) if self.terrain else (self.kind,)

    @property
    def reward_icon(self) -> str:
        return self.reward or REWARD_ICONS[self.kind]

    @property
    def tests(self) -> tuple[Attribute, ...]:
        """The attributes with which it can be Confronted."""
        if self.kind in ("place", "quest"):
            return tuple(attribute for attribute in ATTRIBUTES if self.value(attribute))
        return ("influence",) if self.kind == "stranger" else ()

    def _figures(self) -> Iterator[str]:
        kind = "Weather card" if self.kind == "weather" else term(self.kind)
        yield self._headline(f"{term(self.terrain)} {kind}" if self.terrain else kind)
        yield from super()._figures()
        if self.reward:
            yield f"its reward is {a_or_an(term(self.reward))}"
        if self.weakness:
            yield f"its Weakness is {terms(self.weakness, 'or')}"
        for modifier in self.map_modifiers:
            yield f"while it is on the map, {modifier_text(modifier)}"


@frozen(kw_only=True)
class TerrainEncounter(Encounter):
    """A card of one of the four encounter decks."""

    copies: Annotated[int, Range(1, 100)] = 1
    """From the second on, each has an id of its own in play, such as "kobold#2"."""

    def _figures(self) -> Iterator[str]:
        yield from super()._figures()
        if self.copies > 1:
            yield f"its deck has {self.copies} copies"


@frozen(kw_only=True)
class NightCard(Encounter):
    location: LocationId

    def _figures(self) -> Iterator[str]:
        yield f"{term(self.location)} falls into gloom"
        yield from super()._figures()


@frozen(kw_only=True)
class Reward(RulesCard):
    kind: RewardType
    unique: str
    location: LocationId
    study: Magnitude = 0
    """The least Study with which a Spell can be used."""

    @property
    def implied_keywords(self) -> tuple[str, ...]:
        return (self.kind, self.unique)

    def _figures(self) -> Iterator[str]:
        what = a_or_an(f"{term(self.kind)} with the unique keyword {term(self.unique)}")
        yield f"{what}, Discovered at {term(self.location)}"
        yield from super()._figures()
        if self.study:
            yield f"you need Study {self.study} to use it"


@frozen(kw_only=True)
class AncientCard(WithAttributes):
    health: Positive
    location: LocationId
    plot_terrain: Terrain
    """Where its Plots appear, unless they name a terrain of their own."""
    abilities_card: Annotated[str, Ref("ancient_abilities")]

    def _figures(self) -> Iterator[str]:
        yield f"{self._headline('Ancient')}, who appears at {term(self.location)}"
        yield f"it places a Plot on each {term(self.plot_terrain)} location that falls into gloom"
        yield f"its Abilities card is {term(self.abilities_card)}"
        yield from super()._figures()


@frozen(kw_only=True)
class ToDefeat(Described):
    costs: tuple[Cost, ...] = ()
    test: Attribute | None = None
    successes: Magnitude = 1

    @property
    def text(self) -> str:
        test = f"pass {a_test(self.test, self.successes)}" if self.test else ""
        return listed([*map(describe, self.costs), test]) or "only Clear it"


@frozen(kw_only=True)
class Plot(RulesCard):
    """Its abilities, modifiers and immunities are what it gives its Ancient."""

    ancient: Annotated[str, Ref("ancients")]
    to_defeat: ToDefeat
    terrain: Terrain | None = None
    """The type of location where it appears, if that is not its Ancient's `plot_terrain`."""
    loot: Annotated[int, Range(0, 20)] = 1
    """The tokens for Clearing it."""

    def _figures(self) -> Iterator[str]:
        where = f", for a {term(self.terrain)} location" if self.terrain else ""
        yield f"a Plot of the {term(self.ancient)}{where}"
        yield from super()._figures()
        yield f"to defeat it and draw {counted(self.loot, 'Loot token')}, {self.to_defeat.text}"

    def _effects(self) -> Iterator[str]:
        if gained := paragraph(*super()._effects()):
            yield f'left on the map, it gives its Ancient "{gained[:-1]}"'


@frozen(kw_only=True)
class Loot(RulesCard):
    copies: Count

    @property
    def is_held(self) -> bool:
        return any(ability.deed for ability in self.abilities)

    def _figures(self) -> Iterator[str]:
        yield f"a Loot token, of which the bag has {self.copies}"
        yield from super()._figures()
