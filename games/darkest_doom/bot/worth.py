"""What the heuristic bot thinks that a card is worth, in points of Fame, from its data."""

from functools import lru_cache
from typing import Any, Final, TypeAlias

from tabletop_engine.core import Binding, Outcome

from ..aliases import Position, View
from ..cards import CardAbility, Equipment, Price, Supply
from ..queries.dice import KILL_FAME
from ..queries.guardians import free_slots, maximum, total_fame
from ..queries.hands import contamination_in_hand
from ..queries.supplies import targets
from ..state import Creature, Guardian
from ..tools.odds import battle_odds
from ..vocabulary.effects.branching import Either, Provided
from ..vocabulary.effects.on_dice import (
    AddDice,
    AddSymbols,
    ChangeFoe,
    Prevent,
    RerollDice,
    TurnDice,
)
from ..vocabulary.effects.on_figures import Attack, Daze, Devolve, Harm
from ..vocabulary.effects.on_guardians import (
    ChangeAlliance,
    ChangeDecay,
    Contaminate,
    DiscardCards,
    DrawCards,
    Gain,
    GainMoth,
    GainRelic,
    Lose,
    LoseRelic,
    Purge,
    RaiseStat,
    RemoveMoth,
    Shatter,
)
from ..vocabulary.effects.on_world import Cleanse, DrainPool

Choices: TypeAlias = tuple[Any, ...]
"""The options of a decision. Where one may pass, that is the last."""

_TRACK_WORTH: Final = {"fame": 1.0, "coins": 0.45, "ap": 0.7, "mana": 0.3, "harm_supply": 0.6}
_TYPICAL_SUPPLY: Final = {"beater": 2, "hunter": 4, "leader": 5}
_PLAIN_WORTH: Final[dict[type, float]] = {
    RemoveMoth: 1.5, ChangeDecay: 0.8, DrawCards: 0.6, DrainPool: 0.8, Devolve: 1.2, Daze: 0.2,
    RaiseStat: 2.5,
}  # fmt: skip
_SETBACKS: Final = (Lose, Harm, DiscardCards, Contaminate, GainMoth, LoseRelic, Shatter)


def own(view: View) -> Guardian:
    return view.state.guardians[view.seat]


def danger(at: Position) -> float:
    """What removing a Filament is worth."""
    return max(0.3, (sum(at.state.filaments.values()) - 1.6 * at.state.round) / 3)


def symbols_of(ability: CardAbility) -> tuple[float, float]:
    """The hits and parries that a card adds to a battle, on average."""
    swords = shields = 0.0
    for outcome in ability.do:
        if isinstance(outcome, AddSymbols):
            shields += outcome.symbols.count("shield")
            swords += len(outcome.symbols) - outcome.symbols.count("shield")
        elif isinstance(outcome, (AddDice, RerollDice, TurnDice)):
            swords += outcome.count * 0.4
        elif isinstance(outcome, ChangeFoe):
            shields -= outcome.attacks
        elif isinstance(outcome, Prevent):
            shields += outcome.amount
    return swords, shields


def reserves(at: Position, me: Guardian) -> tuple[int, int]:
    """The hits and parries that the player's cards could add to a battle now."""
    swords = shields = 0.0
    mana, supplies = me.mana, at.content.supplies
    cards = [each.card for each in me.equipment]
    for held in me.hand.items:
        cost = supplies[held.card].cost if at.content.deck_of[held.card] == "spells" else None
        if cost and cost.mana <= mana and cost.urns <= me.relics.count("urn"):
            mana -= cost.mana if any(symbols_of(supplies[held.card].ability)) else 0
            cards.append(held.card)
    for card in cards:
        if supplies[card].ability.when not in ("ambush", "magic_defence"):
            more = symbols_of(supplies[card].ability)
            swords, shields = swords + more[0], shields + more[1]
    return int(swords), int(shields)


def attack_worth(at: Position, me: Guardian, name: str) -> float:
    """Of starting a battle with a figure."""
    foe, (swords, shields) = at.state.figure(name), reserves(at, me)
    if foe is None:
        return 0.0
    if isinstance(foe, Guardian) and foe.role == "player":
        edge = me.melee / 2 + swords + me.spectre - foe.melee / 6 - foe.spectre - foe.harm_supply
        safe = foe.melee / 2 + foe.spectre + 1 < me.harm_supply + shields + me.spectre
        return (2.0 if edge >= 0 else -0.7) - (0 if safe else 3)
    kills, survives, _ = battle_odds(at, me, foe.level, swords, shields)
    prize = KILL_FAME[foe.level] + danger(at) if isinstance(foe, Creature) else 3.5
    return kills * prize - (1 - survives) * 6 - 1


