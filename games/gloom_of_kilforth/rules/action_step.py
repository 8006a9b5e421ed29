"""Rulebook 7 and 8: a hero's turn, and the Actions that they may perform."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Final

from attrs import frozen

from tabletop_engine.core import PASS, Action, Binding, Cost, Effect, Successors, all_payable

from .. import actions as a
from ..aliases import Ctx, Position
from ..events import Acted
from ..queries.geometry import moves
from ..queries.reach import total
from ..queries.table import encounters_for, enemies_at, is_enemy
from ..state import Hero, Turn
from ..vocabulary.costs import SpendAp
from . import confront, deeds, exploring, holdings, market, piles, saga, tracks, whereabouts
from .engagement import BeginEngagement

_CAMP: Final = a.Camp()
_CLEAR: Final = a.Clear()
_HIDE: Final = a.Hide()
_LONG_REST: Final = a.LongRest()
_MARKET: Final = a.Market()
_REST: Final = a.Rest()
_SEARCH: Final = a.Search()
_UNHIDE: Final = a.Unhide()
_TYPES: Final[dict[type, str]] = {
    a.Move: "move", a.Clear: "clear", a.Search: "search", a.Hide: "hide", a.Confront: "confront",
    a.Provoke: "confront", a.Rest: "rest", a.LongRest: "rest", a.Discover: "discover",
    a.Market: "market", a.Regale: "regale",
}  # fmt: skip


def _leaves_an_ap(hero: Hero, costs: Iterable[Cost]) -> bool:
    """Whether the hero can pay for an Action and for these costs too."""
    return sum(cost.amount for cost in costs if isinstance(cost, SpendAp)) < hero.total_ap


def _plots_to_clear(at: Position, hero: Hero) -> Iterator[Action]:
    for plot in at.state.plots_at(hero.location):
        costs, on = at.content.plots[plot].to_defeat.costs, Binding(hero.seat, plot)
        if _leaves_an_ap(hero, costs) and all_payable(costs, at, on):
            yield a.Clear(plot)


def _actions(at: Position, hero: Hero, here: list[str]) -> list[Action]:
    """The ways to perform each of the nine Actions whose restriction is met."""
    state, content, location = at.state, at.content, hero.location
    found: list[Action] = [*moves(content, state.layout, location)]
    obstructed = location in state.obstacles
    if obstructed:
        found.append(_CLEAR)
    elif location in state.plots.values():
        found += _plots_to_clear(at, hero)
    if not here and not obstructed and exploring.deck_at(at, location):
        found.append(_SEARCH)
    if not hero.hidden:
        found.append(_HIDE)
    if here and not obstructed:
        found += confront.confrontations(at, hero, here)
    if not here and hero.hp < hero.max_hp:
        found += (_REST,) if hero.acted_today else (_REST, _LONG_REST)
    for rumour in hero.hand.items:
        if rumour.card in content.rewards and content.rewards[rumour.card].location == location:
            found.append(a.Discover(rumour.card))
    if market.is_open(at, hero):
        found.append(_MARKET)
    if saga.can_regale(at, hero):
        found.append(a.Regale())
    return found


def _may_act_with(at: Position, hero: Hero, use: a.Use, actions: list[Action]) -> bool:
    """Whether the hero may use an ability as their Action, given the `actions` that they may."""
    ability = at.content.uses[use][1]
    if ability.replaces and not any(_TYPES[type(each)] == ability.replaces for each in actions):
        return False
    paid = bool(hero.ap) or ability.replaces in hero.typed_ap
    return paid and not (ability.deed and hero.hidden) and _leaves_an_ap(hero, ability.costs)


def _options(at: Position, hero: Hero, here: list[str]) -> list[Action]:
    found: list[Action] = []
    if (hero.ap or hero.typed_ap) and not hero.long_rested:
        actions = _actions(at, hero, here)
        found += actions if hero.ap else _paid_by(hero.typed_ap, actions)
        for use in deeds.chosen_abilities(at, hero, "action"):
            if _may_act_with(at, hero, use, actions):
                found.append(use)
    found += (_UNHIDE,) if hero.hidden else deeds.between_actions(at, hero, here)
    found.append(_CAMP)
    return found


def _paid_by(typed_ap: tuple[str, ...], actions: list[Action]) -> list[Action]:
    return [action for action in actions if _TYPES[type(action)] in typed_ap]


def action_type(at: Position, choice: Action) -> str | None:
    """Which of the nine Actions this is: "" for an ability of no type, `None` if it is free."""
    if type(choice) is a.Use:
        ability = at.content.uses[choice][1]
        return (ability.replaces or "") if ability.when == "action" else None
    return _TYPES.get(type(choice))


def _perform(ctx: Ctx, hero: Hero, choice: Action) -> None:
    match choice:
        case a.Move():
            exploring.move(ctx, hero, choice.to)
        case a.Hide():
            hero.hidden = True
        case a.Confront():
            confront.confront(ctx, hero, choice.encounter, choice.attribute)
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


def _others_are_up(at: Position, hero: Hero) -> bool:
    """With nobody else to take a turn, a Deed after the Action can as well open the next one."""
    for other in at.state.heroes:
        if not (other is hero or other.camped or other.eliminated):
            return True
    return False


def _after_action(ctx: Ctx, hero: Hero, here: list[str]) -> Action:
    offers = deeds.between_actions(ctx, hero, here) if _others_are_up(ctx, hero) else []
    if offers and hero.hidden:
        offers = [_UNHIDE]
    return ctx.ask(hero.seat, "after_action", [*offers, PASS])


def _first_enemy(ctx: Ctx, turn: Turn, hero: Hero) -> str:
    enemies = enemies_at(ctx, hero, hero.location)
    if turn.provoked in enemies:
        return turn.provoked
    return ctx.ask(hero.seat, "enemy", [*map(a.Engage, enemies)]).enemy


def proceed(ctx: Ctx, turn: Turn) -> Successors:
    """The next step of a turn: an engagement, a Deed, the Action, or Camp."""
    hero = ctx.state.heroes[turn.seat]
    if hero.camped or turn.over:
        return None
    here = encounters_for(ctx, hero)
    for card in here:
        if is_enemy(ctx, hero, card):
            return BeginEngagement(_first_enemy(ctx, turn, hero)), _PROCEED
    if turn.acted:
        choice = _after_action(ctx, hero, here)
    elif piles.has_secrets(hero) and hero.total_ap:
        choice = ctx.ask_private(hero.seat, "action", partial(_options, ctx, hero, here))
    else:
        choice = ctx.ask(hero.seat, "action", _options(ctx, hero, here))
    if choice is PASS:
        return None
    if choice is _CAMP:
        whereabouts.make_camp(ctx, hero)
        return None
    if type(choice) is a.Assault:
        return BeginEngagement(choice.ancient), _PROCEED
    kind = action_type(ctx, choice)
    if kind is None:
        deeds.perform(ctx, hero, choice)
        return (_PROCEED,)
    with ctx.event(Acted, hero.seat, kind, choice):
        turn.idle_offers = ()
        if type(choice) is a.Discover:
            hero.hand.show(choice.reward)
        if choice is _LONG_REST:
            hero.ap, hero.typed_ap = 0, ()
        else:
            tracks.pay_for_action(ctx, hero, kind)
        turn.acted = hero.acted_today = True
        _perform(ctx, hero, choice)
    goes_on = _others_are_up(ctx, hero) or enemies_at(ctx, hero, hero.location)
    return (_PROCEED,) if goes_on else None


@frozen
class Proceed(Effect):
    """Go on with the turn."""

    def resolve(self, ctx: Ctx) -> Successors:
        return proceed(ctx, ctx.state.current(Turn))


_PROCEED: Final = Proceed()
