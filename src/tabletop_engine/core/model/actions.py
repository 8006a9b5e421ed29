"""Interned actions: equal actions are one object, so hashing and `in` run at C speed."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Final, TypeVar

import attrs
from attrs import frozen

from tabletop_engine.core.base.errors import is_whole
from tabletop_engine.core.base.records import Described, describe, snake_case

_labels: dict["Action", str] = {}


def _intern(cls: Any, *args: Any, **kwargs: Any) -> Any:
    args = tuple(int(each) if is_whole(each) else each for each in args)
    kwargs = {name: int(each) if is_whole(each) else each for name, each in kwargs.items()}
    new = type.__call__(cls, *args, **kwargs)
    fields = attrs.astuple(new, recurse=False)
    for field, value in zip(attrs.fields(cls), fields, strict=True):
        # 1.0 and True equal 1, and would take its place in the table for good.
        if field.type in (int, "int") and type(value) is not int:
            raise TypeError(f"{new!r}: {field.name} must be an int")
    return cls._known.setdefault(fields, new)


class _Interned(type):
    _known: dict[tuple[Any, ...], Any]

    if not TYPE_CHECKING:  # so that type checkers still see each action's own signature
        __call__ = lru_cache(maxsize=None)(_intern)


@frozen(eq=False)
class Action(Described, metaclass=_Interned):
    """A choice that a seat can make: a class per verb, decorated with `@frozen(eq=False)`.

    Its label is the verb (the class's name, unless `verb` is set) and then its fields, leaving out
    `None` and `""`. Instances are never freed, so fields must come from a small set of values.
    """

    verb: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        cls._known = {}
        if "verb" not in cls.__dict__:
            cls.verb = snake_case(cls.__name__)

    def __str__(self) -> str:
        label = _labels.get(self)
        if label is None:
            label = _labels[self] = " ".join(_words((self.verb, *self._fields())))
        return label

    @property
    def text(self) -> str:
        """A line for a person to read."""
        return super().text if self.says else describe(str(self))

    def _fields(self) -> tuple[Any, ...]:
        return attrs.astuple(self, recurse=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._fields()


def _words(values: Iterable[Any]) -> Iterable[str]:
    for value in values:
        if isinstance(value, tuple):
            yield from _words(value)
        elif value is not None and value != "":
            yield str(value)


@frozen(eq=False)
class Pass(Action):
    """Do nothing, or nothing more."""


@frozen(eq=False)
class Agree(Action):
    """Consent to what another seat asks."""


@frozen(eq=False)
class Refuse(Action):
    """Withhold that consent."""


@frozen(eq=False)
class Pick(Action):
    """One of several named things. The decision's kind says what for."""

    name: str


@frozen(eq=False)
class ChanceOutcome(Action):
    """A die face or a drawn card, as an option of the seat `CHANCE`. Its label is its value."""

    verb = ""
    value: int | str


PASS: Final = Pass()
T = TypeVar("T")
A = TypeVar("A", bound=Action)


def one_for_each(verb: Callable[[T], A], values: tuple[T, ...]) -> tuple[A, ...]:
    """An action for each distinct value, in order. The usual lists are made only once."""
    return tuple(map(verb, dict.fromkeys(values)))


if not TYPE_CHECKING:  # to a type checker, the cache would hide which verb it is
    one_for_each = lru_cache(maxsize=2**12)(one_for_each)


def find_label(label: str, options: Iterable[Action]) -> Action | None:
    """The option with this label. Letter case, underscores and extra spaces do not count."""
    options = tuple(options)
    for option in options:
        if str(option) == label:
            return option
    wanted = _fold(label)
    close = [option for option in options if _fold(str(option)) == wanted]
    return close[0] if len(close) == 1 else None


def _fold(label: str) -> list[str]:
    return label.casefold().replace("_", " ").split()
