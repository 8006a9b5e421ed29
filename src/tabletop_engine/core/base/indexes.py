"""Look-ups that are worked out once from the content, which every game in a process shares."""

from collections.abc import Callable, Mapping
from functools import cached_property, wraps
from types import MappingProxyType
from typing import Any, TypeVar

T = TypeVar("T")


def read_only(value: Any) -> Any:
    """`value` with each dict, list and set in it replaced by one that cannot be changed."""
    if isinstance(value, Mapping):
        return MappingProxyType({key: read_only(item) for key, item in value.items()})
    if type(value) in (list, tuple):
        return tuple(map(read_only, value))
    return frozenset(value) if isinstance(value, set) else value


class _Index(cached_property[T]):
    def __reduce__(self) -> tuple[Any, ...]:
        """Without the lock that Python 3.11 gives it, so that a notebook's game can be sent."""
        return _Index, (self.func,), {"attrname": self.attrname}


def content_index(work_out: Callable[[Any], T]) -> cached_property[T]:
    """A `cached_property` whose value is read-only. Declare it as a `Mapping` or a `Sequence`."""
    return _Index(wraps(work_out)(lambda content: read_only(work_out(content))))
