"""Rulebook 7 and 8: a hero's turn, and the Actions that they may perform."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Final

from attrs import frozen

from tabletop_engine.core import PASS, Action, Binding, Cost, Effect, Successors

from . import actions as a
from . import confront, deeds, exchange, exploring, holdings, market, piles, saga, tracks
from .board import board
from .conditions import SpendAp
from .engagement import BeginEngagement
from .events import Acted
from .queries import encounters_for, is_enemy
from .reach import total
from .state import At, Ctx, Hero, Turn

_CAMP: Final = a.Camp()
_HIDE: Final = (a.Hide(),)
_SEARCH: Final = (a.Search(),)
_TYPES: Final[dict[type, str]] = {
    a.Move: "move", a.Clear: "clear", a.Search: "search", a.Hide: "hide", a.Confront: "confront",
    a.Provoke: "confront", a.Rest: "rest", a.LongRest: "rest", a.Discover: "discover",
    a.Market: "market", a.Regale: "regale",
}  # fmt: skip


def _leaves_an_ap(hero: Hero, costs: Iterable[Cost]) -> bool:
    """Whether the hero can pay for an Action and for these costs too."""
    return sum(cost.amount for cost in costs if isinstance(cost, SpendAp)) < hero.total_ap


def _clears(at: At, hero: Hero, here: list[str]) -> Sequence[Action]:
    if hero.location in at.state.obstacles:
        return (a.Clear(),)
    if hero.location not in at.state.plots.values():
        return ()
    found = []
    for plot in at.state.plots_at(hero.location):
        costs, on = at.content.plots[plot].to_defeat.costs, Binding(hero.seat, plot)
        if _leaves_an_ap(hero, costs) and all(cost.payable(at, on) for cost in costs):
            found.append(a.Clear(plot))
    return found


def _searches(at: At, hero: Hero, here: list[str]) -> Sequence[Action]:
    blocked = here or hero.location in at.state.obstacles
    return _SEARCH if not blocked and exploring.deck_at(at, hero.location) else ()


def _rests(at: At, hero: Hero, here: list[str]) -> Sequence[Action]:
    if here or hero.hp >= hero.max_hp:
        return ()
    return (a.Rest(),) if hero.acted_today else (a.Rest(), a.LongRest())


def _discoveries(at: At, hero: Hero, here: list[str]) -> Sequence[Action]:
    rewards = at.content.rewards
    return [
        a.Discover(each.card)
        for each in hero.hand.items
        if each.card in rewards and rewards[each.card].location == hero.location
    ]


_WAYS: Final[dict[str, Callable[[At, Hero, list[str]], Sequence[Action]]]] = {
    "move": lambda at, hero, here: board(at).moves[hero.location],
    "clear": _clears,
    "search": _searches,
    "hide": lambda at, hero, here: () if hero.hidden else _HIDE,
    "confront": confront.confrontations,
    "rest": _rests,
    "discover": _discoveries,
    "market": lambda at, hero, here: (a.Market(),) if market.is_open(at, hero) else (),
    "regale": lambda at, hero, here: (a.Regale(),) if saga.can_regale(at, hero) else (),
}
"""The ways to perform each type of Action: none if its restriction is not met."""


def _options(at: At, hero: Hero, here: list[str]) -> list[Action]:
    found: list[Action] = []
    if not hero.long_rested and (hero.ap or hero.typed_ap):
        for kind, ways in _WAYS.items():
            if hero.ap or kind in hero.typed_ap:
                found += ways(at, hero, here)
        for use in deeds.chosen_abilities(at, hero, "action"):
            ability = at.content.uses[use][1]
            paid = hero.ap or ability.replaces in hero.typed_ap
            allowed = not ability.replaces or _WAYS[ability.replaces](at, hero, here)
            barred = ability.deed and hero.hidden
            if paid and allowed and not barred and _leaves_an_ap(hero, ability.costs):
                found.append(use)
    found += (a.Unhide(),) if hero.hidden else deeds.between_actions(at, hero, here)
    found.append(_CAMP)
    return found


def action_type(at: At, choice: Action) -> str | None:
    """Which of the nine Actions this is: "" for an ability of no type, `None` if it is free."""
    if type(choice) is a.Use:
        ability = at.content.uses[choice][1]
        return (ability.replaces or "") if ability.when == "action" else None
    return _TYPES.get(type(choice))


def _perform(ctx: Ctx, hero: Hero, choice: Action) -> None:
    match choice:
        case a.Move(to):
            exploring.move(ctx, hero, to)
        case a.Hide():
            hero.hidden = True
        case a.Confront(encounter, attribute):
            confront.confront(ctx, hero, encounter, attribute)
        case a.Search():
            exploring.search(ctx, hero)
        case a.Market():
            market.visit(ctx, hero)
        case a.Rest():
            tracks.heal(ctx, hero, total(ctx, hero, "rest_healing", 1))
        case a.LongRest():
            hero.long_rested = True
            tracks.heal(ctx, hero, hero.max_hp)
        case a.Provoke(stranger):
            confront.provoke(ctx, hero, stranger)
        case a.Clear(plot):
            exploring.clear(ctx, hero, plot)
        case a.Discover(reward):
            hero.hand.remove(reward)
            holdings.gain_asset(ctx, hero, reward)
            holdings.enforce_limits(ctx)
        case a.Regale():
            saga.regale(ctx, hero)
        case _:
            deeds.perform(ctx, hero, choice)


def _after_action(ctx: Ctx, hero: Hero, here: list[str]) -> Action:
    """With nobody else to take a turn, a Deed can as well open the hero's next one."""
    for other in ctx.state.heroes:
        if not (other is hero or other.camped or other.eliminated):
            break
    else:
        return PASS
    offers = deeds.between_actions(ctx, hero, here)
    if offers and hero.hidden:
        offers = [a.Unhide()]
    return ctx.ask(hero.seat, "after_action", [*offers, PASS])


@frozen
class Proceed(Effect):
    """The next step of a turn: an engagement, a Deed, the Action, or Camp."""

    def resolve(self, ctx: Ctx) -> Successors:
        turn = ctx.state.current(Turn)
        hero = ctx.state.heroes[turn.seat]
        if hero.camped or turn.over:
            return None
        here = encounters_for(ctx, hero)
        if here and (enemies := [card for card in here if is_enemy(ctx, hero, card)]):
            first = [turn.provoked] if turn.provoked in enemies else enemies
            foe = ctx.ask(hero.seat, "enemy", [*map(a.Engage, first)]).enemy
            return BeginEngagement(foe), self
        if turn.acted:
            choice = _after_action(ctx, hero, here)
        elif hero.total_ap:
            choice = piles.ask_with_hand(ctx, hero, "action", partial(_options, ctx, hero, here))
        else:
            choice = ctx.ask(hero.seat, "action", _options(ctx, hero, here))
        if choice is PASS:
            return None
        if choice is _CAMP:
            tracks.make_camp(ctx, hero)
            return None
        if isinstance(choice, a.Assault):
            return BeginEngagement(choice.ancient), self
        kind = action_type(ctx, choice)
        if kind is None:
            deeds.perform(ctx, hero, choice)
            return (self,)
        with ctx.event(Acted, hero.seat, kind, str(choice)):
            exchange.reopen(ctx)
            if isinstance(choice, a.Discover):
                hero.hand.show(choice.reward)
            if isinstance(choice, a.LongRest):
                hero.ap, hero.typed_ap = 0, ()
            else:
                tracks.pay_for_action(ctx, hero, kind)
            turn.acted = hero.acted_today = True
            _perform(ctx, hero, choice)
        return (self,)
