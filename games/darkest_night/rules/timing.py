"""Rulebook 6.3: using abilities, "any time" effects, and effects that happen together.

Any-time abilities and trades ride along with a hero's main questions. A question of their own is
asked only at a moment that the card lists in `asks_at`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from attrs import define

from tabletop_engine.core import (
    PASS,
    Action,
    Binding,
    Outcome,
    agrees,
    all_hold,
    apply_outcomes,
    without_any,
)

from ..actions import Request, Resolve, Use
from ..aliases import Ctx, Position
from ..cards import CardAbility, Moment
from ..queries.reach import felt, holder, reaching
from ..queries.table import targets
from ..state import Hero
from . import items, trading

Offers: TypeAlias = dict[Action, tuple[str, CardAbility, str]]
"""For each action: its card, its ability and its target."""


def offers(at: Position, hero: Hero, moment: Moment) -> Offers:
    """The abilities that `hero` could choose to use at this moment."""
    found: Offers = {}
    for card, ability in reaching(at, hero, at.content.offers[moment]):
        if ability.usable(at, Binding(hero.seat, card)):
            if not ability.target:
                found[Use(card, ability.label)] = card, ability, ""
                continue
            for target in targets(at, hero, ability.target):
                found[Use(card, target)] = card, ability, target
    return found


def use(ctx: Ctx, hero: Hero, card: str, ability: CardAbility, target: str = "") -> bool:
    """Use an ability. `False` if another hero had to agree, and did not."""
    owner = holder(ctx, card) if ability.shared else hero
    if owner is not hero and not consents(ctx, owner, hero, Use(card, target or ability.label)):
        return False
    items.lock(ctx, owner, card)
    return ability.use(ctx, Binding(hero.seat, card, target))


def consents(ctx: Ctx, other: Hero, hero: Hero, action: Action) -> bool:
    return agrees(ctx, other.seat, "consent", Request(hero.seat, str(action)))


def ask_hero(
    ctx: Ctx,
    hero: Hero,
    kind: str,
    options: Callable[[], Sequence[Action]],
    about: object = None,
    moments: tuple[Moment, ...] = (),
    *,
    trade: bool = True,
    ask_to_trade: bool = False,
) -> Action:
    """Have `hero` choose one of `options`, after doing anything that is free at these `moments`."""
    askers = ctx.content.askers
    closed: list[Action] = []  # refused, or undoing a trade just made
    while True:
        main = options()
        free: Offers = {}
        for moment in moments:
            if may_react(ctx, hero, moment):
                free |= offers(ctx, hero, moment)
        worth_asking = len(main) > 1 or (bool(free) and bool(without_any(free, *closed)))
        if not askers["any_time"].isdisjoint(hero.powers + hero.items):
            for action, offer in offers(ctx, hero, "any_time").items():
                free[action] = offer
                worth_asking = worth_asking or not set(moments).isdisjoint(offer[1].asks_at)
        trades = trading.trades(ctx, hero) if trade else ()
        if not (free or trades):
            return ctx.ask(hero.seat, kind, main, about) if worth_asking else main[0]
        extras = without_any((*free, *trades), *closed)
        if not (worth_asking or trading.worth_trading(ctx, hero, extras, moments, ask_to_trade)):
            return main[0]
        choice = ctx.ask(hero.seat, kind, (*main, *extras), about)
        if choice in main:
            return choice
        if choice not in free:
            closed += trading.trade(ctx, hero, choice)
        elif not use(ctx, hero, *free[choice]):
            closed.append(choice)


def may_react(at: Position, hero: Hero, moment: Moment) -> bool:
    """A quick test that rules out most windows: is any card for this moment at hand?"""
    state, cards = at.state, at.content.askers[moment]
    if not cards.isdisjoint(hero.powers) or (state.active and not cards.isdisjoint(state.active)):
        return True
    for other in state.heroes:
        if other.items and other.location == hero.location and not cards.isdisjoint(other.items):
            return True
    return not cards.isdisjoint(state.stored) if state.stored else False


def window(
    ctx: Ctx,
    hero: Hero,
    moment: Moment,
    or_at: Moment = "",
    kind: str = "window",
    ask_to_trade: bool = False,
) -> None:
    """Let `hero` do whatever matters at this moment, until the hero passes."""
    if ask_to_trade or may_react(ctx, hero, moment) or (or_at and may_react(ctx, hero, or_at)):
        moments = (moment, or_at) if or_at else (moment,)
        ask_hero(ctx, hero, kind, _just_pass, moment, moments, ask_to_trade=ask_to_trade)


def _just_pass() -> Sequence[Action]:
    return (PASS,)


def window_for_all(ctx: Ctx, moment: Moment, heroes: Sequence[Hero] = ()) -> None:
    """A window for each hero, whoever's turn it is."""
    cards = ctx.content.askers[moment]
    for hero in heroes or ctx.state.heroes:
        at_hand = hero.items or not cards.isdisjoint(hero.powers)
        if at_hand and _has_one_ready(ctx, hero, cards):
            ask_hero(ctx, hero, "window", _just_pass, moment, (moment,), trade=False)


