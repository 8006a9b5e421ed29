"""A state as the facts in which it differs from the quiet table, and those as Python source."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import deepcopy
from enum import Enum
from typing import Any, NamedTuple

import attrs

from tabletop_engine.core.model.cloning import is_frozen


class Key(NamedTuple):
    """A step into a list or a dict. A step into a record is the name of its field."""

    key: Any


class Fact(NamedTuple):
    path: tuple[str | Key, ...]
    value: Any
    quiet: Any


def facts_of(value: Any, quiet: Any, path: tuple[str | Key, ...] = ()) -> Iterator[Fact]:
    kind = type(value)
    if value == quiet or path == ("phases",):
        return
    if kind is type(quiet) and attrs.has(kind) and not is_frozen(kind):
        for name in attrs.fields_dict(kind):
            yield from facts_of(getattr(value, name), getattr(quiet, name), (*path, name))
    elif kind is type(quiet) is dict and quiet.keys() <= value.keys():
        for key, item in value.items():
            yield from facts_of(item, quiet.get(key), (*path, Key(key)))
    elif kind is type(quiet) is list and len(value) == len(quiet) and attrs.has(type(value[0])):
        for index, pair in enumerate(zip(value, quiet, strict=True)):
            yield from facts_of(*pair, (*path, Key(index)))
    else:
        yield Fact(path, value, quiet)


def impose(state: Any, facts: Iterable[Fact]) -> None:
    for (*steps, last), value, _ in facts:
        owner = state
        for step in steps:
            owner = owner[step.key] if isinstance(step, Key) else getattr(owner, step)
        value = value if isinstance(value, (int, str, tuple)) else deepcopy(value)
        if isinstance(last, Key):
            owner[last.key] = value
        else:
            setattr(owner, last, value)


def _read(state: Any, fact: Fact) -> Any:
    for step in fact.path:
        if isinstance(step, Key):
            state = state.get(step.key) if isinstance(state, dict) else state[step.key]
        else:
            state = getattr(state, step, None)
    return state


def holds(state: Any, fact: Fact) -> bool:
    """Whether it is so, or is a list with as many pieces, whose details `tidy` may fill in."""
    found = _read(state, fact)
    if type(found) is type(fact.value) is list and len(found) != len(fact.quiet or ()):
        return len(found) == len(fact.value)
    return bool(found == fact.value)


def is_nearer(state: Any, fact: Fact) -> bool:
    """Whether `state` has some of the pieces that `fact` adds to a list."""
    found = _read(state, fact)
    return isinstance(found, (list, tuple)) and len(fact.quiet or ()) < len(found) < len(fact.value)


def simpler(fact: Fact) -> Iterator[Fact]:
    """The same fact, nearer to the quiet table."""
    value, quiet = fact.value, fact.quiet
    if type(value) is type(quiet) is int:
        step = 1 if value > quiet else -1
        for nearer in dict.fromkeys((quiet + step, (quiet + value) // 2, value - step)):
            if nearer not in (value, quiet):
                yield fact._replace(value=nearer)
    elif type(value) in (tuple, list) and len(value) > 1:
        for index in range(len(value)):
            yield fact._replace(value=value[:index] + value[index + 1 :])


def statement(fact: Fact, classes: list[type]) -> str:
    """The assignment that makes `fact` so. Classes that it names are added to `classes`."""
    steps = [f"[{source(s.key, classes)}]" if isinstance(s, Key) else f".{s}" for s in fact.path]
    return f"state{''.join(steps)} = {source(fact.value, classes)}"


def source(value: Any, classes: list[type]) -> str:
    kind = type(value)
    if isinstance(value, Enum):
        classes.append(kind)
        return f"{kind.__name__}.{value.name}"
    if attrs.has(kind):
        classes.append(kind)
        given = [f for f in attrs.fields(kind) if f.init and getattr(value, f.name) != f.default]
        arguments = [f"{f.alias}={source(getattr(value, f.name), classes)}" for f in given]
        return f"{kind.__name__}({', '.join(arguments)})"
    if kind is dict:
        pairs = [f"{source(k, classes)}: {source(v, classes)}" for k, v in value.items()]
        return "{" + ", ".join(pairs) + "}"
    if kind in (list, tuple):
        items = ", ".join(source(item, classes) for item in value)
        return f"[{items}]" if kind is list else f"({items}{',' * (len(value) == 1)})"
    return repr(value)
