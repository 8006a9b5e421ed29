"""What there is to test in a game, generated from its code: a page, and parts for the terminal."""

import ast
import inspect
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import pairwise
from textwrap import dedent
from typing import Any, NamedTuple, get_args, get_type_hints

import attrs

from tabletop_engine import core
from tabletop_engine.core.base.records import defined_in
from tabletop_engine.core.flow.scheduler import never
from tabletop_engine.core.model import events as common_events
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.spec import GameSpec


class Entry(NamedTuple):
    name: str
    details: str
    """Its fields, parameters or type."""
    meaning: str
    depth: int = 0


def events_of(spec: GameSpec) -> list[Entry]:
    """The game's own, and then those that every game has."""
    common = [kind for kind in defined_in(core.Event, common_events) if kind is not core.Event]
    return [
        Entry(kind.__name__, _fields(kind), _meaning(kind) or kind.says)
        for kind in dict.fromkeys((*spec.events, *common))
    ]


def phases_of(spec: GameSpec) -> list[Entry]:
    """The tree, and then the phases that an effect can begin at any point."""

    def walk(phases: Iterable[core.Phase], depth: int, note: str = "") -> Iterator[Entry]:
        for phase in (each for each in phases if each.when is not never):
            notes = [note, "repeats" * phase.repeats, "only if needed" * bool(phase.when)]
            meaning = _meaning(phase.run) or _meaning(phase.opens)
            yield Entry(phase.name, ", ".join(filter(None, notes)), meaning, depth)
            yield from walk(phase.steps, depth + 1)

    return [*walk(spec.phases, 0), *walk(spec.subroutines, 0, "begun by an effect")]


def records_of(spec: GameSpec) -> dict[type, list[Entry]]:
    """The state, each record in it, and each scope, with their fields."""
    scopes = [kind for kind in spec.vocabulary if issubclass(kind, core.Scope)]
    waiting: list[Any] = [find_rules(spec).state_class, *scopes]
    found: dict[type, list[Entry]] = {}
    while waiting:
        kind = waiting.pop(0)
        if not (isinstance(kind, type) and attrs.has(kind)):
            waiting[:0] = get_args(kind)
        elif kind not in found and not kind.__module__.startswith(core.__name__):
            hints, notes = get_type_hints(kind), _notes_on_fields(kind)
            names = list(attrs.fields_dict(kind))
            found[kind] = [Entry(name, _type(hints[name]), notes.get(name, "")) for name in names]
            waiting[:0] = [hints[name] for name in names]
    return found


def functions_of(spec: GameSpec, *, helpers: bool) -> list[Entry]:
    """What the game's package exports: its helpers for arranging a table, or its queries."""
    packages = [m for m in list(sys.modules.values()) if spec in _exports(m)]
    exported = _exports(min(packages, key=lambda module: len(module.__name__))) if packages else []
    return [
        Entry(each.__name__, _parameters(each), _meaning(each))
        for each in exported
        if (isinstance(each, core.placing) if helpers else _is_query(each))
    ]


def _exports(module: Any) -> list[Any]:
    names = vars(module) if inspect.ismodule(module) else {}
    exported = names.get("__all__", ()) if isinstance(names.get("GAME"), GameSpec) else ()
    return [names[name] for name in exported if name in names]


def _is_query(thing: Any) -> bool:
    return inspect.isroutine(thing) and not isinstance(thing, core.placing)


def _meaning(thing: Any) -> str:
    """The first paragraph of its own docstring."""
    thing = thing.func if isinstance(thing, partial) else thing
    doc = getattr(thing, "__doc__", None) if thing is not None else None
    return " ".join(inspect.cleandoc(doc or "").partition("\n\n")[0].split())


def _fields(kind: type) -> str:
    hints = get_type_hints(kind)
    return ", ".join(f"{f.name}: {_type(hints[f.name])}" for f in attrs.fields(kind) if f.init)


def _parameters(function: Any) -> str:
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return str(inspect.Signature(bare))[1:-1]


def _type(hint: Any) -> str:
    text = hint.__name__ if type(hint) is type or attrs.has(hint) else str(hint)
    return re.sub(r"\b(?:[a-z_]+\.)+(?=[A-Za-z])", "", text)


@cache
def _notes_on_fields(kind: type) -> dict[str, str]:
    """The docstring under each field, which Python itself does not keep."""
    notes = {}
    for each in reversed(kind.__mro__):
        if attrs.has(each):
            (definition,) = ast.parse(dedent(inspect.getsource(each))).body
            for field, note in pairwise(ast.iter_child_nodes(definition)):
                match field, note:
                    case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                        notes[name] = " ".join(text.split())
    return notes


def reference_page(spec: GameSpec) -> str:
    lines = [f"# {spec.title}: what there is to test", "", "## Events", ""]
    lines += ["`@whenever` takes any of these. A property sees its fields as `t.event`.", ""]
    lines += _table(("Event", "Fields", "Meaning"), events_of(spec))
    lines += [
        "## Phases",
        "",
        "`@whenever`, `play_phase`, `at=` and `through=` take these names.",
        "",
    ]
    for name, notes, meaning, depth in phases_of(spec):
        said = f" ({notes})" * bool(notes) + f": {meaning}" * bool(meaning)
        lines.append(f"{'    ' * depth}- `{name}`{said}")
    lines += ["", "## The state", ""]
    for kind, fields in records_of(spec).items():
        lines += [f"### {kind.__name__}", "", _meaning(kind), ""]
        lines += _table(("Field", "Type", "Note"), fields)
    lines += ["## Arranging a table", "", "Called without `state`, each is an arrangement.", ""]
    lines += _table(("Helper", "Takes", "Does"), functions_of(spec, helpers=True))
    lines += ["## Queries", "", "`at` is a view, a game or a table, such as `t.table_before`.", ""]
    lines += _table(("Query", "Takes", "Gives"), functions_of(spec, helpers=False))
    lines += ["## Values that a modifier can name", ""]
    lines += [f"- `{value}`: {meaning}" for value, meaning in spec.values.items()] or ["None."]
    return "\n".join(lines)


def _table(columns: tuple[str, str, str], entries: list[Entry]) -> list[str]:
    rows = [
        f"| `{name}` | {f'`{details}`' if details else ''} | {meaning.replace('|', '&#124;')} |"
        for name, details, meaning, _ in entries
    ]
    return [f"| {' | '.join(columns)} |", "|---|---|---|", *rows, ""] if rows else ["None.", ""]
