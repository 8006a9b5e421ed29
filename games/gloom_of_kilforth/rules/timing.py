"""Rulebook 13: a moment comes, and its abilities resolve in the order that the players choose."""

from tabletop_engine.core import (
    Binding,
    card_of,
    next_due,
    offer,
    usable_abilities,
    without_any,
)

from ..actions import Resolve
from ..aliases import Ctx
from ..queries.occasions import Due, Occasion, abilities_due
from ..queries.reach import reaching
from ..state import Hero
from .cards_in_play import use_ability


def _name(due: Due) -> Resolve:
    return Resolve(card_of(due[0]))


def trigger(ctx: Ctx, hero: Hero, moment: str, against: str = "") -> bool:
    """Resolve a moment's compulsory abilities for a hero, who may then act until they pass.

    False if the moment is broken off: the hero falls, or they or the card that they face leave.
    """
    index = ctx.content.abilities[moment]
    abilities = reaching(ctx, hero, index, against)
    was_out = hero.is_out
    sides = against and (hero.location, ctx.state.encounters.get(against))
    done: list[Due] = []
    while (
        _take_step(ctx, moment, Occasion(hero, against, abilities, done))
        if abilities
        else offer(ctx, hero.seat, moment, about=moment, facts=against)
    ):
        if hero.is_out != was_out:
            return False
        if sides and sides != (hero.location, ctx.state.encounters.get(against)):
            return False
        abilities = without_any(reaching(ctx, hero, index, against), *done)
    return True


def _take_step(ctx: Ctx, moment: str, occasion: Occasion) -> bool:
    """Resolve a compulsory ability, or let the hero make a free move. False if they pass."""
    seat = occasion.hero.seat
    due = abilities_due(ctx, occasion, chosen=False)
    if not due:
        return offer(ctx, seat, moment, about=moment, facts=occasion)
    if following := next_due(ctx, ctx.state.decider, due, _name, moment=moment, facts=occasion):
        occasion.done.append(following)
        use_ability(ctx, following[1], Binding(seat, following[0], occasion.against))
    return True


def trigger_on_map(ctx: Ctx, moment: str, location: str = "") -> None:
    """Resolve what Ancients, Weather and encounters do at a moment that is no hero's."""
    state, index = ctx.state, ctx.content.abilities[moment]
    on_cards = index.on_cards
    waiting = [*on_cards.by_card[state.weather]] if state.weather in index.weather else []
    for ancient in state.ancients:
        if ancient.abilities in on_cards.cards and not ancient.defeated:
            waiting += on_cards.by_card[ancient.abilities]
    for each in index.map_wide:
        if each[0] in state.encounters:
            waiting.append(each)
    while waiting:
        seat = state.decider  # another hero each time, if one is eliminated
        if not (due := usable_abilities(ctx, seat, waiting, location)):
            return
        if following := next_due(ctx, seat, due, _name):
            waiting.remove(following)
            use_ability(ctx, following[1], Binding(seat, following[0], location))
