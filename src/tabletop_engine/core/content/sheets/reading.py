"""A workbook or a CSV file as a pack: a sheet for a section, a row for a card."""

import re
from collections.abc import Container, Mapping
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Final, NamedTuple

import tomli_w
from attrs import frozen

from tabletop_engine.core.base.errors import ContentError, brief, choices
from tabletop_engine.core.base.text import one_line
from tabletop_engine.core.content.box import Box
from tabletop_engine.core.content.loading import built_in_data
from tabletop_engine.core.content.overlay import MAX_PROBLEMS
from tabletop_engine.core.content.packs import Pack, fold
from tabletop_engine.core.content.shape import annotated_fields, card_sections, sections
from tabletop_engine.core.content.sheets.cells import as_text, value_of
from tabletop_engine.core.content.sheets.files import Rows, csv_rows, workbook_rows

WHOLE: Final = "whole"
"""The column by which a sheet says that it holds all of its section."""
_OWN_NOTES: Final = re.compile(r"#|notes?$|comments?$|remarks?$")
_TO_KEEP: Final = "If it is your own, start its name with #."
_ROWS_TO_A_HEADER: Final = 20
_FIELDS_OF_A_HEADER: Final = 3
"""So many of one section's show that a sheet holds cards, although its name does not."""


class Layout(NamedTuple):
    """Where a section's cards and fields are."""

    sheet: str
    rows: Mapping[str, int]
    columns: Mapping[str, int]


@frozen(eq=False)
class SheetPack(Pack):
    """Its `text` is the TOML that says the same, and that is what a save embeds."""

    layouts: Mapping[str, Layout]

    @property
    def may_be_an_export(self) -> bool:
        return True

    def where(self, *keys: str) -> str:
        if not keys or keys[0] not in self.layouts:
            return self.name
        sheet, rows, columns = self.layouts[keys[0]]
        card, field, *_ = ("", *keys[1:], "") if "" in rows else (*keys[1:], "", "")
        return _place(self.name, sheet, rows.get(card), columns.get(field))


def _place(file: str, sheet: str, row: int | None = None, column: int | None = None) -> str:
    parts = [file, sheet and f"sheet {sheet}", row and f"row {row}"]
    if row and column:
        from openpyxl.utils import get_column_letter

        parts.append(f"column {get_column_letter(column)}")
    return ", ".join(str(part) for part in parts if part)


def columns_of(spec: Box, section: str) -> dict[str, Any]:
    """The type of each column that the sheet of a section may have."""
    if card := card_sections(spec).get(section):
        return {**annotated_fields(card), "remove": bool, "replace": bool, WHOLE: bool}
    return {**annotated_fields(sections(spec)[section]), WHOLE: bool}


def read_sheets(spec: Box, path: Path) -> Pack:
    reader = _Reader(spec, path.name)
    if path.suffix.lower().startswith(".xls"):
        sheets = {name: rows for name, rows in workbook_rows(path).items() if rows}
        has_one_section = len(sheets) == 1 and _sections_in(spec, path.stem)
        for name, rows in sheets.items():
            is_named_by_file = has_one_section and not _sections_in(spec, name)
            if not _OWN_NOTES.match(fold(name)) and (_sections_in(spec, name) or _has_cards(rows)):
                reader.add(name, path.stem if is_named_by_file else name, rows)
    else:
        known = columns_of(spec, _section_named(spec, path.stem, "file"))
        reader.add("", path.stem, csv_rows(path, partial(_fields_in, known)))
    if reader.problems:
        raise ContentError(*map(one_line, reader.problems[:MAX_PROBLEMS]))
    data = {"whole": reader.whole, **reader.data} if reader.whole else reader.data
    return SheetPack(path.name, tomli_w.dumps(data), reader.layouts)


def holds_cards(spec: Box, path: Path) -> bool:
    """Whether a spreadsheet was meant as a pack, whatever its faults: by its names and headers."""
    columns = {section: columns_of(spec, section) for section in sections(spec)}
    try:
        if path.suffix.lower().startswith(".xls"):
            sheets = workbook_rows(path)
        else:
            known = {name: kind for each in columns.values() for name, kind in each.items()}
            sheets = {path.stem: csv_rows(path, partial(_fields_in, known))}
    except (OSError, ValueError):
        return bool(_sections_in(spec, path.stem))
    for name, rows in sheets.items():
        named = _sections_in(spec, name) or _sections_in(spec, path.stem)
        for cells in islice(rows.values(), _ROWS_TO_A_HEADER):
            found = max(_fields_in(columns[section], cells) for section in named or columns)
            if found >= (1 if named else max(2, min(len(cells), _FIELDS_OF_A_HEADER))):
                return True
    return False


def _sections_in(spec: Box, name: str) -> list[str]:
    """Programs name what they export like "box - encounters (1)"."""
    words = "_{}_".format(re.sub(r"[\W_]+", "_", name.casefold()))
    found = [section for section in sections(spec) if f"_{section}_" in words]
    return [each for each in found if not any(each in other != each for other in found)]


def _section_named(spec: Box, name: str, what: str) -> str:
    found = _sections_in(spec, name)
    if len(found) != 1:
        known = choices(fold(name), found or sections(spec))
        known += f" {_TO_KEEP}" * (what == "sheet")
        raise ValueError(f"the {what} {brief(name)} must be named for one section. {known}")
    return found[0]


