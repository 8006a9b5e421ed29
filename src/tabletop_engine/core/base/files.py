"""Reading and writing users' files."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO, TextIO

import webencodings


def read_bytes(path: Path, limit: int) -> bytes:
    too_large = ValueError(f"it is larger than the limit of {limit // 2**20} MB")
    if path.stat().st_size > limit:
        raise too_large
    data = bytearray()
    with path.open("rb") as file:  # a pipe has no size
        while chunk := file.read(2**20):
            data += chunk
            if len(data) > limit:
                raise too_large
    return bytes(data)


def read_text(path: Path, limit: int) -> str:
    """The text of a UTF-8 or UTF-16 file. Raises `OSError` or `ValueError` with the cause."""
    data = read_bytes(path, limit)
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        advice = 'save the file as UTF-8 (in Excel, as "CSV UTF-8" or .xlsx)'
        raise ValueError(f"line {line} is not UTF-8 text: {advice}") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Replace a file in one step, so that a crash or a full disk leaves the old one whole."""
    with replacing_bytes(path) as file:
        text = TextIOWrapper(file, encoding="utf-8", newline="", write_through=True)
        yield text
        text.detach()


@contextmanager
def replacing_bytes(path: Path) -> Iterator[BinaryIO]:
    if path.exists() and not (path.is_file() or path.is_dir()):  # a pipe or a device
        with path.open("wb") as file:
            yield file
        return
    path = path.resolve()
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "it is a folder", str(path))
    # Replacing needs no right to write to the file, and nor does the superuser.
    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "it is read-only", str(path))
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def nesting_exceeds(data: Any, limit: int) -> bool:
    """Whether lists and dicts nest more than `limit` deep."""
    level = [data]
    for _ in range(limit + 1):
        level = [
            item
            for value in level
            if isinstance(value, (list, dict))
            for item in (value.values() if isinstance(value, dict) else value)
        ]
        if not level:
            return False
    return True
