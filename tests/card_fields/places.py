"""The places on a game's cards, and how to write something into one."""

from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

import attrs

from tabletop_engine.core import Ability, Card, Dice, Modifier, Tagged
from tabletop_engine.core.content.shape import annotated_fields, sections

CLAUSES = (Tagged, Ability, Modifier)
"""Records that mean the same on any card."""
_ON_EVERY_CARD = {field.name for field in attrs.fields(Card)}


def bare(hint):
    """`hint` without its notes, and without `None`."""
    if get_origin(hint) is Annotated:
        return bare(get_args(hint)[0])
    members = [each for each in get_args(hint) if each is not NoneType]
    return bare(members[0]) if get_origin(hint) in (Union, UnionType) and not members[1:] else hint


def held_by(hint):
    """The class of what a field holds, be it one, a list or a table of them."""
    hint = bare(hint)
    if get_origin(hint) in (tuple, dict, Mapping):
        return held_by(get_args(hint)[get_origin(hint) is not tuple])
    return get_origin(hint) if attrs.has(get_origin(hint)) else hint


def is_a(hint, kind):
    return isinstance(held := held_by(hint), type) and issubclass(held, kind)


def is_record(value):
    return attrs.has(type(value)) and not isinstance(value, Dice)


def cards_of(content):
    """Each card by its section and id. A section that is one record has the id `None`."""
    cards = {}
    for section in annotated_fields(type(content)):
        held = getattr(content, section)
        pairs = held.items() if isinstance(held, Mapping) else [(None, held)]
        cards |= {(section, key): card for key, card in pairs}
    return cards


def with_cards(content, cards):
    changed = {}
    for (section, key), card in cards.items():
        if key is None:
            changed[section] = card
        else:
            changed.setdefault(section, dict(getattr(content, section)))[key] = card
    return attrs.evolve(content, **changed)


def edited(value, path, change):
    """`value` with `change` made at `path`, in each item of the lists and tables on the way."""
    if not path:
        return change(value)
    if is_record(value):
        return attrs.evolve(value, **{path[0]: edited(getattr(value, path[0]), path[1:], change)})
    return _each(value, lambda item: edited(item, path, change))


def edited_everywhere(value, kind, field, change):
    """`value` with `change` made to `field` of each `kind` in it."""
    if not is_record(value):
        return _each(value, lambda item: edited_everywhere(item, kind, field, change))
    parts = {
        name: edited_everywhere(getattr(value, name), kind, field, change)
        for name in annotated_fields(type(value))
    }
    if type(value) is kind:
        parts[field] = change(parts[field])
    return attrs.evolve(value, **parts)


def _each(value, change):
    if isinstance(value, Mapping):
        return {key: change(item) for key, item in value.items()}
    return tuple(map(change, value)) if isinstance(value, tuple) else value


class Place(NamedTuple):
    name: str
    keys: tuple
    """The section and id of each card that has it."""
    path: tuple[str, ...]
    owner: type
    hint: Any

    def written(self, cards, change):
        """Those of `cards` that `change` alters, as they then are."""
        changed = {key: edited(cards[key], self.path, change) for key in self.keys}
        return {key: card for key, card in changed.items() if card != cards[key]}

    def holding(self, record):
        return (record,) if get_origin(bare(self.hint)) is tuple else record


def places(spec, content, split_by):
    """Each field of each section, for each value of the field that `split_by(section)` names."""
    cards = cards_of(content)
    for section, hint in sections(spec).items():
        groups = {}
        for key in (key for key in cards if key[0] == section):
            sort = getattr(cards[key], split_by(section), None)
            groups.setdefault(f"{section}[{sort}]" if sort else section, []).append(key)
        for name, keys in groups.items():
            for path, owner, field in _fields(held_by(hint), ()):
                yield Place(".".join((name, *path)), tuple(keys), path, owner, field)


def _fields(owner, path):
    for name, hint in annotated_fields(owner).items():
        if name not in _ON_EVERY_CARD:
            held = held_by(hint)
            if attrs.has(held) and held is not Dice and not issubclass(held, CLAUSES):
                yield from _fields(held, (*path, name))
            else:
                yield (*path, name), owner, hint