def _heading(cell: Any) -> str:
    return fold(as_text(cell).replace("-", " ").removesuffix(":"))


def _fields_in(known: Mapping[str, Any], cells: Mapping[int, Any]) -> int:
    return len(known.keys() & map(_heading, cells.values()))


def _has_cards(rows: Rows) -> bool:
    """Unlike a sheet of instructions."""
    return any(_fields_in({"id": str, "name": str}, cells) for cells in rows.values())


def _is_a_card(cells: Mapping[int, Any], columns: Mapping[str, int], ours: Container[str]) -> bool:
    """Unlike a title, or a note with its date."""
    first = as_text(cells.get(columns.get("id") or columns.get("name", 0), "")).strip()
    filled = len(cells.keys() & columns.values())
    is_full = filled >= max(2, min(3, len(columns)))
    return bool(first) and not first.startswith("#") and (is_full or fold(first) in ours)


class _Reader:
    def __init__(self, spec: Box, file: str) -> None:
        self._spec, self._file = spec, file
        self.data: dict[str, Any] = {}
        self.layouts: dict[str, Layout] = {}
        self.whole: list[str] = []
        self.problems: list[str] = []

    def add(self, sheet: str, name: str, rows: Rows) -> None:
        section = _section_named(self._spec, name, "sheet")
        if section in self.layouts:
            raise ValueError(
                f"the sheets {self.layouts[section].sheet} and {sheet} are both {section}"
            )
        if not rows:
            return
        self._sheet, known = sheet, columns_of(self._spec, section)
        top = max(rows, key=lambda number: _fields_in(known, rows[number]))
        header = {column: _heading(cell) for column, cell in rows[top].items()}
        if not {"id", "name"} & {*header.values()} and "id" in known:
            self._fault(None, None, "no row has the names of the columns, such as id and name")
            return
        below = {n: cells for n, cells in rows.items() if n > top and cells != rows[top]}
        columns = self._columns(top, header, below, known)
        ours = built_in_data(self._spec).get(section, {}) if "id" in known else {}
        for number in (n for n in rows if n < top and _is_a_card(rows[n], columns, ours)):
            self._fault(number, None, f"this looks like a card, but is above the header, row {top}")
        self._ids = {fold(card.get("name", "")): key for key, card in ours.items()}
        records = {n: self._record(n, cells, columns, known) for n, cells in below.items()}
        if WHOLE in columns and self._is_whole(records, columns[WHOLE]):
            self.whole.append(section)
        places = self._places(
            {n: each for n, each in records.items() if each}, columns, "id" in known
        )
        self.layouts[section] = Layout(sheet, places, columns)
        cards = {card: records[number] for card, number in places.items()}
        self.data[section] = cards if "id" in known else cards.get("", {})

    def _columns(
        self, top: int, header: Mapping[int, str], below: Rows, known: Mapping[str, Any]
    ) -> dict[str, int]:
        used = {column: n for n, cells in reversed(below.items()) for column in cells}
        for column in sorted(used.keys() - header.keys()):
            self._fault(used[column], column, "this column has no heading")
        columns: dict[str, int] = {}
        for column, name in header.items():
            if name in known and columns.setdefault(name, column) != column:
                self._fault(top, column, f"there are two columns {name}")
            elif name not in known and column in used and not _OWN_NOTES.match(name):
                self._fault(
                    top,
                    column,
                    f"there is no field {brief(name)}. {choices(name, known)} {_TO_KEEP}",
                )
        return columns

    def _record(
        self,
        row: int,
        cells: Mapping[int, Any],
        columns: Mapping[str, int],
        known: Mapping[str, Any],
    ) -> dict[str, Any]:
        record: dict[str, Any] = {}
        if as_text(cells.get(columns.get("id", 0), "")).lstrip().startswith("#"):
            return record
        for name, column in columns.items():
            if column in cells:
                try:
                    record[name] = value_of(cells[column], known[name])
                except ValueError as error:
                    self._fault(row, column, f"{name}: {error}")
        return record

    def _is_whole(self, records: Mapping[int, dict[str, Any]], column: int) -> bool:
        """The column says so even with no row left, unless its cells say no."""
        said = {row: record.pop(WHOLE) for row, record in records.items() if WHOLE in record}
        first = next(iter(said.values()), True)
        for row, value in said.items():
            if type(value) is not bool or value != first:
                self._fault(row, column, "whole is about the sheet: TRUE in every row, or FALSE")
                break
        return bool(first)

    def _places(
        self, records: Mapping[int, dict[str, Any]], columns: Mapping[str, int], are_cards: bool
    ) -> dict[str, int]:
        """The row of each card. One with no id is our card of that name, or else a new one."""
        places: dict[str, int] = {}
        for row, record in records.items():
            name = record.get("name", "")
            from_name = self._ids.get(fold(name)) or re.sub(r"[^\w\s-]", "", name)
            card = fold(record.pop("id", from_name)) if are_cards else ""
            if are_cards and not card:
                self._fault(row, columns.get("id"), "a card needs an id or a name")
            elif places.setdefault(card, row) != row:
                what = f"{card} is" if are_cards else "this section has one row, which is"
                self._fault(row, columns.get("id"), f"{what} in row {places[card]} already")
        return places

    def _fault(self, row: int | None, column: int | None, what: str) -> None:
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(f"{_place(self._file, self._sheet, row, column)}: {what}")
