"""Rulebook 10 and 13: a moment comes, with its abilities and its chance for free moves."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Final

from tabletop_engine.core import (
    Action,
    Binding,
    decide_once,
    next_due,
    offer,
    open_window,
    usable_abilities,
    without_any,
)

from ..actions import Resolve
from ..aliases import Ctx, Position
from ..cards import card_with
from ..queries.occasions import Due, Occasion, abilities_due
from ..queries.reach import reaching
from ..state import Hero
from .cards_in_play import let_come_out, use_ability

_STEPS: Final = ("engagement", "battle_start", "round_start", "before_roll", "after_roll")
"""The moments that last, so that a card gained meanwhile is in time. Any other has happened."""
_CARD: Final = itemgetter(0)


def _name(due: Due) -> Resolve:
    return Resolve(card_with(due[0]))


def trigger(
    ctx: Ctx,
    hero: Hero,
    moment: str,
    against: str = "",
    done: list[Due] | None = None,
    about: str = "",
) -> bool:
    """Resolve a moment's compulsory abilities for a hero, who may then act until they pass.

    False if the moment is broken off: the hero falls, or they and the card that they face part.
    A moment that may come round again is given a list in which to note what is `done`.
    """
    index = ctx.content.abilities[moment]
    abilities = in_time = reaching(ctx, hero, index, against)
    if not (abilities or done or ctx.free_moves.anyone_to_ask(ctx, moment)):
        return True
    was_defeated, here = hero.defeated, hero.location
    there = ctx.state.encounters.get(against)
    if abilities:
        let_come_out(ctx, map(_CARD, abilities), but=hero)
    if done is None:
        done = []
    elif done:
        abilities = without_any(abilities, *done)
    while (
        _take_step(ctx, moment, Occasion(hero, against, abilities, done), about or moment)
        if abilities or done
        else offer(ctx, hero.seat, moment, about=about or moment, facts=against)
    ):
        has_fallen = hero.eliminated or hero.defeated != was_defeated
        if has_fallen or _have_parted(ctx, hero, against, here, there):
            return False
        abilities = without_any(reaching(ctx, hero, index, against), *done)
        if moment not in _STEPS:
            abilities = [each for each in abilities if each in in_time]
    return True


def _have_parted(at: Position, hero: Hero, card: str, here: str, there: str | None) -> bool:
    """Given where each was. An Event lies nowhere, so there is no leaving it."""
    has_a_place = there or card in at.state.plots or card in at.content.finales
    return at.state.encounters.get(card) != there or bool(has_a_place and hero.location != here)


def _take_step(ctx: Ctx, moment: str, occasion: Occasion, about: str) -> bool:
    """Resolve a compulsory ability, or let the hero make a free move. False if they pass."""
    seat = occasion.hero.seat
    due = abilities_due(ctx, occasion, chosen=False)
    if not due:
        return offer(ctx, seat, moment, about=about, facts=occasion)
    if following := next_due(ctx, ctx.state.decider, due, _name, moment=moment, facts=occasion):
        occasion.done.append(following)
        use_ability(ctx, following[1], Binding(seat, following[0], occasion.against))
    return True


def allow_deeds(ctx: Ctx, hero: Hero, moment: str, against: str = "") -> bool:
    """A point between two steps that no ability names. Says whether the hero did anything."""
    return open_window(ctx, hero.seat, moment, about=moment, facts=against)


def choose(
    ctx: Ctx, seat: int, kind: str, options: Callable[[], Sequence[Action]], about: str
) -> Action:
    """Put a question before which the seat may make free moves, which may change its options."""
    while True:
        listed = options()
        if len(listed) > 1:
            choice = decide_once(ctx, seat, kind, listed, about, moment=kind)
            if choice is not None:
                return choice
        elif not offer(ctx, seat, kind, about=kind):
            return listed[0]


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
    if waiting:
        let_come_out(ctx, map(_CARD, waiting))
    while waiting:
        seat = state.decider  # another hero each time, if one is eliminated
        if not (due := usable_abilities(ctx, seat, waiting, location)):
            return
        if following := next_due(ctx, seat, due, _name):
            waiting.remove(following)
            use_ability(ctx, following[1], Binding(seat, following[0], location))
