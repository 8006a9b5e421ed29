"""No command writes over its own input, over another of its outputs, or over a saved game."""

import os
import sys
from collections.abc import Hashable, Iterable, Iterator, Mapping
from pathlib import Path

import click

from tabletop_engine.core.base.files import read_text
from tabletop_engine.core.content.sources import SHEET_SUFFIXES
from tabletop_engine.core.storage.save_format import MAX_SAVE_BYTES


def check_outputs(outputs: Mapping[str, Path | None], inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work, an output that would cost the user a file.

    The keys of `outputs` are the flags that named them. An input may be a folder of packs.
    """
    inputs = list(inputs)
    folders = {identity(path): path for path in inputs if os.path.isdir(path)}
    read = {identity(path): path for path in (*inputs, *_packs_in(folders.values()))}
    written: dict[Hashable, str] = {}
    for flag, path in outputs.items():
        if path is None or is_stream(path):
            continue
        file, real = identity(path), Path(os.path.realpath(path))
        if file in read:
            raise click.UsageError(f"{flag} would overwrite {read[file]}, which is an input.")
        if _is_pack(real) and (folder := folders.get(identity(real.parent))):
            raise click.UsageError(f"{flag} would write {path} among the packs in {folder}.")
        if file in written:
            raise click.UsageError(f"{written[file]} and {flag} would both write {path}.")
        if holds_a_save(path):
            raise click.UsageError(
                f"{flag} would overwrite {path}, which is a saved game. Choose another name."
            )
        written[file] = flag


def identity(path: Path) -> Hashable:
    """Equal for all the spellings of one file and the links to it, even before it exists."""
    real = os.path.realpath(path)
    try:
        status = os.stat(real)
    except OSError:
        return real.casefold() if sys.platform in ("win32", "darwin") else real
    return status.st_dev, status.st_ino


def is_stream(path: Path) -> bool:
    """Whether it is a pipe or a device, where writing replaces nothing."""
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def holds_a_save(path: Path) -> bool:
    """A save that this release cannot open counts too: it may be newer, or worth mending."""
    try:
        text = read_text(path, MAX_SAVE_BYTES) if os.path.isfile(path) else ""
    except (OSError, ValueError):
        return False
    keys = ('"format"', '"game"', '"tape"')
    return text.lstrip().startswith("{") and all(key in text for key in keys)


def _is_pack(path: Path) -> bool:
    return path.suffix.lower() in (".toml", *SHEET_SUFFIXES) and not path.name.startswith(".")


def _packs_in(folders: Iterable[Path]) -> Iterator[Path]:
    return (path for folder in folders for path in folder.glob("*") if _is_pack(path))
