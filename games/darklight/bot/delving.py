"""The bot's turn in a dungeon."""

from typing import Any, Final

from tabletop_engine.core import PASS, Action, chebyshev

from .. import actions as a
from ..cards import LOCKPICKS
from ..queries.geometry import FAR
from ..queries.table import board, quest_of, tiles_of
from ..rules.accursed.movement import moves
from ..rules.accursed.search import CHEST, LOCKED_CHEST, ROOM
from ..state import FACE_DOWN, Accursed
from ..vocabulary.effects.on_characters import Healing
from ..vocabulary.objectives import Clear
from . import fighting, places
from .judge import Judge, Scorer, Scores, one_by_one

_LAST_RESORT: Final = 0.001
"""Scales a second move, which is made only when there is nothing to attack or Search."""
_TIE: Final = 1e-6
"""Keeps an option that gains nothing behind doing without it."""


def _heals_for_free(judge: Judge, accursed: Accursed) -> bool:
    """Whether they can heal with Source or Faith, which come back."""
    powers = [judge.content.powers[each] for each in accursed.spells + accursed.miracles]
    return any(
        each.target == "ally" and all(isinstance(line, Healing) for line in each.do)
        for each in powers
    )


def _ready_to_open(judge: Judge) -> bool:
    """The party waits to gather and to heal. The Darkness Roll ends each wait, sooner or later."""
    state, weights, here = judge.view.state, judge.weights, judge.me.square
    dungeon, living = state.dungeon, state.living
    if state.in_combat or dungeon.revealed is not None:
        return False
    if any(not dungeon.layout.archways[number].door for number in dungeon.piles):
        return False
    hurt = any(each.wounds > weights.fit for each in living)
    has_time = dungeon.darkness > 1 and not quest_of(judge.view).round_limit
    if hurt and has_time and any(_heals_for_free(judge, each) for each in living):
        return False
    together = all(chebyshev(each.square, here) <= weights.together for each in living)
    return together or dungeon.darkness >= 5


def _search_worth(judge: Judge, what: str) -> float:
    view, me, treasure = judge.view, judge.me, judge.weights.treasure
    if view.state.in_combat or what == ROOM:
        return -treasure
    if what in (CHEST, LOCKED_CHEST):
        return treasure if what == CHEST or LOCKPICKS in me.belt else -treasure
    card = judge.content.fixtures[what]
    if card.carried:
        return -treasure if 0 in tiles_of(view, me) else treasure
    if any(isinstance(task, Clear) and task.site == what for task in quest_of(view).objective):
        return treasure
    judge.source = what
    return judge.worth(card.search, judge.user) - _TIE


def _move_gains(judge: Judge, steps: list[a.Move | a.Tumble], can_search: bool) -> Scores:
    state, me, weights = judge.view.state, judge.me, judge.weights
    field = places.fighting(judge) if state.in_combat else places.travelling(judge)
    (x, y), stay = me.square, field(me.square) + _TIE
    chest = any(each.what == FACE_DOWN and each.tile == me.room for each in state.dungeon.chests)
    if chest and not (state.in_combat or can_search):
        stay += FAR
    tumble = weights.stamina * judge.content.numbers.tumble_cost
    return {e: field((x + e.dx, y + e.dy)) - stay - tumble * (type(e) is a.Tumble) for e in steps}


def take_turn(judge: Judge, options: list[Action]) -> Scores:
    """What leaves the rest of the turn open comes first, so it scores its gain plus the best of
    what may follow: a Power, then the Movement Phase, then the Attack Phase."""
    view, weights = judge.view, judge.weights
    state, turn = view.state, view.state.dungeon.turn
    kinds: dict[type, list[Any]] = {}
    for option in options:
        kinds.setdefault(type(option), []).append(option)
    scores: Scores = dict.fromkeys(options, -weights.life)
    scores[PASS] = 0
    for each in kinds.get(a.Attack, ()):
        scores[each] = fighting.attack_worth(judge, each)
    for each in kinds.get(a.Search, ()):
        scores[each] = _search_worth(judge, each.what)
    then = max(scores.values())
    steps = kinds.get(a.Move, []) + kinds.get(a.Tumble, [])
    if steps and turn:
        gains = _move_gains(judge, steps, a.Search in kinds)
        first = moves(view, judge.me, turn.movement) if turn.stage == "moving" else ()
        for move, gain in gains.items():
            is_first = turn.stage == "before" or move in first
            scores[move] = then + gain if is_first else _LAST_RESORT * gain
    if a.Rest in kinds:
        hurried = state.in_combat or quest_of(view).round_limit
        scores[a.Rest()] = (then if hurried else max(scores.values())) + weights.stamina
    if a.Open in kinds and _ready_to_open(judge):
        search_first = then and turn and turn.stage == "between"
        best = 0 if search_first else max(scores.values())
        for each in kinds[a.Open]:  # the newest Door leads on
            scores[each] = best + weights.approach + _TIE * each.archway
    best = max(scores.values())
    for each in kinds.get(a.Use, ()):
        scores[each] = best + fighting.power_worth(judge, each.card) - _TIE
    return scores


def next_turn(judge: Judge, options: list[Action]) -> Scores:
    """Those nearest the goal go first, so that they do not block the others."""
    view, state = judge.view, judge.view.state
    if view.seat >= len(state.party) or state.in_combat:
        return dict.fromkeys(options, 0)
    field = board(view).distances(places.goals(view, judge.me))
    steps: Scores = {a.GoNext(each.id): field.get(each.square, FAR) for each in state.party}
    return {each: -steps.get(each, FAR) for each in options}


def the_last(judge: Judge, options: list[Action]) -> Scores:
    return {each: place for place, each in enumerate(options)}


SCORERS: Final[dict[str, Scorer]] = {
    "movement": take_turn,
    "attack": take_turn,
    "end_of_turn": take_turn,
    "defend": fighting.defend,
    "target": fighting.aim,
    "aim": fighting.aim,
    "source": fighting.spend_source,
    "next_turn": next_turn,
    "explore": the_last,
    "light": the_last,
    "reroll": one_by_one(lambda judge, each: (each is PASS) != (judge.view.about.what == "miss")),
}
