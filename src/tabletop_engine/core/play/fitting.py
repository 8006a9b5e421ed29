"""Fitting recorded answers to today's rules, which may ask more, or less, than those recorded."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from tabletop_engine.core.flow.history import Answer
from tabletop_engine.core.flow.kernel import NEVER, SHORT_TAPE, Kernel
from tabletop_engine.core.flow.scheduler import HALT
from tabletop_engine.core.flow.tape import Checkpoint
from tabletop_engine.core.model.actions import PASS, Action
from tabletop_engine.core.model.decision import CHANCE, Decision
from tabletop_engine.core.pieces.chance import Source
from tabletop_engine.core.play.bookmark import Bookmark
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.play.runner import Runner

_MOST_RETRIES: Final = 200
"""How many other readings are tried at one dead end."""
_MOST_SPARE_STEPS: Final = 20_000
"""How many steps may be taken beyond five for each recorded answer."""


class Fit(NamedTuple):
    """How far the recorded answers go."""

    moment: Bookmark
    used: int
    """How many of them fit."""
    arrived: bool = False
    """Whether they all do, and lead to the table on which they were recorded."""


class _Reading(NamedTuple):
    """One way to go on from a moment: with `action`, if any, and then from the answer `used`."""

    moment: Bookmark
    action: Action | None
    used: int


def fit(
    rules: Rules,
    start: Checkpoint,
    answers: Sequence[Answer],
    arrived: Callable[[Bookmark], bool],
    format_1: bool = False,
) -> Fit:
    """Play `answers` from `start` until the game has `arrived`.

    A question that has no recorded answer gets the one that was taken for granted. An answer can
    fit a new question as well as the one that it was given to, so after a dead end the other
    readings are tried, the latest first. If none arrives, the result is the one that got furthest.
    `format_1` says that the answers are the tape of a save in that format.
    """
    kernel = Kernel(rules.with_max_decisions(NEVER), start, [], Source(), None)
    kernel.play(SHORT_TAPE)
    game, used, retries = Runner(kernel), 0, 0
    best = Fit(game.bookmark(), 0)
    untried: list[_Reading] = []
    since_chance: list[_Reading] = []
    in_doubt = False
    for _ in range(5 * len(answers) + _MOST_SPARE_STEPS):
        moment = game.bookmark()
        if used > best.used:
            best, retries = Fit(moment, used), 0
        if used == len(answers) and arrived(moment):
            return Fit(moment, used, arrived=True)
        readings = _readings(moment, answers, used, format_1)
        if readings and moment.pending is not None:
            # Dice and draws are never taken for granted, so they mark off stretches. The answers
            # of a stretch can have slipped only if one of its questions was left without.
            if moment.pending.seat == CHANCE:
                untried += since_chance if in_doubt else ()
                since_chance, in_doubt = [], False
            reading = readings[0]
            since_chance += readings[:0:-1]
            in_doubt |= reading.used == used or reading.action is None
        else:
            untried += since_chance
            since_chance, in_doubt, retries = [], True, retries + 1
            if not untried or retries > _MOST_RETRIES:
                break
            reading = untried.pop()
            game = Runner(reading.moment.kernel(Source(), None))
        used = reading.used
        if reading.action is not None:
            game.apply(reading.action)
    return best


def _readings(
    moment: Bookmark, answers: Sequence[Answer], used: int, format_1: bool
) -> list[_Reading]:
    """The ways to go on, the likeliest first."""
    decision = moment.pending
    if decision is None:
        left_over = used < len(answers) and _is_pass(answers[used])
        return [_Reading(moment, None, used + 1)] if left_over else []
    answer = answers[used] if used < len(answers) else None
    recorded = _option_for(answer, decision) if answer is not None else None
    if answer is not None and (format_1 or answer.seat is None) and is_newer_than_format_1(moment):
        recorded = None
    readings = [] if recorded is None else [_Reading(moment, recorded, used + 1)]
    assumed = _taken_for_granted(moment) if decision.seat != CHANCE else None
    # Passing here and taking the next pass for granted comes to the same.
    if assumed is not None and not (assumed is recorded is PASS):
        readings.append(_Reading(moment, assumed, used))
    if answer is not None and _is_pass(answer):  # its question may no longer be asked
        following = answers[used + 1] if used + 1 < len(answers) else answer
        if recorded is None or _option_for(following, decision) not in (None, PASS):
            readings.append(_Reading(moment, None, used + 1))
    return readings


def _is_pass(answer: Answer) -> bool:
    return answer.label == str(PASS)


def _option_for(answer: Answer, decision: Decision) -> Action | None:
    if answer.seat not in (None, decision.seat):
        return None
    if answer.kind and decision.seat != CHANCE and answer.kind != decision.kind:
        return None
    label = answer.label
    return next((option for option in decision.options if str(option) == label), None)


def is_newer_than_format_1(moment: Bookmark) -> bool:
    """Whether no game that was saved in format 1 can have been asked the pending question."""
    decision = moment.pending
    if decision is None or decision.seat == CHANCE or decision.kind == HALT:
        return False
    return not moment.rules.spec.upgrades.asked_in_format_1(decision, moment.table())


def _taken_for_granted(moment: Bookmark) -> Action | None:
    decision = moment.pending
    assert decision is not None
    if particular := moment.rules.spec.upgrades.taken_for_granted.get(decision.kind):
        return particular(moment.table())
    if len(decision.options) == 1:
        return decision.options[0]
    return PASS if PASS in decision.options else None
