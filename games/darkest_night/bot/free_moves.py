"""What a free move gains: a trade, or an ability that takes no action."""

from typing import Final

from tabletop_engine.core import Action, Binding, Decision

from ..actions import Give, Store, Take, Use
from ..cards import KEY, RELIC, CardAbility
from ..state import Hero
from ..vocabulary.effects import on_cards, on_heroes, on_world
from .judge import Judge
from .kit import Holding, holding_of, is_endless, slaying_with
from .rolls import ON_A_ROLL

_RUN_DRY: Final = (
    *ON_A_ROLL, on_heroes.Gain, on_cards.DrawPower, on_cards.PickPower, on_cards.DrawArtifact,
    on_cards.DiscardEvent, on_world.ChangeDarkness, on_world.DestroyAnyBlight,
    on_world.SkipDefense, on_world.BlindNecromancer,
)  # fmt: skip
"""These stop being worth anything if they are repeated."""


def of_ability(judge: Judge, use: Use, ability: CardAbility) -> float:
    on = Binding(judge.hero.seat, use.card, use.detail if ability.target else "")
    if ability.when == "between_steps" and judge.state.phase in ("start", "event"):
        return 0.0  # it comes again with the action, when more is known
    if use.card == RELIC and (plan := judge.places.plan).slays and plan.slayer is not judge.hero:
        return judge.deal(ability, on) - judge.weights.locking
    if not is_endless(ability):
        return judge.deal(ability, on)
    gains = [(judge.outcome(each, on), isinstance(each, _RUN_DRY)) for each in ability.do]
    return sum(gain if runs_dry else min(0, gain) for gain, runs_dry in gains)


def is_good_trade(judge: Judge, decision: Decision, trade: Action) -> bool:
    """Each item has one hero whom it should go to, so that none is handed to and fro."""
    assert isinstance(trade, (Give, Store, Take))
    if trade.item == RELIC:
        return _is_good_for_the_relic(judge, trade)
    if decision.kind != "action" or isinstance(trade, Store):
        return False
    hero, plan = judge.hero, judge.places.plan
    if trade.item == KEY:
        return _is_good_for_the_keys(judge, trade)
    if not isinstance(trade, Take) or not trade.giver:
        return isinstance(trade, Take) and judge.worth.held(trade.item) > 0
    if not (plan.hunts and plan.slayer is hero):
        return False
    ready, active = holding_of(judge.at, hero)
    better = slaying_with(judge.content, Holding((*ready, trade.item), active))
    return better.chance > plan.chances[hero.seat]


def _is_good_for_the_relic(judge: Judge, trade: Action) -> bool:
    hero, plan = judge.hero, judge.places.plan
    match trade:
        case Store():
            return not plan.hunts
        case Take(_, ""):
            return plan.hunts and (
                plan.slayer is hero or not any(RELIC in each.items for each in plan.heroes)
            )
        case Take(_, giver) if RELIC in judge.state.named(giver).items:
            is_exposed = not judge.state.blights[hero.location] and bool(plan.strikers)
            return plan.slayer is hero and (plan.hunts or (is_exposed and hero in plan.strikers))
    return False


def _is_good_for_the_keys(judge: Judge, trade: Action) -> bool:
    state, hero, needed = judge.state, judge.hero, judge.places.plan.needed
    together = state.heroes_at(hero.location)
    at_hand = sum(each.items.count(KEY) for each in together)
    if hero.location in state.undiscovered and RELIC not in hero.items and at_hand >= needed:
        return isinstance(trade, Take) and hero.items.count(KEY) < needed

    def fitness(each: Hero) -> tuple[bool, bool, int]:
        return RELIC not in each.items, each.grace > judge.weights.frail, each.items.count(KEY)

    if judge.places.plan.hunts:
        return False
    keeper = max(together, key=fitness)
    return trade.to == keeper.sheet if isinstance(trade, Give) else keeper is hero
