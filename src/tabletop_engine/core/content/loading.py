"""Loading a game's content: its own TOML files, then any packs, strictly."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import blake2b
from itertools import chain, islice
from pathlib import Path
from types import SimpleNamespace
from typing import Annotated, Any, NamedTuple, get_args, get_origin

import attrs

from tabletop_engine.core.base.errors import ContentError, choices
from tabletop_engine.core.base.text import one_line
from tabletop_engine.core.cards.card import Ref
from tabletop_engine.core.content.box import Box
from tabletop_engine.core.content.codec import Codec, DataError, ReadOnce
from tabletop_engine.core.content.overlay import MAX_PROBLEMS, Overlay
from tabletop_engine.core.content.packs import Pack
from tabletop_engine.core.content.shape import annotated_fields, card_sections, sections
from tabletop_engine.core.content.slips import slips_in
from tabletop_engine.core.content.spelling import Spelling


def content_files(spec: Box) -> Iterator[tuple[str, Path]]:
    """Each `content/<section>.toml` and each file of `content/<section>/`, with its section."""
    if spec.folder is not None:
        folder = spec.folder / "content"
        for file in sorted(folder.rglob("*.toml")):
            yield file.stem if file.parent == folder else file.parent.name, file


def _own_files(spec: Box) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for name, file in content_files(spec):
        if name not in sections(spec):
            raise ContentError(
                f"{file.name}: a file or folder in content/ is named for a field of "
                f"{spec.content.__name__}. {choices(name, sections(spec))}"
            )
        try:
            tables = tomllib.loads(file.read_text(encoding="utf-8"))
        except ValueError as error:
            raise ContentError(f"{file.name}: this is not valid TOML: {error}") from None
        if twice := sorted(tables.keys() & data.setdefault(name, {}).keys()):
            raise ContentError(f"{file.name}: {', '.join(twice)} is in another file too")
        data[name].update(tables)
    return data


@cache
def _stages(spec: Box) -> list[dict[str, Any]]:
    """The game's own files, and what they have become after each pack of a variant."""
    stages = [_own_files(spec)]
    for pack in spec.packs:
        overlay = Overlay(spec, stages[-1])
        overlay.add(pack)
        stages.append(overlay.data)
    return stages


def built_in_data(spec: Box) -> dict[str, Any]:
    """Parsed, by section. Do not change it."""
    return _stages(spec)[-1]


@cache
def _spelling(spec: Box) -> Spelling:
    return Spelling(built_in_data(spec))


def _overlaid(spec: Box, packs: Iterable[Pack]) -> Overlay:
    *bases, built_in = _stages(spec)
    overlay = Overlay(spec, built_in, bases)
    for pack in packs:
        overlay.spelling = _spelling(spec)
        overlay.add(pack)
    return overlay


def content_data(spec: Box, packs: Iterable[Pack]) -> dict[str, Any]:
    """By section, as it would be typed. The `packs` are known to load."""
    return _overlaid(spec, packs).data


@cache
def fingerprint(spec: Box) -> str:
    """Changes when the built-in content does."""
    return blake2b(json.dumps(built_in_data(spec)).encode(), digest_size=8).hexdigest()


@lru_cache(maxsize=32)
def _content_codec(spec: Box, ranges: bool) -> Codec:
    return Codec(spec.codec.vocabulary, ranges=ranges, shared=True)


@lru_cache(maxsize=32)
def _built_in_cards(spec: Box, codec: Codec) -> dict[tuple[str, str], ReadOnce]:
    """By section and id. A pack leaves most as they are, so its content shares them."""
    data = Overlay(spec, built_in_data(spec)).finished()
    names = [name for name, kind in card_sections(spec).items() if attrs.has(kind)]
    return {(name, key): ReadOnce(card) for name in names for key, card in data[name].items()}


def _read(spec: Box, overlay: Overlay, ranges: bool) -> Any:
    codec, data, built_in = _content_codec(spec, ranges), overlay.finished(), built_in_data(spec)
    for (name, key), card in _built_in_cards(spec, codec).items():
        if overlay.data[name].get(key) is built_in[name][key]:
            data[name][key] = card
    return codec.read(data, spec.content)


