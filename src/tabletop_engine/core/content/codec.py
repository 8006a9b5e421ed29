"""Typed values to plain data and back. Reading is strict: nothing is coerced or ignored."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import attrs
from cattrs import BaseValidationError, Converter, ForbiddenExtraKeysError, transform_error
from cattrs.cols import list_structure_factory
from cattrs.errors import IterableValidationError, IterableValidationNote
from cattrs.gen import make_dict_structure_fn

from tabletop_engine.core.base.errors import RuleError, TabletopError, brief, choices, is_whole
from tabletop_engine.core.base.ranges import Range
from tabletop_engine.core.base.records import Tagged, is_generic_record
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.pieces.dice import Dice

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]
_UNIONS: tuple[Any, ...] = (Union, UnionType)
_KINDS = {int: "a whole number", str: "text", bool: "true or false", float: "a number"}


def plain(value: Any, ordered: bool = False) -> Any:
    """`value` as data that JSON can hold. With `ordered`, a dict becomes a list of pairs."""
    kind = type(value)
    if kind in _KINDS or value is None:
        return value
    if isinstance(value, (list, tuple)):
        return [plain(item, ordered) for item in value]
    if isinstance(value, (Action, Dice)):
        return str(value)
    if attrs.has(kind):
        data = {"type": value.tag} if isinstance(value, Tagged) else {}
        for field in attrs.fields(kind):
            if field.init:
                data[field.name] = plain(getattr(value, field.name), ordered)
        return data
    if isinstance(value, Mapping):
        if ordered:
            return [[plain(key, True), plain(item, True)] for key, item in value.items()]
        return {str(plain(key)): plain(item) for key, item in value.items()}
    if isinstance(value, Enum):
        return value.value
    if is_whole(value):
        return int(value)
    raise TypeError(f"{brief(value)} is not plain data")


class DataError(TabletopError):
    """Data that does not fit its type: a path and a message for each fault."""

    def __init__(self, faults: list[tuple[str, str]]) -> None:
        super().__init__("\n".join(f"{path}: {what}" if path else what for path, what in faults))
        self.faults = faults


@attrs.define
class ReadOnce:
    """Stands for a record's `data` that never changes, so that one codec need not read it again."""

    data: dict[str, Any]
    record: Any = None


class _OutOfRange(ValueError):
    """The type is right, so no other member of a union need be tried."""


def _expected(what: str, value: Any) -> ValueError:
    return ValueError(f"expected {what}, not {brief(value, 40)}")


def _atom(value: Any, kind: type) -> Any:
    if issubclass(kind, Enum):  # one that is also a str or an int
        return _literal(value, kind)
    if kind is float and type(value) in (int, float) and abs(value) < math.inf:
        return float(value)
    if type(value) is not kind or kind is float:
        raise _expected(_KINDS[kind], value)
    return value


def _literal(value: Any, hint: Any) -> Any:
    members = list(hint) if isinstance(hint, type) else get_args(hint)  # type: ignore[call-overload]
    allowed = [member.value if isinstance(member, Enum) else member for member in members]
    for member, raw in zip(members, allowed, strict=True):
        if value is member or (type(value) is type(raw) and value == raw):
            return member
    raise ValueError(f"{brief(value, 40)} is not allowed. {choices(value, allowed)}")


def _dice(value: Any, hint: Any) -> Dice:
    if type(value) not in (int, str):
        raise _expected("dice such as 2d6+2, or a whole number", value)
    return Dice.parse(str(value).replace("_", " "))  # a pack's spaces have become underscores


def _message(error: BaseException, hint: Any) -> str:
    if isinstance(error, ForbiddenExtraKeysError):
        known = [field.name for field in attrs.fields(error.cl) if field.init]
        names = sorted(map(str, error.extra_fields))
        return f"unknown {', '.join(map(brief, names))}. {choices(names[0], known)}"
    if isinstance(error, KeyError):
        return "this is required"
    return str(error.args[0]) if error.args else type(error).__name__


