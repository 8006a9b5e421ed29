"""Records that carry a stable name and can say what they mean."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum
from functools import lru_cache
from operator import attrgetter
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, get_origin

import attrs

from tabletop_engine.core.base.text import one_line

T = TypeVar("T")
_ATOMS = frozenset((str, int, bool, float, type(None)))


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


class Reused(type):
    """A metaclass for small frozen records that rules make often: looking one up is quicker."""

    if not TYPE_CHECKING:
        __call__ = lru_cache(maxsize=2**14)(type.__call__)


class Described:
    """A record with a line of text: set `says` to a template of its fields, or override `text`."""

    __slots__ = ()
    says: ClassVar[str] = ""

    @property
    def text(self) -> str:
        """What this record means, generated from its data."""
        fields = [f for f in attrs.fields(type(self)) if f.init]  # type: ignore[arg-type]
        if self.says:
            return self.says.format(**{f.name: describe(getattr(self, f.name)) for f in fields})
        words = describe(snake_case(type(self).__name__))
        details = describe_fields(self)
        return f"{words} ({details})" if details else words


class Tagged(Described):
    """A member of a family of records. Data names the member by its `tag`, under the key `type`.

    The tag is the class's name in snake case. Saves and packs hold it, so a class that is renamed
    must set `tag` to its old one.
    """

    __slots__ = ()
    tag: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "tag" not in cls.__dict__:
            cls.tag = snake_case(cls.__name__)

    def _missing(self, method: str) -> NotImplementedError:
        """The error for a method that this class should have written."""
        return NotImplementedError(f"{type(self).__name__} needs a method `{method}`")


def is_generic_record(hint: Any) -> bool:
    """Whether it is like `Outcome[State, Content, Options]`, whose data is that of `Outcome`."""
    origin = get_origin(hint)
    return isinstance(origin, type) and attrs.has(origin)


def describe(value: Any) -> str:
    """Any piece of content or state, in words."""
    if isinstance(value, Described):
        return value.text
    if isinstance(value, Enum):
        return describe(value.value)
    if isinstance(value, str):
        return one_line(value).replace("_", " ")
    if isinstance(value, Mapping):
        return ", ".join(f"{describe(key)}: {describe(item)}" for key, item in value.items())
    if isinstance(value, (tuple, list)):
        return ", ".join(map(describe, value)) or "nothing"
    if attrs.has(type(value)):
        return describe_fields(value)
    return str(value)


def describe_fields(record: Any, skip: tuple[str, ...] = ()) -> str:
    """The fields of `record` that differ from their defaults, in words."""
    parts = []
    for field in attrs.fields(type(record)):
        value = getattr(record, field.name)
        if (
            field.init
            and field.repr
            and field.name not in skip
            and value not in (field.default, {})
        ):
            name = describe(field.name)
            parts.append(name if value is True else f"{name}: {describe(value)}")
    return "; ".join(parts)


def defined_in(base: type[T], *modules: ModuleType) -> tuple[type[T], ...]:
    """The attrs subclasses of `base` that `modules` define, in order."""
    return tuple(
        member
        for module in modules
        for member in vars(module).values()
        if isinstance(member, type)
        and issubclass(member, base)
        and hasattr(member, "__attrs_attrs__")
        and member.__module__ == module.__name__
    )


def find_all(kind: type[T], value: Any) -> Iterator[T]:
    """Every record of this `kind` anywhere inside `value`, in order."""
    return (record for record in records_in(value) if isinstance(record, kind))


def records_in(value: Any) -> list[Any]:
    """`value`, if it is a record, and all the records inside it."""
    found: list[Any] = []
    parts: Iterable[Any]
    kind: type = type(value)
    if isinstance(value, (tuple, list)):
        parts = value
    elif fields_of := _field_reader(kind):
        found, parts = [value], fields_of(value)
    elif isinstance(value, Mapping):
        parts = value.values()
    else:
        return [] if kind in _ATOMS else [value]
    for part in parts:
        if type(part) not in _ATOMS and (type(part) is not tuple or part):
            found += records_in(part)
    return found


@lru_cache(maxsize=4096)
def _field_reader(kind: type) -> Callable[[Any], tuple[Any, ...]] | None:
    names = [field.name for field in getattr(kind, "__attrs_attrs__", ())]
    if len(names) == 1:
        return lambda record: (getattr(record, names[0]),)
    return attrgetter(*names) if names else None
