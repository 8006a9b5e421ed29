"""A checkpoint, and the answers that go on the tape after it."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tabletop_engine.core.base.errors import IllegalActionError, brief, choices, is_whole
from tabletop_engine.core.flow.context import Effect
from tabletop_engine.core.flow.history import History, shared_answer
from tabletop_engine.core.model.actions import Action, ChanceOutcome, find_label
from tabletop_engine.core.model.decision import CHANCE, EVERYONE, Decision, Lot, Result

Policy = Callable[[Decision], Any]


class Checkpoint(NamedTuple):
    """A game between two stacked effects. It is never changed."""

    state: Any
    stack: tuple[Effect, ...]
    history: History
    decisions: int = 0
    result: Result | None = None


def taped(answer: Any, decision: Decision) -> Any:
    """The tape entry for an answer to `decision`."""
    if decision.seat != CHANCE:
        return shared_answer(decision.seat, decision.kind, answer, decision.seen_by)
    if decision.seen_by == EVERYONE:
        return answer.value
    return shared_answer(CHANCE, "", answer.value, decision.seen_by)


def legal_action(given: object, decision: Decision) -> Action:
    """The option of `decision` that `given` is or labels."""
    label = str(given) if decision.seat == CHANCE and is_whole(given) else given
    found = find_label(label, decision.options) if isinstance(label, str) else None
    if found is None:
        shown = str(given) if isinstance(given, Action) else given
        raise IllegalActionError(
            f"{brief(shown)} is not legal for seat {decision.seat} at {decision.kind!r}. "
            + choices(shown, decision.options)
        )
    return found


def chance_decision(kind: str, name: str, items: Sequence[Any], seen_by: int) -> Decision:
    counts = Counter(items)
    return Decision(
        CHANCE,
        kind,
        f"Roll a {name}." if kind == "roll" else f"Draw from {name}.",
        tuple(map(ChanceOutcome, counts)),
        Lot(name, tuple(items)),
        tuple(count / len(items) for count in counts.values()),
        private=kind == "draw",
        seen_by=seen_by,
    )
