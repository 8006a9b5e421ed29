"""Comparing a section of which a pack holds all with the built-in one that it replaces."""

from collections.abc import Iterator, Mapping
from typing import Any


def changed(records: Mapping[str, Any], ours: Mapping[str, Any]) -> list[str]:
    """Those of our records that have other figures now, or are gone."""
    return [key for key in ours if _figures(records.get(key)) != _figures(ours[key])]


def taken_back(
    records: Mapping[str, Any], variant: Mapping[str, Any], base: Mapping[str, Any]
) -> Iterator[str]:
    """The records in which something that a variant changed is as in its base game again."""
    for key in {**base, **variant}:
        now, house, was = (_figures(each.get(key)) for each in (records, variant, base))
        if all(isinstance(each, dict) for each in (now, house, was)):
            if any(now.get(name) == was.get(name) != house.get(name) for name in {**was, **house}):
                yield key
        elif now == was != house:
            yield key


def _figures(record: Any) -> Any:
    if not isinstance(record, dict):
        return record
    return {name: value for name, value in record.items() if name not in ("origin", "printed")}
