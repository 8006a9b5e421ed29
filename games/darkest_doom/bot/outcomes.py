"""What the outcomes on a card are worth, by what they do in the position at hand."""

from collections.abc import Iterable
from typing import Any, Final

from tabletop_engine.core import Binding, Outcome

from ..aliases import Position
from ..queries.dice import KILL_FAME
from ..queries.guardians import allied_citadels, loose_relics, maximum
from ..queries.hands import contamination_in_hand
from ..queries.supplies import targets
from ..state import Guardian
from ..vocabulary.effects import on_figures as figures
from ..vocabulary.effects import on_guardians as guardians
from ..vocabulary.effects import on_world as world
from ..vocabulary.effects.base import OnGuardians, guardians_meant
from ..vocabulary.effects.branching import Either, Provided
from . import worth
from .arms import ON_DICE, chance_to_pass
from .fights import attack_worth, harm_worth, threat_of
from .weights import Weights

LATER: Final = "(later)"
"""The target of a card that is judged for keeping: some fit one, in a turn to come."""
SOMEBODY: Final = "(somebody)"
"""The target of a card that is taking effect now, where the question does not name it."""


def best_worth(at: Position, w: Weights, me: Guardian, card: str) -> float:
    """Of a card's effect now, at its best target and before its cost."""
    ability = at.content.abilities[card]
    aims = targets(at, me, card) if ability.target else [""]
    worths = [do_worth(at, w, ability.do, Binding(me.seat, card, aim)) for aim in aims]
    return max(worths, default=0.0)


def do_worth(at: Position, w: Weights, do: Iterable[Outcome], on: Binding) -> float:
    """What they do to dice is left to `arms`."""
    return sum([_outcome_worth(at, w, each, on) for each in do])


def _outcome_worth(at: Position, w: Weights, outcome: Outcome, on: Binding) -> float:
    if isinstance(outcome, OnGuardians):
        return _for_each_guardian(at, w, outcome, on)
    if isinstance(outcome, ON_DICE):
        return 0.0
    state = at.state
    me, target = state.guardians[on.actor], state.figure(on.target)
    match outcome:
        case figures.Harm():
            return _harm(at, w, outcome, on)
        case figures.Move(steps):
            return steps * (w.ap if on.target == LATER else w.idle_ap)
        case figures.Attack():
            return attack_worth(at, w, me, target) if target else w.minor
        case figures.Shove():
            return w.minor + threat_of(at, w, target) / 2
        case figures.Devolve() | figures.Daze():
            return worth.danger(at, w)
        case world.Cleanse(amount):
            there = state.filaments.get(on.target, max(state.filaments.values()))
            return worth.danger(at, w) * (amount if on.target == LATER else min(amount, there))
        case world.Corrupt():
            return -worth.danger(at, w)
        case figures.EvolveCreatures(count) | figures.AdvanceCreatures(count):
            return -worth.danger(at, w) * count
        case Either():
            return max(do_worth(at, w, do, on) for do in (outcome.first, outcome.second))
        case Provided():
            return do_worth(at, w, outcome.due(at, on), on)
        case world.DrainPool() | world.Disarm():
            return w.minor
    return w.unknown


def _harm(at: Position, w: Weights, outcome: figures.Harm, on: Binding) -> float:
    if outcome.who == "target" and on.target in (LATER, SOMEBODY):
        return min(outcome.amount, KILL_FAME["leader"])
    is_spell = at.content.deck_of.get(on.source) in ("spells", "encounters")
    aimed, me = outcome.who == "target", at.state.guardians[on.actor]
    found = 0.0
    for victim in [at.state.figure(on.target)] if aimed else guardians_meant(at, on, outcome.who):
        if victim is me:
            found -= worth.harm_cost(w, me, outcome.amount)
        elif victim:
            found += harm_worth(at, w, outcome.amount, victim, is_spell=is_spell)
    return found


def _for_each_guardian(at: Position, w: Weights, outcome: OnGuardians, on: Binding) -> float:
    me = at.state.guardians[on.actor]
    if outcome.who == "you":
        return _worth_to(at, w, me, outcome, on)
    if outcome.who == "target" and on.target in (LATER, SOMEBODY):  # a rival much like oneself
        return -w.spite * _worth_to(at, w, me, outcome, on)
    return sum(
        _worth_to(at, w, each, outcome, on) * (1 if each is me else -w.spite)
        for each in outcome.targets(at, on)
    )


def _worth_to(at: Position, w: Weights, one: Guardian, outcome: Any, on: Binding) -> float:
    """As the Guardian to whom it happens would count it."""
    is_later = on.target == LATER
    match outcome:
        case guardians.Gain(track=track, amount=amount):
            return _track_worth(at, w, one, track, amount, is_later)
        case guardians.Lose(track=track, amount=amount):
            return _track_worth(at, w, one, track, -amount, is_later)
        case guardians.RaiseStat(stat=stat, amount=amount):
            return amount * worth.stat_worth(at, w, one, stat)
        case guardians.DrawCards(amount=amount):
            return min(amount, one.wisdom) * w.fresh_card
        case guardians.DiscardCards(amount=amount):
            return -min(amount, one.wisdom) * w.fresh_card
        case guardians.Contaminate(amount=amount):
            return -amount * worth.contamination_cost(at, w, one)
        case guardians.Purge(amount=amount):
            held = len(contamination_in_hand(one))
            return min(amount, held) * worth.contamination_cost(at, w, one)
        case guardians.GainRelic(relic=relic):
            return worth.new_relic_worth(at, w, one, relic)
        case guardians.LoseRelic():
            worths = [worth.held_relic_worth(at, w, one, each) for each in loose_relics(one)]
            return -min(worths, default=0.0)
        case guardians.GainMoth():
            return -w.moth
        case guardians.RemoveMoth():
            return w.moth * bool(one.moths)
        case guardians.ChangeDecay(amount=amount):
            return amount * len(one.equipment) * w.equipment / 2
        case guardians.Shatter():
            return -w.equipment * bool(one.equipment or one.spectre)
        case guardians.ChangeAlliance(amount=amount):
            return amount * worth.alliance_worth(at, w) * bool(allied_citadels(at, one))
        case guardians.NewQuest():
            return w.new_quest if is_later or not one.quest else -w.new_quest
        case guardians.Ambush(passed=passed, failed=failed):
            chance, own = chance_to_pass(at, one), Binding(one.seat, on.source, LATER * is_later)
            on_a_pass = chance * do_worth(at, w, passed, own)
            return on_a_pass + (1 - chance) * do_worth(at, w, failed, own)
    return w.unknown if one.seat == on.actor else -w.unknown


def _track_worth(
    at: Position, w: Weights, one: Guardian, track: Any, change: int, is_later: bool
) -> float:
    if track == "coins":
        now = worth.coins_worth(at, w, one, change)
        return now or w.coin * change * is_later
    held, most = getattr(one, track), maximum(at, one, track)
    if most is None:
        return change
    fits = max(0, min(most, held + change)) - held
    if track == "ap":
        return max(-most, min(most, change)) * w.ap if is_later else fits * w.idle_ap
    if is_later:  # by then there may be room for more
        fits = (fits + max(-most, min(most, change))) / 2
    return float(fits * (w.harm if track == "harm_supply" else worth.mana_worth(at, w)))
