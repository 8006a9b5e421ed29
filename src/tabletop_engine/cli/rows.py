"""A game of a simulation as a row, and the rows of a CSV file as games again."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path
from typing import Any, Final

import click
from attrs import evolve, frozen

from tabletop_engine.bots import Failure, GameRecord
from tabletop_engine.bots.by_card import COUNTS, CardUse
from tabletop_engine.bots.rates import known
from tabletop_engine.bots.runs import Run
from tabletop_engine.bots.seating import name_of
from tabletop_engine.core.base.errors import brief
from tabletop_engine.core.base.text import one_line
from tabletop_engine.core.content.codec import plain
from tabletop_engine.core.content.loading import fingerprint

COLUMNS: Final = (
    "run", "seed", "ending", "decisions", "bots", "winners", "scores", "traits", "error",
    "error_seat", "cards", "check",
)  # fmt: skip
_OF_THE_RECORD: Final = ("seed", "ending", "decisions", "bots", "winners", "scores", "traits")
_LONGEST_ERROR: Final = 2000
_LONGEST_LINE: Final = 2**20
_GUARDED: Final = ("=", "+", "-", "@", "'")
"""What begins a formula in a spreadsheet, and the mark that keeps it text."""


@frozen
class Part:
    """One run of the command: there are several with `--vary`."""

    label: str
    run: Run
    identity: str
    """Stands for everything but the seeds that decides how its games go."""

    @classmethod
    def of(cls, label: str, run: Run, bots: object) -> "Part":
        rules = run.setup.rules
        game = [rules.spec.name, fingerprint(rules.spec), version("tabletop-engine")]
        given = [plain(rules.options), [pack.text for pack in rules.packs], run.setup.time_limit]
        given.append(run.setup.keep)
        return cls(label, run, _digest([label, game, given, bots]))

    def row(self, record: GameRecord) -> dict[str, Any]:
        failure = record.failure
        data = {
            **{name: plain(getattr(record, name)) for name in _OF_THE_RECORD},
            "run": self.label,
            "cards": " ".join(f"{card}:{'/'.join(map(str, rest))}" for card, *rest in record.cards),
            "error": failure.error if failure else "",
            "error_seat": failure.seat if failure else None,
        }
        row = {name: data[name] for name in COLUMNS[:-1]}
        return {**row, "check": f"{self.identity}_{_digest(row)}"}


def card_rows(parts: Iterable[Part]) -> Iterator[list[Any]]:
    """A header, and a row for each card of each run."""
    figures = ("games", "wins", "rate", "low", "high")
    sides = [f"{name}_{side}" for side in ("with", "without") for name in figures]
    yield ["run", "card", "deck", *COUNTS, *sides, "never_chosen"]
    for part in parts:
        report = part.run.reports[0]
        unplayed = set(report.never_chosen)
        for row in report.by_card.values():
            cells = [part.label, row.card, row.deck, *(getattr(row, name) for name in COUNTS)]
            for tally in (row.with_it, row.without_it):
                cells += [tally.games, tally.wins, known(tally.rate), *tally.interval]
            yield [*cells, row.card in unplayed]


def _digest(data: object) -> str:
    """It starts with a letter, so that no spreadsheet takes it for a number."""
    return "x" + blake2b(json.dumps(data).encode(), digest_size=5).hexdigest()


def as_written(record: GameRecord) -> GameRecord:
    """The record with only such text as a cell holds, so that it reads back the same."""
    failure = record.failure
    return evolve(
        record,
        ending=_tidy(record.ending),
        traits=tuple((seat, _tidy(trait)) for seat, trait in record.traits),
        failure=failure and evolve(failure, error=_tidy(failure.error[:_LONGEST_ERROR])),
    )


def _tidy(text: str) -> str:
    return " ".join(one_line(text).split())


def csv_line(values: Iterable[Any]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_cell, values))
    return line.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        if all(isinstance(each, (int, float)) for each in value):
            return " ".join(map(str, value))
        value = " ".join(_trait(*each) if isinstance(each, list) else each for each in value)
    if not isinstance(value, str):
        return value
    text = _tidy(value)
    return f"'{text}" if text.startswith(_GUARDED) else text


def _trait(seat: int, trait: str) -> str:
    return f"{seat}:{trait.replace(':', '::')}"


def read_rows(path: Path, parts: Iterable[Part]) -> Iterator[tuple[Part, GameRecord]]:
    """The games in a CSV file, each checked to be the next of its part. A torn row is left out."""
    by_identity = {part.identity: part for part in parts}
    counts = dict.fromkeys(by_identity, 0)
    torn = 0
    try:
        for number, cells in _cells(path):
            whole = re.fullmatch(r"(?i)x[0-9a-f]{10}_x[0-9a-f]{10}", cells["check"])
            # Only the last row can have been cut off in the writing.
            if torn or not (whole or _could_begin_a_row(cells, by_identity.values())):
                raise ValueError(
                    f"line {torn or number} is not a whole row: its check is missing or changed"
                )
            if not whole:
                torn = number
                continue
            try:
                part, record = _game(cells, by_identity, counts)
            except ValueError as error:
                raise ValueError(f"line {number} {error}") from None
            counts[part.identity] += 1
            yield part, record
    except (OSError, ValueError, csv.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise click.ClickException(f"Cannot resume from {path}: {cause}.") from None


def _could_begin_a_row(cells: Mapping[str, str], parts: Iterable[Part]) -> bool:
    """A line of the user's own, such as a total, must not be dropped as if it were torn."""
    label, seed, *rest = (cells[name] for name in COLUMNS)
    label = label.rstrip("\N{REPLACEMENT CHARACTER}")
    seeds = r"-?\d+" if any(rest) else r"-?\d*"
    return bool(re.fullmatch(seeds, seed)) and any(_cell(p.label).startswith(label) for p in parts)


