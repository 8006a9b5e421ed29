"""Rulebook 6.3: abilities that a moment sets off, and effects that happen together."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import define

from tabletop_engine.core import (
    Action,
    Binding,
    all_hold,
    apply_outcomes,
    decide,
    open_window,
)

from ..actions import Resolve
from ..aliases import Ctx, Position
from ..cards import CardAbility, Moment, Outcomes
from ..queries.abilities import has_card_at_hand, uses_at, who_might_react
from ..queries.reach import felt, reaching
from ..state import Hero
from .outcomes import OnSecrecy, bearing_on_secrecy


def open_window_for_all(ctx: Ctx, moment: Moment) -> None:
    """Rulebook 6.3.2: a window for each hero, whoever's turn it is."""
    for hero in who_might_react(ctx, moment):
        open_window(ctx, hero.seat, moment)


@define(eq=False)
class Due:
    """One of several effects that happen together."""

    name: Resolve
    resolve: Callable[[], object]
    secrecy: OnSecrecy | Outcomes = "matters"
    """How it bears on Secrecy, or the outcomes that can tell."""


def outcomes_due(ctx: Ctx, name: Resolve, outcomes: Outcomes, on: Binding) -> Due:
    return Due(name, partial(apply_outcomes, ctx, outcomes, on), outcomes)


def triggered(ctx: Ctx, hero: Hero, moment: Moment, target: str = "") -> list[Due]:
    """What this moment sets off for `hero`."""
    index = ctx.content.triggers[moment]
    if index.only_active and index.cards.isdisjoint(ctx.state.active):
        return []
    due: list[Due] = []
    cards: list[str] = []
    for card, ability in reaching(ctx, hero, index):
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
        resolve_together(ctx, hero, due)


def trigger_for_all(ctx: Ctx, moment: Moment, target: str) -> None:
    """For each hero in turn, whoever's turn it is."""
    index = ctx.content.triggers[moment]
    if not (index.only_active and index.cards.isdisjoint(ctx.state.active)):
        for hero in ctx.state.heroes:
            if hero.sheet:
                trigger(ctx, hero, moment, target)


def resolve_together(ctx: Ctx, hero: Hero, due: list[Due], moment: Moment = "") -> None:
    """Rulebook 6.3.1: the player orders them, unless the order cannot matter."""
    while due:
        effect = _choose_next(ctx, hero, due, moment) if len(due) > 1 or moment else due[0]
        due.remove(effect)
        effect.resolve()


def _choose_next(ctx: Ctx, hero: Hero, due: Sequence[Due], moment: Moment) -> Due:
    first: dict[Action, Due] = {}
    for each in _which_may_come_next(ctx, hero, due, moment):
        first.setdefault(each.name, each)
    return first[decide(ctx, hero.seat, "order", lambda: list(first), moment=moment)]


def _which_may_come_next(
    at: Position, hero: Hero, due: Sequence[Due], moment: Moment
) -> Sequence[Due]:
    """Any of them, but a loss of Secrecy goes first if it is the same whenever it is taken."""
    bearings = [bearing_on_secrecy(each.secrecy) for each in due]
    if len(due) < 2 or "lost" not in bearings or "matters" in bearings:
        return due
    if _could_answer_a_loss_of_secrecy(at, hero) or (moment and uses_at(at, hero, moment)):
        return due
    return [due[bearings.index("lost")]]


def _could_answer_a_loss_of_secrecy(at: Position, hero: Hero) -> bool:
    cards, content = hero.powers + hero.items, at.content
    waivers = content.modifiers["waive_secrecy"].own
    return waivers.is_on_any(cards) or not content.askers["secrecy_loss"].isdisjoint(cards)
