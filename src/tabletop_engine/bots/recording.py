"""Playing one game for the record. A fault in a bot or a rule costs that game only."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal, TypeAlias

from attrs import evolve

from tabletop_engine.bots.by_card import CardCounter
from tabletop_engine.bots.data_sets import DecisionRecorder
from tabletop_engine.bots.playing import policy_of, seated_at
from tabletop_engine.bots.report import ERROR, Failure, GameRecord
from tabletop_engine.bots.seating import BotLike, name_of
from tabletop_engine.bots.time_limit import Timed
from tabletop_engine.core.flow.log import Log
from tabletop_engine.core.flow.tape import legal_action
from tabletop_engine.core.model.decision import Decision
from tabletop_engine.core.pieces.chance import Seeded
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.storage.saves import dumps

Keep: TypeAlias = Literal["result", "cards", "decisions"]
"""What is wanted of each game."""


def play_recorded(
    rules: Rules, seed: int, bots: Sequence[BotLike], time_limit: float | None, keep: Keep
) -> GameRecord:
    names = tuple(map(name_of, bots))
    chosen: list[Any] = []
    try:
        game = _start(rules, seed, Log() if keep == "cards" else None)
        counter = CardCounter(rules) if keep == "cards" else None
        recorder = DecisionRecorder(game, seed) if keep == "decisions" else None
        follower = counter or recorder
        seated = seated_at(game, bots, seed)
        if time_limit is not None:
            seated = [Timed(bot, time_limit) for bot in seated]
        ask_bot = policy_of(game, seated, seed)

        def policy(decision: Decision) -> Any:
            action = ask_bot(decision)
            chosen.append(action if action in decision.options else legal_action(action, decision))
            if follower is not None:
                follower.note(decision, chosen[-1])
            return chosen[-1]

        result = game.rollout(policy)
        traits = tuple(rules.spec.traits(game.table())) if rules.spec.traits else ()
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # a bot may call `sys.exit`, or let a cancellation out
        seat, decisions, save = _last_decision(rules, seed, chosen)
        failure = Failure(seed, seat, f"{type(error).__name__}: {error}", save)
        return GameRecord(seed, ERROR, decisions, names, failure=failure)
    assert result is not None
    record = GameRecord(
        seed, result.ending, game.decisions, names, result.winners, result.scores, traits
    )
    if counter:
        return evolve(record, cards=counter.uses(game.events, traits))
    return evolve(record, arrays=recorder.as_npz(names)) if recorder else record


def asked_to_exit(record: GameRecord) -> bool:
    return record.failure is not None and record.failure.error.startswith("SystemExit:")


def _start(rules: Rules, seed: int, log: Log | None = None) -> Game[Any]:
    return Game.start(rules, rules.start(), Seeded(seed), log)


def _last_decision(rules: Rules, seed: int, actions: Sequence[Any]) -> tuple[int, int, str]:
    """The seat that was to decide when the game failed, the decisions until then, and a save."""
    seat, decisions, save = 0, 0, ""
    with suppress(Exception):  # the fault may be in set-up, or leave a state that has no save
        game = _start(rules, seed)
        with suppress(Exception):  # if a rule fails, the game waits just before that
            for action in actions:
                game.apply(action)
        seat, decisions = game.decision.seat if game.decision else 0, game.decisions
        save = dumps(game)
    return seat, decisions, save
