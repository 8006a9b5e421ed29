"""What a comparison of two bots, or of two sets of cards, found."""

from __future__ import annotations

from collections import Counter
from math import nan
from typing import Any, Final

from attrs import Factory, define, evolve, field

from tabletop_engine.bots.rates import known, paired_interval, pairs_needed
from tabletop_engine.bots.report import GameRecord, Report
from tabletop_engine.core.base.errors import SetupError
from tabletop_engine.core.content.codec import plain

_SMALL_DIFFERENCES: Final = (0.05, 0.02, 0.01)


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
        self.count_pair(*(seat in e.winners if e.finished else None for e in (first, second)))
        for report, record in ((self.first, first), (self.second, second)):
            report.add(_own_part(record, seat) if report.rotating else record)

    def count_pair(self, one: bool | None, other: bool | None) -> None:
        if one is None or other is None:
            self.open_pairs[one, other] += 1
        else:
            self.both += one and other
            self.only_first += one and not other
            self.only_second += other and not one

    @property
    def labels(self) -> tuple[str, str]:
        """What to call the two."""
        return self.first.bots[0], self.second.bots[0]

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

    def games_needed(self, difference: float) -> int:
        """The pairs that would show a `difference` such as 0.02 four times in five, by Connor's
        formula, given how often the two games of a pair have ended differently here."""
        if not 0 < abs(difference) < 1:
            raise SetupError(f"A difference is a share such as 0.02, not {difference!r}.")
        unlike = self.only_first + self.only_second + self.open_pairs.total()
        return pairs_needed(abs(difference), (unlike + 1) / (self.pairs + 2))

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
            f"{self.labels[0]} won {first} and {self.labels[1]} won {second} of "
            f"{self.pairs} paired games"
            + (", with {} and {} unfinished".format(*unfinished) if any(unfinished) else "")
            + f": {gain}"
        )

    def to_dict(self) -> dict[str, Any]:
        """As JSON data, with `None` for a figure that is not known."""
        return {**self._figures(), "first": self.first.to_dict(), "second": self.second.to_dict()}

    def _figures(self) -> dict[str, Any]:
        names = ("pairs", "wins", "bounds", "interval")
        figures = {name: plain(getattr(self, name)) for name in names}
        return {**figures, "difference": known(self.difference)}

    def __str__(self) -> str:
        lines = [self.summary]
        for label, report in zip(self.labels, (self.first, self.second), strict=True):
            if report.unfinished:
                lines += [f"{label}: {report.summary}", *map(str, report.failures)]
        return "\n".join(filter(None, [*lines, self.first.stopped or self.second.stopped]))


@define
class ContentComparison(Comparison):
    """Two sets of cards on the same seeds, with the same bots. The difference is their effect."""

    names: tuple[str, str] = field(kw_only=True)
    seat: int = field(kw_only=True)
    """Whose wins are counted. In a cooperative game they are the party's."""

    @property
    def labels(self) -> tuple[str, str]:
        whose = "" if len(self.first.sides) == 1 else f"seat {self.seat} with "
        return whose + self.names[0], whose + self.names[1]

    @property
    def never_chosen(self) -> list[str]:
        """The cards that either side was offered and never played."""
        return list(dict.fromkeys([*self.first.never_chosen, *self.second.never_chosen]))

    @property
    def what_more_would_show(self) -> str:
        needs = (f"{each:.0%} about {self.games_needed(each):,}" for each in _SMALL_DIFFERENCES)
        return f"Paired games to show a difference of {', of '.join(needs)}."

    def findings(self) -> dict[str, Any]:
        """As JSON data, without the two reports."""
        needs = {str(each): self.games_needed(each) for each in _SMALL_DIFFERENCES}
        own = {"names": [*self.names], "seat": self.seat, "never_chosen": self.never_chosen}
        return {**self._figures(), **own, "games_needed": needs}

    def to_dict(self) -> dict[str, Any]:
        return {**super().to_dict(), **self.findings()}

    def __str__(self) -> str:
        sides = zip(self.names, (self.first, self.second), strict=True)
        unplayed = [f"{name}: {each.unplayed_cards}" for name, each in sides if each.never_chosen]
        return "\n".join([super().__str__(), self.what_more_would_show, *unplayed])


def _own_part(record: GameRecord, seat: int) -> GameRecord:
    """The record as if `seat` were the only one, so that a bot gets no credit for its rivals."""
    return evolve(
        record,
        winners=(0,) if seat in record.winners else (),
        scores=record.scores[seat : seat + 1],
        traits=tuple((0, trait) for owner, trait in record.traits if owner == seat),
    )
