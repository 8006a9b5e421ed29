"""The heuristic bot. The heroes find a relic, and then slay the Necromancer or find two more.

`plan` decides which. `prices` and `worth` value cards by what they do, and `judge` and `places`
do so in the position at hand.
"""

from tabletop_engine.core import Action, Agree, Binding, Decision, Heuristic

from .. import actions as act
from ..aliases import View
from ..cards import KEY, RELIC
from ..state import Hero
from ..tools.offered import ability_behind
from . import free_moves, options
from .judge import Judge
from .plan import Plan
from .weights import Weights
from .worth import Worth, worth_of

__all__ = ["HeuristicBot", "Weights"]

_TRADES = (act.Give, act.Store, act.Take)


class HeuristicBot(Heuristic[Weights]):
    """It remembers nothing, so one can play any number of seats and games."""

    weights = Weights()

    def scores(self, view: View) -> dict[Action, float]:
        decision, worth = view.decision, worth_of(view.content, self.weights)
        assert decision is not None
        kind, listed = decision.kind, decision.options
        if kind == "consent":
            return {each: float(isinstance(each, Agree)) for each in listed}
        if kind == "relic":
            return dict.fromkeys(listed, 0.0)
        if decision.seat == view.options.hero_seats:
            return {each: _for_the_necromancer(view, worth, each) for each in listed}
        if kind == "next_turn":
            return _for_the_order_of_turns(view, Plan(view, worth))
        hero = view.state.heroes[decision.seat]
        if kind in ("hero", "starting_power", "power", "heir") or not hero.sheet:
            return {each: _for_the_party(view, worth, hero, each) for each in listed}
        return _for_a_hero(Judge(view, hero, worth), decision)


def _for_a_hero(judge: Judge, decision: Decision) -> dict[Action, float]:
    """A free move that gains anything ranks above the best answer, since it does not replace it."""
    w, kind = judge.weights, decision.kind
    answers: dict[Action, float] = {}
    free: dict[Action, float] = {}
    approaches = options.of_approaches(judge) if kind == "combat" else {}
    for option in decision.options:
        judge.acts = False
        if isinstance(option, _TRADES):
            free[option] = w.trick * free_moves.is_good_trade(judge, decision, option)
        elif isinstance(option, act.Use) and (
            ability := ability_behind(judge.content, decision, option)
        ):
            if ability.when == "action":
                judge.acts, target = True, option.detail if ability.target else ""
                answers[option] = judge.deal(ability, Binding(decision.seat, option.card, target))
            else:
                free[option] = free_moves.of_ability(judge, option, ability)
        elif kind == "combat":
            answers[option] = approaches.get(option, min(approaches.values()) - w.needless)
        elif isinstance(decision.about, act.Loss):
            answers[option] = options.of_settling(judge, decision.about, option)
        elif kind == "action":
            judge.acts = True
            answers[option] = options.of_action(judge, option)
        else:
            answers[option] = options.of_choice(judge, decision, option)
    best = max(answers.values(), default=0.0)
    for option, gain in free.items():
        answers[option] = best + gain - w.needless * (gain < w.least_gain)
    return answers


def _for_the_party(view: View, worth: Worth, hero: Hero, option: Action) -> float:
    match option:
        case act.ChooseHero(sheet):
            return worth.hero(sheet)
        case act.Learn(power):
            return worth.power(power, hero.powers)
        case act.Give(_, heir):
            return view.state.named(heir).grace
    return 0.0


def _for_the_order_of_turns(view: View, plan: Plan) -> dict[Action, float]:
    """Those who prepare a deed go before the one who does it."""
    state = view.state

    def haste(hero: Hero) -> float:
        if RELIC in hero.locked and hero is not plan.slayer:
            return 3.0  # which frees it
        if hero is plan.slayer and plan.hunts:
            return 2.0 if plan.is_showdown and not state.blights[state.necromancer] else -2.0
        if plan.site:
            return float(hero.location != plan.site and KEY in hero.items)
        return -float(hero.location in state.undiscovered and not plan.hunts)

    turns = [each for each in view.legal_actions() if isinstance(each, act.GoNext)]
    return {each: haste(state.heroes[each.seat]) for each in turns}


def _for_the_necromancer(view: View, worth: Worth, option: Action) -> float:
    """He hunts the weak, and piles blights up until they spill into the Monastery."""
    state = view.state
    match option:
        case act.Pursue(sheet):
            return -state.named(sheet).grace
        case act.Move(location):
            return len(state.blights[location]) + (location in state.undiscovered) / 2
        case act.PlayCard(card):
            return worth.menace(view.content.map_cards[card].rows[view.about].blight)
    return 0.0
