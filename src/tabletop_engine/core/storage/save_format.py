"""The text of a save: its limits, its checksum, its keys, and the migration of older formats."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from hashlib import blake2b
from itertools import islice
from typing import Any, Final, Literal

from attrs import field, frozen
from attrs.validators import ge

from tabletop_engine.core.base.errors import SaveError, brief
from tabletop_engine.core.base.files import nesting_exceeds
from tabletop_engine.core.content.packs import MAX_PACK_BYTES, MAX_PACK_FILES, Pack
from tabletop_engine.core.model.decision import Result
from tabletop_engine.core.storage.declarations import INSTALLED

SAVE_FORMAT: Final = 2
MAX_GAME_BYTES: Final = 64 * 2**20
"""Of a save without its packs, which have limits of their own."""
MAX_SAVE_BYTES: Final = MAX_GAME_BYTES + 3 * MAX_PACK_FILES * MAX_PACK_BYTES
"""JSON's escapes can make a pack's text three times as long."""
MAX_NESTING: Final = 100


@frozen
class SavedChance:
    mode: Literal["seeded", "explicit"]
    seed: str
    """Text, because other JSON tools round large integers."""
    cursor: int = field(validator=ge(0))


@frozen
class Question:
    seat: int
    kind: str


@frozen
class SavedAnswer(Question):
    label: str


@frozen
class PendingQuestion(Question):
    options: tuple[str, ...]
    about: str


@frozen(kw_only=True)
class Envelope:
    """The parts of a save that are the same in every game. `docs/saves.md` explains each."""

    game: str
    declaration: str
    revision: int = field(validator=ge(0))
    built_in_content: str
    packs: tuple[Pack, ...]
    chance: SavedChance
    decisions: int
    result: Result | None
    tape: tuple[SavedAnswer, ...]
    pending: PendingQuestion | None
    invariants: tuple[str, ...]
    history_gap: str | None
    history: tuple[str | tuple[str, int], ...]
    questions: tuple[Question, ...]
    asked: tuple[int | None, ...]


def _from_format_1(data: dict[str, Any]) -> dict[str, Any]:
    unrecorded = {
        "pending": None,
        "table": None,
        "invariants": [],
        "questions": [],
        "asked": [None] * len(data["history"]),
    }
    return {**data, **unrecorded, "declaration": INSTALLED, "revision": 0}


MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {1: _from_format_1}
"""For each older format, the function that turns its data into the next format's."""


def sealed(data: dict[str, Any]) -> str:
    """`data` as the text of a save. What could not be read again is not written."""
    data = {"format": SAVE_FORMAT, **data}
    text = json.dumps({**data, "checksum": checksum(data)}, separators=(",", ":"))
    _check_size(text)
    _check_nesting(data)
    return text


def unsealed(text: str | bytes) -> dict[str, Any]:
    """The data of a save that is whole, with its `format`."""
    if not isinstance(text, (str, bytes)):
        raise SaveError(f"A save is JSON text, not {brief(text)}. For a file, use load(path).")
    _check_size(text)
    try:
        data = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except ValueError as error:
        raise SaveError(f"This is not a whole save: its JSON is broken ({error}).") from None
    except RecursionError:
        raise SaveError(_TOO_DEEP) from None
    _check_nesting(data)
    if not isinstance(data, dict) or type(data.get("format")) is not int or data["format"] < 1:
        raise SaveError("This is not a save: it has no format number.")
    if data["format"] > SAVE_FORMAT:
        raise SaveError(
            f"This save has format {data['format']}, which is newer than this release reads "
            f"({SAVE_FORMAT}). Upgrade tabletop-engine."
        )
    if data.pop("checksum", None) != checksum(data):
        raise SaveError(
            "This save was damaged or edited: its checksum does not match. To set up a position "
            "of your own, use tabletop_engine.testing.scenario."
        )
    return data


def in_current_format(data: dict[str, Any]) -> dict[str, Any]:
    for version in range(data.pop("format"), SAVE_FORMAT):
        data = MIGRATIONS[version](data)
    return data


def checksum(data: dict[str, Any]) -> str:
    """Detects damage and edits, whatever the layout of the JSON. It is not a signature."""
    body = _canonical({key: value for key, value in data.items() if key != "checksum"})
    return blake2b(json.dumps(body, sort_keys=True).encode(), digest_size=16).hexdigest()


def _canonical(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _canonical(item) for key, item in value.items()}
    if isinstance(value, list):
        return [item if type(item) in (str, int) else _canonical(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


_TOO_DEEP: Final = f"This save nests more than {MAX_NESTING} deep."
_PACK_TEXT: Final = re.compile(r'"text"\s*:\s*"(?:[^"\\]++|\\.)*+')


def _check_nesting(data: Any) -> None:
    if nesting_exceeds(data, MAX_NESTING):
        raise SaveError(_TOO_DEEP)


def _check_size(text: str | bytes) -> None:
    """Made before parsing, which takes many times the text's size in memory."""
    size = len(text)
    if MAX_GAME_BYTES < size <= MAX_SAVE_BYTES:
        packs = _PACK_TEXT.finditer(text if isinstance(text, str) else text.decode("latin-1"))
        size -= sum(pack.end() - pack.start() for pack in islice(packs, MAX_PACK_FILES))
    if size > MAX_GAME_BYTES:
        raise SaveError(
            f"This save is larger than the limit of {MAX_GAME_BYTES // 2**20} MB besides its packs."
        )
