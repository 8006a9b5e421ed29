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
    code = _Code()
    twin = code.record(cls, "old", 1)
    source = "\n".join(["def clone(old):", *code.lines, f"    return {twin}"])
    exec(compile(source, f"<clone {cls.__name__}>", "exec"), code.names)
    return cast(Callable[[Any], Any], code.names["clone"])


class _Code:
    """The body of one cloner. It copies nested records in line, which spares a call for each."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.names: dict[str, Any] = {"new": object.__new__, "refuse": _refuse}
        self.names["clone_scope"] = _clone_scope

    def copy(self, hint: Any, value: str, depth: int, field: str) -> str:
        """An expression for a copy of `value`, after any lines that it needs."""
        origin, args = get_origin(hint), get_args(hint)
        old, twin = f"old{len(self.lines)}", f"twin{len(self.lines)}"
        if is_immutable(hint):
            return value
        if hint is Scope:
            return f"clone_scope({value})"
        if origin is list or (origin is dict and is_immutable(args[0])):
            if is_immutable(args[-1]):
                return f"{value}.copy()"
            if origin is list:
                self._add(depth, f"{twin} = []", f"for {old} in {value}:")
                self._add(depth + 1, f"{twin}.append({self.copy(args[0], old, depth + 1, field)})")
            else:
                self._add(depth, f"{twin} = {{}}", f"for k{old}, {old} in {value}.items():")
                item = self.copy(args[1], old, depth + 1, field)
                self._add(depth + 1, f"{twin}[k{old}] = {item}")
        elif origin in (Union, UnionType) and len(args) == 2 and args[1] is NoneType:
            self._add(depth, f"{twin} = {value}", f"if {twin} is not None:")
            self._add(depth + 1, f"{twin} = {self.copy(args[0], twin, depth + 1, field)}")
        elif isinstance(hint, type) and attrs.has(hint):
            return self.record(hint, value, depth)
        else:
            raise RuleError(
                f"cannot clone {field}: {hint} is not a number, string, enum, attrs "
                "class, list, dict, tuple of immutable values, or one of those or None"
            )
        return twin

    def record(self, kind: type, value: str, depth: int) -> str:
        old, twin, cls = (f"{name}{len(self.lines)}" for name in ("old", "twin", "cls"))
        self.names[cls] = kind
        check = f"if type({old}) is not {cls}: refuse({old}, {cls})"
        self._add(depth, f"{old} = {value}", check, f"{twin} = new({cls})")
        for name, hint in field_types(kind).items():
            copied = self.copy(hint, f"{old}.{name}", depth, f"{kind.__name__}.{name}")
            self._add(depth, f"{twin}.{name} = {copied}")
        return twin

    def _add(self, depth: int, *lines: str) -> None:
        self.lines += ["    " * depth + line for line in lines]
