"""Playing a game's history again, under rules that may have been corrected since."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from tabletop_engine.core.base.errors import SaveWarning, SetupError
from tabletop_engine.core.flow.history import Answer, Gap, as_answer
from tabletop_engine.core.flow.kernel import NEVER
from tabletop_engine.core.flow.log import Log
from tabletop_engine.core.model.decision import CHANCE, Decision
from tabletop_engine.core.pieces.chance import Source
from tabletop_engine.core.play.fitting import Fit, fit

if TYPE_CHECKING:
    from tabletop_engine.core.play.game import Game


def replay(played: Game[Any], kind: type[Game[Any]], log: bool) -> Iterator[Game[Any]]:
    end = played.bookmark()
    entries = end.entries()
    if any(isinstance(entry, Gap) for entry in entries):
        raise SetupError("This game began from a sample or an arranged table: no history.")
    answers, rules = [*map(as_answer, entries)], played.rules
    found = _fitted(played, kind, answers)
    steps = [*map(as_answer, found.moment.entries())]
    choices = sum(step.seat != CHANCE for step in steps)
    if not found.arrived:
        rules = rules.with_max_decisions(NEVER)
    elif choices != played.decisions:  # new questions bring the limit on decisions no nearer
        rules = rules.with_max_decisions(rules.max_decisions + choices - played.decisions)
    events = Log() if log else None
    game = kind.start(rules, rules.start(), Source(), events)
    for step in steps:
        if step.seat != CHANCE:
            yield game
        game.apply(step.label)
    if not found.arrived:
        if game.decision is not None and game.decision.seat != CHANCE:
            yield game
        warnings.warn(_what_fits(found.used, len(answers)), SaveWarning, stacklevel=2)
        game = kind(end.kernel(Source(), events and events.copy()))
    yield game


def _fitted(played: Game[Any], kind: type[Game[Any]], answers: Sequence[Answer]) -> Fit:
    state, asked, result = played.state, _question(played.decision), played.result

    def arrived(game: Game[Any]) -> bool:
        if result is not None and result.truncated:
            stopped = game.decision is not None and game.decision.seat != CHANCE
            return stopped and game.state == state
        return (_question(game.decision), game.result) == (asked, result) and game.state == state

    rules = played.rules.with_max_decisions(NEVER)
    return fit(kind.start(rules, rules.start(), Source(), None), answers, arrived)


def _question(decision: Decision | None) -> tuple[int, str] | None:
    return decision and (decision.seat, decision.kind)


def _what_fits(used: int, recorded: int) -> str:
    fits = (
        f"only the first {used} of its {recorded} choices, dice and draws still fit"
        if used < recorded
        else "its moves now lead to another table"
    )
    return (
        f"The rules or cards have changed since this game was played: {fits}. "
        "The replay goes from there to the table that was saved."
    )
