"""Rulebook 6.3: abilities that a moment sets off.

The `facts` of an effect that is due are how it bears on Secrecy, or the outcomes that can tell.
"""

from functools import partial

from tabletop_engine.core import (
    Binding,
    Due,
    all_hold,
    apply_outcomes,
    open_window,
    resolve_together,
)

from ..actions import Resolve
from ..aliases import Ctx
from ..cards import CardAbility, Moment, Outcomes
from ..queries.abilities import has_card_at_hand, who_might_react
from ..queries.reach import felt, reaching
from ..state import Hero


def open_window_for_all(ctx: Ctx, moment: Moment) -> None:
    """Rulebook 6.3.2: a window for each hero, whoever's turn it is."""
    for hero in who_might_react(ctx, moment):
        open_window(ctx, hero.seat, moment)


def outcomes_due(ctx: Ctx, name: Resolve, outcomes: Outcomes, on: Binding) -> Due:
    return Due(name, partial(apply_outcomes, ctx, outcomes, on), outcomes)


def triggered(ctx: Ctx, hero: Hero, moment: Moment, target: str = "") -> list[Due]:
    """What this moment sets off for `hero`."""
    due: list[Due] = []
    cards: list[str] = []
    for card, ability in reaching(ctx, hero, ctx.content.triggers[moment]):
        on = Binding(hero.seat, card, target)
        if not ability.conditions or all_hold(ability.conditions, ctx, on):
            resolve = partial(_set_off, ctx, hero, ability, on, cards.count(card))
            due.append(Due(Resolve(card), resolve, ability.do))
            cards.append(card)
    return due


def _set_off(ctx: Ctx, hero: Hero, ability: CardAbility, on: Binding, copy: int) -> None:
    card, content = on.source, ctx.content
    if card in content.blights:
        reacted = open_window(ctx, hero.seat, "blight")
        is_gone = felt(ctx, hero).count(card) <= copy
        if is_gone and (reacted or has_card_at_hand(ctx, hero, "blight")):
            return  # the hero now ignores this counter
    elif card in content.items:
        if card not in hero.items:
            return  # an effect that came first used it up
    elif card not in ctx.state.active and ability in content.power_cards[card].active_abilities:
        return  # an effect that came first ended it
    if ability.limit is None or ability.usable(ctx, on):
        ability.use(ctx, on)


def trigger(ctx: Ctx, hero: Hero, moment: Moment, target: str = "") -> None:
    if due := triggered(ctx, hero, moment, target):
        resolve_together(ctx, hero.seat, due)


def trigger_for_all(ctx: Ctx, moment: Moment, target: str) -> None:
    """For each hero in turn, whoever's turn it is."""
    for hero in ctx.state.heroes:
        if hero.sheet:
            trigger(ctx, hero, moment, target)
