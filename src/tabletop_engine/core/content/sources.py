"""Finding and reading the files that `content=` names."""

import warnings
from os import PathLike
from pathlib import Path
from typing import Final

from tabletop_engine.core.base.errors import ContentError, ContentWarning, brief
from tabletop_engine.core.base.files import read_text
from tabletop_engine.core.content.box import Box
from tabletop_engine.core.content.folders import in_order_of_laying, whole_sections
from tabletop_engine.core.content.packs import (
    MAX_PACK_BYTES,
    MAX_PACK_FILES,
    ContentSource,
    Pack,
    each_source,
    fold,
)
from tabletop_engine.core.content.shape import sections

SHEET_SUFFIXES: Final = (".xlsx", ".xlsm", ".csv", ".tsv")
_OTHER_SHEETS: Final = (".xls", ".xlsb", ".ods", ".numbers")


def read_packs(spec: Box, content: ContentSource) -> tuple[Pack, ...]:
    """Read a file, a folder, or a list of those."""
    packs: list[Pack] = []
    for source in each_source(content):
        if isinstance(source, Pack):
            packs.append(source)
        elif isinstance(source, (str, PathLike)):
            packs += _read(spec, Path(source))
        else:
            raise ContentError(f"content must be a path or a list of paths, not {brief(source)}")
        for pack in packs[-1:]:
            if len(pack.text) > MAX_PACK_BYTES or len(packs) > MAX_PACK_FILES:
                raise ContentError(
                    f"{pack.name}: the limit is {MAX_PACK_FILES} packs, "
                    f"each of {MAX_PACK_BYTES // 2**20} MB"
                )
    return tuple(packs)


def _read(spec: Box, path: Path) -> list[Pack]:
    try:
        if path.is_dir():
            return _read_folder(spec, path)
        if path.suffix.lower() in SHEET_SUFFIXES:
            from tabletop_engine.core.content.sheets.reading import read_sheets  # slow to import

            return [read_sheets(spec, path)]
        if path.suffix.lower() in _OTHER_SHEETS:
            raise ValueError("save this spreadsheet as .xlsx")
        return [Pack(path.name, read_text(path, MAX_PACK_BYTES))]
    except (OSError, ValueError) as error:
        raise ContentError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def _read_folder(spec: Box, folder: Path) -> list[Pack]:
    """Without hidden files and an editor's locks."""
    files = [file for file in folder.iterdir() if not file.name.startswith((".", "~$"))]
    has_toml = any(file.suffix.lower() == ".toml" for file in files)
    files = [file for file in files if _may_be_a_pack(spec, file, has_toml)]
    if not files:
        raise ValueError("this folder has no .toml file and no spreadsheet")
    if len(files) > MAX_PACK_FILES:
        raise ValueError(f"there are more than {MAX_PACK_FILES} files")
    packs, strays = list[Pack](), list[ContentError]()
    for file in sorted(files, key=lambda file: file.name):
        try:
            if file.suffix.lower() == ".txt":
                raise ContentError(f"{file}: if it holds cards, end its name with .toml or .csv")
            packs += _read(spec, file)
        except ContentError as error:
            if not has_toml or file.suffix.lower() == ".toml" or _holds_cards(spec, file):
                raise
            strays.append(error)
    # Only a folder with no whole deck can be older than spreadsheets, and so hold any workbook.
    if strays and any(map(whole_sections, packs)):
        raise strays[0]
    for stray in strays:
        warnings.warn(f"Not read: {stray}", ContentWarning, stacklevel=2)
    return in_order_of_laying(spec, packs)


def _may_be_a_pack(spec: Box, file: Path, is_beside_toml: bool) -> bool:
    suffix, is_named = file.suffix.lower(), fold(file.stem) in sections(spec)
    if suffix in (".csv", ".tsv") and is_beside_toml:  # it may be a simulation's rows
        return is_named or _holds_cards(spec, file)
    if suffix == ".txt":
        return is_named or file.stem.lower().endswith(".toml")
    return suffix in (".toml", *SHEET_SUFFIXES, *_OTHER_SHEETS)


def _holds_cards(spec: Box, file: Path) -> bool:
    from tabletop_engine.core.content.sheets.reading import holds_cards

    return file.suffix.lower() in SHEET_SUFFIXES and holds_cards(spec, file)
