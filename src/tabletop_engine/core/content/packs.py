"""Content packs: a user's TOML files, laid over a game's built-in content."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from os import PathLike
from typing import Any, Final, TypeAlias

from attrs import frozen

from tabletop_engine.core.base.errors import ContentError
from tabletop_engine.core.base.files import nesting_exceeds
from tabletop_engine.core.base.text import one_line

PACK_FORMAT: Final = 1
MAX_PACK_BYTES: Final = 2 * 2**20
MAX_PACK_FILES: Final = 200
MAX_NESTING: Final = 32
SCHEMA_FILE: Final = "pack.schema.json"
SCHEMA_LINE: Final = f"#:schema ./{SCHEMA_FILE}"
"""The first line of each exported file. TOML editors read it."""


@frozen
class Pack:
    """One file of content, or content given as text. Saves embed it, so `name` holds no folder."""

    name: str
    text: str

    @property
    def exported_section(self) -> str:
        """What it holds, if it is a file of an export and has kept its name."""
        return re.split(r"[-. (]", self.name)[0] if self.text.startswith(SCHEMA_LINE) else ""

    @property
    def may_be_an_export(self) -> bool:
        return self.text.startswith(SCHEMA_LINE)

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

    def where(self, *keys: str) -> str:
        """The file, with the line on which the deepest of these nested keys can be found."""
        text, found = _keys_only(self.text), None
        for key in map(fold, keys):
            # The key comes first, and what must precede it after, because that is much quicker.
            pattern = re.compile(rf"{re.escape(key)}(?<=[\n\[.{{,].{{{len(key)}}})[\].=]")
            if match := pattern.search(text, found or 0):
                found = text.rfind("\n", 0, match.start())
        line = None if found is None else text.count("\n", 0, found + 1)
        return f"{self.name}:{line}" if line else self.name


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


def each_source(content: ContentSource) -> Sequence[Any]:
    return content if isinstance(content, (list, tuple)) else [] if content is None else [content]


def name_of_content(content: ContentSource) -> str:
    names = [each.name if isinstance(each, Pack) else str(each) for each in each_source(content)]
    return one_line(" + ".join(names)) or "built-in"
