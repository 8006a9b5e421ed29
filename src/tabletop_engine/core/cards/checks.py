"""What games check of their content and options. Each function gives a line for each fault."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import attrs

from tabletop_engine.core.base.errors import choices
from tabletop_engine.core.base.ranges import Range
from tabletop_engine.core.base.records import find_all
from tabletop_engine.core.cards.abilities import Limit
from tabletop_engine.core.model.modifiers import Modifier

T = TypeVar("T")


def unknown_names(what: str, names: Iterable[str], known: Collection[str]) -> list[str]:
    """A line for each of `names` that is not `known`, as `check_options` yields them."""
    return [f"There is no {what} {n!r}. {choices(n, known)}" for n in names if n not in known]


def at_most_different(option: str, names: Sequence[str], most: int) -> list[str]:
    """For an option that names things of which the box has one each."""
    if len(names) == len(set(names)) <= most:
        return []
    return [f"{option} must name at most {most}, and none of them twice."]


def found_on_cards(kind: type[T], content: Any) -> Iterator[tuple[str, T]]:
    """Every instance of `kind` in the content, each with where it is, such as "items.key"."""
    for field in attrs.fields(type(content)):
        section = getattr(content, field.name)
        if isinstance(section, Mapping):
            for card, record in section.items():
                yield from ((f"{field.name}.{card}", each) for each in find_all(kind, record))
        else:
            yield from ((field.name, each) for each in find_all(kind, section))


def missing_cards(content: Any, **needed: Iterable[str]) -> Iterator[str]:
    """The records that rules name, by section."""
    for section, cards in needed.items():
        for card in cards:
            if card not in getattr(content, section):
                yield f"{section}.{card}: the rules need this record"


def too_few(content: Any, **least: int) -> Iterator[str]:
    """The fewest records that each section can do with."""
    for section, count in least.items():
        if len(getattr(content, section)) < count:
            yield f"{section}: there must be at least {count}"


def shared_ids(content: Any, *sections: str, reserved: Iterable[str] = ()) -> Iterator[str]:
    """For sections whose ids meet in the state or in labels, where they could be confused."""
    owners = dict.fromkeys(reserved, "the rules")
    for section in sections:
        for card in getattr(content, section):
            if owners.setdefault(card, section) != section:
                yield f"{section}.{card}: this id is already used by {owners[card]}"


def unknown_values(content: Any, values: Collection[str]) -> Iterator[str]:
    """A modifier of a value that no rule reads would do nothing."""
    for where, modifier in found_on_cards(Modifier, content):
        if (value := modifier.value) not in values:
            yield f"{where}: there is no value {value!r}. {choices(value, values)}"


def modifiers_out_of_range(content: Any, ranges: Mapping[str, Range]) -> Iterator[str]:
    """`ranges` bounds the numbers in a modifier of each of these values."""
    for where, each in found_on_cards(Modifier, content):
        if each.value in ranges:
            allowed = ranges[each.value]
            given = [n for n in (each.add or None, each.set) if n is not None]
            # A bound that lies beyond the range on its own side changes nothing.
            given += [] if each.minimum is None else [max(each.minimum, allowed.least)]
            given += [] if each.maximum is None else [min(each.maximum, allowed.most)]
            for fault in allowed.faults(*given):
                yield f"{where}: a modifier of {each.value} {fault}"


def unknown_periods(content: Any, periods: Collection[str]) -> Iterator[str]:
    """A limit for a period that never ends would mean once a game."""
    for where, limit in found_on_cards(Limit, content):
        if limit.per not in periods:
            yield f"{where}: there is no period {limit.per!r}. {choices(limit.per, periods)}"


def hidden_twins(where: str, labels: Iterable[object]) -> Iterator[str]:
    """`labels` are of a card's abilities that can be on offer together. Equal ones would be one."""
    if any(count > 1 for count in Counter(labels).values()):
        yield f"{where}: two abilities can be chosen at once. Give each a label of its own"
