"""Rulebook 13: which abilities and modifiers reach a hero, and the values that result."""

from typing import Final, TypeVar

from tabletop_engine.core import (
    Found,
    modified_by,
    modifiers_in_force,
)

from ..aliases import Position
from ..cards import ATTRIBUTES, GLOOM_SIDE, Index, chapter_side
from ..state import Engagement, Hero, Roll

T = TypeVar("T")

_BONUSES: Final = frozenset((*ATTRIBUTES, "dice", "battle_dice"))
"""What a veiled card does not give."""


def opposing_cards(at: Position, against: str) -> tuple[str, ...]:
    """The cards whose text counts when a hero faces `against`."""
    if against in at.content.encounter_cards:
        return (against,)
    if ancient := at.state.ancient(against):
        return (against, *filter(None, (ancient.abilities, *ancient.plots)))
    return () if against in at.content.plots else (against,)


def facing(at: Position, hero: Hero) -> str:
    """The card that the hero is engaging or Testing against, if any. A defeated one is gone."""
    card = ""
    for scope in at.state.scopes:
        if type(scope) is Engagement and (hero.seat == at.state.decider or is_teammate(at, hero)):
            return unless_defeated(at, scope.foe)
        if type(scope) is Roll and scope.seat == hero.seat:
            card = scope.against
    return card and unless_defeated(at, card)


def unless_defeated(at: Position, card: str) -> str:
    if card in at.state.encounters:
        return card
    encounter = at.content.encounter_cards.get(card)
    return card if encounter is None or encounter.kind in ("event", "weather") else ""


def is_blank(at: Position, card: str, against: str) -> bool:
    """Whether `against` is Immune to this card's type."""
    kind = at.content.card_types.get(card)
    for each in opposing_cards(at, against):
        if kind in at.content.cards[each].immune:
            return True
    return False


def is_in_force(
    at: Position, hero: Hero, card: str, against: str = "", ignored: tuple[str, ...] = ()
) -> bool:
    """Whether one of the hero's cards can be used: it is not blank, nor a Spell beyond them."""
    if against in at.content.may_be_immune and is_blank(at, card, against):
        return False
    if card not in at.content.spell_minimums:
        return True
    least = at.content.spell_minimums[card]
    return card not in ignored and attribute(at, hero, "study", against, (*ignored, card)) >= least


def reaching(
    at: Position, hero: Hero, index: Index[T], against: str = "", ignored: tuple[str, ...] = ()
) -> Found[T]:
    """What in `index` applies to this hero, each with its source.

    This is the rules' hottest path and mostly nothing applies, so it looks cards up directly.
    """
    found: tuple[tuple[str, T], ...] = ()
    held = index.held
    gained = hero.skills + hero.assets + hero.loot
    if hero.race in held or hero.hero_class in held or (gained and not held.isdisjoint(gained)):
        for card in () if hero.defeated else (hero.race, hero.hero_class, *gained):
            if card in held and is_in_force(at, hero, card, against, ignored):
                entries = index.on_cards.by_card[card]
                if entries[0] not in found:  # of several copies of a Loot token, one counts
                    found += entries
    if hero.location in index.places:
        side = hero.location + GLOOM_SIDE if hero.location in at.state.gloom else hero.location
        found += index.on_cards.by_card.get(side, ())
    if index.weather and at.state.weather in index.weather:
        found += index.on_cards.by_card[at.state.weather]
    if index.chapters and not hero.defeated:
        found += index.on_cards.by_card.get(chapter_side(hero.saga, hero.chapter), ())
    if against in index.faced:
        for card in opposing_cards(at, against):
            if card in index.on_cards.cards:
                found += index.on_cards.by_card[card]
    if index.map_wide:
        for entry in index.map_wide:
            if entry[0] in at.state.encounters and entry[0] not in hero.evaded:
                found += (entry,)
    return found


def is_teammate(at: Position, hero: Hero) -> bool:
    turn = at.state.turn if at.options.players > 1 else None
    return turn is not None and hero.seat in turn.team


def modified_value(
    at: Position,
    hero: Hero,
    value: str,
    base: int = 0,
    against: str = "",
    ignored: tuple[str, ...] = (),
) -> int:
    """`base` after every modifier of `value` that reaches the hero, and never below 0."""
    found = reaching(at, hero, at.content.modifiers[value], against, ignored)
    if not found and not at.state.lasting:
        return base
    if value in _BONUSES:
        found = _not_withheld(at, hero, found, against)
    in_force = modifiers_in_force(at, hero.seat, found, (value,), against)
    if against in at.content.may_be_immune:
        in_force = _not_blank(at, in_force, against)
    return max(0, modified_by(base, in_force)) if in_force else base


def _not_withheld(at: Position, hero: Hero, bonuses: Found[T], against: str) -> Found[T]:
    """A veiled card gives no bonus, and the opposing cards give none to a teammate."""
    withheld = hero.veiled
    if is_teammate(at, hero):
        withheld += opposing_cards(at, against)
    return [each for each in bonuses if each[0] not in withheld]


def _not_blank(at: Position, found: Found[T], against: str) -> list[tuple[str, T]]:
    return [each for each in found if not is_blank(at, each[0], against)]


def attribute(
    at: Position, hero: Hero, name: str, against: str = "", ignored: tuple[str, ...] = ()
) -> int:
    """The hero's Fight, Study, Sneak or Influence, with bonuses, when facing `against`."""
    return modified_value(at, hero, name, at.content.races[hero.race].value(name), against, ignored)


def has_keyword(at: Position, hero: Hero, keyword: str, against: str = "") -> bool:
    """Whether the keyword is on one of the hero's cards in play."""
    keywords = at.content.keywords
    for card in hero.cards:
        if keyword in keywords[card] and not (against and is_blank(at, card, against)):
            return True
    return False
