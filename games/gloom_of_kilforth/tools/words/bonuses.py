"""A foe's figures in a battle with a hero, and the cards that make them differ from its own."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from tabletop_engine.core import modifiers_in_force

from ...aliases import Position, Table
from ...queries.reach import is_blank, opposing_cards, reaching
from ...queries.table import count_on_map, foe_dice, foe_health
from ...state import Engagement, Hero
from ...vocabulary.effects.on_dice import Bolster


class Bonus(NamedTuple):
    source: str
    value: str
    """"foe_dice" or "foe_health"."""
    amount: int
    """0 for a card that sets or limits the value."""
    per: str = ""
    """The keyword that is counted on the map, if any."""


class Figures(NamedTuple):
    dice: int
    health: int
    bonuses: list[Bonus]


def figures_of(at: Position, hero: Hero, foe: str) -> Figures:
    """Before a battle, as if it began now: an Ancient's Plots on the map have joined it."""
    at, battle = _with_its_plots(at, foe), at.state.find(Engagement)
    bolsters = [*_bolsters(at, hero, foe)]
    health = foe_health(at, hero, foe) + sum(each.amount for each in bolsters)
    if battle and battle.foe == foe and battle.round:
        health = battle.health
    return Figures(foe_dice(at, hero, foe), health, [*_modifiers(at, hero, foe), *bolsters])


def _with_its_plots(at: Position, foe: str) -> Position:
    state = at.state
    plots = [plot for plot in state.plots if at.content.plots[plot].ancient == foe]
    if not plots or state.find(Engagement):
        return at
    ancients = [evolve(a, plots=(*a.plots, *plots)) if a.card == foe else a for a in state.ancients]
    return Table(evolve(state, ancients=ancients), at.content, at.options)


def _modifiers(at: Position, hero: Hero, foe: str) -> Iterator[Bonus]:
    for value in ("foe_dice", "foe_health"):
        found, amounts = reaching(at, hero, at.content.modifiers[value], foe), Counter[str]()
        for card, modifier in modifiers_in_force(at, hero.seat, found, (value,), foe):
            if not is_blank(at, card, foe):
                amounts[card] += modifier.add
        yield from (Bonus(card, value, amount) for card, amount in amounts.items())


def _bolsters(at: Position, hero: Hero, foe: str) -> Iterator[Bonus]:
    """Those that are sure to come as the battle starts."""
    for card in opposing_cards(at, foe):
        for ability in at.content.cards[card].abilities:
            if ability.when != "battle_start" or ability.conditions or ability.costs:
                continue
            for each in ability.do:
                if isinstance(each, Bolster) and (count := count_on_map(at, hero, each.per)):
                    yield Bonus(card, "foe_health", each.amount * count, each.per)
