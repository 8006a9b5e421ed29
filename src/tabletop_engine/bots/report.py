"""What a simulation found. A report keeps totals, so its size does not grow with the games."""

from __future__ import annotations

from collections import Counter
from math import sqrt
from typing import Any, Final

from attrs import Factory, define, frozen

from tabletop_engine.core.codec import plain

Z_95: Final = 1.959963984540054
MAX_FAILURES_KEPT: Final = 10


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a win rate."""
    if not games:
        return 0.0, 1.0
    rate, weight = wins / games, Z_95**2 / games
    centre = (rate + weight / 2) / (1 + weight)
    half = sqrt(rate * (1 - rate) * weight + weight**2 / 4) / (1 + weight)
    return (centre - half if wins else 0.0), (centre + half if wins < games else 1.0)


@frozen
class Failure:
    """A game that a bot or a rule broke off. `tt.loads(save)` is the decision at which it did."""

    seed: int
    seat: int
    error: str
    save: str


@frozen
class GameRecord:
    """One game. `new_game(seed=seed)` and `play` with the same bots repeat it."""

    seed: int
    ending: str
    decisions: int
    bots: tuple[str, ...]
    winners: tuple[int, ...] = ()
    scores: tuple[float, ...] = ()
    traits: tuple[tuple[int, str], ...] = ()
    failure: Failure | None = None


@define
class Report:
    """Totals over the games played. A game that failed counts in `games`, as nobody's win."""

    game: str
    bots: tuple[str, ...]
    games: int = 0
    wins: list[int] = Factory(list)
    """For each seat."""
    endings: dict[str, int] = Factory(dict)
    lengths: Counter[int] = Factory(Counter)
    """How many games took each number of decisions."""
    score_totals: list[float] = Factory(list)
    trait_games: Counter[str] = Factory(Counter)
    trait_wins: Counter[str] = Factory(Counter)
    errors: int = 0
    failures: list[Failure] = Factory(list)
    """The first ten."""
    stopped: str = ""
    """Why the simulation ended early, if it did."""

    def __attrs_post_init__(self) -> None:
        self.wins = self.wins or [0] * len(self.bots)

    def add(self, record: GameRecord) -> None:
        self.games += 1
        self.endings[record.ending] = self.endings.get(record.ending, 0) + 1
        if record.failure is not None:
            self.errors += 1
            self.failures = [*self.failures, record.failure][:MAX_FAILURES_KEPT]
            return
        self.lengths[record.decisions] += 1
        for seat in record.winners:
            self.wins[seat] += 1
        if record.scores:
            totals = self.score_totals or [0.0] * len(record.scores)
            self.score_totals = [a + b for a, b in zip(totals, record.scores, strict=True)]
        self.trait_games.update({trait: 1 for _, trait in record.traits})
        self.trait_wins.update({t: 1 for seat, t in record.traits if seat in record.winners})

    @property
    def win_rates(self) -> list[float]:
        return [wins / max(self.games, 1) for wins in self.wins]

    @property
    def intervals(self) -> list[tuple[float, float]]:
        """The 95% Wilson interval of each seat's win rate."""
        return [wilson(wins, self.games) for wins in self.wins]

    @property
    def mean_scores(self) -> list[float]:
        return [total / self.lengths.total() for total in self.score_totals]

    @property
    def mean_length(self) -> float:
        return sum(n * games for n, games in self.lengths.items()) / max(self.lengths.total(), 1)

    @property
    def by_trait(self) -> dict[str, tuple[int, int]]:
        """For each hero or card: the games that its seat won, and the games that it was in."""
        return {t: (self.trait_wins[t], games) for t, games in sorted(self.trait_games.items())}

    def to_dict(self) -> dict[str, Any]:
        names = (
            "game", "bots", "games", "wins", "win_rates", "intervals", "endings", "mean_scores",
            "mean_length", "by_trait", "errors", "failures", "stopped",
        )  # fmt: skip
        return {name: plain(getattr(self, name)) for name in names}

    def __str__(self) -> str:
        lines = [f"{self.game}: {self.games} games, {self.mean_length:.0f} decisions each"]
        for seat, (low, high) in enumerate(self.intervals):
            rate = f"{self.win_rates[seat]:.1%} ({low:.1%} to {high:.1%})"
            lines.append(f"seat {seat}, {self.bots[seat]}: {self.wins[seat]} wins, {rate}")
        lines.append(
            ", ".join(f"{ending} {count}" for ending, count in sorted(self.endings.items()))
        )
        lines += [f"seed {each.seed} failed: {each.error}" for each in self.failures]
        return "\n".join([*lines, self.stopped] if self.stopped else lines)


@define
class Comparison:
    """Two bots on the same seeds and seats."""

    first: Report
    second: Report
    both: int = 0
    only_first: int = 0
    only_second: int = 0

    @property
    def pairs(self) -> int:
        return self.second.games

    @property
    def wins(self) -> tuple[int, int]:
        return self.both + self.only_first, self.both + self.only_second

    @property
    def difference(self) -> float:
        """The first bot's win rate less the second's."""
        return (self.only_first - self.only_second) / max(self.pairs, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of `difference`, by Agresti and Min's method for paired proportions."""
        pairs, ahead, behind = self.pairs + 2, self.only_first + 0.5, self.only_second + 0.5
        centre = (ahead - behind) / pairs
        half = Z_95 * sqrt(ahead + behind - (ahead - behind) ** 2 / pairs) / pairs
        return max(-1.0, centre - half), min(1.0, centre + half)

    def to_dict(self) -> dict[str, Any]:
        data = {
            name: plain(getattr(self, name)) for name in ("pairs", "wins", "difference", "interval")
        }
        return {**data, "first": self.first.to_dict(), "second": self.second.to_dict()}

    def __str__(self) -> str:
        (first, second), (low, high) = self.wins, self.interval
        return (
            f"{self.first.bots[0]} won {first} and {self.second.bots[0]} won {second} of "
            f"{self.pairs} paired games: {self.difference:+.1%} ({low:+.1%} to {high:+.1%})"
        )