def _harm_worth(at: Position, amount: int, name: str) -> float:
    victim = at.state.figure(name)
    if victim is None:
        return 0.0
    if isinstance(victim, Guardian) and victim.role == "player":
        return 3.0 if amount > victim.harm_supply else 0.3 * amount
    margin = amount - _TYPICAL_SUPPLY[victim.level]
    return (KILL_FAME[victim.level] + danger(at)) * max(0.0, min(1.0, 0.6 + 0.4 * margin))


def _outcome_worth(at: Position, me: Guardian, outcome: Outcome, target: str) -> float:
    match outcome:
        case Gain(who="you"):
            most = maximum(at, me, outcome.track)
            room = outcome.amount if most is None else most - getattr(me, outcome.track)
            return _TRACK_WORTH[outcome.track] * min(outcome.amount, room)
        case Harm(who="target"):
            return _harm_worth(at, outcome.amount, target)
        case Attack():
            return attack_worth(at, me, target)
        case Cleanse():
            return (0.4 + danger(at)) * min(outcome.amount, at.state.filaments.get(target, 1))
        case Purge():
            return 0.8 * min(outcome.amount, len(contamination_in_hand(me)))
        case GainRelic():
            return (
                4.0
                if len(me.relics) < at.content.numbers.relic_limit and outcome.relic != "urn"
                else 0.5
            )
        case ChangeAlliance():
            return abs(outcome.amount) * at.state.round / 4
        case Either():
            return max(branch_worth(at, me, do, target) for do in (outcome.first, outcome.second))
        case Provided():
            return branch_worth(at, me, outcome.due(at, Binding(me.seat, "", target)), target)
    return _PLAIN_WORTH.get(type(outcome), 0.5)


def branch_worth(at: Position, me: Guardian, do: tuple[Outcome, ...], target: str = "") -> float:
    """Of one side of a choice, which may be between two setbacks."""
    worth = 0.0
    for outcome in do:
        if isinstance(outcome, _SETBACKS) and outcome.who == "you":
            each = _TRACK_WORTH[outcome.track] if isinstance(outcome, Lose) else 1.0
            worth -= each * getattr(outcome, "amount", 1)
        else:
            worth += _outcome_worth(at, me, outcome, target)
    return worth


def card_worth(at: Position, me: Guardian, card: str, target: str = "") -> float:
    """Of a card's effect now, before its cost."""
    return sum(_outcome_worth(at, me, o, target) for o in at.content.abilities[card].do)


def best_worth(at: Position, me: Guardian, card: str) -> float:
    aims = targets(at, me, card) if at.content.abilities[card].target else [""]
    return max([card_worth(at, me, card, aim) for aim in aims], default=0.0)


def target_worth(at: Position, me: Guardian, card: str, name: str) -> float:
    state = at.state
    rival = state.figure(name)
    lead = total_fame(at, rival) if isinstance(rival, Guardian) else state.filaments.get(name, 0)
    return (card_worth(at, me, card, name) if card in at.content.abilities else 0) + lead / 100


def price_of(cost: Price) -> float:
    return 0.25 * cost.mana + 0.3 * cost.coins + 0.3 * cost.urns + 1.3 * cost.contamination


@lru_cache(maxsize=1024)
def _usual_worth(card: Supply) -> float:
    worth = 0.9 * sum(symbols_of(card.ability))
    for outcome in card.ability.do:
        if isinstance(outcome, (Harm, Cleanse)):
            worth += 2 + outcome.amount / 4
        elif isinstance(outcome, GainRelic):
            worth += 2.25
        elif isinstance(outcome, Gain):
            worth += _TRACK_WORTH[outcome.track] * outcome.amount
        elif not any(symbols_of(card.ability)):
            worth += 0.8
    worth *= 0.4 if card.ability.when == "trap" else 0.7 if card.ability.conditions else 1
    return (
        worth * (1.4 if isinstance(card, Equipment) else 1)
        - price_of(card.cost)
        - 0.4 * card.cost.ap
    )


def keep_worth(at: Position, me: Guardian, card: str) -> float:
    """Of having a card in hand."""
    supply = at.content.supplies[card]
    stuck = supply.cost.urns > me.relics.count("urn") or supply.cost.mana > me.witchcraft
    if stuck or (isinstance(supply, Equipment) and not free_slots(me)):
        return 0.2
    cures = any(isinstance(each, Purge) for each in supply.ability.do)
    return _usual_worth(supply) + cures * len(contamination_in_hand(me))
