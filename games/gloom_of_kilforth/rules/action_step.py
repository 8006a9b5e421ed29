"""Rulebook 7 and 8: a hero's turn, and the Actions that they may perform."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Final

from attrs import frozen

from tabletop_engine.core import (
    Action,
    Binding,
    Cost,
    Effect,
    Successors,
    all_payable,
    decide_once,
    offer,
)

from .. import actions as a
from ..aliases import Ctx, Position
from ..cards import clauses
from ..events import Acted
from ..queries.deeds import usable_now
from ..queries.geometry import moves
from ..queries.reach import modified_value, reaching
from ..queries.table import encounters_for, enemies_at, is_enemy
from ..state import Hero, Turn
from . import confront, exploring, holdings, market, piles, saga, tracks, whereabouts
from .cards_in_play import enforce_limits, let_come_out, use_ability
from .engagement import BeginEngagement

_TYPES: Final[dict[type, str]] = {
    a.Move: "move", a.Clear: "clear", a.Search: "search", a.Hide: "hide", a.Confront: "confront",
    a.Provoke: "confront", a.Rest: "rest", a.LongRest: "rest", a.Discover: "discover",
    a.Market: "market", a.Regale: "regale",
}  # fmt: skip
_CAMP: Final = a.Camp()
_SEARCH: Final = a.Search()
_HIDE: Final = a.Hide()


def type_of(action: Action) -> str:
    """Which of the nine Actions it is. Empty for anything else."""
    return _TYPES.get(type(action), "")


def _leaves_an_ap(hero: Hero, costs: Iterable[Cost]) -> bool:
    """Whether the hero can pay for an Action and for these costs too."""
    return sum(cost.ap_spent for cost in clauses(costs)) < hero.total_ap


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
        found.append(a.Clear())
    elif location in state.plots.values():
        found += _plots_to_clear(at, hero)
    if not here and not obstructed and exploring.deck_at(at, location):
        found.append(_SEARCH)
    if not hero.hidden:
        found.append(_HIDE)
    if here and not obstructed:
        found += confront.confrontations(at, hero, here)
    if not here and hero.hp < hero.max_hp:
        found += [a.Rest()] if hero.acted_today else [a.Rest(), a.LongRest()]
    for rumour in hero.hand.items:
        if rumour.card in content.rewards_at[location]:
            found.append(a.Discover(rumour.card))
    if market.is_open(at, hero):
        found.append(a.Market())
    if saga.can_regale(at, hero):
        found.append(a.Regale())
    return found


def _may_act_with(at: Position, hero: Hero, actions: list[Action], use: a.Use) -> bool:
    """Whether the hero may use an ability as their Action, given the `actions` that they may."""
    ability = at.content.uses[use][1]
    if ability.replaces and not any(_TYPES[type(each)] == ability.replaces for each in actions):
        return False
    paid = bool(hero.ap) or ability.replaces in hero.typed_ap
    return paid and not (ability.deed and hero.hidden) and _leaves_an_ap(hero, ability.costs)


def _options(at: Position, hero: Hero, here: list[str]) -> list[Action]:
    """The Actions that the hero can pay for, and the abilities that they may use as one."""
    if not (hero.ap or hero.typed_ap) or hero.long_rested:
        return []
    actions = _actions(at, hero, here)
    found = actions if hero.ap else _paid_by(hero.typed_ap, actions)
    if abilities := reaching(at, hero, at.content.abilities["action"]):
        may_act_with = partial(_may_act_with, at, hero, actions)
        return [*found, *filter(may_act_with, usable_now(at, hero, abilities))]
    return found


def _paid_by(typed_ap: tuple[str, ...], actions: list[Action]) -> list[Action]:
    return [action for action in actions if _TYPES[type(action)] in typed_ap]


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
            tracks.heal(ctx, hero, modified_value(ctx, hero, "rest_healing", 1))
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
            enforce_limits(ctx)
        case a.Regale():
            saga.regale(ctx, hero)
        case a.Use():
            card, ability = ctx.content.uses[choice]
            let_come_out(ctx, [card])
            use_ability(ctx, ability, Binding(hero.seat, card))


def _engage_first(ctx: Ctx, turn: Turn, hero: Hero, enemies: list[str]) -> Successors:
    """A Stranger just angered is engaged immediately. Before any other Enemy come Deeds."""
    if turn.provoked in enemies:
        return BeginEngagement(turn.provoked), Proceed()
    choice: Action | None
    if len(enemies) == 1:
        choice = None if offer(ctx, hero.seat, "enemy", about="enemy") else a.Engage(enemies[0])
    else:
        choice = decide_once(ctx, hero.seat, "enemy", [*map(a.Engage, enemies)], moment="enemy")
    if isinstance(choice, a.Engage):
        return BeginEngagement(choice.enemy), Proceed()
    return (Proceed(),)


def _act(ctx: Ctx, turn: Turn, hero: Hero, action: Action) -> None:
    if type(action) is a.Use:
        kind: str = ctx.content.uses[action][1].replaces or ""
    else:
        kind = _TYPES[type(action)]
    with ctx.event(Acted, hero.seat, kind, action):
        turn.idle_offers = ()
        if type(action) is a.Discover:
            hero.hand.show(action.reward)
        if type(action) is a.LongRest:
            hero.ap, hero.typed_ap = 0, ()
        else:
            tracks.pay_for_action(ctx, hero, kind)
        turn.acted = hero.acted_today = True
        _perform(ctx, hero, action)


def _finish_turn(ctx: Ctx, turn: Turn, hero: Hero) -> Successors:
    """After the Action come its engagements, and then any last Deeds."""
    if hero.camped or turn.over:
        return None
    if enemies := enemies_at(ctx, hero, hero.location):
        return _engage_first(ctx, turn, hero, enemies)
    return _after_free_move(ctx, turn) if offer(ctx, hero.seat, "after_action") else None


def _after_free_move(at: Position, turn: Turn) -> Successors:
    if turn.provoked in at.content.ancients:
        return BeginEngagement(turn.provoked), Proceed()
    return (Proceed(),)


def proceed(ctx: Ctx, turn: Turn) -> Successors:
    """The rest of a turn, up to any engagement: Deeds, and then the Action or Camp."""
    hero = ctx.state.heroes[turn.seat]
    while not (turn.acted or hero.camped or turn.over):
        here = encounters_for(ctx, hero)
        for card in here:
            if is_enemy(ctx, hero, card):
                return _engage_first(ctx, turn, hero, enemies_at(ctx, hero, hero.location))
        options: Sequence[Action] | Callable[[], Sequence[Action]]
        if ctx.options.mode == "competitive" and piles.has_secrets(hero) and hero.total_ap:
            options = partial(_options, ctx, hero, here)
        else:
            options = _options(ctx, hero, here)
        choice = decide_once(ctx, hero.seat, "action", options, moment="action", last=(_CAMP,))
        if choice is _CAMP:
            whereabouts.make_camp(ctx, hero)
            return None
        if choice is not None:
            _act(ctx, turn, hero, choice)
        elif turn.provoked or ctx.options.players > 1:
            # Exchanges can go on and on, so a clone should not have to replay them all.
            return _after_free_move(ctx, turn)
    return _finish_turn(ctx, turn, ctx.state.heroes[turn.seat])


@frozen
class Proceed(Effect):
    """Go on with the turn."""

    def resolve(self, ctx: Ctx) -> Successors:
        return proceed(ctx, ctx.state.current(Turn))
