"""A game's content as files to start from: a folder of TOML, or a workbook."""

import json
import os
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any, Final

from tabletop_engine.cli.schema import pack_schema
from tabletop_engine.cli.terminal import output_file
from tabletop_engine.core.base.errors import ContentError
from tabletop_engine.core.base.files import replacing_bytes
from tabletop_engine.core.content.loading import content_files
from tabletop_engine.core.content.packs import PACK_FORMAT, SCHEMA_FILE, SCHEMA_LINE
from tabletop_engine.core.content.shape import card_sections
from tabletop_engine.core.play.spec import GameSpec

_WIDEST_COLUMN: Final = 60


def export_folder(spec: GameSpec, data: Mapping[str, Any], folder: Path) -> int:
    """Returns how many files it wrote."""
    files = {f"{section}.toml": as_pack(spec, section, data[section]) for section in data}
    files[SCHEMA_FILE] = json.dumps(pack_schema(spec), indent=1)
    if there := [name for name in files if os.path.lexists(folder / name)]:
        raise ContentError(f"{folder} already has {', '.join(there)}. Choose an empty folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ContentError(f"Cannot make {folder}: {error.strerror}.") from None
    for name, text in files.items():
        with output_file(folder / name) as pack:
            pack.write(text)
    return len(files)


def as_pack(spec: GameSpec, section: str, records: Mapping[str, Any]) -> str:
    """All of one section. Unless a pack has changed it, it keeps its layout and its comments."""
    import tomlkit

    files = [file for name, file in content_files(spec) if name == section]
    ours = tomlkit.parse("\n".join(file.read_text(encoding="utf-8") for file in files))
    table = tomlkit.table(is_super_table=False)
    if ours.unwrap() == records:
        for key, item in ours.body:
            table.raw_append(key, item)
    else:
        table.update(records)
    head = {"format": PACK_FORMAT, "game": spec.name, "whole": [section]}
    return f"{SCHEMA_LINE}\n{tomlkit.dumps(head)}\n{tomlkit.dumps({section: table})}"


def export_workbook(spec: GameSpec, data: Mapping[str, Any], path: Path) -> None:
    from openpyxl import Workbook

    from tabletop_engine.core.content.sheets.reading import WHOLE, columns_of

    if os.path.lexists(path):
        raise ContentError(f"{path} is there already. Choose another name.")
    book = Workbook()
    book.remove(book.worksheets[0])
    for section, records in data.items():
        are_cards = section in card_sections(spec)
        rows = [{"id": card, **each} for card, each in records.items()] if are_cards else [records]
        columns = columns_of(spec, section)
        columns = {
            name: hint for name, hint in columns.items() if name not in ("remove", "replace")
        }
        _fill(book.create_sheet(section), columns, [{**row, WHOLE: True} for row in rows])
    book.save(written := BytesIO())
    try:
        with replacing_bytes(path) as file:
            file.write(written.getvalue())
    except OSError as error:
        raise ContentError(f"Cannot write {path}: {error.strerror}.") from None


def _fill(sheet: Any, columns: Mapping[str, Any], rows: list[dict[str, Any]]) -> None:
    from openpyxl.styles import Font

    from tabletop_engine.core.content.sheets.cells import EMPTY_TEXT, kind_of

    sheet.freeze_panes = "B2"
    for column, (name, hint) in enumerate(columns.items(), 1):
        heading = sheet.cell(1, column, name)
        heading.font, whole_column = Font(bold=True), sheet.column_dimensions[heading.column_letter]
        # So that what is typed later stays as it is: 00, 1-3, =Ace=.
        style = "General" if kind_of(hint) in (int, float, bool) else "@"
        whole_column.number_format, widest = style, len(name)
        for number, row in enumerate(rows, 2):
            value = row.get(name)
            value = _inline(value).as_string() if isinstance(value, (list, dict)) else value
            cell = sheet.cell(number, column, EMPTY_TEXT if value == "" else value)
            cell.number_format, widest = style, max(widest, len(str(value)))
            if isinstance(value, str):
                cell.data_type = "s"  # openpyxl takes text that starts with = for a formula
        whole_column.width = min(widest + 2, _WIDEST_COLUMN)


def _inline(value: Any) -> Any:
    import tomlkit

    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(item) for key, item in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return tomlkit.item(value)