class Codec:
    """Reads one game's data. Of the `Tagged` records, it accepts only the `vocabulary`."""

    def __init__(
        self, vocabulary: Iterable[type[Tagged]] = (), *, ranges: bool = True, shared: bool = False
    ) -> None:
        """With `ranges` it checks each `Range`. In what is `shared`, even a `dict` is read-only."""
        self._ranges, self._shared = ranges, shared
        self.vocabulary = tuple(dict.fromkeys(vocabulary))
        self._record_hooks: dict[type, Hook] = {}
        self._converter = converter = Converter(forbid_extra_keys=True)
        for kind in _KINDS:
            converter.register_structure_hook(kind, _atom)
        factories: list[tuple[Callable[[Any], bool], Callable[[Any], Hook]]] = [
            (lambda t: isinstance(t, type) and attrs.has(t), self._record),
            (is_generic_record, lambda t: self._record(get_origin(t))),
            (lambda t: t is Dice, lambda t: _dice),
            (lambda t: get_origin(t) is Literal, lambda t: _literal),
            (lambda t: get_origin(t) in (list, tuple), self._sequence),
            (lambda t: get_origin(t) in (dict, Mapping), self._mapping),
            (lambda t: get_origin(t) is Annotated, self._annotated),
        ]
        for applies, factory in factories:
            converter.register_structure_hook_factory(applies, factory)
        converter.register_structure_hook_factory(lambda t: get_origin(t) in _UNIONS, self._union)
        converter.register_structure_hook(Enum, _literal)

    def members(self, family: type) -> dict[str, type]:
        """The records that may stand where `family` is declared, by tag."""
        found: dict[str, type] = {}
        for member in self.vocabulary:
            if issubclass(member, family) and found.setdefault(member.tag, member) is not member:
                raise RuleError(f"two kinds of {family.__name__} have the tag {member.tag!r}")
        return found

    def read(self, data: Any, hint: type[T]) -> T:
        """`data` as a value of type `hint`. `DataError` lists every fault."""
        try:
            return self._converter.structure(data, hint)
        except BaseValidationError as error:
            lines = transform_error(error, "", _message)  # type: ignore[arg-type,unused-ignore]
            faults = [line.rpartition(" @ ") for line in lines]
            raise DataError([(path.lstrip("."), what) for what, _, path in faults]) from None
        except (ValueError, TabletopError) as error:
            raise DataError([("", str(error))]) from None

    def _annotated(self, hint: Any) -> Hook:
        inner, *notes = get_args(hint)
        ranges = [note for note in notes if isinstance(note, Range) and self._ranges]

        def read(value: Any, _: Any) -> Any:
            value = self._converter.structure(value, inner)
            for allowed in ranges:
                ends = (value.least, value.most) if isinstance(value, Dice) else (value,)
                for fault in allowed.faults(*ends):
                    raise _OutOfRange(fault)
            return value

        return read

    def _record(self, declared: type) -> Hook:
        members = self.members(declared) if issubclass(declared, Tagged) else None

        def read(value: Any, hint: Any) -> Any:
            if type(value) is ReadOnce:
                if value.record is None:
                    value.record = read(value.data, hint)
                return value.record
            if type(value) is not dict:
                raise _expected("a table", value)
            cls = declared
            if members is not None:
                value = dict(value)
                tag = value.pop("type", None)
                if tag is None and list(members.values()) == [declared]:
                    tag = next(iter(members))
                if type(tag) is not str or tag not in members:
                    none = f"The game's vocabulary has no {declared.__name__}."
                    known = choices(tag, members) if members else none
                    wrong = "it needs a type" if tag is None else f"unknown type {brief(tag, 40)}"
                    raise ValueError(f"{wrong}. {known}")
                cls = members[tag]
            # Made on first use: types may be recursive, and most are never read.
            if cls not in self._record_hooks:
                attrs.resolve_types(cls)
                self._record_hooks[cls] = make_dict_structure_fn(cls, self._converter)
            return self._record_hooks[cls](value, cls)

        return read

    def _sequence(self, hint: Any) -> Hook:
        kind, args = get_origin(hint), get_args(hint)
        fixed = kind is tuple and args[-1] is not Ellipsis
        items: Any = list_structure_factory(list[args[0]], self._converter)  # type: ignore[valid-type]

        def read(value: Any, _: Any) -> Any:
            if type(value) not in (list, tuple):
                raise _expected("a list", value)
            if not fixed:
                return kind(items(value, None))
            if len(value) != len(args):
                raise _expected(f"a list of {len(args)}", value)
            return tuple(map(self._converter.structure, value, args))

        return read

    def _mapping(self, hint: Any) -> Hook:
        key_type, item_type = get_args(hint)
        structure = self._converter.structure

        def read(value: Any, _: Any) -> Any:
            pairs = list(value.items()) if isinstance(value, Mapping) else value
            if type(pairs) is not list or any(
                type(pair) not in (list, tuple) or len(pair) != 2 for pair in pairs
            ):
                raise _expected("a table", value)
            result, errors = {}, []
            for key, item in pairs:
                try:
                    result[structure(key, key_type)] = structure(item, item_type)
                except Exception as error:
                    error.add_note(IterableValidationNote(f"at {key!r}", key, item_type))
                    errors.append(error)
            if errors:
                raise IterableValidationError("in a table", errors, hint)
            changeable = get_origin(hint) is dict and not self._shared
            return result if changeable else MappingProxyType(result)

        return read

    def _union(self, hint: Any) -> Hook:
        members = [member for member in get_args(hint) if member is not NoneType]

        def read(value: Any, _: Any) -> Any:
            if value is None and NoneType in get_args(hint):
                return None
            for member in members[:-1]:
                try:
                    return self._converter.structure(value, member)
                except _OutOfRange:
                    raise
                except (ValueError, BaseValidationError, TabletopError):
                    continue
            return self._converter.structure(value, members[-1])

        return read
