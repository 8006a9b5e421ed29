"""Rulebook 13: which abilities and modifiers reach a hero, and the values that result."""

from typing import Final, TypeVar

from tabletop_engine.core import Binding, Modifier, all_hold, modified

from ..aliases import Position
from ..cards import ATTRIBUTES, GLOOM_SIDE, Index
from ..state import Hero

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


def is_blank(at: Position, card: str, against: str) -> bool:
    """Whether `against` is Immune to this card's type."""
    content = at.content
    if against in content.encounter_cards:
        return content.card_types.get(card) in content.encounter_cards[against].immune
    for source in opposing_cards(at, against):
        immune = content.cards[source].immune
        if immune and content.card_types.get(card) in immune:
            return True
    return False


def works(
    at: Position, hero: Hero, card: str, against: str = "", ignored: tuple[str, ...] = ()
) -> bool:
    """Whether one of the hero's cards can be used: it is not blank, nor a Spell beyond them."""
    if card in ignored or (against and is_blank(at, card, against)):
        return False
    least = at.content.spell_minimums.get(card)
    return least is None or attribute(at, hero, "study", against, (*ignored, card)) >= least


def reaching(
    at: Position, hero: Hero, index: Index[T], against: str = "", ignored: tuple[str, ...] = ()
) -> tuple[tuple[str, T], ...]:
    """What in `index` applies to this hero, each with its source."""
    found: tuple[tuple[str, T], ...] = ()
    state, cards = at.state, index.cards
    # This is the rules' hottest path, and mostly nothing applies.
    if index.on_heroes and not hero.defeated:
        gained = hero.skills + hero.assets + hero.loot
        if gained or hero.race in cards or hero.hero_class in cards:
            for card in (hero.race, hero.hero_class) + gained:  # noqa: RUF005 (unpacking is slower)
                # Of several copies of a Loot token, one counts.
                if card in cards and cards[card][0] not in found:
                    found += cards[card] if works(at, hero, card, against, ignored) else ()
    if hero.location in index.places:
        here = hero.location
        found += cards.get(here + GLOOM_SIDE if here in state.gloom else here, ())
    if state.weather in cards:
        found += cards[state.weather]
    if against in index.faced:
        for card in opposing_cards(at, against):
            if card in cards:
                found += cards[card]
    if index.map_wide:
        for card in index.map_wide:
            if card in state.encounters:
                found += index.map_wide[card]
    return found


def is_teammate(at: Position, hero: Hero) -> bool:
    turn = at.state.turn
    return turn is not None and hero.seat in turn.team


def total(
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
    applied: list[Modifier] = []
    withheld = hero.veiled if value in _BONUSES else ()
    if against and at.options.players > 1 and value in _BONUSES and is_teammate(at, hero):
        withheld += opposing_cards(at, against)
    for source, modifier in found:
        if source in withheld:
            continue
        conditions = modifier.conditions
        if not conditions or all_hold(conditions, at, Binding(hero.seat, source, against)):
            applied.append(modifier)
    for lasting in at.state.lasting:
        mine = lasting.modifier.value == value and lasting.on.actor == hero.seat
        if mine and not (against and is_blank(at, lasting.on.source, against)):
            applied.append(lasting.modifier)
    return max(0, modified(base, applied)) if applied else base


def attribute(
    at: Position, hero: Hero, name: str, against: str = "", ignored: tuple[str, ...] = ()
) -> int:
    """The hero's Fight, Study, Sneak or Influence, with bonuses, when facing `against`."""
    return total(at, hero, name, getattr(at.content.races[hero.race], name), against, ignored)


def has_keyword(at: Position, hero: Hero, keyword: str, against: str = "") -> bool:
    """Whether the keyword is on one of the hero's cards in play."""
    keywords = at.content.keywords
    for card in hero.cards:
        if keyword in keywords[card] and not (against and is_blank(at, card, against)):
            return True
    return False
