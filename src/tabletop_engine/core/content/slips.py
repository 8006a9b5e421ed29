"""What a pack may say, but hardly means. Such a pack opens, with a warning."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache, partial
from typing import Annotated, Any, Final, Literal, get_args, get_origin

import attrs

from tabletop_engine.core.base.ranges import Likely
from tabletop_engine.core.content.overlay import Overlay
from tabletop_engine.core.content.shape import annotated_fields
from tabletop_engine.core.content.spelling import strings_in

_ALIKE: Final = 0.8
_COMMONEST: Final = 200
"""How many of a field's words a new one is compared with."""


def slips_in(overlay: Overlay, content: Any) -> Iterator[str]:
    yield from overlay.slips
    data = overlay.finished()
    words = cache(partial(_words_by_field, data))  # most packs have no new word
    ids = {card for section in data.values() for card in section}
    for section, key in overlay.given:
        held = getattr(content, section)
        is_card = isinstance(held, Mapping)
        value, hint = (held[key], None) if is_card else (getattr(held, key), _hint(held, key))
        if getattr(value, "name", None) == "":
            yield overlay.located([section, key, "name"], "the name is empty")
        from_a_list = set()
        for path, leaf, kind in _leaves(value, hint, [section, key]):
            if get_origin(kind) is Literal:
                from_a_list.add(leaf)
            for note in get_args(kind) if get_origin(kind) is Annotated else ():
                if isinstance(note, Likely) and type(leaf) is int and leaf < note.least:
                    what = f"{leaf} is below {note.least}, which no card of the box is"
                    yield overlay.located(path, what)
        for field, word in strings_in(data[section][key]):
            is_known = word in ids or word in from_a_list
            is_amount = word[:1].isdigit()  # "1d6+1" is no slip for "1d6+2"
            is_new = not (is_known or is_amount) and overlay.spelling.is_new_word(field, word)
            if is_new and (used := words()[field])[word] == 1:
                others = [each for each, _ in used.most_common(_COMMONEST) if each != word]
                for close in get_close_matches(word[:100], others, 1, _ALIKE):
                    what = f"no other card has {word!r}. Did you mean {close!r}?"
                    yield overlay.located([section, key, field], what)


def _words_by_field(data: Any) -> Mapping[str, Counter[str]]:
    words = defaultdict[str, Counter[str]](Counter)
    for field, word in strings_in(data):
        words[field][word] += 1
    return words


def _hint(record: Any, field: str) -> Any:
    kind: type = type(record)
    return annotated_fields(kind)[field]


def _leaves(value: Any, hint: Any, path: list[str]) -> Iterator[tuple[list[str], Any, Any]]:
    """Each number and word in `value`, once for its type and once for each member of its union."""
    args = [arg for arg in get_args(hint) if arg is not Ellipsis] or [None]
    if type(value) in (int, str):
        yield from ((path, value, option) for option in (hint, *args))
    elif attrs.has(type(value)):
        kind: type = type(value)
        for name, part in annotated_fields(kind).items():
            yield from _leaves(getattr(value, name), part, [*path, name])
    elif isinstance(value, (Mapping, tuple)):
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _leaves(item, args[-1], [*path, str(key)])
