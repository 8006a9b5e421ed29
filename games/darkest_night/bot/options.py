"""The worth of a hero's options, other than free moves."""

from tabletop_engine.core import PASS, Action, Binding, Decision, Pick

from .. import actions as act
from ..cards import NECROMANCER, RELIC
from ..queries.reach import exhausted_powers, lender
from ..queries.table import detected, dice_for
from ..rules.combat import approaches, target_number
from ..rules.movement import TRAVEL_SECRECY
from ..rules.tracks import ways_out
from ..state import Combat
from ..tools.odds import chance_to_beat, chance_with
from ..tools.offered import choices_behind
from .judge import Judge

_FIRST = ("win", "destroy", "refresh")
"""Of effects that come together, these can only help the others."""


def of_action(judge: Judge, action: Action) -> float:
    """Against doing nothing."""
    hero, places, here = judge.hero, judge.places, judge.hero.location
    match action:
        case act.Travel(to):
            return judge.travel(to)
        case act.Search():
            return places.search(here)
        case act.Attack(target) if target == NECROMANCER:
            return _attack_on_him(judge)
        case act.Attack(blight):
            return places.attack(here, blight, -judge.defenses((blight,)))
        case act.Hide():
            return _refreshing(judge) + judge.gain(hero, "secrecy", 1, TRAVEL_SECRECY)
        case act.Pray():
            return _refreshing(judge) + places.prayer(here)
        case act.Retrieve():
            return judge.weights.retrieving
    return 0.0


def _refreshing(judge: Judge) -> float:
    return judge.refreshing(exhausted_powers(judge.at, judge.hero))


def _can_slay(judge: Judge) -> bool:
    return RELIC in judge.hero.items and not judge.state.blights[judge.hero.location]


def _attack_on_him(judge: Judge) -> float:
    hero = judge.hero
    chance = chance_to_beat(judge.at, hero, NECROMANCER)
    if _can_slay(judge):
        chance = max(chance, judge.places.plan.chances[hero.seat])
    won, lost = judge.combat_results(Combat(hero.seat, NECROMANCER), "fight")
    return chance * won + (1 - chance) * lost + judge.change("secrecy", -1)


def of_approaches(judge: Judge) -> dict[Action, float]:
    at, hero, combat = judge.at, judge.hero, judge.state.current(Combat)
    results = {mode: judge.combat_results(combat, mode) for mode in ("fight", "elude")}
    found: dict[Action, float] = {act.Concede(mode): lost for mode, (_, lost) in results.items()}
    found[act.Concede()] = results["fight"][1]
    is_sure = combat.monster == NECROMANCER and _can_slay(judge) and judge.has_a_sure_die
    for action, (card, tactic) in approaches(at, hero, combat).items():
        chance = chance_with(at, hero, combat, tactic)
        chance = 1.0 if is_sure and tactic.mode == "fight" else chance
        won, lost = results[tactic.mode]
        # Where nothing hangs on it, it is still better to try than to concede.
        found[action] = lost + chance * (won - lost + judge.weights.least_gain)
        if tactic.costs or tactic.after or tactic.on_use:
            dice = dice_for(at, hero, tactic.mode, tactic.dice)
            target = target_number(at, combat, tactic.mode)
            found[action] += judge.side_effects(tactic, Binding(hero.seat, card), dice, target)
    return found


def of_settling(judge: Judge, loss: act.Loss, option: Action) -> float:
    hero, places = judge.hero, judge.places
    if isinstance(option, act.Perish):
        return -places.death(hero)
    if not isinstance(option, act.Use):
        return judge.change(loss.track, -loss.amount)
    match ways_out(judge.at, hero, loss).get(option):
        case "grace_for_secrecy":
            return judge.change("grace", -1) - judge.weights.least_gain
        case "intercession":
            priest = lender(judge.at, hero, option.card)
            return places.change(priest, "grace", -loss.amount) - judge.weights.least_gain
    return judge.weights.least_gain


def of_choice(judge: Judge, decision: Decision, option: Action) -> float:
    """For the smaller decisions. Passing is worth 0."""
    state, hero, places, worth = judge.state, judge.hero, judge.places, judge.worth
    match option:
        case act.Resolve(effect):
            return float(effect in _FIRST)
        case act.Keep(card) if decision.kind == "event":
            return judge.event(card)
        case act.Keep(card) if decision.kind == "blight":
            return -worth.menace(card)
        case act.Keep(card) if card in judge.content.finds:
            return judge.outcomes(judge.content.finds[card].do, Binding(hero.seat, card))
        case act.Keep(card):
            return worth.find(card, places.plan.key)
        case Pick(label):
            chosen = choices_behind(judge.content, decision).get(label)
            return judge.deal(chosen, Binding(hero.seat, decision.about)) if chosen else 0.0
        case act.Move(to):
            return judge.move(to)
        case act.Destroy(blight, location):
            return places.removal(location, blight)
        case act.Attack(blight):
            return places.attack(hero.location, blight)
        case act.Shift(blight):
            return places.removal(hero.location, blight)
        case act.Assign(share):
            return -len(decision.about.shares[share - 1])
        case act.Exhaust(power):
            return -judge.using_up(power)
        case act.Activate(power):
            return judge.lasting(power)
        case act.KeepDie(face):
            lure = 1 if places.plan.hunts else -1
            return lure * len(detected(judge.at, face)) + judge.weights.blight * (face > 2)
        case act.Bury() if decision.about == state.event_deck.name:
            return -judge.event(state.event_deck.top[0].card) - judge.weights.event
    return 0.0 if option is PASS else -judge.weights.least_gain