def _cells(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row, with the number of its line."""
    # A cut can fall inside a character. Any other bad byte fails its row's check.
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        header: list[str] = []
        delimiter = ","
        for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), 1):
            if len(line) == _LONGEST_LINE:
                raise ValueError(f"line {number} is too long to be a row")
            if not line.strip().strip(',;\t"\0'):
                continue
            if header:
                cells = dict(enumerate(_split(line, delimiter)))
                if any(cell for place, cell in cells.items() if place >= len(header)):
                    raise ValueError(f"line {number} has more cells than the header")
                yield number, {h: cells.get(n, "") for n, h in enumerate(header)}
                continue
            if ",".join(COLUMNS).startswith(line):  # the header itself was cut off
                return
            delimiter = max(",;\t", key=line.count)
            header = [name.lower() for name in _split(line.strip().rstrip(delimiter), delimiter)]
            if set(header) > set(COLUMNS):
                extra = next(name for name in header if name not in COLUMNS)
                raise ValueError(f"it has a column {brief(extra)}, which would be lost")
            if sorted(header) != sorted(COLUMNS):
                raise ValueError(
                    f"line {number} is not the header that simulate writes, which is "
                    f"{','.join(COLUMNS)} in UTF-8"
                )


def _split(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != "\t"))
    return [cell.strip() for cell in cells]


def _game(
    cells: Mapping[str, str], parts: Mapping[str, Part], counts: Mapping[str, int]
) -> tuple[Part, GameRecord]:
    check = cells["check"].lower()
    part = parts.get(check.partition("_")[0])
    if part is None:
        raise ValueError(
            "is from another run. The game, its options and content, the bots and their files, "
            "the time limit, --by-card and the release must be the same"
        )
    if counts[part.identity] == part.run.total:
        raise ValueError("is past the last game of this run. Give a larger --games")
    seed, lineup = part.run.job(counts[part.identity])
    try:
        bots = tuple(map(name_of, part.run.setup.lineups[lineup]))
        record = _record(cells, bots)
    except (ValueError, OverflowError):
        record = None
    if record is not None and record.seed != seed:
        raise ValueError(
            f"has the seed {record.seed} where {seed} should come. "
            "Give the same --seed, and keep the rows in their order"
        )
    if record is None or part.row(record)["check"] != check:
        raise ValueError("has been changed or moved since it was written")
    return part, record


def _record(cells: Mapping[str, str], bots: tuple[str, ...]) -> GameRecord:
    seed, error = _whole(cells["seed"]), cells["error"].removeprefix("'")
    _, *traits = re.split(r"(?:^| )(\d+):(?=(?:::)*(?!:))", cells["traits"])
    return GameRecord(
        seed,
        cells["ending"].removeprefix("'"),
        _whole(cells["decisions"]),
        bots,
        tuple(map(_whole, cells["winners"].split())),
        tuple(map(float, cells["scores"].split())),
        tuple(
            (int(seat), trait.replace("::", ":"))
            for seat, trait in zip(traits[::2], traits[1::2], strict=True)
        ),
        Failure(seed, _whole(cells["error_seat"]), error, "") if error else None,
        tuple(map(_card_use, cells["cards"].removeprefix("'").split())),
    )


def _card_use(written: str) -> CardUse:
    card, _, counts = written.rpartition(":")
    drawn, offered, chosen, used, seats = map(int, counts.split("/"))
    return CardUse(card, drawn, offered, chosen, used, seats)


def _whole(cell: str) -> int:
    """pandas writes 3.0 for 3 in a column that has gaps."""
    return int(cell) if cell.lstrip("-").isdecimal() else int(float(cell))
