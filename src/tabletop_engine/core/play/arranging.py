"""Starting a game from an arranged table, at a named phase."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

import attrs

from tabletop_engine.core.base.errors import SetupError, choices
from tabletop_engine.core.content.codec import DataError, plain
from tabletop_engine.core.flow.context import Effect
from tabletop_engine.core.flow.history import Gap, History
from tabletop_engine.core.flow.scheduler import Begin, Finish, Halt, Resume
from tabletop_engine.core.flow.tape import Checkpoint
from tabletop_engine.core.model.position import S
from tabletop_engine.core.play.invariants import check_invariants
from tabletop_engine.core.play.placing import arranging_with
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.play.spec import Arranging
from tabletop_engine.core.play.tables import Table

T = TypeVar("T")
Arrangement: TypeAlias = Callable[[S], object]
"""Changes the state of a quiet table."""


def set_fields(record: T, /, **fields: object) -> T:
    """Change fields of a state or of a piece of it, for a helper that arranges a table."""
    known = [field.name for field in attrs.fields(type(record))]  # type: ignore[arg-type]
    for name in fields:
        if name not in known:
            raise SetupError(f"{type(record).__name__} has no {name!r}. {choices(name, known)}")
    for name, value in fields.items():
        setattr(record, name, value)
    return record


def named_first(named: Iterable[str], others: Iterable[str]) -> list[str]:
    """Those that the options name, and then the rest: whom a quiet table seats."""
    return list(dict.fromkeys((*named, *others)))


def arranging_of(rules: Rules) -> Arranging:
    """The game's own way to arrange a table. Without one, tables start blank, before set-up."""
    return rules.spec.arranging or Arranging(quiet=lambda table: None, at=rules.spec.phases[0].name)


def quiet_state(rules: Rules) -> Any:
    """The state just after set-up, with as little on the table as there can be."""
    state = rules.blank_state()
    arranging_of(rules).quiet(Table(state, rules.content, rules.options))
    tidy(rules, state)
    return state


def tidy(rules: Rules, state: Any) -> None:
    if tidy_up := arranging_of(rules).tidy:
        tidy_up(Table(state, rules.content, rules.options))


def arranged(
    rules: Rules,
    arrange: Arrangement | Sequence[Arrangement] | None = None,
    at: str | None = None,
    through: str | None = None,
) -> Checkpoint:
    """The quiet table after `arrange(state)`, about to begin the phase `at`."""
    state = quiet_state(rules)
    if arrange is not None:
        with arranging_with(rules.content):
            for step in [arrange] if callable(arrange) else arrange:
                step(state)
        try:  # which also turns lists into tuples where the state has those
            state = rules.spec.codec.read(plain(state, ordered=True), rules.state_class)
        except (DataError, TypeError) as error:
            raise SetupError(f"The arranged state has a value of the wrong type: {error}") from None
    return checkpoint_at(rules, state, at, through)


def checkpoint_at(
    rules: Rules, state: Any, at: str | None = None, through: str | None = None
) -> Checkpoint:
    """Tidy and check `state`, and stack the game from `at`, with a halt after `through`."""
    at = at or arranging_of(rules).at
    enclosing = rules.schedule.path_to(at)
    state.phases = [*(phase.name for phase in enclosing), at]
    with arranging_with(rules.content):
        tidy(rules, state)
        state.phases.pop()  # it has yet to begin
        check_invariants(rules.spec.invariants, Table(state, rules.content, rules.options))
    stack: list[Effect] = list(rules.schedule.stack_at(at))
    if through is not None:
        names = [each.phase if isinstance(each, (Begin, Finish)) else None for each in stack]
        if through not in names:
            later = dict.fromkeys(filter(None, reversed(names)))
            raise SetupError(
                f"Cannot play from {at!r} through {through!r}. {choices(through, later)}"
            )
        place = len(names) - 1 - names[::-1].index(through)
        if stack[place] == Begin(through) and rules.schedule.plans[through][0].repeats:
            stack[place + 1 : place + 1] = Halt(), Begin(through, once=True)
        else:
            stack.insert(place, Halt())
    scoped = [phase.name for phase in enclosing if phase.opens is not None]
    if len(state.scopes) > len(scoped):
        raise SetupError(f"At {at!r} there are {len(scoped)} scopes open, not {len(state.scopes)}.")
    stack += [Resume(name, depth) for depth, name in enumerate(scoped)][len(state.scopes) :][::-1]
    return Checkpoint(state, tuple(stack), History(None, [Gap("arranged")]))
