"""Laying packs over built-in content, and remembering which file said what."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final

from tabletop_engine.core.base.errors import ContentError, brief, choices
from tabletop_engine.core.base.ranges import MAX_NUMBER
from tabletop_engine.core.base.text import one_line, without_controls
from tabletop_engine.core.content.box import Box
from tabletop_engine.core.content.packs import PACK_FORMAT, Pack, fold

MAX_RECORDS: Final = 5_000
MAX_COPIES: Final = 100_000
"""Of all the cards of one section together."""
MAX_PROBLEMS: Final = 100


def _strings(data: Any, under: str = "") -> Iterator[tuple[str, str]]:
    """Every key and string in `data`, each string with the key that it lies under."""
    if isinstance(data, str):
        yield under, data
    elif isinstance(data, list):
        for item in data:
            yield from _strings(item, under)
    elif isinstance(data, dict):
        for key, item in data.items():
            yield "", key
            yield from _strings(item, key)


class Overlay:
    """A game's content as plain data, while packs are being added to it."""

    def __init__(self, spec: Box, built_in: dict[str, Any], cards: Mapping[str, type]) -> None:
        self.problems: list[str] = []
        self._spec = spec
        self._built_in = built_in
        self._card_sections = cards
        self._data = {name: dict(section) for name, section in built_in.items()}
        self._sources: dict[tuple[str, ...], Pack] = {}
        self._exact: set[str] = set()
        self._prose: set[str] = set()
        """The keys under which the built-in content has words, rather than ids."""
        self._drawings: set[str] = set()
        """Those under which it has several lines, such as a tile's squares."""

    def add(self, pack: Pack) -> None:
        try:
            data = pack.parse()
        except ContentError as error:
            self.report(error.problems)
            return
        if not self._prose:
            strings = list(_strings(self._built_in))
            self._prose = {"name", *(key for key, text in strings if key and " " in text)}
            self._drawings = {key for key, text in strings if "\n" in text}
            self._exact = {text for key, text in strings if key not in self._prose}
        data = self._respelled(data, pack, [])
        version, game = data.pop("format", PACK_FORMAT), data.pop("game", self._spec.name)
        if type(version) is not int or version < 1:
            self._fault(pack, ["format"], f"expected {PACK_FORMAT}, not {brief(version)}")
        elif version > PACK_FORMAT:
            newer = f"format {version} is newer than this release reads ({PACK_FORMAT}): upgrade"
            self._fault(pack, ["format"], newer)
        elif game != self._spec.name:
            self._fault(pack, ["game"], f"this pack is for {brief(game)}, not {self._spec.name}")
        else:
            for name, section in data.items():
                self._add_section(pack, name, section)

    def _respelled(self, value: Any, pack: Pack, path: list[str]) -> Any:
        """Ids and keywords in their true spelling; names and prose as they were typed."""
        if isinstance(value, str):
            return self._respelled_text(value, path[-1] if path else "")
        if isinstance(value, list):
            return [self._respelled(item, pack, path) for item in value]
        if isinstance(value, dict):
            table = {}
            for typed, item in value.items():
                key = self._respelled(typed, pack, [])
                if key in table:
                    self._fault(pack, [*path, key], "this is given twice, in different spellings")
                table[key] = self._respelled(item, pack, [*path, key])
            return table
        if isinstance(value, (int, float)) and not abs(value) <= MAX_NUMBER:
            self._fault(pack, path, f"numbers must lie between -{MAX_NUMBER} and {MAX_NUMBER}")
            return 1
        return value

    def _respelled_text(self, text: str, key: str) -> str:
        text = without_controls(unicodedata.normalize("NFC", text))
        if key == "name":
            return one_line(text).strip()
        if "\n" in text and (key in self._drawings or key in self._prose):
            return text
        if key in self._prose:
            return text.strip()
        return text if text in self._exact else fold(text)

    def _add_section(self, pack: Pack, name: str, section: Any) -> None:
        known = dict.fromkeys([*self._data, *self._card_sections])
        if name not in known:
            self._fault(pack, [name], f"there is no such section. {choices(name, known)}")
        elif not isinstance(section, dict):
            self._fault(pack, [name], f"expected tables such as [{name}.<id>]")
        else:
            records = self._data.setdefault(name, {})
            for key, record in section.items():
                self._sources[name, key] = pack
                if name in self._card_sections and isinstance(record, dict):
                    self._add_card(pack, name, key, record)
                else:
                    records[key] = record

    def _add_card(self, pack: Pack, section: str, key: str, card: dict[str, Any]) -> None:
        cards = self._data[section]
        remove, replace = card.pop("remove", False), card.pop("replace", False)
        if type(remove) is not bool or type(replace) is not bool:
            self._fault(pack, [section, key], "remove and replace must be true or false")
        elif not key.replace("_", "").replace("-", "").isalnum() and not key.isidentifier():
            self._fault(pack, [section, key], "an id is made of letters, digits, _ and -")
        elif remove and key not in cards:
            self._fault(pack, [section, key], f"there is no such card. {choices(key, cards)}")
        elif remove:
            del cards[key]
        else:
            old = cards.get(key) if not replace else None
            # A changed card no longer has the publisher's figures, unless the pack says so.
            cards[key] = {**(old if isinstance(old, dict) else {}), "origin": "original", **card}

    def check_sizes(self) -> None:
        """Raise `ContentError` if the packs together make a section too large to work with."""
        for name, section in self._data.items():
            if len(section) > MAX_RECORDS:
                limit = f"a section holds at most {MAX_RECORDS} records, not {len(section)}"
                raise ContentError(self._at_last_change(name, limit))
            counts = [card.get("copies") for card in section.values() if isinstance(card, dict)]
            if (copies := sum(max(n, 0) for n in counts if type(n) is int)) > MAX_COPIES:
                limit = f"a section holds at most {MAX_COPIES} copies in all, not {copies}"
                raise ContentError(self._at_last_change(name, limit))

    def _at_last_change(self, section: str, what: str) -> str:
        packs = [pack for (name, _), pack in self._sources.items() if name == section]
        return _located(packs[-1] if packs else None, [section], what)

    def report(self, problems: Iterable[str]) -> None:
        """Note these problems. When there are too many to be worth finding, raise them."""
        for problem in problems:
            if len(self.problems) == MAX_PROBLEMS:
                more = f"There are more problems than these {MAX_PROBLEMS}."
                raise ContentError(*self.problems, more)
            self.problems.append(one_line(problem))

    def finished(self) -> dict[str, Any]:
        """The data, with each card's `id` filled in."""
        data = dict(self._data)
        for name in self._card_sections:
            data[name] = {
                key: {**card, "id": key} if isinstance(card, dict) else card
                for key, card in data.get(name, {}).items()
            }
        return data

    def located(self, keys: list[str], what: str) -> str:
        """A problem with its file, line, card and field, as far as they are known."""
        return _located(self._sources.get(tuple(keys[:2])), keys, what)

    def with_its_place(self, problem: str) -> str:
        """A problem that begins "section.card: " gets the file and line of a pack's card."""
        where, _, what = problem.partition(": ")
        keys = where.split(".")
        return self.located(keys, what) if tuple(keys[:2]) in self._sources else problem

    def _fault(self, pack: Pack, keys: list[str], what: str) -> None:
        self.report([_located(pack, keys, what)])


def _located(pack: Pack | None, keys: list[str], what: str) -> str:
    if not keys:
        return what
    line = pack.line_of(*keys) if pack else None
    file = pack.name if pack else f"built-in {keys[0]}"
    return f"{file}{f':{line}' if line else ''}: {brief('.'.join(keys), 200)[1:-1]}: {what}"
