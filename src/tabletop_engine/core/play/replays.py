"""Playing a game's history again, under rules that may have been corrected since."""

from __future__ import annotations

from tabletop_engine.core.base.errors import SetupError
from tabletop_engine.core.flow.history import Answer, Gap, as_answer
from tabletop_engine.core.flow.kernel import NEVER
from tabletop_engine.core.model.decision import CHANCE, Decision
from tabletop_engine.core.play.bookmark import Bookmark
from tabletop_engine.core.play.fitting import fit
from tabletop_engine.core.play.rules import Rules


def plan_replay(end: Bookmark) -> tuple[Rules, list[Answer], str]:
    """The rules to replay under, the answers to give, and a warning if they do not reach `end`."""
    entries, rules = end.entries(), end.rules
    if any(isinstance(entry, Gap) for entry in entries):
        raise SetupError("This game began from a sample or an arranged table: no history.")
    state, asked = end.state(), _question(end.pending)

    def arrived(now: Bookmark) -> bool:
        if end.result is not None and end.result.truncated:
            return now.pending is not None and now.pending.seat != CHANCE and now.state() == state
        return (_question(now.pending), now.result) == (asked, end.result) and now.state() == state

    found = fit(rules, rules.start(), [*map(as_answer, entries)], arrived)
    steps = [*map(as_answer, found.moment.entries())]
    if not found.arrived:
        return rules.with_max_decisions(NEVER), steps, _what_fits(found.used, len(entries))
    # New questions bring the limit on decisions no nearer.
    added = sum(step.seat != CHANCE for step in steps) - end.decisions
    return rules.with_max_decisions(rules.max_decisions + added) if added else rules, steps, ""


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
