"""Which texts of a pack are ids and which are prose, as the built-in content shows."""

import unicodedata
from collections.abc import Iterator
from typing import Any

from tabletop_engine.core.base.text import one_line, without_controls
from tabletop_engine.core.content.packs import fold


def strings_in(data: Any, under: str = "") -> Iterator[tuple[str, str]]:
    """Every key and string in `data`, each string with the key that it lies under."""
    if isinstance(data, str):
        yield under, data
    elif isinstance(data, list):
        for item in data:
            yield from strings_in(item, under)
    elif isinstance(data, dict):
        for key, item in data.items():
            yield "", key
            yield from strings_in(item, key)


class Spelling:
    def __init__(self, built_in: dict[str, Any]) -> None:
        strings = set(strings_in(built_in))
        self._prose = {"name", "printed", *(key for key, text in strings if key and " " in text)}
        """The keys under which the built-in content has words, rather than ids."""
        self._drawings = {key for key, text in strings if "\n" in text}
        """Those under which it has several lines, such as a tile's squares."""
        self._exact = {text for key, text in strings if key not in self._prose}

    def respelled(self, text: str, key: str) -> str:
        """An id or a keyword in its true spelling; a name or prose as it was typed."""
        text = without_controls(unicodedata.normalize("NFC", text))
        if key == "name":
            return one_line(text).strip()
        if "\n" in text and (key in self._drawings or key in self._prose):
            return text
        if key in self._prose:
            return text.strip()
        return text if text in self._exact else fold(text)

    def is_new_word(self, field: str, word: str) -> bool:
        """Whether it is an id or a keyword that the built-in content does not have."""
        return bool(field and word) and field not in self._prose and word not in self._exact
