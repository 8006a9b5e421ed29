"""The chance to win from a position, and the signs that it is learned from."""

from collections.abc import Iterator
from math import log
from pathlib import Path
from typing import Final, TypeAlias

from tabletop_engine.core import LearnedValue, Planning, log_odds

from ..aliases import Position, Table
from ..bot.kit import USUAL_TARGET, holding_of, kit_of
from ..bot.plan import Plan
from ..bot.weights import Weights
from ..bot.worth import worth_of
from ..cards import KEY, MONASTERY, RELIC, Content
from ..options import Options
from ..queries.reach import felt
from ..queries.table import might
from ..state import Hero, State, Turn
from .observation import encode

Signs: TypeAlias = dict[str, float]
_USUAL: Final = Weights()
_MOST_ROUNDS: Final = 15


def evaluate(at: Table) -> list[float]:
    """The heroes share one chance. A Necromancer player has the rest."""
    heroes = VALUE.chances(at, at.options.seats)[0]
    return [heroes] * len(at.state.heroes) + [1 - heroes] * at.options.necromancer_player


def traits(at: Position) -> Iterator[tuple[int, str]]:
    """The hero that each seat began with."""
    return enumerate(at.state.appeared[: len(at.state.heroes)])


def signs(at: Position, seat: int) -> Signs:
    """Of the time that is left, the party's strength, and how near it is to either way to win."""
    if not at.state.round:
        return {"setting up": 1}
    plan = Plan(at, worth_of(at.content, _USUAL))
    return {**_time(at, plan), **_party(at, plan), **_quest(at, plan), **_hunt(at, plan)}


def _time(at: Position, plan: Plan) -> Signs:
    state, numbers = at.state, at.content.numbers
    blights = [blight for there in state.blights.values() for blight in there]
    return {
        "Darkness": state.darkness / numbers.most_darkness,
        "time left": log(2 + numbers.most_darkness - state.darkness),
        "rounds of single blights": max(0, numbers.darkness_for_two_blights - state.darkness),
        "darkening": sum(map(plan.worth.darkening, blights)),
        "blights": len(blights),
        "blights in the Monastery": len(state.blights[MONASTERY]),
        "turns to come": sum(map(plan.has_yet_to_act, plan.heroes)),
    }


def _party(at: Position, plan: Plan) -> Signs:
    worth, heroes = plan.worth, plan.heroes
    holdings = [holding_of(at, hero) for hero in heroes]
    kits = [kit_of(at.content, holding) for holding in holdings]
    grounds = [worth.ground(kit, tuple(felt(at, h))) for kit, h in zip(kits, heroes, strict=True)]
    cards = [card for holding in holdings for card in holding.ready if card not in (KEY, RELIC)]
    return {
        "dead": len(at.state.heroes) - len(heroes),
        "lost turns": sum(hero.loses_turn for hero in heroes),
        "Grace": sum(log(1 + hero.grace) for hero in heroes),
        "Secrecy": sum(log(1 + min(hero.secrecy, 5)) for hero in heroes),
        "at home": sum(hero.location == MONASTERY for hero in heroes),
        "fighting": sum(kit.chance("fight", USUAL_TARGET, True) for kit in kits),
        "ready cards": sum(map(worth.held, cards)),
        "active cards": sum(map(worth.while_active, at.state.active)),
        "danger": sum(ground.danger for ground in grounds),
        "searching": sum(
            worth.search(ground.kit, hero.location, ground.kit.searches[-1], plan.key)
            for ground, hero in zip(grounds, heroes, strict=True)
            if not plan.hunts
        ),
    }


def _quest(at: Position, plan: Plan) -> Signs:
    return {
        "has a relic": plan.relics > 0,
        "keys for the first": 0 if plan.relics else min(plan.keys, plan.needed),
        "way to the relic": plan.trouble_of_retrieving(plan.site) if plan.site else 0,
        "rounds to the ritual": min(plan.rounds_to_ritual, _MOST_ROUNDS),
        "rounds to win": min(plan.rounds_to_slay, plan.rounds_to_ritual, _MOST_ROUNDS),
        "chance to slay": plan.best_chance,
        "places held": len({hero.location for hero in plan.heroes}),
    }


def _hunt(at: Position, plan: Plan) -> Signs:
    slayer, meeting = plan.slayer if plan.hunts else None, plan.meeting
    there = [hero for hero in plan.heroes if hero.location == meeting]
    return {
        "trouble of meeting": plan.trouble_of_meeting(meeting) if slayer else 0,
        "heroes at the meeting": len(there),
        "Grace at the meeting": sum(log(1 + hero.grace) for hero in there),
        "blights at the meeting": len(at.state.blights.get(meeting, ())),
        "lure": max([6 - min(hero.secrecy, 6) for hero in there], default=0),
        "slayer's Grace": log(1 + slayer.grace) if slayer else 0,
        "armed chance to slay": plan.best_chance if slayer else 0,
        "strike": log_odds(_chance_to_strike(at, plan, slayer) if slayer else 0),
    }


def _chance_to_strike(at: Position, plan: Plan, slayer: Hero) -> float:
    """That those who have yet to act destroy his blights, and then slay him, in this round."""
    if not plan.is_showdown:
        return 0.0
    place = at.state.necromancer
    blights = at.state.blights[place]
    mights = [might(at, place, blight) for blight in blights]
    left = [0.0] * len(blights) + [1.0]
    for hero in at.state.heroes_at(place):
        if hero is not slayer and plan.has_yet_to_act(hero):
            kit = plan.worth.ground(kit_of(at.content, holding_of(at, hero)), blights).kit
            for count, target in enumerate(mights, 1):
                hit = left[count] * kit.chance("fight", target, True)
                left[count - 1], left[count] = left[count - 1] + hit, left[count] - hit
    return left[0] * plan.chances[slayer.seat]


def _turn(state: State) -> tuple[int, int]:
    """It changes when a hero's turn is over. The last of a round takes in the Necromancer's."""
    return state.round, sum([hero.waiting for hero in state.heroes]) + _is_under_way(state)


def _is_under_way(state: State) -> bool:
    return bool(state.scopes) and (type(state.scopes[0]) is Turn or "necromancer" in state.phases)


VALUE: Final = LearnedValue(Path(__file__).parent / "value.json", encode, signs)
PLANNING: Final[Planning[State, Content, Options]] = Planning(
    turn=_turn,
    matters=("action", "choice", "search_result", "destination"),
    close_call=0.5,
    width=3,
    iterations=240,
    margin=0.025,
    by_stakes=True,
    signs=signs,
)
