"""Rulebook 13: a moment comes, and its abilities resolve in the order that the players choose."""

from tabletop_engine.core import (
    Action,
    Binding,
    Found,
    card_of,
    decide_once,
    offer,
    usable_abilities,
)

from ..actions import Resolve
from ..aliases import Ctx
from ..cards import CardAbility
from ..queries.occasions import Due, Occasion, abilities_due, both_sides
from ..queries.reach import on_the_map, reaching
from ..state import Hero
from .cards_in_play import use_ability


def _next_due(ctx: Ctx, due: Found[CardAbility], occasion: Occasion | None = None) -> Due | None:
    """The compulsory ability that comes next, or `None` if a free move was made before it.

    The active hero says which. That can be another hero each time, if one is eliminated.
    """
    named: dict[Action, Due] = {}
    for card, ability in due:
        named.setdefault(Resolve(card_of(card)), (card, ability))
    seat, moment = ctx.state.decider, occasion.moment if occasion else ""
    choice = decide_once(ctx, seat, "order", [*named], moment=moment, facts=occasion)
    return None if choice is None else named[choice]


def trigger(ctx: Ctx, hero: Hero, moment: str, against: str = "") -> None:
    """Resolve a moment's compulsory abilities for a hero, who may then act until they pass."""
    index = ctx.content.abilities[moment]
    occasion = Occasion(hero, moment, against, reaching(ctx, hero, index, against))
    start, was_out = both_sides(ctx, hero, against), hero.is_out
    while True:
        if occasion.abilities and (due := abilities_due(ctx, occasion, chosen=False)):
            if following := _next_due(ctx, due, occasion):
                occasion.done += (following,)
                use_ability(ctx, following[1], Binding(hero.seat, following[0], against))
        elif not offer(ctx, hero.seat, moment, about=moment, facts=occasion):
            return
        if hero.is_out != was_out or (against and both_sides(ctx, hero, against) != start):
            return
        occasion.abilities = reaching(ctx, hero, index, against)


def trigger_on_map(ctx: Ctx, moment: str, location: str = "") -> None:
    """Resolve what Ancients, Weather and encounters do at a moment that is no hero's."""
    state, index = ctx.state, ctx.content.abilities[moment]
    living = [ancient.abilities for ancient in state.ancients if not ancient.defeated]
    waiting = index.on_cards.among([state.weather, *living]) + on_the_map(ctx, index)
    while waiting and (due := usable_abilities(ctx, state.decider, waiting, location)):
        if following := _next_due(ctx, due):
            waiting.remove(following)
            use_ability(ctx, following[1], Binding(state.decider, following[0], location))
