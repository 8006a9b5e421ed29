"""Content packs: a user's TOML files, laid over a game's built-in content."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, Final, TypeAlias

from attrs import frozen

from tabletop_engine.core.base.errors import ContentError, brief
from tabletop_engine.core.base.files import nesting_exceeds, read_text

PACK_FORMAT: Final = 1
MAX_PACK_BYTES: Final = 2 * 2**20
MAX_PACK_FILES: Final = 200
MAX_NESTING: Final = 32


@frozen
class Pack:
    """One file of content, or content given as text. Saves embed it, so `name` holds no folder."""

    name: str
    text: str

    def parse(self) -> dict[str, Any]:
        # The parser takes quadratic time over a key of very many parts.
        if re.search(r"(?m)^[ \t\[]*+(?:[^\n.=#,]*+\.){100}", self.text):
            raise ContentError(f"{self.name}: it nests more than {MAX_NESTING} deep")
        try:
            data = tomllib.loads(self.text.replace("\N{NO-BREAK SPACE}", " "))
        except ValueError as error:
            raise ContentError(f"{self.name}: this is not valid TOML: {error}") from None
        except RecursionError:
            raise ContentError(f"{self.name}: it nests more than {MAX_NESTING} deep") from None
        if nesting_exceeds(data, MAX_NESTING):
            raise ContentError(f"{self.name}: it nests more than {MAX_NESTING} deep")
        return data

    def line_of(self, *keys: str) -> int | None:
        """The line on which the deepest of these nested keys can be found."""
        text, found = _keys_only(self.text), None
        for key in map(fold, keys):
            # The key comes first, and what must precede it after, because that is much quicker.
            pattern = re.compile(rf"{re.escape(key)}(?<=[\n\[.{{,].{{{len(key)}}})[\].=]")
            if match := pattern.search(text, found or 0):
                found = text.rfind("\n", 0, match.start())
        return None if found is None else text.count("\n", 0, found + 1)


@lru_cache(maxsize=2)
def _keys_only(text: str) -> str:
    """Each line folded and after a newline, with no spaces or quotation marks round its keys."""
    lines = (re.sub(r"[\"']", " ", line) for line in text.split("\n"))
    return "".join("\n" + re.sub(r"_?([][.{},=])_?", r"\1", fold(line)) for line in lines)


ContentSource: TypeAlias = (
    "str | PathLike[str] | Pack | Sequence[str | PathLike[str] | Pack] | None"
)


def fold(name: str) -> str:
    """An id or keyword as a person might type it, in its one true spelling."""
    return "_".join(name.casefold().split())


def read_packs(content: ContentSource) -> tuple[Pack, ...]:
    """Read a file, a folder of `*.toml` files (in order of name), or a list of those."""
    if content is None:
        return ()
    packs: list[Pack] = []
    for source in content if isinstance(content, (list, tuple)) else [content]:
        if isinstance(source, Pack):
            if len(source.text) > MAX_PACK_BYTES or len(packs) >= MAX_PACK_FILES:
                raise ContentError(
                    f"{source.name}: the limit is {MAX_PACK_FILES} packs, "
                    f"each of {MAX_PACK_BYTES // 2**20} MB"
                )
            packs.append(source)
            continue
        if not isinstance(source, (str, PathLike)):
            raise ContentError(f"content must be a path or a list of paths, not {brief(source)}")
        path = Path(source)
        try:
            files = _toml_files(path) if path.is_dir() else [path]
            if len(packs) + len(files) > MAX_PACK_FILES:
                raise ValueError(f"there are more than {MAX_PACK_FILES} files")
            for path in files:
                packs.append(Pack(path.name, read_text(path, MAX_PACK_BYTES)))
        except (OSError, ValueError) as error:
            raise ContentError(f"{path}: {getattr(error, 'strerror', None) or error}") from None
    return tuple(packs)


def _toml_files(folder: Path) -> list[Path]:
    files = [f for f in folder.iterdir() if f.suffix.lower() == ".toml" and f.name[0] != "."]
    if not files:
        raise ValueError("this folder has no .toml file")
    return sorted(files, key=lambda file: file.name)
