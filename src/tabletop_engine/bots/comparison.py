"""What a comparison of two bots found."""

from __future__ import annotations

from collections import Counter
from math import nan
from typing import Any

from attrs import Factory, define, evolve

from tabletop_engine.bots.rates import known, paired_interval
from tabletop_engine.bots.report import GameRecord, Report
from tabletop_engine.core.content.codec import plain


@define
class Comparison:
    """Two bots on the same seeds and seats."""

    first: Report
    """The first bot's own results. Unless it held every seat, each list has one entry."""
    second: Report
    both: int = 0
    """This and the next two count wins in the pairs of which both games finished."""
    only_first: int = 0
    only_second: int = 0
    open_pairs: Counter[tuple[bool | None, bool | None]] = Factory(Counter)
    """The other pairs, by whether each bot won, with `None` for an unfinished game."""

    def add(self, first: GameRecord, second: GameRecord, seat: int) -> None:
        """Count a pair of games, in which the two bots had `seat`."""
        one, other = (seat in each.winners if each.finished else None for each in (first, second))
        if one is None or other is None:
            self.open_pairs[one, other] += 1
        else:
            self.both += one and other
            self.only_first += one and not other
            self.only_second += other and not one
        for report, record in ((self.first, first), (self.second, second)):
            report.add(_own_part(record, seat) if report.rotating else record)

    @property
    def pairs(self) -> int:
        return self.second.games

    @property
    def wins(self) -> tuple[int, int]:
        return (
            self.both + self.only_first + self.open_pairs[True, None],
            self.both + self.only_second + self.open_pairs[None, True],
        )

    @property
    def difference(self) -> float:
        """The first bot's win rate less the second's. NaN if any game is unfinished."""
        return self.bounds[0] if self.pairs and not self.open_pairs else nan

    @property
    def bounds(self) -> tuple[float, float]:
        """The least and the most that `difference` could be, had every game finished."""
        if not self.pairs:
            return -1.0, 1.0
        least, most = ((ahead - behind) / self.pairs for ahead, behind in self._extremes())
        return least, most

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of `difference`, by Agresti and Min, widened for unfinished games."""
        worst, best = (paired_interval(*each, self.pairs) for each in self._extremes())
        return worst[0], best[1]

    def _extremes(self) -> list[tuple[int, int]]:
        """The pairs that each bot alone wins: if the first has no luck, and if it has it all."""
        extremes = []
        for lucky in (False, True):
            ends = Counter({(True, False): self.only_first, (False, True): self.only_second})
            for (one, other), pairs in self.open_pairs.items():
                ends[lucky if one is None else one, not lucky if other is None else other] += pairs
            extremes.append((ends[True, False], ends[False, True]))
        return extremes

    @property
    def summary(self) -> str:
        """The wins and their difference, in a line."""
        (first, second), (least, most) = self.wins, self.bounds
        interval = "{:+.1%} to {:+.1%}".format(*self.interval)
        if (least, most) == (-1, 1):
            gain = "the difference is unknown"
        elif self.open_pairs:
            gain = f"{least:+.1%} to {most:+.1%} (95% interval {interval})"
        else:
            gain = f"{self.difference:+.1%} ({interval})"
        unfinished = self.first.unfinished, self.second.unfinished
        return (
            f"{self.first.bots[0]} won {first} and {self.second.bots[0]} won {second} of "
            f"{self.pairs} paired games"
            + (", with {} and {} unfinished".format(*unfinished) if any(unfinished) else "")
            + f": {gain}"
        )

    def to_dict(self) -> dict[str, Any]:
        """As JSON data, with `None` for a figure that is not known."""
        names = ("pairs", "wins", "bounds", "interval")
        return {
            **{name: plain(getattr(self, name)) for name in names},
            "difference": known(self.difference),
            "first": self.first.to_dict(),
            "second": self.second.to_dict(),
        }

    def __str__(self) -> str:
        lines = [self.summary]
        for report in (self.first, self.second):
            if report.unfinished:
                lines += [f"{report.bots[0]}: {report.summary}", *map(str, report.failures)]
        return "\n".join(filter(None, [*lines, self.first.stopped]))


def _own_part(record: GameRecord, seat: int) -> GameRecord:
    """The record as if `seat` were the only one, so that a bot gets no credit for its rivals."""
    return evolve(
        record,
        winners=(0,) if seat in record.winners else (),
        scores=record.scores[seat : seat + 1],
        traits=tuple((0, trait) for owner, trait in record.traits if owner == seat),
    )
