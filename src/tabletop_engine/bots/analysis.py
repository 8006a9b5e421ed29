"""What a search has found out about each option."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import Final, NamedTuple

from attrs import frozen

from tabletop_engine.core.model.actions import Action

_LEAST_NOISE: Final = 0.015
"""Equal results in a few deals do not show that there is no luck in an option."""


class Belief(NamedTuple):
    """About how much better an option is than the usual one."""

    mean: float
    doubt: float

    @classmethod
    def from_gains(
        cls, values: Sequence[float], usual: Sequence[float], stakes: float = 1
    ) -> Belief:
        """By the evidence alone, of the deals in which both were played."""
        gains = [value - other for value, other in zip(values, usual, strict=False)]
        deals, mean = len(gains), fmean(gains)
        squares = sum([(gain - mean) ** 2 for gain in gains]) + (_LEAST_NOISE * stakes) ** 2
        return cls(mean, (squares / max(1, deals - 1) / deals) ** 0.5)

    def after(self, evidence: Belief) -> Belief:
        old, new = self.doubt**-2, evidence.doubt**-2
        return Belief((old * self.mean + new * evidence.mean) / (old + new), (old + new) ** -0.5)


@frozen
class Appraisal:
    """One option, as search sees it."""

    action: Action
    value: float
    """The seat's prospects after it, from 0 to 1."""
    doubt: float
    """The standard error of its difference from the heuristic's choice, for which it is 0."""
    count: int
    """How many times it was played out."""


@frozen
class Analysis:
    """A decision, as search sees it."""

    choice: Action
    """The best option, if the evidence is enough to overrule the heuristic."""
    usual: Action
    """The heuristic's choice."""
    options: tuple[Appraisal, ...]
    """Those that were tried, the best first."""

    def __getitem__(self, action: Action | str) -> Appraisal:
        return {str(each.action): each for each in self.options}[str(action)]

    def __str__(self) -> str:
        return "\n".join(
            f"{each.value:6.1%} ± {each.doubt:.1%} in {each.count:3} tries: {each.action}"
            for each in self.options
        )