def _has_one_ready(at: Position, hero: Hero, cards: frozenset[str]) -> bool:
    for card in hero.powers + hero.items:
        if card in cards and card not in at.state.exhausted:
            return True
    return False


@define
class Due:
    """One of several effects that happen together."""

    name: Resolve
    resolve: Callable[[], object]
    secrecy: str = "matters"
    """"lost" if it only loses Secrecy; "untouched" if it neither reads nor changes it."""


def bearing_on_secrecy(outcomes: Sequence[Outcome]) -> str:
    if len(outcomes) == 1:
        return getattr(outcomes[0], "secrecy", "matters")
    kinds = [getattr(outcome, "secrecy", "matters") for outcome in outcomes] or ["untouched"]
    return kinds[0] if kinds.count(kinds[0]) == len(kinds) else "matters"


def outcomes_due(ctx: Ctx, name: Resolve, outcomes: Sequence[Outcome], on: Binding) -> Due:
    return Due(name, partial(apply_outcomes, ctx, outcomes, on), bearing_on_secrecy(outcomes))


def triggered(ctx: Ctx, hero: Hero, moment: Moment, target: str = "") -> list[Due]:
    """What this moment sets off for `hero`."""
    index = ctx.content.triggers[moment]
    if index.only_active and index.only_active.isdisjoint(ctx.state.active):
        return []
    due: list[Due] = []
    cards: list[str] = []
    for card, ability in reaching(ctx, hero, index):
        on = Binding(hero.seat, card, target)
        if not ability.conditions or all_hold(ability.conditions, ctx, on):
            resolve = partial(_set_off, ctx, hero, ability, on, cards.count(card))
            due.append(Due(Resolve(card), resolve, bearing_on_secrecy(ability.do)))
            cards.append(card)
    return due


def _set_off(ctx: Ctx, hero: Hero, ability: CardAbility, on: Binding, copy: int) -> None:
    card, content = on.source, ctx.content
    if card in content.blights:
        if may_react(ctx, hero, "blight"):
            window(ctx, hero, "blight")
            if felt(ctx, hero).count(card) <= copy:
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


def resolve_together(
    ctx: Ctx, hero: Hero, due: list[Due], moments: tuple[Moment, ...] = ()
) -> None:
    """Rulebook 6.3.1: the player orders them, unless the order cannot matter."""
    while due:
        if len(due) == 1 and not moments:
            due.pop().resolve()
            return
        due.pop(_next_due(ctx, hero, due, moments)).resolve()


def _next_due(ctx: Ctx, hero: Hero, due: Sequence[Due], moments: tuple[Moment, ...]) -> int:
    listed: list[Action] = [each.name for each in due]
    names = tuple(dict.fromkeys(listed))
    if len(names) == 1 and not moments:
        return 0
    plain = _plain_secrecy_loss(ctx, hero, due) if len(names) > 1 else None
    only = (plain,) if plain and not (moments and offers(ctx, hero, moments[0])) else names
    return listed.index(ask_hero(ctx, hero, "order", lambda: only, None, moments, trade=False))


def _plain_secrecy_loss(at: Position, hero: Hero, due: Sequence[Due]) -> Resolve | None:
    """A loss of Secrecy that comes out the same whenever it is taken."""
    cards, content = hero.powers + hero.items, at.content
    if (
        "matters" in [each.secrecy for each in due]
        or not content.askers["secrecy_loss"].isdisjoint(cards)
        or not content.modifiers["waive_secrecy"].own.keys().isdisjoint(cards)
    ):
        return None
    return next((each.name for each in due if each.secrecy == "lost"), None)
