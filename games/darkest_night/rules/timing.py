"""Rulebook 6.3: the windows that a moment opens, and the abilities that it sets off.

The `facts` of an effect that is due are how it bears on Secrecy, or the outcomes that can tell.
"""

from functools import partial
from typing import Final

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
from ..cards import MONASTERY, RELIC, CardAbility, Moment, Outcomes
from ..queries.reach import felt, reaching
from ..state import Hero
from .out_of_turn import until_death

MOST_ROUNDS_OF_A_MOMENT: Final = 100
"""Heroes could hand an item to and fro for ever."""


def open_windows(ctx: Ctx, hero: Hero, moment: str, facts: object = None, about: str = "") -> None:
    """Rulebook 6.3.2: a moment in what `hero` does. It is "any time" for all the others too."""
    if ctx.free_moves.anyone_to_ask(ctx, moment):
        _go_round(ctx, hero, moment, hero.location, "nearby", facts, about)


def open_windows_for_others(
    ctx: Ctx, hero: Hero, moment: str = "nearby", facts: object = None
) -> None:
    """Before a question, along with which `hero` can make free moves anyway."""
    if ctx.free_moves.anyone_to_ask(ctx, moment):
        _go_round(ctx, hero, "", hero.location, moment, facts)


def open_windows_for_all(ctx: Ctx, moment: str, location: str = "", facts: object = None) -> None:
    """A moment that comes to all the heroes alike, or to those in one `location`."""
    if ctx.free_moves.anyone_to_ask(ctx, moment):
        _go_round(ctx, None, "", location, moment, facts)


def open_windows_between_turns(ctx: Ctx, next_hero: Hero) -> None:
    """It comes to all alike, but only the hero who goes next has anything at stake."""
    if ctx.free_moves.anyone_to_ask(ctx, "between_turns"):
        _go_round(ctx, next_hero, "between_turns", "", "between_turns", next_hero.seat)


def _go_round(
    ctx: Ctx,
    subject: Hero | None,
    own: str,
    location: str,
    there: str,
    facts: object,
    about: str = "",
) -> None:
    """A window for each hero, and again after any free move, which may change another's mind.

    It is at the moment `own` for the `subject`, `there` for those in the `location`, and
    "meanwhile" for the rest.
    """
    finished, heroes = None, ctx.state.heroes
    for again in range(MOST_ROUNDS_OF_A_MOMENT):
        moved: list[Hero | None] = []
        is_alone = own and not ctx.free_moves.anyone_to_ask(ctx, "nearby")
        for hero in (subject,) if subject and is_alone else heroes:
            if hero is subject:
                moment, topic = own, about or own
            else:
                moment = topic = there if not location or location == hero.location else "meanwhile"
            if moment and hero.sheet and hero is not finished and hero is heroes[hero.seat]:
                had_relic = RELIC in hero.items
                topic = f"{topic} again" if again else topic
                go = partial(open_window, ctx, hero.seat, moment, about=topic, facts=facts)
                if until_death(ctx, hero.seat, go) is not False:
                    # Each hand-over of a relic costs Secrecy, so to undo one is a move of its own.
                    handed_over = had_relic != (RELIC in hero.items) and hero.location != MONASTERY
                    moved.append(None if handed_over else hero)
        if not moved:
            return
        finished = moved[0] if len(moved) == 1 else None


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
        if all_hold(ability.conditions, ctx, on):
            resolve = partial(_set_off, ctx, hero, ability, on, cards.count(card))
            due.append(Due(Resolve(card), resolve, ability.do))
            cards.append(card)
    return due


def _set_off(ctx: Ctx, hero: Hero, ability: CardAbility, on: Binding, copy: int) -> None:
    card, content = on.source, ctx.content
    if card in content.blights:
        open_windows(ctx, hero, "blight")
        if felt(ctx, hero).count(card) <= copy:
            return  # this counter is now ignored, cancelled or gone
    elif card in content.items:
        if card not in hero.items:
            return  # an effect that came first used it up
    elif card not in ctx.state.active and ability in content.power_cards[card].active_abilities:
        return  # an effect that came first ended it
    _use_within_limit(ctx, ability, on)


def _use_within_limit(ctx: Ctx, ability: CardAbility, on: Binding) -> None:
    if ability.limit is None or ability.usable(ctx, on):
        ability.use(ctx, on)


def set_off_alone(ctx: Ctx, ability: CardAbility, on: Binding) -> None:
    """For a moment that belongs to one card, whether or not it is suppressed."""
    if all_hold(ability.conditions, ctx, on):
        until_death(ctx, on.actor, partial(_use_within_limit, ctx, ability, on))


def trigger(ctx: Ctx, hero: Hero, moment: Moment, target: str = "") -> None:
    if due := triggered(ctx, hero, moment, target):
        until_death(ctx, hero.seat, partial(resolve_together, ctx, hero.seat, due))


def trigger_for_all(ctx: Ctx, moment: Moment, target: str) -> None:
    """For each hero in turn, whoever's turn it is."""
    index = ctx.content.triggers[moment]
    if index.only_active and index.cards.isdisjoint(ctx.state.active):
        return
    for hero in ctx.state.heroes:
        if hero.sheet:
            trigger(ctx, hero, moment, target)
