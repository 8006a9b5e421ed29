"""The cells of a workbook or a CSV file, before anything is known of what they mean."""

import csv
import io
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeAlias
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from tabletop_engine.core.base.files import read_bytes, read_text
from tabletop_engine.core.content.packs import MAX_PACK_BYTES

MAX_UNZIPPED_BYTES: Final = 20 * 2**20
MAX_ROWS: Final = 20_000
MAX_COLUMNS: Final = 200

Rows: TypeAlias = dict[int, dict[int, Any]]
"""The cells that hold something, by row and by column, both from 1."""


class Formula(str):
    """One whose result the file does not hold. In a column of text, it is text."""


class Failed(NamedTuple):
    """A cell that shows an error, such as #REF!."""

    error: str


def csv_rows(path: Path, how_like_a_header: Callable[[dict[int, Any]], int]) -> Rows:
    """The separator is the one that splits some early line into the names of most fields."""
    text = read_text(path, MAX_PACK_BYTES)
    early = [line[:10_000] for line in text.split("\n", 100)[:100]]

    def fit(separator: str) -> int:
        rows = (next(_reader(line, separator, strict=False), []) for line in early)
        return max(how_like_a_header(dict(enumerate(row))) for row in rows)

    reader, rows = _reader(text, max(",;\t|", key=fit), strict=True), Rows()
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            _add(rows, number, dict(enumerate(cells, 1)))
    except csv.Error as error:
        raise ValueError(
            f'row {number + 1} is not valid CSV, such as by a stray " ({error})'
        ) from None
    return rows


def _reader(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _add(rows: Rows, number: int, cells: dict[int, Any]) -> None:
    filled = {
        column: cell for column, cell in cells.items() if cell is not None and str(cell).strip()
    }
    if filled and (number > MAX_ROWS or max(filled) > MAX_COLUMNS):
        raise ValueError(f"a sheet has at most {MAX_ROWS} rows and {MAX_COLUMNS} columns")
    if filled:
        rows.setdefault(number, {}).update(filled)


def workbook_rows(path: Path) -> dict[str, Rows]:
    """By the name of each sheet."""
    data = io.BytesIO(read_bytes(path, MAX_UNZIPPED_BYTES))
    try:
        size = sum(part.file_size for part in ZipFile(data).infolist())
        if size <= MAX_UNZIPPED_BYTES:
            with warnings.catch_warnings():  # of styles and extensions, which are not needed
                warnings.filterwarnings("ignore", module="openpyxl")
                return dict(_sheets(data))
    except Exception as error:  # a damaged file can fail in any of the readers under openpyxl
        raise ValueError(f"it cannot be read as an .xlsx workbook: {error}") from None
    raise ValueError(f"unzipped, it is larger than the limit of {MAX_UNZIPPED_BYTES // 2**20} MB")


def _sheets(data: io.BytesIO) -> Iterator[tuple[str, Rows]]:
    from openpyxl import load_workbook
    from openpyxl.reader.excel import ExcelReader

    typed = ExcelReader(data, read_only=True, keep_links=False)
    typed.read()
    shown = load_workbook(data, read_only=True, data_only=True, keep_links=False)
    parts = {sheet.name: link.target for sheet, link in typed.parser.find_sheets()}
    for sheet in shown.worksheets:
        rows = Rows()
        both = zip(_cells(typed.wb[sheet.title]), _cells(sheet), strict=True)
        for number, (as_typed, as_shown) in enumerate(both, 1):
            if as_typed:
                _add(rows, number, dict(enumerate(map(_value, as_typed, as_shown), 1)))
        with typed.archive.open(parts[sheet.title]) as part:
            for _, element in iterparse(part):
                if element.tag.endswith("}mergeCell"):
                    _fill_down(rows, element.attrib["ref"])
                element.clear()
        yield sheet.title, rows


def _cells(sheet: Any) -> Any:
    sheet.reset_dimensions()  # other programs may state them wrongly
    return sheet.iter_rows()


def _value(typed: Any, shown: Any) -> Any:
    from openpyxl.utils.escape import unescape

    if typed.data_type == "f" and (shown.data_type == "e" or shown.value is None):
        is_blank = shown.data_type == "str"  # its result is the empty text
        return None if is_blank else Formula(getattr(typed.value, "text", typed.value))
    if shown.data_type == "e":
        return Failed(shown.value)
    return unescape(shown.value) if isinstance(shown.value, str) else shown.value


def _fill_down(rows: Rows, merged: str) -> None:
    """A cell that is merged over several cards' rows holds for each of them."""
    from openpyxl.worksheet.cell_range import CellRange

    area = CellRange(merged)
    if (value := rows.get(area.min_row, {}).get(area.min_col)) is not None:
        for number in range(area.min_row, min(area.max_row, MAX_ROWS) + 1):
            if number in rows:
                rows[number].setdefault(area.min_col, value)
