"""Win rates that hold however the unfinished games would have ended.

Counting such a game as a loss is biased, and so is leaving it out: the long games may be the wins.
"""

from math import ceil, isnan, nan, sqrt
from typing import Any, Final

from attrs import frozen

Z_95: Final = 1.959963984540054
Z_POWER_80: Final = 0.8416212335729143


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a win rate."""
    if not games:
        return 0.0, 1.0
    rate, weight = wins / games, Z_95**2 / games
    centre = (rate + weight / 2) / (1 + weight)
    half = sqrt(rate * (1 - rate) * weight + weight**2 / 4) / (1 + weight)
    return (centre - half if wins else 0.0), (centre + half if wins < games else 1.0)


def paired_interval(only_first: int, only_second: int, pairs: int) -> tuple[float, float]:
    """The 95% interval of a difference in paired proportions, by Agresti and Min's method."""
    pairs, ahead, behind = pairs + 2, only_first + 0.5, only_second + 0.5
    centre = (ahead - behind) / pairs
    half = Z_95 * sqrt(ahead + behind - (ahead - behind) ** 2 / pairs) / pairs
    return max(-1.0, centre - half), min(1.0, centre + half)


def pairs_needed(difference: float, unlike: float) -> int:
    """For McNemar's test at 5%, with a power of 80%. `unlike` is the share of pairs that differ."""
    unlike = max(unlike, difference)
    return ceil(
        ((Z_95 * sqrt(unlike) + Z_POWER_80 * sqrt(unlike - difference**2)) / difference) ** 2
    )


def known(figure: float) -> float | None:
    """JSON has no NaN."""
    return None if isnan(figure) else figure


@frozen
class Tally:
    """Wins out of `games`, of which `unfinished` could have gone either way."""

    wins: int
    games: int
    unfinished: int = 0

    @property
    def rate(self) -> float:
        """NaN unless there were games and they all finished."""
        return self.wins / self.games if self.games and not self.unfinished else nan

    @property
    def bounds(self) -> tuple[float, float]:
        """The rate if every unfinished game had been lost, and if every one had been won."""
        if not self.games:
            return 0.0, 1.0
        return self.wins / self.games, (self.wins + self.unfinished) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Holds the 95% Wilson interval of every way in which the games could have finished."""
        most = self.wins + self.unfinished
        return wilson(self.wins, self.games)[0], wilson(most, self.games)[1]

    @property
    def rate_text(self) -> str:
        least, most = self.bounds
        if (least, most) == (0, 1):
            return "unknown"
        return f"{least:.1%} to {most:.1%}" if self.unfinished else f"{least:.1%}"

    @property
    def interval_text(self) -> str:
        return "{:.1%} to {:.1%}".format(*self.interval)

    def to_dict(self) -> dict[str, Any]:
        counts = {"wins": self.wins, "games": self.games, "unfinished": self.unfinished}
        ranges = {"bounds": list(self.bounds), "interval": list(self.interval)}
        return {**counts, "rate": known(self.rate), **ranges}

    def __str__(self) -> str:
        if self.unfinished:
            return (
                f"{self.rate_text} with {self.unfinished} unfinished "
                f"(95% interval {self.interval_text})"
            )
        return f"{self.rate_text} ({self.interval_text})"
