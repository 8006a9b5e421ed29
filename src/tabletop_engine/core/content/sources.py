"""Finding and reading the files that `content=` names."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Final

from tabletop_engine.core.base.errors import ContentError, ContentWarning, brief
from tabletop_engine.core.base.files import read_text
from tabletop_engine.core.content.box import Box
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
            return _exports_first(spec, [*_read_folder(spec, path)])
        if path.suffix.lower() in SHEET_SUFFIXES:
            from tabletop_engine.core.content.sheets.reading import read_sheets  # slow to import

            return [read_sheets(spec, path)]
        if path.suffix.lower() in _OTHER_SHEETS:
            raise ValueError("save this spreadsheet as .xlsx")
        return [Pack(path.name, read_text(path, MAX_PACK_BYTES))]
    except (OSError, ValueError) as error:
        raise ContentError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def _read_folder(spec: Box, folder: Path) -> Iterator[Pack]:
    """Without hidden files and an editor's locks."""
    files = [file for file in folder.iterdir() if not file.name.startswith((".", "~$"))]
    files = [file for file in files if file.suffix.lower() in (".toml", *SHEET_SUFFIXES)]
    has_toml = any(file.suffix.lower() == ".toml" for file in files)
    if has_toml:  # a CSV file may then be anything, such as a simulation's rows
        files = [
            file
            for file in files
            if file.suffix.lower() not in (".csv", ".tsv") or fold(file.stem) in sections(spec)
        ]
    if not files:
        raise ValueError("this folder has no .toml file and no spreadsheet")
    if len(files) > MAX_PACK_FILES:
        raise ValueError(f"there are more than {MAX_PACK_FILES} files")
    for file in sorted(files, key=lambda file: file.name):
        try:
            yield from _read(spec, file)
        except ContentError as error:
            if not has_toml or file.suffix.lower() == ".toml":
                raise
            # A folder of format 1 may hold any spreadsheet beside its packs.
            warnings.warn(f"Not read: {error}", ContentWarning, stacklevel=2)


def _exports_first(spec: Box, packs: Sequence[Pack]) -> list[Pack]:
    """So that a file which is put beside an export changes it, whatever its name."""
    holders: dict[str, Pack] = {}
    for pack in packs:
        for section in _whole_sections(pack):
            if (other := holders.setdefault(section, pack)) is not pack:
                raise ValueError(f"{other.name} and {pack.name} both hold all of {section}")
    exported = [pack for pack in packs if pack.exported_section in sections(spec)]
    for pack in exported:
        section = pack.exported_section
        # An export without `whole` replaces each card, and would put ours back.
        if holders.get(section, pack) is not pack and "\nreplace = true" in pack.text:
            raise ValueError(f"{holders[section].name} and {pack.name} both hold all of {section}")
    return sorted(packs, key=lambda pack: (pack not in holders.values(), pack not in exported))


def _whole_sections(pack: Pack) -> Iterator[str]:
    if "whole" in pack.text.casefold():
        with suppress(ContentError):  # loading reports it, with the other problems
            for key, value in pack.parse().items():
                if fold(key) == "whole" and isinstance(value, list):
                    yield from (fold(str(section)) for section in value)
