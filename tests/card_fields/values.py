"""What could be written in a field, going by its type and by what other cards have there."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args, get_origin

import attrs

from tabletop_engine.core import MAX_NUMBER, Dice, Range, Ref
from tabletop_engine.core.base.records import find_all
from tabletop_engine.core.content.shape import annotated_fields

from .places import bare, held_by

_MOST_BORROWED = 4


def _notes(hint, kind):
    for each in (hint, *get_args(hint)):
        if get_origin(each) is Annotated:
            yield from (note for note in get_args(each)[1:] if isinstance(note, kind))


def words(hint):
    return get_args(bare(hint)) if get_origin(bare(hint)) is Literal else ()


def _shifts(hint, steps=(3, -3, 20, -20)):
    allowed = next(_notes(hint, Range), Range(-MAX_NUMBER))

    def shift(step):
        return lambda old: min(max((old or 0) + step, allowed.least), allowed.most)

    return [*map(shift, steps)]


def _to(value):
    return lambda old: value


def _toggles(word):
    return [
        lambda old: old if word in old else (*old, word),
        lambda old: tuple(each for each in old if each != word),
    ]


def _entries(word, hint):
    def entry(shift):
        return lambda old: {**old, word: shift(old.get(word))}

    return [*map(entry, _shifts(hint))]


def changes(content, owner, field):
    """For each claim about a field, its last words and the changes of which one must tell."""
    hint = annotated_fields(owner)[field]
    kind, args = bare(hint), get_args(bare(hint))
    if words(hint):
        return {f" = {word!r}": [_to(word)] for word in words(hint)}
    if get_origin(kind) is tuple and args[-1] is Ellipsis and words(args[0]):
        return {f" has {word!r}": _toggles(word) for word in words(args[0])}
    if get_origin(kind) is Mapping and words(args[0]) and bare(args[1]) in (int, float):
        return {f".{word}": _entries(word, args[1]) for word in words(args[0])}
    if kind is bool:
        return {"": [_to(True), _to(False)]}
    if kind in (int, float):
        return {"": _shifts(hint)}
    seen = [getattr(each, field) for each in find_all(owner, content)]
    default = attrs.fields_dict(owner)[field].default
    seen = [default, *seen] if default in ((), "", None) else seen
    seen += [made_up(content, hint), made_up(content, hint, -1)]
    distinct = [*{repr(each): each for each in seen}.values()]
    return {"": [*map(_to, distinct[:_MOST_BORROWED] + distinct[_MOST_BORROWED:][-2:])]}


def made_up(content, hint, end=0):
    """A value of this type: with `end` 0 or -1, from either end of what there is."""
    kind, args = bare(hint), get_args(bare(hint))
    if get_origin(kind) is tuple:
        return tuple(made_up(content, each, end) for each in args if each is not Ellipsis)
    if get_origin(kind) in (dict, Mapping):
        return {made_up(content, args[0], end): made_up(content, args[1], end)}
    if ref := next(_notes(hint, Ref), None):
        return [*getattr(content, ref.sections[0])][end]
    if words(hint):
        return words(hint)[end]
    if kind is Dice:
        return Dice.parse(("1", "2d6")[end])
    if kind in (int, float):
        return _shifts(hint, (1, 3))[end](0)
    if attrs.has(record := held_by(hint)):
        return ([*find_all(record, content)] or [record_of(content, record)])[end]
    return made_up(content, args[0], end) if args else kind()


def record_of(content, kind):
    needed = [f.name for f in attrs.fields(kind) if f.init and f.default is attrs.NOTHING]
    return kind(**{name: made_up(content, annotated_fields(kind)[name]) for name in needed})
