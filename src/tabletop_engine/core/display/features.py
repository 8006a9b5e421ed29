"""Building an observation: named lists of numbers from 0 to 1."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import chain, repeat


class Features:
    """Using a name again adds to that part, so a loop over seats gives one part per name."""

    def __init__(self) -> None:
        self.parts: dict[str, list[float]] = {}

    def number(self, name: str, value: float, most: float = 1, least: float = 0) -> None:
        """`value` on a scale from `least` to `most`, clipped to it."""
        scaled = (value - least) / (most - least)
        self.parts.setdefault(name, []).append(min(1.0, max(0.0, scaled)))

    def one_hot(self, name: str, value: object, among: Iterable[object]) -> None:
        """A 1 for `value` and a 0 for each of the others; all 0 if it is none of them."""
        self.parts.setdefault(name, []).extend([float(each == value) for each in among])

    def counts(
        self, name: str, items: Iterable[Hashable], among: Iterable[Hashable], most: int = 1
    ) -> None:
        """How many of each of `among` there are in `items`, out of `most`."""
        shares: dict[Hashable, float] = {}
        for item, count in Counter(iter(items)).items():
            shares[item] = min(1.0, count / most)
        self.parts.setdefault(name, []).extend(map(shares.get, among, repeat(0.0)))

    def shape(self) -> dict[str, int]:
        return {name: len(values) for name, values in self.parts.items()}

    def flat(self) -> list[float]:
        return list(chain.from_iterable(self.parts.values()))