def forget_content() -> None:
    """Read it afresh from now on, as after a change to the code that it was read with."""
    load_content.cache_clear()
    _built_in_cards.cache_clear()


class Loaded(NamedTuple):
    content: Any
    slips: tuple[str, ...]
    """A line for each thing in the packs that looks like one."""


@lru_cache(maxsize=32)
def load_content(spec: Box, packs: tuple[Pack, ...] = (), *, saved: bool = False) -> Loaded:
    """The game's content with `packs` laid over it. `ContentError` lists the problems.

    Packs that were `saved` in a game passed the checks of their day, and so are not held to the
    limits, ranges and checks of play that have been added since.
    """
    if card_sections(spec) and not (packs or built_in_data(spec)):
        where = spec.folder / "content" if spec.folder else "its `folder`, which is not given"
        raise ContentError(f"{spec.name} has no cards: there is no .toml file in {where}")
    overlay = _overlaid(spec, packs)
    if not saved:
        overlay.check_sizes()
        overlay.report(overlay.lost_edits)

    def report(faults: Iterable[tuple[str, str]]) -> None:
        overlay.report(overlay.located(_keys(path), what) for path, what in faults)

    earlier = len(overlay.problems)
    try:
        content = _read(spec, overlay, ranges=not saved)
    except DataError as error:
        report(chain(error.faults, _broken_references_of_sound_cards(spec, overlay.finished())))
    else:
        report(_broken_references(content, content, spec.content, ""))
        if len(overlay.problems) == earlier and spec.check_content and not saved:
            overlay.report(map(overlay.with_its_place, spec.check_content(content)))
    if overlay.problems:
        raise ContentError(*overlay.problems)
    slips = islice(slips_in(overlay, content), MAX_PROBLEMS) if packs and not saved else ()
    return Loaded(content, tuple(map(one_line, slips)))


def _broken_references_of_sound_cards(spec: Box, data: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """So that one card's wrong type does not hide another's wrong id."""
    ids = SimpleNamespace(**data)
    for section, kind in card_sections(spec).items():
        for key, raw in data[section].items():
            with suppress(DataError, AttributeError):
                card: Any = spec.codec.read(raw, kind)
                yield from _broken_references(ids, card, kind, f"{section}.{key}")


def _keys(path: str) -> list[str]:
    return re.findall(r"[^\[\].'\"]+", path)


def _may_refer(hint: Any) -> bool:
    is_record = isinstance(kind := get_origin(hint) or hint, type) and attrs.has(kind)
    return is_record or isinstance(hint, Ref) or any(map(_may_refer, get_args(hint)))


@cache
def _fields_that_may_refer(cls: type) -> list[tuple[str, Any]]:
    return [(name, hint) for name, hint in annotated_fields(cls).items() if _may_refer(hint)]


def _broken_references(content: Any, value: Any, hint: Any, path: str) -> Iterator[tuple[str, str]]:
    if attrs.has(type(value)):
        cls: type = type(value)
        for name, part in _fields_that_may_refer(cls):
            if held := getattr(value, name):
                yield from _broken_references(content, held, part, f"{path}.{name}")
        return
    args = get_args(hint)
    if isinstance(value, str):
        for option in (hint, *args):  # the hint itself, or a member of its union
            for ref in get_args(option)[1:] if get_origin(option) is Annotated else ():
                if isinstance(ref, Ref) and value:
                    tables = [getattr(content, section) for section in ref.sections]
                    if not any(value in table for table in tables):
                        known = choices(value, [key for table in tables for key in table])
                        yield path, f"{value!r} is not in {' or '.join(ref.sections)}. {known}"
    elif isinstance(value, (Mapping, tuple)) and type(None) in args:
        yield from _broken_references(content, value, args[0], path)
    elif isinstance(value, Mapping) and len(args) == 2:
        for key, item in value.items():
            yield from _broken_references(content, key, args[0], f"{path}.{key}")
            yield from _broken_references(content, item, args[1], f"{path}.{key}")
    elif isinstance(value, tuple) and get_origin(hint) is tuple:
        for index, item in enumerate(value):
            part = args[0] if args[-1] is Ellipsis else args[index]
            yield from _broken_references(content, item, part, f"{path}.{index}")
