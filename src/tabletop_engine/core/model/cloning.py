"""Generates an exact deep-copy function from the field types of an attrs class."""

from collections.abc import Callable
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, cast, get_args, get_origin, get_type_hints

import attrs

from tabletop_engine.core.base.errors import RuleError
from tabletop_engine.core.base.records import is_generic_record
from tabletop_engine.core.model.state import Scope

_ATOMS = (int, str, bool, float, NoneType, Ellipsis)


def is_frozen(cls: type) -> bool:
    return getattr(cls.__setattr__, "__name__", "") == "_frozen_setattrs"


@cache
def field_types(cls: type) -> dict[str, Any]:
    hints = get_type_hints(cls)
    return {field.name: hints[field.name] for field in attrs.fields(cls)}


def is_immutable(hint: Any, seen: tuple[type, ...] = ()) -> bool:
    """Whether values of this type can be shared. A frozen class with a mutable part is an error."""
    origin = get_origin(hint)
    if hint in _ATOMS or origin is Literal or hint in seen:
        return True
    if is_generic_record(hint):
        return is_immutable(origin, seen)
    if origin in (tuple, Union, UnionType):
        return all(is_immutable(arg, seen) for arg in get_args(hint))
    if not isinstance(hint, type):
        return False
    if issubclass(hint, Enum):
        return True
    if not (attrs.has(hint) and is_frozen(hint)):
        return False
    for name, part in field_types(hint).items():
        if not is_immutable(part, (*seen, hint)):
            raise RuleError(f"{hint.__name__} is frozen, but its field {name} is a mutable {part}")
    return True


def _clone_scope(scope: Scope) -> Any:
    cls: type = type(scope)
    return cloner(cls)(scope)


def _refuse(value: Any, cls: type) -> None:
    raise RuleError(f"cannot clone a {type(value).__name__} in a field declared as {cls.__name__}")


@cache
def cloner(cls: type) -> Callable[[Any], Any]:
    """A function that copies instances of `cls`, sharing whatever is immutable.

    State must be a tree: an object reachable twice would be copied twice. Sets are refused,
    because their order differs between processes, which would break replays and saves.
    """
    names: dict[str, Any] = {"new": object.__new__, "cls": cls, "refuse": _refuse}

    def copy(hint: Any, value: str, depth: int, field: str) -> str:
        origin, args, item = get_origin(hint), get_args(hint), f"v{depth}"
        if is_immutable(hint):
            return value
        if origin is list or (origin is dict and is_immutable(args[0])):
            copied = copy(args[-1], item, depth + 1, field)
            if copied == item:
                return f"{value}.copy()"
            if origin is list:
                return f"[{copied} for {item} in {value}]"
            return f"{{k{item}: {copied} for k{item}, {item} in {value}.items()}}"
        if origin in (Union, UnionType) and len(args) == 2 and args[1] is NoneType:
            return f"(None if {value} is None else {copy(args[0], value, depth, field)})"
        if isinstance(hint, type) and attrs.has(hint):
            name = f"clone{len(names)}"
            names[name] = _clone_scope if hint is Scope else cloner(hint)
            return f"{name}({value})"
        raise RuleError(
            f"cannot clone {cls.__name__}.{field}: {hint} is not a number, string, enum, attrs "
            "class, list, dict, tuple of immutable values, or one of those or None"
        )

    lines = [
        "def clone(old):",
        "    if type(old) is not cls: refuse(old, cls)",
        "    twin = new(cls)",
        *(f"    twin.{f} = {copy(t, f'old.{f}', 0, f)}" for f, t in field_types(cls).items()),
        "    return twin",
    ]
    exec(compile("\n".join(lines), f"<clone {cls.__name__}>", "exec"), names)
    return cast(Callable[[Any], Any], names["clone"])
