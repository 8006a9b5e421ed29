"""The files that `simulate` writes. One that fails costs neither the others nor the table."""

import json
import os
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from itertools import count
from pathlib import Path
from shutil import copyfile, copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any

import click
from attrs import evolve

from tabletop_engine.bots import Comparison, ContentComparison, GameRecord
from tabletop_engine.bots.report import MAX_FAILURES_KEPT
from tabletop_engine.cli.charts import report_page
from tabletop_engine.cli.outputs import identity, is_stream
from tabletop_engine.cli.rows import COLUMNS, Part, as_written, card_rows, csv_line, read_rows
from tabletop_engine.cli.terminal import output_file
from tabletop_engine.core.base.files import replacing


def cards_beside(csv: Path | None) -> Path | None:
    """The file for the table of cards, which has other columns than that of games."""
    return None if csv is None or is_stream(csv) else csv.with_stem(f"{csv.stem}-cards")


class ResultFiles(ExitStack):
    """No game is held in memory, and no draft lies about while games are played."""

    def __init__(
        self,
        as_csv: Path | None,
        as_json: Path | None,
        as_html: Path | None,
        failures: Path | None,
        cards: Path | None,
    ) -> None:
        super().__init__()
        self._csv_path, self._json_path, self._html_path = as_csv, as_json, as_html
        self._failures, self._cards_path = failures, cards
        self._paths = [path for path in (as_csv, as_json, as_html, cards) if path]
        self._csv: FileIO | None = None
        self._json_rows: IO[str] | None = None
        self.problems: list[str] = []
        """A line for each write that failed."""
        for path in self._paths:
            _check_writable(path)

    def resume(self, parts: Sequence[Part]) -> None:
        """Count the games that the CSV file has, and go on with that file."""
        path = self._csv_path
        if path is None or not path.exists():
            return
        kept = {id(report): 0 for part in parts for report in part.run.reports}
        for part, record in read_rows(path, parts):
            report = part.run.reports[part.run.played % len(part.run.reports)]
            if record.failure and self._json_path and kept[id(report)] < MAX_FAILURES_KEPT:
                kept[id(report)] += 1
                record = _with_its_save(part, record)
            part.run.add(record)
            self._keep_for_json(part.row(record))
        with output_file(path) as file:  # without a torn row, or a spreadsheet's layout
            file.write(csv_line(COLUMNS))
            file.writelines(csv_line(p.row(each).values()) for p, each in read_rows(path, parts))
        with self._writing(path):
            self._csv = self.enter_context(FileIO(path, "a"))

    def spare_other_rows(self, parts: Sequence[Part]) -> Path | None:
        """Copy a CSV file of games that this run will not write again. Returns where to."""
        path = self._csv_path
        if path is None or not path.is_file():
            return None
        try:
            deque(read_rows(path, parts), 0)
            return None
        except click.ClickException:
            copies = (path.with_stem(f"{path.stem}-earlier-{number}") for number in count(1))
            copy = next(each for each in copies if not os.path.lexists(each))
        try:
            with path.open("rb") as earlier:
                if not earlier.readline(200).startswith(b"run,seed,ending,"):
                    return None
            return Path(copyfile(path, copy))
        except OSError as error:
            raise click.ClickException(f"Cannot keep {path}: {error.strerror}.") from None

    def add(self, part: Part, record: GameRecord) -> None:
        """Write the game that `part` has just counted."""
        if record.failure and record.failure.save and self._failures:
            path = self._place_for_save(self._failures, part, record.seed, record.failure.save)
            with self._writing(path), replacing(path) as file:
                file.write(record.failure.save)
        if self._csv_path or self._json_path:
            row = part.row(record)
            self._keep_for_json(row)
            if self._csv_path:
                with self._writing(self._csv_path):
                    self._append(self._csv_path, csv_line(row.values()))

    def finish(self, parts: Sequence[Part], differences: Sequence[ContentComparison]) -> None:
        results = {part.label: part.run.result for part in parts}
        if self._html_path:
            with self._writing(self._html_path), replacing(self._html_path) as file:
                file.write(report_page(results, differences))
        if self._cards_path:
            with self._writing(self._cards_path), replacing(self._cards_path) as file:
                file.writelines(map(csv_line, card_rows(parts)))
        if self._json_path:
            totals = [{"run": label, **result.to_dict()} for label, result in results.items()]
            with self._writing(self._json_path), replacing(self._json_path) as file:
                file.write('{"rows": [')
                if self._json_rows:
                    self._json_rows.seek(0)
                    copyfileobj(self._json_rows, file)
                file.write(f'\n],\n"reports": {json.dumps(totals, indent=1)}')
                if found := [each.findings() for each in differences]:
                    file.write(f',\n"differences": {json.dumps(found, indent=1)}')
                file.write("}\n")

    @contextmanager
    def _writing(self, path: Path) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.problems.append(f"Cannot write {path}: {error.strerror}.")

    def _append(self, path: Path, line: str) -> None:
        """Each row goes straight to the file, so that it outlives even SIGKILL."""
        if self._csv is None:
            line = csv_line(COLUMNS) + line
            if not is_stream(path):
                path = path.resolve()
                with replacing(path) as file:  # an older file is kept until there is a game
                    file.write(line)
                line = ""
            self._csv = self.enter_context(FileIO(path, "a"))
        data, written = line.encode(), 0
        try:
            while written < len(data):
                written += self._csv.write(data[written:])
        except OSError:
            with suppress(OSError):
                self._csv.truncate(self._csv.tell() - written)
            raise

    def _keep_for_json(self, row: dict[str, Any]) -> None:
        path, self._json_path = self._json_path, None  # with a row missing it is not to be written
        if path:
            with self._writing(path):
                separator = ",\n" if self._json_rows else "\n"
                if self._json_rows is None:
                    self._json_rows = self.enter_context(_scratch_file())
                self._json_rows.write(separator + json.dumps(row))
                self._json_path = path

    def _place_for_save(self, folder: Path, part: Part, seed: int, save: str) -> Path:
        """A name that says which game it is, and that no other file has."""
        run = part.run
        label = re.sub(r"[^\w=.+-]+", "_", part.label)[:50]
        side = ("second", "first")[run.played % 2] if isinstance(run.result, Comparison) else ""
        stem = "-".join(filter(None, [label, f"seed-{seed}", side]))
        taken = [identity(path) for path in self._paths]
        paths = (folder / (f"{stem}-{n}.json" if n > 1 else f"{stem}.json") for n in count(1))
        return next(p for p in paths if identity(p) not in taken and _is_free_for(p, save))


@contextmanager
def _scratch_file() -> Iterator[IO[str]]:
    """It has no name, so nothing is left of it however the process ends."""
    file = TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115
    try:
        yield file
    finally:
        with suppress(OSError):  # closing tries again to write what a full disk refused
            file.close()


def _is_free_for(path: Path, save: str) -> bool:
    if not os.path.lexists(path):
        return True
    with suppress(OSError):
        data = save.encode()
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    return False


class _OnlyTrying(Exception):
    pass


def _check_writable(path: Path) -> None:
    """So that a wrong path is found before the games are played, and not after."""
    if not is_stream(path):
        with suppress(_OnlyTrying), output_file(path):
            raise _OnlyTrying


def _with_its_save(part: Part, record: GameRecord) -> GameRecord:
    """A row holds no save, so the game is played again. A bot may not fail the same way twice."""
    again = as_written(part.run.setup.play(part.run.job(part.run.played)))
    return evolve(record, failure=again.failure) if part.row(again) == part.row(record) else record
