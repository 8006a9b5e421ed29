"""The heuristic bot. The heroes search for keys, pool them, and carry three relics home."""

from tabletop_engine.core import PASS, Action, Agree, Pick

from ..actions import (
    Activate,
    Assign,
    Attack,
    Bury,
    ChooseHero,
    Concede,
    Destroy,
    Elude,
    Exhaust,
    Fight,
    Keep,
    KeepDie,
    Learn,
    Move,
    PlayCard,
    Pursue,
    Resolve,
    Shift,
    SpendGrace,
    Use,
)
from ..aliases import View
from ..queries.table import detected
from . import worth
from .free_moves import free_move
from .planning import Plan

__all__ = ["HeuristicBot"]


class HeuristicBot:
    """It remembers nothing, so one can play any number of seats and games."""

    def choose(self, view: View) -> Action:
        decision = view.decision
        assert decision is not None
        options = decision.options
        if decision.seat == view.options.hero_seats:
            return max(options, key=lambda option: _for_the_necromancer(view, option))
        if decision.kind == "consent":
            return Agree()
        if decision.kind in ("next_turn", "relic"):
            return options[0]
        if decision.kind in ("hero", "starting_power", "power"):
            return max(options, key=_liking)
        hero = view.state.heroes[decision.seat]
        if (free := free_move(view, hero, decision)) is not None:
            return free
        if decision.kind == "destination":
            options = tuple(each for each in options if each is PASS or isinstance(each, Move))
        if decision.kind in ("action", "destination"):
            return max(options, key=Plan(view, hero).value)
        if decision.kind == "wound":
            ways_out = [option for option in options if option is Use("prophecy_of_safety")]
            return next(iter(ways_out), options[0] if hero.grace else _last_resort(options))
        return max(options, key=lambda option: _value(view, option))


def _last_resort(options: tuple[Action, ...]) -> Action:
    return next(
        (each for each in options if each in (SpendGrace(), Use("intercession"))), options[0]
    )


def _liking(option: Action) -> float:
    if isinstance(option, ChooseHero):
        return worth.HEROES.get(option.hero, 0)
    return worth.POWERS.get(option.power, 1) if isinstance(option, Learn) else -1


def _value(view: View, option: Action) -> float:
    """For the smaller decisions. Passing is worth 0, and what is not listed here is worth less."""
    state, decision = view.state, view.decision
    assert decision is not None
    hero = state.heroes[decision.seat]
    match option:
        case Fight(tactic) | Elude(tactic):
            return (view.odds(option) or 0) - worth.TACTIC_COSTS.get(tactic, 0)
        case Concede():
            return -0.5
        case Resolve(effect):
            return 2 if effect in ("win", "destroy", "failure", "defense", "refresh") else 1
        case Keep(card) if decision.kind == "event":
            return -float(view.content.events[card].fate)
        case Keep(card) if decision.kind == "blight":
            return -worth.blight(card)
        case Keep(card):
            return worth.FINDS.get(card, 0.2)
        case Pick(label):
            return worth.event_option(hero, label)
        case Destroy(blight, location):
            return worth.removal(view, location, blight)
        case Attack(blight) | Shift(blight):
            return worth.blight(blight)
        case Assign(share):
            return -len(decision.about.shares[share - 1])
        case Exhaust(power):
            return -worth.POWERS.get(power, 1)
        case Activate(power):
            return worth.POWERS.get(power, 1)
        case KeepDie(face):
            return -len(detected(view, face)) + 0.1 * (face > 2)
        case Bury() if decision.about == state.event_deck.name:
            return float(view.content.events[state.event_deck.top[0].card].fate) - 3.5
    return 0 if option is PASS else -100


def _for_the_necromancer(view: View, option: Action) -> float:
    """He hunts the weak, and piles blights up until they spill into the Monastery."""
    state = view.state
    match option:
        case Pursue(sheet):
            return -state.named(sheet).grace
        case Move(location):
            return len(state.blights[location]) + (location in state.undiscovered) / 2
        case PlayCard(card):
            return worth.blight(view.content.map_cards[card].rows[view.about].blight)
    return 0
