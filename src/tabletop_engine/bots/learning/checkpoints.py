"""The games of a training that is not finished, kept so that the same call goes on from them."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from tabletop_engine.bots.learning.traces import Trace
from tabletop_engine.core.base.files import replacing_bytes


class Checkpoints:
    """A file for each run of seeds. Its name says all that its games depend on."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._used: list[Path] = []

    def _file(self, identity: str, seeds: range) -> Path:
        self._used.append(self._folder / f"{identity}-{seeds.start}-{seeds.stop}.npz")
        return self._used[-1]

    def read(self, identity: str, seeds: range) -> list[Trace] | None:
        """`None` if they must be played, as when the file is damaged."""
        try:
            with np.load(self._file(identity, seeds)) as file:
                parts = [np.split(file[name], file[f"{name}_ends"])[:-1] for name in Trace._fields]
            rows = zip(*parts, strict=True)
            return [Trace(int(s[0]), bool(w[0]), n.tolist(), *rest) for s, w, n, *rest in rows]
        except (OSError, ValueError, KeyError, EOFError, BadZipFile):
            return None

    def write(self, identity: str, seeds: range, traces: Sequence[Trace]) -> None:
        arrays, rows = {}, [(str(trace.seed), *trace[1:]) for trace in traces]
        for place, name in enumerate(Trace._fields):
            parts = [np.atleast_1d(row[place]) for row in rows]
            arrays[name] = np.concatenate(parts or [np.zeros(0)])
            arrays[f"{name}_ends"] = np.cumsum([*map(len, parts)], dtype=int)
        self._folder.mkdir(exist_ok=True)
        with replacing_bytes(self._file(identity, seeds)) as file:
            np.savez(file, **arrays)  # type: ignore[arg-type]

    def clear(self) -> None:
        for file in self._used:
            file.unlink(missing_ok=True)
        with suppress(OSError):  # it holds another run's too
            self._folder.rmdir()
