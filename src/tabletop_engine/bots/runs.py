"""A simulation under way: which games it has, and the totals of those played so far."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from tabletop_engine.bots.by_card import CardTotals
from tabletop_engine.bots.comparison import Comparison, ContentComparison
from tabletop_engine.bots.recording import Keep, asked_to_exit
from tabletop_engine.bots.report import GameRecord, Report
from tabletop_engine.bots.seating import BotLike, make_bot, name_of, per_seat
from tabletop_engine.bots.time_limit import check_time_limit
from tabletop_engine.bots.workers import Job, Setup, WorkerLost, results
from tabletop_engine.core.base.errors import SetupError, require_among, require_count
from tabletop_engine.core.play.rules import Rules

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Stop(Exception):
    """Ends a run early, for the reason given, with the totals so far."""


class Run(ABC):
    """Games are counted in a fixed order, so `played` says where a run is to go on from."""

    result: Report | Comparison
    reports: Sequence[Report]

    def __init__(self, setup: Setup, seed: int, total: int) -> None:
        check_time_limit(setup.time_limit)
        total = int(total)
        for bot in {id(bot): bot for lineup in setup.lineups for bot in lineup}.values():
            try:
                make_bot(setup.rules.spec, bot)
            except SystemExit:
                raise SetupError(f"{name_of(bot)} called sys.exit() as it was made.") from None
        self.setup, self.seed, self.total, self.played = setup, seed, total, 0

    @abstractmethod
    def job(self, number: int) -> Job: ...

    @abstractmethod
    def _count(self, record: GameRecord) -> None: ...

    def add(self, record: GameRecord) -> None:
        """Count the next game."""
        self._count(record)
        self.played += 1

    def play(
        self,
        workers: int | None,
        executor: Executor | None = None,
        on_game: Callable[[GameRecord], object] | None = None,
        fetch: Callable[[Iterator[GameRecord]], GameRecord] = next,
    ) -> None:
        """Play the games that are left, or set `stopped`. All the waiting is done in `fetch`."""
        require_count("workers", 1 if workers is None else workers)
        try:
            with closing(self._records(workers, executor)) as played:
                while self.played < self.total:
                    self.add(record := fetch(played))
                    if on_game is not None:
                        on_game(record)
                    if asked_to_exit(record):
                        raise Stop(f"A bot called sys.exit() in the game of seed {record.seed}.")
                next(played, None)  # lets the workers end in their own way
        except KeyboardInterrupt:
            self._stop("Interrupted.")
        except (Stop, WorkerLost) as error:
            self._stop(str(error))

    def _records(
        self, workers: int | None, executor: Executor | None
    ) -> Generator[GameRecord, None, None]:
        jobs = map(self.job, range(self.played, self.total))
        return results(Setup.play, self.setup, jobs, self.total - self.played, workers, executor)

    def _stop(self, why: str) -> None:
        for report in self.reports:
            report.stopped = why


def _report(rules: Rules, bots: Sequence[BotLike]) -> Report:
    return Report(
        rules.spec.name,
        tuple(map(name_of, bots)),
        cooperative=rules.spec.cooperative(rules.options),
        referees=tuple(sorted(rules.spec.referees(rules.options))),
    )


class PlainRun(Run):
    """A game for each seed, with the same bots."""

    result: Report

    def __init__(
        self,
        rules: Rules,
        bots: BotLike | Sequence[BotLike],
        games: int,
        seed: int,
        time_limit: float | None,
        keep: Keep = "result",
    ) -> None:
        require_count("games", games)
        seated = per_seat(rules, bots)
        super().__init__(Setup(rules, [seated], time_limit, keep), seed, games)
        self.result = _report(rules, seated)
        self.result.cards = CardTotals.of(rules) if keep == "cards" else None
        self.reports = [self.result]

    def job(self, number: int) -> Job:
        return self.seed + number, 0

    def _count(self, record: GameRecord) -> None:
        self.result.add(record)


class ContentRun(PlainRun):
    """One of several runs on the same seeds, each with other cards."""

    def __init__(
        self,
        rules: Rules,
        bots: BotLike | Sequence[BotLike],
        games: int,
        seed: int,
        time_limit: float | None,
        name: str,
        seat: int | None = None,
    ) -> None:
        """The wins are those of `seat`, by default the first that can win."""
        super().__init__(rules, bots, games, seed, time_limit, "cards")
        players = [each for side in self.result.sides for each in side.seats]
        require_among(players[0] if seat is None else seat, players, "a seat that can win")
        self._name, self._seat = name, players[0] if seat is None else seat
        self._won: list[bool | None] = []

    def _count(self, record: GameRecord) -> None:
        super()._count(record)
        self._won.append(self._seat in record.winners if record.finished else None)

    def against(self, other: ContentRun) -> ContentComparison:
        found = ContentComparison(
            self.result, other.result, names=(self._name, other._name), seat=self._seat
        )
        for pair in zip(self._won, other._won, strict=False):
            found.count_pair(*pair)
        return found


class PairedRun(Run):
    """Two games for each seed, one with each of `pair`, which take turns at the seats that can win.

    In a cooperative game they hold every seat. Otherwise `against` holds the rest.
    """

    result: Comparison

    def __init__(
        self,
        rules: Rules,
        pair: tuple[BotLike, BotLike],
        against: BotLike,
        games: int,
        seed: int,
        time_limit: float | None,
    ) -> None:
        require_count("games", games)
        together, seats = rules.spec.cooperative(rules.options), range(rules.seats)
        self._seats = [seat for seat in seats if seat not in rules.spec.referees(rules.options)]
        lineups = [
            [bot if together or seat == own else against for seat in seats]
            for own in self._seats
            for bot in pair
        ]
        super().__init__(Setup(rules, lineups, time_limit), seed, 2 * games)
        self.reports = [
            _report(rules, [bot] * rules.seats)
            if together
            else Report(rules.spec.name, (name_of(bot),), rotating=True)
            for bot in pair
        ]
        self.result = Comparison(self.reports[0], self.reports[1])

    def job(self, number: int) -> Job:
        return self.seed + number // 2, number % len(self.setup.lineups)

    def _count(self, record: GameRecord) -> None:
        pair, is_second = divmod(self.played, 2)
        if is_second:
            self.result.add(self._first, record, self._seats[pair % len(self._seats)])
        else:
            self._first: GameRecord = record
