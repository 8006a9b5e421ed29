"""Laying packs over built-in content, and remembering which file said what."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Final

from tabletop_engine.core.base.errors import ContentError, brief, choices, suggestion
from tabletop_engine.core.base.ranges import MAX_NUMBER
from tabletop_engine.core.base.text import one_line
from tabletop_engine.core.content.box import Box
from tabletop_engine.core.content.packs import PACK_FORMAT, Pack
from tabletop_engine.core.content.shape import card_sections, sections
from tabletop_engine.core.content.spelling import Spelling
from tabletop_engine.core.content.whole_decks import changed, taken_back

MAX_RECORDS: Final = 5_000
MAX_COPIES: Final = 100_000
"""Of all the cards of one section together."""
MAX_PROBLEMS: Final = 100


class Overlay:
    """A game's content as plain data, while packs are being added to it."""

    def __init__(self, spec: Box, built_in: dict[str, Any], bases: Sequence[Any] = ()) -> None:
        """The `bases` are what the built-in content was before each pack of a variant."""
        self.problems: list[str] = []
        self.lost_edits: list[str] = []
        self.slips: list[str] = []
        self.data = {name: dict(section) for name, section in built_in.items()}
        self._spec = spec
        self._built_in, self._bases = built_in, bases
        self._card_sections = card_sections(spec)
        self._sources: dict[tuple[str, ...], Pack] = {}
        """The last pack that spoke of each record, the latest last."""
        self._edits: dict[str, dict[str, Pack]] = {}
        """The same by section, but for what a pack that holds all of it has left as it was."""
        self._whole: dict[str, Pack] = {}
        self._unknown: set[tuple[str, ...]] = set()
        """The cards that a pack gave too few fields for, as if it meant to change one."""

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling(self._built_in)

    def add(self, pack: Pack) -> None:
        try:
            data = pack.parse()
        except ContentError as error:
            self.report(error.problems)
            return
        data = self._respelled(data, pack, [])
        is_named = "game" in data
        version, game = data.pop("format", PACK_FORMAT), data.pop("game", self._spec.name)
        if type(version) is not int or version < 1:
            self._fault(pack, ["format"], f"expected {PACK_FORMAT}, not {brief(version)}")
        elif version > PACK_FORMAT:
            newer = f"format {version} is newer than this release reads ({PACK_FORMAT}): upgrade"
            self._fault(pack, ["format"], newer)
        elif game not in (self._spec.name, *self._spec.based_on):
            self._fault(pack, ["game"], f"this pack is for {brief(game)}, not {self._spec.name}")
        else:
            whole = self._begin_afresh(pack, data.pop("whole", []))
            if not (whole or any(data.values())):
                self.slips.append(f"{pack.name}: there are no cards in it")
            for name, section in data.items():
                self._add_section(pack, name, section)
            for name in [name for name, holder in self._whole.items() if holder is pack]:
                self._review_whole(
                    pack, name, is_for_a_base=not is_named or game != self._spec.name
                )

    def _review_whole(self, pack: Pack, name: str, is_for_a_base: bool) -> None:
        """An export carries our `origin` along, and knows nothing of a variant's cards."""
        records, ours = self.data[name], self._built_in.get(name, {})
        if not records:
            self.slips.append(
                _located(pack, ["whole"], f"there are no {name} in it, so none are left")
            )
        for key in [*changed(records, ours), *(key for key in records if key not in ours)]:
            self._edits.setdefault(name, {})[key] = pack
        for key in changed(records, ours):
            are_cards = name in self._card_sections
            mine, was = (records.get(key), ours[key]) if are_cards else (records, ours)
            if isinstance(mine, dict) and mine.get("origin", "") == was.get("origin"):
                mine["origin"] = "original"
        bases = [base.get(name, {}) for base in self._bases if is_for_a_base]
        for key in dict.fromkeys(key for base in bases for key in taken_back(records, ours, base)):
            undone = (
                f"this would undo what {self._spec.name} says of it. Export that variant, "
                "or give this pack to `variant` as its first content"
            )
            self.lost_edits.append(_located(pack, [name, key], undone))

    def _begin_afresh(self, pack: Pack, whole: Any) -> bool:
        """Empty the sections of which `pack` holds all, and say whether there are any."""
        if type(whole) is not list or not all(type(name) is str for name in whole):
            self._fault(pack, ["whole"], f"expected a list of sections, not {brief(whole)}")
            return False
        for name in whole:
            if name not in (known := sections(self._spec)):
                self._fault(
                    pack, ["whole"], f"there is no section {name!r}. {choices(name, known)}"
                )
                continue
            for earlier in dict.fromkeys(self._edits.pop(name, {}).values()):
                undone = f"it holds all of {name}, so it undoes {earlier.name}. Give that after it"
                self._fault(pack, ["whole"], undone)
            self._whole[name] = pack
            if name in self._card_sections:
                self.data[name] = {}
        return bool(whole)

    def _respelled(self, value: Any, pack: Pack, path: list[str]) -> Any:
        if isinstance(value, str):
            return self.spelling.respelled(value, path[-1] if path else "")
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

    def _add_section(self, pack: Pack, name: str, section: Any) -> None:
        known = dict.fromkeys([*self.data, *self._card_sections])
        if name not in known:
            self._fault(pack, [name], f"there is no such section. {choices(name, known)}")
        elif not isinstance(section, dict):
            self._fault(pack, [name], f"expected tables such as [{name}.<id>]")
        else:
            records = self.data.setdefault(name, {})
            for key, record in section.items():
                self._sources.pop((name, key), None)
                self._sources[name, key], before = pack, records.get(key)
                if name in self._card_sections and isinstance(record, dict):
                    self._add_card(pack, name, key, record)
                else:
                    if (
                        "origin" in records
                        and "origin" not in section
                        and records.get(key) != record
                    ):
                        records["origin"] = "original"
                    records[key] = record
                self._guard_edit(pack, name, key, record, before)
                if self._whole.get(name) is not pack:
                    self._edits.setdefault(name, {})[key] = pack

    def _add_card(self, pack: Pack, section: str, key: str, card: dict[str, Any]) -> None:
        cards = self.data[section]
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
            if key not in cards and "name" not in card:
                self._unknown.add((section, key))
            # A changed card no longer has the publisher's figures, unless the pack says so.
            cards[key] = {**(old if isinstance(old, dict) else {}), "origin": "original", **card}
            if replace and not pack.may_be_an_export and (earlier := self._edited_by(section, key)):
                undone = f"this undoes what {earlier.name} says of the card"
                self.slips.append(_located(pack, [section, key], undone))

    def _edited_by(self, section: str, key: str) -> Pack | None:
        return self._edits.get(section, {}).get(key)

    def _guard_edit(self, pack: Pack, section: str, key: str, given: Any, before: Any) -> None:
        """An export says all that ours says, though its user never asked to go back to that.
        A pack that restates a whole card of ours may be one that has lost its first lines."""
        ours = self._built_in.get(section, {})
        now, was = {key: self.data[section].get(key)}, {key: before}
        earlier = self._edited_by(section, key)
        if earlier and key in ours and any(taken_back(now, was, {key: ours[key]})):
            undone = f"this undoes what {earlier.name} says of it. Give that after it"
            if pack.may_be_an_export:
                self.lost_edits.append(_located(pack, [section, key], undone))
            elif isinstance(given, dict) and not changed({key: given}, {key: ours[key]}):
                self.slips.append(_located(pack, [section, key], undone))

    def check_sizes(self) -> None:
        """Raise `ContentError` if the packs together make a section too large to work with."""
        for name, section in self.data.items():
            if len(section) > MAX_RECORDS:
                limit = f"a section holds at most {MAX_RECORDS} records, not {len(section)}"
                raise ContentError(self._at_last_change(name, limit))
            counts = [card.get("copies") for card in section.values() if isinstance(card, dict)]
            if (copies := sum(max(n, 0) for n in counts if type(n) is int)) > MAX_COPIES:
                limit = f"a section holds at most {MAX_COPIES} copies in all, not {copies}"
                raise ContentError(self._at_last_change(name, limit))

    def _at_last_change(self, section: str, what: str) -> str:
        return _located(self._last_to_change(section), [section], what)

    def _last_to_change(self, section: str) -> Pack | None:
        packs = (pack for (name, _), pack in reversed(self._sources.items()) if name == section)
        return next(packs, self._whole.get(section))

    @property
    def given(self) -> list[tuple[str, ...]]:
        """The section and key of each record that a pack added or changed."""
        return [keys for keys in self._sources if keys[1] in self.data[keys[0]]]

    def report(self, problems: Iterable[str]) -> None:
        """Note these problems. When there are too many to be worth finding, raise them."""
        for problem in problems:
            if len(self.problems) == MAX_PROBLEMS:
                more = f"There are more problems than these {MAX_PROBLEMS}."
                raise ContentError(*self.problems, more)
            self.problems.append(one_line(problem))

    def finished(self) -> dict[str, Any]:
        """The data, with each card's `id` filled in."""
        data = dict(self.data)
        for name in self._card_sections:
            data[name] = {
                key: {**card, "id": key} if isinstance(card, dict) else card
                for key, card in data.get(name, {}).items()
            }
        return data

    def located(self, keys: list[str], what: str) -> str:
        """A problem with its file, line, card and field, as far as they are known."""
        if tuple(keys[:2]) in self._unknown and keys[2:] == ["name"]:
            others = [card for card in self.data[keys[0]] if card != keys[1]]
            keys, what = keys[:2], f"{suggestion(keys[1], others)}A new card needs a name"
        return _located(self._sources.get(tuple(keys[:2])), keys, what)

    def with_its_place(self, problem: str) -> str:
        """A problem that begins "section.card: " or "card: " gets the place of a pack's card. Any
        other gets that of the last pack to change its section, or to change any."""
        where, _, what = problem.partition(": ")
        keys = where.split(".")
        if tuple(keys[:2]) in self._sources:
            return self.located(keys, what)
        for section in self.data:
            if (section, where) in self._sources:
                return self.located([section, where], what)
        touched = [*self._whole, *(section for section, _ in self._sources)]
        for section in [keys[0], *touched[-1:]]:
            if pack := self._last_to_change(section):
                return f"{pack.where(section)}: {problem}"
        return problem

    def _fault(self, pack: Pack, keys: list[str], what: str) -> None:
        self.report([_located(pack, keys, what)])


def _located(pack: Pack | None, keys: list[str], what: str) -> str:
    if not keys:
        return what
    file = pack.where(*keys) if pack else f"built-in {keys[0]}"
    return f"{file}: {brief('.'.join(keys), 200)[1:-1]}: {what}"
