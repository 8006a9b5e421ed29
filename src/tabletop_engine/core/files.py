"""Reading and writing users' files."""

import codecs
import os
import shutil
import uuid
from pathlib import Path
from typing import Any


def read_text(path: Path, limit: int) -> str:
    """The text of a UTF-8 or UTF-16 file. Raises `OSError` or `ValueError` with the cause."""
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise ValueError(f"it is larger than the limit of {limit // 2**20} MB")
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} is not UTF-8 text: save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_text(path: Path, text: str) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one whole."""
    path = path.resolve()
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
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
