"""Rulebook 10 and 13: resolving abilities, and the windows in which a hero may use them."""

from collections.abc import Callable, Sequence
from typing import Final, TypeAlias

from tabletop_engine.core import PASS, Action, Binding, card_of, wants, without

from ..actions import Resolve, Unhide, Use
from ..aliases import Ctx, Position
from ..cards import CardAbility
from ..queries.reach import is_teammate, opposing_cards, reaching
from ..state import Hero, Process
from . import deeds, holdings

Due: TypeAlias = tuple[str, CardAbility]
"""An ability and its source."""

_DEED_WINDOWS: Final = ("engagement", "round_start", "before_roll", "after_roll")
"""Where Deeds that name no trigger are offered too."""
_REPEATABLE: Final = ("before_roll", "after_roll")
"""Where an ability with a cost can be used again: these are steps of a Test, not triggers."""


def use(ctx: Ctx, ability: CardAbility, on: Binding) -> None:
    with ctx.scope(Process("ability")):
        ability.use(ctx, on)
    holdings.enforce_limits(ctx)


def resolve_card(ctx: Ctx, hero: Hero, card: str, moment: str) -> None:
    """Resolve what one card says about being revealed, or about entering or leaving play."""
    for _, ability in ctx.content.abilities[moment].cards.get(card, ()):
        on = Binding(hero.seat, card)
        if ability.usable(ctx, on) and (not ability.is_chosen or _wants(ctx, hero, card, ability)):
            use(ctx, ability, on)


def _wants(ctx: Ctx, hero: Hero, card: str, ability: CardAbility) -> bool:
    return wants(ctx, hero.seat, "window", Use(card, ability.label), ability.when)


def footing(at: Position, hero: Hero, against: str) -> tuple[str, bool, str | None]:
    """Changes when an interaction is broken off: the hero falls, or either side leaves."""
    return hero.location, hero.defeated or hero.eliminated, at.state.encounters.get(against)


def _next_due(
    ctx: Ctx, seat: int, forced: Sequence[Due], offers: Sequence[Action] = ()
) -> Due | Action:
    """The compulsory ability that comes next, or one of `offers` if that is to come before it."""
    if len(forced) == 1 and not offers:
        return forced[0]
    named: dict[Action, Due] = {}
    for due in forced:
        named.setdefault(Resolve(card_of(due[0])), due)
    choice = ctx.ask(seat, "order", [*named, *dict.fromkeys(offers)])
    return named.get(choice, choice)


def occur(
    ctx: Ctx,
    hero: Hero,
    moment: str,
    against: str = "",
    more: Callable[[], Sequence[Action]] | None = None,
) -> None:
    """Resolve a moment's compulsory abilities, and offer the rest until the hero passes.

    `more` lists the other things that `deeds.perform` may be asked to do now.
    """
    found = reaching(ctx, hero, ctx.content.abilities[moment], against)
    if found or more or (moment in _DEED_WINDOWS and deeds.in_window(ctx, hero, moment, against)):
        _hold_window(ctx, hero, moment, against, found, more)


def _hold_window(
    ctx: Ctx,
    hero: Hero,
    moment: str,
    against: str,
    found: Sequence[Due],
    more: Callable[[], Sequence[Action]] | None,
) -> None:
    start = footing(ctx, hero, against)
    done: list[Due] = []
    while True:
        forced, offers = _sort_out(ctx, hero, found, done, against) if found else ([], [])
        if more is not None:
            offers += more()
        if moment in _DEED_WINDOWS:
            offers += deeds.in_window(ctx, hero, moment, against, asking=bool(offers))
        if forced:
            seat = ctx.state.decider
            choice = _next_due(ctx, seat, forced, offers if seat == hero.seat else ())
        elif offers:
            kind = moment if moment == "after_roll" else "window"
            choice = ctx.ask(hero.seat, kind, [*dict.fromkeys(offers), PASS], moment)
        else:
            return
        if choice is PASS:
            return
        if isinstance(choice, tuple):
            done.append(choice)
            use(ctx, choice[1], Binding(hero.seat, choice[0], against))
        else:
            if type(choice) is Use:
                source, ability = due = ctx.content.uses[choice]
                if source not in ctx.content.loot and not (ability.costs and moment in _REPEATABLE):
                    done.append(due)
            deeds.perform(ctx, hero, choice, against)
        if (against or hero.is_out != start[1]) and footing(ctx, hero, against) != start:
            return
        found = reaching(ctx, hero, ctx.content.abilities[moment], against)


def _sort_out(
    ctx: Ctx, hero: Hero, found: Sequence[Due], done: Sequence[Due], against: str
) -> tuple[list[Due], list[Action]]:
    """The compulsory abilities that are due, and the options that the others give."""
    forced: list[Due] = []
    offers: list[Action] = []
    spared = opposing_cards(ctx, against) if against and is_teammate(ctx, hero) else ()
    for due in found:
        source, ability = due
        if due in done or source in spared:
            continue
        if ability.deed and not deeds.are_allowed(ctx, hero):
            continue
        if not ability.usable(ctx, Binding(hero.seat, source, against)):
            continue
        if not ability.is_chosen:
            forced.append(due)
        elif ability.deed and hero.hidden:
            offers.append(Unhide())
        else:
            offers.append(Use(card_of(source), ability.label))
    return forced, offers


def occur_on_map(ctx: Ctx, moment: str, location: str = "") -> None:
    """Resolve what Ancients, Weather and encounters do at a moment that is no hero's."""
    state, index = ctx.state, ctx.content.abilities[moment]
    waiting = index.cards.get(state.weather, ())
    for ancient in state.ancients:
        if ancient.abilities in index.cards and not ancient.defeated:
            waiting += index.cards[ancient.abilities]
    for card in index.map_wide:
        if card in state.encounters:
            waiting += index.map_wide[card]
    while waiting:
        seat, forced = state.decider, []
        for due in waiting:
            if due[1].usable(ctx, Binding(seat, due[0], location)):
                forced.append(due)
        choice = _next_due(ctx, seat, forced) if forced else PASS
        if not isinstance(choice, tuple):
            return
        waiting = without(waiting, choice)
        use(ctx, choice[1], Binding(seat, choice[0], location))
