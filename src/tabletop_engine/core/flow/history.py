"""The entries of a tape, and the history of a game as chunks that its clones share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import blake2b
from typing import Any, Final, NamedTuple

from attrs import frozen

from tabletop_engine.core.model.decision import CHANCE, EVERYONE
from tabletop_engine.core.model.events import HIDDEN


class Answer(NamedTuple):
    """An answer, with the question that took it. A die or draw that all saw is taped bare."""

    seat: int | None
    """`None` in a history from a save of format 1, which did not record the questions."""
    kind: str
    value: Any
    """An action, a face or a card. In a history that was read from a save, its label."""
    seen_by: int = EVERYONE

    @property
    def label(self) -> str:
        return str(self.value)


shared_answer: Final = cache(Answer)
"""`Answer(...)`, made once, so that a long history holds only references. Like actions, the
answers that there can be are few."""


def as_answer(entry: Any) -> Answer:
    return entry if type(entry) is Answer else Answer(CHANCE, "", entry)


@frozen
class Gap:
    """Stands for a past that is not kept: an arranged table's, or a sample's."""

    digest: str


@frozen
class Redeal(Gap):
    """At this point, deal again whatever `seat` cannot see."""

    seat: int
    seed: int


class History:
    """The answers given before a checkpoint."""

    __slots__ = ("_digests", "entries", "parent")

    def __init__(self, parent: History | None, entries: Sequence[Any]) -> None:
        self.parent = parent
        self.entries = tuple(entries)
        self._digests: dict[int, str] | None = None

    def extended(self, tape: Sequence[Any], redealt: bool) -> History:
        """This history and then `tape`. What came before a re-deal is dropped: it is the truth."""
        if redealt:
            last = max(i for i, entry in enumerate(tape) if type(entry) is Redeal)
            return History(None, (Gap(tape[last].digest), *tape[last + 1 :]))
        return History(self, tape) if tape else self

    def all_entries(self) -> list[Any]:
        chunks = []
        chunk: History | None = self
        while chunk is not None:
            chunks.append(chunk.entries)
            chunk = chunk.parent
        return [entry for entries in reversed(chunks) for entry in entries]

    def digest(self, seat: int) -> str:
        """A hash of what `seat` saw happen, however the entries are cut into chunks."""
        unread: list[History] = []
        chunk: History | None = self
        while chunk is not None and seat not in (chunk._digests or ()):
            unread.append(chunk)
            chunk = chunk.parent
        digest = chunk._digests[seat] if chunk is not None and chunk._digests else ""
        for chunk in reversed(unread):
            digest = extend_digest(digest, chunk.entries, seat)
            chunk._digests = {**(chunk._digests or {}), seat: digest}
        return digest

    def __reduce__(self) -> tuple[Any, ...]:
        return History, (None, self.all_entries())


def extend_digest(digest: str, entries: Iterable[Any], seat: int) -> str:
    for entry in entries:
        if isinstance(entry, Gap):
            digest = entry.digest
            continue
        if type(entry) is Answer:
            entry = entry.value if entry.seen_by >> seat & 1 else HIDDEN
        digest = blake2b(f"{digest} {entry}".encode(), digest_size=12).hexdigest()
    return digest
